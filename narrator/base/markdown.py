"""Markdown as plain words, a sentence at a time."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_ITEM = re.compile(r"(?:> ?)*(?:[-*+•]|\d{1,2}[.)]) +(?:\[[ x]\] )?")
_BLOCK = re.compile(rf"{_ITEM.pattern}|(?:> ?)*(?:#{{1,6}} +)?")
_HEADING = re.compile(r"#{1,6} |(\*\*|__)[^*_]+\1:?$")
_RULE = re.compile(r"[-*_=~#— ]+$|(?:```|~~~)\w*$")
_INLINE = re.compile(r"[*_`~\[<&\\]")
# Emphasis may span sentences, or be cut off, and a parser leaves an unpaired mark where it stands.
_UNPAIRED = re.compile(r"(?<!\d)\*+|\*+(?!\d)|`+|~~|(?<!\w)_+|_+(?!\w)| #+$")


@cache
def _parser() -> "MarkdownIt":
    # Slow to import, and most replies have no need of it.
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable("strikethrough")


def plain(text: str) -> str:
    """The words of one line, without its bullet, emphasis or links. A rule or a fence has none."""
    if _RULE.match(text):
        return ""
    text = _BLOCK.sub("", text, count=1)
    if _INLINE.search(text):
        tokens = _parser().parseInline(text)[0].children or []
        text = "".join(each.content for each in tokens if each.type in ("text", "code_inline"))
    return " ".join(_UNPAIRED.sub("", text).split())


def unemphasised(text: str) -> str:
    """Without bold or italics. Other markup stays, for a caller that would rather refuse it."""
    return text if re.search(r"[`\[<\\]", text) else plain(text)


def is_heading(text: str) -> bool:
    return bool(_HEADING.match(text))


def is_item(text: str) -> bool:
    return bool(_ITEM.match(text))
