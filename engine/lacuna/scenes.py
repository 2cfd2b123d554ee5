"""Choosing the next scene. Static decides how strange it may be (L11), and when the Hostile Personality strikes."""

from collections.abc import Sequence

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna import house
from engine.lacuna.mystery import to_learn
from engine.lacuna.pools import unmasking
from engine.lacuna.staging import entry_for
from engine.lacuna.state import Aim, Mission, Phase, Scene, SceneKind, State, Way, static_tier
from engine.lacuna.tables import SceneEntry, Tables, find
from engine.lacuna.tracks import add_static, move_hearts

_PHASES: dict[SceneKind, Phase] = {"exit": "snag", "strike": "strike"}


def open_site(decision: Decision[State], tables: Tables) -> None:
    """A mission begins where the incident happened."""
    state, pick = decision.state, decision.chance.pick
    spare = [each for each in tables.spare_sites if each.id not in state.history.scenes] or tables.spare_sites
    site = find(tables.sites, state.solo.board.case) or pick(spare, house.STREAM)
    zone = site.zone if site.zone in tables.zones else pick([*tables.zones], house.STREAM)
    _open(decision, tables, "site", site.id, zone=zone)


def carry_on(decision: Decision[State], tables: Tables, *, dealt_with: bool) -> None:
    """After a move of the search. A visit lasts while there is more to learn, and a lead until it is dealt with."""
    state, mission = decision.state, decision.state.solo
    aim = mission.scene.aim if mission.scene else None
    stays = bool(aim and to_learn(mission, aim, "testimony"))
    if state.strike_is_due:
        open_strike(decision, tables)
    elif aim and stays and state.phase == "strike":
        _open(decision, tables, "suspect" if aim.suspect else "place", aim=aim, static=0)
    elif not stays and (aim or dealt_with):
        open_lead(decision, tables)


def open_visit(decision: Decision[State], aim: Aim, tables: Tables) -> None:
    mission = decision.state.solo
    _open(decision, tables, "suspect" if aim.suspect else "place", aim=aim)
    if aim.suspect and not mission.has_met(aim.suspect):
        decision.emit(e.Met(suspect=aim.suspect, marks=mission.truth.files[aim.suspect - 1].marks))


def open_strike(decision: Decision[State], tables: Tables) -> None:
    here = decision.state.solo.here
    decision.emit(e.Struck(tier=static_tier(decision.state.static)))
    _open(decision, tables, "strike", _any_of(decision, tables.strikes), aim=here, static=0)


def open_exit(decision: Decision[State], tables: Tables) -> None:
    _open(decision, tables, "exit", _any_of(decision, tables.exits))


def showdown(mission: Mission) -> Scene:
    ways = [Way(id=1, talent="strategy", cost="harm")]
    if len(mission.clues) >= house.CLUES_TO_OUTWIT:
        ways.append(Way(id=2, talent="intuition", cost="harm"))
    ways.append(Way(id=len(ways) + 1, talent="athletics", perk="calm", cost="harm"))
    ways.append(Way(id=len(ways) + 1, talent="communication", perk="calm", cost="harm"))
    return Scene(number=mission.scenes + 1, kind="showdown", ways=tuple(ways))


def open_showdown(decision: Decision[State]) -> None:
    mission = decision.state.solo
    decision.emit(e.SceneOpened(scene=showdown(mission), phase="showdown", quiet=False))
    if mission.is_a_case:
        move_hearts(decision, unmasking(decision.state), "fright")
    add_static(decision, house.SCENE_STATIC, "scene")


def open_lead(decision: Decision[State], tables: Tables) -> None:
    tier = static_tier(decision.state.static)
    if tier == 2 and _unseen(decision, tables.spidermen) and _one_in(decision, 2):
        _open(decision, tables, "spidermen", _any_of(decision, tables.spidermen))
        add_static(decision, 2, "spidermen")
    elif tier and _unseen(decision, tables.strange) and _one_in(decision, 3):
        _open(decision, tables, "strange", _any_of(decision, tables.strange))
    else:
        zone = _zone(decision, tables)
        _open(decision, tables, "zone", _any_of(decision, tables.zones[zone].scenes), zone=zone)


def _open(
    decision: Decision[State],
    tables: Tables,
    kind: SceneKind,
    name: str = "",
    *,
    zone: str = "",
    aim: Aim | None = None,
    static: int = house.SCENE_STATIC,
) -> None:
    scene = Scene(number=decision.state.solo.scenes + 1, kind=kind, zone=zone, entry=name, ways=(), aim=aim)
    entry = entry_for(tables, decision.state.solo, scene)
    assert entry is not None, "it was drawn from these tables a moment ago"
    ways = tuple(
        Way(id=number, talent=way.talent, lead=way.lead, perk=way.perk, cost=way.cost)
        for number, way in enumerate(entry.ways, 1)
    )
    scene = scene.but(technique=entry.technique, ways=ways)
    decision.emit(e.SceneOpened(scene=scene, phase=_PHASES.get(kind, "search"), quiet=entry.quiet))
    if static:
        add_static(decision, static, "scene")


def _zone(decision: Decision[State], tables: Tables) -> str:
    route = decision.state.solo.route
    if decision.state.solo.scenario:
        # Its own scenes come first, and those that suit anywhere last.
        return next((key for key, zone in tables.zones.items() if _unseen(decision, zone.scenes)), [*tables.zones][-1])
    if len(route) % house.SCENES_PER_ZONE and route[-1] in tables.zones:
        return route[-1]
    return decision.chance.pick([zone for zone in tables.zones if zone not in route] or [*tables.zones], house.STREAM)


def _any_of(decision: Decision[State], entries: Sequence[SceneEntry]) -> str:
    unseen = _unseen(decision, entries)
    fresh = [entry for entry in unseen if entry.id not in decision.state.history.scenes]
    return decision.chance.pick(fresh or unseen or entries, house.STREAM).id


def _unseen(decision: Decision[State], entries: Sequence[SceneEntry]) -> list[SceneEntry]:
    return [entry for entry in entries if entry.id not in decision.state.solo.seen]


def _one_in(decision: Decision[State], chances: int) -> bool:
    return decision.chance.below(chances, house.STREAM) == 0
