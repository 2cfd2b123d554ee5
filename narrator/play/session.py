"""One crew and its story: where it stands, and settling and saving a move."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

import msgspec

from engine import journal, oracle, world
from engine.chance import Chance, Position, TableChance, Unrolled
from engine.game import Command, Decision, Options, S, Text
from engine.journal import FACT, SAID, Inspired, JournalCommand, JournalEvent, OracleAnswered
from engine.keys import Key
from engine.refusal import Refusal
from engine.values import Value
from narrator.base.cancel import Cancel
from narrator.base.content import oracle_tables
from narrator.base.files import Closing
from narrator.base.settings import Endpoint
from narrator.kit.game import Game, Games
from narrator.kit.parsing import Rolls, spell_rolls
from narrator.kit.screen import Line, Screen, line
from narrator.kit.turn import Beat, Comparer, Scene, Turn
from narrator.kit.understanding import Stake
from narrator.play import asides
from narrator.play.erasing import Eraser
from narrator.play.seats import HOST, Seat
from narrator.play.timeline import Moment, Timeline
from narrator.play.world.furnishing import Furnisher, follow
from narrator.play.world.known import Known
from narrator.store.faults import damaged, readable
from narrator.store.redaction import Redaction
from narrator.store.save import Save
from narrator.store.texts import LINE
from narrator.story.voice import Voice

if TYPE_CHECKING:
    from narrator.story.model import ModelTeller

# How often a turn's details are drawn again to keep clear of the player's lines and veils.
MAX_SWAPS = 4
MAX_LOOKED_BACK = 12
PASSAGES_LATELY = 3


class SessionSettings(Value, forbid_unknown_fields=False):
    """What a save holds beside its turns. None of it rewinds."""

    game: str
    seed: int
    options: Options
    voice: Voice = Voice()
    taught: list[str] = []
    usage: dict[str, int] = {}
    branch: str = ""
    branches: dict[str, int] = {}
    companions: list[str] = []
    stand_ins: dict[str, str] = {}
    erased: list[str] = []
    taken: dict[str, str] = {}
    improv: tuple[int, dict[str, list[str]]] | None = None


class Opening(Value):
    """All that a new session starts from."""

    game: str
    command: Command
    seed: int
    options: Options = Options()
    position: Position = Position()
    voice: Voice = Voice()
    bots_only: bool = False  # Nobody will talk to its people, and its log prints each move's words above the passage.


class Offered(NamedTuple):
    """The options of the last /improv. None is part of the story until it is picked, so they stay out of the save."""

    state: Any
    texts: list[str]
    adopt: Callable[[str], Command | None]


class Session(Closing, Generic[S]):
    def __init__(self, save: Save, games: Games, model: "ModelTeller | None" = None) -> None:
        self.save, self.games, self.model = save, games, model
        self.cancel = Cancel()  # For the line being answered.
        settings = msgspec.convert(save.settings(), SessionSettings)
        if settings.game not in games:
            raise Refusal(f"{save.path} holds a game that this release does not have. Upgrade narrator.")
        self.game: Game[S] = games[settings.game]()
        self.seed, self.options, self.voice = settings.seed, settings.options, settings.voice
        self.timeline = Timeline(save, self.game.rules)
        self.texts = self.timeline.texts
        self.eraser = Eraser(save, self.game, self.seed)
        self.companions = frozenset(settings.companions)
        self.waits: list[int] = []
        self.bots_only = False
        self.offered: Offered | None = None
        self.comparer: Comparer | None = None
        self.moment = self.timeline.moment(None)
        self.position = Position()
        self.head: Turn[S]
        self._settled: tuple[int, Beat | None] = (0, None)  # The latest turn's beat, which is wanted twice.

    @staticmethod
    def start(opening: Opening, games: Games, path: Path | None, model: "ModelTeller | None" = None) -> "Session[Any]":
        """A new session, kept only in memory if there is no path."""
        if path:
            save = Save.create(path, lambda draft: _write_opening(draft, games, opening))
        else:
            _write_opening(save := Save.in_memory(), games, opening)
        return Session(save, games, model).load()

    @staticmethod
    def open(path: Path, games: Games, model: "ModelTeller | None" = None, *, to_play: bool = True) -> "Session[Any]":
        save = Save.open(path, to_play=to_play)
        try:
            with readable(path):
                return Session(save, games, model).load()
        except Refusal:
            save.close()
            raise

    def load(self) -> Self:
        head, self._settled = self.timeline.tree.head(), (0, None)
        if head is None:
            raise damaged(self.save.path, "it has no turns")
        self.moment, self.head = self.timeline.step(self.timeline.moment(head.parent), head)
        self.position = msgspec.json.decode(head.chance, type=Position)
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
        return Scene(self.state, self.head.words, tuple(self.waits), self.companions, comparer=self.comparer)

    @property
    def heard_scene(self) -> Scene[S]:
        return self.scene_with(self.known)

    def scene_with(self, known: Known | None) -> Scene[S]:
        """With what the world adds to the reading of a sentence."""
        if not known:
            return self.scene
        names: dict[str, str] = {}
        for being in known.beings:
            words = f"{known.name(being)} {known.text(being.keys.also)}"
            names[being.source] = f"{names.get(being.source, '')} {words}"
        near = known.focus or known.here
        return self.scene.but(near=near.source if near else "", names=names)

    @property
    def names(self) -> list[str]:
        return self.game.rules.names(self.state)

    def raw(self, key: Key) -> str:
        """A text with its slots unfilled."""
        text = self.texts.latest(key, self.head.chapter, self.head.id)
        return text.words if text else ""

    @property
    def known(self) -> Known | None:
        """None in a chapter that was begun by a release with no world."""
        world, latest = self.moment.world, self.texts.passage(self.head.id)
        return (
            Known(world, self.head.words, latest.words if latest else "")
            if world.chapter == self.head.chapter
            else None
        )

    def view(self, seat: Seat = HOST) -> dict[str, Any]:
        seen = self.game.rules.view(self.state, self.head.words, seat.side(self.options))
        known = self.known
        return self.game.setting.located(seen, known.world if known else None) | {
            "world": known.view() if known else None
        }

    def check_seat(self, seat: Seat, command: Command) -> None:
        mover = "crew" if isinstance(command, JournalCommand) else self.game.rules.mover(self.state, command)
        if not seat.may_move(mover, self.names):
            whose = "the GM" if mover == "gm" else "the crew" if mover == "crew" else self.names[mover]
            raise Refusal(f"That is a move for {whose}, and not for this seat.")

    def spell(self, command: Command) -> str:
        """The whole line, with the player's words."""
        return self.spell_move(command) + (f": {command.words}" if command.words else "")

    def spell_move(self, command: Command) -> str:
        return asides.spell(command) or self.game.spell(self.state, command)

    def legal(self, seat: Seat = HOST) -> list[str]:
        rules, state, names = self.game.rules, self.state, self.names
        moves = [move for move in rules.legal(state) if seat.may_move(rules.mover(state, move), names)]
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
            command = command.but(waits=tuple(self.waits))
        decision = self.decide(command, chance)
        if isinstance(chance, TableChance):
            chance.check_all_used()
        turn = self.commit([decision], chance, [Text(LINE, typed, "player")] if typed else [])
        if not isinstance(command, JournalCommand):
            self.waits.clear()
        return turn

    def _chance(self, rolls: Rolls) -> Chance:
        start = self.seed, self.position
        return TableChance(*start, rolls) if self.options.physical else Chance(*start)

    def decide(self, command: Command, chance: Chance) -> Decision[Any]:
        if isinstance(command, oracle.OracleCommand):
            tables = (oracle.without(table, self.unwanted) for table in oracle_tables(self.game.name))
            return oracle.decide(self.moment.journal, command, chance, *tables)
        if isinstance(command, world.WorldCommand):
            return world.decide(self.moment.world, command, chance)
        if isinstance(command, JournalCommand):
            return journal.decide(self.moment.journal, command, chance)
        return self.game.rules.decide(
            self.state, command.but(straight=self.voice.is_straight), chance, self.game.tables()
        )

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
            turn, moment = self._furnished(turn, moment, [text.key for text in words])
            self.timeline.follow_branch(turn.id, saved.id if saved else 0)
        self.head, self.moment, self.position = turn, moment, position
        return turn

    def _furnished(
        self, turn: Turn[S], moment: Moment[S], written: list[Key] | None = None
    ) -> tuple[Turn[S], Moment[S]]:
        """With `written`, the turn has just been played and wrote those texts."""
        played = written is not None
        if self.voice.lines or self.voice.veils:
            written = None  # Keeping clear of them may have swapped others.

        def raw(key: Key) -> str:
            text = self.texts.latest(key, turn.chapter, turn.id)
            return text.words if text else ""

        setting, begins = self.game.setting, played and self.game.rules.chapter(turn.before) != turn.chapter
        decision = Furnisher(self.game.name, turn, cache(raw), self.unwanted, spoken=not self.bots_only).furnish(
            moment.world, setting, begins=begins, written=written
        )
        if played and _moved(turn) and decision.state.chapter == turn.chapter:
            turn, moment = self.timeline.extend(turn, moment, decision)
            follow(decision := Decision(moment.world, world.evolve, Chance(0)), setting, turn)
        return self.timeline.extend(turn, moment, decision)

    def _owe_narration(self, turn: Turn[S]) -> None:
        beat = self._fresh_beat(turn)
        for _ in range(MAX_SWAPS if (self.voice.lines or self.voice.veils) and (beat or _moved(turn)) else 0):
            shown = [part for block in self.report(turn) if isinstance(block, Line) for part in block.parts]
            shown += [*beat.facts, *beat.coda] if beat else []
            if not self.voice.crosses(" ".join(part for part in shown if isinstance(part, str))):
                break
            self.eraser.swap(turn, beat)
            beat = self._fresh_beat(turn)
        if beat:
            self.timeline.tree.owe_narration(turn.id)
            self.texts.add(turn.id, turn.chapter, [Text(FACT, fact, "builtin") for fact in beat.remember])

    def _fresh_beat(self, turn: Turn[S]) -> Beat | None:
        self._settled = (turn.id, self.game.beat(turn)) if _moved(turn) else (0, None)
        return self.beat(turn)

    def reword(self, turn: Turn[S], texts: Sequence[Text]) -> None:
        """Put other words in place of a turn's table entries, before it is told."""
        with self.save.writing():
            self.texts.add(turn.id, turn.chapter, texts)
            Redaction(self.save, turn.id).rewrite(FACT)
            self._owe_narration(turn)
            self.head, self.moment = self._furnished(self.head, self.moment)

    def mend(self, turn: Turn[S]) -> None:
        """Keep a turn from describing a replaced entry. It runs with invention off too, as invented words remain."""

        def invented(key: Key) -> bool:
            text = self.texts.latest(key, turn.chapter, turn.id)
            return text is not None and text.author == "model"

        if turn.depth and (texts := self.game.features().inventing.mend(turn, invented)):
            self.reword(turn, [self.eraser.replaced(text) for text in texts])

    def x_card(self) -> list[Turn[S]]:
        """Erase what the player's last line brought, and give the turns that are now owed another passage."""
        turns: list[Turn[S]] = []
        for row in self.timeline.tree.backward():
            turn = self.timeline.turn(row)
            rolled = (turn.first(OracleAnswered) or turn.first(Inspired)) and self.texts.of_turn(turn.id, SAID)
            if rolled or turn.first(world.Noted) or self.beat(turn):
                turns.insert(0, turn)
            if turns and not self.texts.by_companion(turn.id):
                break
        with self.save.writing():
            for turn in turns:
                self.eraser.erase(turn, self.beat(turn))
                self._owe_narration(turn)
            self.head, self.moment = self._furnished(self.head, self.moment)
        if self.model:
            self.model.last_request = []
        return [turn for turn in turns if self.beat(turn)]

    def unwanted(self, sentence: str) -> bool:
        return self.voice.crosses(sentence) or self.eraser.is_erased(sentence)

    def set_voice(self, voice: Voice) -> None:
        self.save.set("voice", voice.chosen)
        self.voice = voice

    def set_companions(self, names: list[str]) -> None:
        self.save.set("companions", names)
        self.companions = frozenset(names)

    def report(self, turn: Turn[S]) -> Screen:
        """The mechanics of a turn."""
        return [*asides.report(turn), *(self.game.report(turn) if _moved(turn) else ())]

    def beat(self, turn: Turn[S]) -> Beat | None:
        if not _moved(turn):
            return asides.beat(turn, self.game.unsettled(turn))
        # A plan that comes back may have reworded the turn since it was settled.
        recalls = turn.first(world.Recalled)
        beat = self._settled[1] if self._settled[0] == turn.id and not recalls else self.game.beat(turn)
        if beat and self.bots_only:
            beat = beat.but(lead=())
        if (
            beat
            and recalls
            and (recalled := turn.words.get(world.RECALLED))
            and self.texts.of_turn(turn.id, world.RECALLED)
        ):
            if self.game.rules.result(turn.state) == "won":
                return beat.but(coda=(recalled, *beat.coda))
            now, unused = ((each,) * bool(each) for each in recalled.partition("\n")[::2])
            return beat.but(lead=(*beat.lead, *now), context=(*beat.context, *now), coda=(*beat.coda, *unused))
        return beat

    def dossier(self, *, in_full: bool) -> list[str]:
        """All that a capable model is told of the story, from the players' view. Each line is sent once."""
        facts, known = self.game.features().listener.dossier(self.scene), self.known
        facts += [*(known.dossier(in_full=in_full) if known else ()), *(self.lately() if in_full else ())]
        return [each for each in facts if not self.unwanted(each)]

    def lately(self) -> list[str]:
        """The last passages that the engine told, which are in no model's history."""
        last = self.texts.passages(self.head.chapter, self.head.id + 1, PASSAGES_LATELY)
        return [
            f"Lately told: {each.words}" for each in last if each.author != "model" and not self.unwanted(each.words)
        ]

    def stakes(self, turn: Turn[S]) -> list[Stake]:
        return self.game.features().listener.stakes(Scene(turn.state, turn.words))

    def recap(self) -> Screen:
        pages = (asides.listed(self.texts, self.moment.journal, page) for page in ("thread", "clock"))
        last = self.texts.passages(self.head.chapter, self.head.id + 1, 1)
        told = [line(f"Last: {passage.words}", tone="story") for passage in last]
        return [*self.game.recap(self.scene), *chain(*pages), *told]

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

    def last_move(self) -> Turn[S] | None:
        """The latest turn that the game can explain, if it is a recent one."""
        turns = map(self.timeline.turn, islice(self.timeline.tree.backward(), MAX_LOOKED_BACK))
        return next((turn for turn in turns if _moved(turn) and self.game.features().listener.explain(turn)), None)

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


def _moved(turn: Turn[Any]) -> bool:
    return not all(isinstance(event, JournalEvent) for event in turn.events)


def _write_opening(save: Save, games: Games, opening: Opening) -> None:
    with save.writing():
        save.set("game", opening.game)
        save.set("seed", opening.seed)
        save.set("options", opening.options.fields())
        save.set("voice", opening.voice.chosen)
        session: Session[Any] = Session(save, games)
        session.bots_only = opening.bots_only
        session.position = opening.position
        session.play(opening.command)


def teller_at(endpoint: Endpoint | None) -> "ModelTeller | None":
    """The client and the checks take long to import, so a game with no model never does."""
    if endpoint is None:
        return None
    from narrator.story.model import ModelTeller

    return ModelTeller(endpoint)
