"""Reading a sentence as a way, an idea of the player's own, or one of the moves that any scene allows."""

import re
from collections.abc import Iterator, Sequence

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTE_OF, ATTRIBUTES, TALENTS, Attribute, Talent, title
from engine.lacuna.decide import allowed, check_allowed, possible
from engine.lacuna.legal import listed
from engine.lacuna.pools import check_for, fitting_talents
from engine.lacuna.staging import entry_for
from engine.lacuna.state import Aim, Item, State, Way
from engine.lacuna.tables import WayEntry
from engine.lacuna.techniques import PASSIVE, fits_scene
from narrator.games.lacuna import arguments, case_reading, doers, musing, naming, screens, showdown_reading
from narrator.games.lacuna.tables import keywords, tables, tables_of
from narrator.kit.sentence import Evidence, Sentence, contest, lead, strongest
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

# What a word is worth when it is in a way's label, among its tags or in its outcomes; and as a cue for a talent.
_LABEL, _TAG, _TOLD, _DEED = 3, 2.5, 0.8, 2
# A way needs this much to be taken over an idea of the player's own; with twice as much it is beyond doubt.
_ENOUGH = 2.8
_ITEMS: tuple[Item, ...] = ("sedative", "beacon", "gear")
# "Take control" does not call Control.
_SEIZING = ("take", "seize", "lose", "under", "of")

_WEIGHING = "judge weigh compare lying truth true"
_RESTING = re.compile(r"(?:\S+ ){0,3}(?<!the )(?:rest|breather|breath)\b|[^,.]* (?:and|to) rest\b", re.IGNORECASE)
# Only Stores has these, so there is no need to name Control.
_FETCHING = re.compile(r"\b(?:get|take|try|fetch|have|do|use|for) (?:\w+ ){0,2}(?:sedative|beacon)\b", re.IGNORECASE)
_GETTING_OUT = "out exit leave home done go-back head-back let's-go get-going report"
_UNTIL = re.compile(r" (?:until|till|so that|to make) (?:s?he|him|her|they|them)\b.*", re.IGNORECASE)
# Radio manners, and noises.
_SIGN_OFF = re.compile(
    r"\W*(?:(?:roger|copy|wilco|over|out|and|that|understood|acknowledged|received|ten-four|10-4|control|signing|off"
    r"|will do|thanks|u+gh+|a+r+gh+|o+f+|oh|no|god|gah|h+m+|sigh|groan|damn|yikes|ouch|phew|i(?= groan| sigh))\b\W*)+",
    re.IGNORECASE,
)

_THINKING = "That is for you to judge, and thinking costs nothing. When you are sure, say who it is and where it hides."
NO_MOVE = "I hear no move in that. Say what you do, by force, by instinct or through Control, or ask me anything."


def is_sign_off(text: str) -> bool:
    return len(text) < 60 and bool(_SIGN_OFF.fullmatch(text)) and text.lower().strip(" .!") != "control"


def read_move(scene: Scene[State], text: str) -> Reading:
    if is_sign_off(text):
        return Reading(None, remark=NO_MOVE)
    deed = musing.less_musing(scene, text) if scene.state.phase == "search" else text
    if not deed:
        return Reading(None, remark=_THINKING, plain=True)
    reading = _read_deed(scene, deed)
    # The reasoning before a deed would make it sound like a plan.
    return reading._replace(plain=True, earned=True) if deed != text and reading.command else reading


def _read_deed(scene: Scene[State], text: str) -> Reading:
    heard = _Heard(scene, text)
    if reading := heard.case_move() or heard.showdown_move():
        return reading
    for score, move in heard.asides():
        if score > heard.best_way:
            return heard.by_whom(move)
    return heard.attempt()


