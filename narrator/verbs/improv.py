"""Prompts for a GM inside a session, and making one of them true."""

from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from engine.chance import Chance
from engine.game import Command
from engine.journal import Pin
from engine.refusal import Refusal
from narrator.games.protocol import Suggestion
from narrator.improv import show
from narrator.improv.asking import find_kind, improv_of, read_ask
from narrator.improv.fitting import can_fit, fit
from narrator.improv.offer import make_offer
from narrator.improv.protocol import Ask
from narrator.screen import Screen, hint
from narrator.session import Session
from narrator.text import excerpt
from narrator.typed import Typed, number
from narrator.verbs.base import Response, SharedVerb


@dataclass(frozen=True)
class _Waiting:
    kind: str
    ask: Ask
    state: Any
    texts: list[str]


# An option is no part of the story until it is picked, so it stays out of the save.
_WAITING: WeakKeyDictionary[Session[Any], _Waiting] = WeakKeyDictionary()


def improv(session: Session[Any], typed: Typed) -> Response:
    game = improv_of(session.game.name)
    if not typed.args and not typed.words:
        return Response(show.kinds_screen(game, "/improv "))
    name, _, rest = typed.args.partition(" ")
    kind = find_kind(session.game.name, name)
    ask = read_ask(kind, f"{rest}: {typed.words}" if rest and typed.words else rest or typed.words)
    ask = ask._replace(scene=session.scene, at_hand=game.situation(session.scene).at_hand)
    # Neither rewinds, and this chance is never saved as the game's, so asking cannot shift a card or a die.
    asked, recent = session.save.setting("improv", (0, {}))
    chance = Chance(session.seed * 1_000_003 - asked - 1)
    offer = make_offer(kind, ask._replace(unwanted=session.unwanted), None, chance, recent)
    session.save.set("improv", (asked + 1, recent))
    waiting = _WAITING[session] = _Waiting(kind.name, ask, session.state, [option.text for option in offer.options])

    def fitted_screen() -> Screen:
        fitted = fit(game, offer, lambda *request: session.storyteller.ask(session, *request))
        waiting.texts.extend(option.text for option in fitted.options(offer))
        return show.fitted_screen(offer, fitted)

    screen = [*show.offer_screen(offer), hint("/pick N makes one true.")]
    return Response(screen, then=fitted_screen if session.storyteller.endpoint and can_fit(offer) else None)


def pick(session: Session[Any], typed: Typed) -> Command:
    waiting = _WAITING.get(session)
    if waiting is None:
        raise Refusal("There is nothing to pick from. /improv KIND offers some options first.")
    if waiting.state != session.state:
        raise Refusal("The game has moved on since those options. Ask /improv again.")
    if typed.words or not typed.args:
        raise Refusal("Give only the option's number, as in /pick 2.")
    chosen = number(typed.args, "an option's number")
    if not 1 <= chosen <= len(waiting.texts):
        raise Refusal(f"There is no option {chosen}. Choose from 1 to {len(waiting.texts)}.")
    text = waiting.texts[chosen - 1]
    return improv_of(session.game.name).adopt(waiting.kind, waiting.ask, text) or Pin(words=text)


def _kinds(session: Session[Any], args: list[str]) -> list[Suggestion]:
    return [] if args else [(kind.name, kind.help) for kind in improv_of(session.game.name).kinds]


def _options(session: Session[Any], args: list[str]) -> list[Suggestion]:
    waiting = _WAITING.get(session)
    texts = waiting.texts if waiting and waiting.state == session.state and not args else []
    return [(str(place), excerpt(text, 60)) for place, text in enumerate(texts, 1)]


VERBS = (
    SharedVerb("improv", "/improv KIND[: text]", "Offer a GM costs, surprises, people and more.", improv, _kinds),
    SharedVerb("pick", "/pick N", "Make one of /improv's options true.", pick, _options),
)
