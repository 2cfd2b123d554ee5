"""The table entry behind a scene. The site, a hiding place and a suspect's door each get one made up of parts."""

from engine.keys import slot
from engine.lacuna import keys
from engine.lacuna.agent import Talent
from engine.lacuna.state import Mission, Scene
from engine.lacuna.tables import Cost, Lead, Perk, SceneEntry, Search, Tables, Voice, WayEntry, find

_INTERVIEW: tuple[tuple[Talent, Lead, Perk | None, Cost], ...] = (
    ("communication", "account", None, "static"),
    ("investigation", "haunts", "shortcut", "static"),
    ("aggression", "account", None, "fright"),
    ("athletics", "haunts", "shortcut", "fright"),
)


def entry_for(tables: Tables, mission: Mission, scene: Scene) -> SceneEntry | None:
    """None if it has left the tables. An outcome that is left empty is told by a general line."""
    if scene.kind == "site":
        site = find((*tables.sites, *tables.spare_sites), scene.entry)
        return _searched(site, site.name, ("who", "who", "where")) if site else None
    if scene.kind == "place" and scene.aim:
        name = slot(keys.Place(scene.aim.place).name)
        search = find(tables.searches, mission.board.places[scene.aim.place - 1]) or tables.any_search
        return _searched(search, name, ("place",) * 3)
    if scene.kind == "suspect" and scene.aim:
        return _interview(tables, mission, scene.aim.suspect)
    return find((*tables.scenes, *tables.strikes), scene.entry)


def voice_of(tables: Tables, mission: Mission, suspect: int) -> Voice:
    spare = tables.spare_voices[(suspect - 1) % len(tables.spare_voices)]
    return find(tables.voices, mission.board.suspects[suspect - 1].entry) or spare


def named(words: str, name: str) -> str:
    return words.replace("{name}", name)


def _searched(search: Search, name: str, leads: tuple[Lead, ...]) -> SceneEntry:
    """Getting there was the turn, so a search that succeeds takes none."""
    parts: tuple[tuple[Talent, Cost], ...] = (
        ("aggression", "fright"),
        ("investigation", "static"),
        ("navigation", "static"),
    )
    ways = tuple(
        WayEntry(
            label=named(way.label, name),
            tags=way.tags,
            talent=way.talent or talent,
            lead=lead,
            perk="shortcut",
            cost=cost,
            success=named(way.success, name),
            failure="",
        )
        for way, (talent, cost), lead in zip((search.force, search.instinct, search.access), parts, leads, strict=True)
    )
    text = named(search.text, name)
    return SceneEntry(id=search.id, name=name, text=text, technique=search.technique, bypass="", ways=ways)


def _interview(tables: Tables, mission: Mission, suspect: int) -> SceneEntry:
    name, voice = slot(keys.Suspect(suspect).name), voice_of(tables, mission, suspect)
    ways = tuple(
        WayEntry(
            label=named(way.label, name),
            tags=way.tags,
            talent=talent,
            lead=lead,
            perk=perk,
            cost=cost,
            success="",
            failure="",
        )
        for way, (talent, lead, perk, cost) in zip(tables.interview, _INTERVIEW, strict=True)
    )
    text = named(voice.meeting, name)
    return SceneEntry(id=voice.id, name=name, quiet=True, text=text, technique="identity", bypass="", ways=ways)
