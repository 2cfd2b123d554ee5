"""A mission on a page or two, and the same mission as a scenario to edit."""

from collections.abc import Callable, Iterator, Sequence

from engine.chance import Chance
from engine.game import Command
from engine.keys import TITLE, Words
from engine.lacuna import house, keys
from engine.lacuna.agent import ATTRIBUTE_OF
from engine.lacuna.pools import TARGET, capture_bonus
from engine.lacuna.scenario import Named, OwnScene, OwnSuspect, Scenario
from engine.lacuna.staging import entry_for, voice_of
from engine.lacuna.state import STATIC_SHIFTS, Aim, Mission, State
from engine.lacuna.state import Scene as Staged
from engine.lacuna.tables import E, SceneEntry, Tables, find
from engine.lacuna.view import PLACE_IDS
from narrator.base.text import as_sentence, capital, counted, fill
from narrator.games.lacuna import naming, truth
from narrator.games.lacuna.tables import tables_of
from narrator.games.lacuna.truth import filled
from narrator.kit.improv import Item, PrepSheet, Section
from narrator.kit.scenarios import with_texts
from narrator.kit.turn import Scene
from narrator.story.improv import sources

STATIC_TIERS = ("low", "rising", "high")
_STATIC_SCORES = ("0 to 10:", "11 to 20:", "21 up:")
LEADS = 3


def prep(scene: Scene[State], play: Callable[[Command], Scene[State]], chance: Chance) -> PrepSheet:
    state, words = scene.state, scene.words
    mission, tables = state.solo, tables_of(state)
    case = _entry(tables.cases, mission.board.case)
    suspects = [
        Item(f"{each.id} {capital(name)}{rest[0]}", rest[2:] + "." * rest[-1].isalnum())
        for each in mission.board.suspects
        for name in [words[keys.Suspect(each.id).name]]
        for rest in [naming.introduced(words, each.id).removeprefix(name)]
    ]
    first = Item(f"{capital(words[keys.Scene(1).zone])}.", words[keys.Scene(1).text], _ways_of_the_site(scene))
    public = [
        Section("Suspects", suspects),
        Section("The map: where it may hide", list(_places(mission, words, tables))),
        Section(f"First scene, with {mission.turns_left} turns to go", [first]),
    ]
    endings = [Item("Won:", filled(case.solved, words)), Item("Lost:", filled(case.unsolved, words))]
    secret = [
        Section("The truth", truth.answers(mission, words, tables)),
        Section(f"Evidence: when {words[keys.INCIDENT]}", truth.files(mission, words)),
        Section("Meeting the suspects", list(_meetings(mission, words, tables))),
        Section("Leads", [_told(each, words) for each in _leads(mission, tables, chance)]),
        Section("The Hostile Personality's steps", list(_steps(scene, tables, chance))),
        Section("Static", [] if mission.scenario else _signs(chance)),
        Section("Afterwards", endings),
    ]
    return PrepSheet(words[TITLE], words[keys.BRIEFING], public, [each for each in secret if each.items])


def _signs(chance: Chance) -> list[Item]:
    signs = sources.lines("lacuna", "static").get(sources.ANY, {})
    tiers = zip(_STATIC_SCORES, STATIC_TIERS, strict=True)
    return [Item(scores, chance.pick(signs[tier])) for scores, tier in tiers if signs.get(tier)]


def _entry(entries: Sequence[E], wanted: str) -> E:
    found = find(entries, wanted)
    assert found is not None, "the mission was drawn from these tables a moment ago"
    return found


def _seen_at(mission: Mission, words: Words, tables: Tables, place: int) -> str:
    if mission.scenario:
        return words[keys.Place(place).about]
    entry = entry_for(tables, mission, Staged(number=0, kind="place", ways=(), aim=Aim(place=place)))
    return filled(entry.text, words) if entry else ""


