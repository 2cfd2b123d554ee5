"""What the GM of a mission says when asked. Nothing here reads the truth."""

import re
from contextlib import suppress

from engine.keys import Key
from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.agent import title
from engine.lacuna.decide import allowed, possible
from engine.lacuna.mystery import next_kind
from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from engine.refusal import Refusal
from narrator.base.text import as_sentence, capital, counted, listing
from narrator.games.lacuna import (
    arguments,
    board,
    case_reading,
    explaining,
    figures,
    hints,
    marks,
    naming,
    opinions,
    screens,
    showdown_reading,
)
from narrator.games.lacuna.move_reading import actor_in, attempted, is_sign_off, named_way, read_move
from narrator.games.lacuna.setting import CONTROL, TEAMMATE, source_here
from narrator.games.lacuna.stakes import stakes
from narrator.kit.screen import Screen, paragraph
from narrator.kit.turn import Scene
from narrator.kit.understanding import Listener, Reading, Spoken

_GUILT = (
    r"hostile|culprit|guilty|innocent|lying|lie\b|liar|did it|behind (?:it|this)|responsible|involved"
    r"|our (?:man|woman)|the one\b|to blame|alibi|suspicious"
    r"|truth|honest|holds? up|adds? up|checks? out"
)
_WHO = re.compile(
    rf"\b(?:{_GUILT})|^(?:is|was|could) it (?:be )?(?:\S+ ?){{1,4}}$|\bwho(?:'s| is) (?:it|doing|taking|stealing)\b"
    r"|\bweakness|\b(?:see|saw) who\b|\b(?:match|fit)(?:e?s)? (?:what|the (?:clue|mark|description|evidence))",
    re.I,
)
_WHERE = re.compile(
    r"\b(?:hid(?:e|es|ing|den|eout)|lair|holed up)\b|\bwhere is it\b|^is (?:it|he|she|any\w+) (?:in|at|inside)\b",
    re.IGNORECASE,
)
_WHO_DID = re.compile(
    r"\bwho (?:\w+ed|had|put|took|stole|made|did|sent|left|wrote|sang|ran|wound|wore|broke|came|was (?:it|here))\b",
    re.I,
)
_OF_THE_QUARRY = re.compile(r"(?P<where>where)|wh(?:o|ich|at(?: i|')s)|is |was |could |might ", re.IGNORECASE)
_ACCUSING = re.compile(
    r"\b(?:hostile|culprit|guilty|innocent|lying|liar|killer|murderer|thief|d(?:id|o) it|was it you|to blame)\b"
    r"|\bdid you (?:kill|murder|poison|steal)\b",
    re.IGNORECASE,
)
_TO_CONTROL = re.compile(r"[.!?] +control[,:]", re.IGNORECASE)
_SECRET = re.compile(r"\bcontrol\b.*\b(?:hiding|lying|secret|not telling|trust)|\btrust control\b", re.IGNORECASE)
# Put to a witness, these ask for evidence.
_EVIDENCE = re.compile(
    rf"\b(?:{_GUILT}|hid(?:e|es|ing)|where were you|which way|where did|what happened(?! to your)"
    r"|who (?:was|did|left|took|came|brought|bought|sold|collected|owns|sent|signed|has been)"
    r"|(?:did you|have you|you) (?:see|seen|saw|notice|find|found)|(?:seen|noticed|see) any|look like"
    r"|came? (?:through|by|in)"
    r"|belong|tell me (?:what|who|where|everything)|what do you know)",
    re.IGNORECASE,
)
_ALIBI = re.compile(
    r"\bwhere (?:\w+ )?(?:were|was|have you been)|(?:^|[,.] |\bwh(?:at|o) )were you\b|\byou were\b|\bmidnight"
    r"|\baccount\b|\bwhereabouts"
    r"|\bvouch|\bwith you\b|\bexplain yourself|\bdid you do\b|\bthat night|\byour (?:movements|story)"
    r"|\bwhere\b.*\byou\b.{0,20}\b(?:be|been|were|go|went|gone|spen[dt]|sle(?:ep|pt)|night|at)\b|\bwhere'?d you\b"
    r"|\b(?:last night|th(?:e|is|at) evening|at the time|been up to)\b",
    re.IGNORECASE,
)
_ON_FILE = re.compile(
    r"\b(?:sa(?:y|id)|claim\w*|alibi|account|haunts?|marks?|log|where was|(?:have|got) on|was \w+ with"
    r"|(?:i|we) know about|(?:was|were|been)\b.*\b(?:at|with|there|together|alone|midnight|that night)|ever go)\b",
    re.IGNORECASE,
)


