"""One crew and its story. `play` gives a saved turn and `tell` its sentences; neither prints or asks."""

from collections.abc import Generator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Self

from engine import journal
from engine.chance import Chance, Position
from engine.game import Command, Decision, Options, S, Seat, Text
from engine.journal import JournalCommand, Noted
from engine.refusal import Refusal
from narrator.games import TITLES, load_game
from narrator.games.protocol import Beat, Game, Scene, Turn
from narrator.screen import Screen, line
from narrator.store.save import Save, damaged, explained
from narrator.store.texts import LINE
from narrator.telling.storyteller import Notice, Storyteller
from narrator.timeline import Timeline


@dataclass(frozen=True)
class Opening:
    """All that a new session starts from."""

    game: Game[Any]
    command: Command
    seed: int
    options: Options = field(default_factory=Options)
    position: Position = field(default_factory=Position)


class Session(Generic[S]):
    def __init__(self, save: Save, storyteller: Storyteller | None = None) -> None:
        self.save = save
        self.storyteller = storyteller or Storyteller()
        if (name := save.setting("game")) not in TITLES:
            raise Refusal(f"{save.path} holds a game that this release does not have. Upgrade narrator.")
        self.game: Game[S] = load_game(name)
        self.seed: int = save.setting("seed")
        self.options = Options.model_validate(save.setting("options"))
        self.timeline = Timeline(save, self.game.rules)
        self.texts = self.timeline.texts
        self.waits: list[int] = []
        self._load()

    @staticmethod
    def start(opening: Opening, path: Path | None, storyteller: Storyteller | None = None) -> "Session[Any]":
        """A new session, kept only in memory if there is no path."""
        if path:
            return Session(Save.create(path, lambda save: _write_opening(save, opening)), storyteller)
        save = Save.in_memory()
        _write_opening(save, opening)
        return Session(save, storyteller)

    @staticmethod
    def open(path: Path, storyteller: Storyteller | None = None, *, to_play: bool = True) -> "Session[Any]":
        save = Save.open(path, to_play=to_play)
        try:
            with explained(path):
                return Session(save, storyteller)
        except (ValueError, LookupError, TypeError) as error:
            save.close()
            raise damaged(path, "its contents cannot be read") from error
        except Refusal:
            save.close()
            raise

    def _load(self) -> None:
        head = self.timeline.tree.head()
        if head is None:
            raise damaged(self.save.path, "it has no turns")
        self.head = self.timeline.turn(head)
        self.moment = self.timeline.moment(head.id)
        self.position = Position.model_validate_json(head.chance)

    @property
    def name(self) -> str:
        return self.save.path.stem

    @property
    def state(self) -> S:
        return self.moment.state

    @property
    def scene(self) -> Scene[S]:
        return Scene(self.state, self.head.words, tuple(self.waits))

    def view(self) -> dict[str, Any]:
        seat: Seat = "gm" if self.options.gm == "human" else "player"
        return self.game.rules.view(self.state, self.head.words, seat)

    def legal(self) -> list[str]:
        return [self.game.spell(self.state, command) for command in self.game.rules.legal(self.state)]

    def play(self, command: Command, typed: str = "", *, timed: bool = False) -> Turn[S]:
        """Settle a command and save it. With `timed`, somebody is at a terminal and their waits count."""
        chance = Chance(self.seed, self.position)
        decision: Decision[Any]
        if isinstance(command, JournalCommand):
            decision = journal.decide(self.moment.journal, command, chance)
        else:
            command = command.model_copy(update={"waits": tuple(self.waits)}) if timed else command
            decision = self.game.rules.decide(self.state, command, chance, self.game.tables())
        texts = [*decision.texts, Text(LINE, typed, "player")] if typed else decision.texts
        with self.save.writing():
            turn = self.timeline.append(self.moment, decision.events, texts, chance.position)
            if self.game.beat(turn):
                self.timeline.tree.owe_narration(turn.id)
        self.head, self.position = turn, chance.position
        self.moment = self.timeline.fold(self.moment, turn.events)
        if not isinstance(command, JournalCommand):
            self.waits.clear()
        return turn

    def report(self, turn: Turn[S]) -> Screen:
        """The mechanics of a turn."""
        if noted := turn.first(Noted):
            return [line("Note: ", turn.words[f"note.{noted.number}"], tone="dim", hang=2)]
        return self.game.report(turn)

    def tell(self, turn: Turn[S], own_words: str = "") -> Generator[str | Notice, None, None]:
        """Narrate a saved turn, again if need be, and save the passage. Closing the generator stops the telling."""
        if beat := self.game.beat(turn):
            yield from self.storyteller.tell(self, turn, beat, own_words)

    def owed(self) -> Turn[S] | None:
        """The last turn, if its narration was cut off."""
        head = self.timeline.tree.head()
        return self.head if head and head.owed else None

    def last_told(self) -> tuple[Turn[S], Beat]:
        for row in self.timeline.tree.backward():
            if row.owed or self.texts.passage(row.id):
                turn = self.timeline.turn(row)
                if beat := self.game.beat(turn):
                    return turn, beat
        raise Refusal("Nothing has been narrated yet, so there is nothing to tell again.")

    def go_to(self, turn: int) -> None:
        self.timeline.tree.point_at(turn)
        self.waits.clear()
        self._load()

    def undo(self) -> None:
        head = self.timeline.tree.head()
        if head is None or head.parent is None:
            raise Refusal("This is the start of the story, so there is nothing to undo.")
        self.go_to(head.parent)

    def redo(self) -> None:
        child = self.timeline.tree.last_visited_child(self.head.id)
        if child is None:
            raise Refusal("There is nothing to redo. /redo only brings back what /undo took.")
        self.go_to(child)

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _write_opening(save: Save, opening: Opening) -> None:
    game, chance = opening.game, Chance(opening.seed, opening.position)
    decision = game.rules.decide(game.rules.initial, opening.command, chance, game.tables())
    timeline = Timeline(save, game.rules)
    with save.writing():
        save.set("game", game.name)
        save.set("seed", opening.seed)
        save.set("options", opening.options.model_dump())
        turn = timeline.append(timeline.moment(None), decision.events, decision.texts, chance.position)
        if game.beat(turn):
            timeline.tree.owe_narration(turn.id)
