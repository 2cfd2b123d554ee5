"""Where speech begins and ends, in the marks of any language."""

import re
from typing import NamedTuple

# What may close each mark, the usual one first. Models mix straight marks with curly ones.
_CLOSED_BY = {
    '"': '"”',
    "“": '”"',
    "„": '“”"',
    "”": "”",
    "«": "»",
    "»": "«»",
    "‹": "›",
    "›": "‹",
    "「": "」",
    "『": "』",
    "'": "'’",
    "‘": "’'",
    "‚": "‘’",
}
MARKS = "".join(sorted({*_CLOSED_BY, *"".join(_CLOSED_BY.values())}))

_MARK = re.compile(f"[{MARKS}]")
_ONLY_OPEN = "„«「『"
_APOSTROPHES = "'’‘"
# A letter or digit of a script with spaces, where a mark that touches one is no opening mark.
_SPACED = re.compile("(?=[^\\W_])[\x00-\u0dff\u1e00-\u1fff]")
_ELISION = re.compile(r"(?:tis|twas|twere|twill|em|til|till|cause|bout|round|ere|ello|[nst])\b|\d\d", re.IGNORECASE)
_DASHED = re.compile(r"^ *[—–―][^—–―\n]*", re.MULTILINE)


class Quotation(NamedTuple):
    start: int
    end: int
    lacks: str = ""  # The marks that would close it, if the text ends first.


def quotations(text: str) -> list[Quotation]:
    """The outermost ones, marks included. Apostrophes and inches are not marks."""
    found, opened = [], list[int]()
    for mark in _MARK.finditer(text):
        at = mark.start()
        depth = next((n for n in reversed(range(len(opened))) if _closes(text, at, opened[n])), None)
        if depth is not None:
            if depth == 0:
                found.append(Quotation(opened[0], at + 1))
            del opened[depth:]
        elif _opens(text, at) and all(text[each] != mark[0] for each in opened):
            opened.append(at)
    if opened:
        found.append(Quotation(opened[0], len(text), "".join(_CLOSED_BY[text[at]][0] for at in reversed(opened))))
    return found


def closed(text: str) -> str:
    """The text with no quotation left open."""
    return text + "".join(each.lacks for each in quotations(text))


def speech(text: str) -> list[str]:
    return [text[each.start : each.end] for each in quotations(text)]


def narration(text: str) -> str:
    """The text with each quotation emptied to “”, and likewise speech that is set off by a dash."""
    parts, start = [], 0
    for each in quotations(text):
        parts.append(text[start : each.start])
        start = each.end
    return _DASHED.sub("“”", "“”".join([*parts, text[start:]]))


def _opens(text: str, at: int) -> bool:
    mark, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if mark in _ONLY_OPEN:
        return True
    if mark not in _CLOSED_BY or _SPACED.match(before) or after.isspace() or before in tuple(".!?,…"):
        return False
    return not (mark in _APOSTROPHES and _ELISION.match(text, at + 1))


def _closes(text: str, at: int, opening: int) -> bool:
    if text[at] not in _CLOSED_BY[text[opening]]:
        return False
    if text[at] not in _APOSTROPHES:
        return True
    if _SPACED.match(text, at + 1):
        return False
    # Speech ends in punctuation, so the guards' room does not end it. A quoted name may well end in an s.
    is_speech = not text[max(0, opening - 2) : opening].strip().isalpha()
    return not (is_speech and text[max(0, at - 2) : at].endswith(("s", "in")) and text[at + 1 : at + 2] == " ")
