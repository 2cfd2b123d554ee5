"""Evidence and reasoning in so many words. Each sentence says just what the solver takes its piece to mean."""

from collections.abc import Callable, Iterable

from engine.keys import Key
from engine.lacuna import keys
from engine.lacuna.solver import Field, Step
from engine.lacuna.state import Clue

_COUNTS = {2: "two", 3: "three"}


def joined(items: Iterable[str], last: str = "and") -> str:
    *rest, final = items
    return f"{', '.join(rest)} {last} {final}" if rest else final


class Wording:
    def __init__(self, text: Callable[[Key], str]) -> None:
        """`text` gives a name, or the slot that stands for it."""
        self._text = text

    def who(self, *suspects: int | None, last: str = "and") -> str:
        return joined((self._text(keys.Suspect(each or 0).name) for each in suspects), last)

    def where(self, *places: int | None, last: str = "and") -> str:
        return joined((self._text(keys.Place(each or 0).name) for each in places), last)

    def marks(self, *marks: int | None) -> str:
        return joined(f"“{self._text(keys.Mark(each or 0).name)}”" for each in marks)

    def venue(self, piece: Clue) -> str:
        return self._text(keys.Venue(piece.venue).name)

    def claim(self, account: Clue) -> str:
        company = f"with {self.who(*account.among)} and nobody else" if account.among else "with nobody else there"
        return f"at {self.venue(account)}, {company}"

    def piece(self, piece: Clue) -> str:
        hostile = "The Hostile Personality"
        match piece.kind:
            case "who":
                return f"{hostile} is known by this mark: {self._text(keys.Mark(piece.about or 0).name)}."
            case "where":
                return f"{hostile} is not hiding in {self.where(piece.about)}."
            case "either":
                return f"{hostile} is hiding in either {self.where(*piece.among, last='or')}."
            case "seen":
                return f"{self.who(piece.about)} has the marks {self.marks(*piece.among)}."
            case "account":
                return f"{self.who(piece.about)} says, “When {self._text(keys.INCIDENT)}, I was {self.claim(piece)}.”"
            case "haunts":
                count = _COUNTS[len(piece.among)]
                return f"{self.who(piece.about)} has just {count} haunts: {self.where(*piece.among)}."
            case "log" if piece.venue:
                when = self._text(keys.INCIDENT)
                return f"The log clears {self.who(piece.about)}, who was at {self.venue(piece)} when {when}."
            case "log":
                return f"The log has no entry for {self.who(piece.about)} at that hour, which proves nothing."
            case "judged" if piece.holds:
                return f"{self.who(*piece.among)} have both told the truth, so both are innocent."
        return f"Either {self.who(*piece.among, last='or')} has lied, and is the Hostile Personality."

    def step(self, step: Step, before: Field) -> str:
        first, *rest = step.pieces
        name, gone = self.who(first.about), before.without(*step.leaves)
        match step.rule:
            case "lacks":
                return f"It has the mark {self.marks(rest[0].about)}, and {name} has not, so {name} is innocent."
            case "matches":
                return f"It has the marks {self.marks(*first.among)}, and no two suspects are alike, so it is {name}."
            case "vouched":
                return (
                    f"{name} claims the company of {self.who(*first.among)}: if that is true they were not at the "
                    f"incident, and if it is false the liar is {name}. Either way, that clears "
                    f"{self.who(*gone.suspects)}."
                )
            case "against_log":
                return f"{self.clash(first, rest[0])} The log is never wrong, so the liar is {name}."
            case "conflict":
                liar = self.who(*step.leaves.suspects, last="or")
                return f"{self.clash(first, rest[0])} Only the Hostile Personality lies, so it is {liar}."
            case "homeless":
                return f"It hides in a haunt of its own, and every haunt of {name} is ruled out, so {name} is innocent."
        suspects, places = self.who(*before.suspects, last="or"), self.where(*gone.places, last="or")
        return f"It hides in a haunt of its own, and {suspects} is never at {places}."

    def clash(self, account: Clue, other: Clue) -> str:
        theirs = (
            f"the log has {self.who(other.about)} at {self.venue(other)}"
            if other.kind == "log"
            else f"{self.who(other.about)} claims to have been {self.claim(other)}"
        )
        return f"{self.who(account.about)} claims to have been {self.claim(account)}; but {theirs}."
