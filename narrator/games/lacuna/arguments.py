"""Reading the arguments of a command, and spelling a command as a line."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTES, TECHNIQUES
from engine.lacuna.decide import vet
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.pools import MAX_DICE
from engine.lacuna.state import Aim, Item, State
from engine.lacuna.view import PLACE_IDS
from engine.refusal import Refusal
from narrator.base.matching import stems
from narrator.base.text import excerpt, listing
from narrator.games.lacuna import naming
from narrator.games.lacuna.creation import skill_named
from narrator.games.lacuna.tables import tables
from narrator.kit.parsing import Parsed, choice, number
from narrator.kit.turn import Scene

MAX_GEAR_NAME = 40
TRACKS = ("heart", "static")
_ATTEMPT = re.compile(
    r"(?P<what>\S*)(?P<early> risky)?(?: dice (?P<dice>\S+))?(?P<late> risky)?(?: as (?P<agent>.+))?", re.IGNORECASE
)
_SIGNED = re.compile(r"[+-]?[0-9]{1,9}")


def agent_named(state: State, text: str) -> int:
    names = [agent.name.casefold() for agent in state.agents]
    wanted = text.casefold()
    found = [who for who, name in enumerate(names) if name == wanted]
    found = found or [who for who, name in enumerate(names) if wanted and f" {wanted} " in f" {name} "]
    if len(found) != 1:
        fault = f'"{excerpt(text)}" does not name one agent.' if text else "Say which agent."
        raise Refusal(f"{fault} The team is {listing(agent.name for agent in state.agents)}.")
    return found[0]


def check(scene: Scene[State], parsed: Parsed) -> Command:
    parts = _attempt_parts(parsed, "/check ATTRIBUTE [dice N] [risky], as in /check force dice 4")
    attribute = choice(parts["what"], ATTRIBUTES, "attribute")
    risky, aim = bool(parts["early"] or parts["late"]), naming.aim_in(scene, parsed.words)
    return _pooled(scene.state, c.MakeCheck(attribute=attribute, risky=risky, aim=aim), parts)


def way(scene: Scene[State], parsed: Parsed) -> Command:
    usage = "/way ID [dice N], as in /way 1 dice 4"
    parts = _attempt_parts(parsed, usage)
    if parts["early"] or parts["late"] or not parts["what"]:
        raise Refusal(f"Write {usage}. The scene says which ways are Risky.")
    return _pooled(scene.state, c.TakeWay(way=number(parts["what"], "a way's id")), parts)


def _attempt_parts(parsed: Parsed, usage: str) -> re.Match[str]:
    if not (parts := _ATTEMPT.fullmatch(parsed.args)):
        raise Refusal(f"Write {usage}. Your own words go after a colon.")
    return parts


def _pooled(state: State, attempt: c.Attempt, parts: re.Match[str]) -> c.Attempt:
    attempt = attempt.but(agent=agent_named(state, parts["agent"]) if parts["agent"] else None)
    if not (dice := parts["dice"]):
        return attempt
    if dice.lower() == "best":
        return suggested(state, attempt)
    if not re.fullmatch("[0-9]{1,9}", dice):
        raise Refusal(f'A pool is 1 to {MAX_DICE} dice, and "{excerpt(dice)}" is not that. Try dice 4.')
    return attempt.but(dice=int(dice))


def suggested(state: State, attempt: c.Attempt) -> c.Attempt:
    vet(state, attempt)
    return sensible_dice(state, attempt).but(suggested=True)


def use(scene: Scene[State], parsed: Parsed) -> Command:
    head, *target = re.split(" on ", parsed.args, maxsplit=1, flags=re.IGNORECASE)
    name, _, last = head.rpartition(" ")
    amount = int(last) if name and _SIGNED.fullmatch(last) else None
    command = c.Use(technique=skill_named(head if amount is None else name, TECHNIQUES, "technique"), amount=amount)
    if not target:
        return command
    if command.technique == "judge":
        return command.but(pair=_judged(scene, target[0]))
    patient, _, last = target[0].rpartition(" ")
    attribute = next((each for each in ATTRIBUTES if each == last.lower()), None)
    patient = patient if attribute else target[0]
    who = agent_named(scene.state, patient) if patient else None
    return command.but(patient=who, attribute=attribute)


def item_in(text: str) -> Item:
    """Whatever is neither a sedative nor a beacon is equipment."""
    said, tags = stems(text), tables().move_tags
    return "sedative" if said & stems(*tags["sedative"]) else "beacon" if said & stems(*tags["beacon"]) else "gear"


def requisition(scene: Scene[State], parsed: Parsed) -> Command:
    if not parsed.args:
        raise Refusal("Say what you want: /requisition gear (or any weapon or tool), sedative or beacon.")
    item = item_in(parsed.args)
    asked = "" if parsed.args.lower() == item else f"I ask for: {parsed.args}"
    return c.Requisition(item=item, words=parsed.words or asked)


def _judged(scene: Scene[State], text: str) -> tuple[int, ...]:
    if not scene.state.mission:
        raise Refusal("With no case, the GM says what Judge finds. Say /use judge.")
    return tuple(naming.suspect_named(scene, each, "/use judge on") for each in re.split(r" and |, ?|(?<=^\d) ", text))


def question(scene: Scene[State], parsed: Parsed) -> Command:
    here = scene.state.solo.here
    who = re.split(r"(?:^| )(?:dice|as) ", parsed.args, maxsplit=1, flags=re.IGNORECASE)[0]
    rest = f" {parsed.args[len(who) :].strip()}".rstrip()
    suspect = here.suspect if here and here.suspect and not who else naming.suspect_named(scene, who, "/question")
    parts = _attempt_parts(parsed._replace(args=f"-{rest}"), "/question SUSPECT [dice N], as in /question 2")
    return _pooled(scene.state, asking(scene, suspect, parsed.words), parts)


def asking(scene: Scene[State], suspect: int, words: str) -> c.Question:
    return c.Question(suspect=suspect, topic=naming.topic_in(words), about=naming.gossip_in(scene, words, suspect))


def control(scene: Scene[State], parsed: Parsed) -> Command:
    if not parsed.args:
        return to_control(scene, parsed.words)
    text = re.sub(r"^(?:about|on) ", "", parsed.args, flags=re.IGNORECASE)
    if scene.state.solo.is_a_case:
        if text.isdecimal() or naming.suspect_in(scene, text):
            return c.AskControl(aim=Aim(suspect=naming.suspect_named(scene, text, "/control")))
        if place := naming.place_named(scene, text):
            return c.AskControl(aim=Aim(place=place))
    raise Refusal(f"Name a suspect or a place, or put your question after a colon: /control: {parsed.args[:40]}")


def to_control(scene: Scene[State], words: str) -> c.AskControl:
    if stems("wine") <= stems(words):
        return c.AskControl(about_wine=True, words=words)
    pointing = scene.state.mission and re.search(
        r"\b(?:him|his|her|he|she|this (?:place|man|woman)|here)\b", words, re.I
    )
    return c.AskControl(aim=naming.aim_in(scene, words) or (scene.state.solo.here if pointing else None), words=words)


def confront(scene: Scene[State], parsed: Parsed) -> Command:
    who, *where = re.split(r" (?:at|in) |(?<=^\d) ", parsed.args, maxsplit=1, flags=re.IGNORECASE)
    suspect = naming.suspect_named(scene, who, "/confront")
    if not where:
        return c.Confront(suspect=suspect)
    if (place := naming.place_named(scene, where[0])) is None:
        raise Refusal(f"Name a hiding place after `at`: {naming.places_left(scene)}.")
    return c.Confront(suspect=suspect, place=place)


def static(scene: Scene[State], parsed: Parsed) -> Command:
    if not _SIGNED.fullmatch(parsed.args):
        raise Refusal("Say how far Static moves, as in /static +2 or /static -1.")
    return c.AddStatic(amount=int(parsed.args))


def track(scene: Scene[State], parsed: Parsed) -> Command:
    name, value, *rest = *parsed.args.split(maxsplit=3), "", ""
    heart = choice(name, TRACKS, "track") == "heart"
    amount = number(value, f"a number, as in /set {'heart 120' if heart else 'static 12'}")
    if not rest[:1] or not rest[0]:
        return c.SetHeart(amount) if heart else c.SetStatic(amount)
    if not heart or rest[0].casefold() != "as":
        raise Refusal("Write /set heart N [as NAME], or /set static N. Static is the whole team's.")
    return c.SetHeart(amount, agent_named(scene.state, rest[1]))


def gear(scene: Scene[State], parsed: Parsed) -> Command:
    name, _, bonus = parsed.args.rpartition(" ")
    if not (0 < len(name) <= MAX_GEAR_NAME and _SIGNED.fullmatch(bonus)):
        raise Refusal(f"Give a name of up to {MAX_GEAR_NAME} characters and a bonus, as in /gear crowbar +1.")
    state = scene.state
    held = {
        scene.words[keys.gear(state.acting, "gm", piece.number)].casefold(): piece.number
        for piece in state.agent.gear
        if piece.source == "gm"
    }
    return c.GiveGear(bonus=int(bonus), number=held.get(name.casefold()), words=name)


def spell_arguments(state: State, command: Command) -> list[object]:
    match command:
        case c.Attempt():
            what = next(getattr(command, each) for each in ("way", "suspect", "attribute") if hasattr(command, each))
            risky = ["risky"] if getattr(command, "risky", False) else []
            who = [] if command.agent is None else ["as", state.agents[command.agent].name]
            return [what, *(["dice", command.dice] if command.dice else []), *risky, *who]
        case c.Use(pair=(one, other)):
            return [command.technique, "on", one, "and", other]
        case c.Use():
            on = [] if command.patient is None else ["on", state.agents[command.patient].name, command.attribute]
            return [command.technique, command.amount, *on]
        case c.Confront():
            return [command.suspect, *(["at", PLACE_IDS[command.place - 1]] if command.place else [])]
        case c.ActAs():
            return [state.agents[command.agent].name]
        case c.SetHeart():
            who = [] if command.agent is None else ["as", state.agents[command.agent].name]
            return ["heart", command.heart_rate, *who]
        case c.SetStatic():
            return ["static", command.static]
        case c.MarkSafe():
            return ["on" if command.safe else "off"]
        case c.AskControl():
            return [naming.id_of(command.aim)] if command.aim else []
        case c.Visit():
            return ["suspect" if command.aim.suspect else "place", naming.id_of(command.aim)]
    return list(command.fields("words", "waits", "straight").values())