def _places(mission: Mission, words: Words, tables: Tables) -> Iterator[Item]:
    for number, entry in enumerate(mission.board.places, 1):
        zones = (zone.name for zone in tables.zones.values() if find(zone.hideouts, entry) and not mission.scenario)
        name = ", in ".join((capital(words[keys.Place(number).name]), *zones))
        yield Item(f"({PLACE_IDS[number - 1]}) {name}.", as_sentence(_seen_at(mission, words, tables, number)))


def _ways_of_the_site(scene: Scene[State]) -> str:
    labels = ((scene.words[keys.Scene(1).way(way.id)], way.attribute) for way in scene.state.ways)
    return " ".join(f"{label} ({attribute.title()})." for label, attribute in labels)


def _meetings(mission: Mission, words: Words, tables: Tables) -> Iterator[Item]:
    for each in mission.board.suspects:
        name, voice = words[keys.Suspect(each.id).name], voice_of(tables, mission, each.id)
        yield Item(str(each.id), filled(voice.meeting, words, name), filled(voice.hides, words, name))


def _leads(mission: Mission, tables: Tables, chance: Chance) -> list[SceneEntry]:
    zones = tables.zones.values() if mission.scenario else [tables.zones[mission.route[0]]]
    return [each for zone in zones for each in chance.sample(zone.scenes, len(zone.scenes))][:LEADS]


def _told(entry: SceneEntry, words: Words, lead: str = "") -> Item:
    ways = (
        f"{filled(way.label, words)} ({'Risky ' * (way.cost == 'harm')}{ATTRIBUTE_OF[way.talent].title()})."
        for way in entry.ways
    )
    return Item(lead or f"{filled(entry.name, words)}.", filled(entry.text, words), " ".join(ways))


def _steps(scene: Scene[State], tables: Tables, chance: Chance) -> Iterator[Item]:
    state, words = scene.state, scene.words
    strikes = chance.sample(tables.strikes, len(tables.strikes)) * len(STATIC_SHIFTS)
    for tier, static in enumerate(STATIC_SHIFTS, 1):
        warning = filled(chance.pick(tables.lines[f"noticed_{tier}"]), words)
        yield Item(f"Static {static - house.WARNING_STATIC}:", warning)
        yield _told(strikes[tier - 1], words, f"Static {static}, it strikes:")
    traumas = counted(house.TRAUMAS_TO_ESCAPE[state.options.difficulty], "trauma")
    needed = f"The capture is Risky, and needs {TARGET - capture_bonus(state)} on the dice, less 1 for each clue."
    yield Item("Cornered:", f"{needed} It breaks out when it has dealt {traumas}.")


def as_scenario(scene: Scene[State]) -> Scenario:
    mission, words, tables = scene.state.solo, scene.words, tables_of(scene.state)
    hostile, lair = words[keys.Suspect(mission.truth.hostile).name], words[keys.Place(mission.truth.lair).name]
    if own := mission.scenario:
        return with_texts(own, lambda text: fill(text, words.get)).but(hostile=hostile, lair=lair)
    case, site = _entry(tables.cases, mission.board.case), keys.Scene(1)
    suspects = (
        OwnSuspect(name, words[key.about], filled(voice.meeting, words, name), filled(voice.hides, words, name))
        for key in (keys.Suspect(each.id) for each in mission.board.suspects)
        for name, voice in [(words[key.name], voice_of(tables, mission, key.number))]
    )
    places = range(1, len(mission.board.places) + 1)
    return Scenario(
        title=words[TITLE],
        briefing=words[keys.BRIEFING],
        incident=words[keys.INCIDENT],
        hostile=hostile,
        lair=lair,
        secret=_entry(tables.secrets, mission.truth.secret).text,
        solved=case.solved,
        unsolved=case.unsolved,
        venues=tuple(words[keys.Venue(number + 1).name] for number in range(len(mission.board.venues))),
        site=OwnScene(words[site.name], words[site.text]),
        suspects=tuple(suspects),
        places=tuple(Named(words[keys.Place(n).name], _seen_at(mission, words, tables, n)) for n in places),
    )
