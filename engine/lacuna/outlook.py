"""What a player makes of the evidence so far, and so what each piece still to come would be worth to them."""

from engine.lacuna.mystery import next_kind, to_learn
from engine.lacuna.solver import follows
from engine.lacuna.state import Aim, Mission, Source
from engine.values import Value

# Any clue adds to the capture.
_ANY_CLUE = 0.1


class Outlook(Value):
    mission: Mission
    suspects: tuple[int, ...]
    places: tuple[int, ...]
    guesses: tuple[tuple[int, int], ...]
    joins: bool = True  # Whether it has any use for a piece that says nothing by itself.

    def of_lead(self, lead: str | None) -> float:
        match next_kind(self.mission, lead):
            case "who" if len(self.suspects) > 1 and (self.joins or not self.mission.is_a_case):
                return 0.85 + 0.15 * sum(map(self.mission.has_met, self.suspects))
            case "where" if len(self.places) > 1:
                return 0.3 + 0.7 * len(self.places) / len(self.mission.places)
            case "secret":
                return 0.25
            case None:
                return 0.0
        return _ANY_CLUE

    def of_aim(self, aim: Aim, source: Source, pieces: int = 1) -> float:
        return sum(self._of_piece(kind, aim) for kind in to_learn(self.mission, aim, source)[:pieces])

    def of_sighting(self, suspect: int) -> float:
        if self.mission.has_met(suspect) or suspect not in self.suspects or len(self.suspects) == 1 or not self.joins:
            return 0.0
        return 0.4 + 0.35 * sum(clue.kind == "who" for clue in self.mission.clues)

    def _of_piece(self, kind: str, aim: Aim) -> float:
        who, where, suspected = len(self.suspects) > 1, len(self.places) > 1, aim.suspect in self.suspects
        match kind:
            case "place" if where and aim.place in self.places:
                return 1.0
            case "log" if who and suspected:
                return 0.7 if self.joins else 1.0
            case "account" if who and self.joins:
                return 1.2 if suspected else 0.9
            case "haunts" if suspected and self.joins and where:
                return 0.3 if who else 1.0
        return _ANY_CLUE


def literally(mission: Mission, *, joins: bool = True) -> Outlook:
    """No more than the board shows. Whatever a screen suggests comes from this."""
    guesses = tuple((suspect, place) for suspect in mission.suspects for place in mission.places)
    return Outlook(mission, mission.suspects, mission.places, guesses, joins)


def reasoned(mission: Mission) -> Outlook:
    suspects, places = follows(mission)
    haunts = {clue.about: clue.among for clue in mission.clues if clue.kind == "haunts"}
    guesses = tuple((each, place) for each in suspects for place in places if place in haunts.get(each, places))
    return Outlook(mission, suspects, places, guesses)
