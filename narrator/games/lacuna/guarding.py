"""Questions to the GM to which a chance or made-up answer would read as evidence. Nothing here reads the truth."""

import re

from engine.lacuna import commands as c
from engine.lacuna import keys
from engine.lacuna.decide import possible
from engine.lacuna.mystery import next_kind
from engine.lacuna.state import Aim, State
from engine.lacuna.wording import Wording
from narrator.base.matching import stems
from narrator.base.text import capital, listing
from narrator.games.lacuna import case_reading, marks, naming, screens
from narrator.kit.turn import Scene

GUILT = (
    r"hostile|culprit|guilty|innocent|lying|lie\b|liar|(?<!we )(?<!i )did it|behind (?:it|this)|responsible|involved"
    r"|our (?:man|woman)|the one(?! (?:on|in|with)\b)\b|to blame|alibi|suspicious"
    r"|truth|honest|holds? up|adds? up|checks? out"
)
_WHO = re.compile(
    rf"\b(?:{GUILT})|^(?:is|was|could) it (?:be )?(?:\S+ ?){{1,4}}$|\bwho(?:'s| is) (?:it|doing|taking|stealing)\b"
    r"|\bweakness|\b(?:see|saw) who\b|\b(?:match|fit)(?:e?s)? (?:what|the (?:clue|mark|description|evidence))",
    re.I,
)
_WHERE = re.compile(
    r"\b(?:hid(?:e|es|ing|den|eout)|lair|holed up)\b|\bwhere is it\b|^is (?:it|he|she|any\w+) (?:in|at|inside)\b",
    re.IGNORECASE,
)
WHO_DID = re.compile(
    r"\bwho (?:\w+ed|had|put|took|stole|made|did|sent|left|wrote|sang|ran|wound|wore|broke|came|was (?:it|here))\b",
    re.I,
)
_OF_THE_QUARRY = re.compile(r"(?P<where>where)|wh(?:o|ich|at(?: i|')s)|is |was |could |might ", re.IGNORECASE)
_OF_A_TRACE = re.compile(r"(?:is|are|was|were|does|do|did|can|any)\b", re.IGNORECASE)
_OUT = re.compile(
    r"(?:'s|\b(?:is|are|rule\w*))\b.*\bout(?: then| now| of it| right|,.*)?\W*$|\b(?:cleared|eliminated|crossed"
    r"|still (?:a )?possib\w+|the (?:frame|running|clear|hook|list))\b",
    re.IGNORECASE,
)
_HAVING = "one mark leave got see saw seen notice remind again actually really also too right wait met remember"
_SECRET = re.compile(r"\bcontrol\b.*\b(?:hiding|lying|secret|not telling|trust)|\btrust control\b", re.IGNORECASE)
_ON_FILE = re.compile(
    r"\b(?:claim\w*|alibi|account|log|where was"
    r"|(?:was|were|been)\b.*\b(?:at|with|together|alone|midnight|that night))\b",
    re.IGNORECASE,
)


def guarded(scene: Scene[State], text: str) -> str:
    if _SECRET.search(text):
        return "Only Control knows. Ask it over the radio, and then ask again: it may let something slip."
    if case_reading.reasoning(text):
        return "/deduce tells you the next thing that follows from your evidence, and why."
    if naming.names_the_quarry(scene, text) and (asked_for := _OF_THE_QUARRY.match(text)):
        known = f"{capital(scene.words[keys.QUARRY])} is the Hostile Personality."
        return f"{known} {finding_out(scene, 'where' if asked_for['where'] else 'who', text)}"
    suspect, mission = naming.suspect_in(scene, text), scene.state.solo
    if _OUT.search(text) and (told := standing(scene, text)):
        return told
    if suspect and mission.is_a_case and (_ON_FILE.search(text) or naming.topic_in(text)):
        return on_file(scene, suspect, *(("haunts",) if naming.topic_in(text) else ("account", "log")))
    if recalled := of_a_mark(scene, text) or _unwitnessed(scene, text):
        return recalled
    about_where = _WHERE.search(text) or (
        naming.place_in(scene, text) and re.search(r"\b(?:empty|in there|inside|anyone|anybody)\b", text)
    )
    about_who = _WHO.search(text) and (suspect or not re.match(r"(?:is|was|could) it (?!the host)", text, re.I))
    if (about_where or about_who) and not text.lower().startswith("what happens"):
        return finding_out(scene, "where" if about_where else "who", text)
    if _OF_A_TRACE.match(text) and re.search(r"\b(?:marks|clues?|alibis?|haunts|suspects)\b", text, re.IGNORECASE):
        return "Only your evidence can say, and /look shows all of it."
    # Anything made up about who did what at the incident would read as a clue.
    at_the_site = mission.scene and mission.scene.kind == "site" and WHO_DID.search(text)
    return f"Nobody saw. {finding_out(scene, 'who', text)}" if at_the_site else ""


