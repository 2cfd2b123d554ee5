"""Cutting a stream of text into sentences as it arrives.

sentencex knows each language's abbreviations. It is asked about nothing else: it needs the whole text, splits speech in
single quotation marks, and pairs one inch mark with the next.
"""

import re
from functools import lru_cache

from narrator.base.quotations import MARKS, Quotation, closed, quotations
from narrator.base.scripts import STOPS, WIDE_STOPS, script_of
from narrator.base.text import clean

_TRAILERS = r")\]*_\uff09"
# Thai and Lao have no full stop, and put a space where one would be.
_THAI_SPACE = "(?<=[\u0e01-\u0eff])(?= [\u0e01-\u0eff])"
_SHORTEST_THAI = 25
_STOP = re.compile(rf"[{STOPS}]+|{_THAI_SPACE}")
_CLOSING = re.compile(rf"[\s{MARKS}{_TRAILERS}]*")
_TRAILING = re.compile(rf"(?:[{_TRAILERS}]|[{MARKS}](?=\s))*")
# A dash may lead to who spoke, which is the same sentence.
_NEXT = re.compile(r"(\s*)(?:[—–]\s*)?([^\s—–])(\w*)(\W?)")
_ENDED = re.compile(rf"[{STOPS}]{_CLOSING.pattern}$")
_LAST_WORD = re.compile(r"[^\s(*_\"“‘'«„—]*$")
_REGNAL = re.compile(r"\w [IVX]$")
# Titles that sentencex lacks. No sentence ends in one.
_TITLES = {
    "en": "Mr Mrs Ms Dr St Mme Mlle Prof Sgt Lt Capt Cpl Pte Insp Supt Det Fr Cmdr Messrs",
    "fr": "M MM Mme Mlle Me Dr St Ste",
    "hi": "डॉ प्रो श्री",
}
_STOP_OF = {"CJK": "。", "HIRAGANA": "。", "KATAKANA": "。", "DEVANAGARI": "।", "BENGALI": "।", "THAI": "", "LAO": ""}
_LOOK_BACK = 40
# A model stuck in a loop may write nothing but initials.
_LONGEST = 300
_RUNAWAY = 1000


class Splitter:
    """Speech is kept in one piece, so that a check cannot drop half of it. `language` is an ISO 639 code."""

    def __init__(self, language: str = "en") -> None:
        self._held, self._language = "", language

    def feed(self, piece: str) -> list[str]:
        *lines, self._held = (self._held + piece).split("\n")
        sentences = [sentence for line in lines for sentence in self._cut(line + "\n")]
        # A long quotation is not read again for each of its words.
        size = len(self._held)
        due = size < _RUNAWAY or size % _RUNAWAY < len(piece)
        if due and _STOP.search(self._held[-len(piece) - _LOOK_BACK :]):
            *done, self._held = self._cut(self._held)
            sentences += done
        return list(filter(None, map(clean, sentences)))

    def rest(self) -> list[str]:
        held, self._held = self._held, ""
        return list(filter(None, map(clean, self._cut(held + "\n"))))

    def _cut(self, line: str) -> list[str]:
        """Its sentences, and last whatever follows them."""
        parts, start, quoted = [], 0, quotations(line)[::-1]
        for stop in _STOP.finditer(line):
            while quoted and quoted[-1].end <= stop.start():
                quoted.pop()
            end = _end(line, stop, quoted[-1] if quoted else None)
            if end and end > start and self._divides(line, start, stop, end):
                parts.append(line[start:end])
                start = end
        return [*parts, line[start:]]

    def _divides(self, line: str, start: int, stop: re.Match[str], end: int) -> bool:
        if not (following := _NEXT.match(line, end)):
            return False
        space, initial, rest, after = following.groups()
        if not stop[0]:
            return end - start >= _SHORTEST_THAI
        if stop[0][-1] in WIDE_STOPS:
            # Japanese ties speech to its speaker with a particle.
            return initial not in ("とっ、" if end > stop.end() else "")
        if not space or initial.islower() or initial in ",;:":
            return False
        if stop[0] != "." or end > stop.end():
            return True
        before = line[max(start, stop.start() - _LOOK_BACK) : stop.start()]
        if _last_word(before) == "No":
            return not initial.isdigit()
        if end - start > _LONGEST or not _may_be_short(before, self._language):
            return True
        return bool(after) and _ends(_last_word(before), initial + rest, self._language)


def split(text: str) -> list[str]:
    splitter = Splitter()
    return splitter.feed(text) + splitter.rest()


def is_whole(sentence: str, language: str = "en") -> bool:
    """Whether it ends as a sentence does: not at a title, and not in the middle of speech."""
    if not _ENDED.search(sentence[-_LOOK_BACK:]) or closed(sentence) != sentence:
        return False
    return not (sentence.endswith(".") and _may_be_short(sentence[-_LOOK_BACK:-1], language))


def whole_part(stump: str, language: str = "en") -> str:
    """What can be kept of a sentence that was cut off: all of it, or the whole sentences of its speech, or nothing."""
    if is_whole(stump, language):
        return stump
    last = quotations(stump)[-1:]
    if not (last and last[0].lacks):
        return ""
    inside, splitter = last[0].start + 1, Splitter(language)
    said = splitter.feed(stump[inside:]) + splitter.rest()
    if said and not is_whole(said[-1], language):
        said.pop()
    return closed(stump[: stump.rindex(said[-1]) + len(said[-1])]) if said else ""


def ended(text: str) -> str:
    """With its script's full stop, if it ends in a word."""
    if not text or not (text[-1].isalnum() or script_of(text[-1])):
        return text
    return text + _STOP_OF.get(script_of(text[-_LOOK_BACK:]), ".")


def _end(line: str, stop: re.Match[str], quotation: Quotation | None) -> int | None:
    """Where a sentence with this stop would end, past its closing marks."""
    end = stop.end()
    if quotation and quotation.start < stop.start():
        if quotation.lacks or not _CLOSING.fullmatch(line, end, quotation.end):
            return None
        end = quotation.end
    trailing = _TRAILING.match(line, end)
    return trailing.end() if trailing else end


def _last_word(text: str) -> str:
    return found[0] if (found := _LAST_WORD.search(text)) else ""


def _may_be_short(before: str, language: str) -> bool:
    """Whether a full stop after this may belong to a title, an initial, an ordinal or the number of a list's item."""
    word = _last_word(before)
    if word.isdigit():
        return before.strip(" *#") == word or language == "de"
    if (
        word == "No"
        or _REGNAL.search(before)
        or (language == "en" and word.islower() and word not in ("vs", "e.g", "i.e"))
    ):
        return False
    return bool(word) and not _ends(word, "Xavier", language)


@lru_cache(maxsize=4096)
def _ends(word: str, following: str, language: str) -> bool:
    from sentencex import segment

    if word in f"{_TITLES['en']} {_TITLES.get(language, '')}".split() or (word.isdigit() and language != "de"):
        return False
    # It takes a capital for an initial only beside another.
    lead = "J." if len(word) == 1 and word.isupper() else "x"
    return len(segment(language, clean(f"{lead} {word}. {following} x"))) > 1
