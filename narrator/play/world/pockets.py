"""Picking out what a sentence pockets or packs."""

import re

from narrator.base.person import second_person

_INTO = (
    r"(?:in|into|up|under|inside) (?:my|our|his|her|their|an?|the) (?:[\w'-]+ ){0,2}"
    r"(?:pocket|\w*bag|coat|sleeve|jacket|boot|sock|satchel|wallet|notebook|envelope|cuff|hat|pack|purse|jar|trunk)"
)
_TAKING = (
    r"pocket|palm|pack|grab|tak|bring|buy|borrow|nick|nab|snag|swip|keep|stash|bag|carr|scoop|pinch"
    r"|(?:pick|hang|hold)(?:s|ing)? (?:up|on ?to)"
)
_PUTTING = r"slip|put|pop|tuck|stuff|stick|shov|fold|drop"
_ENDING = r"(?:e?s?|[bgpt]?ing|y|ies|ying)"
_WHO = (
    r"(?:(?:i|we|(?-i:[A-Z]\w+))"
    r"(?:'ll|'m|'re|'s| will| shall| also| \w+ly| just| want to|'d like to| going to)* |gonna )?"
)
_THING = r"(?P<thing>[^,.;:]{2,60}?)"
_AFTER = (
    r"(?: (?:in|into|up|under|inside|for|from|off|with (?:me|us)|along|back|handy|just|on the way|to|as|so"
    r"|and(?! an? )|until|till|while|out|might)\b.*|[,.;].*)?"
)
_WAYS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        # It is got by any verb, and then put by.
        rf"{_WHO}\w+ (?:(?:off|out|up|down) )?(?=(?:the|an?|some|one|his|her|their) ){_THING}"
        rf"(?: (?:off|out|up|down|loose|free|from)\b[^,.;]*?)?(?:,? and(?: then)?|,? then|,) (?:\w+ly )?"
        rf"(?:(?:pocket|palm|stash|bag){_ENDING} (?:it|them)\b|keeps? it(?:$| (?:for|as|safe)\b)"
        rf"|(?:{_TAKING}|{_PUTTING}|hid){_ENDING} (?:it|them) (?:away )?(?:{_INTO}|for later|along|with (?:me|us))).*",
        rf"{_WHO}(?:\w+ and (?=pocket|palm))?(?:{_TAKING}){_ENDING} (?:along )?{_THING}{_AFTER}",
        rf"{_WHO}(?:(?:{_PUTTING}){_ENDING}|have|got) (?=.* {_INTO}){_THING}{_AFTER}",
        rf"(?:i|we)'ve (?:got |brought )?{_THING} {_INTO}.*",
        rf"{_THING} go(?:es)? {_INTO}.*",
    )
]
# These verbs take much that will not go in a pocket.
_NO_THING = re.compile(
    r"(?:off|out|on|to|over|it|that$|them|him|her|all|both|an? (?:step|look|bow|seat|\w+ (?:look|bow))"
    r"|my (?:place|turn|time))\b|.*\b(?:cp|points?|edges?|turns?|dice|rolls?$|technique|heart|eye|distance|quiet|busy"
    r"|talking|when|if|once)\b|watch$",
    re.IGNORECASE,
)
_GETAWAY = re.compile(
    r"\b(?:escap|getaway|get away|exit|exfil|way out|(?:slip|get|sneak|walk|go) out|leav(?:e|ing)"
    r" (?:by|in|on|over|through))",
    re.IGNORECASE,
)
_TO_KEEP = re.compile(
    rf"\b(?:pocket|{_INTO}|ha\w+ on ?to|for later|in case|along\b(?! (?:to|with|the)\b)"
    r"|souvenir|evidence|handy|keep\W*$)",
    re.IGNORECASE,
)


def is_a_getaway(words: str) -> bool:
    return bool(_GETAWAY.search(words))


def pocketed(words: str) -> str:
    """Its name, as it would be told back; or empty."""
    thing = next((match["thing"] for way in _WAYS if (match := way.fullmatch(words))), "")
    # "Wren takes Noakes" shares out the work, and a gap that is kept as a way out goes in no pocket.
    is_a_name = re.match(r"(?!An?\b|The\b|One\b|Some\b)[A-Z]", thing)
    if not thing or _NO_THING.match(thing) or is_a_name or is_a_getaway(words):
        return ""
    thing = f"the {thing}" if thing.isalpha() else thing
    return second_person(re.sub(r"^(?:A|An|The|One|Some)\b", lambda first: first[0].lower(), thing))


def is_kept(words: str) -> bool:
    """Whether it plainly puts something by, and does not merely handle it."""
    return bool(_TO_KEEP.search(words) and pocketed(words))
