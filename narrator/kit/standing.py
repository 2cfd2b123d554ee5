"""What a rule comes to as things stand, said before the rule if that is the answer, and otherwise after it."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.game import S
from narrator.kit.turn import Scene

Figures = Callable[[Scene[S]], str]
_RULE = "\n"


def standings(
    *, before: Mapping[Figures[S], tuple[str, ...]], after: Mapping[Figures[S], tuple[str, ...]]
) -> dict[str, Figures[S]]:
    """From the names of the rules that each bears on, to a listener's `standing`."""
    first, last = ({name: each for each, names in side.items() for name in names} for side in (before, after))

    def said(name: str, scene: Scene[S]) -> str:
        return _RULE.join(side[name](scene) if name in side else "" for side in (first, last))

    return {name: partial(said, name) for name in first | last}


def around(answer: str, standing: str) -> str:
    before, _, after = standing.rpartition(_RULE)
    return " ".join(filter(None, (before.strip(), answer, after.strip())))
