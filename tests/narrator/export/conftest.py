import pytest

from narrator.games.catalogue import TITLES
from tests.driving import new_session, play_out, send

MARKUP = "<script>alert(1)</script> **bold** [x](http://example.invalid) ``` => [N:Spy] {target} &amp; 泥棒"


@pytest.fixture(params=list(TITLES))
def game(request):
    return request.param


@pytest.fixture
def markup():
    return MARKUP


@pytest.fixture
def played(game, saves):
    """The session "night", closed: two chapters, a side branch, a retelling, and markup in all that a player types."""
    with new_session(game, 3, crew=2, path=saves / "night.sqlite") as session:
        send(session, "/note: a road not taken")
        send(session, session.legal()[0])
        send(session, "/undo")
        send(session, "/undo")
        send(session, f"/note: {MARKUP}")
        send(session, f"/ask: Is it {MARKUP}?")
        play_out(session)
        send(session, "/retry")
        send(session, "/next")
        send(session, f"/tell: # 1. {MARKUP}")
        return [passage.words for turn in session.timeline.turns() if (passage := session.texts.passage(turn.id))]
