"""The X-card, which is the one eraser, and the stand-ins that it leaves for words from the tables."""

import re
from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from engine.chance import Chance
from engine.game import Text
from engine.journal import FACT, NAME, PIN, REMARK, SAID, amendment
from engine.keys import Key
from engine.world import RECALLED
from narrator.kit.game import Game
from narrator.kit.turn import Beat, Turn
from narrator.store.redaction import Redaction
from narrator.store.save import Save
from narrator.store.texts import LINE, PASSAGE, REQUEST, Texts

QUIET_MOMENT = "The moment passes, and nothing comes of it."
# Shorter sentences ("It works.") are too common to be what the player objected to.
_MIN_SENTENCE = 12
_DRAWS = 12
_QUOTED = re.compile(r"\{[Ee](ntity\.\d+\.(?!name)[\w.]+)\}")


def _digest(words: str) -> str:
    return blake2b(words.casefold().encode(), digest_size=8).hexdigest()


def _sentences(text: str) -> list[str]:
    # Slow to import, and most games erase nothing.
    from narrator.base.sentences import split

    return split(text)


class Eraser:
    """Only digests of erased words are kept, so that they can be known again without being stored."""

    def __init__(self, save: Save, game: Game[Any], seed: int) -> None:
        self._save, self._game, self._seed = save, game, seed
        self._texts = Texts(save)
        self._stand_ins: dict[str, str] = save.setting("stand_ins", {})
        self._erased: set[str] = set(save.setting("erased", []))

    def is_erased(self, text: str) -> bool:
        return bool(self._erased) and any(_digest(sentence) in self._erased for sentence in _sentences(text))

    def replaced(self, text: Text) -> Text:
        """An entry that was erased may be drawn again, on this branch or another. Its stand-in is saved instead."""
        if text.author != "table" or not self._stand_ins:
            return text
        return text._replace(words=self._stand_ins.get(_digest(text.words), text.words))

    def swap(self, turn: Turn[Any], beat: Beat | None) -> None:
        """Give the facts of a turn other details, wherever they stand in the save."""
        chance = Chance(self._seed + len(self._stand_ins))
        swaps: dict[str, str] = {}
        for _ in range(_DRAWS):
            drawn: Mapping[str, str]
            if beat and beat.settles_nothing:
                drawn = {self._texts.of_turn(turn.id, SAID): QUIET_MOMENT}
            else:
                drawn = self._game.features().stand_ins(turn, _Unfilled(self._texts, turn), chance)
            # A stand-in that is itself being replaced, or was erased earlier, must not come back by another route.
            swaps = {old: self._stand_ins.get(_digest(new), new) for old, new in drawn.items() if old}
            # That route may lead back to the very words that are being erased.
            if all(old != new or drawn[old] == old for old, new in swaps.items()):
                break
        stand_ins = {digest: swaps.get(new, new) for digest, new in self._stand_ins.items()}
        self._stand_ins = stand_ins | {_digest(old): new for old, new in swaps.items()}
        with self._save.writing():
            Redaction(self._save, turn.id).replace(swaps)
            self._save.set("stand_ins", self._stand_ins)

    def erase(self, turn: Turn[Any], beat: Beat | None) -> None:
        """Blank what a turn told and the facts that it brought in, for good. With no beat, it is an oracle roll."""
        redaction, texts = Redaction(self._save, turn.id), self._texts
        told = [passage.words for passage in texts.tellings(turn.id)]
        told += [*beat.facts, beat.intent] if beat else [texts.of_turn(turn.id, SAID)]
        gone = {sentence for text in told for sentence in _sentences(text) if len(sentence) >= _MIN_SENTENCE}
        with self._save.writing():
            amended = texts.page(amendment())
            for fact in redaction.ids((PASSAGE, FACT, PIN)):
                redaction.cut_typed(amended.get(fact, ""))
                redaction.blank_everywhere(amendment(fact))
            verb = re.split("[ :]", texts.of_turn(turn.id, LINE))[0]
            gone |= self._erase_world(turn, redaction)
            if beat:
                redaction.drop_invented()
                self.swap(turn, beat)
                redaction.cut_typed(beat.intent)
            for key in (PASSAGE, FACT, PIN, REMARK) if beat else ("_*",):
                redaction.rewrite(key)
            redaction.rewrite(NAME, "someone")
            redaction.rewrite(LINE, verb)
            # Requests quote the story, and are kept only so that a server can reuse its work.
            redaction.blank_everywhere(REQUEST)
            for sentence in gone:
                redaction.cut_sentence(sentence, (PASSAGE, FACT, PIN, LINE))
            self._erased |= set(map(_digest, gone))
            self._save.set("erased", sorted(self._erased))

    def _erase_world(self, turn: Turn[Any], redaction: Redaction) -> set[str]:
        """What the turn brought into the world goes, with the world's lines that it quoted. Gives their sentences."""
        quoted = [Key(f"e{key}") for key in _QUOTED.findall(self._texts.of_turn(turn.id, SAID))]
        texts = [text for key in quoted if (text := self._texts.latest(key, turn.chapter, turn.id))]
        for text in texts:
            redaction.blank_words(text.key, text.words)
        redaction.rewrite("entity.*")
        redaction.rewrite(RECALLED)
        return {sentence for text in texts for sentence in _sentences(text.words) if len(sentence) >= _MIN_SENTENCE}


class _Unfilled(dict[Key, str]):
    """A chapter's texts as they were copied in, with their slots still open."""

    def __init__(self, texts: Texts, turn: Turn[Any]) -> None:
        found = (texts.latest(key, turn.chapter, turn.id) for key in turn.words)
        super().__init__({text.key: text.words for text in found if text})
