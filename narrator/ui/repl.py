"""The loop that a person plays in, at a terminal or through a pipe."""

import os
import shlex
import time
from contextlib import closing, nullcontext, suppress
from dataclasses import replace
from functools import partial
from typing import Any

from engine.refusal import Refusal
from narrator import commands
from narrator.content import lessons
from narrator.games.protocol import Turn
from narrator.screen import GAP, hint, line
from narrator.session import Session
from narrator.telling.storyteller import NewParagraph, Notice, Settled
from narrator.text import counted
from narrator.typed import dice, only_words, split_line
from narrator.ui.console import Console
from narrator.ui.flow import Flow
from narrator.verbs.base import Proposal, Response
from narrator.verbs.remembering import recap_screen

_YES, _NO = ("", "y", "yes"), ("n", "no")


class Repl:
    def __init__(self, session: Session[Any], console: Console) -> None:
        self.session, self.console = session, console
        self._proposal: Proposal | None = None
        self._unread: str | None = None
        self._interrupted = False

    def run(self, *, resumed: bool) -> None:
        session = self.session
        self.console.attend(session)
        opening = (
            Response(recap_screen(session), turn=session.owed())
            if resumed
            else commands.announce(session, session.head)
        )
        with suppress(EOFError):
            response = replace(opening, rewound=True, prompts_companions=True)
            while not response.quit:
                try:
                    self._present(response)
                    response = self._answer(self._next_line())
                except Refusal as refusal:
                    self.console.warn(str(refusal))
                    response = Response()
                except KeyboardInterrupt:
                    response = self._interrupt()
        quoted = f'"{session.name}"' if os.name == "nt" else shlex.quote(session.name)
        self.console.show([line(f"Saved. To go on: narrator resume {quoted}", tone="dim")])

    def _interrupt(self) -> Response:
        if self._interrupted or not self.console.at_terminal:
            return Response(quit=True)
        self._interrupted, self._proposal = True, None
        self.session.load()  # It may have come just as a turn was being saved.
        return Response([hint("Ctrl-C again, Ctrl-D or /quit leaves. Every turn is saved.")])

    def _next_line(self) -> str:
        if self._unread is not None:
            text, self._unread = self._unread, None
            return text
        session = self.session
        cue = session.game.cue(session.scene)
        default = commands.spell_move(session, self._proposal.command) if self._proposal else cue.default
        text = self._ask(cue.label, default)
        return cue.default if self.console.at_terminal and not (text.strip() or self._proposal) else text

    def _ask(self, label: str, default: str) -> str:
        session, began = self.session, time.monotonic()

        def waited() -> int:
            return round(time.monotonic() - began)

        def status() -> list[str]:
            return session.game.status(replace(session.scene, waits=(*session.waits, waited())))

        try:
            text = self.console.ask(f"{label}>", default, status)
        finally:
            session.waits.append(waited())
        self._interrupted = False
        return text

    def _answer(self, text: str) -> Response:
        attempt = partial(self._respond, text)
        while True:
            try:
                return attempt()
            except commands.AwaitingDice as awaiting:
                if not self.console.at_terminal:
                    raise
                faces = dice(
                    self.console.question(f"Roll {counted(awaiting.dice, 'die', 'dice')}, and type the faces:")
                )
                attempt = partial(awaiting.go_on, faces)

    def _respond(self, text: str) -> Response:
        session, at_terminal = self.session, self.console.at_terminal
        typed, proposal = split_line(text), self._proposal
        answer = None if typed.verb else typed.words.lower()
        if proposal:
            variants = proposal.preview.variants if proposal.preview else {}
            if answer in _YES or answer in variants:
                self._proposal = None
                return commands.play(session, variants.get(answer or "", proposal.command), at_terminal=at_terminal)
            if answer in _NO:
                self._proposal = None
                return Response()
            # A correction keeps the sentence that it corrects.
            same_move = split_line(commands.spell(session, proposal.command)).verb == typed.verb
            if same_move and proposal.command.words and ":" not in text:
                text = f"{text}: {proposal.command.words}"
        elif answer == "":
            return Response()
        if answer and at_terminal:
            text = session.game.shorthand(session.scene, typed.words) or text
        with self.console.waiting() if answer and session.storyteller.endpoint else nullcontext():
            return commands.respond(session, text, at_terminal=at_terminal)

    def _present(self, response: Response) -> None:
        session, console = self.session, self.console
        console.show(response.screen)
        if response.then:
            with suppress(KeyboardInterrupt):
                with console.waiting():
                    later = response.then()
                console.show(later)
        if response.proposal or response.turn or response.rewound:
            self._proposal = response.proposal
        if response.proposal:
            spelt = commands.spell_move(session, response.proposal.command)
            how = "Enter goes ahead" if console.at_terminal else "An empty line goes ahead"
            console.show([hint(f"{how} with {spelt}. Or correct it, or say no.")])
        if response.turn:
            self._narrate(response.turn, self._own_telling(response.turn))
        if response.retell:
            self._narrate(response.retell, response.own_words)
        for again in response.retold:
            self._present(again)
        moved = response.rewound or bool(response.turn and response.turn.state is not response.turn.before)
        for theirs in commands.companions_respond(session) if response.prompts_companions else ():
            console.show(theirs.screen)
            self._narrate(session.head, "")
            moved = True
        if moved:
            console.show(session.game.cue(session.scene).screen)
            self._teach()
            if not console.at_terminal:
                console.show([line(console.pen.status(session.game.status(session.scene)))])

    def _own_telling(self, turn: Turn[Any]) -> str:
        beat = self.session.beat(turn)
        if not beat or not beat.players:
            return ""
        self.console.show([hint("You tell this one. Enter leaves it to the narrator.")])
        while True:
            try:
                text = self._ask("tell", "")
                typed = split_line(text)
            except Refusal as refusal:
                self.console.warn(str(refusal))
            except (EOFError, KeyboardInterrupt):
                return ""
            else:
                if typed.verb and typed.verb != "tell":
                    self._unread = text
                    return ""
                return only_words(typed, "") if typed.args else typed.words

    def _narrate(self, turn: Turn[Any], own_words: str) -> None:
        console, flow = self.console, None
        asking = self.session.storyteller.endpoint is not None and not own_words
        stopped = False
        with closing(self.session.tell(turn, own_words)) as telling:
            # The player's own words are already on the screen.
            skip = bool(own_words)
            try:
                while True:
                    with console.waiting() if asking and not flow else nullcontext():
                        said = next(telling, None)
                    if said is None:
                        break
                    if skip:
                        skip = False
                    elif isinstance(said, NewParagraph):
                        console.write([("plain", "\n" if flow else "")])
                        flow = None
                    elif isinstance(said, Settled):
                        console.show([line(said.text, tone="dim", indent=2)])
                    elif isinstance(said, Notice):
                        console.write([("plain", "\n" if flow else "")])
                        console.warn(said.text)
                        flow = None
                    else:
                        console.write([("plain", "" if flow else "\n")])
                        flow = flow or Flow(console.pen.width)
                        console.write(flow.feed([("story", console.pen.spell(said) + " ")]))
            except KeyboardInterrupt:
                stopped = True
        console.write([("plain", "\n\n" if flow else "")])
        if stopped:
            console.show([hint("Stopped. The outcome stands, and /retry tells it again."), GAP])

    def _teach(self) -> None:
        session = self.session
        taught = session.save.setting("taught", [])
        if due := [key for key in session.game.lessons(session.head) if key not in taught]:
            self.console.show([hint(lessons(session.game.name)[key]) for key in due])
            session.save.set("taught", taught + due)
