"""Missions from a premise, with a model and without, and straight ones."""

import json
import re

import pytest

from engine.chance import Chance
from engine.game import Options
from engine.lacuna.casting import whole
from engine.lacuna.commands import Begin
from engine.lacuna.own_tables import tables_for
from narrator.base.text import longest_piece
from narrator.games.lacuna.logs import _in_my_words
from narrator.games.lacuna.scenarios import completed, from_premise
from narrator.games.lacuna.tables import straight, tables
from narrator.play.session import Opening
from narrator.story.voice import Voice
from tests.driving import begun, new_session, play_out, run, send, story
from tests.lacuna_table import sheet
from tests.models import inventing, sent

PREMISE = "hunt a vampire aboard a night train to Budapest"


@pytest.mark.parametrize(
    ("premise", "place", "kit", "quarry", "incident", "people"),
    [
        (PREMISE, "the night train", "train", "the vampire", "", []),
        (
            "Who poisoned Lady Ashby at her country house? Her nephew Giles, the vicar and Dr Lowe were all at dinner.",
            "the country house",
            "house",
            "the poisoner",
            "somebody poisoned Lady Ashby",
            ["Giles", "the vicar", "Dr Lowe"],
        ),
        (
            "a saboteur on a Mars colony is cutting the oxygen",
            "the Mars colony",
            "space",
            "the saboteur",
            "the saboteur began cutting the oxygen",
            [],
        ),
        (
            "The lighthouse keeper has vanished",
            "the lighthouse",
            "lighthouse",
            "",
            "the lighthouse keeper vanished",
            [],
        ),
        (
            "a ghost haunts the Paris Opera; suspects are the soprano and a stagehand named Luc",
            "the Paris Opera",
            "theatre",
            "the ghost",
            "",
            ["the soprano", "Luc"],
        ),
        (
            "Somebody in the royal court of Versailles is forging the Queen's letters",
            "the royal court of Versailles",
            "castle",
            "the forger",
            "somebody began forging the Queen's letters",
            [],
        ),
        ("protect a little girl named Mina from the Sandman", "", None, "the Sandman", "it came for Mina", []),
        ("Detective Marsh hunts a cannibal through the sewers", "the sewers", "underground", "the cannibal", "", []),
        # The kit's people would all be at work in it.
        ("a demon in an abandoned hotel", "the abandoned hotel", None, "the demon", "", []),
        # The kit has telephones.
        ("a thief in a medieval bank", "the medieval bank", None, "the thief", "", []),
        # The kit has a coal chute.
        ("cyberpunk: a virus in a nightclub", "the nightclub", None, "the virus", "", []),
        ("who burned down the bakery?", "the bakery", "restaurant", "the arsonist", "somebody burned the bakery", []),
        ("a ghost has taken the heir at the fort", "the fort", "castle", "the ghost", "the ghost took the heir", []),
        ("my aunt's nightmare about an airport with no flight", "the airport", None, "", "it came for your aunt", []),
        ("the chef at an inn in Lyon has been poisoned", "the inn", "hotel", "", "the chef was poisoned", []),
        ("ghosts on the Orient Express, in the next compartment", "the Orient Express", "train", "the ghost", "", []),
        ("the bees have stopped and nobody will say why", "", None, "", "", []),
    ],
)
def test_what_is_understood(premise, place, kit, quarry, incident, people):
    own, _ = from_premise(premise)
    assert (own.place, own.like, own.quarry, own.incident) == (place, (kit,) if kit else (), quarry, incident)
    assert [each.name for each in own.suspects] == people


def suspects_of(premise):
    return [each.name for each in from_premise(premise)[0].suspects]


@pytest.mark.parametrize(
    ("premise", "people"),
    [
        ("A chess grandmaster, Anton Reyl, was found drowned in a hotel", []),
        ("a baking contest, the judge collapses, everyone had a motive", []),
        ("The undertaker and Widow Pike claim to have buried the same man", ["the undertaker", "Widow Pike"]),
        ("Dr. Okafor, the village vet, has gone missing", []),
        ("Captain Reyes and the first mate were both found frozen", []),
        ("Old Mr Finch was buried on Tuesday and the vicar is lying", ["the vicar"]),
        ("Sheriff Cole found the schoolteacher hanged in the barn", ["Sheriff Cole"]),
        ("The owner, Hanne Berg, lies dead. The cook blames the maid.", ["the cook", "the maid"]),
    ],
)
def test_a_victim_is_never_a_suspect(premise, people):
    assert suspects_of(premise) == people


@pytest.mark.parametrize("who", ["The curator, Ada Voss,", "Ada Voss, the curator,"])
def test_a_name_and_its_description_are_one_person(who):
    [person] = from_premise(f"{who} denies everything")[0].suspects
    assert (person.name, person.about) == ("Ada Voss", "the curator")


