"""Choosing the next scene. Static decides how strange it may be (L11)."""

from collections.abc import Sequence

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna import house
from engine.lacuna.mystery import reveal
from engine.lacuna.state import Phase, Scene, SceneKind, State, Way, static_tier
from engine.lacuna.tables import SceneEntry, Tables
from engine.lacuna.tracks import add_static


def open_next(decision: Decision[State], tables: Tables) -> None:
    mission = decision.state.solo
    # L15: a bad start should not settle the mission before it is half played.
    if len(mission.clues) < house.TIP_OFF_BELOW.get(mission.scenes + 1, 0):
        decision.emit(e.TippedOff())
        reveal(decision, None)
    tier = static_tier(decision.state.static)
    if tier == 2 and (spidermen := _unseen(decision, tables.spidermen)) and _one_in(decision, 2):
        _open(decision, "spidermen", spidermen)
        add_static(decision, 2, "spidermen")
    elif tier and (strange := _unseen(decision, tables.strange)) and _one_in(decision, 3):
        _open(decision, "strange", strange)
    else:
        zone = _zone(decision, tables)
        entries = tables.zones[zone].scenes
        _open(decision, "zone", _unseen(decision, entries) or entries, zone)


def open_exit(decision: Decision[State], tables: Tables) -> None:
    _open(decision, "exit", _unseen(decision, tables.exits) or tables.exits)


def open_showdown(decision: Decision[State]) -> None:
    mission = decision.state.solo
    ways = [Way(id=1, talent="strategy", cost="harm")]
    if len(mission.clues) >= house.CLUES_TO_OUTWIT:
        ways.append(Way(id=2, talent="intuition", cost="harm"))
    scene = Scene(number=mission.scenes + 1, kind="showdown", ways=tuple(ways))
    decision.emit(e.SceneOpened(scene=scene, phase="showdown", quiet=False))
    add_static(decision, house.SCENE_STATIC, "scene")


def _open(decision: Decision[State], kind: SceneKind, entries: Sequence[SceneEntry], zone: str = "") -> None:
    entry = decision.chance.pick(entries, house.STREAM)
    ways = tuple(
        Way(id=number, talent=way.talent, lead=way.lead, perk=way.perk, cost=way.cost)
        for number, way in enumerate(entry.ways, 1)
    )
    number = decision.state.solo.scenes + 1
    scene = Scene(number=number, kind=kind, zone=zone, entry=entry.id, technique=entry.technique, ways=ways)
    phase: Phase = "snag" if kind == "exit" else "search"
    decision.emit(e.SceneOpened(scene=scene, phase=phase, quiet=entry.quiet))
    add_static(decision, house.SCENE_STATIC, "scene")


def _zone(decision: Decision[State], tables: Tables) -> str:
    route = decision.state.solo.route
    if len(route) % house.SCENES_PER_ZONE and route[-1] in tables.zones:
        return route[-1]
    return decision.chance.pick([zone for zone in tables.zones if zone not in route] or [*tables.zones], house.STREAM)


def _unseen(decision: Decision[State], entries: Sequence[SceneEntry]) -> list[SceneEntry]:
    return [entry for entry in entries if entry.id not in decision.state.solo.seen]


def _one_in(decision: Decision[State], chances: int) -> bool:
    return decision.chance.below(chances, house.STREAM) == 0
