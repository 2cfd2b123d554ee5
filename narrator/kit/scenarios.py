"""What a game supplies so that people can bring a story of their own, and the parts of a premise."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from engine.values import Value
from narrator.base.matching import stems
from narrator.base.person import second_person
from narrator.kit.turn import Scene

T = TypeVar("T")
_MAX_NAME = 70
_TAKING = (
    "steal|rescue|recover|lift|take|snatch|swap|free|retrieve|kidnap|nick|pinch|liberate|smuggle|get|grab|swipe|spring"
    "|extract|copy|replace|switch|find|bust|break|boost|heist|reclaim|repossess|return|plant|destroy|photograph|poach"
)
_BREAK = re.compile(
    r"(?<![\w'’-])(from|aboard|inside|out of|off|at|in|into|on|onto|during|for|by|before|while|under|without|with"
    r"|to|and|so"
    r"|that|which|who|where|because|as|using|when|after|mid)(?![\w'’-])|([,.;:!—])",
    re.IGNORECASE,
)
_TAKES = re.compile(rf"\b(?:{_TAKING})(?:s|ing)? (?:back |out )?(?P<what>.+)", re.IGNORECASE)
_ROBS = re.compile(r"\b(?:rob|burgle|raid|hit|rip|infiltrate|crash|board)(?:s|b?ing)? (?P<where>.+)", re.IGNORECASE)
_NAME = re.compile(r"(?<!^)(?<![.!] )\b(?:(?:Mrs?|Dr|St)\. )?[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_SWAPS = re.compile(r"\b(?:swap|switch|exchange|trade)", re.IGNORECASE)
_OWNED = re.compile(r"(.+?)(?:['’]s|(?<=s)['’]) ")
_AT = ("from", "aboard", "inside", "out of", "off", "at", "in", "into", "on", "onto", "during", "under")


class Scenarios(Value, Generic[T], kw_only=True):
    """T is the game's scenario."""

    shape: type[T]
    # With the tables chosen that will fill its gaps. Raises ValueError, saying what is amiss in it.
    completed: Callable[[T], T]
    # With no model: the scenario, and a sentence that says what was understood.
    from_premise: Callable[[str], tuple[T, str]]
    # For a model: what each request is for, and its fields, which prompts/GAME/model/scenario.j2 explains.
    parts: Callable[[], Mapping[str, Mapping[str, Any]]]
    # The story of a session that has been played far enough for a prep sheet, for a GM to edit.
    of_session: Callable[[Scene[Any]], T]
    invented: Mapping[str, Any] = {}  # Fields to lay over a model's.


class Premise(NamedTuple):
    """Each is a phrase fit for the middle of a sentence, or empty."""

    target: str
    place: str
    holder: str  # Whose place it is, or from whom the target is to be taken.
    client: str
    others: tuple[str, ...]


def parts_of(text: str, is_a_place: Callable[[str], bool]) -> Premise:
    phrases = _phrases(text.replace("’", "'"))
    target = next((found["what"] for _, each in phrases if (found := _TAKES.search(each))), "")
    robbed = [found["where"] for _, each in phrases if (found := _ROBS.search(each))]
    spots = [
        *robbed,
        *(
            each
            for lead, each in phrases
            if (lead in _AT and not each.endswith("ing")) or (is_a_place(each) and lead in _AT)
        ),
    ]
    bare = [
        re.sub(r" (?:heist|job|caper|mystery|robbery)$", "", each)
        for lead, each in phrases
        if not (lead or _TAKES.search(each))
    ]
    place = next(filter(is_a_place, (*spots, *bare)), "")
    taken_from = [each for lead, each in phrases if lead in ("from", "by") and each != place and not is_a_place(each)]
    place = place or next((each for each in spots if each not in taken_from or _OWNED.match(each)), "")
    owners = (owned[1] for each in (place, *taken_from) if (owned := _OWNED.match(each)))
    guards = [each for lead, each in phrases if lead == "by" and _is_somebody(each)]
    holder = next(
        (
            each
            for each in (*guards, *owners, *taken_from)
            if not is_a_place(each) or not each.startswith("the ") or each.count(" ") > 1
        ),
        "",
    )
    client = next((each for lead, each in phrases if lead == "for" and _is_somebody(each)), "")
    # What a thing is swapped for is no client, and "her sister Ingrid" goes by her name.
    client = "" if _SWAPS.search(text) else re.sub(r"^(?:his|her|their) (?:[a-z]+ )+(?=[A-Z])", "", client)
    used = stems(target, place, holder, client)
    named = (
        match[0]
        for match in _NAME.finditer(text)
        if not re.search(r"\b(?:in|at|on|of|to|over|the) $", text[: match.start()])
    )
    others = tuple(name for name in dict.fromkeys(named) if used.isdisjoint(stems(name)) and stems(name))
    return Premise(_definite(target), _definite(place), _definite(holder), _definite(client), others[:4])


def _phrases(text: str) -> list[tuple[str, str]]:
    """Each with the little word that leads it in."""
    pieces = _BREAK.split(text)
    leads = ["", *((word or "").lower() for word in pieces[1::3])]
    return [(lead, each.strip()) for lead, each in zip(leads, pieces[::3], strict=True) if each.strip()]


def _is_somebody(phrase: str) -> bool:
    return bool(re.match(r"(?:an?|the|my|our|his|her|their|its) |[A-Z]", phrase)) and not re.search(
        r"\b(?:night|day|ransom|sake|money)$", phrase
    )


def _definite(phrase: str) -> str:
    phrase = second_person(re.sub(r" (?:back|out|away)$", "", phrase))
    if not phrase or len(phrase) > _MAX_NAME or phrase.lower() in ("it", "them", "him", "her", "you"):
        return ""
    phrase = re.sub(r"^(?:an?|some|the|his|her|their|its) ", "the ", phrase, flags=re.IGNORECASE)
    return phrase if re.match(r"the |your |[A-Z]", phrase) else f"the {phrase}"
