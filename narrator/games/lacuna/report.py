"""The mechanics of a turn, in as few lines as will do."""

from engine.game import Event
from engine.keys import TITLE
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.agent import title
from engine.lacuna.pools import TARGET
from engine.lacuna.solver import on_board
from engine.lacuna.state import Clue, Roll, State
from engine.lacuna.wording import Wording
from narrator.base.text import counted, listing
from narrator.games.lacuna import screens
from narrator.kit.screen import GAP, Block, Dice, Part, Screen, Toned, line
from narrator.kit.turn import Scene, Turn

_ENDINGS = {
    "won": Toned("THE MISSION IS WON.", "good"),
    "abandoned": Toned("THE MISSION IS ABANDONED.", "warn"),
    "lost": Toned("THE MISSION IS LOST.", "bad"),
}
_TURNS = {
    "delay": "The delay costs a turn.",
    "shortcut": "It takes no turn.",
    "static": "The city shifts, and time is lost.",
}
_EJECTIONS = {"out": "{} is out.", "in": "{} is still in Blue City.", "lost": "{} is lost."}


def report(turn: Turn[State]) -> Screen:
    scene = Scene(turn.state, turn.words)
    if turn.first(e.MissionBegan):
        sheets = [block for who in range(len(turn.state.agents)) for block in screens.sheet(scene, who)]
        return [*sheets, GAP, line(turn.words[TITLE].upper(), tone="strong")]
    screen: list[Block] = []
    parts: list[Part] = []
    for event in turn.events:
        if faces := _faces(event):
            screen += [line(*parts, indent=2)] * bool(parts) + [Dice(faces)]
            parts = []
        if said := _roll(turn, event) or _agent(turn, event) or _case(turn, event):
            parts += [*said, " "]
    parts += _tracks(turn)
    return [*screen, line(*parts, indent=2)] if parts else screen


def _faces(event: Event) -> tuple[int, ...]:
    if isinstance(event, e.Rolled | e.TechniqueUsed):
        return event.faces
    return (event.face,) if isinstance(event, e.TalentRolled) else ()


def _verdict(success: bool, waiting: Roll | None) -> Toned:
    return (
        Toned("SUCCESS.", "good")
        if success
        else Toned(f"Short of {TARGET}.", "warn")
        if waiting
        else Toned("FAILURE.", "bad")
    )


def _roll(turn: Turn[State], event: Event) -> list[Part]:
    state = turn.state
    if isinstance(event, e.CheckSettled) and not event.success and turn.before.pending:
        just_rolled = turn.first(e.TalentRolled) or event.check != turn.before.pending.check
        return [] if just_rolled else [Toned("The FAILURE stands.", "bad")]
    if not isinstance(event, e.Rolled | e.TalentRolled):
        return []
    faces = _faces(event)
    if isinstance(event, e.Rolled):
        check = event.check
        who = f"{state.agents[check.agent].name}, " if len(state.agents) > 1 else ""
        what = "Last chance to eject: " * (check.purpose == "last_chance") + who + "Risky " * check.risky
        sums = f"{sum(faces)} {check.bonus:+} = " if check.bonus else ""
        head = f"{what}{title(check.attribute)} {sums}{event.total}: "
    else:
        head = f"{title(event.talent)} makes it {event.total}: "
    waiting = state.pending if state.pending and state.pending.total == event.total else None
    points = f" +{faces.count(6)} CP." if 6 in faces else ""
    heart = f" Heart {event.heart_rate - sum(faces)} → {event.heart_rate}."
    return [head, _verdict(event.success, waiting), heart, points]


