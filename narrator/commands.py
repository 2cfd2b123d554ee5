"""From a typed line to a response. The REPL, pipes and --json all come through here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from engine.chance import Unrolled
from engine.game import Command
from engine.journal import JournalCommand
from engine.refusal import Refusal
from narrator import companions
from narrator.content import lessons
from narrator.games.protocol import Turn, Verb
from narrator.screen import GAP, Block, Screen, Toned, hint, line
from narrator.session import Session
from narrator.text import excerpt, listing
from narrator.typed import Rolls, Typed, bare, nearest, spell_rolls, split_line, without_rolls
from narrator.understanding import inventing, reader
from narrator.verbs import history, improv, notebook, oracle, remembering, telling, timeline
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
        return _interpret(session, typed.words, at_terminal)
    verb = find_verb(session, typed.verb, shortened=at_terminal)
    typed = typed._replace(verb=verb.name)
    if verb.name == "look" and (typed.args or typed.words):
        verb = oracle.LOOK_AROUND
    if isinstance(verb, SharedVerb):
        result = verb.run(session, typed)
        return result if isinstance(result, Response) else play(session, result, typed, at_terminal=at_terminal)
    typed, rolls = without_rolls(typed)
    move = verb.run(session.scene, typed)
    if not isinstance(move, Command):
        return Response(move)
    preview = session.game.preview(session.scene, move) if at_terminal or rolls else None
    if preview and preview.confirm:
        if not rolls:
            return Response(preview.screen, proposal=Proposal(move, preview))
        # The size of the pool was left open, and the table has already chosen it.
        move = preview.variants.get(str(len(rolls[0])), move)
    return play(session, move, typed, at_terminal=at_terminal, rolls=rolls)


def _interpret(session: Session[Any], sentence: str, at_terminal: bool) -> Response:
    """A sentence that matches no move is no error: it changes nothing either way."""
    try:
        if harmless := oracle.read(sentence):
            return propose(session, harmless, at_terminal)
        reading = reader.read(session, sentence)
        if reading.command is None:
            return Response([hint(reading.remark)])
        offer = propose(session, reading.command, at_terminal)
    except Refusal as refusal:
        return Response([hint(str(refusal))])
    return replace(offer, screen=[line(reading.remark, indent=2), *offer.screen]) if reading.remark else offer


def propose(session: Session[Any], command: Command, at_terminal: bool) -> Response:
    preview = None if isinstance(command, JournalCommand) else session.game.preview(session.scene, command)
    if at_terminal and preview and preview.rather:
        # A newcomer presses Enter, so the default must not be a sure failure.
        offer = propose(session, preview.rather, at_terminal=False)
        return replace(
            offer, screen=[line("That alone cannot succeed. With more:", tone="warn", indent=2), *offer.screen]
        )
    return Response(preview.screen if preview else (), proposal=Proposal(command, preview))


class AwaitingDice(Refusal):
    """A move needs real dice. Nothing is saved until `go_on` is given their faces."""

    def __init__(self, unrolled: Unrolled, go_on: Callable[[Sequence[int]], Response]) -> None:
        super().__init__(str(unrolled))
        self.dice, self.go_on = unrolled.dice, go_on


def play(
    session: Session[Any], command: Command, typed: Typed | None = None, *, at_terminal: bool = False, rolls: Rolls = ()
) -> Response:
    move = f"/{typed.verb} {typed.args}".strip() if typed else spell_move(session, command)
    words = typed.words if typed else command.words
    try:
        turn = session.play(
            command, move + spell_rolls(rolls) + f": {words}" * bool(words), timed=at_terminal, rolls=rolls
        )
    except Unrolled as unrolled:
        raise AwaitingDice(
            unrolled, lambda faces: play(session, command, typed, at_terminal=at_terminal, rolls=[*rolls, faces])
        ) from unrolled
    timeline.follow_branch(session)
    return replace(announce(session, turn), prompts_companions=True)


def announce(session: Session[Any], turn: Turn[Any]) -> Response:
    """A turn just saved. Its mechanics name what was found, so they wait for any words that a model invents."""
    inventing.mend(session, turn)
    if not inventing.is_due(session, turn):
        return Response(session.report(turn), turn=turn)

    def invented() -> Screen:
        notice = inventing.invent(session, turn)
        return [*([line(notice, tone="warn")] if notice else []), *session.report(turn)]

    return Response(turn=turn, then=invented)


def companions_respond(session: Session[Any]) -> Iterator[Response]:
    for turn in companions.turns(session):
        timeline.follow_branch(session)
        response = announce(session, turn)
        yield Response(response.then(), turn=turn) if response.then else response


def spell(session: Session[Any], command: Command) -> str:
    """The whole line, with the player's words."""
    return spell_move(session, command) + (f": {command.words}" if command.words else "")


def spell_move(session: Session[Any], command: Command) -> str:
    return oracle.spell(command) or session.game.spell(session.state, command)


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
    *telling.VERBS,
    inventing.VERB,
    *oracle.VERBS,
    *improv.VERBS,
    *notebook.VERBS,
    *remembering.VERBS,
    *timeline.VERBS,
    companions.VERB,
    SharedVerb(
        "help",
        "/help [NAME|all|rules]",
        "List the commands that apply now, or explain one.",
        _help,
        lambda session, args: [] if args else [(name, "") for name in ("all", "rules", *verbs(session))],
    ),
    SharedVerb("quit", "/quit", "Leave. Every turn is already saved.", _quit),
)
