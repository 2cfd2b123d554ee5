from engine.game import Options


def test_a_copy_is_like_one_made_afresh_and_leaves_the_original_alone():
    original = Options()
    copy = original.but(gm="human")
    assert (copy, hash(copy), copy.fields()) == (made := Options(gm="human"), hash(made), made.fields())
    assert original == original.but() == Options()
