import re
import tomllib
from importlib.resources import files

import pytest

from engine.chance import Chance
from narrator.story.improv.asking import question_in
from narrator.story.improv.building import filled
from narrator.story.improv.naming import read
from tests.driving import replies


def texts(request):
    [reply] = replies("improv", *request.split(), "--seed", 1)
    return [option["text"] for option in reply["options"]]


@pytest.mark.parametrize(
    ("words", "who", "slots"),
    [
        (
            "Wren bluffing past Sergeant Okafor with a stolen lanyard",
            "Wren",
            {"other": "Sergeant Okafor", "tool": "the stolen lanyard"},
        ),
        ("wren climbs the clock tower", "Wren", {"deed": "climbing the clock tower", "thing": "the clock tower"}),
        ("Dex tries to lift the duchess's necklace", "Dex", {"other": "the duchess"}),
        ("she dropped her torch on the roof", "", {"deed": "dropping your torch on the roof", "at": "on the roof"}),
        ("bitten by a spiderman", "", {"deed": "being bitten by a spiderman"}),
        ("The butler tries to open the window", "", {"other": "the butler"}),
        ("ok so Dex picks the lock but rolled badly", "Dex", {"deed": "picking the lock"}),
        ("Baker is interrogating the florist", "Baker", {"other": "the florist"}),
        ("Moth and Gus carry the crate", "Moth and Gus", {"thing": "the crate"}),
        ("Vic is pretending to be a health inspector", "Vic", {"guise": "a health inspector"}),
        ("Carla doesn't manage to outdrink the cook", "Carla", {"deed": "outdrinking the cook"}),
        ("I need something guarding the egg", "", {"object": "the egg"}),
        ("Mr. Sallow won't let them in", "", {"other": "Mr Sallow"}),
        ("Jamal's dangling over the tank", "Jamal", {"deed": "dangling over the tank"}),
        ("they made it across the hall, barely", "", {"deed": "making it across the hall"}),
        ("Ollie's in the bathroom", "Ollie", {"at": "in the bathroom"}),
        ("in the middle of the procession", "", {"place": "the procession"}),
        ("in the flooded laundrette about Mr. Pellam", "", {"place": "the flooded laundrette", "it": "Mr Pellam"}),
    ],
)
def test_what_is_named_is_picked_out(words, who, slots):
    named = read(words)
    assert (named.who, {slot: named.slots[slot].text for slot in slots}) == (who, slots)


@pytest.mark.parametrize(
    "words", ["Inspector Hale shows up early", "the morgue, 3am", "something goes wrong", "lockpick"]
)
def test_a_word_that_names_nothing_is_not_taken_for_a_thing(words):
    assert not read(words).slots.keys() & {"thing", "object"}


def test_a_verb_agrees_with_its_own_subject():
    line = "{Other} take[s] {tool}, and [is|are] gone."
    assert filled(line, read("bribing the cook with pearls"))[0] == "The cook takes the pearls, and is gone."
    assert filled(line, read("bribing the guards with a ham"))[0] == "The guards take the ham, and are gone."


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        ("heist cost Wren bluffing past Sergeant Okafor with a stolen lanyard", "Okafor"),
        ("heist obstacle 7H the greenhouse", "the greenhouse"),
        ("heist npc a nervous croupier who owes the crew", ", a nervous croupier who owes the crew, "),
        ("heist npc Sergeant Okafor, bored guard", "Sergeant Okafor, a bored guard, "),
        ("heist npc the fence, Madame Zhou", "Madame Zhou, the fence, "),
        ("heist npc I need a name for two cops", ", one of two cops, "),
        ("lacuna zone somewhere underwater", "an underwater place"),
        ("lacuna control order them back to the hotel", "et back to the hotel"),
        ("heist job steal a confession tape from a cardinal's train", "confession tape"),
        ("heist fail forcing the {other} [s] door", "{other} [s] door"),
        ("lacuna job someone is stealing shadows", "shadows"),
        ("lacuna zone a flooded laundrette", "a flooded laundrette"),
        ("lacuna clue in the laundrette about Mr Pellam", "Mr Pellam"),
    ],
)
def test_every_option_is_about_the_request(request_, name):
    assert [text for text in texts(request_) if name not in text] == []


@pytest.mark.parametrize(
    ("words", "form"),
    [
        ("can we shoot it?", "may"),
        ("are you lying to us", "whether"),
        ("they ask for backup", "want"),
        ("they ask who Mr Sallow is", "who"),
        ("we found a door, what do we do", "advice"),
        ("warn them about the river", "warn"),
        ("Marsh reports that the river is dry", "report"),
    ],
)
def test_control_knows_what_it_is_asked(words, form):
    assert question_in(words).form == form


@pytest.mark.parametrize("question", ["can we shoot it?", "is the girl real?", "they want a map"])
def test_control_offers_both_a_yes_and_a_no(question):
    table = tomllib.loads((files("prompts") / "shared/tables/improv/control.toml").read_text(encoding="utf-8"))
    said = " ".join(texts(f"lacuna control {question}"))
    for verdict in ("yes", "no"):
        assert sum(line[1:] in said for section in table["lacuna"].values() for line in section.get(verdict, ())) == 1


@pytest.mark.parametrize(("request_", "part"), [("job steal a {}", "The snag.*"), ("npc a {}", "Wants.*")])
def test_no_part_of_a_longer_option_comes_back(request_, part):
    lines = [request_.format(word) for word in ("clown", "poet", "pilot", "tailor", "mime")]
    offers = replies("improv", "heist", "--seed", 1, lines=lines)
    parts = [re.search(part, each["text"])[0] for offer in offers for each in offer["options"]]
    assert len(set(parts)) == len(parts) >= 5


def test_a_line_does_not_come_back_with_another_name_in_it():
    names = ["Okafor", "Vane", "Pellam", "Brack", "Holt", "Ashby"]
    offers = replies("improv", "heist", "--seed", 1, lines=[f"cost bluffing past {name}" for name in names])
    lines = {
        each["text"].replace(name, "") for name, offer in zip(names, offers, strict=True) for each in offer["options"]
    }
    assert len(lines) == 18


def test_any_jumble_of_words_is_answered():
    chance = Chance(1)
    words = "the of 's Mr who is to and , ? - ( with as Wren guard picking ed s somewhere called about while".split()  # noqa: SIM905
    kinds = ["cost", "npc", "job", "zone", "control", "clue"] * 25
    lines = [f"{kind} {' '.join(chance.sample(words, 1 + chance.below(5)))}" for kind in kinds]
    assert all(reply["options"] for reply in replies("improv", "lacuna", "--seed", 1, lines=lines))
