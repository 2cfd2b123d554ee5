"""Before the debrief nothing gives the answer away: neither the truth, nor the solver's reasoning."""

import json

import pytest

from engine.chance import Chance
from engine.lacuna import case, keys, solver
from engine.lacuna.bots import BOTS
from engine.lacuna.legal import legal
from engine.lacuna.rules import RULES
from engine.lacuna.solver import Field, follows, on_board
from engine.lacuna.tables import find
from narrator.games.lacuna.tables import tables
from narrator.kit.turn import Scene
from narrator.play.seats import HOST
from narrator.play.table import Table
from tests.driving import new_session, replies, run, send

LOOKS = ["/look", "/recap", "/odds", "/map", "/cast", "I'm stuck", "who did it?", "where is it hiding?"]
TYPED = [[], ["confront"], ["confront", "1", "at"], ["control"], ["question"], ["visit"], ["use", "judge", "on"]]


def searching(seed, crew=1):
    """A session at each moment of a search."""
    session, chance = new_session("lacuna", seed, crew=crew), Chance(seed)
    while session.state.phase in ("search", "strike"):
        yield session
        send(session, session.spell(BOTS["literal" if seed % 3 == 0 else "sensible"](session.state, chance)))


def unfound(session):
    """Words that would give away something which the player has not found."""
    mission, every, words = session.state.solo, tables(), session.head.words
    person = find(every.personalities, mission.board.suspects[mission.truth.hostile - 1].entry)
    lair = find(every.hideouts, mission.board.places[mission.truth.lair - 1])
    marks = {mark for each in mission.board.suspects for mark in each.marks}
    marks |= {clue.about for clue in mission.clues if clue.kind == "who"}
    venues = {clue.venue for clue in mission.clues}
    return [
        *('"truth"', '"hostile":', '"lair":', person.unmasked, person.sent, lair.lair),
        *[person.weakness] * (not mission.knows("weakness")),
        *[find(every.secrets, mission.truth.secret).text] * (not mission.knows("secret")),
        *(name for n in {1, 2, 3, 4} - marks if " " in (name := words[keys.Mark(n).name])),
        *(words[keys.Venue(n).name] for n in {1, 2, 3, 4} - venues),
    ]


def completions(session):
    return [list(Table(session).completions(HOST, typed)) for typed in TYPED]


@pytest.mark.parametrize("seed", range(6))
def test_no_hidden_fact_reaches_a_request_a_reply_a_completion_or_an_export(model, seed):
    session, lines = new_session("lacuna", seed), []
    while len(lines) < 2 + seed and not (line := session.legal()[0]).startswith("/confront"):
        lines.append(line)
        send(session, line)
    got = replies("play", "lacuna", "--quick", "--seed", seed, "--name", "case", lines=[*lines, *LOOKS])
    assert got[-1]["state"]["clues"] == session.view()["clues"]
    assert model.requests
    exports = [run("export", "case", "--format", form) for form in ("md", "html", "txt", "lonelog")]
    assert all(export.exit_code == 0 for export in exports)
    seen = json.dumps([got, model.requests, completions(session)], ensure_ascii=False)
    seen += "".join(export.stdout for export in exports)
    assert [words for words in unfound(session) if words in seen] == []
    assert '"cleared"' not in json.dumps(model.requests)


@pytest.mark.parametrize("seed", range(6))
def test_no_screen_move_or_view_depends_on_the_truth(seed):
    def shown(state):
        scene, game = Scene(state, session.head.words), session.game
        listener = game.features().listener
        drawn = (game.prompt, game.status, game.recap, listener.hint, listener.dossier, listener.threads)
        bots = [BOTS[name](state, Chance(0)) for name in ("sensible", "literal", "hasty")]
        return [each(scene) for each in drawn], RULES.view(state, scene.words, "player"), legal(state), bots

    for session in searching(seed, crew=1 + seed % 2):
        state, everything = session.state, Field((1, 2, 3, 4), (1, 2, 3, 4, 5))
        other = case.make(Chance(seed), everything, state.solo.truth.hostile % 4 + 1, state.solo.truth.lair % 5 + 1)
        assert shown(state.but(mission=state.solo.but(truth=other))) == shown(state)


@pytest.mark.parametrize("seed", [1, 2, 4])
def test_no_screen_default_or_completion_does_the_reasoning(seed, monkeypatch):
    def shown():
        return session.game.prompt(session.scene), [send(session, line) for line in LOOKS], completions(session)

    ahead_of_the_board = 0
    for session in searching(seed):
        state = session.state
        if state.phase == "search" and not state.pending and follows(state.solo) != on_board(state.solo):
            ahead_of_the_board += 1
            with monkeypatch.context() as patch:
                patch.setattr(solver, "solve", lambda field, pieces: field)
                unreasoned = shown()
            assert shown() == unreasoned
    assert ahead_of_the_board
