"""Whom and where a sentence would accuse, visit or question, if that is what it does."""

import re

from engine.lacuna import commands as c
from engine.lacuna.decide import possible
from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from narrator.base.text import capital
from narrator.games.lacuna import naming
from narrator.games.lacuna.arguments import asking
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_ACCUSING = re.compile(r"\b(?:accus|arrest|confront|apprehend|denounc|unmask|nab\b|j'accuse|call(?:ing)? it\b)", re.I)
# With {who} for the one suspect in question, here and below.
_VERDICT = re.compile(
    r"\bit(?:'?s| is| was| must be| has to be) (?:\{who\}|h[ie][mr]|you)\W*(?:$|in|at|and|all|s?he)"
    r"|\b(?:did it|hostile|culprit|guilty|our (?:man|woman)|hid(?:es|ing)|holed up|go after|(?:bring|move) (?:\S+ )?in"
    r"|tak(?:e|ing) (?:h[ie][mr]|down))\b",
    re.IGNORECASE,
)
_GOING = re.compile(
    r"\b(?:go(?:es|ing)?|head\w*|walk|off|over|back|visit|meet|call on|find|see|look|try|check|next|on ?to|take me)\b",
    re.IGNORECASE,
)
_SOMEBODY_NEW = re.compile(r"\b(?:next|last|another|other|a|some) (?:suspects?|one|lady|man|woman)\b", re.IGNORECASE)
_WHOSE_STORY = re.compile(
    r"(?:\w+ )?\w+'s (?:story|alibi|account|claim|version|statement)(?= (?:with|against|by|to|past)\b)", re.IGNORECASE
)
_INTERVIEW = r"question|interview|interrogat\w+|quiz|grill|alibi|statement|whereabouts|word with"
_ASKING = re.compile(rf"\b(?:{_INTERVIEW}|ask|account|(?:talk|speak) (?:to|with))", re.IGNORECASE)
_PUT_TO = re.compile(
    rf"\b(?:{_INTERVIEW}|ask|press|get|tell|(?:talk|speak) (?:to|with)|from)(?:s|ing)? (?:the |to )?(?:\w+ )?\{{who\}}"
    r"|(?:^|[\"“]|[,.] )\{who\}(?:[,:?!]|\W*$)|\{who\}'s (?:account|alibi|statement)",
    re.IGNORECASE,
)
_ONLY_LOOKING = re.compile(
    r"\b(?:no|without(?: any| asking)?) questions\b|\bwithout (?:asking|questioning)"
    r"|\b(?:just|only) (?:\w+ ){0,3}(?:look|visit)\b",
    re.IGNORECASE,
)
_THEY = r"(?:you|u|s?he|they)"
_ALIBI = re.compile(
    rf"\bwhere (?:\w+ )?(?:were (?:you|u)\b|have you been|{_THEY} (?:was|were|went|spent|had been)\b)"
    rf"|\b(?:where|how) did you (?:go|spend)\b|\bwh(?:at|o|om) (?:were you|{_THEY} (?:was|were)) (?:doing|up to|with)\b"
    r"|\b(?:alibi|whereabouts|vouch for (?:you|that|it|h[ie][mr]))\b|\byour (?:movements|evening)\b|\baccount for\b"
    r"|\byou\b.{0,40}\b(?:at midnight|(?:last|that) night)\b",
    re.IGNORECASE,
)
_LATER = re.compile(
    r"\b(?:later|afterwards|after (?:this|that)|eventually|plan|last(?! night)|remind)\b|^(?:if|once|when) ", re.I
)
_REASONING = re.compile(
    r"\bdeduc|\b(?:think|talk|work|reason|figure|puzzle) (?:it|this|things)(?: all)? (?:through|over|out)\W*$"
    r"|\bput (?:it|the \w+|two and two)(?: all)? together|\bwhat follows\b|\bwork out the next step|\bconnect the dots"
    r"|\b(?:go over|review|weigh up) (?:the|my|our) (?:evidence|clues|notes)",
    re.IGNORECASE,
)


def reasoning(text: str) -> bool:
    return bool(_REASONING.search(text))


