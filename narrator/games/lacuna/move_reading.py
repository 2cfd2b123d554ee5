"""Reading a sentence as a way, an idea of the player's own, or one of the moves that any scene allows."""

import re

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import ATTRIBUTE_OF, ATTRIBUTES, Attribute, Talent, title
from engine.lacuna.decide import allowed, check_allowed
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.mystery import to_learn
from engine.lacuna.odds import Odds, odds
from engine.lacuna.pools import check_for, fitting_talents
from engine.lacuna.state import Aim, State, Way
from engine.lacuna.techniques import SLEUTHING, fits_scene, price
from engine.refusal import Refusal
from narrator.base.text import listing
from narrator.games.lacuna import arguments, case_reading, doers, musing, naming, screens, showdown_reading
from narrator.games.lacuna.tables import glossary, keywords
from narrator.games.lacuna.weighing import TAG, Heard, Option, expected
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

# A move is beyond doubt when its log odds lead by this much, and a guess when they lead by less than the next.
_CLEAR, _CLOSE = 2.0, 0.5
_COUNTED = re.compile(
    r"(?:\bway|\boption|^number) (\d)\b"
    r"|(?:\bthe |^)(?:(first)|(second)|(third)|(fourth))(?: (?:one|way|option)\b|\W*$)",
    re.IGNORECASE,
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
_SPELT = re.compile(r"(?:(?<=option )|(?<=number )|(?<=^way ))[a-z]+|\b[a-z]+(?= dice\b)", re.IGNORECASE)
_SAFEST = "safer-one safest safer-option safer-way less-trauma least-trauma less-risky least-risky"
_LIKELIEST = "best-odds better-odds best-chance better-chance higher-chance highest-chance likeliest easier-one easiest"
_PRESSING = {
    "strike": "the Hostile Personality has struck",
    "showdown": "the Hostile Personality is cornered",
    "snag": "something stands between you and the way out",
}
_FINDS = {"account": "this suspect's account", "haunts": "this suspect's haunts", "place": "whether it could be here"}
_WEIGHING = "judge weigh compare lying truth true"
_GETTING_OUT = "out exit leave home done go-back head-back way-back let's-go get-going report woken awake body access"
# Radio manners, and noises.
_SIGN_OFF = re.compile(
    r"\W*(?:(?:roger|copy|wilco|over|out|and|that|understood|acknowledged|received|ten-four|10-4|control|signing|off"
    r"|will do|thanks|u+gh+|a+r+gh+|o+f+|oh|no|god|gah|h+m+|sigh|groan|damn|yikes|ouch|phew|i(?= groan| sigh))\b\W*)+",
    re.IGNORECASE,
)

_THINKING = "That is for you to judge, and thinking costs nothing. When you are sure, say who it is and where it hides."
_ONLY_OUT = "There is no resting now, and nothing more from the stores. When you are ready, say eject."
NO_MOVE = "I hear no move in that. Say what you do, by force, by instinct or through Control, or ask me anything."


def is_sign_off(text: str) -> bool:
    return len(text) < 60 and bool(_SIGN_OFF.fullmatch(text)) and text.lower().strip(" .!") != "control"


def in_figures(text: str) -> str:
    """The number of a way, or of dice."""
    figures = {word: str(number) for number, word in enumerate(_NUMBERS.split(), 1)}
    return _SPELT.sub(lambda word: figures.get(word[0].lower(), word[0]), text)


def read_move(scene: Scene[State], text: str) -> Reading:
    if is_sign_off(text):
        return Reading(None, remark=NO_MOVE)
    thoughts = musing.thoughts(scene, text) if scene.state.phase == "search" else []
    if thoughts and all(thoughts):
        return Reading(None, remark=_THINKING, plain=True)
    heard = Heard(scene, text)
    reading = _outright(heard) or _likeliest(heard)
    if isinstance(reading.command, c.Attempt) and (pool := re.search(r"\b(1\d) dice\b", in_figures(text))):
        reading = reading._replace(command=reading.command.but(dice=int(pool[1]), suggested=False))
    # The reasoning before a deed would make it sound like a plan.
    reasoned = any(thoughts) and reading.command and case_reading.is_for_now(text)
    return reading._replace(plain=True, earned=True) if reasoned else reading


def _outright(heard: Heard) -> Reading | None:
    """A move that is named by its number, by its attribute, or in the showdown's own terms."""
    scene, state, said, text = heard.scene, heard.state, heard.said, heard.text
    counted = _COUNTED.search(in_figures(text))
    number = counted and int(counted[1] or (counted.lastindex or 0) - 1)
    way = next((each for each in heard.named if each.id == number), None) or _by_its_figures(heard)
    talent = None if said.places("eject") else showdown_reading.meant(state, heard.deed)
    if talent and not (way := next((each for each in state.ways if each.talent == talent), None)):
        return Reading(None, remark=showdown_reading.NO_BREATHER, plain=True)
    if way:
        words = text if talent or len(text.split()) > 8 else ""
        return attempted(state, c.TakeWay(way=way.id), heard.who, words)._replace(aimed=True, plain=True)
    for each in ATTRIBUTES:
        if said.places(f"use-{each} {each}-check roll-{each}") or said.words == [each]:
            check_allowed(state, c.MakeCheck)
            check = c.MakeCheck(attribute=each, risky=each != "access" and bool(said.places("risky")), aim=heard.aim)
            cued = any(heard.talents.values()) and ATTRIBUTE_OF[heard.talent] == each
            return attempted(state, check, heard.who, text, heard.talent if cued else None)
    if state.phase == "search" and "judge" in state.agents[heard.who].techniques and not heard.control:
        pair = tuple(naming.suspects_in(scene, text)[:2])
        if len(pair) == 2 and state.solo.is_a_case and said.places(_WEIGHING) and heard.intents["accuse"] < 0.5:
            return _by_whom(heard, c.Use(technique="judge", pair=pair))
    return None


def _by_its_figures(heard: Heard) -> Way | None:
    """In a tight corner, a way may be picked by what the screen shows of it: its attribute, or its odds."""
    state, said = heard.state, heard.said
    if state.phase not in ("strike", "showdown"):
        return None
    ways = [way for way in heard.named if state.phase == "strike" or bool(way.perk) == bool(said.places("breather"))]
    if len(said.words) < 6 and (named := [way for way in ways if way.attribute in said.words]):
        return named[0]
    shown = re.search(r"\bthe (\d\d)\b|\b(\d\d) ?%", heard.text)
    if not (shown or said.places(f"{_SAFEST} {_LIKELIEST}")):
        return None
    chances: dict[Way, Odds] = {}
    for way in heard.named if shown else ways:
        if check := check_for(state, sensible_dice(state, c.TakeWay(way=way.id, agent=heard.who))):
            chances[way] = odds(state, check)
    if shown:
        fitting = (way for way in chances if round(100 * chances[way].success) == int(shown[1] or shown[2]))
        return next(fitting, None) if len(said.words) < 6 else None
    safest = bool(said.places(_SAFEST))
    return max(chances, key=lambda way: (-chances[way].trauma * safest, chances[way].success), default=None)


def _likeliest(heard: Heard) -> Reading:
    state, text = heard.state, heard.text
    best, *others = heard.options()
    move, lead = best.move, best.score - others[0].score if others else _CLEAR
    if state.phase in _PRESSING and not allowed(state, type(move)):
        ways = listing((f"{way.id} {screens.way_label(heard.scene, way.id)}" for way in state.ways), "or")
        raise Refusal(f"That has to wait: {_PRESSING[state.phase]}. Say how you deal with it, or choose: {ways}.")
    check_allowed(state, type(move))
    match move:
        case c.TakeWay() | c.MakeCheck():
            return _attempt(heard, best, lead)
        case c.Confront():
            return case_reading.accusing(heard.scene, move)
        case c.Visit() | c.Question():
            return _errand(heard, move)._replace(sure=lead >= _CLOSE)
        case c.Use() if heard.aim and heard.aim != heard.here and move.technique in SLEUTHING and heard.aim.suspect:
            return Reading(c.Visit(heard.aim), remark="Go there first, and then use it.", plain=True)
    reading = _by_whom(heard, move)
    named = (
        isinstance(move, c.Eject | c.Rest | c.Deduce) and bool(best.evidence["cue"]) and case_reading.is_for_now(text)
    )
    named = named or (isinstance(move, c.Leave) and heard.intents["leave"] > 0.5)
    return reading._replace(sure=lead >= _CLOSE, plain=named and not reading.waits)


def _attempt(heard: Heard, best: Option, lead: float) -> Reading:
    state, said, move = heard.state, heard.said, best.move
    assert isinstance(move, c.Attempt)
    most, cued = max([0, *heard.named.values()]), any(heard.talents.values())
    if said.is_chatter and most < TAG and not said.places("i we") and heard.intents["communication"] < 0.8:
        return Reading(None, remark=NO_MOVE)
    if state.phase == "search" and heard.intents["accuse"] > 0.7 and most < TAG:
        return Reading(None, remark="Say whom you confront, and where you think it hides.")
    if state.phase == "search" and heard.intents["visit"] > 0.8 and most < TAG and heard.aim is None:
        return Reading(None, sure=False, remark=f"Where to? {naming.destinations(heard.scene)}")
    reading = attempted(state, move, heard.who, heard.text, best.talent)
    if isinstance(move, c.TakeWay):
        named = next(score for way, score in heard.named.items() if way.id == move.way)
        aimed = named + 2 * best.evidence["talent's cue"] + 2 * best.evidence["by radio"] > 3
        aimed, guess = aimed or (state.phase != "search" and cued), "I am guessing at the way. " * (lead < _CLOSE)
        sure = lead >= _CLEAR and (aimed or len(heard.named) == 1)
        plain = sure and named >= 2 * TAG and "?" not in heard.text and case_reading.is_for_now(heard.text)
        plain = plain and (heard.intents[best.talent or ""] > 0.4 or bool(best.evidence["by radio"]))
        return reading._replace(sure=sure, aimed=aimed, plain=plain, remark=guess + reading.remark)
    if not (cued or said.is_first_person or len(said.words) > 2):
        return Reading(None, sure=False, remark=NO_MOVE)
    sure = max(heard.talents.values()) >= 1 and lead >= _CLEAR and most < 1
    guess = "I am guessing at how you go about it. " * (not cued and heard.intents[best.talent or ""] < 0.5)
    return reading._replace(sure=sure, remark=guess + reading.remark)


def _errand(heard: Heard, move: c.Visit | c.Question) -> Reading:
    scene, text, now = heard.scene, heard.text, case_reading.is_for_now(heard.text)
    if isinstance(move, c.Visit) and move.aim.suspect and case_reading.goes_to_ask(scene, text):
        move = arguments.asking(scene, move.aim.suspect, "")
    if isinstance(move, c.Question) and case_reading.only_looks(text):
        move = c.Visit(Aim(suspect=move.suspect))
    if isinstance(move, c.Visit):
        return Reading(move.but(words=text), aimed=case_reading.goes(text), plain=now and case_reading.goes(text))
    if again := case_reading.answered(scene, move, text):
        return Reading(None, remark=again, plain=True)
    pointed = case_reading.asks_for_evidence(text)
    return attempted(heard.state, move, heard.who, text)._replace(aimed=pointed, plain=now and pointed)


def _by_whom(heard: Heard, move: Command) -> Reading:
    """Only a way or a check can name its agent, so for any other move they must step up first."""
    state = heard.state
    who = doers.holder(heard.scene, move.technique, heard.who) if isinstance(move, c.Use) else heard.who
    if who != state.acting and not isinstance(move, c.Rest | c.Leave | c.Deduce):
        then = explained(state.but(acting=who), move).remark
        remark = f"{state.agents[who].name} steps up first, which is free. {then}".strip()
        return Reading(c.ActAs(agent=who), remark=remark, waits=True)
    return explained(state, move.but(words=heard.text))._replace(aimed=isinstance(move, c.Requisition | c.Use))


def read_leaving(scene: Scene[State], text: str) -> Reading:
    """With the job done, any words will do for ejecting but those that linger."""
    heard = Heard(scene, text)
    if heard.said.places("meditate meditation"):
        return read_move(scene, text)
    if heard.said.places("rest breather sedative tranquilliser") and "rest of" not in text:
        return Reading(None, remark=_ONLY_OUT, plain=True)
    lingers = heard.said.places("before first stay look search examine read ask talk question check")
    if lingers and not (heard.control or heard.said.places(f"{keywords().moves.get('eject', '')} {_GETTING_OUT}")):
        return Reading(None, remark="Take your time over that: it needs no roll. When you are ready, say eject.")
    return explained(scene.state, c.Eject(words=text))


def actor_in(scene: Scene[State], text: str, otherwise: int | None = None) -> int:
    return doers.actor(scene, Sentence(doers.rolled_part(scene.state, text), expected(scene)), otherwise)


def attempted(state: State, attempt: c.Attempt, who: int, words: str, talent: Talent | None = None) -> Reading:
    attempt = attempt.but(agent=None if who == state.acting else who, words=words)
    free = " ".join(screens.on_offer(state)) if isinstance(attempt, c.TakeWay | c.Question) else ""
    here = not isinstance(attempt, c.Question) or state.solo.here == Aim(suspect=attempt.suspect)
    return explained(state, arguments.suggested(state, attempt), talent)._replace(invitation=free * here)


def explained(state: State, move: Command, talent: Talent | None = None) -> Reading:
    if not (check := check_for(state, move)):
        return Reading(move, remark=_terms(state, move))
    agent, talent = state.agents[check.agent], check.kind or talent
    held = fitting_talents(agent, check)
    if talent in held or (held and not talent):
        fits = f"the talent is {title(talent or held[0])}, which {agent.name} has"
    elif talent:
        # L7: an idea of the player's own names no kind of action, so any talent of its attribute serves.
        fits = f"the talent is {title(talent)}, "
        fits += f"and {agent.name}'s {title(held[0])} will serve" if held else f"which {agent.name} lacks"
    else:
        fits = f"{agent.name} has no talent for it"
    return Reading(move, remark=f"That takes {title(check.attribute)}: {fits}.")


def _terms(state: State, move: Command) -> str:
    """What a move with no odds to show does, and costs."""
    if isinstance(move, c.AskControl):
        return "Control is asked, with no roll."
    if not isinstance(move, c.Use):
        return ""
    costs = [f"{cp} CP"] if (cp := price(state, move)) > 0 else []
    does = glossary()[move.technique].rpartition(": ")[2]
    if move.pair:
        does = "weigh the two accounts against each other"
    elif state.mission and move.technique in SLEUTHING:
        fits = fits_scene(state, move.technique)
        kinds = to_learn(state.solo, state.solo.here, "testimony") if state.solo.here else []
        finds = f"it finds {_FINDS[kinds[0]] if kinds else 'a clue'}, and you cannot choose what it finds"
        does = "it gets you past" if state.phase == "snag" else finds
        costs += ["a turn"] * (not fits)
    return f"{title(move.technique)}, with no roll: {does}. It costs {listing([*costs, '1 Static'])}."


def named_way(scene: Scene[State], text: str) -> Way | None:
    heard = Heard(scene, text)
    best = max(heard.named, key=lambda way: heard.named[way], default=None)
    return best if best and heard.named[best] >= TAG * 0.7 and heard.aim in (None, heard.here) else None


def implied_attribute(scene: Scene[State], text: str) -> Attribute | None:
    heard = Heard(scene, text)
    if heard.control or not any(heard.talents.values()):
        return "access" if heard.control else None
    return ATTRIBUTE_OF[max(heard.talents, key=lambda each: heard.talents[each])]
