"""From a saved turn to what the storyteller is handed."""

from engine.lacuna import events as e
from engine.lacuna.state import State, static_tier
from narrator.games.lacuna.tables import tables
from narrator.games.protocol import Beat, Turn


def beat(turn: Turn[State]) -> Beat | None:
    if not (picked := turn.first(e.WordsPicked)):
        return None
    state, words, settled = turn.state, turn.words, turn.first(e.CheckSettled)
    opening = turn.first(e.MissionBegan) is not None
    agent = state.agents[settled.check.agent if settled else state.acting if opening else turn.before.acting]
    scene = turn.before.mission.scene if turn.before.mission and not opening else None
    return Beat(
        kind="check" if settled or picked.beat == "technique" else "facts",
        facts=tuple(words[key] for key in picked.facts),
        coda=tuple(words[key] for key in picked.coda),
        actor=agent.name,
        intent=words.get("intent", ""),
        against=words[f"scene.{scene.number}.name"] if scene else "",
        outcome=None if not settled else "success" if settled.success else "failure",
        context=_context(turn, opening),
        details={"team": len(state.agents), "band": agent.band, "tier": static_tier(state.static)},
        lines=tables().lines,
    )


def _context(turn: Turn[State], opening: bool) -> tuple[str, ...]:
    if opening:
        return ("Control is briefing you.",)
    scene = turn.before.mission.scene if turn.before.mission else None
    if not scene:
        return ("You are in Blue City.",)
    key = f"scene.{scene.number}"
    where = f"You are in {turn.words[f'{key}.zone'] if scene.zone else 'Blue City'}."
    return (where, text) if (text := turn.words.get(f"{key}.text")) else (where,)
