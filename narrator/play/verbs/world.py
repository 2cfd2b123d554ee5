"""Looking at, talking to and walking about the world, and making plans in it. None of it costs anything."""

import re
from typing import Any

from engine import world as w
from engine.game import Command
from engine.keys import slot
from engine.oracle import Linger
from engine.refusal import Refusal
from narrator.base.matching import stems
from narrator.base.text import capital, excerpt, listing
from narrator.kit.parsing import Parsed, only_words
from narrator.kit.screen import Block, Toned, hint, line
from narrator.kit.verbs import Suggestion
from narrator.play.replies import answering, talking
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.listeners import person_called, sort_of
from narrator.play.world.mentions import Mentions
from narrator.play.world.pockets import pocketed

MAX_NAME = 60
MAX_PLAN = 500
ANNOUNCING = re.compile(
    r"^(?:ok(?:ay)?,? |so,? |right,? )*(?:(?:here(?:'s| is) )?(?:the|my|our|new) plan(?: is(?: that)?"
    r"|'s|(?! for ))[:,.]? "
    r"|note (?:for later|to self)[:,] |(?:i'?m |i was )?thinking (?=(?:i|we)\b)"
    r"|i (?:reckon|figure) (?=(?:i|we)(?:'ll| can| could)? \w+ (?:past|round|through)\b))",
    re.IGNORECASE,
)
_FOR_TO = re.compile(r"^for ((?:[\w'-]+ ){0,2}?[\w'-]+) to ")
_SCRAPPING = re.compile(r"(?:scrap|forget|cancel|drop) (?P<old>[^,.;]+)[,.;] (?P<new>\w.*)", re.IGNORECASE)


def _known(session: Session[Any]) -> Known:
    if not (known := session.known):
        raise Refusal("This was begun by a release that had no world, so it has no map and no plans. The next will.")
    return known


def find(known: Known, text: str, *kinds: w.Kind) -> w.Being | None:
    """By its id, its name, or a word for it."""
    rivals = [each for each in known.beings if each.kind in kinds]
    exact = (each for each in rivals if text.casefold() in (str(each.id), known.name(each).casefold()))
    if found := next(exact, None):
        return found
    mentions = Mentions(known, text)
    found = mentions.best(*kinds) or mentions.subject()
    return found if found and found.kind in kinds else None


def talk(session: Session[Any], parsed: Parsed) -> Command:
    name = re.sub(r"^(?:to|with) ", "", parsed.args, flags=re.IGNORECASE)
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"Name who you talk to, in up to {MAX_NAME} characters, as in /talk the porter: Quiet night?")
    if not (known := session.known):
        return Linger(kind="talk", name=name, words=parsed.words)
    if person := person_called(known, name):
        return talking.reply(session, known, person, parsed.words.replace("’", "'")).but(words=parsed.words)
    if (sort := sort_of(known, name)) != "person":
        return talking.reaction(known, name, sort, parsed.words)
    # Whoever the player expects to be there is there.
    newcomer = w.Being(known.world.made + 1, "person", f"met.{known.world.made + 1}", known.world.here, pronoun="they")
    known = Known(
        known.world.but(beings=(*known.world.beings, newcomer)), known.words, known.latest, {newcomer.id: name}
    )
    return talking.reply(session, known, newcomer, parsed.words).but(meets=newcomer)


def look_around(session: Session[Any], parsed: Parsed) -> Command:
    if parsed.args.lower() not in ("", "around", "round") and not parsed.args.lower().startswith("at "):
        raise Refusal("/look shows where things stand, /look around takes in the scene, and /look at THING one part.")
    name = parsed.args[3:] if parsed.args.lower().startswith("at ") else ""
    words = " ".join(filter(None, (f"I look at {name}" * bool(name), parsed.words)))
    if not (known := session.known):
        return Linger(kind="look", words=words)
    subject = find(known, name, "person", "thing", "place") if name else None
    if parsed.words.endswith("?") and (
        found := answering.answer(session, known, parsed.words.replace("’", "'"), subject)
    ):
        return found
    if name and not subject:
        return answering.glance(session, known, name).but(words=words)
    seen = subject or known.here
    return answering.look_at(session, known, seen, words) if seen else Linger(kind="look", words=words)


def destination(known: Known, text: str) -> w.Being | None:
    found = find(known, text, "place", "person", "thing")
    return found if found is None or found.kind == "place" else known.by_id(found.place)


def visit(session: Session[Any], parsed: Parsed) -> Command:
    known = _known(session)
    name = re.sub(r"^to ", "", parsed.args or parsed.words, flags=re.IGNORECASE)
    setting, scene = session.game.setting, session.scene
    source = setting.source_named(scene, name)
    if source and (journey := setting.journey(scene, source, parsed.words)):
        return journey
    if not (name and (place := known.by_id(known.world.place_of(source)) or destination(known, name))):
        fault = f'"{excerpt(name)}" is nowhere that you know of.' if name else "Say where, or whom."
        raise Refusal(f"{fault} /map lists the places.")
    if place != known.here and (barrier := session.game.setting.barrier(session.scene, place.source)):
        raise Refusal(barrier)
    if journey := session.game.setting.journey(session.scene, place.source, parsed.words):
        return journey
    going = "You are at" if place == known.here else "You make your way to"
    said = f"{going} {slot(place.keys.name)}. {answering.described(known, place)}"
    people = known.at(place, "person")
    return w.Attend(kind="look", said=said, goes=place.id, being=(people or [place])[0].id, words=parsed.words)


