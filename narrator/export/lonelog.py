"""Lonelog 1.6, Roberto Bisceglie's notation for solo play, as Markdown: scenes as headings, notation in fences."""

import re
from collections.abc import Iterator
from itertools import count

from engine.oracle import ODDS
from narrator.export.jottings import Asked, Jotting, Paged, Said
from narrator.export.markdown import escaped
from narrator.export.story import Entry, Story, paragraphs
from narrator.kit.draw import in_words
from narrator.kit.logs import Member
from narrator.kit.screen import Dice

# The notation has no escapes, so words that would be read as a tag or a symbol get a lookalike.
_LOOKALIKES = (("[", "⟦"), ("]", "⟧"), ("->", "→"), ("=>", "⇒"))
_ROUND = str.maketrans("()", "❨❩")  # noqa: RUF001
_ROLLED = {"words": "gen: Inspiration", "event": "tbl: Event", "name": "gen: Name", "npc": "gen: NPC"}


def lonelog(story: Story) -> str:
    blocks = [f"# {escaped(story.title)}", f"*{escaped(story.byline)}*"]
    scenes = count(1)
    for number, chapter in enumerate(story.chapters, 1):
        blocks.append(f"## Session {number}")
        blocks += [f"*{escaped(chapter.title)}*"] if len(story.chapters) > 1 else []
        blocks.append(_fenced(["\n".join([*map(_note, story.remarks), *map(_member, chapter.cast)])]))
        for section in chapter.sections:
            if beats := [beat for entry in section.entries if (beat := "\n".join(_entry(entry)))]:
                blocks += [f"### S{next(scenes)} *{section.name}*", _fenced(beats)]
    return "\n\n".join(blocks) + "\n"


def _member(member: Member) -> str:
    # A comma parts a category's values, so one that is inside a quoted value has to go.
    traits = (re.sub("“.*?”", lambda quoted: quoted[0].replace(",", ";"), trait) for trait in member.traits)
    return _tag("PC" if member.played else "N", member.name, *traits)


def _entry(entry: Entry) -> Iterator[str]:
    if entry.aside:
        yield from (row for jotting in entry.jottings for row in _jotted(jotting))
    else:
        if action := entry.action:
            actor = "" if action.actor == "You" else f"({_enclosed(action.actor)})"
            # What the player said to somebody does not say to whom.
            doing = f"{action.summary}: {entry.declared}" if entry.declared and not actor else entry.declared
            yield f"@{actor} {_words(doing or action.summary)}"
        for roll in entry.rolls:
            yield f"d: {_words(roll.made)}" + (f" -> {roll.outcome}" if roll.outcome else "")
        if entry.verdict and not (entry.rolls and entry.rolls[-1].outcome == entry.verdict):
            yield f"-> {entry.verdict}"
        yield from (
            f"=> {_words(row)}" for row in in_words([each for each in entry.mechanics if not isinstance(each, Dice)])
        )
    yield from (f"=> {_words(paragraph)}" for paragraph in paragraphs(entry.passage))


def _jotted(jotting: Jotting) -> Iterator[str]:
    match jotting:
        case Asked():
            yield f"? {_words(jotting.question)} ({_enclosed(jotting.odds.title())})"
            line = f" vs {ODDS[jotting.odds]}" if jotting.odds in ODDS else ""
            yield f"d: d100={jotting.roll}{line} -> {_words(jotting.answer)}"
        case Paged():
            yield from _paged(jotting)
        case Said(kind="speech"):
            yield f'PC ({_enclosed(jotting.speaker)}): "{_words(jotting.words)}"'
        case Said(kind="fact"):
            yield f"=> {_words(jotting.words)}"
        case Said(kind="amendment"):
            yield _note(f"a fact is corrected: {jotting.words}" if jotting.words else "a fact is forgotten")
        case Said():
            yield f"{_ROLLED[jotting.kind]} -> {_words(jotting.words)}"


def _paged(entry: Paged) -> Iterator[str]:
    page, words, was, progress = entry
    if page == "note":
        yield _note(words or f"struck out: {was}")
    elif page == "cast":
        name, *about = re.split("(?<=.)[,:;] ", words or was, maxsplit=1)
        yield _tag("N", name, *(about if words else ["gone"]))
    else:
        # Tags are known by their names, so a new name has to be tied to the old.
        if words and was and words != was:
            yield _note(f"the {page} “{was}” is now “{words}”")
        if page == "thread":
            yield _tag("Thread", words or was, "Open" if words else "Closed")
        elif words and progress:
            yield _tag("Clock", f"{words} {progress.filled}/{progress.segments}")
        else:
            yield _note(f"the clock “{words or was}” is struck out")


def _tag(kind: str, *fields: str) -> str:
    return f"[{kind}:{'|'.join(_words(field).replace('|', '/') for field in fields)}]"


def _note(text: str) -> str:
    return f"(note: {_enclosed(text)})"


def _enclosed(text: str) -> str:
    """For words that stand between round brackets."""
    return _words(text).translate(_ROUND)


def _words(text: str) -> str:
    for symbol, lookalike in _LOOKALIKES:
        text = text.replace(symbol, lookalike)
    return " ".join(text.split())


def _fenced(beats: list[str]) -> str:
    # Every row starts with a symbol, so no words can close the fence.
    return "```\n" + "\n\n".join(beats) + "\n```"
