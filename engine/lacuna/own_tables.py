"""Turning a whole scenario into a mission's tables, so that it is played and told like any other."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Literal

from engine.keys import slot
from engine.lacuna import keys
from engine.lacuna import tables as t
from engine.lacuna.agent import Talent, Technique
from engine.lacuna.scenario import Named, OwnScene, Scenario, case_id
from engine.lacuna.staging import named
from engine.lacuna.state import State
from engine.lacuna.straight import Anywhere, Straight
from engine.lacuna.trouble import troubled
from engine.values import Lines

Role = Literal["lead", "strike", "exit"]
Terms = tuple[t.Lead | None, t.Cost]

# A scene's terms go by its place in its list and never by its words, in the proportions of the usual zones.
# Each row: its way by Force, its way by Instinct, and what Control can do there.
_TERMS: tuple[tuple[Terms, Terms, t.Perk | None], ...] = (
    (("where", "fright"), ("who", "static"), "calm"),
    (("who", "harm"), ("where", "static"), None),
    (("who", "fright"), ("where", "static"), "shortcut"),
    (("where", "static"), ("who", "fright"), "gear"),
)
_RISKS: dict[Role, Terms] = {"strike": ("who", "harm"), "exit": (None, "harm")}
_ACCESS: dict[t.Perk, Talent] = {"calm": "intelligence", "gear": "logistics", "shortcut": "navigation"}
_WITH_PEOPLE: tuple[Technique, ...] = ("judge", "identity", "documents", "contact", "credit")
_WITHOUT: tuple[Technique, ...] = ("thief", "spy", "writer")


def tables_for(tables: t.Tables, scenario: Scenario | None, *, straight: bool = False) -> t.Tables:
    if scenario:
        return tables.but(**_staged(tables.straight(), scenario))
    # A mission that turns straight half-way keeps its entries, and changes the lines that join them.
    return tables.but(lines=_plain_lines(tables.straight())) if straight else tables


def tables_in(state: State, tables: t.Tables, *, straight: bool = False) -> t.Tables:
    return tables_for(tables, state.mission.scenario if state.mission else None, straight=straight)


@lru_cache(maxsize=2)
def _plain_lines(straight: Straight) -> dict[str, Lines]:
    """Such a mission has no texts for a scenario's slots to stand for."""
    usual = straight.anywhere.case

    def plain(line: str) -> str:
        for key, words in ((keys.QUARRY, usual.quarry), (keys.SETTING, usual.place)):
            line = line.replace(slot(key), words).replace(slot(key).title(), words[:1].upper() + words[1:])
        return line

    return {name: tuple(map(plain, lines)) for name, lines in straight.lines.items()}


@lru_cache(maxsize=8)
def _staged(straight: Straight, own: Scenario) -> dict[str, Any]:
    plain, kits = straight.anywhere, straight.kits_of(own)
    if own.trouble:
        plain, kits, own = troubled(plain, kits, own)
    usual, name = plain.case, slot(keys.SETTING)
    places = list(enumerate(own.places, 1))
    arrival = " ".join((plain.arrival, *(kit.arrival for kit in kits.values())))
    hideouts = tuple(_hideout(plain.hideout, number, each) for number, each in places)
    pools = {"own": own.scenes, **{f"like-{n}": kit.scenes for n, kit in kits.items()}, "any": plain.kit.scenes}
    # Leads are drawn from these in order.
    zones = {"site": t.Zone(name, (arrival,) * bool(own.place), hideouts, ())}
    zones |= {key: t.Zone(name, (), (), _scenes(plain, key, scenes, "lead")) for key, scenes in pools.items()}
    case = t.Case(
        case_id(own),
        own.title,
        own.briefing or usual.briefing,
        own.solved or usual.solved,
        own.unsolved or usual.unsolved,
    )
    return {
        "lines": straight.lines,
        "cases": (case,),
        "sites": (_site(plain, own),),
        "zones": zones,
        "searches": tuple(_search(plain, number, each) for number, each in places),
        "personalities": tuple(
            _nth(plain.personalities, n).but(id=own_id(n), name=each.name, about=each.about or usual.suspects[0].about)
            for n, each in enumerate(own.suspects, 1)
        ),
        "voices": tuple(
            (voice := _nth(plain.voices, n)).but(
                id=own_id(n), meeting=each.meeting or voice.meeting, hides=each.hides or voice.hides
            )
            for n, each in enumerate(own.suspects, 1)
        ),
        "venues": tuple(t.Venue(own_id(n), each) for n, each in enumerate(own.venues, 1)),
        "secrets": (t.Secret("sealed", plain.sealed),) if own.secret else plain.secrets,
        "strange": _scenes(plain, "strange", plain.strange, "lead"),
        "spidermen": _scenes(plain, "spidermen", plain.spidermen, "lead"),
        "strikes": _scenes(plain, "strike", own.strikes or plain.strikes, "strike"),
        "exits": _scenes(plain, "exit", plain.exits, "exit"),
        **{field: getattr(plain, field) for field in ("marks", "sightings", "interview")},
    }


