"""Other details for a passage that the player has X-carded. The dice, the outcome and any clue stay as they were."""

import re
from collections.abc import Sequence

from engine.chance import Chance
from engine.keys import TITLE, Key, Words, slot
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTE_OF, Talent
from engine.lacuna.case_story import SAYING
from engine.lacuna.script import opening
from engine.lacuna.staging import entry_for
from engine.lacuna.state import Clue, Scene, State
from engine.lacuna.tables import find
from engine.values import Authored, Lines
from narrator.base.content import checked_table
from narrator.games.lacuna.tables import tables_of
from narrator.kit.turn import Turn


class PlainScene(Authored):
    name: str
    text: str


class PlainWords(Authored):
    scenes: tuple[PlainScene, ...]
    ways: dict[Talent, str]
    lines: dict[str, Lines]


class _Swaps:
    def __init__(self, turn: Turn[State], texts: Words, chance: Chance) -> None:
        self.turn, self.texts, self.chance = turn, texts, chance
        self.tables = tables_of(turn.state)
        self.plain = checked_table("lacuna", "stand_ins", PlainWords)
        self.found: dict[str, str] = {}

    def swap(self, old: str, choices: Sequence[str]) -> None:
        if not old:
            return  # A general line is told in its place.
        others = [each for each in choices if each != old] or [self.plain.lines["epilogue"][0]]
        taken = {*self.texts.values(), *self.found.values()}
        self.found[old] = self.chance.pick([each for each in others if each not in taken] or others)

    def told(self, key: Key) -> None:
        old, (group, *rest), state = self.texts[key], key.split("."), self.turn.state
        field = key.rpartition(".")[2]
        if group == "line":
            self.swap(old, _with_slots_of(old, self.tables.lines.get(rest[0], ())))
        elif group == "clue":
            clue = state.solo.clues[int(field) - 1]
            about = slot((keys.Mark if clue.kind == "who" else keys.Place)(clue.about or 0).name)
            # The other kinds hold nothing but names, and have to stay exact.
            if clue.kind in self.plain.lines:
                self.swap(old, [line.replace("{about}", about) for line in self.plain.lines[clue.kind]])
        elif field == "seen":
            met = self.turn.all(e.Met)[0]
            self.found[old] = opening(SAYING.piece(Clue("seen", met.suspect, among=met.marks)))
        elif group == "capture" or field == "outcome":
            settled = self.turn.all(e.CheckSettled)[0]
            self.swap(old, self._outcomes(settled.check.attribute, settled.success))
        elif field == "bypass":
            self.swap(old, self._outcomes("instinct", success=True))
        elif field == "text":
            self._scene(next(each.scene for each in self.turn.all(e.SceneOpened) if each.scene.number == int(rest[0])))
        elif group != "reasoning":
            self.swap(old, self.plain.lines[field])
        if key == keys.BRIEFING:
            self._case()

    def _scene(self, scene: Scene) -> None:
        """The whole entry goes, so that its later lines do too."""
        key = keys.Scene(scene.number)
        if scene.kind in ("suspect", "place"):
            # It keeps its name, which is on the board.
            self.swap(self.texts[key.text], self.plain.lines["visit"])
        else:
            self.swap(self.texts[key.text], [each.text for each in self.plain.scenes])
            names = {each.text: each.name for each in self.plain.scenes}
            self.found[self.texts[key.name]] = names.get(self.found[self.texts[key.text]], "the way on")
        if scene.kind == "site":
            self.found[self.texts[keys.INCIDENT]] = "it happened"
        for way in scene.ways if scene.kind != "suspect" else ():
            self.found[self.texts[key.way(way.id)]] = self.plain.ways[way.talent]
        if entry := entry_for(self.tables, self.turn.state.solo, scene):
            self.swap(entry.bypass, self._outcomes("instinct", success=True))
            for each in entry.ways:
                self.swap(each.success, self._outcomes(ATTRIBUTE_OF[each.talent], success=True))
                self.swap(each.failure, self._outcomes(ATTRIBUTE_OF[each.talent], success=False))

    def _outcomes(self, attribute: str, success: bool) -> Sequence[str]:
        return self.tables.lines[f"free_{attribute}_{'success' if success else 'failure'}"]

    def _case(self) -> None:
        self.swap(self.texts[TITLE], self.plain.lines["title"])
        if case := find(self.tables.cases, self.turn.state.solo.board.case):
            self.swap(case.solved, self.plain.lines["epilogue"])
            self.swap(case.unsolved, self.plain.lines["epilogue"])


def stand_ins(turn: Turn[State], texts: Words, chance: Chance) -> dict[str, str]:
    """Old words to new."""
    swaps, picked = _Swaps(turn, texts, chance), turn.first(e.WordsPicked)
    for key in (*picked.facts, *picked.stated, *picked.coda) if picked else ():
        swaps.told(key)
    return swaps.found | ({texts[keys.INTENT]: ""} if texts.get(keys.INTENT) else {})


def _with_slots_of(old: str, pool: Sequence[str]) -> list[str]:
    """The pool's lines, naming the same suspects and places as the old one."""
    for line in pool:
        if match := re.fullmatch(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+)", re.escape(line)), old):
            return [re.sub(r"\{(\w+)\}", lambda slot: match.groupdict().get(slot[1], slot[0]), each) for each in pool]
    return [line for line in pool if "{" not in line]
