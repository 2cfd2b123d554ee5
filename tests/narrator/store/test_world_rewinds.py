"""The world is folded from events, so it goes wherever the story does."""

import pytest

from narrator.games.catalogue import GAMES, TITLES
from narrator.play import timeline
from narrator.play.session import Session
from tests.driving import explore, new_session, play_out, send

pytestmark = pytest.mark.parametrize("game", TITLES)


def world(session):
    return session.moment.world, session.view()["world"]


@pytest.mark.parametrize("every", [1, 3, 50])
def test_undo_and_redo_pass_through_every_world_with_or_without_snapshots(game, every, monkeypatch):
    monkeypatch.setattr(timeline, "SNAPSHOT_EVERY", every)
    session = new_session(game, 7)
    seen = [world(session)]
    lines = ["/talk the lamplighter", "/plan: I pocket a dandelion", f"/visit {seen[0][1]['places'][1]['id']}"]
    while lines or not session.view()["result"]:
        send(session, lines.pop(0) if lines else session.legal()[0])
        seen.append(world(session))
    assert len({each[0] for each in seen[:4]}) == 4
    for expected in reversed(seen[:-1]):
        send(session, "/undo")
        assert world(session) == expected
    for expected in seen[1:]:
        send(session, "/redo")
        assert world(session) == expected
    assert every == 50 or session.timeline._snapshot(session.head.id)[1].world.beings


def test_each_branch_keeps_its_own_world(game, saves):
    with new_session(game, 7, path=saves / "one.sqlite") as session:
        fork = session.head.id
        explore(session)
        send(session, "/branch busy")
        busy = world(session)
        send(session, f"/back {fork}")
        send(session, "/talk the sweep")
        send(play_out(session), "/branch plain")
        plain = world(session)
    names = [{each["name"] for each in view["people"]} for _, view in (busy, plain)]
    assert [each & {"the lamplighter", "the sweep"} for each in names] == [{"the lamplighter"}, {"the sweep"}]
    with Session.open(saves / "one.sqlite", GAMES) as session:
        for name, expected in (("busy", busy), ("plain", plain)):
            send(session, f"/switch {name}")
            assert world(session) == expected