def _case(scene: Scene[State]) -> Screen | None:
    if not (mission := scene.state.mission):
        return None
    clues = board.clues(mission, scene.words) or paragraph("You have no evidence yet.")
    return [*clues, *board.introductions(mission, scene.words), *board.full(mission, scene.words)]


def _mission(scene: Scene[State]) -> Screen | None:
    task = "Find out which suspect is Hostile and where it hides, subdue it, and eject."
    return paragraph(as_sentence(scene.words[keys.BRIEFING]), task) if scene.state.mission else None


def _incident(scene: Scene[State]) -> Screen | None:
    told = (scene.words.get(key, "") for key in (keys.BRIEFING, keys.Scene(1).text))
    return paragraph(*map(as_sentence, filter(None, told))) if scene.state.mission else None


def _time(scene: Scene[State]) -> Screen | None:
    state = scene.state
    return (
        paragraph(f"You have {counted(state.solo.turns_left, 'turn')} left. Most checks take one, and talk is free.")
        if state.clock_runs
        else None
    )


def _standing(scene: Scene[State]) -> Screen:
    return [
        *screens.hearts(scene.state),
        *paragraph(f"{scene.state.agent.name} has {scene.state.agent.cp} CP, and Static is {scene.state.static}."),
    ]


def _ways(scene: Scene[State]) -> Screen | None:
    return screens.ways(scene) if scene.state.ways and not scene.state.result else None


def _unmet(scene: Scene[State]) -> Screen | None:
    if not ((mission := scene.state.mission) and mission.is_a_case):
        return None
    saying, everybody = Wording(scene.words.__getitem__), [each.id for each in mission.board.suspects]
    unmet = [each for each in everybody if not mission.has_met(each)]
    unheard = [each for each in everybody if mission.has_met(each) and not mission.knows("account", each)]
    return paragraph(
        f"You have yet to meet {saying.who(*unmet)}." if unmet else "You have met them all.",
        f"You have had no account from {saying.who(*unheard, last='or')}." if unheard else "",
    )


def _unsearched(scene: Scene[State]) -> Screen | None:
    return paragraph(f"It may still be hiding in {naming.places_left(scene)}.") if scene.state.mission else None


