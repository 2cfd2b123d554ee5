"""What Lacuna offers a GM at a table. Nothing here reads a mission's truth, so no option can give it away."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from engine.chance import Chance
from engine.lacuna import keys
from engine.lacuna.state import State, static_tier
from engine.lacuna.tables import Zone
from narrator.base.matching import stems
from narrator.base.text import capital
from narrator.games.lacuna.improv_control import control
from narrator.games.lacuna.prep import STATIC_TIERS, prep
from narrator.games.lacuna.tables import tables
from narrator.kit.improv import Ask, Entry, Improv, Kind, Situation, labelled
from narrator.kit.turn import Scene
from narrator.story.improv import sources
from narrator.story.improv.building import answers, composed
from narrator.story.improv.naming import named_in
from narrator.story.improv.people import people
from narrator.story.improv.subjects import job_in, zone_in

_TRAUMA = {"physical": "physical", "force": "physical", "mental": "mental", "instinct": "mental"}
_HARMS = dict.fromkeys(("fighting", "shooting", "climbing", "forcing", "swimming", "explosives"), "physical")
_HARMS |= dict.fromkeys(("talking", "lying", "searching", "watching"), "mental")
_BLOWS = "fall fell hit bite bitten crush crash struck cut burn burnt stab shot thrown beaten kicked run punch drown"
_SHOCKS = "saw see hear heard watch realise remember learn read dream voice memory witness fear stare look recognise"
# Above any score that a mission reaches.
_MAX_STATIC = 200
_STATIC = {tier: tier for tier in STATIC_TIERS} | {str(n): STATIC_TIERS[static_tier(n)] for n in range(_MAX_STATIC)}


def _own(kind: str, ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    return answers("lacuna", kind, ask, placed=kind in ("surprise", "static", "clue"))


def _zone_tags(key: str, zone: Zone) -> list[str]:
    return [zone.name, *sources.lines("lacuna", "zone").get(key, {}).get("tags", ())]


def _only(ask: Ask[State], tags: list[str]) -> bool:
    """Whether a table's entry covers all that the GM said."""
    return stems(ask.words) - stems("somewhere place") <= stems(*tags)


def _zones(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    visited = state.mission.route if state and state.mission else ()
    if ask.words and not any(_only(ask, _zone_tags(*each)) for each in tables().zones.items()):
        title, named = zone_in(ask.words)
        for entry in composed("lacuna", "zone", named, chance):
            # What lies past the place has a title of its own.
            text = entry.text if entry.reading == sources.LOOSE else f"{title.upper()}. {entry.text}"
            yield entry._replace(text=text, matched=title)
        return
    for key, zone in tables().zones.items():
        customs = sources.lines("lacuna", "zone").get(key, {}).get("customs") or [""]
        for custom, arrival in zip(customs, cycle(chance.sample(zone.arrival, len(zone.arrival)))):
            text = f"{zone.name.upper()}. {arrival} {custom}".strip()
            entry = sources.tagged(ask, text, _zone_tags(key, zone), fit=-(key in visited))
            yield entry if entry.matched else entry._replace(key=key)


def _missions(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    unlisted = ask.words and not any(_only(ask, [case.title]) for case in tables().cases)
    if unlisted and (made := list(composed("lacuna", "job", job_in(ask.words), chance))):
        yield from made
        return
    for case in tables().cases:
        yield sources.tagged(ask, f"{case.title.upper()}. {case.briefing}", [case.title])


def _obstacles(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    mission = state.mission if state else None
    here = mission.route[-1] if mission and mission.route else None
    yield from answers("lacuna", "obstacle", ask, sources.for_anything("lacuna", "obstacle", ask), placed=True)
    for key, zone in tables().zones.items():
        # A zone's scenes name its own streets and people, so they are offered only there.
        named = sources.tagged(ask, "", _zone_tags(key, zone))
        if named.matched or key == here:
            for scene in zone.scenes:
                if not (mission and scene.id in mission.seen):
                    fit = sources.EXACT if _only(ask, [zone.name]) else min(named.fit, sources.MATCHED) + 1
                    yield Entry(scene.text, "", fit, zone.name if named.matched else "")


def _traumas(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    state = ask.state
    # L6: Force risks the body and Instinct the mind.
    due = _TRAUMA.get(state.roll.check.attribute) if state and state.roll and not ask.label else None
    if ask.words and not ask.label:
        said = stems(ask.words)
        told = "mental" if said & stems(_SHOCKS) else "physical" if said & stems(_BLOWS) else None
        due = due or told or _HARMS.get(named_in(ask).activity)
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
        return Situation(at_hand, tuple(facts), (at_hand, words[key.zone] if here.zone else "Blue City"))
    return Situation(at_hand, tuple(facts))


KINDS = (
    Kind(
        "job",
        "A mission, as Control briefs it.",
        "A mission",
        _missions,
        "a mission: a title in capitals, then Control's briefing",
        words=70,
    ),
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
        partial(people, "lacuna"),
        "the very person asked for, with a name (the one given, if any), a look, a manner and a want",
        words=45,
    ),
    Kind(
        "zone",
        "A part of Blue City, and a custom of the place.",
        "Blue City",
        _zones,
        "the place asked for, as part of Blue City: its name in capitals, how it looks, and one custom",
        words=55,
    ),
    Kind(
        "control",
        "A line from Control: an answer, an order, an evasion or a warning.",
        "Control says",
        control,
        "what Control, the agents' dry handler, says over the radio in reply to just that, naming no culprit",
        labelled("answer", "order", "evasion", "warning"),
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
        "a lead that gives the agents somewhere to go next, and settles neither the culprit nor the hiding place",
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
