"""A session's current path, arranged as a story. Every format for reading is written from this."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel

from engine.game import Result
from engine.journal import NAME, SAID, JournalEvent, Lingered, OracleAnswered
from engine.keys import TITLE
from engine.values import Value
from engine.world import Entity, Noted, Went
from narrator.base.text import counted
from narrator.export.jottings import Jotting, Notebook
from narrator.kit.logs import EPILOGUE, PAYOFF, Action, Logs, Measure, Member, Roll
from narrator.kit.screen import Screen, line
from narrator.kit.turn import Turn
from narrator.play.session import Session
from narrator.store.texts import LINE

LABEL = "log"

_LOOK_AT = re.compile(r"/\w+\s+at\s+(.+)", re.IGNORECASE)


class Label(BaseModel, frozen=True, defer_build=True):
    """What `auto` knows of a game that its turns do not say. It is kept as the session's setting `log`."""

    title: str = ""
    temperament: str = ""
    premise: str = ""
    afterword: str = ""
    model: str = ""
    fallbacks: int = 0  # Passages for which the endpoint failed.
    unusable: int = 0  # Passages for which nothing that the model wrote passed the checks.

    @property
    def remarks(self) -> list[str]:
        remarks = [self.premise] if self.premise else []
        if self.fallbacks:
            passages = counted(self.fallbacks, "passage")
            remarks.append(f"The endpoint failed on {passages}, where this log fell back to the built-in storyteller.")
        if self.unusable:
            remarks.append(f"In {counted(self.unusable, 'passage')} nothing that the model wrote could be used.")
        return remarks


class Entry(Value):
    action: Action | None = None
    declared: str = ""  # The player's own words for the action.
    mechanics: Screen = ()
    pictures: Screen = ()
    verdict: str = ""
    passage: str = ""
    aside: bool = False  # From the journal, so a story without mechanics still shows it.
    rolls: tuple[Roll, ...] = ()
    jottings: tuple[Jotting, ...] = ()
    cue: str = ""  # What the player's words leave unsaid, such as to whom they are spoken.
    needs_cue: bool = False  # Even if the player said nothing.

    @property
    def is_headed(self) -> bool:
        return bool(self.declared) or self.needs_cue

    def heading(self, actor: str, escape: Callable[[str], str] = str) -> str:
        return actor + f" ({escape(self.cue)})" * bool(self.cue) + f": {escape(self.declared)}" * bool(self.declared)


class Point(NamedTuple):
    measure: Measure
    verdict: str


@dataclass
class Section:
    name: str
    entries: list[Entry] = field(default_factory=list)


@dataclass
class Chapter:
    title: str
    cast: list[Member]
    sections: list[Section] = field(default_factory=list)
    chart: list[Point] = field(default_factory=list)
    result: Result | None = None

    def add(self, section: str, entry: Entry) -> None:
        if not self.sections or self.sections[-1].name != section:
            self.sections.append(Section(section))
        self.sections[-1].entries.append(entry)


class Story(Value):
    title: str
    byline: str
    remarks: list[str]
    chapters: list[Chapter]


def label_of(session: Session[Any]) -> Label:
    return Label.model_validate(session.save.setting(LABEL, {}))


def story_of(session: Session[Any], *, mechanics: bool = True) -> Story:
    """With the mechanics it is a record of play. Without, it is only the story, of which a replaced job is no part."""
    logs, label = session.game.features().logs, label_of(session)
    chapters: dict[int, Chapter] = {}
    notebook, replaced = Notebook(), session.texts.replaced_turns()
    for turn in session.timeline.turns():
        if turn.chapter not in chapters:
            chapters[turn.chapter] = Chapter(turn.words[TITLE], logs.cast(turn))
        chapter = chapters[turn.chapter]
        if turn.id in replaced and not mechanics:
            continue
        if goal := logs.new_goal(turn):
            chapter.title = turn.words[TITLE]
            if not mechanics:
                chapter.add(logs.section(turn), Entry(mechanics=[line(f"The job: {goal}")], aside=True))
        _add_turn(session, logs, notebook, chapter, turn, whole=not label.title)
    first, *later = chapters.values()
    if label.afterword:
        first.add(EPILOGUE, Entry(passage=label.afterword))
    title = session.name if later else label.title or first.title
    byline = [session.game.title]
    byline += [f"played by a {label.temperament} bot"] if label.temperament else []
    byline += [f"told by {label.model}"] if label.model else []
    return Story(title, ", ".join(byline), label.remarks, [first, *later])


def _add_turn(
    session: Session[Any], logs: Logs[Any], notebook: Notebook, chapter: Chapter, turn: Turn[Any], *, whole: bool
) -> None:
    told = session.texts.passage(turn.id)
    passage = told.words if told else ""
    typed = session.texts.of_turn(turn.id, LINE)
    current = chapter.sections[-1].name if chapter.sections else logs.section(turn)
    if turn.events and all(isinstance(event, JournalEvent) for event in turn.events):
        chapter.add(
            current, aside_entry(turn, session.report(turn), typed, passage).but(jottings=notebook.jottings(turn))
        )
        return

    action, verdict, words = logs.action(turn), logs.verdict(turn), typed.partition(":")[2].strip()
    mechanics = logs.mechanics(turn, session.report(turn))
    entry = Entry(
        action, words if action else "", mechanics, logs.pictures(turn), verdict, passage, rolls=tuple(logs.rolls(turn))
    )
    if measure := logs.measure(turn):
        chapter.chart.append(Point(measure, verdict))
    result = session.game.rules.result(turn.state)
    if not result:
        chapter.add(logs.section(turn), entry)
    elif chapter.result:
        chapter.add(EPILOGUE, entry)
    else:
        # A player's session keeps each passage in one piece, as it was told.
        beat = None if whole else session.game.beat(turn)
        coda = " ".join(beat.coda) if beat else ""
        if coda and passage.endswith(coda) and passage != coda:
            chapter.add(logs.section(turn), entry.but(passage=passage.removesuffix(coda).strip()))
            entry = Entry(passage=coda)
        chapter.add(PAYOFF, entry)
    chapter.result = result


def aside_entry(turn: Turn[Any], report: Screen, typed: str, passage: str) -> Entry:
    if lingered := turn.first(Lingered):
        return _lingering(turn, lingered, typed).but(passage=passage)
    if noted := turn.first(Noted):
        plan = turn.words.get(noted.being.keys.about, "")  # Empty if the X-card erased it.
        return Entry(Action("You", "plan"), plan, cue="planning") if plan else Entry()
    if turn.first(OracleAnswered):
        return Entry(mechanics=report, verdict=turn.words[SAID], passage=passage, aside=True)
    return Entry(mechanics=report, passage=passage, aside=True)


def _lingering(turn: Turn[Any], lingered: Lingered, typed: str) -> Entry:
    move, _, words = (part.strip() for part in typed.partition(":"))
    if lingered.kind == "talk":
        return Entry(Action("You", f"talk to {turn.words[NAME]}"), words, cue=f"to {turn.words[NAME]}")
    if (went := turn.first(Went)) and (place := turn.words.get(Entity(went.place).name, "")):
        return Entry(Action("You", f"go to {place}"), words, cue=f"going to {place}")
    if looked := _LOOK_AT.fullmatch(move):
        # The passage may well say only "it".
        return Entry(Action("You", f"look at {looked[1]}"), words, cue=f"looking at {looked[1]}", needs_cue=True)
    return Entry(Action("You", "look around"), words)


def paragraphs(text: str) -> list[str]:
    return [row.strip() for row in text.splitlines() if row.strip()]
