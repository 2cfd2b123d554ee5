"""What sort of thing a premise's phrase names."""

import re

from engine.heist.scenario import OwnObstacle
from engine.heist.tables import WayOut
from engine.values import Authored
from narrator.base.content import per_folder, table_or_shipped
from narrator.story.improv.words import is_plural
from narrator.story.premises import is_role, is_somebody, is_somewhere
from narrator.story.settings import says


class WayIn(Authored):
    cues: str
    obstacle: OwnObstacle


class Table(Authored):
    words: dict[str, str]
    rewordings: dict[str, str]
    ways_in: tuple[WayIn, ...]
    named: dict[str, OwnObstacle] = {}
    as_planned: WayOut | None = None

    def __post_init__(self) -> None:
        try:
            for pattern, plain in self.rewordings.items():
                re.sub(pattern, plain, "")
        except (re.error, IndexError) as error:
            raise ValueError(f"a rewording cannot be used: {error}") from error


@per_folder
def table() -> Table:
    return table_or_shipped("heist", "premises", Table)


def listed(name: str) -> list[str]:
    return table().words.get(name, "").split()


def any_of(words: list[str]) -> str:
    """As a pattern, in which a hyphen stands for a space too."""
    return "|".join(re.escape(word).replace(r"\-", "[ -]") for word in words) or "(?!)"


def mentions(sort: str, text: str) -> bool:
    return says(any_of(listed(sort)), text)


def ends_in(sort: str, phrase: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{any_of(listed(sort))})$", phrase))


def head(phrase: str) -> str:
    """The word that says what sort of thing it is."""
    return re.sub(r" (?:of|for) (?![A-Z]\w+'s ).*", "", phrase).rpartition(" ")[2].lower()


def is_a(sort: str, phrase: str) -> bool:
    return bool({head(phrase), head(phrase).removesuffix("s")}.intersection(listed(sort)))


def is_body(phrase: str) -> bool:
    """Many people, or a firm."""
    last = head(phrase)
    is_one = is_role(last) or is_a("folk", last)
    is_firm = re.search(r"(?:hedge fund|(?:food|hotel|burger|supermarket) chain)$|^(?:the )?[A-Z]{3,}$", phrase)
    return last in listed("bodies") or bool(is_firm and not is_role(last)) or (is_plural(last) and is_one)


def is_town(phrase: str) -> bool:
    return phrase.istitle() and phrase.partition(" ")[0].lower() in listed("town_starts") and " " in phrase


def is_party(phrase: str) -> bool:
    is_known = phrase.istitle() and phrase.split()[0].lower() in listed("people") and "'" not in phrase
    is_known = (is_known and not is_somewhere(phrase)) or is_somebody(phrase) or is_body(phrase) or is_a("folk", phrase)
    return is_known and not (is_a("valuables", phrase) or is_town(phrase) or ends_in("events", phrase))