def draw_map(session: Session[Any], parsed: Parsed) -> Response:
    known, mark = _known(session), session.game.setting.mark
    walking = hint("Say where you go, or /visit PLACE. Walking is free.")
    if chart := session.game.setting.chart:
        return Response([*chart(session.scene, known.here.source if known.here else ""), walking])

    def row(place: w.Being, lead: str) -> Block:
        people = [known.name(each) for each in known.at(place, "person")]
        marked = mark(session.scene, place.source)
        notes = [marked, *(name for name in people if name not in marked)]
        notes = [note for note in notes if note and note != known.name(place)]
        name = Toned(capital(known.name(place)), "strong" if place == known.here else "plain")
        here = Toned(" (you are here)" * (place == known.here), "good")
        return line(lead, name, here, Toned(f": {listing(notes)}" * bool(notes), "dim"), indent=2, hang=4)

    screen = [row(place, "→ " if number else "  ") for number, place in enumerate(known.route)]
    if aside := [each for each in known.of_kind("place") if each.lie == "aside"]:
        screen += [line("Elsewhere:"), *(row(place, "  ") for place in aside)]
    if any(session.game.setting.journey(session.scene, each.source, "") for each in aside):
        walking = hint("Say where you go, or /visit PLACE. Going after evidence takes a turn.")
    return Response([*screen, walking])


def plan(session: Session[Any], parsed: Parsed) -> Command | Response:
    if parsed.args and (edge := session.game.features().reader.edge(session.heard_scene, parsed.args, parsed.words)):
        return edge
    known = _known(session)
    if not (parsed.args or parsed.words):
        return Response(
            noted(known) or [line("No plans yet. Say one, as in: the plan is to go in as a gas inspector.")]
        )
    if len(words := only_words(parsed, "")) > MAX_PLAN:
        raise Refusal(f"That is over the limit of {MAX_PLAN} characters for a plan. Make it two.")
    thing = "" if ANNOUNCING.match(words) else pocketed(words)
    own = [name for name in session.names if name not in session.companions]
    holder = next((name for name in own if name.split()[-1] in words.split()[:2]), "".join(own[:1])) if thing else ""
    words = _FOR_TO.sub(
        lambda said: {"me": "I'll ", "us": "we'll "}.get(said[1], f"{said[1]} will "), ANNOUNCING.sub("", words)
    )
    scrapped = _SCRAPPING.match(words)
    old = stems(scrapped["old"]) if scrapped else set()
    struck = tuple(each.id for each in known.noted if old & stems(known.name(each)))
    return w.Note(thing=thing, holder=holder, words=scrapped["new"] if scrapped else words, replaces=struck)


def noted(known: Known) -> list[Block]:
    return [
        line(
            f"Plan: {known.name(each)}" if each.kind == "plan" else f"{each.holder} has {known.name(each)}.",
            indent=2,
            hang=2,
        )
        for each in known.noted
    ]


def person(session: Session[Any], parsed: Parsed) -> Command:
    if session.options.gm != "human":
        raise Refusal("The engine is the GM of this session. Start one with --gm human to make the GM's moves.")
    if not (1 <= len(parsed.args) <= MAX_NAME and 1 <= len(parsed.words) <= MAX_PLAN):
        raise Refusal("Give a name, and after a colon who they are, as in /person Mrs Pike: the night cook.")
    known = _known(session)
    same = (
        each for each in known.of_kind("person") if stems(parsed.args) and stems(parsed.args) <= stems(known.name(each))
    )
    old = next(same, None)
    return w.Introduce(known.name(old) if old else parsed.args, old.id if old else None, words=parsed.words)


def _offering(kind: w.Kind) -> Any:
    def suggest(session: Session[Any], args: list[str]) -> list[Suggestion]:
        known = session.known
        return [(known.name(each), "") for each in known.of_kind(kind)] if known and not args else []

    return suggest


# Each game has its own bare /look; this answers one with anything after it.
LOOK_AROUND = SharedVerb(
    "/look around, or /look at THING[: question]", "Take in a place, a person or a thing.", look_around
)
VERBS = (
    SharedVerb(
        "/talk WHO[: words]",
        "Talk to someone. It is free, and gets you past nothing.",
        talk,
        _offering("person"),
        "player",
    ),
    SharedVerb("/visit PLACE|PERSON", "Go somewhere.", visit, _offering("place"), "player", recent=True),
    SharedVerb(
        "/person NAME: words",
        "Human GM: add somebody, or say afresh who they are.",
        person,
        _offering("person"),
        "gm",
        True,
    ),
    SharedVerb("/map", "Show the places, and who is where.", draw_map, access="anyone", recent=True),
    SharedVerb(
        "/plan [OBSTACLE][: words]",
        "List or note a plan, or something pocketed. It comes back when it matters. In a heist, OBSTACLE "
        "spends an edge.",
        plan,
        access="player",
        recent=True,
    ),
)
