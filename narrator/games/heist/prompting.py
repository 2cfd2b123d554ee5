"""What the prompt offers next, and which rules to teach."""

from engine.cards import FACE_DOWN
from engine.heist import events as e
from engine.heist.answers import fitting
from engine.heist.companions import next_move
from engine.heist.legal import best_placed, legal, sensible_task
from engine.heist.plan import findings_needed
from engine.heist.score import affordable
from engine.heist.state import Obstacle, State
from narrator.base.text import counted
from narrator.games.heist import screens
from narrator.games.heist.deeds import has_more_to_find
from narrator.games.heist.previews import flashback_odds
from narrator.games.heist.task_line import spell_task
from narrator.games.heist.verbs import spell
from narrator.kit.game import Prompt
from narrator.kit.parsing import as_card
from narrator.kit.screen import Block, CardName, hint, line
from narrator.kit.turn import Scene, Turn


def prompt(scene: Scene[State]) -> Prompt:
    state = scene.state
    first = spell(state, legal(state)[0])
    own = [operative for operative in state.crew if operative.alias not in scene.companions]
    if state.options.physical and (waiting_for_card := _at_a_real_table(state)):
        return waiting_for_card
    match state.phase:
        case "plan":
            return Prompt("plan", "/legwork" if has_more_to_find(state) else first)
        case "run":
            coming = line(screens.coming_surprises(state), tone="dim", indent=2)
            screen: list[Block] = [screens.route(scene), *map(screens.aspects_line, own), coming]
            if state.may_flash_back:
                offer = [
                    *flashback_odds(state),
                    hint("To take it, say what you had prepared: flashback, last week I ..."),
                ]
                if scene.companions and next_move(state, scene.companions):
                    return Prompt("flashback", "", [*offer, hint("Enter lets the crew go on.")], holds=True)
                screen += offer
            return Prompt("run", undecided(scene, state.open_obstacles[0]), screen)
        case "task" if state.facing:
            return Prompt("card", f"/play {fitting(state.hand, state.facing)[0]}", screens.hand(state))
        case "task":
            return Prompt("gm", first, [line("The GM may /surprise CARD or /pass.", indent=2)])
        case "settle":
            return _settling(state)
    # Nobody's training should be lost to a hasty Enter.
    waiting = [operative.alias for operative in own if affordable(operative) and state.result == "won"]
    default = f"/as {waiting[0]}" if waiting and state.operative.alias not in waiting else first
    return Prompt("score", default, screens.earnings(state) if state.result == "won" else ())


def _at_a_real_table(state: State) -> Prompt | None:
    """Enter must never name a card for the table."""
    if state.phase in ("plan", "run") and state.table[0].card == FACE_DOWN:
        if state.phase == "plan" or len(state.table) == 1:
            return Prompt("goal", "", [hint("Deal the goal's card face up, and type it.")])
    elif state.phase == "plan":
        return Prompt("plan", "/go" if state.findings >= findings_needed(state) else "")
    if state.facing:
        held = counted(len(state.hand), "card")
        return Prompt(
            "card", "", [line("Answer ", CardName(state.facing), f" from your {held}, or /concede.", indent=2)]
        )
    if state.phase == "task" and state.options.gm == "engine":
        return Prompt("surprise", "", [line("A surprise: turn up the GM's oldest card, and type it.", indent=2)])
    return None


def _settling(state: State) -> Prompt:
    assert state.task is not None
    card, kept = state.task.obstacle.card, state.suspicion + state.task.suspicion

    def effect(after: int) -> str:
        lost = f", and {screens.nemesis(state)}"
        return f": suspicion {after}{lost * (after >= state.limit)}." if state.limit else "."

    screen = [
        line("/keep ", CardName(card), f" ({screens.suit_price(state, card)}){effect(kept)}", indent=2, hang=2),
        line(f"/return it to the deck{effect(max(0, kept - 1))}", indent=2, hang=2),
    ]
    return Prompt("card", "/return" if kept == state.limit else "/keep", screen)


def lessons(turn: Turn[State]) -> list[str]:
    state = turn.state
    house, human = state.options.rules == "house", state.options.gm == "human"
    planning, running = state.phase == "plan", state.phase == "run"
    applies = {
        "physical": state.options.physical,
        "legwork": planning,
        "clock": planning and state.findings > 0,
        "go": planning and state.findings >= max(1, findings_needed(state)),
        "edges": planning and house and state.findings > 1,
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


def shorthand(scene: Scene[State], text: str) -> str | None:
    state = scene.state
    if card := as_card(text):
        if state.phase == "task":
            return f"/play {card}" if state.facing else f"/surprise {card}"
        if state.options.physical and state.phase in ("plan", "run"):
            return f"/goal {card}" if state.table[0].card == FACE_DOWN else f"/legwork {card}"
    for obstacle in state.open_obstacles if state.phase == "run" else ():
        if text == str(obstacle.id):
            return undecided(scene, obstacle)
    return None


def sent(scene: Scene[State], obstacle: Obstacle) -> int:
    """Who the player would send. With companions, they have only the one."""
    return scene.state.acting if scene.companions else best_placed(scene.state, obstacle)


def undecided(scene: Scene[State], obstacle: Obstacle) -> str:
    """A sensible task with the draw left open, so that its odds are shown first."""
    task = sensible_task(scene.state, obstacle, sent(scene, obstacle))
    return spell_task(scene.state, task.but(draw=None))
