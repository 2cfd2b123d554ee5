"""What the GM of a mission says of how things stand. Nothing here reads the truth."""

import re
from collections.abc import Callable

from engine.lacuna import keys
from engine.lacuna.state import State
from engine.lacuna.wording import Wording
from narrator.base.text import as_sentence, capital, counted, listing
from narrator.games.lacuna import board, guarding, marks, naming, screens
from narrator.kit.screen import Screen, paragraph
from narrator.kit.turn import Scene

Answer = Callable[[Scene[State], str], Screen | None]

_TO_THEM = re.compile(r"\b(?:do|did|were|are|have) you\b|\byour\b", re.IGNORECASE)  # It is for a suspect to answer.
_LORE = {
    "dream": "Your body is asleep on a Company couch, with Control watching its pulse. This is Blue City, where "
    "everybody goes when they dream, and it is real enough to hurt you.",
    "dreamer": "Blue City is everybody's dream at once, and nobody's in particular. Sleepers drift through it and "
    "forget. Personalities live here, and take it for the only world there is.",
    "client": "You are a Mystery Agent of the Company, which sends people into Blue City to remove Hostile "
    "Personalities. Control, the voice on your radio, gives the orders.",
    "pay": "The Company pays a small weekly wage, and Commendation Points for good work.",
    "mentor": "An old hand of the Company, who showed you the city in your first year and is still owed favours all "
    "over it. The name, and how you parted, are yours to choose.",
    "radio": "Yes. Control always finds a line to you, even if it has to ring a telephone as you pass.",
    "getaway": "You leave by ejecting: Control wakes you on your couch.",
}


def _case(scene: Scene[State], question: str) -> Screen:
    mission = scene.state.solo
    clues = board.clues(mission, scene.words) or paragraph("You have no evidence yet.")
    return [*clues, *board.full(mission, scene.words)]


def _mission(scene: Scene[State], question: str) -> Screen:
    told = (scene.words.get(key, "") for key in (keys.BRIEFING, keys.Scene(1).text))
    task = "Find out which suspect is Hostile and where it hides, subdue it, and eject."
    return paragraph(*map(as_sentence, filter(None, told)), task)


def _suspects(scene: Scene[State], question: str) -> Screen:
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    if len(naming.suspects_in(scene, question)) == 1 and not re.match(r"wh", question, re.IGNORECASE):
        return paragraph(guarding.standing(scene, question))
    cleared = [each.id for each in mission.board.suspects if each.id not in mission.suspects]
    left = f"The board clears {saying.who(*cleared)}, which leaves {saying.who(*mission.suspects)}." if cleared else ""
    return [*board.introductions(mission, scene.words), *paragraph(left or "None of them is crossed off yet.")]


def _places(scene: Scene[State], question: str) -> Screen:
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    gone = [each for each in range(1, len(mission.board.places) + 1) if each not in mission.places]
    named = naming.place_in(scene, question)
    why = (each for each in mission.clues if each.kind == "either" or (each.kind, each.about) == ("where", named))
    if named in mission.places and (told := guarding.standing(scene, question)):
        return paragraph(told)
    return paragraph(
        f"It may still be hiding in {naming.places_left(scene)}.",
        f"You have ruled out {saying.where(*gone)}." if gone else "Nowhere is ruled out yet.",
        *(f"A clue said: {saying.piece(each)}" for each in why if named in gone),
    )


def _filed(*kinds: str, nothing: str) -> Answer:
    """What the evidence of these kinds says of one suspect, or of them all."""

    def answer(scene: Scene[State], question: str) -> Screen | None:
        mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
        pieces = [capital(saying.piece(each)) for each in mission.evidence if each.kind in kinds]
        if len(naming.suspects_in(scene, question)) < 2 and (suspect := guarding.meant(scene, question)):
            return paragraph(guarding.on_file(scene, suspect, *kinds))
        return [block for each in pieces or [nothing] for block in paragraph(each)]

    return answer