@pytest.mark.parametrize(
    ("premise", "member"),
    [
        ("one of the twelve jurors is not a real person", "juror"),
        ("the lighthouse keeps going dark, one of the islanders is doing it", "islander"),
        ("Someone in the Cairo dig team is reburying everything", "of the Cairo dig team"),
        ("Which of the bridesmaids poisoned the groom?", "bridesmaid"),
        ("a traitor among the monks at the abbey", "monk"),
        ("plague doctors in Venice, and one of them is spreading it", "doctor"),
    ],
)
def test_a_culprit_in_a_group_has_only_that_group_for_suspects(premise, member):
    names = [each["name"] for each in opened(premise)[0]["suspects"]]
    assert [name.endswith(member) for name in names] == [True] * 4


@pytest.mark.parametrize(
    ("premise", "place", "trouble"),
    [
        (
            "Patients at a clinic wake with each other's memories",
            "the clinic",
            "the trouble",
        ),
        ("sabotage on a submarine stuck under the ice", "the submarine", "the sabotage"),
        ("I'd like a cosy one: baking contest, the judge collapses", "the baking contest", "the fate of the judge"),
        ("Someone in the Cairo dig team is reburying everything", "the Cairo dig", "the trouble"),
        ("Anton Reyl was found drowned in a dry hotel room", "the hotel", "the fate of Anton Reyl"),
        ("Somebody on the train to Trieste is stealing shadows", "the train", "the business of the shadows"),
        ("the same man, and it won't stop", "", "the trouble"),
    ],
)
def test_what_cannot_be_read_is_left_out(premise, place, trouble):
    own, _ = from_premise(premise)
    assert (own.place, own.trouble) == (place, trouble)
    assert not re.search("each other|same man|you'd|Trieste", f"{own.title} {own.quarry} {own.incident} {own.suspects}")


@pytest.mark.parametrize("place", ["post office", "dead mall", "golf club", "prison library", "village baking contest"])
def test_a_place_that_only_sounds_like_a_kit_gets_none(place):
    own, _ = from_premise(f"a ghost at the {place}")
    assert (own.place, own.like, completed(own).like) == (f"the {place}", (), ())


@pytest.mark.parametrize("place", ["circus", "bathhouse"])
def test_every_lead_and_suspect_speaks_of_the_place_and_its_trouble(place):
    own, _ = from_premise(f"somebody is cutting the ropes at a {place}")
    staged = tables_for(tables(), whole(Chance(1), straight(), own))
    leads = [scene.text for zone in staged.zones.values() for scene in zone.scenes]
    told = [staged.sites[0].text, *leads, *(each.about for each in staged.personalities)]
    assert len(told) > 10
    assert [each for each in told if "{setting}" not in each or "the cutting of the ropes" not in each] == []
    assert all("the cutting of the ropes" in each.meeting for each in staged.voices)


def test_a_trouble_that_cannot_be_named_is_quoted_in_the_first_scene():
    text = opened("something spooky on an oil rig")[0]["scene"]["text"]
    assert ("“Something spooky on an oil rig.”" in text, "{" in text) == (True, False)


@pytest.mark.parametrize(
    ("premise", "place", "kits"),
    [
        ("a killer at the carnival", "the carnival", ()),
        ("a ghost in the AV club", "the AV club", ()),
        ("a thief at an oasis, snowed in for a week", "the oasis", ()),
        ("a thief at a market on Mars", "the market", ()),
        ("Tang dynasty palace, and a ghost", "the Tang dynasty palace", ()),
        ("a ghost on a train that arrives empty", "the train", ()),
        ("a spy at an Antarctic base who came off the plane", "the Antarctic base", ("polar",)),
        ("i want a high school where the AV club saw a ghost", "the high school", ("school",)),
        ("Prague in winter, a golem is breaking the clocks", "Prague", ()),
    ],
)
def test_a_kit_is_used_only_where_nothing_speaks_against_it(premise, place, kits):
    own, _ = from_premise(premise)
    assert (own.place, own.like) == (place, kits)


@pytest.mark.parametrize(
    ("premise", "people"),
    [
        ("Venice during carnival, and a ghost", []),
        ("Tokyo has a ghost", []),
        ("Kyle from security swears that it was a ghost", ["Kyle"]),
        ("A mole. It's either Greta, Major Voigt or the cook.", ["Greta", "Major Voigt", "the cook"]),
    ],
)
def test_a_suspect_is_a_person_and_a_list_is_kept_whole(premise, people):
    assert suspects_of(premise) == people


def test_the_culprit_is_one_of_those_listed():
    own, _ = from_premise("It's either Marco or Bea who is flooding the laundry")
    begin = Begin(team=(sheet(),), scenario=own)
    hostiles = {begun(Opening("lacuna", begin, seed, Options())).state.mission.truth.hostile for seed in range(12)}
    assert hostiles == {1, 2}


def test_a_bot_says_i_am():
    assert _in_my_words("Tell them that you are leaving") == "tell them that I am leaving"


@pytest.mark.parametrize(
    "premise", ["?", "of", "one of the", "who", "named", "'s", "a {b} in {c}", "鬼 in 寺", "A " * 150]
)
def test_any_premise_starts_a_mission(premise):
    assert opened(premise)[0]["scene"]["kind"] == "site"