_NOT_YET = r"\b.{0,20}(?:n't|\bnot|\byet to|\bleft to|\bstill (?:need|have) to)\b.{0,12}\b"
_ANSWERS = (
    (rf"^(?:who|which suspects?){_NOT_YET}(?:see|me+t|visit|question|talk|sp[eo]a?k|interview)", _unmet),
    (rf"^(?:where|which places?){_NOT_YET}(?:look|search|check|been|tr[iy])", _unsearched),
    (
        r"\bwhat (?:do|have|did) (?:i|we) (?:know|f[io]u?nd|learn\w*|got)(?: out)?"
        r"(?: so far| now| again| about the case)?\W*$|\bwhat (?:was|were|did) (?:the|that|my) (?:\w+ )?clue"
        r"|\b(?:which|who)\b.{0,20}\b(?:had|has|have)\b.*\bagain"
        r"|\b(?:what|which|my|our|the|any) clues\b(?! do\W*$)|\bwho (?:are|were) (?:the|my|our) suspects"
        r"|\b(?:suspects?|places?|who(?:'s| is)) (?:is |are )?(?:still |do i have )?(?:left|remain)"
        r"|\b(?:ruled? out|cleared|eliminated)\b|\bhiding places\b|\bwhere (?:could|might) it\b"
        r"|\bmarks? (?:do|does|am i|are we)\b|\b(?:which|who) (?:are|were|is)\b.*\bsuspects?\b"
        r"|\b(?:which|what) suspects\W*$"
        r"|\blearn\w* anything|\bmarks match|\brecap\b|\bso far\b|\b(?:the|my|our) (?:board|evidence)\b",
        _case,
    ),
    (
        r"\bwhat(?:'s| is| was) (?:the|my|our) (?:mission|job|case|goal|objective|assignment|brief\w*)"
        r"|\bwhy (?:am i|are we) here|\bwho (?:sent|hired)"
        r"|\bwhat (?:exactly )?(?:am i|are we) (?:\w+ ){0,2}"
        r"(?:looking for|doing here|here (?:for|to)|after|hunting|investigating)"
        r"|\bwhat did control (?:say|want|tell)(?!.* about )",
        _mission,
    ),
    (
        r"\bhow (?:many (?:more )?turns|much (?:more )?time|long)\b.*\b(?:left|have|got|remain)|\bturns? left\b"
        r"|\bhow many turns\W*$",
        _time,
    ),
    (
        r"^inventory$|\bmy (?:talents?|techniques?|skills|sheet|stats|attributes|abilities)(?: again)?\W*$"
        r"|\bwho am i\b|\bwhat am i good at|\b(?:what|which) (?:talents?|techniques?) (?:do|does|have)"
        r"|\b(?:which of us|who)(?: has|'s got) the (?:best|most|highest)"
        r"|\b(?:am i armed|do i have a (?:gun|weapon))|\bwho(?:'s| is) on (?:the|my|our) team",
        screens.sheets,
    ),
    (
        r"\b(?:what(?:'s| is)|how(?:'s| is)|how (?:high|fast|bad) is|where(?:'s| is)) (?:my|our|\w+'s) "
        r"(?:heart|pulse|static|cp)|\bhow (?:many|much) (?:cp|points|static|commendation).*\b(?:have|got|there)"
        r"|\bstatic (?:at|now)\b|\bam i (?:in (?:the|my) target|hurt|ok)|\bhow (?:am i|are we) doing|^status",
        _standing,
    ),
    (
        r"\b(?:can|does) control (?:still )?(?:hear|reach)|\bcan (?:i|we) still (?:hear|reach|call) control",
        lambda _: paragraph("Yes. Control always finds a line to you, even if it has to ring a telephone as you pass."),
    ),
    (r"\bwhat happened(?: here| exactly)?\W*$|\bwhat(?:'s| is| was) the (?:crime|incident)", _incident),
    (
        r"\b(?:who|where) (?:should|shall|do) (?:i|we) (?:talk|see|go|visit|question|ask|look)",
        hints.hint,
    ),
    (r"\bwhat (?:are|were) the (?:ways|choices)|\bwhat(?:'s| is) (?:going on|happening)(?: here)?\W*$", _ways),
)


def _hidden(scene: Scene[State], spoken: Spoken, source: str | None) -> Reading | None:
    state, text = scene.state, spoken.text
    if source is not None and _TO_CONTROL.search(text):
        source = CONTROL  # Whoever was named on the way to it is not spoken to.
    if source is not None and state.phase in ("strike", "showdown") and (met := _in_danger(scene, spoken, source)):
        return met
    if spoken.asks and (said := _freely_said(scene, text, source)):
        return Reading(None, remark=said, plain=True)
    if source is not None:
        return _pressing(scene, spoken, source) if not (state.pending or state.result) else None
    if not state.mission or state.result:
        return None
    if state.phase == "search" and not state.pending and (asked := _put_to_somebody(scene, spoken)):
        return asked
    if _SECRET.search(text):
        return Reading(
            None, remark="Only Control knows. Ask it over the radio, and then ask again: it may let something slip."
        )
    if case_reading.reasoning(text):
        return Reading(None, remark="/deduce tells you the next thing that follows from your evidence, and why.")
    if naming.names_the_quarry(scene, text) and (asked_for := _OF_THE_QUARRY.match(text)):
        known = f"{capital(scene.words[keys.QUARRY])} is the Hostile Personality."
        return Reading(None, remark=f"{known} {_finding_out(scene, 'where' if asked_for['where'] else 'who', text)}")
    if recalled := _recalled(scene, text) or _unwitnessed(scene, text):
        return Reading(None, remark=recalled)
    about_where = _WHERE.search(text) or (
        naming.place_in(scene, text) and re.search(r"\b(?:empty|in there|inside|anyone|anybody)\b", text)
    )
    about_who = _WHO.search(text) and (
        naming.suspect_in(scene, text) or not re.match(r"(?:is|was|could) it (?!the host)", text, re.I)
    )
    # Anything made up about who did what at the incident would read as a clue.
    at_the_site = state.mission.scene and state.mission.scene.kind == "site" and _WHO_DID.search(text)
    if not (about_where or about_who or at_the_site):
        return None
    return Reading(None, remark=_finding_out(scene, "where" if about_where else "who", text))


