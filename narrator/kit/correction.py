"""A correction, taken apart into what is wanted, what is not, and why."""

import re
from functools import cached_property, partial

from narrator.base.matching import stems
from narrator.base.text import as_sentence
from narrator.base.word_vectors import likeness
from narrator.kit.sorter import sorter

_words = partial(re.compile, flags=re.IGNORECASE)
_MAX_LENGTH = 600

_NOISE = (
    r"no+(?= (?:no|wait|sorry|not|hang|hold|i|the|an?|just|\w+ it)\b|$)|nope|nah|actually|sorry|oops"
    r"|hm+|wait|oh|ugh|eh|ok|yes|yeah|or|and|but|also|plus|please|nvm|never ?mind$"
    r"|(?:hang|hold) (?:on|about|up)|not yet|on (?:second thoughts?|reflection)"
    r"|(?:scra\w+|strike|belay|cancel|forget|skip|leave|undo) (?:that|it)\b(?! (?:out|off))|wrong \w+$"
    r"|i(?:'d| would) (?:rather|sooner)|(?:i )?(?:only |just )?(?:meant?|said|wanted)(?: to say| to)?|typo|correction"
    r"|make (?:that|it)|(?:change|switch|swap)(?: it| that)? to|rather(?! than)|just|only"
    r"|i was (?:talking|thinking) (?:about|of)|(?:i )?(?:ought to|should) have said|(?:i beg your )?pardon|my bad"
    r"|(?:forgive|excuse) me|so|well$|ah|um+|er+m?|lol|omg|god|yikes|oof"
)
_PADDING = _words(
    rf"^(?:(?:{_NOISE})\b\W*)+"
    r"|(?: (?:instead|actually|rather|i meant?|though|please|sorry|then|too|as well|btw|my bad))+$"
)
_BREAK = _words(
    r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)[,.;:!?()*=]+| - | but "
    r"| (?=(?:not|without|instead of|in place of|(?<!rather )than|rather than|because|since|in case)\b)"
)
_REFUSING = _words(
    r"(?:(?:i'?m |i am |let'?s )?not|without|minus|drop|lose|skip|cut|remove|forget|scrap|scratch|strike|never mind"
    r"|instead of|in place of|(?:rather )?than|(?:i )?(?:don'?t|do not|didn'?t mean)(?! \w+ (?:it|that)$))\b ?"
)
_REFUSALS = (
    _words(r"\b(?:leave|keep|take) (?!it\b)([^,.]{1,40}?) (?:out|off|away)\b(?: (?:of|from) [\w ]+)?"),
    _words(r"\b(?:swap|replace|trade|switch)(?: out)? (?!to\b)([^,.]{1,40}?) (?:for|with) "),
    _words(r"\bnot (him|her|that|them|the \w+) (?=the |use )"),
    _words(r"\b(?:not|don'?t|no(?= \w+ing\b)) ((?:\w+ ){1,3}?)(?=just |only |i )"),
)
_REASON = _words(
    r"(?:because|since|in case|too|\d+ ?%|my \w+(?:'s| is)|(?:better|bad|those) odds"
    r"|(?:s?he|it|that|they|there)(?:'?s|'re|'d| is| was| are| has| would| can)"
    r"|i(?:'ve| have| need| want| forgot| can))\b|.*n't\b"
)
_ADDING = _words(r"^(?:oh,? )?(?:and|plus|add)\b|\bas well\b|\btoo(?:[,.!]|$)")
_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER = rf"\b(\d\d?|{'|'.join(_NUMBERS)})\b(?! ?%)"
_COUNTED = _words(rf"\b(?:draw|roll)\w* (?:only |just |at |to |the )*{_NUMBER}|{_NUMBER} (?:dice|die|cards?)\b")
_THING = _words(
    r"(?<!where )\b(?:the|an?|my|his|her|their|some) [\w'-]+"
    r"(?: (?!(?:and|or|to|for|at|in|on|of|with|as|by|from|who|where|that|so|while|into"
    r"|a?round|about|all|home|the|my|i|is|are)\b)[\w'-]+){0,2}"
    r"(?: of (?:the )?\w+| (?:who|where) [^,.]*?(?= and |[,.]|$))?"
)
_ONLY_A_THING = _words(
    rf"(?P<by>(?:on|at|in|as|with|about|from|by) )?(?P<thing>{_THING.pattern})(?<! one)(?: (?:i|the|from)\b.*)?"
)
# Somebody's deed, and not the mere handing of a move to them.
_DEED = re.compile(
    r"(?i:i|we)(?:'ll)? \w+ \w+ \w|[A-Z]\w+ (?:\w+ly )?"
    r"(?!(?:does|goes|takes|helps|rolls|draws|has|is|was|uses|tries|leads|handles|lends)\b)\w+s \w+ \w+,? \w"
)
_HANDED_OVER = re.compile(r"^([A-Z]\w+) (?:(?:does|takes) (?:it|this|that)(?: one)?, (?:s?he|they)|just|simply) ")
_JOINT = re.compile(r"(,? (?:and then|and|then|while) |[,;] | (?=(?:with|using) ))")


