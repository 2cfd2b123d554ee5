"""Reading a plain sentence, a bare card or a bare id as a move."""

import re
from typing import Any

from engine.game import Command
from engine.heist import commands as c
from engine.heist import keys
from engine.heist.answers import fit, fitting
from engine.heist.edges import check_flashback, check_plan
from engine.heist.legal import legal
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.score import affordable
from engine.heist.state import TOPICS, State
from narrator.base.matching import stems
from narrator.base.schemas import Shape, list_of, one_of
from narrator.base.text import counted, excerpt, listing
from narrator.games.heist import screens
from narrator.games.heist.amending import amend
from narrator.games.heist.aspects import TAG
from narrator.games.heist.tables import keywords
from narrator.games.heist.task_reading import WALKING_AWAY, TaskWords, as_task, read_task, says
from narrator.kit.parsing import as_card, number
from narrator.kit.sentence import MAX_WORDS, Sentence, contest
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_DESCRIPTION = 160
_SUITS = {"S": "spade", "C": "club", "D": "diamond", "H": "heart"}
_FLASHBACK = re.compile(r"\bflash ?back\b(?: to)?\W*", re.IGNORECASE)
_EDGE = re.compile(
    r"(?:^|\b(?:spend|burn|us|put|cash|blow|play)\w*(?: in)? "
    r"(?:an?|one|another|(?:one of )?(?:my|our|those|the(?= edges))(?: \w+)?) )edges?(?: things?)?"
    r"(?:$|[:,.!]| (?:on|for|into|against) (?P<named>[^:,.;]*)[:,.;]?| (?:to|here|now|so|and|by)\b)\W*",
    re.IGNORECASE,
)
_SHORT_NAME = 5


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.phase in ("plan", "run") and (spent := _spending(scene, sentence)):
        return spent
    if state.phase == "run":
        return read_task(scene, sentence)
    said = Sentence(sentence, [*keywords().topics.values(), *keywords().moves.values()])
    if state.phase == "plan":
        return _planning(scene, said)
    meant = [move for move in legal(state) if _asks_for(said, move)]
    if state.phase == "over" and len(meant) > 1:
        meant = [move for move in meant if not isinstance(move, c.NextJob)]
    if state.phase == "settle" and len(meant) > 1:
        meant = [min(meant, key=lambda move: said.places(keywords().moves[_MOVES[type(move)]]))]
    if len(meant) == 1:
        return Reading(meant[0], plain=True)
    if state.facing and not state.options.physical and not meant:
        # The cards are out, so the best of them says whether the deed works.
        card = fitting(state.hand, state.facing)[0]
        cost = "cleanly" if fit(card, state.facing) == "clean" else "at a cost"
        return Reading(c.Play(card, words=sentence), remark=f"Your best card for that is {card}, which does it {cost}.")
    if state.phase == "settle" and (deed := read_task(scene, sentence)).command and (deed.aimed or deed.earned):
        first = "First, the beaten obstacle's card. I would keep it, or you can return it for 1 less suspicion."
        return Reading(c.Keep(), remark=first, earned=deed.earned, aimed=deed.aimed, waits=True)
    if state.phase == "over" and says(said, "train"):
        can = listing((each.title() for each in affordable(state.operative) if state.result == "won"), "or")
        return Reading(
            None, remark=f"Say which to train: {can}." if can else "You have too few cards of any one suit to train."
        )
    return Reading(None, remark=_INSTEAD[state.phase])


def _spending(scene: Scene[State], sentence: str) -> Reading | None:
    """An edge buys a flashback straight after a failure, and a plan at any other time."""
    state, edge, flashback = scene.state, _EDGE.search(sentence), _FLASHBACK.search(sentence)
    asked = edge or (flashback if state.phase == "run" else None)
    if not (asked or (state.may_flash_back and says(Sentence(sentence), "earlier"))):
        return None
    named = (edge and edge["named"]) or ""
    words = sentence
    if asked and len(named.split()) <= _SHORT_NAME:
        words = max(sentence[asked.end() :], sentence[: asked.start()] * (not named), key=len).strip(" ,")
    plan = _edge(scene, named, words or sentence) or _edge(scene, sentence, sentence)
    elsewhere = named and isinstance(plan, c.Plan) and state.task and plan.obstacle != state.task.obstacle.id
    if state.may_flash_back and not elsewhere:
        return Reading(c.Flashback(words=words), plain=True)
    if not state.edges or (flashback and not edge and not (plan and says(Sentence(sentence), "earlier"))):
        check_flashback(state)
    if not isinstance(plan, c.Plan):
        example = screens.obstacle_name(scene.words, state.table[-1].id)
        return Reading(None, remark=f"An edge goes on one obstacle. Say which, as in: I spend an edge on {example}.")
    check_plan(state, plan)
    remark = "A flashback follows a failure, so I take that as a plan." if flashback else ""
    return Reading(plan.but(words=words), remark=remark, plain=True)


def _edge(scene: Scene[State], named: str, words: str) -> Command | None:
    state = scene.state
    if named.isdecimal():
        return c.Plan(number(named, "an obstacle's id"), words=words)
    if not (words and state.edges and state.phase in ("plan", "run")):
        return None
    scores = contest(TaskWords(scene, named or words).pointing)
    near = next((each.id for each in state.table if keys.Obstacle(each.id).stem == scene.near), None)
    best = max(scores, key=lambda each: scores[each])
    # A plan that names nothing is for whatever was just being talked about.
    chosen = best if scores[best] >= TAG else None if named else near
    taken = not named and any(each.planned for each in state.table if each.id == chosen)
    return c.Plan(chosen, words=words) if chosen and not taken else None


