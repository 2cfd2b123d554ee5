"""Prompts for a GM inside a session, and making one of them true."""

from functools import partial
from typing import Any

from engine.chance import Chance
from engine.game import Command
from engine.journal import Pin
from engine.refusal import Refusal
from narrator.base.text import excerpt
from narrator.kit.parsing import Parsed, number
from narrator.kit.screen import Screen, hint
from narrator.kit.verbs import Suggestion
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Offered, Session
from narrator.story.improv import show
from narrator.story.improv.fitting import can_fit, fit
from narrator.story.improv.offer import find_kind, make_offer, read_ask


def improv(session: Session[Any], parsed: Parsed) -> Response:
    game = session.game.features().improv
    if not parsed.args and not parsed.words:
        return Response(show.kinds_screen(game, "/improv "))
    name, _, rest = parsed.args.partition(" ")
    kind = find_kind(session.game.name, name, session.games)
    ask = read_ask(kind, f"{rest}: {parsed.words}" if rest and parsed.words else rest or parsed.words)
    now = game.situation(session.scene)
    ask = ask.but(scene=session.scene, at_hand=now.at_hand, around=now.around, present=_present(session))
    # Neither rewinds, and this chance is never saved as the game's, so asking cannot shift a card or a die.
    asked, recent = session.save.setting("improv", (0, {}))
    chance = Chance(session.seed * 1_000_003 - asked - 1)
    offer = make_offer(kind, ask.but(unwanted=session.unwanted), None, chance, recent)
    session.save.set("improv", (asked + 1, recent))
    texts = [option.text for option in offer.options]
    session.offered = Offered(session.state, texts, partial(game.adopt, kind.name, ask))

    def fitted_screen() -> Screen:
        assert session.model is not None
        fitted = fit(game, offer, partial(session.model.ask, session))
        texts.extend(option.text for option in fitted.options(offer))
        return show.fitted_screen(offer, fitted)

    screen = [*show.offer_screen(offer), hint("/pick N makes one true.")]
    return Response(screen, then=fitted_screen if session.model and can_fit(offer) else None)


def _present(session: Session[Any]) -> tuple[str, ...]:
    known = session.known
    if not known:
        return ()
    # The crew and its client are not the ones to be bluffed or fought.
    return tuple(known.name(each) for each in known.at(known.here, "person") if each.attitude != "friendly")


def pick(session: Session[Any], parsed: Parsed) -> Command:
    waiting = session.offered
    if waiting is None:
        raise Refusal("There is nothing to pick from. /improv KIND offers some options first.")
    if waiting.state != session.state:
        raise Refusal("The game has moved on since those options. Ask /improv again.")
    if parsed.words or not parsed.args:
        raise Refusal("Give only the option's number, as in /pick 2.")
    chosen = number(parsed.args, "an option's number")
    if not 1 <= chosen <= len(waiting.texts):
        raise Refusal(f"There is no option {chosen}. Choose from 1 to {len(waiting.texts)}.")
    text = waiting.texts[chosen - 1]
    return waiting.adopt(text) or Pin(words=text)


def _kinds(session: Session[Any], args: list[str]) -> list[Suggestion]:
    return [] if args else [(kind.name, kind.help) for kind in session.game.features().improv.kinds]


def _options(session: Session[Any], args: list[str]) -> list[Suggestion]:
    waiting = session.offered
    texts = waiting.texts if waiting and waiting.state == session.state and not args else []
    return [(str(place), excerpt(text, 60)) for place, text in enumerate(texts, 1)]


VERBS = (
    SharedVerb("/improv KIND[: text]", "Offer a GM costs, surprises, people and more.", improv, _kinds, "gm"),
    SharedVerb("/pick N", "Make one of /improv's options true.", pick, _options, "gm"),
)
