"""What the GM of a heist says when asked. It is all from what the players can see."""

import re

from engine.heist import keys
from engine.heist.plan import findings_needed
from engine.heist.state import State
from engine.keys import Key
from narrator.base.text import as_sentence, capital, counted, listing
from narrator.games.heist import hints, screens
from narrator.games.heist.explaining import STANDING, explain, odds
from narrator.games.heist.stakes import stakes
from narrator.games.heist.task_reading import read_task
from narrator.kit.screen import Screen, paragraph
from narrator.kit.turn import Scene
from narrator.kit.understanding import Listener, Reading, Spoken

# A yes to one of these would be as good as a success.
_WAY_PAST = re.compile(
    r"\b(?:unlocked|left open|unguarded|asleep|switched off|turned off|disabled|broken|out of order|off duty"
    r"|not (?:there|looking)"
    r"|(?:way|get|go|sneak|slip|walk) (?:past|round|around|through|by)|another way|let (?:me|us)|password|passcode"
    r"|combination|the code"
    r"|(?:have|got|find) (?:the|a) key|already (?:have|got|inside)|(?:do|did|have) (?:i|we) (?:win|won|succeed))\b",
    re.IGNORECASE,
)
_CARDS = re.compile(
    r"\b(?:next|top) card\b|\b(?:gm|you)(?:'s| have| got| hold\w*)\b.*\b(?:cards?|hand)\b"
    r"|\bwhat(?:'s| is) the (?:next )?surprise",
    re.I,
)


def _job(scene: Scene[State]) -> Screen:
    words = scene.words
    hired = f"{capital(words[keys.CLIENT])} hired you" if scene.state.story.has_client else "Nobody hired you. You mean"
    return paragraph(
        f"{hired} to get {words[keys.TARGET]}, from {words[keys.PLACE]}.",
        words[keys.BRIEFING],
    )


def _left(scene: Scene[State]) -> Screen | None:
    return [screens.obstacle_line(scene.words, each) for each in screens.in_order(scene.state)] or None


def _heat(scene: Scene[State]) -> Screen:
    state = scene.state
    if state.limit is None:
        return paragraph("Nobody suspects anything yet." if state.phase == "plan" else "These rules keep no suspicion.")
    alarm = "The alarm has rung." if state.alarmed else "No alarm has rung."
    coming = "" if state.result else screens.coming_surprises(state)
    return paragraph(f"Suspicion is {state.suspicion}, and SWAT comes at {state.limit}.", alarm, coming)


def _hurt(scene: Scene[State]) -> Screen:
    if not scene.state.costs:
        return paragraph("You have not a scratch on you, and have lost nothing.")
    return paragraph(f"So far it has cost you {screens.price_list(scene.state, scene.words)}. None of it slows you.")


def _hand(scene: Scene[State]) -> Screen:
    return screens.hand(scene.state) or paragraph("Your hand is empty between tasks. Each task draws its own.")


def _findings(scene: Scene[State]) -> Screen | None:
    if scene.state.phase != "plan":
        return None
    needed = findings_needed(scene.state) - scene.state.findings
    return paragraph(
        f"You need {counted(needed, 'more finding')} before you go in."
        if needed > 0
        else "You have enough findings to go in now."
    )


def _opposition(scene: Scene[State]) -> Screen:
    return paragraph(f"{capital(scene.words[keys.OPPOSITION])} runs security.", scene.words[keys.SETTING])


