"""The case as the player knows it: who is left, where is left, and what can be done about it."""

from engine.game import Command
from engine.keys import TITLE, Words
from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.decide import possible
from engine.lacuna.moves import rest_turns
from engine.lacuna.odds import odds
from engine.lacuna.pools import capture_bonus, check_for
from engine.lacuna.state import Mission, State
from engine.lacuna.techniques import SLEUTHING, fits_scene
from narrator.base.text import as_sentence, counted, listing
from narrator.games.lacuna import screens
from narrator.games.lacuna.arguments import place_label
from narrator.kit.screen import Block, Line, Screen, Toned, line, percent
from narrator.kit.turn import Scene

OWN_IDEA = "a clue, for Static +1. If it fails: lose a turn"


def full(mission: Mission, words: Words) -> list[Block]:
    screen: list[Block] = [line("Who is Hostile?", tone="strong")]
    for suspect in mission.board.suspects:
        key, marks = keys.Suspect(suspect.id), ", ".join(words[keys.Mark(mark).name] for mark in suspect.marks)
        name = f"{suspect.id} {words[key.name]}, {words[key.about]}: "
        if suspect.id in mission.suspects:
            screen.append(line(name, Toned(marks, "dim"), indent=2, hang=2))
        else:
            screen.append(line(name, "cleared", tone="dim", indent=2, hang=2))
    places = ", ".join(place_label(words, place) for place in mission.places)
    return [*screen, line("Where does it hide?", tone="strong"), line(places, indent=2)]


def brief(mission: Mission, words: Words) -> list[Block]:
    suspects = ", ".join(f"{n} {words[keys.Suspect(n).name]}" for n in mission.suspects)
    places = ", ".join(place_label(words, place) for place in mission.places)
    return [line(Toned("Who:   ", "strong"), suspects, hang=7), line(Toned("Where: ", "strong"), places, hang=7)]


def capture_line(state: State) -> Line:
    """What the capture would be like now, so that the player can judge when to go for it."""
    mission, agent = state.solo, state.agent
    guesses = len(mission.suspects) * len(mission.places)
    sure = "you know who and where" if guesses == 1 else f"a guess is right 1 time in {guesses}"
    outwit = len(mission.clues) >= house.CLUES_TO_OUTWIT
    own = f"Force {agent.dice['force']}" + (f" or Instinct {agent.dice['instinct']}" if outwit else "")
    pool = "any pool" if agent.band == "target" else own
    text = f"/confront: {sure}. Capture: {pool}, at {capture_bonus(state):+}."
    if mission.turns_left == 1:
        return line(f"The capture needs this last turn. {text}", tone="bad", indent=2, hang=2)
    return line(text, tone="good" if guesses == 1 else "dim", indent=2, hang=2)


def other_moves(state: State) -> list[Block]:
    def chance(command: Command) -> str:
        check = check_for(state, command)
        return percent(float(odds(state, check).success)) if check else "no check"

    offers: list[tuple[Command, str, str]] = [
        (c.AskControl(), "/control: question", "a clue" if not state.solo.answers else "what Control is hiding"),
        (c.Requisition(item="gear"), "/requisition gear", f"+{house.ISSUED_GEAR} to Force, and no turn if granted"),
        (c.Requisition(item="sedative"), "/requisition sedative", f"heart -{house.SEDATIVE}, likewise"),
        (c.Requisition(item="beacon"), "/requisition beacon", "a die more to eject, likewise"),
        (c.Eject(), "/eject", "leave with the job undone"),
    ]
    rows = [(usage, f"{gain} ({chance(move)})") for move, usage, gain in offers if possible(state, move)]
    if possible(state, c.Rest()):
        rows.insert(0, ("/rest", f"heart -{house.REST}, for {counted(rest_turns(state), 'turn')}"))
    rows[:0] = [(f"/use {technique}", "a clue with no roll, for a turn") for technique in clue_finders(state)]
    rows.insert(0, ("Your own idea", OWN_IDEA))
    return [line(Toned(usage, "strong"), f"  {gain}", indent=2, hang=2) for usage, gain in rows]


def clue_finders(state: State) -> list[str]:
    held = [each for each in state.agent.techniques if each in SLEUTHING and not fits_scene(state, each)]
    return [each for each in held if possible(state, c.Use(technique=each))]


def look(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    if not (mission := state.mission):
        place = "safe and quiet" if state.quiet else "not safe"
        return [line(f"Static is {state.static}, and this place is {place}."), *screens.hearts(state)]
    screen = full(mission, words)
    if mission.clues:
        screen.append(line("Clues", tone="strong"))
        screen += [line(f"{n} {words[keys.clue(n)]}", indent=2, hang=2) for n in range(1, len(mission.clues) + 1)]
    if state.result:
        return screen
    screen += screens.hearts(state)
    if mission.scene:
        screen += [line(words.get(keys.Scene(mission.scenes).text, ""), tone="story"), *screens.ways(scene)]
    if state.phase == "search" and not state.pending:
        screen += [line("Or", tone="strong"), *other_moves(state)]
        screen += [capture_line(state)] * (mission.scenes >= house.CONFRONT_FROM_SCENE)
    return screen


def recap(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    team = listing(agent.name for agent in state.agents)
    head = line(Toned(words[TITLE], "strong"), f", mission {state.number} for {team}.")
    if state.result:
        return [head, line(f"The mission was {state.result}.")]
    if not (mission := state.mission):
        return [head, line(f"Static is {state.static}.")]
    standing = "The Hostile Personality has been sent away." if mission.sent else as_sentence(words[keys.BRIEFING])
    clock = f" You have {counted(len(mission.clues), 'clue')} and {counted(mission.turns_left, 'turn')} left."
    return [head, line(standing, clock if state.clock_runs else "")]