class _Heard:
    """All that one sentence says for and against each move."""

    def __init__(self, scene: Scene[State], text: str) -> None:
        self.scene, self.state, self.text = scene, scene.state, text
        # With a suspect every deed is done "until he talks", which does not make it talk.
        deed = doers.rolled_part(self.state, text)
        self.deed = deed = _UNTIL.sub("", deed) if self.state.mission and self.state.mission.here else deed
        self.said = said = Sentence(naming.less_places(scene, deed), _expected(scene))
        self.who = _actor(scene, said)
        self.control = [
            place for place in said.places(keywords().control) if not place or said.words[place - 1] not in _SEIZING
        ]
        self.talents = contest({talent: self._at_talent(talent) for talent in TALENTS})
        self.talent = max(TALENTS, key=lambda each: self.talents[each]) if any(self.talents.values()) else None
        self.aim = naming.aim_in(scene, text) if self.state.phase == "search" else None
        # A way here is no way to find out about somebody or somewhere else.
        elsewhere = self.aim and self.aim != self.state.solo.here
        ways = self.state.ways if allowed(self.state, c.TakeWay) and not elsewhere else ()
        self.named = contest({way: self._at_way(way) for way in ways})
        self.ways = {way: score + self._agreement(way) for way, score in self.named.items()}
        self.best_way = max([0, *self.ways.values()])

    def _at_talent(self, talent: Talent) -> Evidence:
        said, listed = self.said, keywords().talents.get(talent, "")
        plain = " ".join(tables().talent_tags.get(talent, ()))
        found = strongest(said.listed_in(listed, _DEED), said.naming(plain, _DEED), said.listed_in(talent, 2 * _DEED))
        # The first deed is the attempt, and what follows is mostly its hoped-for result.
        return {place: weight * (0.5 if said.is_noun(place) else 1) * 0.97**place for place, weight in found.items()}

    def _at_way(self, way: Way) -> Evidence:
        said, words = self.said, self.scene.words
        found = strongest(
            said.naming(screens.way_label(self.scene, way.id), _LABEL),
            said.naming(_tags(self.state, way), _TAG),
            said.naming(_tellings(self.state, way), _TOLD, loosely=False),
        )
        # Whatever the player does here, they will speak of what the scene is about.
        subject = said.naming(screens.scene_name(self.scene)) | said.naming(
            words.get(keys.Scene(self.state.solo.scenes).text, ""), loosely=False
        )
        # "Control" and "ask" are in half the labels, and say nothing of which way is meant.
        common = {*self.control, *(said.places("ask") if way.attribute == "access" else ())}
        return {
            place: weight * (0.7 if place in subject else 1) for place, weight in found.items() if place not in common
        }

    def _agreement(self, way: Way) -> float:
        """Whether the sentence goes about things as the way does."""
        if self.control:
            return 2 if way.attribute == "access" else -_ENOUGH
        if self.talent is None:
            return 0
        best = self.talents[self.talent]
        kindred = max(score for talent, score in self.talents.items() if ATTRIBUTE_OF[talent] == way.attribute)
        fit = 2 * self.talents[way.talent] / best + 2 * kindred / best - 1.5
        return fit * min(1, best / (0.8 * _DEED))

    def _says(self, move: str) -> float:
        found = self.said.listed_in(keywords().moves.get(move, ""), _LABEL)
        return max(strongest(found, self.said.listed_in(move, 2 * _LABEL)).values(), default=0)

    def asides(self) -> Iterator[tuple[float, Command]]:
        """Moves that any scene allows, in order of precedence. Each is taken if it is better founded than any way."""
        state, said, known = self.state, self.said, keywords()
        deed = max(self.talents.values())
        if (score := self._says("eject")) > deed:
            yield score, c.Eject()
        yield from self._techniques()
        if state.phase != "search":
            return
        if said.places(known.wanting) or self.control or _FETCHING.search(self.text):
            for item in _ITEMS:
                yield self._says(item) and 2 * _LABEL, c.Requisition(item=item)
            yield self._says("requisition") and _LABEL + 1, c.Requisition(item="gear")
        if self.control:
            asks = "?" in self.text or said.places(known.asking)
            # A way that sends for something is the likelier meaning of anything but a question.
            question = arguments.to_control(self.scene, self.text)
            yield 9 * _LABEL if question.aim else _LABEL + 1 if asks else 1, question
        # "Quietly" is no rest when there is a deed beside it.
        if re.search(r"\bthe rest\b", self.text) and not _RESTING.match(self.text):
            return
        if (score := self._says("rest")) > _LABEL or not deed:
            yield score, c.Rest()

    def _techniques(self) -> Iterator[tuple[float, Command]]:
        state, said = self.state.but(acting=self.who), self.said
        for technique in (each for each in state.agent.techniques if each not in PASSIVE):
            by_name = any(not said.is_noun(place) for place in said.places(technique))
            found = said.listed_in(keywords().techniques.get(technique, ""), _LABEL + 1)
            if fits_scene(state, technique):
                found = strongest(found, said.listed_in(keywords().offered.get(technique, ""), _LABEL + 1))
            if found or by_name:
                offered = (move for move in listed(state) if isinstance(move, c.Use) and move.technique == technique)
                if move := next((each for each in offered if not each.pair), None):
                    # One that this scene offers is free, so it beats a way that the words also fit. Any other yields.
                    hinted = max(found.values(), default=0) * (2.5 if fits_scene(state, technique) else 0.7)
                    yield 3 * _LABEL if by_name else hinted, move
                elif by_name and said.places("use"):
                    # The rules will say why not.
                    yield 3 * _LABEL, c.Use(technique=technique)

    def case_move(self) -> Reading | None:
        """An accusation, a visit, a question to a suspect, or reasoning."""
        scene, state, text = self.scene, self.state, self.text
        if state.phase == "strike" and (self.control or isinstance(case_reading.errand(scene, text), c.Visit)):
            check_allowed(state, c.Visit)
        if state.phase != "search":
            return None
        if reading := case_reading.accusation(scene, text, has_a_deed=self.talent is not None):
            return reading
        if not state.solo.is_a_case or self.control:
            return None
        if case_reading.reasoning(text):
            return Reading(c.Deduce(), plain=True)
        if state.solo.here and case_reading.leaving(text):
            return Reading(c.Leave(words=text), plain=True)
        pair = tuple(naming.suspects_in(scene, text)[:2])
        if "judge" in state.agents[self.who].techniques and len(pair) == 2 and self.said.places(_WEIGHING):
            return self.by_whom(c.Use(technique="judge", pair=pair))
        if self.aim and case_reading.wants_the_record(text):
            return self.by_whom(c.AskControl(aim=self.aim))._replace(plain=True)
        move = case_reading.errand(scene, text)
        # A technique gets the same answer with no roll.
        technique = next((each for score, each in self._techniques() if score >= 3 * _LABEL), None)
        if isinstance(move, c.Question) and technique:
            if state.solo.here == (aim := Aim(suspect=move.suspect)):
                return self.by_whom(technique)._replace(plain=True)
            return Reading(c.Visit(aim), remark="Go there first, and then use it.", plain=True)
        plain = case_reading.is_for_now(text) and (isinstance(move, c.Visit) or case_reading.is_an_interview(text))
        rough = self.talent is not None and ATTRIBUTE_OF[self.talent] == "force"
        if isinstance(move, c.Question) and not (rough and state.solo.here == Aim(suspect=move.suspect)):
            return attempted(state, move, self.who, text)._replace(aimed=True, plain=plain)
        return Reading(move.but(words=text), aimed=True, plain=plain) if isinstance(move, c.Visit) else None

    def showdown_move(self) -> Reading | None:
        if not (talent := showdown_reading.meant(self.state, self.deed)) or self._says("eject"):
            return None
        if not (way := next((each for each in self.state.ways if each.talent == talent), None)):
            return Reading(None, remark=showdown_reading.NO_BREATHER, plain=True)
        return attempted(self.state, c.TakeWay(way=way.id), self.who, self.text)._replace(aimed=True, plain=True)

    def by_whom(self, move: Command) -> Reading:
        """Only a way or a check can name its agent, so for any other move they must step up first."""
        if self.who != self.state.acting and not isinstance(move, c.Confront | c.Rest):
            name = self.state.agents[self.who].name
            return Reading(c.ActAs(agent=self.who), remark=f"{name} steps up first.", waits=True)
        rests = isinstance(move, c.Rest) and _RESTING.match(self.text) and case_reading.is_for_now(self.text)
        return explained(self.state, move.but(words=self.text))._replace(
            plain=bool(rests) or isinstance(move, c.Confront | c.Eject), aimed=isinstance(move, c.Requisition | c.Use)
        )

    def attempt(self) -> Reading:
        state, said = self.state, self.said
        way = max(self.ways, key=lambda each: self.ways[each], default=None)
        if said.is_chatter and max([0, *self.named.values()]) < _TAG and not said.places("i we"):
            return Reading(None, remark=NO_MOVE)
        attribute = next((each for each in ATTRIBUTES if said.places(f"use-{each} {each}-check roll-{each}")), None)
        attribute = attribute or next((each for each in ATTRIBUTES if said.words == [each]), None)
        if way and not attribute:
            same_kind = way.talent == self.talent and self.best_way > _DEED
            only_hint = self.talent is None and self.best_way > 0.5
            # Outside the search there is nothing to do but take a way.
            if self.best_way >= _ENOUGH or same_kind or only_hint or state.phase != "search":
                sure = len(self.ways) == 1 and state.phase != "search"
                sure = sure or (self.best_way >= 1.5 * _ENOUGH and lead(self.ways) >= _DEED)
                reading = attempted(state, c.TakeWay(way=way.id), self.who, self.text)
                guess = "I am guessing at the way. " * (self.best_way < _ENOUGH and len(self.ways) > 1)
                aimed = self.best_way >= _ENOUGH or (state.phase != "search" and bool(self.talent))
                return reading._replace(sure=sure, remark=guess + reading.remark, aimed=aimed)
        if state.phase == "search" and self._says("confront") > _LABEL + 2:
            return Reading(None, remark="Say whom you confront, and where you think it hides.")
        check_allowed(state, c.MakeCheck)
        guessed = False
        if not (talent := self._talent_of(attribute)) and not attribute:
            if not said.is_first_person and len(said.words) < 3:
                return Reading(None, sure=False, remark=NO_MOVE)
            if self.aim and possible(state, visit := c.Visit(self.aim, words=self.text)):
                return Reading(visit, sure=False, remark="I am guessing that you go there.")
            # Whatever is neither muscle nor radio is dream logic, and the player can correct it.
            talent, guessed = "intuition", True
        chosen: Attribute = attribute or ATTRIBUTE_OF[talent or "intuition"]
        check = c.MakeCheck(attribute=chosen, risky=chosen != "access" and bool(said.places("risky")), aim=self.aim)
        sure = bool(attribute) or (lead(self.talents) >= 1 and self.best_way < 1)
        reading = attempted(state, check, self.who, self.text, talent)
        return reading._replace(sure=sure, remark="I am guessing at how you go about it. " * guessed + reading.remark)

    def _talent_of(self, attribute: Attribute | None) -> Talent | None:
        fitting = [each for each in TALENTS if self.talents[each] and attribute in (None, ATTRIBUTE_OF[each])]
        return max(fitting, key=lambda each: self.talents[each], default=None)


