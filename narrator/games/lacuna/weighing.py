"""The moves that a sentence could mean, and the evidence for each."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTE_OF, TALENTS, TECHNIQUES, Talent
from engine.lacuna.decide import allowed
from engine.lacuna.legal import listed
from engine.lacuna.staging import entry_for
from engine.lacuna.state import Aim, Item, State, Way
from engine.lacuna.tables import WayEntry
from engine.lacuna.techniques import PASSIVE, fits_scene
from narrator.base.word_vectors import likeness
from narrator.games.lacuna import arguments, case_reading, doers, naming, screens
from narrator.games.lacuna.tables import keywords, tables, tables_of
from narrator.kit.sentence import Evidence, Sentence, contest, strongest
from narrator.kit.sorter import sorter
from narrator.kit.turn import Scene

# What a word is worth when it is in a way's label, among its tags or in its outcomes; and as a cue for a talent.
LABEL, TAG, _TOLD, _DEED = 3, 2.5, 0.8, 2
# What each kind of evidence adds to a move's log odds. Most were fitted on scenes that the sorter had not seen.
WEIGHTS = {
    # The sorter's log chance, and a move that the rules bar just now.
    "intent": 1.1,
    "barred": -4.0,
    # How a way or an idea is gone about.
    "talent's cue": 0.5,
    "cue in few words": 2.0,
    "another manner": -1.4,
    "by radio": 2.1,
    "radio unused": -2.1,
    "radio uncalled": -1.0,
    # A way.
    "way": -2.6,
    "way with a suspect": 1.8,
    "named": 1.7,
    "like": 3.9,
    "elsewhere": -3.7,
    "at cross purposes": -5.0,
    # An idea of the player's own.
    "idea": -3.0,
    "idea by radio": -4.8,
    "cue for an idea": 0.7,
    "asks a witness": 1.9,
    # A technique.
    "technique": 2.7,
    "by name": 2.6,
    "offered": 3.3,
    "unusable": -1.9,
    # A call to Control.
    "control": -0.8,
    "requisition": -0.9,
    "calls": 2.4,
    "about": 2.0,
    "item": 2.9,
    "face to face": -4.5,
    # The moves of a case.
    "accuse": 2.2,
    "says so": 0.7,
    "of somebody": 3.0,
    "verdict": 1.2,
    "who and where": 3.4,
    "visit": 2.2,
    "to a place": 1.5,
    "question": 0.2,
    "question afar": 1.4,
    # Ejecting, resting, leaving and deducing.
    "bare": 3.5,
    "cue": 2.0,
}
_ITEMS: tuple[Item, ...] = ("sedative", "beacon", "gear")
_BY_RADIO = ("intelligence", "logistics", "navigation")
# "Take control" does not call Control.
_NOT_A_CALL = ("take", "seize", "lose", "under", "of")
# With a suspect every deed is done "until he talks", which does not make it talk.
_UNTIL = re.compile(r" (?:until|till?|so that|to make) (?:s?he|him|her|they|them)\b.*", re.IGNORECASE)
_ASKS = re.compile(r"\?|\bask|\bdescribe|\bwho\b", re.IGNORECASE)


class Option(NamedTuple):
    move: Command
    evidence: dict[str, float]
    talent: Talent | None = None  # Of a way, or of an idea of the player's own.

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] * amount for name, amount in self.evidence.items())


class Heard:
    """All that one sentence says for and against each move."""

    def __init__(self, scene: Scene[State], text: str) -> None:
        self.scene, self.state, self.text = scene, scene.state, text
        self.here = (self.state.mission and self.state.mission.here) or Aim()
        self.rolled = doers.rolled_part(self.state, text)
        self.deed = _UNTIL.sub("", self.rolled) if self.here.suspect else self.rolled
        self.said = said = Sentence(naming.less_places(scene, self.deed), expected(scene))
        self.who = doers.actor(scene, said)
        self.control = [at for at in said.places(keywords().control) if not at or said.words[at - 1] not in _NOT_A_CALL]
        self.talents = contest({talent: self._at_talent(talent) for talent in TALENTS})
        self.aim = naming.aim_in(scene, text) if self.state.phase in ("search", "strike") else None
        ways = self.state.ways if allowed(self.state, c.TakeWay) else ()
        self.named = contest({way: self._at_way(way) for way in ways})

    @cached_property
    def intents(self) -> dict[str, float]:
        return sorter("action").chances(naming.masked(self.scene, self.rolled))

    @property
    def talent(self) -> Talent:
        return max(self._ideas(), key=lambda each: each.score).talent or "intuition"

    def options(self) -> list[Option]:
        """The likeliest first. One that is barred just now is kept, so that the rules can say why."""
        found = [*self._ways(), *self._techniques(), *self._of_the_search()]
        found += self._on_cue(c.Eject(), "eject", self._says("eject"))
        # In a tight corner there is nothing to roll but a way.
        if self.state.phase == "search" or not self.named:
            found += self._ideas()
        for each in found:
            each.evidence["barred"] = not allowed(self.state, type(each.move))
        return sorted(found, key=lambda each: -each.score)

    def _meant(self, *intents: str, more: float = 0) -> dict[str, float]:
        return {"intent": math.log(sum(self.intents[each] for each in intents) + more + 0.003)}

    def _on_cue(self, move: Command, intent: str, cued: bool) -> list[Option]:
        """A move that names nobody and nothing would fit any words, so it needs a cue or a confident sorter."""
        return [Option(move, self._meant(intent) | {"bare": 1, "cue": cued})] * (cued or self.intents[intent] > 0.5)

    def _says(self, move: str) -> bool:
        return bool(self.said.places(f"{move} {keywords().moves.get(move, '')}"))

    def _at_talent(self, talent: Talent) -> Evidence:
        said, cues = self.said, keywords().talents.get(talent, "")
        plain = " ".join(tables().talent_tags.get(talent, ()))
        found = strongest(said.listed_in(cues, _DEED), said.naming(plain, _DEED), said.listed_in(talent, 2 * _DEED))
        # The first deed is the attempt, and what follows is mostly its hoped-for result.
        return {place: weight * (0.5 if said.is_noun(place) else 1) * 0.97**place for place, weight in found.items()}

    def _at_way(self, way: Way) -> Evidence:
        said, words = self.said, self.scene.words
        told = " ".join(f"{each.success} {each.failure}" for each in _entries(self.state, way))
        found = strongest(
            said.naming(screens.way_label(self.scene, way.id), LABEL),
            said.naming(_tags(self.state, way), TAG),
            said.naming(told, _TOLD, loosely=False),
        )
        # Whatever the player does here, they will speak of what the scene is about.
        subject = said.naming(screens.scene_name(self.scene)) | said.naming(
            words.get(keys.Scene(self.state.solo.scenes).text, ""), loosely=False
        )
        # "Control" and "ask" are in half the labels, and say nothing of which way is meant.
        common = {*self.control, *(said.places("ask") if way.attribute == "access" else ())}
        return {at: weight * (0.7 if at in subject else 1) for at, weight in found.items() if at not in common}

    def _manner(self, talent: Talent) -> dict[str, float]:
        """Whether the sentence goes about things with this talent, or one of its attribute."""
        by_radio, calls = talent in _BY_RADIO, bool(self.control)
        cue = self.talents[talent] / max(_DEED, *self.talents.values())
        kin = sum(self.intents[each] for each in TALENTS if ATTRIBUTE_OF[each] == ATTRIBUTE_OF[talent])
        return self._meant(talent, more=kin * (0.5 if by_radio else 0.15)) | {
            "talent's cue": cue,
            "cue in few words": cue * (len(self.said.words) <= 6),
            "another manner": max(self.intents[each] for each in TALENTS if each != talent) ** 2 * (not by_radio),
            "by radio": by_radio and calls,
            "radio unused": calls and not by_radio,
            "radio uncalled": by_radio and not calls,
        }

    def _ways(self) -> Iterator[Option]:
        breathers = self.state.phase == "showdown" and any(way.perk for way in self.named)
        for way, named in self.named.items():
            label = screens.way_label(self.scene, way.id)
            # In a tight corner a way stands for its whole attribute, as there is no idea of one's own to roll.
            cued = [each for each in TALENTS if self.talents[each] and self.state.phase in ("strike", "showdown")]
            kin = [way.talent, *(each for each in cued if ATTRIBUTE_OF[each] == way.attribute)]
            manner = max(map(self._manner, kin), key=lambda each: Option(c.TakeWay(way=way.id), each).score)
            evidence = manner | {
                "way": 1,
                "way with a suspect": bool(self.here.suspect),
                "named": math.sqrt(named),
                "like": likeness(self.deed, f"{label} {_tags(self.state, way)}"),
                # A way here is no way to find out about somebody or somewhere else.
                "elsewhere": self.state.phase == "search" and self.aim not in (None, self.here),
                # The capture is meant unless the words play for time.
                "at cross purposes": breathers and bool(way.perk) != self._says("breather"),
            }
            if not (self.here.suspect and way.talent == "communication"):
                yield Option(c.TakeWay(way=way.id), evidence, way.talent)

    def _ideas(self) -> Iterator[Option]:
        for talent in TALENTS:
            if self.here.suspect and talent == "communication":
                continue  # That is a question.
            attribute = ATTRIBUTE_OF[talent]
            risky = attribute != "access" and bool(self.said.places("risky"))
            evidence = self._manner(talent) | {"idea by radio" if attribute == "access" else "idea": 1}
            evidence["cue for an idea"] = evidence["talent's cue"]
            evidence["asks a witness"] = talent == "communication" and bool(_ASKS.search(self.text))
            yield Option(c.MakeCheck(attribute=attribute, risky=risky, aim=self.aim), evidence, talent)

    def _techniques(self) -> Iterator[Option]:
        said, known = self.said, keywords()
        for technique in (each for each in TECHNIQUES if each not in PASSIVE):
            state = self.state.but(acting=doers.holder(self.scene, technique, self.who))
            held, fits = technique in state.agent.techniques, fits_scene(state, technique)
            # One that the agent lacks is heard only if it is plainly meant, so that the rules can say so.
            meant = held or self.intents["technique"] > 0.6
            by_name, cued = (
                meant and any(said.words[at] not in ("arm", "arms") for at in said.places(words))
                for words in (technique, known.techniques.get(technique, ""))
            )
            offered = held and fits and bool(said.places(known.offered.get(technique, "")))
            if by_name or cued or offered:
                uses = (each for each in listed(state) if isinstance(each, c.Use) and each.technique == technique)
                move = next((each for each in uses if not each.pair), None)
                evidence = {
                    "technique": 1,
                    "by name": by_name,
                    "offered": offered or (fits and cued),
                    "unusable": not move,
                }
                yield Option(move or c.Use(technique=technique), self._meant("technique") | evidence)

    def _of_the_search(self) -> Iterator[Option]:
        scene, text, calls = self.scene, self.text, bool(self.control)
        if self.state.phase not in ("search", "strike", "showdown"):
            return
        # In a tight corner, words of calming down describe a way.
        if self.state.phase == "search" or self.said.words[-1:] == ["rest"]:
            yield from self._on_cue(c.Rest(), "rest", self._says("rest"))
        item = next((each for each in _ITEMS if self._says(each)), None)
        wanted = {"requisition": 1, "item": bool(item) or self._says("requisition"), "calls": calls}
        if calls or wanted["item"] or self.intents["logistics"] > 0.5:
            yield Option(c.Requisition(item=item or "gear"), self._meant("logistics") | wanted)
        asked = arguments.to_control(scene, text)
        about = {"control": 1, "calls": calls, "about": bool(self.aim or asked.about_wine)}
        about["face to face"] = bool(self.here.suspect) and not calls
        if calls or self.intents["intelligence"] > (0.2 if self.aim else 0.5):
            yield Option(asked, self._meant("intelligence", more=0.3 * self.intents["navigation"]) | about)
        if self.state.phase == "showdown":
            return
        if (accusation := case_reading.accusation(scene, text)) is not None:
            move, signs = accusation
            yield Option(move, self._meant("accuse") | {"accuse": 1, "radio unused": calls} | signs)
        if not self.state.solo.is_a_case:
            return
        yield from self._on_cue(c.Deduce(), "deduce", case_reading.reasoning(text))
        if self.here != Aim() and self.aim in (None, self.here):
            yield from self._on_cue(c.Leave(), "leave", self._says("leave") and len(self.said.words) < 8)
        if goal := case_reading.destination(scene, text):
            # A place has to be gone to before it is searched.
            searches = self.intents["investigation"] * bool(goal.place) / 2
            going = {"visit": 1, "to a place": bool(goal.place), "radio unused": calls}
            yield Option(c.Visit(goal), self._meant("visit", more=searches) | going)
        if question := case_reading.question(scene, text):
            afar = question.suspect != self.here.suspect
            yield Option(question, self._manner("communication") | {"question afar" if afar else "question": 1})


def _entries(state: State, way: Way) -> Sequence[WayEntry]:
    """The way's table entry, unless it has since been removed."""
    entry = entry_for(tables_of(state), state.solo, state.solo.scene) if state.solo.scene else None
    return entry.ways[way.id - 1 : way.id] if entry else ()


def _tags(state: State, way: Way) -> str:
    return " ".join(tag for each in _entries(state, way) for tag in each.tags)


def expected(scene: Scene[State]) -> list[str]:
    """The words toward which a slip is mended."""
    state, known = scene.state, keywords()
    texts = [known.control, *known.talents.values(), *known.techniques.values(), *known.moves.values()]
    texts += [f"{screens.way_label(scene, way.id)} {_tags(state, way)}" for way in state.ways]
    suspects = state.mission.board.suspects if state.mission else ()
    return [*texts, *(agent.name for agent in state.agents), *(scene.words[keys.Suspect(s.id).name] for s in suspects)]
