"""A mission on one page."""

from collections.abc import Callable

from engine.chance import Chance
from engine.game import Command
from engine.lacuna import case, keys
from engine.lacuna.state import Mission, State
from engine.lacuna.tables import E, find
from engine.lacuna.wording import Wording
from narrator.base.text import as_sentence, capital
from narrator.games.lacuna.tables import tables
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.turn import Scene
from narrator.story.improv import sources

STATIC_TIERS = ("low", "rising", "high")
_STATIC_SCORES = ("0 to 10", "11 to 20", "21 up")


def prep(scene: Scene[State], play: Callable[[Command], Scene[State]], chance: Chance) -> PrepSheet:
    mission, words = scene.state.solo, scene.words
    board, truth = mission.board, mission.truth
    entry = _entry(tables().cases, board.case)
    hostile = _entry(tables().personalities, board.suspects[truth.hostile - 1].entry)
    lair = _entry(tables().hideouts, board.places[truth.lair - 1])
    saying = Wording(words.__getitem__)
    suspects = [
        Item(f"{capital(words[key.name])},", f"{words[key.about]}.")
        for key in map(keys.Suspect, range(1, len(board.suspects) + 1))
    ]
    places = [
        Item(f"{capital(hideout.name)},", f"in {zone.name}.")
        for place in board.places
        for zone in tables().zones.values()
        if (hideout := find(zone.hideouts, place))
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
        entry.title,
        entry.briefing,
        public=[
            Section("Suspects", suspects),
            Section("Where it may hide", places),
            Section(f"First scene, with {mission.turns_left} turns to go", _first_scene(scene)),
        ],
        secret=[
            Section("The truth", the_truth),
            Section("Evidence", _files(mission, saying)),
            Section("Static", static),
            Section("Afterwards", [Item("Won", f"{hostile.sent} {entry.solved}"), Item("Lost", entry.unsolved)]),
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


def _files(mission: Mission, saying: Wording) -> list[Item]:
    truth, items = mission.truth, []
    for suspect, file in enumerate(truth.files, 1):
        said = f"Marks: {saying.marks(*file.marks)}. Haunts: {saying.where(*file.haunts)}."
        claim = f"{'Lies' if suspect == truth.hostile else 'Was'}: {saying.claim(case.account(truth, suspect))}."
        items.append(Item(capital(saying.who(suspect)), f"{said} {claim}", "In the log." * file.logged))
    return [*items, Item("Either place gives", saying.piece(case.either(truth, "trace")), "The others are empty.")]
