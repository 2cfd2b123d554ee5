"""Cutting a request into its verb and its noun phrases. When unsure it finds less, as a wrong phrase reads worse."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from narrator.story.improv.words import (
    ARTICLES,
    ASKING,
    HELPERS,
    JOINS,
    LINKS,
    OWNED,
    PRONOUNS,
    is_plural,
    lexicon,
    word_set,
)

_LONGEST = 7
_BEFORE_VERB = HELPERS | {"to", "just", "not", "and", "then", "already", "still"}
_NO_NOUNS = word_set("harder easier worse disappear vanish happen anymore beyond")
_LITTLE = ARTICLES | LINKS | JOINS | HELPERS | PRONOUNS | ASKING | _NO_NOUNS
_DESCRIBING = word_set("back open outside inside wrong right early late first fast hard only loose online nearby")
_AFTER_IS = "|".join(sorted(LINKS | ARTICLES))
# "Ollie's in the bath" and "Ollie's hiding under it", but not "Ollie's ring".
_NAME_IS = re.compile(
    rf"^([A-Z]\w+)'s (?=(?:in|inside|outside|on|at|up|under|still|got|been|\w{{3,}}ing (?:{_AFTER_IS})) )"
)
_DENIED = {"wo": "will", "ca": "can"}
_CONTRACTED = {"'re": " are", "'ve": " have", "'m": " am", "'s": " is", "'ll": " will"}


class Phrase(NamedTuple):
    link: str  # The preposition before it.
    article: str
    words: tuple[str, ...]

    @property
    def head(self) -> str:
        return self.words[self.words.index("of") - 1 if "of" in self.words else -1]

    @property
    def _is_dated(self) -> bool:
        """ "1920s Cairo" """
        return not self.article and bool(re.fullmatch(r"\d{4}s?", self.words[0])) and self.head[0].isupper()

    @property
    def is_name(self) -> bool:
        return self._is_dated or (
            not self.article and self.words[0][0].isupper() and (self.head[0].isupper() or bool(self.owner))
        )

    @property
    def owner(self) -> "Phrase | None":
        for at, word in enumerate(self.words[:-1]):
            if word[2:] and word.endswith(("'s", "s'")):
                return Phrase("", self.article, (*self.words[:at], re.sub("'s?$", "", word)))
        return None

    @property
    def plural(self) -> bool:
        return is_plural(self.head) and not (self.is_name and self.head[0].isupper())

    @property
    def sort(self) -> str:
        words = lexicon()
        if self.words[0].lower() in words.titles and not self.owner:
            return "person"
        if self._is_dated:
            return "in"
        sort = words.sort(self.head)
        # "Meyer & Sons" and "Chalet Edelweiss" are nobody.
        is_firm = "&" in self.words or self.head.lower() in words.firms
        if self.is_name and self.words[1:] and not self.owner and (is_firm or self.words[0].lower() in words.houses):
            return "at"
        if self.is_name and not self.owner and not (self.words[1:] and words.is_place(self.head)):
            if self.head.lower().endswith("day") and sort == "abstract":
                return sort
            if self.link == "at" and self.words[1:] and self.words[0].lower() not in words.ranks:
                return "at"
            return "in" if self.link in ("in", "inside") else "person"
        return sort

    @property
    def sure(self) -> bool:
        """Whether it is beyond doubt a noun phrase, and no stray piece of a sentence."""
        words = lexicon()
        if any(word.islower() and (words.is_ing(word) or words.is_past(word)) for word in self.words[-1:]):
            return bool(self.article and self.sort)
        if not self.article and (self.head.endswith("'s") or (self.link == "to" and words.verb(self.words[0]))):
            return False
        return bool(self.article or self.is_name or self.owner or (self.sort and len(self.words) < 4))

    @property
    def text(self) -> str:
        article = "" if self.is_name else "your" if self.article in OWNED and "own" in self.words else "the"
        return " ".join(filter(None, (article, *self.words)))


def tokens(text: str) -> list[str]:
    words = lexicon()
    text = text.replace("’", "'")
    text = re.sub(
        r"(?i)\b(they|we|i|you|he|she|it|what|who|there)('re|'ve|'m|'s|'ll)\b",
        lambda m: m[1] + _CONTRACTED[m[2].lower()],
        text,
    )
    text = _NAME_IS.sub(r"\1 is ", text)
    text = re.sub(r"\b(\w+)n't\b", lambda m: f"{_DENIED.get(m[1], m[1])} not", text)
    text = re.sub(r"\b(Mrs?|Ms|Dr|St)\.", r"\1", text.lower() if text.isupper() else text)
    found = re.findall(r'[^\s,;"“”]+|[,;]', re.sub(r"[.!?:]+(?= |$)|[()]| [-–—] ", " , ", text))
    while found and found[-1] in ",;":
        found.pop()
    for at, word in enumerate(found):
        low, named = word.lower(), found[at + 1 : at + 2] and found[at + 1][0].isupper()
        common = (
            low.removesuffix("s") in words.stock
            or words.sort(low)
            or words.is_ing(low)
            or (words.verb(low) and not _is_inflected(found[at + 1 : at + 2]))
        )
        acts = found[1:2] and (
            found[1] in HELPERS | {"and", "tries", "tried", "attempts", "manages"} or _is_inflected(found[1:2])
        )
        is_name = words.sort(low) and (named or (acts and low not in words.stock and not is_plural(low)))
        if low in _LITTLE - {"will", "may"} or (at == 0 and common and not is_name):
            # "Wren" and "Baker" are names before a verb, but "Picking" and "Guard" have only the sentence's capital.
            found[at] = low
        elif low in words.titles and found[at + 1 :] and found[at + 1].lower() not in _LITTLE:
            found[at : at + 2] = (each[0].upper() + each[1:] for each in found[at : at + 2])
    return found


def _is_inflected(following: list[str]) -> bool:
    words = lexicon()
    return any(words.is_ing(word) or words.verb(word) not in ("", word) for word in following)


def find_verb(said: list[str]) -> int | None:
    words = lexicon()
    found: object
    for at, word in enumerate(said):
        if word in ("who", "which", "that", "whose", "where", ","):
            return None
        is_subject = not at and word.removesuffix("s") in words.stock and _is_inflected(said[1:2])
        if word in _LITTLE - {"open"} or word[0].isupper() or word in words.nouns or is_subject:
            continue
        before, after = said[at - 1] if at else "", said[at + 1] if said[at + 1 :] else ""
        verb, ing = words.verb(word), words.is_ing(word)
        # "a locked door" and "swimming pool" go on with a noun, and "locked the door" does not.
        closed = not after or after in _LITTLE or after[0].isupper() or after.endswith("ly")
        if not before or before.endswith("ly"):
            bare = not closed and (words.is_past(word) or words.is_place(after) or words.sort(word))
            # "rush hour" and "vault is open" only start like an order.
            orders = verb and after and after not in HELPERS and (closed or is_plural(after) or verb != word)
            found = ((ing and after not in HELPERS) or orders or after in ARTICLES) and not bare
        elif before in _BEFORE_VERB:
            found = ing or verb or words.is_past(word) or after in ARTICLES
        elif before in LINKS | JOINS:
            found = ing and closed
        elif before in ARTICLES or before.endswith("'s"):
            found = False
        elif before.lower() in words.party or before in PRONOUNS or (before[0].isupper() and said[0] not in _LITTLE):
            found = ing or verb or (closed and after and word.endswith(("s", "ed")))
        else:
            doer = words.sort(before) in ("person", "beast") or at == 1
            # After a plural a verb has no ending: "the guards know".
            inflected = ing or verb not in ("", word) or words.is_past(word) or (verb and doer and is_plural(before))
            found = (inflected and (doer or closed) and (after or doer)) or (after in ARTICLES and doer)
            found = found and not (words.sort(word) and after not in ARTICLES | {"up"})
        if found:
            return at
    return None


def phrases(said: list[str]) -> Iterator[Phrase]:
    words = lexicon()
    link, article = "", ""
    run: list[str] = []
    for at, word in enumerate([*said, ","]):
        before, after = said[at - 1] if at else "", said[at + 1] if said[at + 1 :] else ","
        if run and (word == "of" or (before == "of" and word in ARTICLES)):
            run.append(word)
            continue
        trailing = (
            bool(run)
            and not before.endswith("'s")
            and (after in _LITTLE or (bool(words.sort(before)) and not words.is_place(after)))
        )
        acts = trailing and (words.is_ing(word) or words.is_past(word) or word.endswith("ly")) and not words.sort(word)
        leads = not run and not article and word.islower()
        acts |= (
            leads
            and bool(before)
            and before in _BEFORE_VERB | JOINS
            and bool(words.verb(word))
            and not words.sort(word)
        )
        acts |= word.islower() and not (article and not run) and after in ARTICLES and _is_inflected([word])
        acts |= trailing and "where" in said[:at] and _is_inflected([word])
        acts |= leads and (after in ARTICLES or (after in _LITTLE and words.is_ing(word)))
        is_verb = _is_inflected([word]) and (after == "up" or not words.sort(word))
        acts |= bool(run) and words.sort(before) == "person" and (is_verb or word[0].isdigit())
        acts |= bool(run) and words.sort(before) == "person" and bool(words.verb(word)) and after in ARTICLES
        acts |= trailing and "where" in said[:at] and is_plural(before) and bool(words.verb(word))
        acts |= word in ("gets", "got")
        describes = word in _DESCRIBING and bool(article) and not run and after not in _LITTLE
        describes |= word == "home" and bool(article or "'s" in before) and not words.sort(before)
        if (word not in _LITTLE and word != "of" and not acts) or describes:
            run.append(word)
            continue
        while run and run[-1] in ARTICLES | {"of"}:
            run.pop()
        # With no article, what follows "who" or "that" is a verb: "a stair that only goes down".
        opener = said[at - len(run) - 1] if at > max(len(run), 1) else ""
        # "a new one" names nothing.
        is_verb = len(run) == 1 and (word == "one" or (not article and words.is_past(run[0])))
        if 0 < len(run) <= _LONGEST and not is_verb and not (opener in ("who", "that", "which") and run[0].islower()):
            # "old Mrs Ash" is Mrs Ash.
            title = next((place for place, each in enumerate(run[:-1]) if each.lower() in words.titles), None)
            yield Phrase(link, article, tuple(run)) if title is None else Phrase(link, "", tuple(run[title:]))
        if word in LINKS:
            link = word
        elif word not in ARTICLES | {"of"} or run:
            # What follows a second verb is not the first one's object.
            link = "and"
        article, run = word if word in ARTICLES else "", []


def is_noun_phrase(text: str) -> bool:
    """ "a kid who saw it" and "a man selling ice" are, but not "a man sells ice" or "they meet a man"."""
    said = tokens(text)
    first = next(phrases(said), None)
    if not first or first.words[0] not in said[:2] or said[0] in _LITTLE - ARTICLES:
        return False
    main = list(takewhile(lambda word: word not in ASKING | {"that", ",", "to", "named", "called"}, said))
    if HELPERS & set(main) or {"they", "we", "he", "she"} & set(main[1 + len(first.words) :][1:]):
        return False
    verb, words = find_verb(main), lexicon()
    if verb is None:
        return True
    # A participle goes on describing: "a guard bribed by the count".
    follows = main[verb + 1 : verb + 2]
    describes = words.is_ing(main[verb]) or (words.is_past(main[verb]) and set(follows) <= LINKS)
    return verb > 0 and describes and not first.is_name


def with_article(text: str) -> str:
    """ "night porter" as "a night porter". A name, a plural and whatever has its own article stay as they are."""
    said = tokens(text)
    first = next(phrases(said), None)
    if (
        not first
        or first.words[0] != said[0]
        or first.is_name
        or first.plural
        or first.sort == "abstract"
        or not text[0].isalnum()
    ):
        return text[0].lower() + text[1:] if said and said[0] in ARTICLES else text
    if first.words[:2] == ("head", "of"):
        return f"the h{text[1:]}"
    return f"{article_for(text)} {said[0][0]}{text[1:]}"


def article_for(word: str) -> str:
    return "an" if re.match(r"(?i)(?!uni|use|eu|one)[aeiou]|hour|hon|heir", word) else "a"
