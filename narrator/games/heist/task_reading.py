"""Reading a sentence as a task: which obstacle, who takes it on, and with which aspects."""

import re
from collections.abc import Sequence
from functools import cached_property

from engine.heist import commands as c
from engine.heist import keys
from engine.heist.edges import extra_cards
from engine.heist.legal import described_task, sensible_draw
from engine.heist.run import surprises_due
from engine.heist.state import GOAL_ID, Help, Obstacle, State, approach_of
from narrator.base.text import counted, listing
from narrator.base.word_vectors import likeness
from narrator.games.heist import deeds, screens
from narrator.games.heist.aspects import NAME, PLAIN, TAG, aspect_words, figuring, total, weighed
from narrator.games.heist.tables import keywords
from narrator.kit.sentence import Evidence, Sentence, contest, lead, strongest
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_MENTION = 1.2  # What a word is worth when it is only in an obstacle's description.
# An obstacle is beyond doubt when it is this far ahead of the next.
_CLEAR = 1.4
_NAMED = 1.7
_ALIKE = 3.2  # What it is worth if the whole sentence is just like an obstacle's description.
_MINE = 3  # What it counts for, in choosing who does it, to be the one who is acting.
_PASSED_OVER = re.compile(
    r"^(?:\w+,? )?(?:forget|skip|leave|park|ignore|screw|sod|never mind)(?: about)? (?:the|that|(?-i:[A-Z]))"
    r"[\w' -]{1,24}[,.;:!] (?=(?:\S+ ){3})",
    re.I,
)
_NUMBERED = re.compile(r"(?:^|\b(?:obstacle|number|task) |#)(\d)(?=$|[,.:]| with| and| using)|obstacle (\d)", re.I)
_BY_NUMBER = re.compile(r"(?:\b(?:with|using|aspects?)|,) ((?:[1-9](?:,? and |[ ,+&]+))*[1-9])(?=$|[,.]| draw)", re.I)
_NO_WORD = -1  # The place of a number, which a sentence does not count among its words.
_HELPING = "help helps while assist cover covers distracts lend lends hand boost together backs"

UNCHOSEN = 0  # The obstacle of a draft that has none yet.
WALKING_AWAY = "That walks away from the job, which then pays nothing."


class TaskWords:
    """All that one sentence says for each obstacle, operative and aspect."""

    def __init__(self, scene: Scene[State], text: str) -> None:
        self.scene, self.state = scene, scene.state
        self.said = said = Sentence(_PASSED_OVER.sub("", text), _expected(scene))
        skills = " ".join(aspect_words(aspect)[0] for operative in scene.state.crew for aspect in operative.aspects)
        means = {place for place in said.naming(skills, loosely=False) if not said.is_noun(place)}
        # Naming the goal early is still an attempt, so it is weighed though it cannot be chosen.
        self.pointing = {each.id: _at_obstacle(scene, each, said, means) for each in scene.state.table}
        if number := _NUMBERED.search(text):
            self.pointing.get(int(number[1] or number[2]), {})[_NO_WORD] = 2 * NAME
        self.scores = contest({each.id: self.pointing[each.id] for each in scene.state.open_obstacles})

    @cached_property
    def ranks(self) -> dict[int, float]:
        """The scores, with what the drift of the sentence and the crew's place on the route add to them."""
        scene, ahead = self.scene, self.state.open_obstacles[0]
        return {
            each.id: self.scores[each.id]
            + _ALIKE * likeness(self.said.text, " ".join(_described(scene, each)))
            + 0.7 * (keys.Obstacle(each.id).stem == scene.near)
            + 1.1 * (each == ahead)
            for each in self.state.open_obstacles
        }

    @property
    def likeliest(self) -> Obstacle:
        return max(self.state.open_obstacles, key=lambda each: self.ranks[each.id])

    def names(self, obstacle: Obstacle) -> bool:
        return self.scores[obstacle.id] >= _NAMED

    def operative(self, obstacle: int) -> int | None:
        named = _named(self.state, self.said, self.pointing.get(obstacle, {}))
        named = [who for who in named if who != self._owner]
        return next((who for who in named[:1] if who != self.helper(obstacle)), None)

    @cached_property
    def _owner(self) -> int | None:
        """Somebody whose aspect another uses, as in "with Fuse's forged papers, Wren walks in"."""
        state = self.state
        for who, each in enumerate(state.crew):
            theirs = re.search(rf"\b{re.escape(each.alias)}['’]s((?: [\w-]+){{1,3}})", self.said.text, re.IGNORECASE)
            others = set(_named(state, self.said, {})) | ({state.acting} if self.said.places("i we") else set())
            if theirs and others - {who} and figuring(weighed(each, Sentence(theirs[1]), {}), guess=False):
                return who
        return None

    def helper(self, obstacle: int) -> int | None:
        """A crewmate who is named as helping, and not as taking the task on."""
        named, said = _named(self.state, self.said, self.pointing.get(obstacle, {})), self.said
        if self.state.options.rules != "house":
            return None
        if self._owner is not None:
            return self._owner
        # To be second in the sentence with an aspect in play is to help, whatever the verb.
        helps = said.places(_HELPING) or any(figuring(self.aspects(who, obstacle), guess=False) for who in named[1:2])
        if helps and said.places("i-help i-assist") and named[:1] not in ([], [self.state.acting]):
            return self.state.acting
        mine = said.places("i me my") and named[:1] != [self.state.acting]
        return next(iter(named[0 if mine else 1 :]), None) if helps else None

    def lent(self, helper: int, who: int, obstacle: int) -> Help | None:
        """The aspect that the words give them; or else they choose one that makes sense."""
        target = next((each for each in self.state.table if each.id == obstacle), None)
        if described := figuring(self.aspects(helper, obstacle), guess=False):
            return Help(helper, described[0])
        return (target and deeds.offer(self.state, who, target, [helper])) or None

    def aspects(self, who: int, obstacle: int) -> dict[int, float]:
        scores = weighed(self.state.crew[who], self.said, self.pointing.get(obstacle, {}), self.scene.comparer)
        called = "".join(_BY_NUMBER.findall(self.said.text))
        return scores | {each: PLAIN for each in scores if str(each) in called or says(self.said, "all")}


