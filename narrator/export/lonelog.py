"""Lonelog, Roberto Bisceglie's notation for solo play, in its Markdown form: scenes as headings, notation in fences."""

from collections.abc import Iterator
from itertools import count

from narrator.export.markdown import escaped
from narrator.export.story import Entry, Story, paragraphs, rows
from narrator.kit.logs import Member

# The notation has no escapes, so words that would be read as a tag or a symbol get a lookalike.
_LOOKALIKES = (("[", "("), ("]", ")"), ("->", "→"), ("=>", "⇒"))


def lonelog(story: Story) -> str:
    blocks = [f"# {escaped(story.title)}", f"*{escaped(story.byline)}*"]
    scenes = count(1)
    for number, chapter in enumerate(story.chapters, 1):
        blocks.append(f"## Session {number}")
        blocks += [f"*{escaped(chapter.title)}*"] if len(story.chapters) > 1 else []
        notes = [f"(note: {_words(remark)})" for remark in story.remarks]
        blocks.append(_fenced(["\n".join([*notes, *map(_tag, chapter.cast)])]))
        for section in chapter.sections:
            if beats := [beat for entry in section.entries if (beat := "\n".join(_entry(entry)))]:
                blocks += [f"### S{next(scenes)} *{section.name}*", _fenced(beats)]
    return "\n\n".join(blocks) + "\n"


def _tag(member: Member) -> str:
    fields = (_words(text).replace("|", "/") for text in (member.name, *member.traits))
    return f"[{'PC' if member.played else 'N'}:{'|'.join(fields)}]"


def _entry(entry: Entry) -> Iterator[str]:
    said = [_words(row) for row in rows(entry.mechanics)]
    if entry.question:
        yield f"? {_words(entry.question)}"
        yield f"-> {_words(entry.verdict)}"
    elif entry.aside:
        yield from (f"(note: {row})" for row in said)
    else:
        if entry.action:
            yield f"@ {_words(entry.action.actor)}: {_words(entry.declared or entry.action.summary)}"
        if said and entry.verdict:
            said[-1] += f" -> {entry.verdict}"
        yield from (f"d: {row}" for row in said)
    yield from (f"=> {_words(paragraph)}" for paragraph in paragraphs(entry.passage))


def _words(text: str) -> str:
    for symbol, lookalike in _LOOKALIKES:
        text = text.replace(symbol, lookalike)
    return " ".join(text.split())


def _fenced(beats: list[str]) -> str:
    # Every row starts with a symbol, so no words can close the fence.
    return "```\n" + "\n\n".join(beats) + "\n```"
