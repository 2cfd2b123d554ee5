"""From a saved turn to what the storyteller is handed."""

import re

from engine.keys import TITLE, Key
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.state import Aim, Mission, Scene, State, static_tier
from narrator.base.person import as_a_try, retold
from narrator.base.text import as_sentence
from narrator.games.lacuna.doers import less_pool
from narrator.games.lacuna.tables import tables_of
from narrator.kit.turn import Beat, Turn

_LASTING = (
    keys.BRIEFING,
    keys.UNMASKED,
    keys.SENT,
    keys.SECRET,
    "clue.",
    "reasoning.",
    "suspect.",
    "place.",
    "line.trauma",
    "line.agent_lost",
)


def beat(turn: Turn[State]) -> Beat | None:
    if not (picked := turn.first(e.WordsPicked)):
        return None
    state, words, settled = turn.state, turn.words, turn.first(e.CheckSettled)
    opening = turn.first(e.MissionBegan) is not None
    agent = state.agents[settled.check.agent if settled else state.acting if opening else turn.before.acting]
    scene = None if opening else _scene(turn)
    last = None if opening else turn.before.roll
    carries_on = last is not None and last.settled and state.agents[last.check.agent].name == agent.name
    stepped_up = len(state.agents) > 1 and not carries_on
    return Beat(
        kind="check" if settled or picked.beat == "technique" else "facts",
        facts=tuple(as_sentence(words[key]) for key in picked.facts),
        coda=tuple(words[key] for key in picked.coda),
        stated=tuple(as_sentence(words[key]) for key in picked.stated),
        lead=_lead(turn),
        colour=tuple(as_sentence(words[key]) for key in (*picked.facts, *picked.coda) if _is_colour(key)),
        actor=agent.name,
        intent=less_pool(words.get(keys.INTENT, "")),
        against=words[keys.Scene(scene.number).name] if scene else "",
        outcome=None if not settled else "success" if settled.success else "failure",
        upshot=f"Your attempt {'succeeds' if settled.success else 'fails'}." if settled else "",
        context=_context(turn, opening) + _attempt(turn),
        remember=_remember(turn, picked),
        unsettled=unsettled(turn),
        details={"stepped_up": stepped_up, "band": agent.band, "tier": static_tier(state.static)},
        lines=tables_of(state).lines,
    )


def _is_colour(key: Key) -> bool:
    return key.startswith(("line.pulse_", "line.static_", "line.noticed_", "line.street.")) or key.endswith(".arrival")


def _scene(turn: Turn[State]) -> Scene | None:
    """Where the move was made, which for a visit is where it went."""
    if any(moved.reason == "visit" for moved in turn.all(e.TurnsSet)):
        return turn.all(e.SceneOpened)[0].scene
    return turn.before.mission.scene if turn.before.mission else None


def _lead(turn: Turn[State]) -> tuple[str, ...]:
    """Only a check is told in the player's words. Other moves have lines that already say what was done."""
    settled, words = turn.first(e.CheckSettled), less_pool(turn.words.get(keys.INTENT, ""))
    if not (settled and words and settled.check.purpose in ("way", "idea", "free", "question", "capture", "breather")):
        return ()
    return tuple(filter(None, [retold(words, works=True) if settled.success else as_a_try(words)]))


def _remember(turn: Turn[State], picked: e.WordsPicked) -> tuple[str, ...]:
    words = turn.words
    told = (*picked.facts, *picked.stated, *picked.coda)
    lasting = [as_sentence(words[key]) for key in told if key.startswith(_LASTING)]
    if briefed := turn.first(e.Briefed):
        for key in (keys.Suspect(suspect.id) for suspect in briefed.board.suspects):
            about = words[key.about]
            lasting.append(as_sentence(f"{words[key.name]}{':' if about[:1].isupper() else ' is'} {about}"))
    if ended := turn.first(e.MissionEnded):
        lasting.append(f"The mission called {words[TITLE]} was {ended.result}.")
    return tuple(lasting)


def unsettled(turn: Turn[State]) -> tuple[str, ...]:
    """Waking, dying and naming the culprit are for the rules to bring about."""
    patterns = [r"\byou (?:die|are dead|are killed)\b"]
    if not turn.first(e.EjectionTried) and not turn.state.result and turn.state.phase != "snag":
        patterns.append(r"\byou (?:wake|awake|awaken)\b")
    if (mission := turn.state.mission) and len(mission.suspects) > 1 and not turn.state.result:
        patterns.append(r"\b(?:is|am|I'm|was) (?:the |your |a )?(?:hostile|culprit|guilty|innocent|one you)\b")
        if not turn.first(e.WordsPicked):
            # Talk is free, so it may not so much as point.
            names = (re.escape(turn.words[keys.Suspect(each).name].split()[-1]) for each in mission.suspects)
            who = rf"\b(?:{'|'.join(names)})\b"
            patterns += [
                rf"{who}[^.]*\b(?:did it|behind (?:it|this)|lying|lied|liar|to blame|hid(?:es|ing))\b",
                rf"\b(?:it(?:'s| is| was)|you want|arrest|must be) (?:\w+ )?{who}",
                r"\b(?:hid(?:es|ing)|holed up|lair is) (?:out )?(?:in|at|under)\b",
                *(re.escape(turn.words[keys.Mark(n).name]) for n in range(1, len(mission.board.marks) + 1)),
            ]
        patterns.append(r"\byou have your (?:man|woman)\b")
    if mission and not turn.state.result and (picked := turn.first(e.WordsPicked)) and not turn.first(e.Briefed):
        patterns += _evidence(turn, mission, picked)
    return tuple(patterns)


def _evidence(turn: Turn[State], mission: Mission, picked: e.WordsPicked) -> list[str]:
    """A mark, a venue or a place that a model brought up by itself would read as a clue."""
    words, board = turn.words, mission.board
    given = " ".join((*(words[key] for key in (*picked.facts, *picked.coda)), words.get(keys.INTENT, "")))
    places = [each for each in mission.places if mission.may_hide(each) and Aim(place=each) != mission.here]
    names = [
        *(keys.Place(each).name for each in places),
        *(keys.Venue(each + 1).name for each in range(len(board.venues))),
        *(keys.Mark(each + 1).name for each in range(len(board.marks) * mission.is_a_case)),
    ]
    bare = (words[name].removeprefix("the ") for name in names)
    return [rf"\b{re.escape(name)}\b" for name in bare if name not in given]


def _attempt(turn: Turn[State]) -> tuple[str, ...]:
    """A way's result makes sense only to someone who knows what was tried."""
    settled, mission = turn.first(e.CheckSettled), turn.before.mission
    if not (settled and settled.check.way and mission) or turn.words.get(keys.INTENT):
        return ()
    return (f"Your plan: {as_sentence(turn.words[keys.Scene(mission.scenes).way(settled.check.way.id)])}",)


def _context(turn: Turn[State], opening: bool) -> tuple[str, ...]:
    if opening:
        return ("Control is briefing you.",)
    if not (scene := _scene(turn)):
        return ("You are in Blue City.",)
    key = keys.Scene(scene.number)
    where = f"You are in {turn.words[key.zone] if scene.zone else turn.words.get(keys.SETTING, 'Blue City')}."
    return (where, text) if (text := turn.words.get(key.text)) else (where,)
