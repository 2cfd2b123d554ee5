"""Reading a plain sentence, a bare card or a bare id as a move."""

from engine.cards import FACE_DOWN, Card, suit_of
from engine.game import Command
from engine.heist import commands as c
from engine.heist.legal import best_placed, sensible_draw, sensible_task
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.state import TOPICS, Obstacle, Operative, State, approach_of
from engine.refusal import Refusal
from narrator import typed
from narrator.content import table
from narrator.games.heist.tables import tables
from narrator.games.heist.task_line import spell_task
from narrator.games.protocol import Scene
from narrator.matching import overlap, stems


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


def read(scene: Scene[State], sentence: str) -> Command:
    state = scene.state
    if state.phase == "plan":
        return _planning(state, sentence)
    if state.phase == "run":
        return _task(scene, sentence)
    raise Refusal(_INSTEAD[state.phase])


_INSTEAD = {
    "task": "The cards are out, so they decide now: /play one, or /concede.",
    "settle": "First settle the beaten obstacle's card: /keep it or /return it.",
    "over": "This job is over. Take the /next one, or /quit.",
}


def _cues(said: set[str], group: str) -> dict[str, int]:
    return {name: len(said & stems(*words)) for name, words in table("heist", "cues")[group].items()}


def _planning(state: State, sentence: str) -> Command:
    said = stems(sentence)
    topics = _cues(said, "topics")
    topic = max(TOPICS, key=lambda topic: topics[topic])
    ready = state.findings >= findings_needed(state)
    if (ready and not topics[topic] and _cues(said, "moves")["go"]) or state.findings == MAX_FINDINGS:
        return c.Go()
    # "I watch the guards" is legwork to be done; "The guards change at ten" is its finding.
    doing = sentence.lower().split()[0].split("'")[0] in ("i", "we", "let") or len(sentence.split()) < 4
    return c.Legwork(topic=topic if topics[topic] else None, words="" if doing else sentence)


def _task(scene: Scene[State], sentence: str) -> c.Attempt:
    state, said = scene.state, stems(sentence)

    def pointed_at(obstacle: Obstacle) -> int:
        name, tags, finding = (scene.words[f"obstacle.{obstacle.id}.{field}"] for field in ("name", "tags", "finding"))
        return 3 * overlap(said, name, [tags]) + len(said & stems(finding))

    manners = _cues(said, "approaches")

    obstacle = max(state.open_obstacles, key=lambda each: (pointed_at(each), manners.get(approach_of(each.card), 0)))
    own = [who for who, operative in enumerate(state.crew) if operative.alias not in scene.companions]
    named = [who for who, operative in enumerate(state.crew) if said & stems(operative.alias)]
    who = max(named or own, key=lambda who: (len(_used(state.crew[who], said)), who == state.acting))
    aspects = _used(state.crew[who], said) or tuple(
        aspect.id for aspect in state.crew[who].aspects if manners[aspect.approach]
    )
    if not aspects:
        return sensible_task(state, obstacle, who).model_copy(update={"words": sentence})
    free = sum(aspect.id in aspects for aspect in state.crew[who].aspects_in(suit_of(obstacle.card)))
    draw = min(len(aspects), max(sensible_draw(state), free))
    other = None if who == state.acting else who
    return c.Attempt(obstacle=obstacle.id, aspects=aspects, draw=draw, operative=other, words=sentence)


def _used(operative: Operative, said: set[str]) -> tuple[int, ...]:
    tags = {aspect.text: aspect.tags for aspect in tables().crew.aspects}
    return tuple(aspect.id for aspect in operative.aspects if overlap(said, aspect.text, tags.get(aspect.text, ())))
