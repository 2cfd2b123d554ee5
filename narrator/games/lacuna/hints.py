"""Advice for a player who asks for it, in plain words. Nothing here reads the truth."""

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna.agent import title
from engine.lacuna.decide import possible
from engine.lacuna.judgement import sensible_dice
from engine.lacuna.odds import odds
from engine.lacuna.pools import check_for
from engine.lacuna.state import Aim, State
from narrator.base.text import counted, listing
from narrator.games.lacuna import board, naming, prompting, readiness, screens
from narrator.kit.screen import Screen, paragraph, percent
from narrator.kit.turn import Scene

_MINUTES = 2  # A guess at how long a turn takes to play.
_PLAINLY: dict[type[Command], str] = {
    c.Rest: "rest, to bring your heart down",
    c.Leave: "leave, and look for another lead",
    c.Eject: "eject, and get out",
    c.UseTalent: "use your talent, for one more die",
    c.Accept: "accept the failure",
    c.AskControl: "ask Control for help",
    c.MakeCheck: "try an idea of your own",
}


def _chance(state: State, move: Command) -> float:
    check = check_for(state, move)
    return float(odds(state, check).success) if check else 0


def _in_words(scene: Scene[State], move: Command) -> str:
    def name(**aim: int) -> str:
        return naming.name_of(scene.words, Aim(**aim))

    match move:
        case c.TakeWay():
            label = screens.way_label(scene, move.way)
            who = "" if move.agent is None else f"have {scene.state.agents[move.agent].name} "
            return f"{who}{label[0].lower()}{label[1:]}"
        case c.Visit():
            return f"go {'and see' if move.aim.suspect else 'to'} {naming.name_of(scene.words, move.aim)}"
        case c.Question():
            return f"question {name(suspect=move.suspect)}"
        case c.AskControl(aim=Aim() as aim) | c.MakeCheck(aim=Aim() as aim):
            how = "ask Control about" if isinstance(move, c.AskControl) else "look into"
            return f"{how} {naming.name_of(scene.words, aim)}"
        case c.Confront():
            return f"confront {name(suspect=move.suspect)}" + (f" in {name(place=move.place)}" if move.place else "")
        case c.Requisition():
            return f"ask Control for {'some' if move.item == 'gear' else 'a'} {move.item}"
        case c.Use():
            finds = move.technique in board.clue_finders(scene.state)
            return f"use {title(move.technique)}{', which gets a clue with no roll' * finds}"
        case c.ActAs():
            return f"let {scene.state.agents[move.agent].name} go first"
    return _PLAINLY.get(type(move), "press on")


def deduction(scene: Scene[State]) -> Command | None:
    state = scene.state
    has_evidence = state.mission and state.mission.is_a_case and len(state.mission.evidence) > 1
    return c.Deduce() if has_evidence and possible(state, c.Deduce()) else None


def hint(scene: Scene[State]) -> Screen:
    state = scene.state
    if state.result or not state.mission:
        return prompting.prompt(scene).screen or paragraph("Take the next mission, when you are ready.")
    stuck = "If it is the logic that has you stuck, say “think it through”." * bool(deduction(scene))
    if not (move := readiness.advised(state)):
        return paragraph("It is time to accuse somebody, and the choice is yours: say who, and where it hides.", stuck)
    chance = 0 if state.pending else _chance(state, move)
    return paragraph(
        f"I would {_in_words(scene, move)}{f', which works {percent(chance)} of the time' * bool(chance)}.",
        "Or try any idea of your own." * bool(state.ways and not state.pending),
        stuck,
    )


def choice(scene: Scene[State], question: str) -> Screen:
    state = scene.state
    if state.pending or state.result or len(state.ways) < 2:
        return hint(scene)
    moves = [sensible_dice(state, c.TakeWay(way=way.id)) for way in state.ways]
    ranked = sorted(((_chance(state, move), _in_words(scene, move)) for move in moves), key=lambda each: -each[0])
    compared = "; ".join(f"{words} ({percent(chance)})" for chance, words in ranked)
    return [*paragraph(f"Best odds first: {compared}."), *hint(scene)]


def prospects(scene: Scene[State]) -> Screen:
    state, mission = scene.state, scene.state.mission
    if state.result or not mission:
        return []
    if mission.sent:
        return paragraph("The hard part is done. All that is left is to get out.")
    if state.phase == "showdown":
        return paragraph(readiness.way_out(state) or "You have it cornered, and it can still be won.")
    left = listing((counted(len(mission.suspects), "suspect"), counted(len(mission.places), "hiding place")))
    verdict = "There is time yet" if mission.turns_left > 3 else "It is tight"
    return paragraph(f"{verdict}, and it can still be won: {counted(mission.turns_left, 'turn')} left, for {left}.")


def time_to_go(scene: Scene[State]) -> Screen:
    state, mission = scene.state, scene.state.mission
    if state.result or not mission:
        return paragraph("A mission takes half an hour or so.")
    if mission.sent or state.phase == "showdown":
        return paragraph("You are nearly at the end: five minutes, I would guess.")
    turns, minutes = counted(mission.turns_left, "turn"), 5 * (_MINUTES * mission.turns_left // 5 + 1)
    return paragraph(f"With at most {turns} and a showdown to go, I would guess at {minutes} minutes.")
