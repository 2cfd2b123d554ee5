import random

import pytest

from engine.cards import FULL_DECK
from engine.refusal import Refusal
from narrator.base.sentences import Splitter, split
from narrator.base.text import as_sentence, clean
from narrator.kit import parsing
from narrator.kit.draw import card_name


@pytest.mark.parametrize("symbols", ["glyphs", "letters", "spoken"])
def test_every_card_reads_back_as_it_is_shown(symbols):
    assert parsing.cards(", ".join(card_name(card, symbols) for card in FULL_DECK)) == list(FULL_DECK)


@pytest.mark.parametrize(
    "text", ["7h", "7H", "7♥", "7♥\ufe0f", "7 h", "seven of hearts", " Seven Hearts ", "7 of hearts"]
)
def test_a_card_as_people_type_it(text):
    assert parsing.card(text) == "7H"


@pytest.mark.parametrize("text", ["", "1S", "11H", "7", "H", "7X", "7H 8H", "7HH", "??"])
def test_what_is_not_one_card(text):
    with pytest.raises(Refusal):
        parsing.card(text)


def test_dice_as_people_type_them():
    assert parsing.dice("6 5 1") == parsing.dice("6,5,1") == parsing.dice(" 6, 5 ,1 ") == [6, 5, 1]
    with pytest.raises(Refusal, match='"0" is not a face'):
        parsing.dice("6 0")


def test_any_text_is_read_or_refused():
    rng = random.Random(1)
    scraps = [*"AJKQ0123456789SCDH/: ,♥\x00\x1b\ud800İ²", "of", "ten", "joker", "rolled", "then"]
    read = 0
    for _ in range(4000):
        text = "".join(rng.choices(scraps, k=rng.randrange(7)))
        for parse, valid in ((parsing.cards, FULL_DECK), (parsing.dice, range(1, 7))):
            try:
                found = parse(text)
            except Refusal:
                continue
            read += len(found)
            assert set(found) <= set(valid)
    assert read > 100


def test_cleaning_leaves_only_text():
    assert clean("a\x1b[31m b\x1b]8;;x\x07\x9b\u202e\ud800\r\nc\te\u0301") == "a b c é"


@pytest.mark.parametrize(("words", "sentence"), [("it creaks", "It creaks."), ("why?", "Why?"), ('"Go."', '"Go."')])
def test_a_fragment_becomes_a_sentence(words, sentence):
    assert as_sentence(words) == sentence


def test_sentences_are_the_same_wherever_the_stream_is_cut():
    sentences = [
        "Mr. Osgood frowns.",
        '"Stop. Who goes there?" he asks.',
        "It is 3.5 metres... or less.",
        "夜だ。",
        "Run",
    ]
    text = " ".join(sentences)
    assert split(text) == sentences
    for cut in range(len(text)):
        splitter = Splitter()
        assert splitter.feed(text[:cut]) + splitter.feed(text[cut:]) + splitter.rest() == sentences
