"""What is told, what is kept back, and what the tables hold."""

from collections import Counter
from itertools import combinations

import pytest

from engine.chance import Chance
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, TECHNIQUES
from engine.lacuna.commands import Begin
from engine.lacuna.tables import find
from engine.lacuna.techniques import SLEUTHING
from narrator.base.sentences import split
from narrator.games.lacuna.tables import glossary, tables
from narrator.play import companions
from narrator.play.outputs import Played
from narrator.play.session import Opening
from tests.driving import begun, new_session, play_out, replies, send, story


def sentences(session):
    return [sentence for passage in story(session) for sentence in split(" ".join(passage.split()))]


def step(session, bot="sensible"):
    return send(session, session.spell(session.game.bots[bot](session.state, Chance(session.head.depth))))


def test_the_debrief_reveals_what_was_missed():
    session = new_session("lacuna", 1, dice="6 6 6 6")
    send(session, "/eject")
    view, truth = session.view(), session.state.solo.truth
    missed = [view["suspects"][truth.hostile - 1]["name"], view["places"][truth.lair - 1]["name"]]
    assert all(words in story(session)[-1] for words in (*missed, find(tables().secrets, truth.secret).text))


def test_missions_do_not_repeat_themselves_or_each_other():
    missions = [sentences(play_out(new_session("lacuna", seed))) for seed in range(24)]
    for told in missions:
        assert len(set(told)) == len(told)
        assert not any("{" in sentence for sentence in told)
    shared = [len(set(one) & set(other)) / len(one) for one, other in combinations(missions, 2)]
    assert sum(shared) / len(shared) < 0.1


def test_the_prose_tightens_with_the_heart():
    pools = [tables().lines[f"pulse_{band}"] for band in ("resting", "target", "high", "over")]
    lengths = [sum(len(line.split()) for line in pool) / len(pool) for pool in pools]
    assert lengths == sorted(lengths, reverse=True)


def test_both_storytellers_are_told_of_heart_and_static(model):
    lines = ["/check force"] * 2 + ["/check force dice 9", "/static +21", "/check force"]
    got = replies("play", "lacuna", "--gm", "human", "--quick", "--seed", 15, "--dice", "6 " * 30, lines=lines)
    assert got[-1]["state"]["agents"][0]["band"] == "over"
    assert all(words in model.requests[-1]["messages"][-1]["content"] for words in ("bursting", "coming apart"))
    session = new_session("lacuna", 15, dice="6 " * 30)
    for line in [*lines[:2], "/check force dice 10", "/check force"]:
        send(session, line)
    assert all(set(sentences(session)) & set(tables().lines[pool]) for pool in ("pulse_over", "static_1"))


def test_an_order_in_the_players_words_replaces_the_case():
    begin = Begin(team=tables().agents[:1], words="find who stole the {moon}")
    session = begun(Opening("lacuna", begin, 1))
    told = " ".join(story(play_out(session)))
    assert "Find who stole the {moon}." in told
    assert not any(line in told for case in tables().cases for line in (case.briefing, case.solved, case.unsolved))


@pytest.mark.parametrize("seed", range(6))
def test_the_x_card_changes_any_passage_and_no_result(seed):
    session = new_session("lacuna", seed)
    while True:
        if beat := session.game.beat(session.head):
            before = session.state
            send(session, "/x")
            again = session.game.beat(session.last_told())
            assert session.state == before
            assert all(old != new for old, new in zip(beat.facts + beat.coda, again.facts + again.coda, strict=True))
            assert "{" not in story(session)[-1]
        if session.state.result:
            break
        step(session, "hasty" if seed % 2 else "sensible")


@pytest.mark.parametrize("gm", ["engine", "human"])
def test_companions_always_hand_back_and_never_confront(gm):
    moved = Counter()
    for seed in range(6):
        session = new_session("lacuna", seed, crew=3, gm=gm)
        companions.hand_over(session, None)
        while not session.state.result:
            own = [line for line in session.legal() if not line.startswith("/as")]
            assert len(send(session, own[0]).of(Played)) <= 100
            state = session.state
            assert state.acting == 0 or state.agents[0].status != "in"
        for turn in session.timeline.turns():
            if session.texts.by_companion(turn.id) and turn.before.agents[0].status == "in":
                moved.update(event.type for event in turn.events)
    assert not moved["confronted"]
    assert bool(moved["rolled"]) is (gm == "engine")


def test_the_tables_are_full_and_their_scenes_offer_real_choices():
    every = tables()
    assert len(every.zones) >= 12
    for entries in (every.scenes, every.hideouts, every.personalities, every.marks, every.cases, every.secrets):
        assert len({entry.id for entry in entries}) == len(entries) >= 12
    assert len(every.scenes) >= 80
    for scene in every.scenes:
        assert len({ATTRIBUTE_OF[way.talent] for way in scene.ways}) > 1, scene.id
        assert not any(way.cost == "harm" and ATTRIBUTE_OF[way.talent] == "access" for way in scene.ways), scene.id
    assert {way.talent for scene in every.scenes for way in scene.ways} == set(TALENTS)
    assert {scene.technique for scene in every.scenes} == set(SLEUTHING) - {"safe-house"}
    assert set(glossary()) == {*TALENTS, *TECHNIQUES}
    assert len({(agent.force, agent.instinct) for agent in every.agents}) == 7


def test_no_sentence_stands_twice_in_the_tables():
    def lines(value):
        if isinstance(value, str):
            return [value] if value.endswith((".", '."')) else []
        inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        return [line for each in inner for line in lines(each)]

    counts = Counter(sentence for line in lines(tables().but(straight=None).fields()) for sentence in split(line))
    assert [sentence for sentence, count in counts.items() if count > 1] == []


def test_a_players_own_lines_go_over_the_shipped_ones(home, monkeypatch):
    folder = home / "own" / "lacuna" / "tables"
    folder.mkdir(parents=True)
    (folder / "lines.toml").write_text('[lines]\ninsertion = ["Down you go."]')
    monkeypatch.setenv("NARRATOR_PROMPTS", str(home / "own"))
    assert "Down you go." in story(play_out(new_session("lacuna")))[0]