_ANSWERS = (
    (
        r"\bwho (?:hired|sent|is paying|'s paying|are we (?:working|doing this) for"
        r"|am i (?:working|doing this) for)|\bwho(?:'s| is| was) (?:the|my|our) (?:client|employer)"
        r"|\bwhat (?:exactly )?(?:are we|am i|were we|was i) (?:here |supposed |meant |trying |even )*(?:to )?"
        r"(?:steal|after|here for|doing here|doing this for|looking for|get)"
        r"|\bwhat(?:'s| is| was) (?:the|my|our) (?:job|goal|target|prize|objective|mission|deal|story)"
        r"(?: again| here| exactly)?\W*$|\bwhy (?:are we|am i) (?:here|doing this|stealing)|\bthe briefing"
        r"|\bwhy (?:does )?\w+(?: \w+)? (?:wants?|needs?) (?:this|that|the|it)\b"
        r"|\bwhy (?:do |are )?(?:we|i)(?:'re|'m)? (?:want|need|steal|nick|after|rob)",
        _job,
    ),
    (
        r"\bwho(?:'s| is)? ?(?:runs|in charge of|head of|the head of) (?:the )?security"
        r"|\bwho (?:are we|am i) up against",
        _opposition,
    ),
    (
        r"^inventory$|\b(?:my|our|\w+'s) (?:aspects|skills|abilities|sheet|character|stats)(?: again)?\W*$"
        r"|\bwhat (?:am i|are we|is \w+) good at|\bwho am i\b|^am i (?-i:[A-Z])"
        r"|\bwho(?:'s| is) (?:in|on) (?:the|my|our) (?:crew|team)"
        r"|\b(?:what|which) (?:aspects|skills) (?:do|does|have)",
        screens.sheets,
    ),
    (
        r"\b(?:what(?:'s| is| obstacles are| else is)|how many obstacles)\b.*\b(?:left|remain|in (?:the|my|our) way"
        r"|on the table|between (?:me|us))|\bwhat (?:are|were) the obstacles|\bwhat (?:have|did) (?:i|we)"
        r" (?:f[io]u?nd|learn)|^(?:what|which|how many)\b.*\bstill\b.*\b(?:get|go|do|beat)\b",
        _left,
    ),
    (
        r"\b(?:how (?:much|high|bad|close)|what(?:'s| is) (?:my|our|the current)|where(?:'s| is))\b.*\b"
        r"(?:suspicion|swat|heat|caught)|\bsuspicion (?:at|now)\b|\b(?:has|did) the alarm"
        r"|\b(?:has|does|did) any(?:one|body) (?:notice|suspect|seen?|hear|know)",
        _heat,
    ),
    (
        r"\bhow (?:do|will|are) (?:i|we) (?:\w+ )*(?:get(?:ting)? (?:out|away)|escap)"
        r"|\b(?:way out|getaway|exfil|exit|escape (?:route|plan))(?: again)?\W*$",
        lambda scene: paragraph(said) if (said := scene.words.get(keys.way_out("setup"))) else None,
    ),
    (r"^(?:am i|are we) (?:hurt|injured|ok|okay|all right|bleeding)\W*$", _hurt),
    (r"^how (?:far|close|much further)\b.*\b(?:prize|goal|target|the end|to go)\W*$", _left),
    (r"\bwhat(?:'s| is)? in my hand|\b(?:what|which) cards (?:do|have|am) i\b", _hand),
    (
        r"\bhow (?:many|much) more (?:findings|legwork|planning)|\b(?:am i|are we) ready\b|\b(?:got|have) enough\b",
        _findings,
    ),
    (
        r"\brecap\b|\bso far\b|\bhow (?:am i|are we) doing|\bwhere (?:do (?:i|we)|things) stand|^status"
        r"|\bwhat do (?:i|we) know\W*$|\bwhat(?:'s| is) (?:going on|the situation)\W*$|\bcost (?:me|us)\b",
        lambda scene: [*screens.recap(scene), *(_left(scene) or ())],
    ),
)


def _hidden(scene: Scene[State], spoken: Spoken, source: str | None) -> Reading | None:
    state = scene.state
    if source is not None:
        key = keys.Obstacle.of(Key(source))
        in_the_way = key and state.phase == "run" and any(each.id == key.number for each in state.open_obstacles)
        pressing = not (spoken.asks or spoken.idle)
        return read_task(scene.but(near=source), spoken.text) if in_the_way and pressing else None
    if _CARDS.search(spoken.text):
        return Reading(None, remark=f"Those cards are face down. {screens.coming_surprises(state)}")
    if not _WAY_PAST.search(spoken.text) or state.result:
        return None
    move = (
        "That is what legwork is for: say how you look into it."
        if state.phase == "plan"
        else "There may well be a way: it is yours to think of. Say what you try, and the cards will answer."
    )
    return Reading(None, remark=f"Asking cannot get you past anything. {move}")


def _threads(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    if state.result:
        return [f"The job was {state.result}, and there is always another."]
    threads = [f"For {words[keys.CLIENT]}: {as_sentence(words[keys.GOAL])}"]
    uncovered = ("", "sign", "hint", "truth")[state.story.plot.uncovered]
    threads += filter(None, map(words.get, (keys.twist(uncovered), keys.way_out("setup"))))
    threads += [f"It has cost you {screens.price_list(state, words)}."] if state.costs else []
    standing = listing(screens.obstacle_name(words, each.id) for each in screens.in_order(state))
    return [*threads, "You are still casing the place." if state.phase == "plan" else f"Still in the way: {standing}."]


def _dossier(scene: Scene[State]) -> list[str]:
    state, words = scene.state, scene.words
    facts = [
        f"{each.alias}, of the crew: " + "; ".join(f"{one.text} ({one.approach.title()})" for one in each.aspects) + "."
        for each in state.crew
    ]
    facts += [f"The job: {words[keys.BRIEFING]}", f"The place: {words[keys.SETTING]}"]
    standing = {each.id for each in state.table}
    for number in range(1, state.findings + 2):
        key = keys.Obstacle(number)
        facts.append(
            f"An obstacle, {words[key.name]}: {words[key.finding]}"
            if number in standing
            else f"The crew has got past {words[key.name]}."
        )
        if number in standing and (plan := words.get(key.plan)):
            facts.append(f"The crew's plan for {words[key.name]}: {as_sentence(plan)}")
    facts += [f"The crew has paid a price: {screens.price(words, number + 1)}." for number in range(state.costs)]
    mood = (
        "Nobody suspects a thing.",
        "Something has gone slightly wrong.",
        "Somebody is curious.",
        "The alarm has rung.",
        "The police are here.",
    )
    lasting = [keys.adversary("method"), keys.way_out("setup"), *map(keys.twist, ("sign", "hint", "truth"))]
    return [*facts, *filter(None, map(words.get, lasting)), mood[state.consequences]]


LISTENER: Listener[State] = Listener(
    answers=_ANSWERS,
    standing=STANDING,
    explain=explain,
    odds=odds,
    hint=hints.hint,
    choice=hints.choice,
    prospects=hints.prospects,
    time_to_go=hints.time_to_go,
    hidden=_hidden,
    threads=_threads,
    dossier=_dossier,
    stakes=stakes,
)
