"""The one turn loop. A seat's line goes in and outputs come out; nothing here prints or asks."""

import re
from collections.abc import Generator, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.chance import Unrolled
from engine.journal import Lingered
from engine.refusal import PrivateRefusal, Refusal
from engine.world import Entity, Noted
from narrator.base.cancel import Cancel, Cancelled
from narrator.base.text import counted
from narrator.kit.parsing import dice, only_words, split_line
from narrator.kit.screen import GAP, hint, line
from narrator.kit.turn import Beat, Turn
from narrator.kit.verbs import Suggestion
from narrator.play import companions
from narrator.play.outputs import Asked, Heard, Left, Output, Played, Proposed, Refused, Shown, Standing, Told, Waiting
from narrator.play.responses import Manner, Move, Proposal, Response
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.story.telling import Notice, Telling

Outputs = Generator[Output, None, None]

_SAVING = re.compile(r"\b(?:keep|sav|h[oe]ld|hang)\w* .{0,20}\bedges?\b", re.IGNORECASE)
_LAPSES_AFTER = 2
_GM_TELLS = "Type your own telling for the log. Enter, or your next command, takes this one."
_PRIVATE = "That cannot be done just now. The host can try it, and see why."


@dataclass
class _Open:
    """What a seat has been asked, and has yet to answer."""

    proposal: Proposal | None = None  # What a yes would take.
    action: Proposal | None = None  # What a correction would change. It outlasts a question, or a word with somebody.
    lingered: int = 0  # Talks and looks since that was proposed.
    shelved: str = ""  # The words of a deed that was refused or has lapsed, to which the next line may go back.
    then: str = ""  # A second deed, to be heard when the first is settled.
    dice: tuple[Move, int] | None = None  # A move that waits for the faces of so many real dice.
    telling: Turn[Any] | None = None  # Offered to the player to tell.
    suggested: bool = False  # That telling is a human GM's, who has been shown what the tables would say.