def _said(scene: Scene[State], question: str) -> Screen | None:
    suspect = scene.state.solo.is_a_case and naming.suspect_in(scene, question)
    return paragraph(guarding.on_file(scene, suspect, "account", "log")) if suspect else None


def _marks(scene: Scene[State], question: str) -> Screen | None:
    if said := guarding.of_a_mark(scene, question):
        return paragraph(said)
    if marks.named(scene, question) or not re.search(r"mark|match|sign|trace|have|has|had", question, re.IGNORECASE):
        return None
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    traces = [each.about for each in mission.clues if each.kind == "who"]
    return paragraph(
        f"The Hostile Personality is known by {saying.marks(*traces)}."
        if traces
        else "You have found none of the Hostile Personality's marks yet.",
        *(
            f"{capital(saying.who(each.id))} has {saying.marks(*each.marks)}."
            for each in mission.board.suspects
            if each.marks
        ),
        "What follows is for you to work out." * ("match" in question),
    )


def _unmet(scene: Scene[State], question: str) -> Screen:
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    met = [each.id for each in mission.board.suspects if mission.has_met(each.id)]
    unmet = [each.id for each in mission.board.suspects if each.id not in met]
    unheard = [each for each in met if mission.is_a_case and not mission.knows("account", each)]
    return paragraph(
        f"You have met {saying.who(*met)}." if met and unmet else "",
        f"You have yet to meet {saying.who(*unmet)}." if unmet else "You have met them all.",
        f"You have had no account from {saying.who(*unheard, last='or')}." if unheard else "",
    )


def _turns(scene: Scene[State], question: str) -> Screen | None:
    left = f"You have {counted(scene.state.solo.turns_left, 'turn')} left. Most checks take one, and talk is free."
    return paragraph(left) if scene.state.clock_runs else None


def _standing(scene: Scene[State], question: str) -> Screen:
    agent = scene.state.agent
    return [
        *screens.hearts(scene.state),
        *paragraph(f"{agent.name} has {agent.cp} CP, and Static is {scene.state.static}."),
    ]


def _hurt(scene: Scene[State], question: str) -> Screen:
    lost = [each.name for each in scene.state.agents if each.dice != each.full]
    said = f"The sheet shows dice lost by {listing(lost)}." if lost else "Shaken at worst: no dice have been lost."
    return [*paragraph(said), *screens.hearts(scene.state)]


def _inventory(scene: Scene[State], question: str) -> Screen:
    issued = "You have a suit, a radio to Control, and the Lacuna Device. Anything more has to be requisitioned."
    return [*paragraph(issued), *screens.sheets(scene)]


def _lore(said: str) -> Answer:
    return lambda scene, question: paragraph(said)


def _on_a_mission(answer: Answer) -> Answer:
    return lambda scene, words: answer(scene, words) if scene.state.mission and not _TO_THEM.search(words) else None


_OF_THE_CASE: dict[str, Answer] = {
    "job": _mission,
    "found": _case,
    "obstacles": _case,
    "suspects": _suspects,
    "places": _places,
    "alibi": _filed("account", "log", "judged", nothing="You have heard no alibis yet. Question a suspect for one."),
    "haunts": _filed("haunts", nothing="You know nobody's haunts yet. Ask one suspect about another."),
    "said": _said,
    "marks": _marks,
    "guilt": lambda scene, question: paragraph(
        guarding.guarded(scene, question) or guarding.finding_out(scene, "who", question)
    ),
    "unmet": _unmet,
    "turns": _turns,
}
ANSWERS: dict[str, Answer] = {
    **{intent: _on_a_mission(answer) for intent, answer in _OF_THE_CASE.items()},
    **{intent: _lore(said) for intent, said in _LORE.items()},
    "heart": _standing,
    "hurt": _hurt,
    "inventory": _inventory,
    "sheet": lambda scene, question: screens.sheets(scene),
}