def _entries(state: State, way: Way) -> Sequence[WayEntry]:
    """The way's table entry, unless it has since been removed."""
    entry = entry_for(tables_of(state), state.solo, state.solo.scene) if state.solo.scene else None
    return entry.ways[way.id - 1 : way.id] if entry else ()


def _tags(state: State, way: Way) -> str:
    return " ".join(tag for each in _entries(state, way) for tag in each.tags)


def _tellings(state: State, way: Way) -> str:
    return " ".join(f"{each.success} {each.failure}" for each in _entries(state, way))


def read_leaving(scene: Scene[State], text: str) -> Reading:
    """With the job done, any words will do for ejecting but those that linger."""
    heard = _Heard(scene, text)
    lingers = heard.talent in ("investigation", "communication") or re.search(r"\b(?:before|first|stay)\b", text)
    if lingers and not (heard.control or heard.said.places(f"{keywords().moves.get('eject', '')} {_GETTING_OUT}")):
        return Reading(None, remark="Take your time over that: it needs no roll. When you are ready, /eject.")
    return explained(scene.state, c.Eject(words=text))


def actor_in(scene: Scene[State], text: str, otherwise: int | None = None) -> int:
    return _actor(scene, Sentence(doers.rolled_part(scene.state, text), _expected(scene)), otherwise)