def own_id(number: int) -> str:
    return f"own-{number}"


def _nth(entries: Sequence[t.E], number: int) -> t.E:
    return entries[(number - 1) % len(entries)]


def _hideout(plain: t.Hideout, number: int, place: Named) -> t.Hideout:
    name = slot(keys.Place(number).name)
    clues = tuple(named(each, name) for each in plain.clues)
    return t.Hideout(own_id(number), place.name, clues, named(plain.empty, name), named(plain.lair, name))


def _search(plain: Anywhere, number: int, place: Named) -> t.Search:
    search = _nth(plain.searches, number).but(id=own_id(number))
    if not place.about:
        return search
    joint, stop = ":" if place.about[0].islower() else ".", "." * place.about[-1].isalnum()
    return search.but(text=f"You come to {{name}}{joint} {slot(keys.Place(number).about)}{stop}")


def _site(plain: Anywhere, own: Scenario) -> t.Site:
    usual, site = plain.site, own.site or plain.site
    asks = bool(site.ask and not site.search)
    return t.Site(
        id=case_id(own),
        name=site.name,
        zone="site",
        incident=own.incident or (f"{slot(keys.QUARRY)} struck" if own.quarry else plain.case.incident),
        text=site.text,
        force=t.Deed(site.effort or usual.effort, site.success, talent="athletics"),
        instinct=t.Deed(
            site.search or site.ask or usual.search, site.success, talent="communication" if asks else None
        ),
        access=t.Deed(plain.control["shortcut"]),
    )


def _scenes(plain: Anywhere, prefix: str, scenes: Sequence[OwnScene], role: Role) -> tuple[t.SceneEntry, ...]:
    return tuple(_scene(plain, f"{prefix}-{number}", number, each, role) for number, each in enumerate(scenes))


def _scene(plain: Anywhere, name: str, number: int, scene: OwnScene, role: Role) -> t.SceneEntry:
    force, instinct, perk = _TERMS[number % len(_TERMS)]
    usual = plain.strikes[0] if role == "strike" else plain.site

    def way(label: str, talent: Talent, terms: Terms) -> t.WayEntry:
        lead, cost = _RISKS.get(role, terms)
        told = {"success": scene.success, "failure": scene.failure}
        return t.WayEntry(label=label, tags=(), talent=talent, lead=lead, cost=cost, perk=None, **told)

    ways = [way(scene.effort or usual.effort, "athletics", force)]
    ways += [way(scene.ask, "communication", instinct)] * bool(scene.ask)
    if scene.search or not scene.ask:
        ways.append(way(scene.search or usual.search, "investigation" if role == "lead" else "intuition", instinct))
    if perk and role == "lead":
        ways.append(way(plain.control[perk], _ACCESS[perk], (force[0], "delay")).but(perk=perk, success="", failure=""))
    techniques = _WITH_PEOPLE if scene.ask else _WITHOUT
    return t.SceneEntry(
        id=name,
        name=scene.name,
        quiet=role == "lead" and perk == "calm",
        text=scene.text,
        technique=techniques[number % len(techniques)],
        bypass="",
        ways=tuple(ways),
    )