def standing(scene: Scene[State], text: str) -> str:
    """Whether the board has crossed off the suspect or the place that is named."""
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    for named, still, said in (
        (naming.suspect_in(scene, text), mission.suspects, saying.who),
        (naming.place_in(scene, text), mission.places, saying.where),
    ):
        if named:
            verdict = "is not crossed off. The board still has" if named in still else "is crossed off. That leaves"
            return f"{capital(said(named))} {verdict} {said(*still)}."
    return ""


def meant(scene: Scene[State], text: str) -> int | None:
    """The suspect who is named, or else the one who is here, if a pronoun points at them."""
    here = (scene.state.solo.here or Aim()).suspect
    return naming.suspect_in(scene, text) or (here if re.search(r"\b(?:s?he|his|her|him)\b", text, re.I) else None)


def on_file(scene: Scene[State], suspect: int, *kinds: str) -> str:
    saying = Wording(scene.words.__getitem__)
    pieces = [each for each in scene.state.solo.evidence if each.about == suspect and each.kind in kinds]
    nothing = f"You have nothing on that yet. To find out, question {saying.who(suspect)}, or ask Control."
    return " ".join(capital(saying.piece(each)) for each in pieces) or nothing


def of_a_mark(scene: Scene[State], text: str) -> str:
    """What the board has on one that is named."""
    mission, saying = scene.state.solo, Wording(scene.words.__getitem__)
    if not (asked := [each.name for each in marks.named(scene, text)]):
        return ""
    if re.search(r" or (?:\w+ )?like\b|\blike .* or ", text):  # What it resembles is no evidence.
        return ""
    if not re.match(r"wh|how", text, re.IGNORECASE) and (wearer := meant(scene, text)):
        more = stems(text) - stems(asked[0], saying.who(wearer), _HAVING)
        beyond = "Not that you can make out: all that counts about a mark is who has it. " * (len(more) > 1)
        return beyond + marks.seen_on(scene, wearer, asked[0])
    if _OF_A_TRACE.match(text) and not re.search(r"\b(?:cats?|shoes|my|i have|any(?:one|body| of))\b", text, re.I):
        return "Not that you can tell. A mark shows only on a suspect, or in a trace that a check turns up."
    if not re.search(r"\b(?:who|which (?:of|one|suspect)|any(?:one|body| of)|both|either)", text, re.IGNORECASE):
        return ""
    people = mission.board.suspects
    marked = [each.id for each in people if asked[0] in (scene.words[keys.Mark(n).name] for n in each.marks)]
    unmet = [each.id for each in people if not each.marks]
    seen = f"You have seen the mark “{asked[0]}” on {saying.who(*marked) if marked else 'nobody'}."
    return seen + (f" You have yet to meet {saying.who(*unmet)}." if unmet else "")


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


def finding_out(scene: Scene[State], kind: str, text: str) -> str:
    state, mission, saying = scene.state, scene.state.solo, Wording(scene.words.__getitem__)
    still = mission.suspects if kind == "who" else mission.places
    left = (saying.who if kind == "who" else saying.where)(*still, last="or")
    if (naming.suspect_in if kind == "who" else naming.place_in)(scene, text) not in (None, *still):
        return standing(scene, text)
    if len(still) == 1:
        return f"The board leaves only {left}."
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
