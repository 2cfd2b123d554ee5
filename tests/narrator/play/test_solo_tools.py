"""The oracle, the notebook and the timeline, through the real command line."""

from collections import Counter

import pytest

from engine import oracle
from engine.chance import Chance
from engine.journal import Journal
from narrator.base.content import oracle_tables
from narrator.games.catalogue import TITLES
from tests.driving import replies

each_game = pytest.mark.parametrize("game", TITLES)


def play(game, *lines):
    return replies("play", game, "--quick", "--seed", 1, lines=lines)[1:]


@pytest.mark.parametrize(("odds", "yes"), oracle.ODDS.items())
def test_the_oracle_keeps_its_stated_odds(odds, yes):
    fifths = {"yes, and": 1, "yes": 3, "yes, but": 1}, {"no, but": 1, "no": 3, "no, and": 1}
    stated = {
        answer: share * side // 5
        for side, shares in zip((yes, 100 - yes), fifths, strict=True)
        for answer, share in shares.items()
    }
    assert Counter(oracle.answer_to(roll, odds) for roll in range(1, 101)) == stated
    chance, ask, tables = Chance(1), oracle.Ask(odds=odds, words="so"), oracle_tables("heist")
    seen = Counter(oracle.decide(Journal(), ask, chance, *tables).events[0].answer for _ in range(4000))
    assert {answer: count / 40 for answer, count in seen.items()} == pytest.approx(stated, abs=2.5)


@each_game
def test_an_answer_becomes_a_fact_and_undo_does_not_reroll_it(game):
    asked, facts, _, again = play(
        game, "/ask likely: is the door alarmed?", "/facts door alarmed", "/undo", "/ask likely: hm"
    )
    assert (asked["events"][0]["odds"], asked["events"]) == ("likely", again["events"])
    assert f"Is the door alarmed? {asked['events'][0]['answer'].capitalize()}" in facts["text"]


@each_game
def test_inspiration_events_names_and_people(game):
    words, event, name, npc, cast, facts = play(game, "/inspire", "/event", "/name", "/npc", "/cast", "/facts")
    shared, own = oracle_tables(game)
    verb, theme = words["text"].split(": ")[1].split(", ")
    assert (verb in shared.verbs, theme in shared.themes) == (True, True)
    assert event["text"].split(": ", 1)[1] in facts["text"]
    assert any(surname in name["text"] for surname in shared.surnames)
    assert any(role in npc["text"] and role in cast["text"] for role in own.roles)


@each_game
@pytest.mark.parametrize(
    ("sentence", "proposal"),
    [
        ("I look around", "/look around"),
        ("I chat with the porter", "/talk the porter: Hello."),
        ("Is it a Tuesday?", "/ask even bare: Is it a Tuesday?"),
    ],
)
def test_harmless_sentences_force_no_task_or_check(game, sentence, proposal):
    read, done = play(game, sentence, proposal)
    assert (read["proposal"], done["ok"]) == (proposal, True)
    assert done["state"] | {"world": None} == read["state"] | {"world": None}


@each_game
@pytest.mark.parametrize("page", ["note", "thread", "cast"])
def test_a_page_is_written_edited_struck_and_rewound(game, page):
    lines = [
        f"/{page}: one",
        f"/{page}: two",
        f"/{page} edit 1: first",
        f"/{page} drop 2",
        f"/{page}",
        "/undo",
        f"/{page}",
    ]
    *_, listed, _, rewound = play(game, *lines)
    assert f"{page.title()} 1: first" in listed["text"]
    assert "2: two" not in listed["text"]
    assert "2: two" in rewound["text"]


@each_game
def test_a_clock_fills_and_shows_in_the_recap(game):
    _, _, full, over, recap = play(
        game, "/clock 4: the shift changes", "/clock 1 +3", "/clock 1 +3", "/clock 1 +1", "/recap"
    )
    assert ("4 of 4" in full["text"], over["ok"]) == (True, False)
    assert "Clock 1, 4 of 4: The shift changes." in recap["text"]


@each_game
def test_search_finds_word_forms_and_takes_its_query_as_text(game):
    *_, found, odd = play(game, "/note: Zoë was juggling", "/search zoe juggles", '/search "a" OR NEAR( *')
    assert ("Zoë was juggling" in found["text"], odd["ok"]) == (True, True)


@each_game
def test_branches_are_named_followed_and_never_deleted(game):
    lines = [
        "/branch main",
        "/note: left",
        "/note: further",
        "/back 1",
        "/note: right",
        "/branch other",
        "/switch main",
    ]
    *_, left, _, right, listed, turns = play(game, *lines, "/note", "/switch OTHER", "/note", "/branch", "/turns")
    assert ("further" in left["text"], "right" in left["text"], right["text"].strip()) == (True, False, "Note 1: right")
    assert "other (here)" in listed["text"]
    assert [row.split()[0] for row in turns["text"].splitlines()[:-1]] == ["1", "4"]


@each_game
@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("/ask", "yes-or-no question"),
        ("/ask likly: is it?", "Did you mean likely?"),
        ("/talk", "Name who"),
        ("/note drop 1", "no note 1"),
        ("/clock 99: doom", "2 to 12 segments"),
        ("/forget 999", "no fact 999"),
        ("/back 99", "no turn 99"),
        ("/switch main", "No branch has a name"),
        ("/flip", "told only once"),
        ("/length epic", "short, medium or long"),
        ("/companions on", "two or more"),
    ],
)
def test_bad_input_changes_nothing(game, line, message):
    refused, undone = play(game, line, "/undo")
    assert message in refused["error"]
    assert "nothing to undo" in undone["error"]


def test_the_oracle_keeps_clear_of_lines():
    rolls = ["/inspire"] * 5
    theme = play("heist", *rolls)[0]["text"].split(", ")[1]
    assert theme not in str([reply["text"] for reply in play("heist", f"/lines {theme}", *rolls)[1:]])
