"""Lacuna behind the shared protocol."""

from engine.game import Rules
from engine.lacuna.audit import audit
from engine.lacuna.decide import decide, mover
from engine.lacuna.events import EVENTS
from engine.lacuna.evolve import evolve
from engine.lacuna.legal import legal
from engine.lacuna.state import State
from engine.lacuna.view import view

RULES: Rules[State] = Rules(
    initial=State(),
    events=EVENTS,
    decide=decide,
    evolve=evolve,
    legal=legal,
    mover=mover,
    names=lambda state: [each.name for each in state.agents],
    view=view,
    result=lambda state: state.result,
    chapter=lambda state: state.number,
    audit=audit,
)