def goes(text: str) -> bool:
    return bool(_GOING.search(text)) or len(text.split()) <= 3


def wants_an_alibi(text: str) -> bool:
    return bool(_ALIBI.search(text))


def asks_for_evidence(text: str) -> bool:
    """Merely asking somebody something may be small talk, which is free."""
    return bool(re.search(rf"\b(?:{_INTERVIEW})", text, re.I) or wants_an_alibi(text) or naming.topic_in(text))


def only_looks(text: str) -> bool:
    return bool(_ONLY_LOOKING.search(text)) and not _ASKING.search(_ONLY_LOOKING.sub("", text))


def goes_to_ask(scene: Scene[State], text: str) -> bool:
    return bool(_ASKING.search(naming.last_to_name(scene, text))) and not only_looks(text)


def is_for_now(text: str) -> bool:
    return not _LATER.search(text)


def accusation(scene: Scene[State], text: str) -> tuple[c.Confront, dict[str, float]] | None:
    """With the evidence for it. Only words that accuse can end a mission, and a name with a place are such words."""
    mission, here = scene.state.solo, scene.state.solo.here or Aim()
    says_so = _ACCUSING.search(text)
    # Whoever was named on the way to the verdict is not the accused.
    charged = naming.suspect_in(scene, text[says_so.start() :]) if says_so else None
    suspect = charged or naming.last_suspect(scene, text)
    place = naming.last_place(scene, text)
    verdict = _VERDICT.search(naming.marking(scene, text, suspect) if suspect else text)
    if not (says_so or (suspect and (place or verdict)) or (here.suspect and verdict)):
        return None
    if not (accused := suspect or here.suspect or (mission.suspects[0] if len(mission.suspects) == 1 else 0)):
        return None
    move = c.Confront(suspect=accused, place=place or here.place or None, words=text)
    signs = {"says so": says_so, "of somebody": charged, "verdict": verdict, "who and where": place and suspect}
    return move, {name: bool(found) for name, found in signs.items()}


def accusing(scene: Scene[State], move: c.Confront) -> Reading:
    places = scene.state.solo.places
    if move.place or len(places) == 1 or not possible(scene.state, move):
        return Reading(move.but(place=move.place or places[0]), plain=True)
    name = naming.name_of(scene.words, Aim(suspect=move.suspect))
    remark = f"{capital(name)}, then. And hiding where: {naming.places_left(scene)}?"
    return Reading(move, remark=remark, draft=True, plain=True)


def _less_the_story(scene: Scene[State], text: str) -> str:
    """One suspect's story is checked by going to another."""
    return rest if naming.aim_in(scene, rest := _WHOSE_STORY.sub("", text)) else text


def destination(scene: Scene[State], text: str) -> Aim | None:
    mission = scene.state.solo
    text = _less_the_story(scene, text)
    if (
        aim := naming.aim_in(scene, naming.last_to_name(scene, text), besides=mission.here)
    ) or not _SOMEBODY_NEW.search(text):
        return aim
    return next((Aim(suspect=each) for each in mission.suspects if not mission.has_met(each)), None)


def question(scene: Scene[State], text: str) -> c.Question | None:
    """It is put to whoever is here, as in "I ask him about Pellam", unless the words put it to another."""
    here, named = (scene.state.solo.here or Aim()).suspect, naming.suspects_in(scene, _less_the_story(scene, text))
    put_to = [each for each in named if _PUT_TO.search(naming.marking(scene, text, each))]
    suspect = here if here in put_to else next(iter(put_to), here or next(iter(named), 0))
    return asking(scene, suspect, _less_the_story(scene, text)) if suspect else None


def answered(scene: Scene[State], move: c.Question, text: str) -> str:
    """What a suspect has said already, if that is what is asked."""
    topic = "haunts" if move.about else move.topic or ("account" if wants_an_alibi(text) else "")
    said = [each for each in scene.state.solo.clues if (each.kind, each.about) == (topic, move.about or move.suspect)]
    return f"Just as before. {capital(Wording(scene.words.__getitem__).piece(said[0]))}" if said else ""
