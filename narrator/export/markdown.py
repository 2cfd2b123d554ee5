"""Markdown: the story as paragraphs, with the mechanics quoted above each."""

import re
from collections.abc import Iterator

from narrator.export.story import Chapter, Entry, Story, paragraphs
from narrator.kit.draw import in_words

# Markup anywhere, what starts a list or a rule, and what some sites would turn into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|:(?=//)|(?<=\bwww)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def escaped(text: str) -> str:
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def markdown(story: Story, *, mechanics: bool = True) -> str:
    blocks = [f"# {escaped(story.title)}", f"*{escaped(story.byline)}*", *map(escaped, story.remarks)]
    several = len(story.chapters) > 1
    for chapter in story.chapters:
        blocks += [f"## {escaped(chapter.title)}"] if several else []
        blocks += _chapter(chapter, "###" if several else "##", mechanics=mechanics)
    return "\n\n".join(blocks) + "\n"


def _chapter(chapter: Chapter, heading: str, *, mechanics: bool) -> Iterator[str]:
    yield f"{heading} Cast"
    yield "\n".join(
        f"- **{escaped(member.name)}** ({escaped('; '.join(member.traits))}). {escaped(member.about)}".rstrip()
        for member in chapter.cast
    )
    for section in chapter.sections:
        if blocks := [block for entry in section.entries for block in _entry(entry, mechanics=mechanics)]:
            yield f"{heading} {section.name}"
            yield from blocks


def _entry(entry: Entry, *, mechanics: bool) -> Iterator[str]:
    if entry.action and entry.is_headed:
        yield entry.heading(f"**{escaped(entry.action.actor)}**", escaped)
    if (mechanics or entry.aside) and (said := in_words(entry.mechanics)):
        yield "  \n".join(f"> {escaped(row)}" for row in said)
    yield from map(escaped, paragraphs(entry.passage))
