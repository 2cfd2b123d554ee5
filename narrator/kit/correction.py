"""A correction, taken apart into what is wanted and what is not."""

import re

_LEAD = re.compile(
    r"^(?:(?:no|nope|nah|actually|sorry|oops|hm+|wait|oh|and|also|plus|(?:scratch|strike|belay) that|pardon"
    r"|i meant(?: to say)?|i mean"
    r"|make (?:that|it)(?: just| only)?|that'?s \d+%)\b\W*)+",
    re.I,
)
_UNWANTED = re.compile(
    r"\b(?:(?:i'?m |i am )?not(?: using| with)?|without|(?:i )?don'?t (?:want to )?use|(?<!i )drop|leave out"
    r"|forget|lose"
    r"|skip|instead of|rather than|swap(?: out)?)\b"
    r"(?P<what>.*?)(?=[,.;!]| - |\b(?:but|and use|use|for|just|only|i meant?)\b|$)",
    re.IGNORECASE,
)
_COUNTS = {name: number for number, name in enumerate("one two three four five six seven eight nine ten".split(), 1)}  # noqa: SIM905
_COUNT = rf"(\d{{1,2}}|{'|'.join(_COUNTS)})"
_COUNTED = re.compile(
    rf"\b(?:draw|roll)\w* (?:only |just |at |to )?{_COUNT}\b|\b{_COUNT} (?:dice|die|cards?)\b", re.IGNORECASE
)


class Correction:
    def __init__(self, text: str) -> None:
        rest = _LEAD.sub("", text.lstrip("*"))
        # In "wrong door, I meant the gate", only the end is wanted.
        rest = re.sub(r"^.*?\bi (?:meant|said)(?: to say)? ", "", rest, flags=re.IGNORECASE)
        rest = re.sub(r"\b(?:leave|keep|take) (.{1,40}?) out\b(?: of (?:it|this))?", r"without \1,", rest, flags=re.I)
        # The reason for a change may name other moves.
        rest = re.sub(r"(?<=\w)(?:, (?:i|we) (?:need|want|have) to (?:save|keep)|,? because)\b.*", "", rest, flags=re.I)
        self.unwanted = " ".join(match["what"] for match in _UNWANTED.finditer(rest))
        counted = _COUNTED.search(rest)
        count = (counted[1] or counted[2]).lower() if counted else "0"
        self.count = _COUNTS.get(count) or int(count)
        self.wanted = _COUNTED.sub("", _UNWANTED.sub(",", rest)).strip(" ,")
        self.deed = re.sub(r"\b(?:also|instead) | (?:too|as well|instead)\b", "", rest)
        if again := re.search(r"\bi(?:'d| would) rather (.*)", rest, re.IGNORECASE):
            rest = self.deed = f"I {again[1]}"
        self.is_a_deed = len(rest.split()) > 3 and bool(
            re.match(
                r"(?:i|we)(?:'ll)? (?!don'?t|do not|didn'?t|won'?t|can'?t|meant|mean|want to use|use|said|only|just)",
                rest,
                re.I,
            )
        )
        self.is_numbers = bool(re.fullmatch(r"(?:\d+(?:\W|and)*)+", self.wanted[:40]))
        self.adds = bool(re.search(r"^(?:oh,? )?(?:and|plus|add)\b|\b(?:also|as well|too)\b", text, re.IGNORECASE))
        self.replaces = not self.adds and bool(
            re.search(r"\b(?:instead|only|just|rather|meant)\b|^no\b", text, re.IGNORECASE)
        )
        self.other = bool(re.search(r"\bthe other\b", self.wanted, re.IGNORECASE))
