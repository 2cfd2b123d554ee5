from engine.game import Options


def test_a_copy_is_like_one_made_afresh_and_leaves_the_original_alone():
    original = Options()
    copy = original.model_copy(update={"gm": "human"})
    assert (copy, hash(copy), copy.model_dump()) == (made := Options(gm="human"), hash(made), made.model_dump())
    assert original == original.model_copy() == Options()
