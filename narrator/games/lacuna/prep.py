"""A mission on one page."""

from collections.abc import Callable

from engine.chance import Chance
from engine.game import Command
from engine.lacuna import keys
from engine.lacuna.state import Mission, State
from engine.lacuna.tables import E, find
from narrator.base.text import as_sentence, capital, listing
from narrator.games.lacuna.tables import tables
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.turn import Scene
from narrator.story.improv import sources

STATIC_TIERS = ("low", "rising", "high")
_STATIC_SCORES = ("0 to 10", "11 to 20", "21 up")


def prep(scene: Scene[State], play: Callable[[Command], Scene[State]], chance: Chance) -> PrepSheet:
    mission, words = scene.state.solo, scene.words
    board, truth = mission.board, mission.truth
    case = _entry(tables().cases, board.case)
    hostile = _entry(tables().personalities, board.suspects[truth.hostile - 1].entry)
    lair = _entry(tables().hideouts, board.places[truth.lair - 1])
    suspects = [
        Item(
            f"{capital(words[keys.Suspect(each.id).name])},",
            f"{words[keys.Suspect(each.id).about]}.",
            as_sentence("; ".join(words[keys.Mark(mark).name] for mark in each.marks)),
        )
        for each in board.suspects
    ]
    places = [
        Item(f"{capital(hideout.name)},", f"in {zone.name}.")
        for entry in board.places
        for zone in tables().zones.values()
        if (hideout := find(zone.hideouts, entry))
    ]
    signs = sources.lines("lacuna", "static").get(sources.ANY, {})
    static = [
        Item(scores, chance.pick(signs[tier]))
        for scores, tier in zip(_STATIC_SCORES, STATIC_TIERS, strict=True)
        if signs.get(tier)
    ]
    the_truth = [
        Item(f"It is {hostile.name}.", hostile.unmasked),
        Item(f"It hides in {lair.name}.", lair.lair),
        Item("Weakness", hostile.weakness),
        Item("What Control keeps back", _entry(tables().secrets, truth.secret).text),
    ]
    return PrepSheet(
        case.title,
        case.briefing,
        public=[
            Section("Suspects, and their marks", suspects),
            Section("Where it may hide", places),
            Section(f"First scene, with {mission.turns_left} turns to go", _first_scene(scene)),
        ],
        secret=[
            Section("The truth", the_truth),
            Section("Clues", _clues(scene, mission, chance)),
            Section("Static", static),
            Section("Afterwards", [Item("Won", f"{hostile.sent} {case.solved}"), Item("Lost", case.unsolved)]),
        ],
    )


def _entry(entries: tuple[E, ...], wanted: str) -> E:
    found = find(entries, wanted)
    assert found is not None, "the mission was drawn from these tables a moment ago"
    return found


def _first_scene(scene: Scene[State]) -> list[Item]:
    words, key = scene.words, keys.Scene(1)
    ways = [
        Item(way.attribute.title(), as_sentence(words[key.way(way.id)]), "Risky." if way.cost == "harm" else "")
        for way in scene.state.ways
    ]
    return [Item(f"{capital(words[key.zone])}.", words[key.text]), *ways]


def _clues(scene: Scene[State], mission: Mission, chance: Chance) -> list[Item]:
    board, truth, clues = mission.board, mission.truth, []
    for mark in board.suspects[truth.hostile - 1].marks:
        cleared = listing(scene.words[keys.Suspect(each.id).name] for each in board.suspects if mark not in each.marks)
        told = chance.pick(_entry(tables().marks, board.marks[mark - 1]).clues)
        clues.append(Item("Who", told, f"Clears {cleared}."))
    for number, place in enumerate(board.places, 1):
        if number != truth.lair:
            clues.append(Item("Where", chance.pick(_entry(tables().hideouts, place).clues)))
    return clues
