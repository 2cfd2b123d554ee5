"""Requests as they are typed in the middle of a game: whole sentences, with the table's own names."""

import re

import pytest

from narrator.story.improv.naming import read
from narrator.story.improv.roles import Wanted, wanted_in
from narrator.story.improv.subjects import job_in, zone_in
from tests.driving import replies


def texts(request, seed):
    [reply] = replies("improv", *request.split(), "--seed", seed)
    return [option["text"] for option in reply["options"]]


@pytest.mark.parametrize(
    ("words", "deed"),
    [
        ("getaway van, Tower Bridge, rush hour", None),
        ("They have got the crate open. Everything has gone too smoothly.", None),
        ("Hana needs the judge's thumbprint", None),
        ("vault is open, yusuf is bagging the bonds", "bagging the bonds"),
        ("Gus whiffed his attempt to rob the curator", "robbing the curator"),
        ("Harlow failed a risky roll jumping off the wheel", "jumping off the wheel"),
        ("Zed's attempt to seduce the countess goes badly", "seducing the countess"),
        ("Jules lands the glider with a jack of clubs", "landing the glider"),
    ],
)
def test_only_what_is_done_is_a_deed(words, deed):
    found = read(words).slots.get("deed")
    assert (found and found.text) == deed


@pytest.mark.parametrize(
    ("words", "sure"),
    [
        ("Mina is in the dumbwaiter heading for the roof", {"the roof", "on the roof"}),
        ("They ask the organist what he heard on Sunday", {"the organist"}),
        ("Wren's hack on the cameras fails", {"the cameras"}),
        ("Marsh tries to grab the balloon", {"the balloon"}),
        ("Dee's trying to get the van to stop", {"the van"}),
        ("Bruno punched a cop outside the Ritz", {"the cop", "the Ritz", "outside the Ritz"}),
    ],
)
def test_no_player_and_no_stray_word_is_a_sure_name(words, sure):
    assert {name.text for name in read(words).slots.values() if name.sure} == sure


def test_a_pronoun_with_a_capital_is_nobody_s_name():
    assert read("They open the crate. Nobody is watching.").who == ""


def test_a_thing_that_is_only_mentioned_sets_no_activity():
    assert read("Kofi is waiting on the roof for the helicopter").activity == ""


def test_whoever_makes_the_attempt_is_the_player_whatever_their_title():
    words = "Sister Agnes tries to swap the relic"
    assert (read(words).who, read(words, acting=True).who) == ("", "Sister Agnes")


@pytest.mark.parametrize(
    "kind",
    [f"heist {kind}" for kind in ("obstacle", "cost", "fail", "surprise", "consequence")]
    + [
        f"lacuna {kind}" for kind in ("obstacle", "cost", "fail", "surprise", "consequence", "trauma", "static", "clue")
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_one_option_leaves_the_deed_alone_and_still_names_something(kind, seed):
    offered = texts(f"{kind} Dex is wangling the ledger from Mrs Ash in the sauna", seed)
    assert [text for text in offered if "wangl" not in text and re.search("ledger|Mrs Ash|sauna", text)]


@pytest.mark.parametrize(
    ("words", "wanted"),
    [
        ("They want to sell the stamps. Who's the fence in Antwerp?", Wanted(role="the fence in Antwerp")),
        ("someone catches Teddy in the staff room", Wanted(does="catches Teddy in the staff room")),
        ("They need a safecracker because Otto is in jail", Wanted(role="a safecracker")),
        ("Marsh asks a newspaper seller for directions", Wanted(role="a newspaper seller")),
        ("whoever runs the desk", Wanted(does="runs the desk")),
        ("I need someone to hide them", Wanted(does="can hide you")),
        ("Lou is hurt and they need a doctor who won't talk", Wanted(role="a doctor who won't talk")),
        ("Zed gets pulled over, I need the cop", Wanted(role="the cop")),
        ("They knock on the neighbour's door. Who answers?", Wanted(role="the neighbour")),
        ("they are in Belgrade, who do they meet", Wanted()),
    ],
)
def test_the_person_wanted_is_never_the_whole_request(words, wanted):
    assert wanted_in(words) == wanted


def test_a_buyer_can_buy_what_is_for_sale():
    offered = texts("heist npc They want to sell the stamps. Who's the fence?", 1)
    assert all(re.search("(pay cash for|would want) the stamps", text) for text in offered)


@pytest.mark.parametrize(
    ("words", "slots"),
    [
        ("they're broke in Marseille and asking for work", {"at": "in Marseille", "deed": None}),
        (
            "Fat Lorenzo wants to hire the crew, something to do with his kennels",
            {"client": "Fat Lorenzo", "matter": "his kennels", "deed": None},
        ),
        ("Director Hale is briefing the team about an arsonist", {"matter": "an arsonist", "deed": None}),
        ("The Duchess needs them to swap a Vermeer", {"client": "the Duchess", "deed": "swapping a Vermeer"}),
        ("The museum is moving a ruby by train", {"object": "the ruby", "deed": None}),
        ("The crew owes the Bianchi family 200 grand", {"client": "the Bianchi family", "object": None}),
        ("Jules wants revenge on the casino", {"client": None, "deed": "taking revenge on the casino"}),
    ],
)
def test_a_situation_is_a_hook_and_only_an_errand_is_the_job(words, slots):
    found = {slot: name.text for slot, name in job_in(words).slots.items()}
    assert {slot: found.get(slot) for slot in slots} == slots


@pytest.mark.parametrize(
    ("words", "slots"),
    [
        (
            "they got off the tram at the Salt Quarter looking for the piano tuner",
            {"brief": "the Salt Quarter", "at": "in the Salt Quarter", "other": "the piano tuner"},
        ),
        ("they step off the roof and land somewhere underwater", {"brief": "an underwater place"}),
        ("under the opera house", {"at": "under the opera house"}),
        ("what's beyond the river?", {"at": "beyond the river"}),
        ("they wake up on a beach made of keys", {"brief": "a beach made of keys"}),
    ],
)
def test_a_zone_is_where_they_arrive(words, slots):
    assert {slot: name.text for slot, name in zone_in(words)[1].slots.items()} == slots