def opened(premise=PREMISE, *flags):
    result = run("play", "lacuna", "--quick", "--seed", 1, "--premise", premise, "--json", *flags)
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout.splitlines()[0])["state"], result.stderr


def test_with_no_model_it_says_what_it_understood_and_uses_it():
    state, said = opened()
    kit = straight().kits["train"]
    assert "the place is the night train; you are hunting the vampire" in said
    assert (state["scene"]["zone"], PREMISE[1:] in state["scene"]["text"]) == ("the night train", True)
    assert {each["name"] for each in state["suspects"]} < {each.name for each in kit.suspects}
    assert {each["name"] for each in state["places"]} == {each.name for each in kit.places}


def test_a_capable_model_invents_the_words_and_the_seed_picks_the_answer(capable):
    capable.default = inventing("the incense")
    state, said = opened(PREMISE, "--gm", "human")
    assert [f"({n} of 2)" in said for n in (1, 2)] == [True] * 2
    assert PREMISE in sent(capable)
    named = [state["title"], state["scene"]["name"], *(each["name"] for each in state["suspects"] + state["places"])]
    assert ["incense" in each for each in named] == [True] * 11
    stock, _ = opened(PREMISE, "--gm", "human", "--offline")
    assert [state["truth"][key] for key in ("hostile", "lair")] == [stock["truth"][key] for key in ("hostile", "lair")]


def amended(**changes):
    honest = inventing("the incense")

    def answer(request):
        fields = json.loads(honest(request)) if "response_format" in request else {}
        return json.dumps(fields | {key: change(fields) for key, change in changes.items() if "suspects" in fields})

    return answer


def test_a_model_cannot_choose_the_culprit(capable):
    stock, _ = opened(PREMISE, "--gm", "human", "--offline")
    other = stock["truth"]["hostile"] % 4
    capable.default = amended(hostile=lambda fields: fields["suspects"][other]["name"])
    state, _ = opened(PREMISE, "--gm", "human")
    assert ("incense" in state["title"], state["truth"]["hostile"]) == (True, stock["truth"]["hostile"])


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (inventing("a {title}"), "markup"),
        (amended(secret=lambda fields: f"It was {fields['suspects'][0]['name']}."), "the seed picks who did it"),
        (amended(places=lambda fields: [fields["places"][0]] * 5), "already the name"),
        (amended(suspects=lambda fields: fields["suspects"][:3]), "not in the shape"),
        (lambda _: (400, {"error": "no"}), "400"),
    ],
)
def test_a_model_that_fails_leaves_it_to_the_tables_and_says_why(capable, answer, cause):
    capable.default = answer
    state, said = opened()
    assert cause in said
    assert "The tables stand in.\nFrom your premise," in said
    assert state["scene"]["zone"] == "the night train"


def comic():
    """A long piece of every line that only the usual tables have."""
    usual = json.dumps(tables().but(straight=None, agents=()).fields(), ensure_ascii=False)
    plain = json.dumps([straight().anywhere.fields(), straight().lines], ensure_ascii=False)
    pieces = {longest_piece(each) for each in re.findall(r'"((?:[^"\\]|\\.)+)"', usual)}
    return {each for each in pieces if len(each) > 30 and each not in plain}


def test_a_straight_tone_gives_whole_missions_with_none_of_the_usual_lines():
    usual = comic()
    assert any(each in " ".join(story(new_session("lacuna"))) for each in usual)
    session = begun(Opening("lacuna", Begin(team=(sheet(),)), 1, Options(), voice=Voice(tone="straight")))
    titles = set()
    for _ in range(3):
        titles.add(play_out(session).view()["title"])
        send(session, "/next")
    told = " ".join(story(session))
    assert len(titles & {each.title for each in straight().cases}) == 3
    assert [each for each in usual if each in told] == []
    assert "{" not in told


def test_less_whimsy_takes_hold_at_once_and_wholly_from_the_next_mission():
    session = new_session("lacuna", dice="6 " * 9)
    send(session, "/tone less whimsy")
    told = " ".join(send(session, "/eject").prose)
    assert any(longest_piece(line) in told for line in straight().lines["eject_success"])
    send(session, "/next")
    assert session.view()["title"] in {each.title for each in straight().cases}


def test_every_list_of_lines_has_a_straight_one_that_needs_no_other_slots():
    def slots(lines):
        return set(re.findall(r"\{(\w+)\}", " ".join(lines).lower()))

    for name, lines in tables().lines.items():
        assert slots(straight().lines[name]) - {"setting", "quarry"} == slots(lines), name


def test_every_kit_fills_a_case_and_every_straight_case_has_one():
    for name, kit in straight().kits.items():
        named = [*kit.venues, *(each.name for each in (*kit.suspects, *kit.places))]
        assert min(len(kit.suspects), len(kit.places) - 1, len(kit.venues)) >= 4, name
        assert len(set(named)) == len(named), name
    assert all(straight().kits_of(each) for each in straight().cases)
