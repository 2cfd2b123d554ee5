"""Reading a plain sentence, a bare card or a bare id as a move."""

from typing import Any

from engine.game import Command
from engine.heist import commands as c
from engine.heist import keys
from engine.heist.legal import described_task, legal
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.state import TOPICS, State
from narrator.base.schemas import Shape, list_of, one_of
from narrator.base.text import excerpt
from narrator.games.heist import screens
from narrator.games.heist.tables import keywords
from narrator.games.heist.task_reading import WALKING_AWAY, read_task
from narrator.kit.parsing import as_card
from narrator.kit.sentence import MAX_WORDS, Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_DESCRIPTION = 160


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.phase == "run":
        return read_task(scene, sentence)
    said = Sentence(sentence, [*keywords().topics.values(), *keywords().moves.values()])
    if state.phase == "plan":
        return _planning(state, said)
    meant = [move for move in legal(state) if _asks_for(said, move)]
    if len(meant) == 1:
        return Reading(meant[0])
    return Reading(None, remark=_INSTEAD[state.phase])


_INSTEAD = {
    "task": "The cards are out, so they decide now: /play one, or /concede.",
    "settle": "First settle the beaten obstacle's card: /keep it or /return it.",
    "over": "This job is over. Take the /next one, or /quit.",
}
_MOVES: dict[type[Command], str] = {
    c.Concede: "concede",
    c.Keep: "keep",
    c.Return: "return",
    c.NextJob: "next",
    c.Splurge: "splurge",
}


def _says(said: Sentence, move: str) -> bool:
    return bool(said.places(keywords().moves.get(move, "")))


def _asks_for(said: Sentence, move: Command) -> bool:
    if isinstance(move, c.Play):
        parts = said.text.strip(".!").split()[:MAX_WORDS]
        return any(as_card(" ".join(parts[n : n + size])) == move.card for n in _card_starts(parts) for size in (1, 3))
    if isinstance(move, c.Train):
        return _says(said, "train") and bool(said.places(move.approach))
    return _says(said, _MOVES.get(type(move), ""))


def _card_starts(parts: list[str]) -> list[int]:
    # In a sentence these are words, not aces.
    return [n for n, part in enumerate(parts) if part.lower() not in ("as", "ah", "ad")]


def _planning(state: State, said: Sentence) -> Reading:
    topics = {topic: len(said.places(keywords().topics.get(topic, ""))) for topic in TOPICS}
    topic = max(TOPICS, key=lambda topic: topics[topic])
    # "I watch the guards" is legwork to be done; "The guards change at ten" is its finding.
    doing = said.words[:1] in (["i"], ["we"], ["let"]) or len(said.words) < 4
    if doing and not topics[topic] and _says(said, "abort"):
        return Reading(c.Abort(), remark=WALKING_AWAY)
    ready = state.findings >= findings_needed(state)
    if (ready and not topics[topic] and _says(said, "go")) or state.findings == MAX_FINDINGS:
        return Reading(c.Go())
    return Reading(c.Legwork(topic=topic if topics[topic] else None, words="" if doing else said.text))


def question(scene: Scene[State], sentence: str) -> Question | None:
    state = scene.state
    if state.phase != "run":
        return None
    # Models pick a name far better than the number beside it.
    obstacles = by_name((screens.obstacle_name(scene.words, each.id), each) for each in state.open_obstacles)
    own = {each.alias: who for who, each in enumerate(state.crew) if each.alias not in scene.companions}
    crew = [state.crew[who] for who in own.values()]

    def reading(answer: Any) -> Reading:
        who = own[answer.operative]
        held = {aspect.text: aspect.id for aspect in state.crew[who].aspects}
        aspects = sorted({held[text] for text in answer.aspects})
        return Reading(described_task(state, obstacles[answer.obstacle], who, aspects, sentence))

    texts = list(dict.fromkeys(aspect.text for operative in crew for aspect in operative.aspects))
    aspects = list_of(one_of(texts), max_length=len(texts))
    answer = Shape(obstacle=one_of([*obstacles, "none"]), operative=one_of(own), aspects=aspects)
    described = {
        name: excerpt(scene.words[keys.Obstacle(each.id).finding], _DESCRIPTION) for name, each in obstacles.items()
    }
    return Question({"obstacles": described, "crew": crew}, answer, reading)


READER = Reader(weigh, question)
