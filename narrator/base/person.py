"""Telling a player's English sentence back to them."""

import re

from narrator.base.text import as_sentence

_QUOTED = re.compile(r"(\"[^\"]*\"|“[^”]*”)")
_YOURS = {
    "i am": "you are", "i'm": "you're", "im": "you're", "i was": "you were", "i've": "you've", "i'll": "you'll",
    "i'd": "you'd", "i": "you", "me": "you", "my": "your", "myself": "yourself", "we": "you", "we're": "you're",
    "we've": "you've", "we'll": "you'll", "we'd": "you'd", "us": "you", "our": "your", "ourselves": "yourselves",
    "let's": "you",
}  # fmt: skip
_MINE = re.compile(rf"\b(?:{'|'.join(sorted(_YOURS, key=len, reverse=True))})(?![\w'])", re.IGNORECASE)
_OPENER = re.compile(
    r"^(?:(?:ok(?:ay)?|right|so|well|fine|alright|actually|also|and|then|now|yeah|yes|no)\b[,.!]? )+"
    r"|^(?:can|could|may|what if) (?=(?:i|we) )",
    re.IGNORECASE,
)
_INTENT = re.compile(
    r"^(i|we)(?:'ll| will| want to| wanna|'d like to| would like to|(?:'m|'re| am| are) (?:going to|gonna))\b", re.I
)
_CLAIM = re.compile(
    r"\b(?:past|through|open|unlock|out cold|knock|disable|crack|steal|away with|inside|in\W*$|convince|kill|win)", re.I
)
_NO_VERB = "the|a|an|your|with|using|by|in|as|one|back|up|down|out|off|all|time|same|no|that|this|it|there|just"
_DOING = re.compile(r"\b[Yy]ou (?:\w+ly |just )?(?P<mine>[a-z]+)\b(?!')|^[A-Z]\w+ (?P<theirs>[a-z]+s)\b")
_EFFORTS = """ask say tell talk question look search listen watch wait study examine go walk run shout call offer
are were have had can could do did will would has is was"""
_ENDING = re.compile(r"(?:(?<=[sc]h)|(?<=ss)|(?<=[xo]))es$|s$")
_RESULTS = "find|spot|notice|see|discover|learn|catch|get|escape"
MAX_RETOLD = 300


def second_person(text: str) -> str:
    """Whatever is in quotation marks stays as it was said."""

    def yours(match: re.Match[str]) -> str:
        return _YOURS[match[0].lower()]

    parts = _QUOTED.split(text.replace("’", "'"))
    return "".join(part if index % 2 else _MINE.sub(yours, part) for index, part in enumerate(parts))


def retold(words: str, *, works: bool) -> str:
    """What the player did, as a sentence of the story; empty if it would not read as one.

    Unless it is known to have worked, a result that they claimed is told as a try.
    """
    typed = _INTENT.sub(r"\1", _OPENER.sub("", words.replace("’", "'")))
    words = typed.rstrip("?")
    if len(words.split()) < 3 or len(words) > MAX_RETOLD:
        return ""
    if _QUOTED.fullmatch(words):
        return f"You say, {words}"
    if re.search(r"\byou\b", _QUOTED.sub("", words), re.IGNORECASE):
        return "" if re.match(r"(?:i|we) ", words, re.IGNORECASE) else f"You say, “{as_sentence(typed)}”"
    told = re.sub(r"(?<=[.!?] )you", "You", second_person(words))
    if not works and _CLAIM.search(_QUOTED.sub("", told)) and not re.search(r"\b(?:try|tries|attempt)", told):
        told = re.sub(r"\byou (?!are|were|have|can|just)(?=[a-z]+ )", "you try to ", told, count=1)
    has_subject = re.search(r"\b[Yy]ou\b(?! from)", told.split(" and ")[0]) or re.match(r"[A-Z]\w+ \w+s\b", told)
    if not has_subject:
        # An order, such as "pick the lock".
        if re.match(rf"(?:{_NO_VERB}|\w+ing|\w+ly)\b|[^ ]+,|.*:", told, re.IGNORECASE):
            return ""
        told = f"you {'' if works else 'try to '}{told[0].lower()}{told[1:]}"
    return as_sentence(told)


def as_a_try(words: str) -> str:
    """For a deed that has failed: only what anybody can do, such as asking or looking, is told as done."""
    told = retold(words, works=False)
    bare = _QUOTED.sub("", told)
    if re.search(r"\b(?:try|tries|attempt)", bare) or not (doing := _DOING.search(told)):
        return told
    verb = doing["mine"] or _ENDING.sub("", re.sub(r"(?<=\w\w)ies$", "y", doing["theirs"]))
    if {verb, doing["theirs"]} & set(_EFFORTS.split()):
        return "" if re.search(rf"\b(?:and|then) (?:you )?(?:{_RESULTS})s?\b", bare) else told
    start = doing.start("mine" if doing["mine"] else "theirs")
    return f"{told[:start]}{'try' if doing['mine'] else 'tries'} to {verb}{told[doing.end() :]}"
