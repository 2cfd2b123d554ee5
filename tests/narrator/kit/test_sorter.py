import pytest

from narrator.base.word_vectors import likeness, vector
from narrator.kit.sorter import sorter, weights_file
from training.lessons import digest, lessons


def test_every_sorter_was_learned_from_the_lines_as_they_stand():
    """If this fails, run: uv run --group training python -m training.learn"""
    shipped = {path.stem: sorter(path.stem).learned_from for path in weights_file("kind").parent.glob("*.json")}
    assert shipped == {name: digest(examples) for name, examples in lessons().items()}


@pytest.mark.parametrize("text", ["", "泥棒です", "{who} {0} %", "word " * 2000])
def test_any_text_gets_chances_that_add_up(text):
    chances = list(sorter("kind").chances(text).values())
    assert sum(chances) == pytest.approx(1)
    assert chances == sorted(chances, reverse=True)


def test_a_choice_can_be_narrowed():
    assert sorter("kind").best("brb, kettle")[0] == "aside"
    assert set(sorter("kind").chances("brb, kettle", among=("plan", "rules"))) == {"plan", "rules"}


def test_words_of_like_meaning_are_near_and_unknown_ones_are_near_nothing():
    assert likeness("kittens", "a cat") > 0.5 > 0.2 > likeness("kittens", "a bank")
    assert not any(vector("zzyzxq {who}"))
