"""What sort of word each of a request's is, from short lists and English endings."""

import re

from engine.values import Authored
from narrator.base.content import checked_table, per_folder


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


OWNED = word_set("his her their my our your")
ARTICLES = OWNED | word_set("a an the some this these those its another every each any")
WITHIN = word_set("in inside at within aboard")
BESIDE = word_set("on in under beneath below behind outside near beside above opposite")
LINKS = WITHIN | word_set(
    """on to into onto from with without using by for about regarding concerning as past through across over under up
    down out off along around round behind beneath below above between near outside beside toward towards against
    involving opposite downstream upstream mid during via like open away back"""
)
JOINS = word_set(
    "and but or while whilst when after before because so who whom whose which that where if then until , ;"
)
ASKING = word_set("why who whom whose where when what which how whether if")
HELPERS = word_set("is are was were am has have had can could will would should may must might do does did be been")
PRONOUNS = word_set(
    """they we i you he she it them us me him himself herself themselves someone somebody something somewhere anyone
    whoever anything everyone everything nobody nothing there here one not again too just now already still
    backwards forwards upstairs downstairs overhead alone together apart asleep awake home yet ever never
    early late wrong right soon very quite really only almost today tonight yesterday tomorrow online offline anyway
    instead first earlier later fast hard ahead nearby aloud loose somehow else
    halfway others please ok okay maybe also enough"""
)


class _Table(Authored):
    people: str
    person_endings: str
    titles: str
    ranks: str
    stock: str
    firms: str
    houses: str
    containers: str
    beasts: str
    party: str
    place_endings: str
    abstract: str
    nouns: str
    verbs: str
    tasks: str
    places: dict[str, str]
    grounds: dict[str, str]
    past: dict[str, str]


class Activity(Authored):
    doing: str = ""
    things: str = ""


@per_folder
def activities() -> dict[str, Activity]:
    return checked_table("shared", "activities", dict[str, Activity])


class Lexicon:
    def __init__(self, table: _Table) -> None:
        self.titles, self.ranks, self.party = word_set(table.titles), word_set(table.ranks), word_set(table.party)
        self.nouns, self.stock = word_set(table.nouns), word_set(table.stock)
        self.firms, self.houses = word_set(table.firms), word_set(table.houses)
        self.containers, self.tasks = word_set(table.containers), word_set(table.tasks)
        lists = {"abstract": table.abstract, "beast": table.beasts, **table.places, "person": table.people}
        self._sorts = {word: sort for sort, words in lists.items() for word in words.split()}
        self._endings = {"person": tuple(table.person_endings.split()), "in": tuple(table.place_endings.split())}
        self._grounds = {name: word_set(words) for name, words in table.grounds.items()}
        self._past = {form: verb for verb, forms in table.past.items() for form in forms.split()}
        doing = (phrase.split() for each in activities().values() for phrase in each.doing.split(","))
        self._verbs = word_set(table.verbs) | self.tasks | {phrase[0] for phrase in doing if phrase}

    def sort(self, word: str) -> str:
        """ "person", "beast", "abstract", the word that goes before a place, or nothing."""
        word = word.lower().rpartition("-")[2]
        if re.fullmatch(r"[\d:.]+(?:[ap]m)?", word):
            return "abstract"
        forms = (word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word))
        listed = next((self._sorts[form] for form in forms if form in self._sorts), "")
        ends = (sort for sort, endings in self._endings.items() if len(word) > 5 and forms[1].endswith(endings))
        return listed or next(ends, "")

    def is_place(self, word: str) -> bool:
        return self.sort(word) in ("in", "on", "at")

    def ground(self, place: str) -> str:
        """ "outdoors", "occasion", "car", "indoors", or nothing for a place that is not listed."""
        head = re.sub(" of .*", "", place).rpartition(" ")[2].lower()
        listed = (name for name, words in self._grounds.items() if {head, head.removesuffix("s")} & words)
        return next(listed, "indoors" if self.sort(head) == "in" else "")

    def is_ing(self, word: str) -> bool:
        return len(word) > 4 and word.endswith("ing") and word not in self.nouns and word not in self._verbs

    def is_past(self, word: str) -> bool:
        return word in self._past or (
            word.endswith("ed") and not word.endswith("eed") and word not in self.nouns and word not in self._verbs
        )

    def verb(self, word: str) -> str:
        """The plain form of a listed verb."""
        lead, dash, word = word.rpartition("-")
        forms = [self._past.get(word, word), re.sub("ie[sd]$", "y", word)]
        for ending in ("s", "es", "d", "ed"):
            if word.endswith(ending) and (root := word.removesuffix(ending)):
                forms += [root, root[:-1]] if root[-2:] == root[-1] * 2 else [root]
        return next((lead + dash + form for form in forms if form in self._verbs), "")

    def gerund(self, word: str) -> str:
        if self.is_ing(word):
            return word
        if not (verb := self.verb(word)):
            if word.endswith("ed"):
                return re.sub("i$", "y", word[:-2]) + "ing"
            verb = re.sub(r"(?<=[hsxz])es$|(?<!s)s$", "", re.sub("ies$", "y", word))
        if re.fullmatch(r"(?:.*-|kid|out|un|for(?=get)|wire)?[^aeiou]*[aeiou][^aeiouwxy]|.*(?:pel|vel|trol|mit)", verb):
            return f"{verb}{verb[-1]}ing"
        return re.sub(r"(?<=[^e])e$", "", re.sub("ie$", "y", verb)) + "ing"


@per_folder
def lexicon() -> Lexicon:
    return Lexicon(checked_table("shared", "improv/words", _Table, overlaid=True))


def is_plural(word: str) -> bool:
    return bool(
        re.search(r"[^sui']s$|men$|^(?:people|police|staff|children|geese|folk|dice|teeth|mice)$", word.lower())
    )
