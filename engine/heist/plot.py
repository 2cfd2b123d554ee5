"""The threads of one job: its inner turn, its way out, and the ties and voices of its crew."""

import re

from engine.heist import keys
from engine.heist.script import Script
from engine.heist.state import Task
from engine.heist.tables import Commission, Tie, Twist, Voice, WayOut, nth
from engine.keys import Key, slot

_STAGES = ("sign", "hint", "truth")
_STRAIGHT = 4  # One job in so many has no twist.
_WORD_START = 5


def choose_twist(script: Script, commission: Commission) -> None:
    chance = script.decision.chance
    number = (
        chance.below(len(commission.twists))
        if commission.twists and (script.scenario or chance.below(_STRAIGHT))
        else None
    )
    script.plot = script.plot.but(twist=number, uncovered=0)
    if twist := nth(commission.twists, number):
        script.copy(twist, keys.twist("ask"), keys.twist("admits"))


def _twist(script: Script) -> Twist | None:
    commission = nth(script.job.commissions, script.plot.commission)
    return nth(commission.twists, script.plot.twist) if commission else None


def uncover(script: Script, stage: str, lead: str = "") -> list[Key]:
    """As much of the twist, up to a stage, as has not been told. `lead` names lines that say how it comes out."""
    twist, stages = _twist(script), _STAGES[script.plot.uncovered : _STAGES.index(stage) + 1]
    if not (twist and stages):
        return []
    script.plot = script.plot.but(uncovered=script.plot.uncovered + len(stages))
    told = [script.put(keys.twist(each), getattr(twist, each)) for each in stages if getattr(twist, each)]
    return [script.put(keys.twist("lead"), script.take(script.lines(lead))[1]), *told] if lead and told else told


def dig(script: Script, words: str, *, thorough: bool) -> list[Key]:
    """Legwork that follows up the sign, or goes beyond what the job needs, uncovers one stage more."""
    twist, stage = _twist(script), script.plot.uncovered
    if not twist or not 0 < stage < len(_STAGES):
        return []
    return uncover(script, _STAGES[stage], "digging") if thorough or _starts(words) & _starts(twist.ask) else []


def _starts(text: str) -> set[str]:
    return {word[:_WORD_START] for word in re.findall(r"[a-z]{4,}", text.lower())}


def ending(script: Script, part: str) -> Key:
    """The twist's payoff or regret, if its sign was ever told; or else the commission's."""
    twist = _twist(script)
    if script.scenario and script.plot.uncovered == len(_STAGES):
        return Key(part)  # Its regret would tell the secret a second time.
    return script.put(keys.twist(part), getattr(twist, part)) if twist and script.plot.uncovered else Key(part)


def meet(script: Script, *, everyone: bool) -> list[Key]:
    """Each finding brings in one of a scenario's people, and the start of the run any who are left."""
    people = script.scenario.people if script.scenario else ()
    waiting = [keys.Person(n) for n in range(len(people)) if not script.told(keys.Person(n).met)]
    told = []
    for key in waiting if everyone else waiting[:1]:
        script.once(key.met)
        who = slot(key.name) + f", {slot(key.about)}" * bool(people[key.number].about)
        told.append(script.put(key.met, script.take(script.lines("meeting"))[1].replace("{person}", who)))
    return told


def _ways_out(script: Script) -> tuple[WayOut, ...]:
    # A job written with getaway lines of its own keeps them.
    return script.job.ways_out or (() if script.job.getaway else script.tables.anywhere.ways_out)


def arrange_way_out(script: Script) -> list[Key]:
    if script.plot.way_out is not None or not (ways := _ways_out(script)):
        return []
    script.plot = script.plot.but(way_out=script.decision.chance.below(len(ways)))
    script.copy(nth(ways, script.plot.way_out), keys.way_out("name"), keys.way_out("setup"))
    return [keys.way_out("setup")]


def way_out(script: Script, part: str) -> list[Key]:
    """`part` is quiet, alarmed or unused."""
    if way := nth(_ways_out(script), script.plot.way_out):
        return [script.put(keys.way_out(part), getattr(way, part))]
    if part == "unused":
        return []
    own = script.job_lines("getaway" if part == "quiet" else "alarmed_getaway")
    spare = {f"way_out/{n}": getattr(each, part) for n, each in enumerate(_ways_out(script))}
    return [script.put(keys.way_out(part), script.take(*own, spare)[1])] if any(own) or spare else []


def tie_crew(script: Script) -> list[Key]:
    """Each operative is tied to the next, and a pair share one tie."""
    ties = script.tables.crew.ties
    if len(script.decision.state.crew) < 2 or not ties:
        return []
    script.plot = script.plot.but(tie=script.decision.chance.below(len(ties)))
    pairs = _pairs(len(script.decision.state.crew))
    if script.story.history and (earlier := script.story.history[-1].plot.tie) is not None:
        script.plot = script.plot.but(tie=(earlier + len(pairs)) % len(ties))
    return [key for pair in pairs for key in _tie(script, pair, "setup")]


def _pairs(size: int) -> list[tuple[int, int]]:
    return [(one, (one + 1) % size) for one in range(0, size, 2)]


def ties_of(size: int, first: int | None, ties: tuple[Tie, ...]) -> dict[tuple[int, int], Tie]:
    """Each pair's tie, in a crew of this size."""
    if first is None or not ties:
        return {}
    return {pair: ties[(first + number) % len(ties)] for number, pair in enumerate(_pairs(size))}


def _tie(script: Script, pair: tuple[int, int], part: str) -> list[Key]:
    tie = ties_of(len(script.decision.state.crew), script.plot.tie, script.tables.crew.ties).get(pair)
    if not (tie and script.once(f"tie/{pair}/{part}")):
        return []
    names = {"one": script.alias(pair[0]), "other": script.alias(pair[1])}
    return [script.put(Key(f"tie.{pair[0]}.{part}"), getattr(tie, part), **names)]


def settle_ties(script: Script, part: str) -> list[Key]:
    return [key for pair in _pairs(len(script.decision.state.crew)) for key in _tie(script, pair, part)]


def helping(script: Script, task: Task) -> list[Key]:
    if not task.help:
        return []
    key, helper = keys.Task(task.number).helped, task.help.operative
    if told := _tie(script, (task.operative, helper), "helped"):
        return told
    if not script.once(f"lends/{helper}"):
        return []  # The mechanics say so each time, and the story need not.
    return [script.put(key, script.take(script.lines("lends"))[1], helper=script.alias(helper))]


def voice_of(script: Script, who: int) -> Voice | None:
    alias = script.decision.state.crew[who].alias
    return next((each.voice for each in script.tables.crew.operatives if each.alias == alias), None)


def remark(script: Script, task: Task, *, pleased: bool) -> list[Key]:
    """A crewmate's word on how a task went."""
    size = len(script.decision.state.crew)
    who = task.help.operative if task.help else (task.operative + 1 + task.number % max(1, size - 1)) % size
    if who == task.operative or not (voice := voice_of(script, who)):
        return []
    lines = {f"voice/{who}/{pleased}/{n}": each for n, each in enumerate(voice.pleased if pleased else voice.rueful)}
    if all(map(script.told, lines)):
        return []
    said = re.sub(r"\.$", ",", script.take(lines)[1])
    return [script.put(Key(f"remark.{task.number}"), f"“{said}” says {{speaker}}.", speaker=script.alias(who))]
