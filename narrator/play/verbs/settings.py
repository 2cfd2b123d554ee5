"""Choosing who tells the story and how, and who plays it."""

from dataclasses import replace
from typing import Any, get_args

from engine.refusal import Refusal
from narrator.base.text import counted, listing
from narrator.kit.parsing import Parsed, choice, only_words
from narrator.kit.screen import Toned, line
from narrator.kit.verbs import Suggestion, offering
from narrator.llm.budget import tokens
from narrator.play.companions import hand_over, personality
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session, teller_at
from narrator.story.voice import TONES, Length, checked_words, topics

_OFF = ("off", "none", "default")
_WITH_NO_MODEL = {
    "short": " I will leave out the lines that are only colour.",
    "long": " With no model, I already tell all that my tables hold.",
    "tone": " With no model, my own lines stay light and dry.",
}


def model(session: Session[Any], parsed: Parsed) -> Response:
    from narrator.base.config import load_endpoint, profile_names

    name, endpoint = (
        ":".join(filter(None, (parsed.args, parsed.words))),
        session.model.endpoint if session.model else None,
    )
    if name:
        if name.lower() in (*_OFF, "offline", "builtin"):
            endpoint = None
        elif name.casefold() in map(str.casefold, profile_names()):
            endpoint = load_endpoint(profile=name)
        elif not (endpoint := endpoint or load_endpoint()):
            raise Refusal("No endpoint is set up. Run `narrator setup` first.")
        elif name.lower() in ("anchored", "free"):
            endpoint = replace(endpoint, style="free" if name.lower() == "free" else "anchored")
        else:
            endpoint = replace(endpoint, model=name)
        session.model = teller_at(endpoint)
    who = f"{endpoint.model} at {endpoint.base_url}, {endpoint.style}" if endpoint else "the built-in storyteller"
    profiles = f" Profiles: {listing(names)}." if not name and (names := profile_names()) else ""
    return Response([line(f"Narrated by {who}.{profiles}")])


def _models(session: Session[Any], args: list[str]) -> list[Suggestion]:
    from narrator.base.config import profile_names

    return [] if args else [(name, "") for name in (*profile_names(), "anchored", "free", "off")]


def prompt(session: Session[Any], parsed: Parsed) -> Response:
    if not (session.model and (messages := session.model.last_request)):
        return Response([line("Nothing has been sent to a model since this session was opened.")])
    endpoint = session.model.endpoint
    screen = [
        line(Toned(f"{each['role']}: ", "strong"), each["content"].replace("\n", " "), hang=2) for each in messages
    ]
    size = f"{counted(len(messages), 'message')}, at most about {tokens(messages):,} tokens of {endpoint.context:,}."
    return Response([*screen, line(size, tone="dim")])


def usage(session: Session[Any], parsed: Parsed) -> Response:
    spent = dict.fromkeys(("requests", "read", "written", "estimated"), 0) | session.save.setting("usage", {})
    guessed = f" The server gave no count for {spent['estimated']}, so those are estimates." * bool(spent["estimated"])
    sent = counted(spent["requests"], "request")
    return Response(
        [line(f"{sent} in this session: {spent['read']:,} tokens read, {spent['written']:,} written.{guessed}")]
    )


def _setting(field: str, usage_text: str, help_text: str, *choices: str) -> SharedVerb:
    def run(session: Session[Any], parsed: Parsed) -> Response:
        if parsed.args or parsed.words:
            session.set_voice(session.voice.but(**{field: _value(session, field, only_words(parsed, ""))}))
        value = getattr(session.voice, field)
        shown = listing(value) if isinstance(value, tuple) else value
        needs_model = "" if session.model or isinstance(value, tuple) else " Only a model heeds this."
        if needs_model and field != "language":
            needs_model = _WITH_NO_MODEL.get(value if field == "length" else field, "")
        if field == "tone" and session.voice.is_straight:
            needs_model = " The telling is straight from here on, and the next story will be so from its first line."
        warning = session.voice.unchecked if field in ("lines", "veils", "language") else ""
        return Response([line(f"{field.title()}: {shown or 'none set'}.{needs_model} {warning}".rstrip())])

    return SharedVerb(usage_text, help_text, run, offering(*choices))


def _value(session: Session[Any], field: str, words: str) -> str | tuple[str, ...]:
    if field == "length":
        return choice(words, get_args(Length), "length")  # type: ignore[no-any-return]
    if field in ("lines", "veils"):
        return () if words.lower() in _OFF else topics([*getattr(session.voice, field), words])
    return "" if words.lower() in (*_OFF, "english") else checked_words(words)


def _invent(session: Session[Any], parsed: Parsed) -> Response:
    if parsed.words:
        raise Refusal("Say /invent on or /invent off, with no words after it.")
    if parsed.args:
        wanted = choice(parsed.args, ("on", "off"), "setting") == "on"
        session.set_voice(session.voice.but(invent=wanted))
    if not session.voice.invent:
        return Response([line("Invention is off: the tables supply everything.")])
    said = f"Invention is on. {session.game.features().inventing.scope}"
    if session.model is None:
        said += " It needs a model, and none is set up."
    elif session.model.endpoint.style == "anchored":
        said += " A small model will often fail at it."
    return Response([line(said)])


def _companions(session: Session[Any], parsed: Parsed) -> Response:
    if parsed.args.lower() == "off":
        session.set_companions([])
    elif parsed.args:
        hand_over(session, None if parsed.args.lower() == "on" else parsed.args)
    bots = [name for name in session.names if name in session.companions]
    screen = [line(f"{name} is a companion: {personality(session, name).trait}.") for name in bots]
    nobody = line("You play everyone. /companions on leaves you the first, and /companions NAME leaves you that one.")
    return Response(screen or [nobody], prompts_companions=True)


COMPANIONS = SharedVerb(
    "/companions [on|off|YOUR NAME]", "Have the bots play everyone but you.", _companions, offering("on", "off")
)


VERBS = (
    _setting("lines", "/lines [TOPIC, TOPIC|none]", "Keep topics out of the story.", "none"),
    _setting("veils", "/veils [TOPIC, TOPIC|none]", "Keep topics off the page.", "none"),
    _setting(
        "tone",
        "/tone [WORDS|default]",
        "Set the tone and genre. With no model, it can be straight or as usual.",
        *TONES,
        "default",
    ),
    _setting("length", "/length [short|medium|long]", "Set how much is told.", *get_args(Length)),
    _setting("language", "/language [NAME|default]", "Set the language that a model writes in.", "default"),
    SharedVerb(
        "/model [PROFILE|NAME|anchored|free|off]", "Show or switch the storyteller.", model, _models, in_browser=False
    ),
    SharedVerb("/prompt", "Show the last request to the model, and its size.", prompt),
    SharedVerb("/usage", "Show the tokens that this session has spent.", usage),
    SharedVerb("/invent [on|off]", "Let a model invent in place of the tables.", _invent, offering("on", "off")),
)
