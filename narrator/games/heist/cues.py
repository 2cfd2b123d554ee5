"""What the prompt offers next, and which rules to teach."""

from engine.cards import FACE_DOWN
from engine.heist import events as e
from engine.heist.answers import fitting
from engine.heist.legal import legal
from engine.heist.plan import findings_needed
from engine.heist.score import affordable
from engine.heist.state import State
from narrator.games.heist import screens
from narrator.games.heist.reading import undecided
from narrator.games.heist.verbs import spell
from narrator.games.protocol import Cue, Scene, Turn
from narrator.screen import CardName, hint, line
from narrator.text import counted


def cue(scene: Scene[State]) -> Cue:
    state = scene.state
    first = spell(state, legal(state)[0])
    own = [operative for operative in state.crew if operative.alias not in scene.companions]
    if state.options.physical and (waiting_for_card := _at_a_real_table(state)):
        return waiting_for_card
    match state.phase:
        case "plan":
            return Cue("plan", first)
        case "run":
            table = [screens.obstacle_line(scene.words, obstacle) for obstacle in screens.in_order(state)]
            coming = line(screens.coming_surprises(state), tone="dim", indent=2)
            screen = [*table, *map(screens.aspects_line, own), coming]
            return Cue("run", undecided(scene, state.open_obstacles[0]), screen)
        case "task" if state.facing:
            return Cue("card", f"/play {fitting(state.hand, state.facing)[0]}", screens.hand(state))
        case "task":
            return Cue("gm", first, [line("The GM may /surprise CARD or /pass.", indent=2)])
        case "settle":
            return _settling(state)
    # Nobody's training should be lost to a hasty Enter.
    waiting = [operative.alias for operative in own if affordable(operative) and state.result == "won"]
    default = f"/as {waiting[0]}" if waiting and state.operative.alias not in waiting else first
    return Cue("score", default, screens.earnings(state) if state.result == "won" else ())


def _at_a_real_table(state: State) -> Cue | None:
    """Enter must never name a card for the table."""
    if state.phase in ("plan", "run") and state.table[0].card == FACE_DOWN:
        if state.phase == "plan" or len(state.table) == 1:
            return Cue("goal", "", [hint("Deal the goal's card face up, and type it.")])
    elif state.phase == "plan":
        return Cue("plan", "/go" if state.findings >= findings_needed(state) else "")
    if state.facing:
        held = counted(len(state.hand), "card")
        return Cue("card", "", [line("Answer ", CardName(state.facing), f" from your {held}, or /concede.", indent=2)])
    if state.phase == "task" and state.options.gm == "engine":
        return Cue("surprise", "", [line("A surprise: turn up the GM's oldest card, and type it.", indent=2)])
    return None


def _settling(state: State) -> Cue:
    assert state.task is not None
    card, kept = state.task.obstacle.card, state.suspicion + state.task.suspicion

    def effect(after: int) -> str:
        return f": suspicion {after}{', and SWAT' if after >= state.limit else ''}." if state.limit else "."

    screen = [
        line("/keep ", CardName(card), f" ({screens.suit_price(state, card)}){effect(kept)}", indent=2, hang=2),
        line(f"/return it to the deck{effect(max(0, kept - 1))}", indent=2, hang=2),
    ]
    return Cue("card", "/return" if kept == state.limit else "/keep", screen)


def lessons(turn: Turn[State]) -> list[str]:
    state = turn.state
    house, human = state.options.rules == "house", state.options.gm == "human"
    planning, running = state.phase == "plan", state.phase == "run"
    applies = {
        "physical": state.options.physical,
        "legwork": planning,
        "clock": planning and state.findings > 0,
        "go": planning and state.findings >= max(1, findings_needed(state)),
        "task": running,
        "suspicion": running and house,
        "crew": running and len(state.crew) > 1,
        "human_gm": state.phase == "task" and human,
        "answer": state.phase == "task" or bool(turn.first(e.TaskEnded)),
        "surprise": bool(turn.first(e.SurprisePlayed)),
        "joker": "JK" in (*state.hand, state.facing),
        "failure": running and state.outcome == "fail",
        "keep": state.phase == "settle",
        "consequence": bool(turn.first(e.ConsequenceCame)) and not state.result,
        "reshuffle": bool(turn.first(e.Reshuffled)),
        "score": state.result == "won",
        "next": state.result in ("lost", "abandoned"),
    }
    return [lesson for lesson, now in applies.items() if now]