class Correction:
    def __init__(self, text: str, old: str = "") -> None:
        """`old` holds the words of what is being corrected."""
        self.text = text = text[:_MAX_LENGTH].strip("^+ ")
        wanted: list[str] = []
        unwanted: list[str] = []
        reasons: list[str] = []
        for refusal in _REFUSALS:
            text = refusal.sub(r", not \1, ", text)
        parts = _BREAK.split(text)
        clauses = [clause for part in parts if (clause := _PADDING.sub("", part.strip()))]
        for clause, following in zip(clauses, [*clauses[1:], ""], strict=False):
            if refusing := _REFUSING.match(clause):
                unwanted.append(clause[refusing.end() :])
            elif clause.lower().startswith("no "):
                # "No fireworks" refuses them, and "no smash" asks for it.
                yields = len(clause.split()) < 4 and following and not _REASON.match(following)
                refuses = yields or stems(clause.split()[1]) & stems(old)
                (unwanted if refuses else wanted).append(_PADDING.sub("", clause[3:]))
            elif _REASON.match(clause):
                reasons.append(re.sub(r"^it(?:'?s| is| was) ", "", clause, flags=re.IGNORECASE))
            else:
                wanted.append(clause)
        self.wanted, self.unwanted = ", ".join(wanted or reasons), ", ".join(unwanted)
        # A reason may name other moves, so it is read only if the wish alone changes nothing.
        self.wishes = list(dict.fromkeys((self.wanted, ", ".join(wanted + reasons))))
        self.other = bool(re.search(r"\b(?:other|wrong)\b", self.text, re.IGNORECASE))
        self.is_numbers = bool(re.fullmatch(r"(?:\d+(?:\W|and)*)+", self.wanted[:40]))

    @cached_property
    def intent(self) -> str:
        """One of add, change, count and withdraw."""
        chances = sorter("correction").chances(self.text)
        # To take a change for a detail is to ignore it, so that needs more than a narrow lead.
        return max(chances, key=lambda each: chances[each] / (2 if each == "add" else 1))

    @property
    def adds(self) -> bool:
        return self.intent == "add" or bool(_ADDING.search(self.text) and self.intent == "change" and not self.unwanted)

    @property
    def count(self) -> int:
        """Of dice or cards, if the words say so."""
        return _last_number(_COUNTED, self.wishes[-1])

    def pool(self, now: int) -> int:
        """How many are wanted, where there are `now`; or 0 if that is not what is being changed."""
        if self.intent != "count":
            return _last_number(_COUNTED, self.wanted.rpartition(", ")[2])
        less = re.search(r"\b(?:fewer|less|lower|smaller|off|drop)\b", self.text, re.IGNORECASE)
        step = -1 if less else 1 if re.search(r"\b(?:more|another|extra|up)\b", self.text, re.IGNORECASE) else 0
        numbers = (_last_number(_words(_NUMBER), wish) for wish in self.wishes)
        number = next(filter(None, numbers), 0)
        return max(1, now + step) if step and number < 2 else number

    @property
    def deed(self) -> str:
        """What is wanted, if it is told fully enough to stand in the story."""
        return told if _DEED.match(told := _HANDED_OVER.sub(r"\1 ", self.wanted)) else ""

    def taken_from(self, words: str, *gone: str) -> str:
        """The old words, less any part that tells of what is withdrawn or `gone`."""
        unwanted = stems(self.unwanted, *gone) - stems(self.wanted)
        if not unwanted & stems(words):
            return words
        swapped = "" if stems(self.wanted) & stems(words) else self.swapped_into(words)
        # One tool can stand for another, but nobody is dressed in the maps.
        if re.search(r" (?:with|using) ", swapped) and unwanted.isdisjoint(stems(swapped)):
            return swapped
        first, *rest = _JOINT.split(re.sub(r"(?i)^((?:in|with|using|as) [^,]+?) (?=(?:i|we) )", r"\1, ", words))
        clauses = [[first]]
        for joint, part in zip(rest[::2], rest[1::2], strict=True):
            if joint == " ":
                clauses[-1].append(joint + part)
            else:
                clauses.append([joint + part])
        # A clause goes with its means, unless it is all that there is.
        kept = [part for parts in clauses if not unwanted & stems(*parts) for part in parts]
        if not kept or (unwanted.isdisjoint(stems(first)) and not re.match(r"\W*(?:\w+ ){2}", "".join(kept))):
            return first if unwanted.isdisjoint(stems(first)) else ""
        told = _JOINT.sub("", "".join(kept), count=1) if kept[0] != first else "".join(kept)
        subject = re.match(r"(?:I|[Ww]e|[A-Z]\w+(?= \w+s\b)) ", words)
        return subject[0] + told if subject and re.match(r"(?!(?:i|we|my|the|an?|\w+ing) )[a-z]", told) else told

    def added_to(self, words: str) -> str:
        """Talk of the rules is no part of the story."""
        detail = re.sub(
            r"^(?:(?:oh|and|also|plus|but)\b\W*)+|,? (?:too|as well|though|btw)\b", "", self.text, flags=re.I
        )
        if not words or re.search(r"\b(?:add|use|throw|put|count|cards?|dice|aspect|helps?)\b", detail, re.IGNORECASE):
            return words
        if words[-1] in '?"”' or re.match(r"(?:i|we|s?he|it|they)\b", detail, re.IGNORECASE):
            return f"{as_sentence(words)} {as_sentence(detail)}"
        return f"{words.rstrip('.!')}, {detail[:1].lower()}{detail[1:]}"

    def swapped_into(self, words: str) -> str:
        """The old words, with the thing that is wanted in place of the one most like it; or empty."""
        # Only a clause that is no more than a thing will fit another sentence.
        bare = f"the {self.wanted}" * (len(self.wanted.split()) < 3 and not _THING.search(self.wanted))
        found = next(filter(None, map(_ONLY_A_THING.fullmatch, [*self.wanted.split(", "), bare])), None)
        things = [each for each in _THING.findall(words) if found and f"{found['by'] or ''}{each}" in words]
        if not (found and things and stems(new := found["thing"]) - {"one"}):
            return ""
        old = max(things, key=lambda each: (bool(stems(each) & stems(self.unwanted)), likeness(each, new)))
        return words.replace(old, new[0].lower() + new[1:], 1)


def _last_number(pattern: re.Pattern[str], text: str) -> int:
    found = [match[match.lastindex or 0].lower() for match in pattern.finditer(text)] or ["0"]
    return _NUMBERS.index(found[-1]) + 1 if found[-1] in _NUMBERS else int(found[-1])
