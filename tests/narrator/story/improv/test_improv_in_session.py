import re

import pytest

from engine.chance import Chance
from narrator.games.lacuna.improv import IMPROV
from narrator.kit.improv import Ask
from narrator.kit.turn import Scene
from tests.driving import new_session, replies

TO_THE_RUN = [*["/legwork"] * 4, "/go"]
# The goal, three findings, the clock's card, a finding, the GM's first card, a hand of two, and the card for a cost.
DECK = "QD 9S 4C JH 6S 2H 3D 4S 5C KH"


def heist(*lines, gm="engine", flags=()):
    return replies("play", "heist", "--quick", "--seed", 3, "--gm", gm, "--deck", DECK, *flags, lines=lines)


def options(reply):
    return re.findall(r"^ *\d+ (?:([a-z]+) +)?(.+)$", reply["text"], re.MULTILINE)


def test_picking_pins_the_option_and_undo_takes_it_back():
    _, offered, picked, undone, again = heist("/improv npc", "/pick 2", "/undo", "/pick 3")
    assert offered["events"] == []
    assert [event["type"] for event in picked["events"]] == ["pinned"]
    assert options(offered)[1][1] in picked["text"]
    assert undone["ok"]
    assert options(offered)[2][1] in again["text"]


def test_a_human_gms_cost_knows_the_obstacle_and_becomes_its_price():
    *_, offered, picked = heist(*TO_THE_RUN, "/task 2 with 1,2", "/play 5C", "/improv cost", "/pick 2", gm="human")
    assert offered["state"]["table"][1]["name"] in offered["text"]
    assert picked["state"]["costs"] == [options(offered)[1][1]]


def test_a_human_gms_surprise_plays_the_card_named():
    *_, picked = heist(*TO_THE_RUN, "/task 2 with 1,2", "/improv surprise 6s", "/pick 1", gm="human")
    assert picked["state"]["facing"] == "6S"
    assert "6S" not in picked["state"]["gm_cards"]


@pytest.mark.parametrize(("game", "moves"), [("heist", [*TO_THE_RUN, "/task 2 with 1,2,3"]), ("lacuna", ["/way 1"])])
def test_asking_and_picking_shift_no_card_or_die(game, moves):
    start = ("play", game, "--quick", "--seed", 5)
    busy = replies(*start, lines=[line for move in moves for line in ("/improv surprise", "/pick 1", move)])
    assert all(reply["ok"] for reply in busy)
    quiet = replies(*start, lines=moves)
    assert (busy[-1]["events"], busy[-1]["state"]) == (quiet[-1]["events"], quiet[-1]["state"])


def test_only_the_suspicion_track_rings_the_alarm():
    *_, offered, refused = heist(*TO_THE_RUN, "/improv consequence", "/improv consequence police")
    assert {label for label, _ in options(offered)} == {"mishap", "curious"}
    assert "fits the story just now" in refused["error"]
    assert heist("/improv consequence police", flags=("--rules", "written"))[-1]["ok"]


def test_options_keep_clear_of_lines_and_veils():
    asks = ["/improv obstacle: a dog"] * 3
    assert "dog" in "".join(text for reply in heist(*asks)[1:] for _, text in options(reply))
    shown = [text for reply in heist(*asks, flags=("--lines", "dogs"))[1:] for _, text in options(reply)]
    assert len(shown) == 9
    assert not re.search(r"\bdogs?\b", " ".join(shown))


def test_a_resumed_session_does_not_repeat_itself():
    before = options(heist("/improv fail: picking the lock")[-1])
    after = options(replies("resume", lines=["/improv fail: picking the lock"])[-1])
    assert len({*before, *after}) == 6


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["/pick 1"], "nothing to pick"),
        (["/improv cost", "/pick 4"], "Choose from 1 to 3"),
        (["/improv cost", "/pick two"], "not an option's number"),
        (["/improv cost", "/pick"], "as in /pick 2"),
        (["/improv cost", "/legwork", "/pick 1"], "moved on"),
        (["/improv zone"], "a kind for lacuna"),
        (["/improv: the lock"], "Say which kind"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(lines, cause):
    *_, before, refused = heist(*lines)
    assert cause in refused["error"]
    assert refused["state"] == before["state"]


def test_static_follows_the_score():
    lines = ["/improv static", "/static +21", "/improv static"]
    _, low, _, high = replies("play", "lacuna", "--quick", "--gm", "human", lines=lines)
    assert [label for label, _ in options(low) + options(high)] == ["low"] * 3 + ["high"] * 3


@pytest.mark.parametrize("kind", IMPROV.kinds, ids=lambda kind: kind.name)
def test_nothing_offered_or_sent_to_a_model_depends_on_a_missions_truth(kind):
    with new_session("lacuna") as session:
        state, words = session.state, session.head.words
        # With no truth at all, any look at it would fail.
        blind = state.but(mission=state.mission.but(truth=None))
        seen = [
            (IMPROV.situation(scene), list(kind.entries(Ask("who is it", scene=scene), Chance(1))))
            for scene in (Scene(state, words), Scene(blind, words))
        ]
    assert seen[0] == seen[1]
    assert seen[0][1]


def test_with_no_words_the_options_are_about_the_scene():
    *_, offered = heist(*TO_THE_RUN, "/improv fail")
    assert offered["state"]["table"][1]["name"] in offered["text"]