def _agent(turn: Turn[State], event: Event) -> list[Part]:
    state = turn.state
    name = state.agents[getattr(event, "agent", 0)].name
    whose = f" ({name})" if len(state.agents) > 1 else ""
    match event:
        case e.SteppedUp() if not turn.first(e.Rolled) or event.agent != turn.all(e.Rolled)[0].check.agent:
            return [f"You are {name}."]
        case e.HeartSet(reason="gm"):
            return [f"The GM's call{whose}: heart {event.heart_rate - event.change} → {event.heart_rate}."]
        case e.HeartSet(reason="team"):
            first = next(each for each in turn.all(e.HeartSet) if each.reason == "team")
            return [f"The team's hearts rise by {event.change} too."] * (event is first)
        case e.HeartSet() if len(alike := [each for each in turn.all(e.HeartSet) if each.reason == event.reason]) > 1:
            before = ", ".join(str(each.heart_rate - each.change) for each in alike)
            after = ", ".join(str(each.heart_rate) for each in alike)
            return [f"{event.reason.title()}: hearts {before} → {after}."] * (event is alike[0])
        case e.HeartSet():
            return [f"{event.reason.title()}{whose}: heart {event.heart_rate - event.change} → {event.heart_rate}."]
        case e.DiceSet():
            cause = Toned("Trauma:", "bad") if event.reason == "trauma" else "Mended:"
            return [cause, f" {title(event.attribute)} is now {event.dice}{whose}."]
        case e.TechniqueUsed():
            paid = f", for {event.paid} CP" if event.paid else ""
            return [f"{title(event.technique)}{paid}." + " +1 CP." * (6 in event.faces)]
        case e.Equipped():
            return [f"Equipment{whose}: {screens.gear_name(Scene(state, turn.words), event.agent, event.gear)}."]
        case e.Issued(item="beacon"):
            return ["The beacon adds a die to every ejection."]
        case e.QuietSet():
            return ["This place is safe and quiet." if event.quiet else "This place is not safe."]
        case e.EjectionTried():
            return [_EJECTIONS[event.status].format(name)]
        case e.Learned():
            return [f"{name} learns {title(event.skill)}."]
    return []


def _case(turn: Turn[State], event: Event) -> list[Part]:
    words = turn.words
    match event:
        case e.ClueFound():
            return [Toned(f"Clue {event.number}:", "good"), f" {_clue(turn, event.clue)}."]
        case e.Confronted():
            name, place = words[keys.Suspect(event.suspect).name], words[keys.Place(event.place).name]
            verdicts: dict[str, list[Part]] = {
                "innocent": [Toned("WRONG.", "bad"), f" {name} is innocent."],
                "elsewhere": [Toned("WRONG PLACE.", "bad"), f" It is {name}, but not in {place}."],
                "cornered": [Toned("CORNERED:", "good"), f" {name}, in {place}."],
            }
            return verdicts[event.outcome]
        case e.Met():
            return [f"You meet {words[keys.Suspect(event.suspect).name]}."]
        case e.Deduced():
            return [_crossed_off(turn, event) if event.rule else "Nothing more follows yet, and that costs nothing."]
        case e.Struck():
            return [Toned("The Hostile Personality strikes.", "bad")]
        case e.Mauled() if not turn.first(e.DiceSet):
            return ["The die is kept, but past your maximum heart rate the blow still counts towards its escape."]
        case e.TippedOff():
            return ["You are behind, so Control sends a tip."]
        case e.HostileSent():
            return [Toned("The Hostile Personality is sent away.", "good")]
        case e.TurnsSet() if event.reason in _TURNS:
            return [_TURNS[event.reason]]
        case e.MissionEnded():
            lost = sum(old.cp for old in turn.before.agents) > sum(new.cp for new in event.agents)
            struck = " CP earned on it are struck off." if lost and turn.state.mission and event.result != "won" else ""
            return [
                {"time": "Time is up. ", "escape": "It escapes. "}.get(event.reason, ""),
                _ENDINGS[event.result],
                struck,
            ]
    return []


def _clue(turn: Turn[State], clue: Clue) -> str:
    """Only what it is about: the passage says it in full."""
    saying = Wording(turn.words.__getitem__)
    match clue.kind:
        case "who":
            return f"one of its marks, {turn.words[keys.Mark(clue.about or 0).name]}"
        case "where":
            return f"not {saying.where(clue.about)}"
        case "either":
            return saying.where(*clue.among, last="or")
        case "account" | "haunts" | "log":
            return f"the {clue.kind} of {saying.who(clue.about)}"
        case "judged":
            return f"the accounts of {saying.who(*clue.among)}, weighed"
    return "its weakness" if clue.kind == "weakness" else "what Control is hiding, worth a die more to eject"


def _crossed_off(turn: Turn[State], event: e.Deduced) -> str:
    saying, gone = Wording(turn.words.__getitem__), on_board(turn.before.solo).without(event.suspects, event.places)
    return f"Crossed off: {listing([*map(saying.who, gone.suspects), *map(saying.where, gone.places)])}."


def _tracks(turn: Turn[State]) -> list[Part]:
    before, state = turn.before, turn.state
    if state.result:
        return []
    parts: list[Part] = [f"Static {before.static} → {state.static}. "] if state.static != before.static else []
    if any(moved.reason == "gm" for moved in turn.all(e.StaticSet)):
        parts = [f"The GM's call: Static {before.static} → {state.static}. "]
    if turn.first(e.TurnsSet) and state.clock_runs:
        left = state.solo.turns_left
        parts.append(
            Toned(f"{counted(left, 'turn')} left{' to get out' * state.solo.sent}.", "bad" if left <= 2 else "plain")
        )
    return parts