class Table:
    """It answers one line at a time. Only a `Cancel` may be touched from another thread."""

    def __init__(self, session: Session[Any], manner: Manner = "program") -> None:
        self.session, self.manner = session, manner
        self._open: dict[Seat, _Open] = {}
        # Ctrl-C stops a passage for a person, and the whole of a program.
        self._stop = Cancelled if manner == "program" else KeyboardInterrupt

    def begin(self, seat: Seat, *, resumed: bool = False, cancel: Cancel | None = None) -> Outputs:
        """The opening, or else a recap and any passage that was cut off."""
        return self._answering(seat, cancel, self._resume(seat) if resumed else self._turn(seat, self.session.head))

    def submit(self, seat: Seat, text: str, cancel: Cancel | None = None) -> Outputs:
        return self._answering(seat, cancel, self._line(seat, text))

    def retell(self, seat: Seat, turn: Turn[Any], cancel: Cancel | None = None) -> Outputs:
        return self._answering(seat, cancel, self._tell(seat, turn, self.session.beat(turn)))

    def interrupt(self, seat: Seat) -> Asked:
        """Drop whatever the seat was asked."""
        self._open.pop(seat, None)
        self.session.load()  # It may have come just as a turn was being saved.
        return self._asked(seat)

    def warm_up(self) -> None:
        """Read what hearing needs, while a person is still typing. It touches no save, so any thread may."""
        from narrator.play.hearing.sorting import warm_up

        with suppress(Refusal):
            warm_up(self.session.game.name)

    def view(self, seat: Seat) -> dict[str, Any]:
        return self.session.view(seat)

    def legal(self, seat: Seat) -> list[str]:
        return self.session.legal(seat)

    def completions(self, seat: Seat, before: list[str]) -> Iterable[Suggestion]:
        from narrator.play.verbs import registry

        return registry.completions(self.session, seat, before)

    def status(self, waited: int = 0) -> list[str]:
        session = self.session
        return session.game.status(session.scene.but(waits=(*session.waits, waited)))

    def _answering(self, seat: Seat, cancel: Cancel | None, outputs: Outputs) -> Outputs:
        self.session.cancel = cancel or Cancel()
        try:
            yield from outputs
        except Refusal as refusal:
            yield Refused(_PRIVATE if isinstance(refusal, PrivateRefusal) and seat.role != "host" else str(refusal))
        if self.manner != "program":
            yield self._asked(seat)

    def _held(self, seat: Seat) -> _Open:
        return self._open.get(seat) or self._open.setdefault(seat, _Open())

    def _asked(self, seat: Seat) -> Asked:
        session, held = self.session, self._held(seat)
        if held.dice:
            return Asked("dice", f"Roll {counted(held.dice[1], 'die', 'dice')}, and type the faces:")
        if held.telling:
            return Asked("telling", "tell")
        prompt = session.game.prompt(session.scene)
        # While a question is open, Enter does no harm.
        default = (
            "no"
            if held.proposal and held.proposal.optional
            else held.proposal.brief
            if held.proposal
            else ""
            if held.action
            else prompt.default
        )
        return Asked("move", prompt.label, default, proposing=bool(held.proposal))

    def _line(self, seat: Seat, text: str) -> Outputs:
        # The first screen needs no command, and there are many.
        from narrator.play.hearing.corrections import taken_up
        from narrator.play.hearing.lines import hear

        session, held = self.session, self._held(seat)
        if held.dice:
            move, held.dice = held.dice[0], None
            yield from self._play(seat, move._replace(rolls=[*move.rolls, dice(text)]))
            return
        if held.telling and (yield from self._own_telling(seat, held.telling, text)):
            return
        if session.model and text.strip()[:1] not in ("", "/"):
            yield Waiting()
        if held.shelved and not (held.action or text.lstrip().startswith("/")):
            text = taken_up(held.shelved, text)
        heard = hear(session, seat, text, held.proposal, held.action, self.manner)
        if heard.heard == "action" and isinstance(heard, Response):
            held.shelved = "" if heard.proposal else text
        if heard.heard:
            yield Heard(heard.heard)
        if isinstance(heard, Move):
            yield from self._play(seat, heard)
        else:
            yield from self._respond(seat, heard)

    def _play(self, seat: Seat, move: Move) -> Outputs:
        at_terminal = self.manner == "terminal"
        try:
            turn = self.session.play(move.command, move.typed, timed=at_terminal, rolls=move.rolls)
        except Unrolled as unrolled:
            if not at_terminal:
                raise
            self._held(seat).dice = move, unrolled.dice
            return
        held = self._held(seat)
        held.lingered += bool(turn.first(Lingered))
        lapsed = held.action if turn.state is turn.before and held.lingered >= _LAPSES_AFTER else None
        if lapsed:
            held.shelved, held.action = lapsed.words, None
        if turn.state is turn.before:
            held.proposal = held.action if held.action and not held.action.draft else None
        else:
            same_move = held.action and type(held.action.command) is type(move.command)
            held.then = held.action.then if held.action and same_move else held.then
            for each in self._open.values():
                each.proposal, each.action, each.shelved = None, None, ""
        yield from self._turn(seat, turn)
        if lapsed:
            yield Shown([hint("The move that was waiting has lapsed.")])
        if turn.first(Noted):
            yield from self._offer_edge(seat, move.words)

    def _offer_edge(self, seat: Seat, words: str) -> Outputs:
        from narrator.play.world.pockets import is_a_getaway

        if _SAVING.search(words) or is_a_getaway(words):
            return
        session = self.session
        command = session.game.features().reader.edge(
            session.heard_scene, "", session.head.words[Entity(session.moment.world.made).about]
        )
        if command and (preview := session.game.preview(session.scene, command)):
            offer = Proposal(session.spell_move(command), command.words, command, optional=True)
            self._held(seat).proposal = offer
            yield Shown(
                [
                    *preview.screen,
                    hint("Say yes to spend it." if self.manner == "terminal" else f"{offer.move} spends it."),
                ]
            )

    def _respond(self, seat: Seat, response: Response) -> Outputs:
        session, held = self.session, self._held(seat)
        yield Shown(response.screen)
        if response.then:
            with suppress(self._stop):
                yield Waiting()
                yield Shown(response.then())
        for each in self._open.values() if response.rewound else [held] * response.declined:
            each.proposal, each.action, each.then = None, None, ""
        if proposal := response.proposal:
            held.proposal = None if proposal.draft else proposal
            if proposal.command:
                held.action, held.lingered = proposal, 0
            if not proposal.draft:
                yield Proposed(proposal.command, proposal.move, proposal.line, proposal.brief, proposal.optional)
        for turn in response.retell:
            if response.reported:
                yield Shown(session.report(turn))
            yield from self._tell(seat, turn, session.beat(turn), response.own_words)
        if response.quit:
            yield Left()
        else:
            yield from self._go_on(
                seat, moved=response.rewound, companions_may=response.prompts_companions, waited=True
            )

    def _resume(self, seat: Seat) -> Outputs:
        yield Shown(self.session.recap())
        if turn := self.session.owed():
            yield from self._offer_or_tell(seat, turn, moved=True)
        else:
            yield from self._go_on(seat, moved=True)

    def _turn(self, seat: Seat, turn: Turn[Any]) -> Outputs:
        yield from self._announce(seat, turn)
        yield from self._offer_or_tell(seat, turn, moved=turn.state is not turn.before)

    def _announce(self, seat: Seat, turn: Turn[Any]) -> Outputs:
        """A turn's mechanics name what was found, so they wait for any words that a model invents."""
        session = self.session
        # The host's events go into logs and scripts that players read.
        side = seat.side(session.options) if seat.role == "gm" else "player"
        yield Played([seen for event in turn.events if (seen := event.seen_from(side))])
        if session.bots_only and not session.voice.invent:
            return  # Nobody is watching, and the log makes its own report.
        session.mend(turn)
        if session.voice.invent and session.model and session.game.features().inventing.orders(turn):
            from narrator.play.inventing import invent

            yield Waiting()
            if notice := invent(session, turn):
                yield Shown([line(notice, tone="warn")] if seat.role == "host" else [])
        yield Shown(session.report(turn))

    def _offer_or_tell(self, seat: Seat, turn: Turn[Any], *, moved: bool) -> Outputs:
        beat = self.session.beat(turn)
        if beat and self._is_the_gms_to_tell(seat, turn, beat):
            self._held(seat).telling, self._held(seat).suggested = turn, True
            words = " ".join((*beat.facts, *beat.stated, *beat.coda))
            yield Shown(
                [line("You could say: ", words, tone="dim", indent=2), *[hint(_GM_TELLS)] * (not seat.in_browser)]
            )
        elif beat and beat.players and self.manner != "program" and seat.may_use("player"):
            self._held(seat).telling = turn
            yield Shown([] if seat.in_browser else [hint("You tell this one. Enter leaves it to the narrator.")])
        else:
            yield from self._tell(seat, turn, beat)
            yield from self._go_on(seat, moved=moved)

    def _is_the_gms_to_tell(self, seat: Seat, turn: Turn[Any], beat: Beat) -> bool:
        """A clean success is still the player's, and an answer from the world was asked for."""
        human = self.manner == "terminal" and seat.side(self.session.options) == "gm"
        return human and not (beat.players or beat.settles_nothing)

    def _own_telling(self, seat: Seat, turn: Turn[Any], text: str) -> Generator[Output, None, bool]:
        """Whether the line was the telling. Any other command leaves that to the narrator."""
        parsed = split_line(text)
        told = parsed.verb in ("", "tell")
        words = "" if not told else only_words(parsed, "") if parsed.args else parsed.words
        held = self._held(seat)
        suggested, held.telling, held.suggested = held.suggested, None, False
        # Another seat may have played on, or gone back, since it was offered.
        if turn.id == self.session.head.id:
            beat = self.session.beat(turn)
            if suggested and beat and (words or not (told and self.session.model)):
                # It is on the screen already, and a GM's own words stand for all of it.
                Telling(self.session, turn, beat).ruled(words)
            else:
                yield from self._tell(seat, turn, beat, words)
            yield from self._go_on(seat, moved=True)
        return told

    def _tell(self, seat: Seat, turn: Turn[Any], beat: Beat | None, own_words: str = "") -> Outputs:
        session, stopped = self.session, False
        if beat and own_words:
            yield from Telling(session, turn, beat).in_own_words(own_words)
        elif beat:
            if session.model:
                yield Waiting()
            saying = Telling(session, turn, beat).told(session.model.tell if session.model else None)
            try:
                for said in saying:
                    # A notice names the endpoint, or a file.
                    if seat.role == "host" or not isinstance(said, Notice):
                        yield said
            except self._stop:
                stopped = True
            finally:
                saying.close()
        passage = session.texts.passage(turn.id)
        yield Told(beat.facts if beat else (), passage.words if passage else None, passage.author if passage else None)
        if stopped:
            yield Shown([hint("Stopped. The outcome stands, and /retry tells it again."), GAP])

    def _go_on(self, seat: Seat, *, moved: bool, companions_may: bool = True, waited: bool = False) -> Outputs:
        """The companions' moves, then how things stand for the next."""
        session = self.session

        def held_up() -> bool:
            return self.manner == "terminal" and bool(session.companions) and session.game.prompt(session.scene).holds

        for turn in companions.turns(session) if companions_may and (waited or not held_up()) else ():
            moved = True
            yield from self._announce(seat, turn)
            yield from self._tell(seat, turn, session.beat(turn))
            if held_up():
                break
        if moved and self.manner != "program" and not seat.in_browser:
            yield from self._standing()
        held = self._held(seat)
        if moved and held.then and session.game.features().reader.is_ready(session.state):
            from narrator.play.hearing.sentences import second_deed

            deed, held.then = held.then, ""
            yield from self._respond(seat, second_deed(session, seat, deed))

    def _standing(self) -> Outputs:
        session = self.session
        yield Shown(session.game.prompt(session.scene).screen)
        taught = session.save.setting("taught", [])
        if due := [key for key in session.game.lessons(session.head) if key not in taught]:
            from narrator.play.rulebook import lesson

            yield Shown([hint(lesson(session.game.name, session.options, key)) for key in due])
            session.save.set("taught", taught + due)
        if self.manner == "pipe":
            yield Standing(self.status())
