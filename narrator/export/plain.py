"""Plain text, wrapped, with the mechanics indented."""

from collections.abc import Iterator

from narrator.export.story import Chapter, Entry, Story, paragraphs
from narrator.kit.draw import Pen, in_words
from narrator.kit.flow import columns
from narrator.kit.screen import line

_PEN = Pen(width=78)


def plain(story: Story, *, mechanics: bool = True) -> str:
    blocks = [_heading(story.title, "="), *map(_wrapped, (story.byline, *story.remarks))]
    for chapter in story.chapters:
        blocks += [_heading(chapter.title, "=")] if len(story.chapters) > 1 else []
        blocks += _chapter(chapter, mechanics=mechanics)
    return "\n\n".join(blocks) + "\n"


def _chapter(chapter: Chapter, *, mechanics: bool) -> Iterator[str]:
    yield _heading("Cast", "-")
    for member in chapter.cast:
        yield _wrapped(f"{member.name} ({'; '.join(member.traits)}). {member.about}", hang=2)
    for section in chapter.sections:
        if blocks := [block for entry in section.entries for block in _entry(entry, mechanics=mechanics)]:
            yield _heading(section.name, "-")
            yield from blocks


def _entry(entry: Entry, *, mechanics: bool) -> Iterator[str]:
    if entry.action and entry.is_headed:
        yield _wrapped(entry.heading(entry.action.actor), hang=2)
    if (mechanics or entry.aside) and (said := in_words(entry.mechanics)):
        yield "\n".join(_wrapped(row, indent=4, hang=2) for row in said)
    yield from map(_wrapped, paragraphs(entry.passage))


def _heading(text: str, rule: str) -> str:
    return f"{_wrapped(text)}\n{rule * min(_PEN.width, columns([('plain', text)]))}"


def _wrapped(text: str, indent: int = 0, hang: int = 0) -> str:
    return _PEN.text(line(" ".join(text.split()), indent=indent, hang=hang))
