"""Telling one beat: from the tables, in the player's words, or through a model with the tables behind it."""

from collections.abc import Callable, Generator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engine.chance import Chance
from engine.game import Author, Text
from engine.keys import Words
from narrator.base.cancel import Cancel
from narrator.base.content import BrokenTemplate, render
from narrator.base.text import as_sentence, fill, longest_piece
from narrator.kit.game import Game
from narrator.kit.turn import Beat, Turn
from narrator.kit.understanding import Stake
from narrator.store.save import Save
from narrator.store.texts import Texts
from narrator.story.voice import Voice

if TYPE_CHECKING:
    from narrator.llm.reply import EndpointError

# More than the longest job or mission holds.
PASSAGES_REMEMBERED = 300


class Manuscript(Protocol):
    """The story so far, which a storyteller reads and adds to. A session is one."""

    game: Game[Any]
    seed: int
    voice: Voice
    save: Save
    texts: Texts
    head: Turn[Any]
    cancel: Cancel

    def unwanted(self, sentence: str) -> bool: ...

    def dossier(self, *, in_full: bool) -> list[str]: ...

    def stakes(self, turn: Turn[Any]) -> list[Stake]: ...


class Prose(NamedTuple):
    """A sentence of the story, or a table's entry."""

    text: str


class Notice(NamedTuple):
    """A line about the telling, which is no part of the story. `error` is why the endpoint was passed over."""

    text: str
    error: "EndpointError | None" = None


class Settled(NamedTuple):
    """The facts in the engine's words, shown before a small model tells them in its own."""

    text: str


class NewParagraph:
    pass


Said = Prose | Notice | Settled | NewParagraph
Saying = Generator[Said, None, None]


class Telling:
    def __init__(self, story: Manuscript, turn: Turn[Any], beat: Beat) -> None:
        self.story, self.turn = story, turn
        self.beat = _pared(beat) if story.voice.length == "short" else beat
        self.earlier = story.texts.passages(turn.chapter, turn.id, PASSAGES_REMEMBERED)
        self._tellings = [passage.words for passage in story.texts.tellings(turn.id)]

    def in_own_words(self, words: str) -> list[Said]:
        """What follows them, since the words themselves are already on the screen."""
        return self.saved([as_sentence(words)], "player")[1:]

    def ruled(self, words: str) -> None:
        """Save a human GM's telling, or with no words the one that they were offered."""
        if words:
            self.saved([as_sentence(words)], "player", coda=())
        else:
            self.saved(list(self.beat.facts), "builtin")

    def told(self, model: Callable[["Telling", list[str]], Saying] | None) -> Saying:
        broken = None
        try:
            plain = self._from_tables(shipped_only=False)
        except BrokenTemplate as error:
            plain, broken = self._from_tables(shipped_only=True), error
        if model and not self.beat.engine_only:
            try:
                yield from model(self, plain)
            except (KeyboardInterrupt, GeneratorExit):
                # The player stopped it. The log still gets the whole beat.
                if len(self.story.texts.tellings(self.turn.id)) == len(self._tellings):
                    self.saved(plain, "builtin")
                raise
        else:
            yield from self.saved(plain, "builtin")
        if broken:
            yield Notice(str(broken))

    def saved(
        self, said: list[str], author: Author, notes: Sequence[Text] = (), coda: Sequence[str] | None = None
    ) -> list[Said]:
        """Save the passage, and give all of it. A line break stands between its paragraphs."""
        turn, coda = self.turn, self.beat.coda if coda is None else coda
        said = [*said, *self.beat.stated]
        whole = "\n".join(filter(None, (" ".join(said), " ".join(coda))))
        with self.story.save.writing():
            self.story.texts.add(turn.id, turn.chapter, notes)
            self.story.texts.add_passage(turn.id, turn.chapter, whole, author)
        return [*map(Prose, said), *([NewParagraph()] if coda else []), *map(Prose, coda)]

    def _from_tables(self, *, shipped_only: bool) -> list[str]:
        story = self.story
        # A chance of its own: how a turn is told must never shift a card.
        chance = Chance(story.seed * 1_000_003 + self.turn.depth * 1009 + len(self._tellings))
        told = _Told(" ".join(each.words for each in self.earlier), " ".join(self._tellings), story.unwanted)
        game = "shared" if self.beat.settles_nothing else story.game.name
        rows = _from_templates(game, self.beat, self.turn.words, chance, told, shipped_only=shipped_only)
        return [*(row for row in self.beat.lead if not story.unwanted(row)), *rows]


def _pared(beat: Beat) -> Beat:
    """Less its colour, and with nothing in the pools of connecting lines."""
    facts, coda = (tuple(each for each in told if each not in beat.colour) for told in (beat.facts, beat.coda))
    return beat.but(facts=facts or beat.facts, coda=coda, lines=dict.fromkeys(beat.lines, ()))


class _Told(NamedTuple):
    chapter: str = ""  # None of this is said again.
    this_beat: str = ""  # Earlier tellings, from which a new one differs if it can.
    unwanted: Callable[[str], bool] = lambda line: False


def _from_templates(
    game: str, beat: Beat, words: Words, chance: Chance, told: _Told, *, shipped_only: bool = False
) -> list[str]:
    def fresh(pool: str | Sequence[str], **slots: str) -> str:
        slots = {"alias": beat.actor} | slots
        lines = list(beat.lines[pool] if isinstance(pool, str) else pool)
        second_best = ""
        while lines:
            unfilled = lines.pop(chance.below(len(lines)))
            line = fill(unfilled, lambda key: slots.get(key) or words.get(key))
            # The same line about somebody else is still the same line.
            if longest_piece(unfilled) not in told.chapter and not told.unwanted(line):
                if line not in told.this_beat:
                    return line
                second_best = line
        return second_best

    rows = render(f"{game}/builtin/{beat.kind}.j2", shipped_only=shipped_only, beat=beat, fresh=fresh, **beat.details)
    # Only a very long game runs a table dry. Silence would hide the outcome, so then the facts stand again.
    return [row for row in dict.fromkeys(rows) if row not in told.chapter] or list(beat.facts)
