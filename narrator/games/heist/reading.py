"""Reading a plain sentence, a bare card or a bare id as a move."""

from engine.cards import FACE_DOWN, Card
from engine.game import Command
from engine.heist import commands as c
from engine.heist.legal import best_placed, legal, sensible_task
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.state import TOPICS, Obstacle, State
from engine.refusal import Refusal
from narrator import typed
from narrator.games.heist.cue_words import cue_words
from narrator.games.heist.tables import tables
from narrator.games.heist.task_line import spell_task
from narrator.games.heist.task_reading import WALKING_AWAY, read_task
from narrator.games.protocol import Scene
from narrator.matching import overlap, stems
from narrator.understanding.protocol import Reading
from narrator.understanding.sentence import MAX_WORDS, Sentence


def nearest_job(words: str) -> str | None:
    said = stems(words)
    scores = {kind: overlap(said, kind, job.tags) for kind, job in tables().jobs.items()}
    best = max(scores, key=lambda kind: scores[kind])
    return best if scores[best] else None


def as_card(text: str) -> Card | None:
    try:
        return typed.card(text)
    except Refusal:
        return None


def shorthand(scene: Scene[State], text: str) -> str | None:
    state = scene.state
    if card := as_card(text):
        if state.phase == "task":
            return f"/play {card}" if state.facing else f"/surprise {card}"
        if state.options.physical and state.phase in ("plan", "run"):
            return f"/goal {card}" if state.table[0].card == FACE_DOWN else f"/legwork {card}"
    for obstacle in state.open_obstacles if state.phase == "run" else ():
        if text == str(obstacle.id):
            return undecided(scene, obstacle)
    return None


def sent(scene: Scene[State], obstacle: Obstacle) -> int:
    """Who the player would send. With companions, they have only the one."""
    return scene.state.acting if scene.companions else best_placed(scene.state, obstacle)


def undecided(scene: Scene[State], obstacle: Obstacle) -> str:
    """A sensible task with the draw left open, so that its odds are shown first."""
    task = sensible_task(scene.state, obstacle, sent(scene, obstacle))
    return spell_task(scene.state, task.model_copy(update={"draw": None}))


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.phase == "run":
        return read_task(scene, sentence)
    said = Sentence(sentence, [*cue_words().topics.values(), *cue_words().moves.values()])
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
    return bool(said.places(cue_words().moves.get(move, "")))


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
    topics = {topic: len(said.places(cue_words().topics.get(topic, ""))) for topic in TOPICS}
    topic = max(TOPICS, key=lambda topic: topics[topic])
    # "I watch the guards" is legwork to be done; "The guards change at ten" is its finding.
    doing = said.words[:1] in (["i"], ["we"], ["let"]) or len(said.words) < 4
    if doing and not topics[topic] and _says(said, "abort"):
        return Reading(c.Abort(), remark=WALKING_AWAY)
    ready = state.findings >= findings_needed(state)
    if (ready and not topics[topic] and _says(said, "go")) or state.findings == MAX_FINDINGS:
        return Reading(c.Go())
    return Reading(c.Legwork(topic=topic if topics[topic] else None, words="" if doing else said.text))


READING = weigh