_INSTEAD = {
    "task": "The cards are out, so they decide now: name one to play, or concede.",
    "settle": "First settle the beaten obstacle's card: say keep it, for training, or return it, for 1 less suspicion.",
    "over": "This job is over. You can train, splurge, or take the next job.",
}
_MOVES: dict[type[Command], str] = {
    c.Concede: "concede",
    c.Keep: "keep",
    c.Return: "return",
    c.NextJob: "next",
    c.Splurge: "splurge",
}


def _asks_for(said: Sentence, move: Command) -> bool:
    if isinstance(move, c.Play) and said.places(f"play-{_SUITS.get(move.card[-1], 'joker')}") and len(said.words) < 5:
        return True
    if isinstance(move, c.Play):
        parts = said.text.strip(".!").split()[:MAX_WORDS]
        return any(as_card(" ".join(parts[n : n + size])) == move.card for n in _card_starts(parts) for size in (1, 3))
    if isinstance(move, c.Train):
        return says(said, "train") and bool(said.places(move.approach))
    return says(said, _MOVES.get(type(move), ""))


def _card_starts(parts: list[str]) -> list[int]:
    # In a sentence these are words, not aces.
    return [n for n, part in enumerate(parts) if part.lower() not in ("as", "ah", "ad")]


def _planning(scene: Scene[State], said: Sentence) -> Reading:
    state = scene.state
    topics = {topic: len(said.places(keywords().topics.get(topic, ""))) for topic in TOPICS}
    topic = max(TOPICS, key=lambda topic: topics[topic])
    if says(said, "abort") and not topics[topic]:
        return Reading(c.Abort(), remark=WALKING_AWAY, plain=True)
    needed = findings_needed(state) - state.findings
    # "I go in as a cleaner and count the doors" is legwork, and "I go in tonight" is not.
    scouting = topics[topic] or says(said, "legwork") or says(said, "more") or said.places("as")
    going = says(said, "done") or ("go" in said.words[:1] + said.words[-1:] and len(said.words) < 3)
    if going or (says(said, "go") and not scouting) or state.findings == MAX_FINDINGS:
        short = f"Not yet: the job needs {counted(needed, 'more finding')}. Say how you case the place."
        return Reading(c.Go(), plain=True) if needed <= 0 else Reading(None, remark=short, aimed=True)
    legwork = c.Legwork(topic=topic if topics[topic] else None, by=True, words=said.text)
    if said.words[:1] in (["the"], ["there"], ["a"]) and topics[topic] and len(said.words) > 3:
        # "I watch the guards" is legwork to be done; "The guards change at ten" is its finding.
        return Reading(legwork.but(by=False), remark="That would be an obstacle, in your own words.")
    doing = (
        said.is_first_person
        or topics[topic]
        or says(said, "legwork")
        or says(said, "more")
        or any(said.naming(each.alias) for each in state.crew)
    )
    if not doing and len(said.words) < 4:
        return Reading(
            None, sure=False, remark="You are casing the place. Say how you find something out, or ask me anything."
        )
    if state.options.physical:
        return Reading(None, remark=f"Draw a card for it, and name it: /legwork 7H by: {said.text}")
    return Reading(
        legwork,
        remark="That is legwork: a card says what you find out.",
        aimed=bool(topics[topic]) or says(said, "legwork"),
        plain=says(said, "more") and len(said.words) < 6,
    )


def _pockets(scene: Scene[State], thing: str) -> bool:
    """Not the prize, and nothing that is itself in the way."""
    names = (scene.words[keys.Obstacle(each.id).name] for each in scene.state.table)
    return stems(thing).isdisjoint(stems(scene.words[keys.TARGET], "prize")) and not any(
        stems(thing) >= stems(name) for name in names
    )


def _differ(one: Reading, other: Reading) -> bool:
    first, second = one.command, other.command
    if isinstance(first, c.Attempt) and isinstance(second, c.Attempt):
        return first.obstacle != second.obstacle and one.aimed and other.aimed
    if isinstance(first, c.Legwork) and isinstance(second, c.Legwork):
        return bool(first.topic and second.topic and first.topic != second.topic)
    return type(first) is not type(second)


def question(scene: Scene[State], sentence: str) -> Question | None:
    state = scene.state
    if state.phase != "run":
        return None
    # Models pick a name far better than the number beside it.
    obstacles = by_name((screens.obstacle_name(scene.words, each.id), each) for each in state.open_obstacles)
    own = {each.alias: who for who, each in enumerate(state.crew) if each.alias not in scene.companions}
    crew = [state.crew[who] for who in own.values()]

    def reading(answer: Any) -> Reading | None:
        if answer.obstacle not in obstacles:
            return None
        who = own[answer.operative]
        held = {aspect.text: aspect.id for aspect in state.crew[who].aspects}
        aspects = sorted({held[text] for text in answer.aspects})
        return as_task(scene, obstacles[answer.obstacle].id, who, aspects, sentence)

    texts = list(dict.fromkeys(aspect.text for operative in crew for aspect in operative.aspects))
    aspects = list_of(one_of(texts), max_length=len(texts))
    answer = Shape(obstacle=one_of([*obstacles, "none"]), operative=one_of(own), aspects=aspects)
    described = {
        name: excerpt(scene.words[keys.Obstacle(each.id).finding], _DESCRIPTION) for name, each in obstacles.items()
    }
    return Question({"obstacles": described, "crew": crew}, answer, reading)


READER = Reader(weigh, question, amend, lambda state: state.phase in ("plan", "run"), _pockets, _differ, _edge)
