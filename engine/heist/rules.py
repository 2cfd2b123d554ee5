"""Heist Aces behind the shared protocol."""

from engine.game import Rules
from engine.heist.decide import decide, mover
from engine.heist.events import EVENTS
from engine.heist.evolve import evolve
from engine.heist.legal import legal
from engine.heist.state import State, audit
from engine.heist.view import view

RULES: Rules[State] = Rules(
    initial=State(),
    events=EVENTS,
    decide=decide,
    evolve=evolve,
    legal=legal,
    mover=mover,
    names=lambda state: [each.alias for each in state.crew],
    view=view,
    result=lambda state: state.result,
    chapter=lambda state: state.job,
    audit=audit,
)