def read_task(scene: Scene[State], text: str) -> Reading:
    text = _PASSED_OVER.sub("", text)
    state, words = scene.state, TaskWords(scene, text)
    said, scores, obstacle = words.said, words.scores, words.likeliest
    if says(said, "abandon") or (says(said, "abort") and max(scores.values()) < TAG):
        return Reading(c.Abort(), remark=WALKING_AWAY, plain=True)
    named = words.operative(obstacle.id)
    helper = words.helper(obstacle.id)
    own = [who for who, each in enumerate(state.crew) if each.alias not in scene.companions and who != helper] or [
        state.acting
    ]
    fits = {who: words.aspects(who, obstacle.id) for who in (own if named is None else [named])}
    # "I" is whoever is acting, unless the deed is plainly another's.
    who = max(fits, key=lambda who: (total(fits[who]) + _MINE * (who == state.acting), -who))
    aspects = figuring(fits[who])
    sheet = " ".join(f"{each.text} {aspect_words(each)[0]}" for each in state.crew[who].aspects if each.id in aspects)
    earned = max(fits[who].values()) >= PLAIN or 1 in said.naming(sheet, loosely=False).values()
    last, repeats = state.task, says(said, "again") and not aspects and len(said.words) < 9
    if repeats and last and last.obstacle.id == obstacle.id and named in (None, last.operative):
        return as_task(scene, obstacle.id, last.operative, last.aspects, text)
    pointed = contest(words.pointing)
    aimed = max(pointed.values()) >= (TAG if said.is_chatter else 1)
    doing = (
        aspects or named is not None or said.is_first_person or any(map(said.places, keywords().approaches.values()))
    )
    doing = doing or (len(scores) == 1 and len(said.words) > 2 and not said.is_chatter)
    if not aimed and (said.is_chatter or not doing):
        return Reading(
            None, said.is_chatter, f"I hear no task in that. {_in_the_way(scene)} Say which you take on, and how."
        )
    near = keys.Obstacle(obstacle.id).stem == scene.near
    clear = len(scores) == 1 or lead(scores) >= _CLEAR or (near and scores[obstacle.id] == max(scores.values()) > 0)
    by_name = [each for each, found in words.pointing.items() if NAME in found.values()]
    clear = clear or by_name == [obstacle.id]
    goal_first = GOAL_ID not in scores and pointed[GOAL_ID] > max(scores[obstacle.id], _MENTION)
    goal_first = goal_first and (GOAL_ID in by_name or (len(scores) > 1 and not earned))
    # A deed that names nothing is for whatever stands next on the route.
    ahead = earned and obstacle == state.open_obstacles[0]
    likely = clear or (lead(words.ranks) >= _CLEAR and scores[obstacle.id] >= _MENTION)
    if not (likely or near or ahead) and (goal_first or words.ranks[obstacle.id] < (_MENTION if aspects else TAG)):
        reading = as_task(scene, UNCHOSEN, who, aspects, text)
        return reading._replace(remark="The goal comes last. " * goal_first + reading.remark, earned=earned)
    lent = None if helper in (None, who) else words.lent(helper or 0, who, obstacle.id)
    reading = as_task(scene, obstacle.id, who, aspects, text, lent)
    remark = "The goal comes last. " * goal_first + "I am guessing at the obstacle. " * (not likely) + reading.remark
    return reading._replace(
        sure=reading.sure and clear and bool(figuring(fits[who], guess=False)),
        remark=remark.strip(),
        aimed=clear and words.names(obstacle),
        earned=earned,
    )


