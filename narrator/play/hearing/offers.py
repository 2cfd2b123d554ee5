"""One seat's line as it is being heard, and a reading of it put to that seat as a proposal."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from engine.game import Command
from engine.keys import Key, Words
from narrator.kit.game import Preview
from narrator.kit.screen import Block, hint, line
from narrator.kit.understanding import Reading
from narrator.play.responses import Proposal, Response
from narrator.play.seats import Seat
from narrator.play.session import Session

DROPPED = Response([line("Dropped. Nothing has happened.", tone="dim")], declined=True)


def proposed(session: Session[Any], command: Command, preview: Preview | None) -> Proposal:
    proposal = Proposal(session.spell_move(command), command.words, command)
    return proposal._replace(variants=preview.variants, optional=preview.unwise) if preview else proposal


class _ReadOnce(Mapping[Key, str]):
    """Nothing is written while a line is heard, and the same few texts are wanted hundreds of times."""

    def __init__(self, words: Words) -> None:
        self._words, self._get = words, cache(words.get)

    def __getitem__(self, key: Key) -> str:
        if (text := self._get(key)) is None:
            raise KeyError(key)
        return text

    def __iter__(self) -> Iterator[Key]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)


class Hearing:
    def __init__(self, session: Session[Any], seat: Seat, action: Proposal | None) -> None:
        """`action` is the move that is waiting for a yes."""
        self.session, self.seat, self.action = session, seat, action
        self.known = session.known
        self.scene = session.scene_with(self.known).but(words=_ReadOnce(session.head.words))
        if seat.character:
            # "I" is this seat's character, just as when bots play the others.
            self.scene = self.scene.but(companions=frozenset(session.names) - {seat.character})
        self.reader, self.listener = session.game.features().reader, session.game.features().listener

    def offer(self, reading: Reading, then: str = "") -> Response:
        session, command = self.session, reading.command
        if command is None:
            return Response([hint(reading.remark)], unsure=not reading.sure)
        session.check_seat(self.seat, command)
        if reading.draft:
            return Response(
                [hint(reading.remark)], proposal=proposed(session, command, None)._replace(draft=True, then=then)
            )
        preview = session.game.preview(session.scene, command)
        screen: list[Block] = [
            *([line(reading.remark, indent=2)] if reading.remark else []),
            *(preview.screen if preview else ()),
        ]
        if preview and preview.hopeless:
            screen.append(hint("That cannot succeed, so I do not propose it. What else could you try?"))
        screen += [hint(each) for each in (reading.invitation, then and f"After that: {then}") if each]
        proposal = proposed(session, command, preview)._replace(then=then, draft=bool(preview and preview.hopeless))
        return Response(screen, proposal=proposal)
