"""Lacuna invents nothing. Any scene may hold a clue, so a model's new detail could mislead about the hidden truth."""

from engine.lacuna.state import State
from narrator.understanding.protocol import Inventing

INVENTING: Inventing[State] = Inventing("In Lacuna it changes nothing, so that every clue stays true.")
