"""Whatever a page offers can be played, by the seat that it is offered to."""

import html
import random
import re

import pytest

from narrator.front.web.room import Room
from tests.driving import new_session
from tests.serving import case_with_a_gm

_BUTTON = re.compile(r'<button data-(line|draft)="([^"]*)"( data-asks)?([^>]*)>')
_LEAVING = ("/abort", "/eject", "/end", "/improv", "/concede")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("heist", {}),
        ("heist", {"crew": 3, "gm": "human"}),
        ("heist", {"crew": 2, "rules": "written"}),
        ("lacuna", {}),
        ("lacuna", {"crew": 3}),
        ("lacuna", {"crew": 2, "gm": "human"}),
        ("case", {}),
    ],
)
def test_guests_who_only_tap_finish_a_game(game, options, seed):
    views, luck = {}, random.Random(seed)
    session = case_with_a_gm(seed) if game == "case" else new_session(game, seed, **options)
    room = Room(session, lambda _, latest: views.update(latest))
    guests = [chair for chair in room.chairs.values() if chair.seat.role in ("gm", "player")]
    for chair in room.chairs.values():
        room.attend(chair)
    for step in range(900):
        if session.game.rules.chapter(session.state) > 1:
            break
        assert "<button" not in views["screen"].regions["moves"] + views["screen"].regions["board"]
        offers = [
            (chair, kind, html.unescape(line), asks, rest)
            for chair in guests
            for region in ("moves", "board", "question")
            for kind, line, asks, rest in _BUTTON.findall(views[chair.id].regions[region])
        ]
        weights = [
            0.02 + step / 300 if each[2].startswith(_LEAVING) else 1 + 9 * ("main" in each[4]) for each in offers
        ]
        [(chair, kind, line, asks, _)] = luck.choices(offers, weights)
        if kind == "draft":
            room.draft(chair, line)
        else:
            room.submit(chair, line + ": a brass key" * bool(asks), views[chair.id].head, typed=False)
    assert session.game.rules.chapter(session.state) == 2
    room.close()
