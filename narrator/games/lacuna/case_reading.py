"""Reading a sentence as one of the moves of a case: an accusation, a visit, a question, or a piece of reasoning."""

import re

from engine.lacuna import commands as c
from engine.lacuna.decide import possible
from engine.lacuna.state import Aim, State
from narrator.base.matching import stems, words_in
from narrator.base.text import capital
from narrator.games.lacuna import naming
from narrator.games.lacuna.arguments import asking
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_ACCUSING = re.compile(
    r"\b(?:accus|arrest|confront|apprehend|denounc|unmask|nab\b|j'accuse|take down|bring in|move in on)", re.I
)
_NAMING = re.compile(
    r"\b(?:it(?:'s| is| was| must be| has to be)|did it|is (?:the |our |my )?(?:one|hostile|culprit|guilty|man|woman)"
    r"|hid(?:es|ing)|holed up|go after|warrant)\b",
    re.IGNORECASE,
)
_GOING = re.compile(
    r"\b(?:go(?:es)?|head|walk|drive|hurry|run|return|off|over|back|round) (?:\w+ ){0,2}?(?:to|and|see|find|for)\b"
    r"|\b(?:visit|meet|call on|drop in|look up|look in on|find|see|try|check out|track down|seek out|next|on ?to"
    r"|knock (?:on|at)|a look (?:in|inside|a?round)|look at|start with|make for)\b",
    re.IGNORECASE,
)
_ASKING = re.compile(
    r"\b(?:question|interview|interrogat|quiz|grill|ask|alibi|account|statement|whereabouts|story|word with"
    r"|(?:talk|speak) (?:to|with)|where (?:he|she|they) (?:was|were))",
    re.IGNORECASE,
)
_ONLY_LOOKING = re.compile(
    r"\b(?:no|without(?: any| asking)?) questions\b|\bwithout (?:asking|questioning)"
    r"|\b(?:just|only) (?:\w+ ){0,3}(?:look|visit)\b",
    re.IGNORECASE,
)
_INTERVIEW = re.compile(r"\b(?:question|interview|interrogat|quiz|grill|alibi|statement|whereabouts|word with)", re.I)
_RECORD = re.compile(r"'s (?:file|records?|dossier|log)\b|\b(?:file|records?|dossier|log|check) (?:on|for|of)\b", re.I)
_LATER = re.compile(
    r"\b(?:later|afterwards|after (?:this|that)|eventually|plan|last|remind)\b|^(?:if|once|when) ", re.I
)
_SEARCHING = re.compile(
    r"^\W*(?:(?:i|we|let's)(?:'ll)? )?(?:go and )?(?:search|check|investigate|inspect|explore|look (?:in|into|inside))"
    r"(?: \S+){1,4}$",
    re.IGNORECASE,
)
_LEAVING = re.compile(
    r"^\W*(?:(?:i|we|let's)(?:'ll)? )?(?:thank \w+ and )?(?:leave(?: (?:him|her|them)(?: be| alone| to it)?)?|move on"
    r"|(?:(?:go|head|walk|step|get) )?(?:back )?(?:out(?:side)?|(?:out )?(?:in|on)?to the (?:streets?|city|trail))"
    r"|(?:(?:go|head) )?back to the (?:crime )?scene.*"
    r"|(?:follow|look for|find|pick up) (?:a|another|the) (?:new )?(?:lead|trail)"
    r"|(?:look|hunt) for (?:more|other) (?:clues|traces|leads))\W*$",
    re.IGNORECASE,
)
_REASONING = re.compile(
    r"\bdeduc|\b(?:think|talk|work|reason|figure|puzzle) (?:it|this|things)(?: all)? (?:through|over|out)\W*$"
    r"|\bput (?:it|the \w+|two and two)(?: all)? together|\bwhat follows\b|\bwork out the next step|\bconnect the dots"
    r"|\b(?:go over|review|weigh up) (?:the|my|our) (?:evidence|clues|notes)",
    re.IGNORECASE,
)


def reasoning(text: str) -> bool:
    return bool(_REASONING.search(text))


def leaving(text: str) -> bool:
    return bool(_LEAVING.match(text))


def is_an_interview(text: str) -> bool:
    """Merely asking somebody something may be small talk, which is free."""
    return bool(_INTERVIEW.search(text))


def only_looks(text: str) -> bool:
    return bool(_ONLY_LOOKING.search(text)) and not _ASKING.search(_ONLY_LOOKING.sub("", text))


def wants_the_record(text: str) -> bool:
    return bool(_RECORD.search(text)) and not re.search(r"\b(?:go and|to) check on\b|\bI check on\b", text)


def is_for_now(text: str) -> bool:
    return not _LATER.search(text)


def accusation(scene: Scene[State], text: str, *, has_a_deed: bool) -> Reading | None:
    """Only words that accuse can end a mission. A name and a place with nothing else are such words."""
    mission = scene.state.solo
    suspects, place = naming.suspects_in(scene, text), naming.place_in(scene, text)
    says_so = _ACCUSING.search(text)
    if says_so and (later := naming.suspects_in(scene, text[says_so.start() :])):
        suspects = later
    elif verdicts := [each for each in re.split(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.;] | so ", text) if _NAMING.search(each)]:
        # Whoever was named on the way to the verdict is not the accused.
        suspects = next(filter(None, (naming.suspects_in(scene, each) for each in reversed(verdicts))), suspects)
    bare = place and suspects and not (has_a_deed or _GOING.search(text) or _ASKING.search(text))
    if not (says_so or bare or (suspects and _NAMING.search(text) and not _ASKING.search(text))):
        return None
    here = mission.here or Aim()
    suspect = next(iter(suspects), here.suspect or (mission.suspects[0] if len(mission.suspects) == 1 else 0))
    if not suspect:
        return None
    return accusing(scene, c.Confront(suspect=suspect, place=place or here.place or None, words=text))


def accusing(scene: Scene[State], move: c.Confront) -> Reading:
    places = scene.state.solo.places
    if move.place or len(places) == 1 or not possible(scene.state, move):
        return Reading(move.but(place=move.place or places[0]), plain=True)
    name = naming.name_of(scene.words, Aim(suspect=move.suspect))
    remark = f"{capital(name)}, then. And hiding where: {naming.places_left(scene)}?"
    return Reading(move, remark=remark, draft=True, plain=True)


def errand(scene: Scene[State], text: str) -> c.Visit | c.Question | None:
    """Going to a suspect or a place that the words name, or asking a suspect for their account."""
    here, aim = scene.state.solo.here, naming.aim_in(scene, text)
    asks = None if only_looks(text) else _ASKING.search(text)
    if asks and aim and aim.suspect:
        # "I ask him about Pellam" is put to whoever is here.
        about = re.search(r"\b(?:about|whether|if|of)\b", text[asks.end() :])
        put_here = here and here.suspect and about and not naming.suspect_in(scene, text[: asks.end() + about.start()])
        return asking(scene, here.suspect if here and put_here else aim.suspect, text)
    if asks and here and here.suspect:
        return asking(scene, here.suspect, text)
    if not aim or aim == here:
        return None
    just_a_name = stems(text) <= stems(naming.name_of(scene.words, aim)) or len(words_in(text)) == 1
    # "I shadow Nym to see where he goes" is no visit.
    goes = (verb := _GOING.search(text)) and (
        verb[0] in ("next", "visit") or naming.aim_in(scene, text[verb.start() :])
    )
    return c.Visit(aim) if just_a_name or goes or (aim.place and _SEARCHING.match(text)) else None