def _actor(scene: Scene[State], said: Sentence, otherwise: int | None = None) -> int:
    """Whoever is named first. Failing that and `otherwise`, it is the speaker's own agent."""
    state, titles = scene.state, said.places("agent")
    own = (who for who in (state.acting, *state.inside) if state.agents[who].name not in scene.companions)
    named = [(place, who) for who in state.inside for place in said.naming(state.agents[who].name, loosely=False)]
    unnamed = next(own, state.acting) if otherwise is None else otherwise
    return min((each for each in named if each[0] not in titles), default=(0, unnamed))[1]


def _expected(scene: Scene[State]) -> list[str]:
    state, known = scene.state, keywords()
    texts = [known.control, *known.talents.values(), *known.techniques.values(), *known.moves.values()]
    texts += [f"{screens.way_label(scene, way.id)} {_tags(state, way)}" for way in state.ways]
    suspects = state.mission.board.suspects if state.mission else ()
    return [*texts, *(agent.name for agent in state.agents), *(scene.words[keys.Suspect(s.id).name] for s in suspects)]


def attempted(state: State, attempt: c.Attempt, who: int, words: str, talent: Talent | None = None) -> Reading:
    attempt = attempt.but(agent=None if who == state.acting else who, words=words)
    free = " ".join(screens.on_offer(state)) if isinstance(attempt, c.TakeWay | c.Question) else ""
    here = not isinstance(attempt, c.Question) or state.solo.here == Aim(suspect=attempt.suspect)
    return explained(state, arguments.suggested(state, attempt), talent)._replace(invitation=free * here)


def explained(state: State, move: Command, talent: Talent | None = None) -> Reading:
    if not (check := check_for(state, move)):
        return Reading(move)
    agent, talent = state.agents[check.agent], check.kind or talent
    held = fitting_talents(agent, check)
    if talent in held or (held and not talent):
        fits = f"the talent is {title(talent or held[0])}, which {agent.name} has"
    elif talent:
        # L7: an idea of the player's own names no kind of action, so any talent of its attribute serves.
        fits = f"the talent is {title(talent)}, "
        fits += f"and {agent.name}'s {title(held[0])} will serve" if held else f"which {agent.name} lacks"
    else:
        fits = f"{agent.name} has no talent for it"
    return Reading(move, remark=f"That takes {title(check.attribute)}: {fits}.")


def named_way(scene: Scene[State], text: str) -> Way | None:
    named = _Heard(scene, text).named
    best = max(named, key=lambda way: named[way], default=None)
    return best if best and named[best] >= _TAG * 0.7 else None


def implied_attribute(scene: Scene[State], text: str) -> Attribute | None:
    heard = _Heard(scene, text)
    return "access" if heard.control else heard.talent and ATTRIBUTE_OF[heard.talent]
