"""Which piece of evidence a success turns up (L16). It is about whatever the player aimed at."""

from engine.game import Decision
from engine.lacuna import case, house
from engine.lacuna import events as e
from engine.lacuna.solver import follows, on_board, outright
from engine.lacuna.state import Aim, Clue, Mission, Source, State


def next_kind(mission: Mission, lead: str | None) -> str | None:
    """What a lead with no aim would turn up, going by the board. A question answered gives way to an open one."""
    traces = sum(clue.kind == "who" for clue in mission.clues)
    still_open = {
        "who": len(mission.suspects) > 1 and not (mission.is_a_case and traces == house.MARKS_EACH),
        "where": len(mission.places) > 1,
        # A weakness names its owner.
        "weakness": len(mission.suspects) == 1 and not mission.knows("weakness"),
        "secret": not mission.knows("secret"),
    }
    first = lead or ("who" if len(mission.suspects) >= len(mission.places) else "where")
    return next((kind for kind in (first, *still_open) if still_open.get(kind)), None)


def reveal(decision: Decision[State], lead: str | None, source: Source = "trace") -> None:
    mission, pick = decision.state.solo, decision.chance.pick
    match next_kind(mission, lead):
        case "who":
            hostile = mission.truth.hostile - 1
            marks = (mission.truth.files if mission.is_a_case else mission.board.suspects)[hostile].marks
            mark = pick([mark for mark in marks if not mission.knows("who", mark)], house.STREAM)
            found(decision, Clue("who", mark, source))
        case "where" if mission.is_a_case:
            _look_into(decision, pick(mission.places, house.STREAM), source)
        case "where":
            empty = pick([place for place in mission.places if place != mission.truth.lair], house.STREAM)
            found(decision, Clue("where", empty, source))
        case "weakness" | "secret" as kind:
            found(decision, Clue("weakness" if kind == "weakness" else "secret", source=source))


def to_learn(mission: Mission, aim: Aim, source: Source, first: str | None = None) -> list[str]:
    """The kinds of piece that a source still has about a suspect or a place, in the order it gives them."""
    if not mission.is_a_case:
        return []
    if aim.place:
        return ["place"] * mission.may_hide(aim.place)
    if not aim.suspect:
        return []
    kinds = {"record": ["log", "haunts"], "testimony": ["account", "haunts"], "trace": ["haunts"]}[source]
    return sorted((kind for kind in kinds if not mission.knows(kind, aim.suspect)), key=lambda kind: kind != first)


def look_for(decision: Decision[State], aim: Aim, source: Source, first: str | None = None) -> None:
    """One piece about the aim, or a suspect's whole file. With nothing left to learn of it, whatever else is going."""
    truth, kinds = decision.state.solo.truth, to_learn(decision.state.solo, aim, source, first)
    if not kinds:
        reveal(decision, None, "record" if source == "record" else "trace")
    for kind in kinds if source == "record" else kinds[:1]:
        if kind == "place":
            _look_into(decision, aim.place, "record" if source == "record" else "trace")
        elif kind == "haunts":
            found(decision, case.haunts(truth, aim.suspect, source))
        else:
            found(decision, (case.log if kind == "log" else case.account)(truth, aim.suspect))


def found(decision: Decision[State], clue: Clue) -> None:
    mission = decision.state.solo
    field = outright(on_board(mission), clue)
    if not mission.is_a_case:
        # Its briefing promised that the screen would do the crossing off.
        field = follows(mission.but(clues=(*mission.clues, clue)))
    decision.emit(e.ClueFound(number=len(mission.clues) + 1, clue=clue, suspects=field.suspects, places=field.places))


def _look_into(decision: Decision[State], place: int, source: Source) -> None:
    """The lair and one decoy give the same piece, so that no look at one place settles it."""
    mission = decision.state.solo
    truth, clue = mission.truth, case.either(mission.truth, source)
    if place not in clue.among:
        clue = Clue("where", place, source)
    elif mission.places == clue.among:
        clue = Clue("where", truth.decoy, source)
    found(decision, clue)
