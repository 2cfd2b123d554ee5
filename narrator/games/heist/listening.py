"""What the GM of a heist says when asked. It is all from what the players can see."""

from engine.heist import keys
from engine.heist.state import State
from engine.keys import Key
from narrator.base.text import as_sentence, listing
from narrator.games.heist import answers, hints, screens
from narrator.games.heist.explaining import STANDING, explain, odds
from narrator.games.heist.stakes import stakes
from narrator.games.heist.task_reading import read_task
from narrator.kit.turn import Scene
from narrator.kit.understanding import Listener, Reading, Spoken


def _pressed(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    state, key = scene.state, keys.Obstacle.of(Key(source))
    in_the_way = key and state.phase == "run" and any(each.id == key.number for each in state.open_obstacles)
    return read_task(scene.but(near=source), spoken.text) if in_the_way and not (spoken.asks or spoken.idle) else None


def _threads(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    if state.result:
        return [f"The job was {state.result}, and there is always another."]
    threads = [f"For {words[keys.CLIENT]}: {as_sentence(words[keys.GOAL])}"]
    uncovered = ("", "sign", "hint", "truth")[state.story.plot.uncovered]
    threads += filter(None, map(words.get, (keys.twist(uncovered), keys.way_out("setup"))))
    threads += [f"It has cost you {screens.price_list(state, words)}."] if state.costs else []
    standing = listing(screens.obstacle_name(words, each.id) for each in screens.in_order(state))
    return [*threads, "You are still casing the place." if state.phase == "plan" else f"Still in the way: {standing}."]


def _dossier(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    facts = [
        f"{each.alias}, of the crew: " + "; ".join(f"{one.text} ({one.approach.title()})" for one in each.aspects) + "."
        for each in state.crew
    ]
    facts += [f"The job: {words[keys.BRIEFING]}", f"The place: {words[keys.SETTING]}"]
    standing = {each.id for each in state.table}
    for number in range(1, state.findings + 2):
        key = keys.Obstacle(number)
        facts.append(
            f"An obstacle, {words[key.name]}: {words[key.finding]}"
            if number in standing
            else f"The crew has got past {words[key.name]}."
        )
        if number in standing and (plan := words.get(key.plan)):
            facts.append(f"The crew's plan for {words[key.name]}: {as_sentence(plan)}")
    facts += [f"The crew has paid a price: {screens.price(words, number + 1)}." for number in range(state.costs)]
    mood = (
        "Nobody suspects a thing.",
        "Something has gone slightly wrong.",
        "Somebody is curious.",
        "The alarm has rung.",
        "The police are here.",
    )
    lasting = [keys.adversary("method"), keys.way_out("setup"), *map(keys.twist, ("sign", "hint", "truth"))]
    return [*facts, *filter(None, map(words.get, lasting)), mood[state.consequences]]


LISTENER: Listener[State] = Listener(
    answers=answers.ANSWERS,
    standing=STANDING,
    explain=explain,
    odds=odds,
    hint=hints.hint,
    choice=hints.choice,
    prospects=hints.prospects,
    time_to_go=hints.time_to_go,
    hidden=lambda scene, spoken, source: answers.guarded(scene, spoken.text) if source is None else "",
    pressed=_pressed,
    threads=_threads,
    dossier=_dossier,
    stakes=stakes,
)
