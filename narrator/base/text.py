"""Text from players and models, made safe to store, send and print."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from narrator.base.scripts import STOPS

# Whole escape sequences go first, so that none leaves its parameters behind as litter.
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)")
# Controls, lone surrogates, byte-order marks and the marks that reverse the direction of a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufeff\u202a-\u202e\u2066-\u2069]")
_SLOT = re.compile(r"\{(_?)([A-Za-z])([\w.-]*)\}")
# A name with a description after it, as in "Dessie Mangan, the head lad".
_DESCRIBED = re.compile(r"[^,.]*\b[A-Z][\w'-]*, (?:the|who|an?) [^,.!?]+")
_SMALL = frozenset(("a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "or", "the", "to", "with"))


def clean(text: str) -> str:
    """One line of plain text with single spaces."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", _ESCAPES.sub("", text))).split())


def excerpt(text: str, limit: int = 40) -> str:
    """Enough of a text to recognise it in a message."""
    text = clean(text)
    return text if len(text) <= limit else text[: limit - 3] + "..."


def as_sentence(text: str) -> str:
    """A player's fragment with a capital and a full stop, so that it can stand between other sentences."""
    ended = text.rstrip("\"'’”)").endswith(tuple(STOPS))
    return capital(text if ended or not text else text.rstrip(",;:") + ".")


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listing(items: Iterable[str], last: str = "and") -> str:
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def fill(words: str, look_up: Callable[[Any], str | None]) -> str:
    """Put each slot's words in its place, in one pass, so that braces in those words stay as they are."""

    if "{" not in words:
        return words

    def slot(match: re.Match[str]) -> str:
        shared, initial, rest = match.groups()
        found = look_up(shared + initial.lower() + rest)
        if found is None:
            return match[0]
        if ", " in found and re.match(r" \w", words[match.end() :]) and _DESCRIBED.fullmatch(found):
            found += ","
        return capital(found) if initial.isupper() else found

    return _SLOT.sub(slot, words)


@cache
def longest_piece(line: str) -> str:
    """What a table's line is known again by, whatever filled its slots."""
    return max(fill(line, lambda _: "\n").split("\n"), key=len)


def headline(name: str) -> str:
    """With capitals as in a title. Its first word is the caller's to see to, as it may stand inside another."""
    return " ".join(word if word in _SMALL else "-".join(map(capital, word.split("-"))) for word in name.split())