def _in_danger(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    """Nobody from an earlier scene is here, so words that are not for the team are for the Hostile Personality."""
    state, text = scene.state, spoken.text
    if state.pending or source == CONTROL or is_sign_off(text):
        return None
    if showdown_reading.meant(state, text):
        return read_move(scene, text)
    if source.startswith(TEAMMATE):
        return None
    talking = next((way for way in state.ways if way.talent == "communication"), None)
    if way := (None if spoken.asks else named_way(scene, text)) or talking:
        return attempted(state, c.TakeWay(way=way.id), actor_in(scene, text), text)
    if state.phase == "showdown" and source == keys.Suspect(state.solo.suspects[0]).stem:
        return None
    ways = listing((f"{way.id} {screens.way_label(scene, way.id)}" for way in state.ways), "or")
    return Reading(
        None, remark=f"Only the Hostile Personality hears you, and talk will not stop it: {ways}.", plain=True
    )


def _freely_said(scene: Scene[State], text: str, source: str | None) -> str:
    mission, addressed = scene.state.mission, keys.Suspect.of(Key(source or ""))
    if not mission:
        return ""
    # With nobody named, "you" and a bare "why" are for the suspect who is here.
    to_them = source is None and re.search(r"\byour?\b|^(?:why|how come|what(?:'s| is) with)\b", text, re.IGNORECASE)
    of_the_rules = re.search(r"\b(?:marks?|clues?|hostile|matter)\b", text, re.IGNORECASE)
    suspect = addressed.number if addressed else (mission.here or Aim()).suspect if to_them and not of_the_rules else 0
    if suspect:
        return opinions.of_a_suspect(scene, suspect, text, excuses=not _ALIBI.search(text))
    if scene.state.phase != "search" or not opinions.asks_whom(text):
        return ""
    if source and source.startswith(TEAMMATE):
        return f"{scene.state.agents[int(source.removeprefix(TEAMMATE)) - 1].name}: “{opinions.of_the_board(scene)}”"
    return opinions.of_the_board(scene) if source is None else ""


def _put_to_somebody(scene: Scene[State], spoken: Spoken) -> Reading | None:
    """A question that names no listener, but can only be meant for Control or for the suspect who is here."""
    text, here = spoken.text, scene.state.solo.here
    if re.match(r"(?:can|could|does|do|has|would) (?:control|hq)\b", text, re.I) and naming.aim_in(scene, text):
        return read_move(scene, text)
    if here and here.suspect and re.search(r"\byour?\b", text) and _ALIBI.search(text):
        return _pressing(scene, spoken, keys.Suspect(here.suspect).stem)
    about = naming.suspect_in(scene, text) if naming.topic_in(text) else None
    if here and here.suspect and about and not scene.state.solo.knows("haunts", about):
        return _pressing(scene, spoken, keys.Suspect(here.suspect).stem)
    called = re.match(r"[\w ]{2,20}, (.+)", text)
    to_the_point = called and (_EVIDENCE.search(text) or _WHO_DID.search(text) or named_way(scene, called[1]))
    if to_the_point and (way := named_way(scene, text)) and way.talent == "communication":
        return attempted(scene.state, c.TakeWay(way=way.id), scene.state.acting, text)
    return None


def _unwitnessed(scene: Scene[State], text: str) -> str:
    """A chance yes or no, or a made-up name, would read as evidence here."""
    if scene.state.phase == "strike" and re.search(r"\bwho\b", text, re.IGNORECASE):
        return (
            "You cannot make out a face. It is the Hostile Personality's doing: come through it, and it leaves a trace."
        )
    suspect = naming.suspect_in(scene, text)
    if suspect and scene.state.solo.is_a_case and re.match(r"(?:did|was|were|had)\b", text, re.IGNORECASE):
        name = naming.name_of(scene.words, Aim(suspect=suspect))
        return f"You saw nothing that settles it. To find out, question {name}, or ask Control for the log."
    return ""


def _recalled(scene: Scene[State], text: str) -> str:
    """What the board has on one mark or one suspect."""
    mission, words = scene.state.solo, scene.words
    saying, unmet = Wording(words.__getitem__), [each.id for each in mission.board.suspects if not each.marks]
    known = {mark for each in mission.board.suspects for mark in each.marks}
    known |= {clue.about or 0 for clue in mission.clues if clue.kind == "who"}
    suspect = naming.suspect_in(scene, text)
    names = {words[keys.Mark(mark).name]: mark for mark in known}
    asked, here = [each.name for each in marks.named(scene, text)], (mission.here or Aim()).suspect
    if (
        asked
        and not text.lower().startswith("wh")
        and (wearer := suspect or (here if re.search(r"\b(?:s?he|his|her|him)\b", text) else 0))
    ):
        return marks.seen_on(scene, wearer, asked[0])
    if asked and re.match(r"who|which|do(?:es)? any|ha(?:s|ve) any", text, re.IGNORECASE):
        marked = [each.id for each in mission.board.suspects if names.get(asked[0]) in each.marks]
        seen = f"You have seen that mark on {saying.who(*marked) if marked else 'nobody'}."
        return seen + (f" You have yet to meet {saying.who(*unmet)}." if unmet else "")
    if (place := naming.place_in(scene, text)) and not suspect and re.match(r"wh(?:o|ose|ich)\b(?!.*hid)", text, re.I):
        goers = [each.about for each in mission.clues if each.kind == "haunts" and place in each.among]
        whose = f"the haunts of {saying.who(*goers)}" if goers else "nobody's haunts"
        return f"As far as you know, {saying.where(place)} is among {whose}."
    if not (suspect and mission.is_a_case and (_ON_FILE.search(text) or naming.topic_in(text))):
        return ""
    pieces = [each for each in mission.evidence if each.about == suspect and each.kind not in ("who", "where")]
    name = saying.who(suspect)
    more = f"For more, go and question {name}, or ask Control." * (len(pieces) < 4)
    return " ".join([*(capital(saying.piece(each)) for each in pieces), more]).strip()


def _finding_out(scene: Scene[State], kind: str, text: str) -> str:
    state, mission, saying = scene.state, scene.state.solo, Wording(scene.words.__getitem__)
    still = mission.suspects if kind == "who" else mission.places
    left = (saying.who if kind == "who" else saying.where)(*still, last="or")
    if len(still) == 1:
        return f"The board leaves only {left}."
    asked = (naming.suspect_in if kind == "who" else naming.place_in)(scene, text)
    if asked and asked not in still:
        return f"No: that is crossed off. It is {left}."
    if mission.is_a_case:
        how = "question a suspect" if kind == "who" else "search a place, learn a suspect's haunts"
        return (
            f"That is for you to work out: the board has not crossed off {left}. For more evidence, {how}, "
            "or ask Control about one. /deduce helps if you are stuck."
        )
    ways = (way for way in state.ways if state.phase == "search" and next_kind(mission, way.lead) == kind)
    moves = [label[0].lower() + label[1:] for label in (screens.way_label(scene, way.id) for way in ways)]
    moves += ["ask Control"] * possible(state, c.AskControl())
    return (
        f"Only a clue can say: it could be {left}. To find out, {listing([*moves, 'try an idea of your own'], 'or')}."
    )


def _pressing(scene: Scene[State], spoken: Spoken, source: str) -> Reading | None:
    state, text, mission = scene.state, spoken.text, scene.state.mission
    if is_sign_off(text):
        return None
    suspect = keys.Suspect.of(Key(source))
    with suppress(Refusal):
        # "Control, pull me out" and "stop the shift" are moves, though they are spoken.
        reading = read_move(scene, text)
        wanted = reading.plain or isinstance(reading.command, c.Requisition)
        accuses = isinstance(reading.command, c.Confront) and not spoken.asks
        aimed = reading.aimed and not (spoken.asks or spoken.idle or (source == CONTROL and "?" in text))
        if (wanted and source == CONTROL) or accuses or aimed:
            return reading
    others = mission and set(naming.suspects_in(scene, text)) - {suspect.number if suspect else 0}
    # One word of a place's name, as in "a cold night", is no question about it.
    somewhere = mission and naming.place_in(scene, " ".join(re.findall(r"\bthe(?: \w+){1,3}", text)))
    evidence = _EVIDENCE.search(text) or _WHO_DID.search(text) or others or somewhere
    evidence = evidence or naming.names_the_quarry(scene, text)
    if source == CONTROL:
        chat = spoken.idle
        free = chat and not evidence
        return None if free or state.phase != "search" else read_move(scene, text)
    if suspect and mission and mission.is_a_case and state.phase == "search":
        asks_for_it = evidence or _ALIBI.search(text) or naming.topic_in(text)
        move = arguments.asking(scene, suspect.number, text)
        topic = "haunts" if move.about else move.topic or ("account" if _ALIBI.search(text) else "")
        if said := [each for each in mission.clues if (each.kind, each.about) == (topic, move.about or move.suspect)]:
            again = capital(Wording(scene.words.__getitem__).piece(said[0]))
            return Reading(None, remark=f"Just as before. {again}", plain=True)
        if asks_for_it and possible(state, move):
            return attempted(state, move, state.acting, text)
        if asks_for_it or spoken.asks or spoken.idle or mission.here != Aim(suspect=suspect.number):
            return None
    # Words for somebody whom the world does not list are for whoever the scene's ways talk to.
    unlisted = not source and any(way.talent == "communication" for way in state.ways) and bool(evidence)
    in_scene = bool(mission and mission.scene and (unlisted or source == source_here(mission)))
    if not (in_scene or suspect) or not allowed(state, c.MakeCheck):
        return None
    # "Mudlark, what have you found?" is the way that says to ask her that.
    asked = in_scene and named_way(scene, text.partition(", ")[2])
    if not (evidence or (asked and asked.talent == "communication") or not (spoken.asks or spoken.idle)):
        return None
    if not spoken.asks:
        return read_move(scene, text)
    aim = naming.aim_in(scene, text)
    talking = next((way for way in state.ways if in_scene and way.talent == "communication" and not aim), None)
    attempt = c.TakeWay(way=talking.id) if talking else c.MakeCheck(attribute="instinct", aim=aim)
    reading = attempted(state, attempt, state.acting, text, "communication")
    return reading._replace(remark=f"That asks for evidence, so it is a check. {reading.remark}")


def _withheld(scene: Scene[State], words: str) -> bool:
    """Or else anybody might confess in small talk."""
    asks_for_it = _ACCUSING.search(words) or naming.names_the_quarry(scene, words)
    return bool(scene.state.mission and not scene.state.result and asks_for_it)


def _threads(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    if state.result:
        return [f"The mission was {state.result}, and Control has another."]
    if not (mission := state.mission):
        return []
    if mission.sent:
        return ["The Hostile Personality is sent away, and you have yet to get out."]
    who = listing((words[keys.Suspect(n).name] for n in mission.suspects), "or")
    where = listing((words[keys.Place(n).name] for n in mission.places), "or")
    ways = listing((screens.way_label(scene, way.id) for way in state.ways), "or")
    return [f"Who is Hostile: {who}?", f"Where it hides: {where}?", *[f"Here you could: {ways}."] * bool(ways)]


def _dossier(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    facts = [
        f"{each.name}, aged {each.age}, is trained in {listing(map(title, (*each.talents, *each.techniques)))}."
        for each in state.agents
    ]
    if not (mission := state.mission):
        return facts
    facts += [
        f"The mission: {words[keys.BRIEFING]}",
        "You do not know who is Hostile or where it hides. Never hint at either, or invent a mark, alibi or haunt.",
    ]
    people = [keys.Suspect(each.id) for each in mission.board.suspects]
    facts += [f"A suspect: {words[key.name]}, {words[key.about]}." for key in people]
    facts += [f"Seen: {Wording(words.__getitem__).piece(each)}" for each in mission.evidence if each.kind == "seen"]
    facts += [f"{words[key.name]} has been cleared." for key in people if key.number not in mission.suspects]
    return facts + [f"A clue: {words[keys.clue(n)]}" for n in range(1, len(mission.clues) + 1)]


LISTENER: Listener[State] = Listener(
    answers=_ANSWERS,
    standing=figures.STANDING,
    explain=explaining.explain,
    odds=explaining.odds,
    hint=hints.hint,
    choice=hints.choice,
    prospects=hints.prospects,
    time_to_go=hints.time_to_go,
    deduction=hints.deduction,
    hidden=_hidden,
    withheld=_withheld,
    threads=_threads,
    dossier=_dossier,
    stakes=stakes,
)
