"""One crew and its story. `play` gives a saved turn and `tell` its sentences; neither prints or asks."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, Self

from engine import journal, oracle
from engine.chance import Chance, Position, TableChance, Unrolled
from engine.game import Command, Decision, Options, S, Seat, Text
from engine.journal import FACT, SAID, Inspired, JournalCommand, JournalEvent, OracleAnswered
from engine.refusal import Refusal
from narrator import journal_screens
from narrator.content import oracle_tables
from narrator.erasing import Eraser
from narrator.games import TITLES, load_game
from narrator.games.protocol import Beat, Game, Scene, Turn
from narrator.screen import Line, Screen
from narrator.store.redaction import Redaction
from narrator.store.save import Save, damaged, readable
from narrator.store.settings import SessionSettings
from narrator.store.texts import LINE
from narrator.telling.storyteller import Said, Storyteller
from narrator.timeline import Timeline
from narrator.typed import Rolls, spell_rolls
from narrator.voice import Voice

# How often a turn's details are drawn again to keep clear of the player's lines and veils.
MAX_SWAPS = 4


@dataclass(frozen=True)
class Opening:
    """All that a new session starts from."""

    game: Game[Any]
    command: Command
    seed: int
    options: Options = field(default_factory=Options)
    position: Position = field(default_factory=Position)
    voice: Voice = field(default_factory=Voice)


class Session(Generic[S]):
    def __init__(self, save: Save, storyteller: Storyteller | None = None) -> None:
        self.save = save
        self.storyteller = storyteller or Storyteller()
        settings = SessionSettings.model_validate(save.settings())
        if settings.game not in TITLES:
            raise Refusal(f"{save.path} holds a game that this release does not have. Upgrade narrator.")
        self.game: Game[S] = load_game(settings.game)
        self.seed, self.options, self.voice = settings.seed, settings.options, settings.voice
        self.timeline = Timeline(save, self.game.rules)
        self.texts = self.timeline.texts
        self.eraser = Eraser(save, settings.game, self.seed)
        self.companions = frozenset(settings.companions)
        self.waits: list[int] = []
        self.moment = self.timeline.moment(None)
        self.position = Position()
        self.head: Turn[S]

    @staticmethod
    def start(opening: Opening, path: Path | None, storyteller: Storyteller | None = None) -> "Session[Any]":
        """A new session, kept only in memory if there is no path."""
        if path:
            save = Save.create(path, lambda draft: _write_opening(draft, opening))
        else:
            _write_opening(save := Save.in_memory(), opening)
        return Session(save, storyteller).load()

    @staticmethod
    def open(path: Path, storyteller: Storyteller | None = None, *, to_play: bool = True) -> "Session[Any]":
        save = Save.open(path, to_play=to_play)
        try:
            with readable(path):
                return Session(save, storyteller).load()
        except Refusal:
            save.close()
            raise

    def load(self) -> Self:
        head = self.timeline.tree.head()
        if head is None:
            raise damaged(self.save.path, "it has no turns")
        self.moment, self.head = self.timeline.step(self.timeline.moment(head.parent), head)
        self.position = Position.model_validate_json(head.chance)
        self.view()  # Missing words show here, and not halfway through a game.
        return self

    @property
    def name(self) -> str:
        return self.save.path.stem

    @property
    def state(self) -> S:
        return self.moment.state

    @property
    def scene(self) -> Scene[S]:
        return Scene(self.state, self.head.words, tuple(self.waits), self.companions)

    def view(self) -> dict[str, Any]:
        seat: Seat = "gm" if self.options.gm == "human" else "player"
        return self.game.rules.view(self.state, self.head.words, seat)

    def legal(self) -> list[str]:
        moves = self.game.rules.legal(self.state)
        return [self.game.spell(self.state, move) + spell_rolls(self._example_rolls(move)) for move in moves]

    def _example_rolls(self, command: Command) -> Rolls:
        """With real dice, faces that would do, so that a listed move shows how many to roll."""
        rolls: list[tuple[int, ...]] = []
        while self.options.physical:
            try:
                self.decide(command, self._chance(rolls))
                break
            except Unrolled as unrolled:
                rolls.append((4,) * unrolled.dice)
        return rolls

    def play(self, command: Command, typed: str = "", *, timed: bool = False, rolls: Rolls = ()) -> Turn[S]:
        """Settle a command and save it. With `timed`, somebody is at a terminal and their waits count."""
        if rolls and not self.options.physical:
            raise Refusal("The engine rolls the dice in this session. Start one with --physical to use your own.")
        chance = self._chance(rolls)
        if timed:
            command = command.model_copy(update={"waits": tuple(self.waits)})
        decision = self.decide(command, chance)
        if isinstance(chance, TableChance):
            chance.check_all_used()
        turn = self.commit([decision], chance, [Text(LINE, typed, "player")] if typed else [])
        if not isinstance(command, JournalCommand):
            self.waits.clear()
        return turn

    def _chance(self, rolls: Rolls) -> Chance:
        return (
            TableChance(self.seed, self.position, rolls) if self.options.physical else Chance(self.seed, self.position)
        )

    def decide(self, command: Command, chance: Chance) -> Decision[Any]:
        if isinstance(command, oracle.OracleCommand):
            tables = (oracle.without(table, self.unwanted) for table in oracle_tables(self.game.name))
            return oracle.decide(self.moment.journal, command, chance, *tables)
        if isinstance(command, JournalCommand):
            return journal.decide(self.moment.journal, command, chance)
        return self.game.rules.decide(self.state, command, chance, self.game.tables())

    def commit(self, decisions: Sequence[Decision[Any]], chance: Chance, texts: Sequence[Text] = ()) -> Turn[S]:
        """Save decisions as one turn."""
        events = [event for decision in decisions for event in decision.events]
        words = [self.eraser.replaced(text) for decision in decisions for text in decision.texts]
        position = chance.position
        with self.save.writing():
            # A lock does not reach across every shared drive.
            if (saved := self.timeline.tree.head()) and saved.id != self.head.id:
                raise Refusal("This session has moved on in another window. Quit, and resume it again.")
            turn, moment = self.timeline.append(self.moment, events, [*words, *texts], position)
            self._owe_narration(turn)
        self.head, self.moment, self.position = turn, moment, position
        return turn

    def _owe_narration(self, turn: Turn[S]) -> None:
        beat = self.beat(turn)
        for _ in range(MAX_SWAPS if (self.voice.lines or self.voice.veils) and (beat or _moved(turn)) else 0):
            shown = [part for block in self.report(turn) if isinstance(block, Line) for part in block.parts]
            shown += [*beat.facts, *beat.coda] if beat else []
            if not self.voice.crosses(" ".join(part for part in shown if isinstance(part, str))):
                break
            self.eraser.swap(turn, beat)
            beat = self.beat(turn)
        if beat:
            self.timeline.tree.owe_narration(turn.id)
            self.texts.add(turn.id, turn.chapter, [Text(FACT, fact, "builtin") for fact in beat.remember])

    def reword(self, turn: Turn[S], texts: Sequence[Text]) -> None:
        """Put other words in place of a turn's table entries, before it is told."""
        with self.save.writing():
            self.texts.add(turn.id, turn.chapter, texts)
            Redaction(self.save, turn.id).rewrite(FACT)
            self._owe_narration(turn)

    def x_card(self) -> list[Turn[S]]:
        """Erase what the player's last line brought, and give the turns that are now owed another passage."""
        turns: list[Turn[S]] = []
        for row in self.timeline.tree.backward():
            turn = self.timeline.turn(row)
            rolled = (turn.first(OracleAnswered) or turn.first(Inspired)) and self.texts.of_turn(turn.id, SAID)
            if rolled or self.beat(turn):
                turns.insert(0, turn)
            if turns and not self.texts.by_companion(turn.id):
                break
        with self.save.writing():
            for turn in turns:
                self.eraser.erase(turn, self.beat(turn))
                self._owe_narration(turn)
        self.storyteller.last_request = []
        return [turn for turn in turns if self.beat(turn)]

    def unwanted(self, sentence: str) -> bool:
        return self.voice.crosses(sentence) or self.eraser.is_erased(sentence)

    def set_voice(self, voice: Voice) -> None:
        self.save.set("voice", voice.model_dump(exclude_defaults=True))
        self.voice = voice

    def set_companions(self, names: list[str]) -> None:
        self.save.set("companions", names)
        self.companions = frozenset(names)

    def report(self, turn: Turn[S]) -> Screen:
        """The mechanics of a turn."""
        return [*journal_screens.report(turn), *(self.game.report(turn) if _moved(turn) else ())]

    def beat(self, turn: Turn[S]) -> Beat | None:
        return self.game.beat(turn) if _moved(turn) else journal_screens.beat(turn)

    def tell(self, turn: Turn[S], own_words: str = "") -> Generator[Said, None, None]:
        """Narrate a saved turn, again if need be, and save the passage. Closing the generator stops the telling."""
        if beat := self.beat(turn):
            yield from self.storyteller.tell(self, turn, beat, own_words)

    def owed(self) -> Turn[S] | None:
        """The last turn, if its narration was cut off."""
        head = self.timeline.tree.head()
        return self.head if head and head.owed else None

    def last_told(self) -> Turn[S]:
        for row in self.timeline.tree.backward():
            if row.owed or self.texts.passage(row.id):
                turn = self.timeline.turn(row)
                if self.beat(turn):
                    return turn
        raise Refusal("Nothing has been narrated yet, so there is nothing to tell again.")

    def go_to(self, turn: int) -> None:
        self.timeline.tree.point_at(turn)
        self.waits.clear()
        self.load()

    def undo(self) -> int:
        """Take back the player's last turn, with the companions' that followed from it, and give its id."""
        own = next((row for row in self.timeline.tree.backward() if not self.texts.by_companion(row.id)), None)
        if own is None or own.parent is None:
            raise Refusal("This is the start of the story, so there is nothing to undo.")
        self.go_to(own.parent)
        return own.id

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


def _moved(turn: Turn[Any]) -> bool:
    return not all(isinstance(event, JournalEvent) for event in turn.events)


def _write_opening(save: Save, opening: Opening) -> None:
    with save.writing():
        save.set("game", opening.game.name)
        save.set("seed", opening.seed)
        save.set("options", opening.options.model_dump())
        save.set("voice", opening.voice.model_dump(exclude_defaults=True))
        session: Session[Any] = Session(save)
        session.position = opening.position
        session.play(opening.command)
