"""Every slash command of a session. Dispatch, /help, completion and the reference all read these entries."""

from collections.abc import Iterable
from typing import Any

from engine.game import Command
from engine.refusal import Refusal
from narrator.base.content import lessons
from narrator.base.text import excerpt, listing
from narrator.kit.parsing import Parsed, bare, nearest
from narrator.kit.screen import GAP, Block, Toned, hint, line
from narrator.kit.verbs import Suggestion, Verb
from narrator.play import rulebook
from narrator.play.responses import Response, SharedVerb
from narrator.play.seats import HOST, Seat
from narrator.play.session import Session
from narrator.play.verbs import branches, improv, notebook, oracle, remembering, settings, telling, world

AnyVerb = Verb[Any] | SharedVerb

_PLAIN_WORDS = "Say what you do, ask a question or talk to someone, in plain words. Or use a command:"
_EVERYDAY = ("undo", "x", "quit", "map", "talk", "plan", "recap", "ask", "retry")
_DOZEN = 12
_BY_ROLE: dict[tuple[str, str, bool], dict[str, AnyVerb]] = {}


def verbs(session: Session[Any], seat: Seat = HOST) -> dict[str, AnyVerb]:
    if (key := (session.game.name, seat.role, seat.in_browser)) not in _BY_ROLE:
        shared = (each for each in SHARED_VERBS if each.in_browser or not seat.in_browser)
        every: list[AnyVerb] = [*session.game.verbs, *shared]
        _BY_ROLE[key] = {verb.name: verb for verb in every if seat.may_use(verb.access)}
    return _BY_ROLE[key]


def find(session: Session[Any], seat: Seat, name: str, *, shortened: bool) -> AnyVerb:
    known = verbs(session, seat)
    if name in known:
        return known[name]
    if barred := verbs(session).get(name):
        if seat.may_use(barred.access):
            raise Refusal(f"/{name} works only at a terminal, so that no page can change the endpoint.")
        raise Refusal(f"/{name} is for the {barred.access.replace('gm', 'GM')}'s seat. /help lists yours.")
    starting = [verb for verb in known.values() if shortened and verb.name.startswith(name)]
    # A start that meant one command in an earlier release still does.
    starting = [verb for verb in starting if not verb.recent] or starting
    open_now = [verb for verb in starting if _is_available(session, verb)] or starting
    # A move outranks a shared command, so that /r at the right moment is /return.
    matches = [verb for verb in open_now if isinstance(verb, Verb)] or open_now
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal(f"/{name} could be {listing((f'/{verb.name}' for verb in open_now), 'or')}. Type more of it.")
    meant = nearest(name, list(known))
    raise Refusal(f"There is no /{excerpt(name)}. {f'Did you mean /{meant}? ' if meant else ''}/help lists them all.")


def run(session: Session[Any], seat: Seat, verb: SharedVerb, parsed: Parsed) -> Response | Command:
    # Whatever follows the X-card is ignored: nobody should have to get it right, or give a reason.
    if verb.usage == f"/{verb.name}" and verb.name != "x":
        bare(parsed)
    return _help(session, parsed, seat) if verb.run is _help else verb.run(session, parsed)


def completions(session: Session[Any], seat: Seat, before: list[str]) -> Iterable[Suggestion]:
    """What is legal after the words typed so far."""
    if not before:
        return [(f"/{verb.name}", verb.help) for verb in verbs(session, seat).values() if _is_available(session, verb)]
    try:
        verb = find(session, seat, before[0][1:].lower(), shortened=True)
        if verb.name == "help":
            return [] if before[1:] else [(name, "") for name in ("all", "rules", *verbs(session, seat))]
        if isinstance(verb, SharedVerb):
            return list(verb.suggest(session, before[1:]))
        return list(verb.suggest(session.scene, before[1:])) if verb.available(session.state) else []
    except Refusal:
        return []


def _is_available(session: Session[Any], verb: AnyVerb) -> bool:
    return isinstance(verb, SharedVerb) or verb.available(session.state)


def _help(session: Session[Any], parsed: Parsed, seat: Seat = HOST) -> Response:
    topic, known = parsed.args.lower().lstrip("/"), verbs(session, seat)
    if topic == "rules":
        return Response([block for text in lessons(session.game.name).values() for block in (hint(text), GAP)][:-1])
    if topic == "all":
        return Response([line(_PLAIN_WORDS), *map(_entry, known.values())])
    if topic:
        rule = rulebook.named(session.game.name, topic)
        explained = [line(rulebook.answer(session.game.name, session.options, rule), indent=2)] if rule else []
        if rule and topic not in known:
            return Response(explained)
        try:
            return Response([_entry(find(session, seat, topic, shortened=True)), *explained])
        except Refusal:
            if rule := rulebook.nearest(session.game.name, topic):
                return Response([line(rulebook.answer(session.game.name, session.options, rule), indent=2)])
            raise
    own = [verb for verb in known.values() if isinstance(verb, Verb) and verb.available(session.state)]
    shared = [known[name] for name in _EVERYDAY if name in known]
    listed = [*own[: _DOZEN - 4], *shared][:_DOZEN]
    more = hint("/help NAME explains a command or a rule, /help all lists every command, /help rules teaches the game.")
    return Response([line(_PLAIN_WORDS), *map(_entry, listed), more])


def _entry(verb: AnyVerb) -> Block:
    return line(Toned(verb.usage, "strong"), "  ", verb.help, indent=2, hang=4)


SHARED_VERBS = (
    *branches.STEPS,
    *telling.VERBS,
    *settings.VERBS,
    *oracle.VERBS,
    *world.VERBS,
    *improv.VERBS,
    *notebook.VERBS,
    *remembering.VERBS,
    *branches.VERBS,
    settings.COMPANIONS,
    SharedVerb(
        "/help [NAME|all|rules]",
        "List the commands that matter now, or explain one, or a rule.",
        _help,
        access="anyone",
    ),
    SharedVerb("/quit", "Leave. Every turn is already saved.", lambda *_: Response(quit=True), access="anyone"),
)
