"""Having a passage told again, or erased."""

from typing import Any

from engine.refusal import Refusal
from narrator.kit.parsing import Parsed, number, only_words
from narrator.kit.screen import line
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session


def retry(session: Session[Any], parsed: Parsed) -> Response:
    return Response(retell=[session.last_told()])


def tell(session: Session[Any], parsed: Parsed) -> Response:
    words = only_words(parsed, "I am through before the door stops swinging.")
    return Response([line("Your telling stands.", tone="dim")], retell=[session.last_told()], own_words=words)


def flip(session: Session[Any], parsed: Parsed) -> Response:
    turn = session.last_told()
    tellings, chosen = session.texts.tellings(turn.id), session.texts.passage(turn.id)
    if len(tellings) < 2:
        raise Refusal("The last passage has been told only once. /retry tells it another way.")
    after = (tellings.index(chosen) + 1) % len(tellings) + 1 if chosen else 1
    place = number(parsed.args, "the number of a telling") if parsed.args else after
    if not 1 <= place <= len(tellings):
        raise Refusal(f"There is no telling {place}. Choose from 1 to {len(tellings)}.")
    session.texts.choose(tellings[place - 1])
    return Response([line(f"Telling {place} of {len(tellings)}:", tone="dim"), line(tellings[place - 1].words)])


def x_card(session: Session[Any], parsed: Parsed) -> Response:
    turns = session.x_card()
    said = line("Erased for good." + " The outcome stands, and is told another way." * bool(turns), tone="dim")
    return Response([said], retell=turns, reported=True, rewound=True)


VERBS = (
    SharedVerb("/retry", "Tell the last passage again, from the same outcome.", retry, access="player"),
    SharedVerb("/tell: words", "Tell or rewrite the last passage yourself.", tell, access="player"),
    SharedVerb("/flip [N]", "Go between the tellings of the last passage.", flip, access="player"),
    SharedVerb("/x", "The X-card: erase the last passage for good, and hear it another way.", x_card, access="anyone"),
)
