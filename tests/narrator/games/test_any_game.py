"""What must hold for every game, under seeded random legal play."""

import json
import random
from collections import Counter

import pytest

from engine.chance import Chance
from engine.refusal import Refusal
from narrator.base.content import lessons
from narrator.base.sentences import split
from narrator.games.catalogue import GAMES, TITLES
from narrator.kit.draw import Pen
from narrator.kit.flow import columns
from narrator.play.outputs import Played
from narrator.play.session import Session
from narrator.play.verbs.registry import verbs
from tests.driving import new_session, play_out, send, story

pytestmark = pytest.mark.parametrize("game", TITLES)

TABLES = [
    {"crew": 1},
    {"crew": 3, "difficulty": "hard"},
    {"crew": 6, "difficulty": "easy"},
    {"crew": 2, "gm": "human"},
    {"crew": 1, "rules": "written"},
    {"crew": 2, "physical": True},
    {"crew": 1, "physical": True, "gm": "human"},
]
tables = pytest.mark.parametrize(("seed", "options"), list(enumerate(TABLES)))


def wander(session, seed, moves):
    """Random legal lines, with the last listed, which gives up, made rare."""
    rng = random.Random(seed)
    for _ in range(moves):
        legal = session.legal()
        assert legal, "a dead end"
        line = rng.choice(legal if rng.random() < 0.1 else legal[:-1] or legal)
        send(session, line)
        yield line


@tables
def test_the_invariants_hold_and_every_listed_move_is_accepted(game, seed, options):
    session = new_session(game, seed, **options)
    for _ in wander(session, seed, 70):
        session.game.rules.audit(session.state)
        state, view = session.state, json.dumps(session.view())
        for line in session.legal()[:: 1 + seed % 2]:
            assert send(session, line).of(Played), line
            session.game.rules.audit(session.state)
            session.undo()
        assert (session.state, json.dumps(session.view())) == (state, view)


@tables
def test_every_screen_draws_within_the_width(game, seed, options):
    session = new_session(game, seed, **options)
    pens = [Pen(79), Pen(39, "letters"), Pen(24), Pen(60, "spoken")]
    for step, _ in enumerate(wander(session, seed, 60)):
        screen = [*session.report(session.head), *session.game.prompt(session.scene).screen]
        for line in ("/look", "/sheet", "/recap", "/help") * (step % 4 == 0):
            screen += send(session, line).screen
        pen = pens[step % 7 % 4]
        text = "\n".join(
            [*map(pen.text, screen), ""] + [pen.status(session.game.status(session.scene))] * (pen.width > 60)
        )
        assert max(columns([("plain", row)]) for row in text.split("\n")) <= pen.width, text
        assert "{" not in text
        assert pen.symbols == "glyphs" or not set(text) & set("♠♣♦♥─│█→·")
        assert set(session.game.lessons(session.head)) <= set(lessons(game))


@tables
def test_a_save_loads_as_it_was_and_a_seed_repeats(game, seed, options, tmp_path):
    with new_session(game, seed, path=tmp_path / "one.sqlite", **options) as session:
        lines = list(wander(session, seed, 60))
        left = (session.state, session.view(), session.position, story(session))
    with Session.open(tmp_path / "one.sqlite", GAMES) as loaded:
        assert (loaded.state, loaded.view(), loaded.position, story(loaded)) == left
        assert list(loaded.timeline.turns())[-1].state == loaded.state
    twin = new_session(game, seed, **options)
    for line in lines:
        send(twin, line)
    assert (twin.state, twin.view(), twin.position, story(twin)) == left


@pytest.mark.parametrize("seed", range(6))
def test_taking_the_first_listed_move_always_finishes(game, seed):
    session = new_session(game, seed, crew=seed + 1)
    for _ in range(300):
        if session.view()["result"]:
            break
        send(session, session.legal()[0])
    assert session.view()["result"] in ("won", "lost", "abandoned")


@pytest.mark.parametrize("seed", range(12))
def test_no_sentence_is_told_twice_and_no_slot_is_left(game, seed):
    told = story(play_out(new_session(game, seed, crew=seed % 6 + 1)))
    sentences = Counter(sentence for passage in told for sentence in split(passage))
    assert [sentence for sentence, count in sentences.items() if count > 1] == []
    assert "{" not in "".join(told)


def test_retelling_and_the_oracle_never_shift_the_luck(game):
    plain, chatty = new_session(game, 5), new_session(game, 5)
    while not plain.view()["result"]:
        line = plain.legal()[0]
        for aside in ("/retry", "/ask: is it raining?", "/npc", "/look around", "/note: hm"):
            send(chatty, aside)
        send(plain, line), send(chatty, line)
        assert plain.head.events == chatty.head.events


@pytest.mark.parametrize("seed", range(4))
def test_the_x_card_works_on_every_passage(game, seed):
    session, plain, erased = new_session(game, seed, crew=2), new_session(game, seed, crew=2), []
    while not session.view()["result"]:
        if passage := session.texts.passage(session.head.id):
            erased.append(passage.words)
            send(session, "/x")
            assert session.texts.passage(session.head.id).words not in ("", *erased)
        move = session.game.bots[next(iter(session.game.bots))](session.state, Chance(0))
        line = session.spell(move)
        send(session, line), send(plain, line)
        assert session.state == plain.state
    assert "{" not in "".join(story(session))


@pytest.mark.parametrize("seed", range(3))
def test_a_mangled_line_is_played_or_refused_with_nothing_changed(game, seed):
    session, rng = new_session(game, seed, crew=2, gm=("engine", "human")[seed == 2]), random.Random(seed)
    names = [name for name in verbs(session) if name not in ("quit", "model")]
    scraps = [
        "",
        "0",
        "1",
        "2",
        "-1",
        "+1",
        "99999999999",
        "with",
        "draw",
        "as",
        "dice",
        "on",
        "rolled",
        ":",
        ",",
        "JK",
    ]
    scraps += [
        "7h",
        "force",
        "٣",
        "²",
        "{{7*7}}",
        "{title}",
        "\x1b[2J",
        "'",
        '"',
        "edit",
        "drop",
        "all",
        "%s",
        "\ud800",
    ]
    for _ in wander(session, seed, 25):
        for _ in range(25):
            line = rng.choice([f"/{rng.choice(names)}", rng.choice(session.legal()), "I"])
            line += "".join(rng.choice(("", " ", " ")) + rng.choice(scraps) for _ in range(rng.randrange(4)))
            before = (session.head.id, session.state, session.position)
            try:
                send(session, line)
            except Refusal as refusal:
                message = str(refusal)
                assert (session.head.id, session.state, session.position) == before, line
                assert "\x1b" not in message
                assert len(message) < 600
