"""Who the Hostile Personality is, where it hides, and the clues that lead there (L13)."""

from engine.game import Decision
from engine.lacuna import events as e
from engine.lacuna import house
from engine.lacuna.state import Board, Clue, Mission, State, Suspect, Truth
from engine.lacuna.tables import Lead, Tables

# Each suspect lacks a different mark, so every clue clears one of them and the board itself favours none.
_MARKS = ((1, 2, 3), (1, 2, 4), (1, 3, 4), (2, 3, 4))


def brief(decision: Decision[State], tables: Tables, own_case: bool, last: Board | None) -> None:
    chance, state, stream = decision.chance, decision.state, house.STREAM
    # Last night's case and suspects stay out of tonight's, where the tables have enough others.
    met = [suspect.entry for suspect in last.suspects] if last else []
    strangers = [person for person in tables.personalities if person.id not in met]
    cases = [case for case in tables.cases if not last or case.id != last.case]
    cast = strangers if len(strangers) >= house.SUSPECTS else tables.personalities
    people = chance.sample(cast, house.SUSPECTS, stream)
    dealt = zip(people, chance.sample(_MARKS, house.SUSPECTS, stream), strict=True)
    zones = chance.sample(list(tables.zones.values()), house.PLACES, stream)
    case = chance.pick(cases or tables.cases, stream).id
    board = Board(
        case="" if own_case else case,
        suspects=tuple(Suspect(id=n, entry=person.id, marks=marks) for n, (person, marks) in enumerate(dealt, 1)),
        places=tuple(chance.pick(zone.hideouts, stream).id for zone in zones),
        marks=tuple(mark.id for mark in chance.sample(tables.marks, len(_MARKS), stream)),
    )
    truth = Truth(
        hostile=chance.below(house.SUSPECTS, stream) + 1,
        lair=chance.below(house.PLACES, stream) + 1,
        secret=chance.pick(tables.secrets, stream).id,
    )
    turns = house.TURNS[state.options.difficulty][len(state.agents) - 1]
    decision.emit(e.Briefed(board=board, truth=truth, turns_left=turns))


def next_kind(mission: Mission, lead: Lead | None) -> str | None:
    """What a lead would turn up, from what the player knows. A question already answered gives way to an open one."""
    still_open = {
        "who": len(mission.suspects) > 1,
        "where": len(mission.places) > 1,
        # After `who`, since a weakness names its owner.
        "weakness": not mission.knows("weakness"),
        "secret": not mission.knows("secret"),
    }
    first = lead or ("who" if len(mission.suspects) >= len(mission.places) else "where")
    return next((kind for kind in (first, *still_open) if still_open[kind]), None)


def reveal(decision: Decision[State], lead: Lead | None) -> None:
    mission = decision.state.solo
    suspects, places = mission.suspects, mission.places
    match next_kind(mission, lead):
        case "who":
            marks = {suspect.id: suspect.marks for suspect in mission.board.suspects}
            telling = [mark for mark in marks[mission.truth.hostile] if any(mark not in marks[n] for n in suspects)]
            clue = Clue(kind="who", about=decision.chance.pick(telling, house.STREAM))
            suspects = tuple(n for n in suspects if clue.about in marks[n])
        case "where":
            empty = [place for place in places if place != mission.truth.lair]
            clue = Clue(kind="where", about=decision.chance.pick(empty, house.STREAM))
            places = tuple(place for place in places if place != clue.about)
        case "weakness":
            clue = Clue(kind="weakness")
        case "secret":
            clue = Clue(kind="secret")
        case _:
            return
    decision.emit(e.ClueFound(number=len(mission.clues) + 1, clue=clue, suspects=suspects, places=places))
