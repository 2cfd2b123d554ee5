"""Whether a conversation can be sent: its order, and its size without a tokenizer."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from narrator.base.languages import language_named
from narrator.llm.reply import EndpointError, Message

PER_MESSAGE = 6
PER_REQUEST = 32

_SENTENCE_END = re.compile(r"(?<=[.!?\n])")
_PIECES = re.compile(r"[A-Z]?[a-z]+|[A-Z]{1,2}|[^ ]| (?![^\W\d])")
# Common in English and rare in other languages.
_ENGLISH = re.compile(
    r"\b(the|and|you|your|with|that|this|it|its|they|their|she|his|are|not|from|at|be|have|what|who|but|out|up|into)\b",
    re.IGNORECASE,
)
_ALPHABETS = re.compile("[\u0370-\u04ff\u05d0-\u05ea\u0620-\u064a]")  # Greek, Cyrillic, Hebrew, Arabic
_IDEOGRAPHS = re.compile("[\u3000-\u30ff\u4e00-\u9fff]")
# How many times the tokens of English the same passage is allowed. Vocabularies spell other scripts out by the byte.
_DEARER = {"LATIN": 1.5, "CYRILLIC": 2, "CJK": 2, "HANGUL": 2, "ARABIC": 3, "HEBREW": 3, "GREEK": 3}
_DEAREST = 5


def reply_room(english_tokens: int, language: str) -> int:
    """The tokens to allow for a reply in the language that the player named."""
    known = language_named(language)
    return english_tokens if known.code == "en" else ceil(english_tokens * _DEARER.get(known.scripts[0], _DEAREST))


# The history is measured again for every request.
@lru_cache(maxsize=2048)
def text_tokens(text: str) -> int:
    """A high estimate, fitted to a small English vocabulary, which is the costly case for other languages."""
    return ceil(sum(map(_sentence_tokens, _SENTENCE_END.split(text))))


def _sentence_tokens(sentence: str) -> float:
    # Vocabularies hold English words whole, and spell out most others.
    english = len(_ENGLISH.findall(sentence)) * 15 >= len(sentence.split())
    return sum(_piece_tokens(piece, english) for piece in _PIECES.findall(sentence))


def _piece_tokens(piece: str, english: bool) -> float:
    if piece.isascii():
        return max(1, len(piece) / (3.8 if english else 2.1))
    if _ALPHABETS.match(piece):
        return 1.4
    if _IDEOGRAPHS.match(piece):
        return 2.5
    # No tokenizer spends more than a token on a byte.
    return len(piece.encode(errors="replace"))


def tokens(messages: Sequence[Message]) -> int:
    """A high estimate of what a server will count, the chat template included."""
    return PER_REQUEST + sum(PER_MESSAGE + text_tokens(message["content"]) for message in messages)


def alternates(messages: Sequence[Message]) -> bool:
    """At most one system message, first, then user and assistant by turns. Many chat templates accept nothing else."""
    roles = [message["role"] for message in messages]
    turns = roles[1:] if roles[:1] == ["system"] else roles
    return bool(turns) and all(role == ("user", "assistant")[index % 2] for index, role in enumerate(turns))


def check(messages: Sequence[Message], max_tokens: int, context: int) -> None:
    if not alternates(messages):
        raise EndpointError(
            "bad request", "The request was not sent, because its turns do not alternate. Please report this as a bug."
        )
    # Left to the server, an overflow may lose the oldest turns without a word.
    if (needed := tokens(messages) + max_tokens) > context:
        raise EndpointError(
            "context too small",
            f"The request and its reply need about {needed:,} tokens, and the context is {context:,}. "
            "If the server allows more, raise context in the config file or NARRATOR_CONTEXT.",
        )
