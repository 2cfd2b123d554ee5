"""Having a passage told again, and choosing who tells the story and how."""

from dataclasses import replace
from typing import Any, get_args

from engine.refusal import Refusal
from narrator.endpoint.budget import tokens
from narrator.games.protocol import offering
from narrator.screen import Toned, line
from narrator.session import Session
from narrator.settings import load_endpoint, profile_names
from narrator.telling.storyteller import Storyteller
from narrator.text import counted, listing
from narrator.typed import Typed, bare, choice, number, only_words
from narrator.verbs.base import Response, SharedVerb
from narrator.voice import TONES, Length, checked_words, topics

_OFF = ("off", "none", "default")


def retry(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    return Response(retell=session.last_told())


def tell(session: Session[Any], typed: Typed) -> Response:
    words = only_words(typed, "I am through before the door stops swinging.")
    return Response([line("Your telling stands.", tone="dim")], retell=session.last_told(), own_words=words)


def flip(session: Session[Any], typed: Typed) -> Response:
    turn = session.last_told()
    tellings, chosen = session.texts.tellings(turn.id), session.texts.passage(turn.id)
    if len(tellings) < 2:
        raise Refusal("The last passage has been told only once. /retry tells it another way.")
    after = (tellings.index(chosen) + 1) % len(tellings) + 1 if chosen else 1
    place = number(typed.args, "the number of a telling") if typed.args else after
    if not 1 <= place <= len(tellings):
        raise Refusal(f"There is no telling {place}. Choose from 1 to {len(tellings)}.")
    session.texts.choose(tellings[place - 1])
    return Response([line(f"Telling {place} of {len(tellings)}:", tone="dim"), line(tellings[place - 1].words)])


def x_card(session: Session[Any], typed: Typed) -> Response:
    # Whatever follows is ignored: nobody should have to get this one right, or give a reason.
    turns = session.x_card()
    said = line("Erased for good." + " The outcome stands, and is told another way." * bool(turns), tone="dim")
    return Response([said], retold=[Response(session.report(turn), retell=turn) for turn in turns], rewound=True)


def model(session: Session[Any], typed: Typed) -> Response:
    name, endpoint = ":".join(filter(None, (typed.args, typed.words))), session.storyteller.endpoint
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
        session.storyteller = Storyteller(endpoint)
    who = f"{endpoint.model} at {endpoint.base_url}, {endpoint.style}" if endpoint else "the built-in storyteller"
    profiles = f" Profiles: {listing(names)}." if not name and (names := profile_names()) else ""
    return Response([line(f"Narrated by {who}.{profiles}")])


def prompt(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    messages, endpoint = session.storyteller.last_request, session.storyteller.endpoint
    if not (messages and endpoint):
        return Response([line("Nothing has been sent to a model since this session was opened.")])
    screen = [
        line(Toned(f"{each['role']}: ", "strong"), each["content"].replace("\n", " "), hang=2) for each in messages
    ]
    size = f"{counted(len(messages), 'message')}, at most about {tokens(messages):,} tokens of {endpoint.context:,}."
    return Response([*screen, line(size, tone="dim")])


def usage(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    spent = dict.fromkeys(("requests", "read", "written", "estimated"), 0) | session.save.setting("usage", {})
    guessed = f" The server gave no count for {spent['estimated']}, so those are estimates." * bool(spent["estimated"])
    sent = counted(spent["requests"], "request")
    return Response(
        [line(f"{sent} in this session: {spent['read']:,} tokens read, {spent['written']:,} written.{guessed}")]
    )


def _setting(field: str, usage_text: str, help_text: str, *choices: str) -> SharedVerb:
    def run(session: Session[Any], typed: Typed) -> Response:
        if typed.args or typed.words:
            session.set_voice(session.voice.model_copy(update={field: _value(session, field, only_words(typed, ""))}))
        value = getattr(session.voice, field)
        shown = listing(value) if isinstance(value, tuple) else value
        needs_model = "" if session.storyteller.endpoint or isinstance(value, tuple) else " Only a model heeds this."
        return Response([line(f"{field.title()}: {shown or 'none set'}.{needs_model}")])

    return SharedVerb(field, usage_text, help_text, run, offering(*choices))


def _value(session: Session[Any], field: str, words: str) -> str | tuple[str, ...]:
    if field == "length":
        return choice(words, get_args(Length), "length")  # type: ignore[no-any-return]
    if field in ("lines", "veils"):
        return () if words.lower() in _OFF else topics([*getattr(session.voice, field), words])
    return "" if words.lower() in (*_OFF, "english") else checked_words(words)


VERBS = (
    SharedVerb("retry", "/retry", "Tell the last passage again, from the same outcome.", retry),
    SharedVerb("tell", "/tell: words", "Tell or rewrite the last passage yourself.", tell),
    SharedVerb("flip", "/flip [N]", "Go between the tellings of the last passage.", flip),
    SharedVerb("x", "/x", "The X-card: erase the last passage for good, and hear it another way.", x_card),
    _setting("lines", "/lines [TOPIC, TOPIC|none]", "Keep topics out of the story.", "none"),
    _setting("veils", "/veils [TOPIC, TOPIC|none]", "Keep topics off the page.", "none"),
    _setting("tone", "/tone [WORDS|default]", "Set a model's tone and genre.", *TONES, "default"),
    _setting("length", "/length [short|medium|long]", "Set how much a model writes.", *get_args(Length)),
    _setting("language", "/language [NAME|default]", "Set the language that a model writes in.", "default"),
    SharedVerb(
        "model",
        "/model [PROFILE|NAME|anchored|free|off]",
        "Show or switch the storyteller.",
        model,
        lambda session, args: [] if args else [(name, "") for name in (*profile_names(), "anchored", "free", "off")],
    ),
    SharedVerb("prompt", "/prompt", "Show the last request to the model, and its size.", prompt),
    SharedVerb("usage", "/usage", "Show the tokens that this session has spent.", usage),
)
