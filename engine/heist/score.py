"""H15 and H16: the end of a job, and spending what it paid."""

from engine.cards import suit_of
from engine.game import Decision, Result
from engine.heist import commands as c
from engine.heist.events import EndReason, JobEnded, Spent, Trained
from engine.heist.state import SUIT_OF, Aspect, Operative, State
from engine.heist.tables import Approach
from engine.refusal import Refusal


def end_job(decision: Decision[State], result: Result, reason: EndReason) -> None:
    decision.emit(JobEnded(result=result, reason=reason))
    for who, operative in enumerate(decision.state.crew):
        if result != "won" and operative.score:
            decision.emit(Spent(operative=who, on="nothing", cards=operative.score, bank=operative.bank))


def affordable(operative: Operative) -> list[Approach]:
    return [name for name, suit in SUIT_OF.items() if operative.savings(suit) >= len(operative.aspects_in(suit))]


def train(decision: Decision[State], command: c.Train) -> None:
    state = _paid(decision.state)
    operative, suit = state.operative, SUIT_OF[command.approach]
    price = len(operative.aspects_in(suit))
    if command.approach not in affordable(operative):
        raise Refusal(
            f"A new {command.approach.title()} aspect costs {operative.alias} {price} in kept cards of that suit, "
            f"and they have {operative.savings(suit)}. Unspent cards are banked when you take the /next job."
        )
    if not command.words:
        raise Refusal(f"Name the new aspect, as in /train {command.approach}: steady hands.")
    if any(aspect.text.casefold() == command.words.casefold() for aspect in operative.aspects):
        raise Refusal(f"{operative.alias} already has that aspect. Name a new one.")
    cards = tuple(card for card in operative.score if suit_of(card) == suit)[:price]
    left = operative.bank | {suit: operative.bank.get(suit, 0) - (price - len(cards))}
    bank = {suit: count for suit, count in left.items() if count}
    decision.emit(Spent(operative=state.acting, on="training", cards=cards, bank=bank))
    aspect = Aspect(id=len(operative.aspects) + 1, approach=command.approach, text=command.words)
    decision.emit(Trained(operative=state.acting, aspect=aspect))


def splurge(decision: Decision[State], command: c.Splurge) -> None:
    state = _paid(decision.state)
    if not (state.operative.score or state.operative.bank):
        raise Refusal(f"{state.operative.alias} has no cards to blow. Take the /next job.")
    decision.emit(Spent(operative=state.acting, on="high_living", cards=state.operative.score, bank={}))


def _paid(state: State) -> State:
    if state.result != "won":
        raise Refusal("Only a won heist pays. Take the /next job; banked cards will keep until you win one.")
    return state
