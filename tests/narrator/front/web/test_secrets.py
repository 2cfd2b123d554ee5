"""What a page shows depends on nothing that its seat may not know."""

import html
import random
import re

import pytest

from engine.chance import Chance
from engine.lacuna import case, keys
from engine.lacuna.solver import Field, follows
from engine.refusal import Refusal
from narrator.front.web.links import HOST_CHAIR
from narrator.front.web.room import Room
from narrator.kit.tabletop import Sitter
from tests.driving import new_session, send
from tests.serving import case_with_a_gm


def positions(session):
    bot, chance = next(iter(session.game.bots.values())), Chance(session.seed)
    while not session.state.result:
        yield session.state
        send(session, session.spell(bot(session.state, chance)))


def laid(session, state, side, draft=""):
    sitter = Sitter(side, tuple(range(len(session.names))), lambda command: True, draft)
    return session.game.tabletop()(session.scene.but(state=state), sitter)


@pytest.mark.parametrize("seed", range(4))
def test_another_truth_changes_the_gms_page_alone(seed):
    luck = random.Random(seed)
    with new_session("lacuna", seed, crew=1 + seed % 2) as session:
        for state in positions(session):
            mission = state.solo
            field = Field(*(tuple(range(1, len(each) + 1)) for each in (mission.board.suspects, mission.board.places)))
            hostile = luck.choice([each for each in field.suspects if each != mission.truth.hostile])
            other = state.but(
                mission=mission.but(truth=case.make(Chance(seed), field, hostile, luck.choice(field.places)))
            )
            suspect = luck.choice(mission.suspects)
            for draft in ("", f"/visit suspect {suspect}", "/visit place a", f"/confront {suspect} at b"):
                assert laid(session, state, "player", draft) == laid(session, other, "player", draft)
            assert laid(session, state, "gm") != laid(session, other, "gm")


def test_a_page_crosses_off_nobody_whom_only_reasoning_clears():
    ahead = 0
    for seed in range(4):
        with new_session("lacuna", seed) as session:
            for state in positions(session):
                mission = state.solo
                if state.phase != "search" or state.pending or follows(mission).suspects == mission.suspects:
                    continue
                ahead += 1
                top = laid(session, state, "player")
                [files] = [each.files for panel in top.board for each in panel.pieces if hasattr(each, "files")]
                assert tuple(n for n, file in enumerate(files, 1) if file.stamp != "cleared") == mission.suspects
                taps = [tap for panel in top.moves for each in panel.pieces for tap in getattr(each, "taps", ())]
                accusations = [tap for tap in taps if tap.line.startswith("/confront")]
                assert [tap.line for tap in accusations] in ([f"/confront {n}" for n in mission.suspects], [])
                assert not any(tap.chosen or tap.main for tap in accusations)
    assert ahead


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_hidden_cards_changes_no_players_page(seed):
    luck = random.Random(seed)
    with new_session("heist", seed, crew=2, gm="human", difficulty="hard") as session:
        differed = False
        for state in positions(session):
            hidden = luck.sample([*state.gm_hand, *state.deck], len(state.gm_hand) + len(state.deck))
            other = state.but(gm_hand=tuple(hidden[: len(state.gm_hand)]), deck=tuple(hidden[len(state.gm_hand) :]))
            assert laid(session, state, "player") == laid(session, other, "player")
            differed |= laid(session, state, "gm") != laid(session, other, "gm")
        assert differed


def test_the_truth_is_sent_to_the_gm_and_to_a_host_who_asks():
    views, session = {}, case_with_a_gm()
    room = Room(session, lambda _, latest: views.update(latest))
    name = session.scene.words[keys.Suspect(session.state.solo.truth.hostile).name]

    def knowing():
        texts = {chair: html.unescape(re.sub("<[^>]+>", "", str(view))) for chair, view in views.items()}
        return {chair for chair, text in texts.items() if f"It is {name}, hiding" in text or "The lie" in text}

    for chair in room.chairs.values():
        room.attend(chair)
    for chair in (room.chairs["gm"], room.chairs["player-1"], room.chairs["screen"]):
        for line in ("/look", "/recap", "/map", "/facts all", "/sheet"):
            room.submit(chair, line, None, typed=True)
    for chair in (room.chairs["player-1"], room.chairs["screen"]):
        with pytest.raises(Refusal, match="GM's seat"):
            room.submit(chair, "/gm", None, typed=True)
    room.submit(HOST_CHAIR, "/visit suspect 1", None, typed=False)
    assert knowing() == {"gm"}
    room.lift_screen(lifted=True)
    assert knowing() == {"gm", "host"}
    room.lift_screen(lifted=False)
    assert knowing() == {"gm"}
    room.close()
