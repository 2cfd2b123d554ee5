"""All that is hidden in a case, for a GM's screen and for the prep sheet."""

from engine.keys import Words
from engine.lacuna import case, house, keys
from engine.lacuna.case_story import secret_of
from engine.lacuna.staging import named
from engine.lacuna.state import Mission, State
from engine.lacuna.tables import Tables, find
from engine.lacuna.wording import Wording
from engine.refusal import Refusal
from narrator.base.text import capital, fill
from narrator.games.lacuna.tables import tables_of
from narrator.kit.improv import Item
from narrator.kit.screen import Screen, Toned, line
from narrator.kit.turn import Scene


def is_open(state: State) -> bool:
    return state.options.gm == "human" and state.mission is not None


def screen(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    if state.options.gm != "human":
        raise Refusal("The engine is the GM of this session, and keeps the truth until the debrief.")
    if not state.mission:
        raise Refusal("In free play the truth is yours to make up. To run a case, start with --gm human --case.")
    items = [*answers(state.mission, words, tables_of(state)), *files(state.mission, words)]
    return [line(Toned(lead, "strong"), f" {text} {aside}".rstrip(), indent=2, hang=2) for lead, text, aside in items]


def filled(text: str, words: Words, name: str = "") -> str:
    """A table's words as they would be told."""
    return capital(fill(named(text, "{_name}"), lambda key: name if key == "_name" else words.get(key)))


def secret(mission: Mission, words: Words, tables: Tables) -> str:
    return filled((mission.scenario and mission.scenario.secret) or secret_of(tables, mission), words)


def answers(mission: Mission, words: Words, tables: Tables) -> list[Item]:
    truth, saying = mission.truth, Wording(words.__getitem__)
    name, person = saying.who(truth.hostile), tables.person(mission.board.suspects[truth.hostile - 1].entry)
    lair = find(tables.hideouts, mission.board.places[truth.lair - 1])
    lie = case.account(truth, truth.hostile)
    against = [each.about for each in case.against_the_lie(truth)]
    return [
        Item(f"It is {name}.", filled(person.unmasked, words, name) if person else ""),
        Item(f"It hides in {saying.where(truth.lair)}.", filled(lair.lair, words) if lair else ""),
        Item(
            "Its lie:",
            f"that it was {saying.claim(lie)}.",
            f"The account of {saying.who(*against, last='or')} breaks it.",
        ),
        *([Item("Its weakness:", filled(person.weakness, words, name))] if person else []),
        Item("The secret:", secret(mission, words, tables)),
    ]


def files(mission: Mission, words: Words) -> list[Item]:
    truth, saying, items = mission.truth, Wording(words.__getitem__), []
    for suspect, file in enumerate(truth.files, 1):
        was = "Claims to have been" if suspect == truth.hostile else "Was"
        claim = f"{was} {saying.claim(case.account(truth, suspect))}."
        said = f"{claim} Marks: {saying.marks(*file.marks)}. Haunts: {saying.where(*file.haunts)}."
        logged = "Control's log confirms it." if file.logged else "Not in Control's log."
        items.append(Item(f"{capital(words[keys.Suspect(suspect).name])}.", said, logged))
    either = f"{saying.where(*case.either(truth, 'trace').among, last='or')} narrows it to those two"
    traces = saying.marks(*truth.files[truth.hostile - 1].marks)
    return [
        *items,
        Item("Searches.", f"A search of {either}. Any other place is found empty."),
        Item("Traces.", f"A scene can turn up either of its {house.MARKS_EACH} marks, {traces}."),
    ]
