"""What Lacuna offers a GM at a table. Nothing here reads a mission's truth, so no option can give it away."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from engine.chance import Chance
from engine.lacuna import keys
from engine.lacuna.state import State, static_tier
from engine.lacuna.tables import Zone
from narrator.base.text import capital
from narrator.games.lacuna.prep import STATIC_TIERS, prep
from narrator.games.lacuna.tables import tables
from narrator.kit.improv import Ask, Entry, Improv, Kind, Situation, labelled
from narrator.kit.turn import Scene
from narrator.story.improv import sources

_TRAUMA = {"physical": "physical", "force": "physical", "mental": "mental", "instinct": "mental"}
# Above any score that a mission reaches.
_MAX_STATIC = 200
_STATIC = {tier: tier for tier in STATIC_TIERS} | {str(n): STATIC_TIERS[static_tier(n)] for n in range(_MAX_STATIC)}


def _own(kind: str, ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    return sources.for_activity("lacuna", kind, ask)


def _zone_tags(key: str, zone: Zone) -> list[str]:
    return [zone.name, *sources.lines("lacuna", "zone").get(key, {}).get("tags", ())]


def _zones(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    visited = state.mission.route if state and state.mission else ()
    for key, zone in tables().zones.items():
        customs = sources.lines("lacuna", "zone").get(key, {}).get("customs") or [""]
        for custom, arrival in zip(customs, cycle(chance.sample(zone.arrival, len(zone.arrival)))):
            text = f"{zone.name.upper()}. {arrival} {custom}".strip()
            entry = sources.tagged(ask, text, _zone_tags(key, zone), fit=-(key in visited))
            yield entry if entry.matched else entry._replace(key=key)


def _missions(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    for case in tables().cases:
        yield sources.tagged(ask, f"{case.title.upper()}. {case.briefing}", [case.title])


def _obstacles(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    mission = state.mission if state else None
    here = mission.route[-1] if mission and mission.route else None
    yield from sources.for_anything("lacuna", "obstacle", ask)
    for key, zone in tables().zones.items():
        # A zone's scenes name its own streets and people, so they are offered only there.
        named = sources.tagged(ask, "", _zone_tags(key, zone))
        if named.matched or key == here:
            for scene in zone.scenes:
                if not (mission and scene.id in mission.seen):
                    yield Entry(scene.text, "", named.fit + 1, zone.name if named.matched else "")


def _control(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    topics = sources.lines("lacuna", "topics")
    fits = {name: sources.tagged(ask, "", topic.get("tags", ())).fit for name, topic in topics.items()}
    closest = max(fits, key=lambda name: fits[name], default="")
    return sources.for_activity("lacuna", "control", ask, closest if fits.get(closest) else "")


def _traumas(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    # L6: Force risks the body and Instinct the mind.
    due = _TRAUMA.get(state.roll.check.attribute) if state and state.roll and not ask.label else None
    return (entry for entry in _own("trauma", ask, chance) if due in (None, entry.label))


def _static(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    due = STATIC_TIERS[static_tier(state.static)] if state and not ask.label else None
    return (entry for entry in _own("static", ask, chance) if due in (None, entry.label))


def situation(scene: Scene[State]) -> Situation:
    state, words = scene.state, scene.words
    facts = [f"The city's strangeness is {STATIC_TIERS[static_tier(state.static)]}."]
    at_hand = words.get(keys.INTENT, "")
    if state.mission and (here := state.mission.scene):
        key = keys.Scene(here.number)
        facts.append(f"The agents are in {words[key.zone] if here.zone else 'Blue City'}.")
        facts.append(words.get(key.text) or capital(words[key.name]) + ".")
        # The last thing tried has already led on to this scene.
        at_hand = words[key.name]
    return Situation(at_hand, tuple(facts))


KINDS = (
    Kind("job", "A mission, as Control briefs it.", "A mission", _missions, count=1),
    Kind(
        "obstacle",
        "Something in the way. Name a zone to fit it.",
        "In the way",
        _obstacles,
        "an obstacle that the agents have met and not yet tried",
    ),
    Kind(
        "cost",
        '"Yes, but": time, evidence, gear, injury or a witness.',
        "Yes, but...",
        partial(_own, "cost"),
        "the price of a success: the attempt works, and this is what it costs",
        labelled("time", "evidence", "gear", "injury", "witness"),
        spread=True,
    ),
    Kind("fail", 'A plain "no".', "No.", partial(_own, "fail"), "a plain failure: the attempt does not work"),
    Kind(
        "surprise",
        "An interruption.",
        "Suddenly...",
        partial(_own, "surprise"),
        "a sudden interruption that the agents have yet to deal with",
    ),
    Kind(
        "consequence",
        "What comes of it, from the city, the company or the body.",
        "Meanwhile...",
        partial(_own, "consequence"),
        "something that comes of what the agents did",
        labelled("city", "company", "body"),
        spread=True,
    ),
    Kind(
        "npc",
        "A Personality with a name, a manner and a want.",
        "Somebody",
        partial(sources.people, "lacuna"),
        "a person whom the agents meet, with the same name",
    ),
    Kind("zone", "A part of Blue City, and a custom of the place.", "Blue City", _zones),
    Kind(
        "control",
        "A line from Control: an order, an evasion or a warning.",
        "Control says",
        _control,
        "something that Control, the agents' evasive handler, says over the radio",
        labelled("order", "evasion", "warning"),
        spread=True,
    ),
    Kind(
        "trauma",
        "The harm of a failed Risky check: physical or mental.",
        "Trauma",
        _traumas,
        "a harm that an agent suffers",
        _TRAUMA,
    ),
    Kind(
        "clue",
        "A lead to follow: a trace, a witness or a record.",
        "A lead",
        partial(_own, "clue"),
        "a lead that the agents find, which names no culprit and no hiding place",
        labelled("trace", "witness", "record"),
        spread=True,
    ),
    Kind(
        "static",
        "A sign of Static: low, rising or high. Or start with the score.",
        "Static",
        _static,
        "a sign that the city is coming apart",
        _STATIC,
        spread=True,
    ),
)

IMPROV = Improv(
    kinds=KINDS,
    voice="Lacuna, in which agents hunt through Blue City, a place of dream logic and bureaucratic menace",
    examples=("control: they ask for backup", "trauma mental", "static 14"),
    situation=situation,
    prep=prep,
)
