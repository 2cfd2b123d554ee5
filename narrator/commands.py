"""From a typed line to a response. The REPL, pipes and --json all come through here."""

from typing import Any

from engine.game import Command
from engine.refusal import Refusal
from narrator.content import lessons
from narrator.games.protocol import Verb
from narrator.screen import GAP, Block, Toned, hint, line
from narrator.session import Session
from narrator.text import excerpt, listing
from narrator.typed import Typed, bare, nearest, split_line
from narrator.verbs import history, notebook
from narrator.verbs.base import Proposal, Response, SharedVerb

AnyVerb = Verb[Any] | SharedVerb


def verbs(session: Session[Any]) -> dict[str, AnyVerb]:
    every: list[AnyVerb] = [*session.game.verbs, *SHARED_VERBS]
    return {verb.name: verb for verb in every}


def is_available(session: Session[Any], verb: AnyVerb) -> bool:
    return isinstance(verb, SharedVerb) or verb.available(session.state)


def respond(session: Session[Any], text: str, *, at_terminal: bool = False) -> Response:
    """Raises Refusal, and then nothing has changed."""
    typed = split_line(text)
    if not typed.verb:
        if not typed.words:
            raise Refusal("The line is empty. Send a command, or say what you do.")
        try:
            return propose(session, session.game.read(session.scene, typed.words))
        except Refusal as refusal:
            # A sentence that matches no move is no error: it changes nothing either way.
            return Response([hint(str(refusal))])
    verb = find_verb(session, typed.verb, shortened=at_terminal)
    typed = typed._replace(verb=verb.name)
    result = verb.run(session, typed) if isinstance(verb, SharedVerb) else verb.run(session.scene, typed)
    if isinstance(result, Response):
        return result
    if not isinstance(result, Command):
        return Response(result)
    if at_terminal and isinstance(verb, Verb):
        preview = session.game.preview(session.scene, result)
        if preview and preview.confirm:
            return Response(preview.screen, proposal=Proposal(result, preview))
    spelt = f"/{typed.verb} {typed.args}".strip() + (f": {typed.words}" if typed.words else "")
    return play(session, result, spelt, at_terminal=at_terminal)


def propose(session: Session[Any], command: Command) -> Response:
    preview = session.game.preview(session.scene, command)
    return Response(preview.screen if preview else (), proposal=Proposal(command, preview))


def play(session: Session[Any], command: Command, spelt: str = "", *, at_terminal: bool = False) -> Response:
    turn = session.play(command, spelt or spell(session, command), timed=at_terminal)
    return Response(session.report(turn), turn=turn)


def spell(session: Session[Any], command: Command) -> str:
    """The whole line, with the player's words."""
    return session.game.spell(session.state, command) + (f": {command.words}" if command.words else "")


def find_verb(session: Session[Any], name: str, *, shortened: bool) -> AnyVerb:
    known = verbs(session)
    if name in known:
        return known[name]
    starting = [verb for verb in known.values() if shortened and verb.name.startswith(name)]
    open_now = [verb for verb in starting if is_available(session, verb)] or starting
    # A move outranks a shared command, so that /r at the right moment is /return.
    matches = [verb for verb in open_now if isinstance(verb, Verb)] or open_now
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise Refusal(f"/{name} could be {listing((f'/{verb.name}' for verb in open_now), 'or')}. Type more of it.")
    meant = nearest(name, list(known))
    raise Refusal(f"There is no /{excerpt(name)}. {f'Did you mean /{meant}? ' if meant else ''}/help lists them all.")


def _help(session: Session[Any], typed: Typed) -> Response:
    topic, taught = typed.args.lower().lstrip("/"), lessons(session.game.name)
    if topic == "rules":
        return Response([block for text in taught.values() for block in (hint(text), GAP)][:-1])
    if topic and topic != "all":
        return Response([_entry(find_verb(session, topic, shortened=True))])
    screen: list[Block] = [line("Say what you do in plain words, or use a command:")]
    screen += [_entry(verb) for verb in session.game.verbs if topic or verb.available(session.state)]
    if topic:
        return Response([*screen, *map(_entry, SHARED_VERBS)])
    screen.append(line("At any time: " + " ".join(f"/{verb.name}" for verb in SHARED_VERBS), hang=2))
    return Response([*screen, hint("/help NAME explains one, /help all lists them all, /help rules teaches the game.")])


def _entry(verb: AnyVerb) -> Block:
    return line(Toned(verb.usage, "strong"), "  ", verb.help, indent=2, hang=4)


def _quit(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    return Response(quit=True)


SHARED_VERBS = (
    *history.VERBS,
    *notebook.VERBS,
    SharedVerb(
        "help",
        "/help [NAME|all|rules]",
        "List the commands that apply now, or explain one.",
        _help,
        lambda session, args: [] if args else [(name, "") for name in ("all", "rules", *verbs(session))],
    ),
    SharedVerb("quit", "/quit", "Leave. Every turn is already saved.", _quit),
)