def as_task(
    scene: Scene[State], obstacle_id: int, who: int, aspects: Sequence[int], words: str, lent: Help | None = None
) -> Reading:
    """Aspects are earned by describing, so a task that has too few is a question, and is never padded."""
    state, operative = scene.state, scene.state.crew[who]
    draft = c.Attempt(
        obstacle_id, tuple(aspects), operative=None if who == state.acting else who, help=lent, words=words
    )
    obstacle = next((each for each in state.open_obstacles if each.id == obstacle_id), None)
    if obstacle is None:
        return Reading(draft, False, f"Which obstacle does that get you past? {_in_the_way(scene)}", draft=True)
    trying = f"{operative.alias} can try that on {screens.obstacle_name(scene.words, obstacle.id)}"
    unused = [each for each in operative.aspects if each.id not in aspects]
    unused.sort(key=lambda each: each.approach != approach_of(obstacle.card))
    how = f"How would {listing((each.text for each in unused), 'or')} help?"
    if not aspects:
        return Reading(draft, False, f"{trying}, but it takes an aspect to draw a card. {how}", draft=True)
    task, due = described_task(state, obstacle, who, sorted(aspects), words).but(help=lent), surprises_due(state)
    cards = len(aspects) + extra_cards(obstacle, lent)
    offered = "" if lent else _offer_of_help(scene, who, obstacle)
    if cards <= due and unused:
        earning = f"{trying}, with {counted(len(aspects), 'card')} for {screens.aspect_list(operative, aspects)}."
        coming = "A surprise is" if due == 1 else "Two surprises are"
        more = counted(due + 1 - cards, "more aspect")
        return Reading(task, False, f"{earning} {coming} coming, so you need {more}. {how}{offered}", draft=True)
    helping = listing((each.text for each in unused[:3]), "or")
    short = unused and cards < sensible_draw(state)
    return Reading(task, invitation=f"Would {helping} help too? Say how, for another card.{offered}" if short else "")


def _offer_of_help(scene: Scene[State], who: int, obstacle: Obstacle) -> str:
    state = scene.state
    if not (lent := deeds.offer(state, who, obstacle)):
        return ""
    helper, turn = state.crew[lent.operative], state.task.number if state.task else 0
    aspect, voice = helper.aspects[lent.aspect - 1], deeds.voice_of(state, helper.alias)
    how = next((f"I could {each}." for each in deeds.deeds(state, aspect, obstacle)), f"My bit: {aspect.text}.")
    says = f"{voice.offers[turn % len(voice.offers)]} {how}" if voice else how
    return f" {helper.alias} offers: “{says}” Say “{helper.alias} helps” to take it."


def relief(state: State) -> str:
    """What returning a card is good for."""
    return " for 1 less suspicion" if state.limit else " to the deck"


def says(said: Sentence, move: str) -> bool:
    return bool(said.places(keywords().moves.get(move, "")))


def _in_the_way(scene: Scene[State]) -> str:
    return f"In the way: {listing(screens.obstacle_name(scene.words, each.id) for each in scene.state.open_obstacles)}."


def _expected(scene: Scene[State]) -> list[str]:
    state = scene.state
    texts = [words for each in state.table for words in _described(scene, each)[:2]]
    texts += [*keywords().approaches.values(), *(operative.alias for operative in state.crew)]
    for aspect in (aspect for operative in state.crew for aspect in operative.aspects):
        texts += [aspect.text, aspect_words(aspect)[0]]
    return texts


def _described(scene: Scene[State], obstacle: Obstacle) -> tuple[str, str, str]:
    key = keys.Obstacle(obstacle.id)
    return scene.words[key.name], scene.words[key.tags], scene.words[key.finding]


def _at_obstacle(scene: Scene[State], obstacle: Obstacle, said: Sentence, means: set[int]) -> Evidence:
    name, tags, finding = _described(scene, obstacle)
    prize = scene.words[keys.TARGET] if obstacle.goal else ""
    found = strongest(said.naming(f"{name} {prize}", NAME), said.naming(tags, TAG), said.naming(finding, _MENTION))
    there = scene.names.get(keys.Obstacle(obstacle.id).stem, "")
    proper = " ".join(re.findall(r"(?<=[^.] )[A-Z][a-z]+", f"{finding}, {there}"))
    found = strongest(found, said.naming(there, 2, loosely=False), said.naming(proper, NAME, loosely=False))
    found = strongest(found, said.alluding(f"{name} {finding}", 0.5))
    # "In disguise" says how, even if one of the obstacles is in disguise too.
    found |= {place: found[place] / 2 for place in means if 0 < found.get(place, 0) < NAME}
    # "My trunk of wigs" is kit, even with a wall of trunks in the way.
    return {place: weight / 3 if said.is_owned(place) else weight for place, weight in found.items()}


def _named(state: State, said: Sentence, obstacle: Evidence) -> list[int]:
    """In the order named: in "Wren waits while Fuse watches", it is Wren's task."""
    found = []
    for who, operative in enumerate(state.crew):
        places = said.naming(operative.alias, loosely=False)
        found += [(place, who) for place in places if not said.is_noun(place) and obstacle.get(place, 0) < NAME]
    return list(dict.fromkeys(who for _, who in sorted(found)))
