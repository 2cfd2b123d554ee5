"""The words in shared/tables/details.toml: what is made up for a question, by what it is after."""

from typing import Literal

import msgspec

from engine.values import Authored, Lines
from narrator.base.content import per_folder, shipped, table_or_shipped
from narrator.base.matching import stem, stems, words_in


class Detail(Authored):
    """The table's heading says what each field is for."""

    form: Literal["open", "closed", "either"] = "open"
    cues: str = ""
    holds: str = ""
    strict: bool = False
    told: tuple[str, ...] = ()
    of: dict[str, Lines] = {}
    odds: Literal["certain", "likely", "even", "unlikely", "remote"] = "even"
    recalls: bool = False
    recalls_as: str = ""
    chatty: bool = False
    fixed: bool = False

    def lines(self, words: str) -> tuple[str, ...]:
        """The words of a later entry are the more particular."""
        said = set(map(stem, words_in(words)))
        fitting = [lines for listed, lines in self.of.items() if not said.isdisjoint(map(stem, words_in(listed)))]
        return fitting[-1] if fitting else self.told


class Details(Authored):
    intents: dict[str, Detail]
    terms: dict[str, str]

    def defined(self, words: str) -> str:
        said = set(map(stem, words_in(words)))
        terms = [term for term in self.terms if stems(term) and said.issuperset(map(stem, words_in(term)))]
        return self.terms[max(terms, key=len)] if terms else ""


@per_folder
def details() -> Details:
    table = table_or_shipped("shared", "details", Details, overlaid=True)
    usual = msgspec.convert(shipped("shared", "details"), Details)
    return Details(usual.intents | table.intents, usual.terms | table.terms)
