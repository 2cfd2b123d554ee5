"""The case as the player knows it. It sets the evidence side by side, and never draws a conclusion."""

from engine.game import Command
from engine.keys import TITLE, Words
from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.decide import possible
from engine.lacuna.moves import rest_turns
from engine.lacuna.odds import odds
from engine.lacuna.pools import TARGET, bands_at_capture, capture_bonus, check_for, unmasking
from engine.lacuna.state import Clue, Mission, State
from engine.lacuna.techniques import SLEUTHING, fits_scene
from engine.lacuna.view import PLACE_IDS
from engine.lacuna.wording import Wording
from narrator.base.text import as_sentence, counted, listing
from narrator.games.lacuna import naming, readiness, screens
from narrator.games.lacuna.naming import place_label
from narrator.kit.screen import Block, Board, Line, Screen, Toned, line, percent
from narrator.kit.turn import Scene

OWN_IDEA = "evidence about whoever or wherever you name. If it fails: lose a turn"


def full(mission: Mission, words: Words) -> list[Block]:
    head = ("", "marks", "says", "log", "haunts")
    rows = [_row(mission, words, each.id) for each in mission.board.suspects]
    # A column waits until there is something in it.
    used = [n for n in range(len(head)) if n < 2 or any(row[n] for row in rows)]
    cells = tuple(
        tuple(Toned(row[n] or "?", "plain" if each.id in mission.suspects and row[n] else "dim") for n in used)
        for each, row in zip(mission.board.suspects, rows, strict=True)
    )
    return [Board(("suspect", *(head[n] for n in used[1:])), cells), *_findings(mission, words)]


def _row(mission: Mission, words: Words, suspect: int) -> tuple[str, ...]:
    saying, key = Wording(lambda key: words[key].removeprefix("the ")), keys.Suspect(suspect)

    def piece(kind: str) -> Clue | None:
        return next((clue for clue in mission.clues if (clue.kind, clue.about) == (kind, suspect)), None)

    marks = ", ".join(words[keys.Mark(mark).name] for mark in mission.board.suspects[suspect - 1].marks)
    says = logged = haunts = ""
    if account := piece("account"):
        says = f"{saying.venue(account)}, " + (f"with {saying.who(*account.among)}" if account.among else "alone")
    if log := piece("log"):
        logged = saying.venue(log) if log.venue else "no entry"
    if known := piece("haunts"):
        haunts = ", ".join(PLACE_IDS[place - 1] for place in known.among)
    name = f"{suspect} {words[key.name]}" + " (cleared)" * (suspect not in mission.suspects)
    return name, marks or "not yet seen", says, logged, haunts


def _findings(mission: Mission, words: Words) -> list[Block]:
    traces = [words[keys.Mark(clue.about or 0).name] for clue in mission.clues if clue.kind == "who"]
    places = range(1, len(mission.board.places) + 1)
    rows = {
        "Its marks": ", ".join(traces),
        "Judge": " ".join(words[keys.clue(n)] for n, clue in enumerate(mission.clues, 1) if clue.kind == "judged"),
        "It may hide in": ", ".join(place_label(words, place) for place in mission.places),
        "Not in": ", ".join(place_label(words, place) for place in places if place not in mission.places),
    }
    return [line(Toned(f"{name}: ", "strong"), text, indent=2, hang=2) for name, text in rows.items() if text]


def introductions(mission: Mission, words: Words) -> list[Line]:
    people = [naming.introduced(words, each.id) for each in mission.board.suspects]
    if mission.scenario:
        # Its descriptions may run to a paragraph.
        return [line(as_sentence(each), indent=2, hang=2) for each in people]
    return [line(as_sentence("; ".join(people)), indent=2)]


def clues(mission: Mission, words: Words) -> list[Block]:
    return [line(f"{n} {words[keys.clue(n)]}", indent=2, hang=2) for n in range(1, len(mission.clues) + 1)]


def capture_terms(state: State) -> str:
    """What the capture would be like now, so that the player can judge when to go for it."""
    bands, fright = set(bands_at_capture(state).values()), unmasking(state)
    stands = "in" if "target" in bands else "still below" if "resting" in bands else "past"
    heart = f"its unmasking (heart +{fright}) would leave you {stands} the target range" if fright else ""
    needed = TARGET - capture_bonus(state)
    pool = f" (about {readiness.capture_pools(state)[0]} of them)" if heart else ""
    return f"the capture needs {needed} on the dice{pool}{f', and {heart}' * bool(heart)}."


def price_of_error(mission: Mission) -> str:
    """Empty when the board leaves only one answer."""
    if len(mission.suspects + mission.places) == 2:
        return ""
    if mission.turns_left <= house.ACCUSATION_TURNS:
        return "Being wrong loses the mission."
    return f"Being wrong costs {house.ACCUSATION_TURNS} turns, and it will strike."


def capture_line(state: State) -> Line:
    text, bands = f"/confront: {capture_terms(state)}", bands_at_capture(state).values()
    if state.solo.turns_left == 1:
        return line(f"Last turn: accuse somebody now, and say where it hides. {text}", tone="bad", indent=2, hang=2)
    return line(text, tone="dim" if "target" in bands else "warn", indent=2, hang=2)


def other_moves(state: State) -> list[Block]:
    def chance(command: Command) -> str:
        check = check_for(state, command)
        return percent(float(odds(state, check).success)) if check else "no check"

    mission = state.solo
    aims = mission.aims(mission.places)
    record = next((move for aim in aims if possible(state, move := c.AskControl(aim=aim))), None)
    offers: list[tuple[Command | None, str, str]] = [
        (record if mission.is_a_case else None, "/control SUSPECT|PLACE", "a suspect's log and haunts, or a place"),
        (c.AskControl(), "/control: question", "a clue" if not mission.answers else "what Control is hiding"),
        (c.Requisition(item="gear"), "/requisition gear", f"+{house.ISSUED_GEAR} to Force, and no turn if granted"),
        (
            c.Requisition(item="sedative"),
            "/requisition sedative",
            f"heart -{house.SEDATIVE} after its own dice, likewise",
        ),
        (c.Requisition(item="beacon"), "/requisition beacon", "a die more to eject, likewise"),
        (c.Eject(), "/eject", "leave with the job undone"),
    ]
    rows = [("Your own idea", OWN_IDEA)]
    if mission.is_a_case:
        price = house.DEDUCTION_STATIC[state.options.difficulty]
        rows += [
            ("/visit SUSPECT|PLACE", "a turn: see a suspect's marks and question them, or search a place"),
            ("/deduce", f"the next thing that follows, {f'for Static +{price}' if price else 'free'}"),
        ]
    rows += [("/leave", "no turn: pick up a lead in the streets")] * possible(state, c.Leave())
    rows += [(f"/use {technique}", "a clue with no roll, for a turn") for technique in clue_finders(state)]
    if can_judge(state):
        rows.append(("/use judge on SUSPECT and SUSPECT", "whether both accounts are true, for no turn"))
    if possible(state, c.Rest()):
        rows.append(("/rest", f"heart -{house.REST}, for {counted(rest_turns(state), 'turn')}"))
    rows += [(usage, f"{gain} ({chance(move)})") for move, usage, gain in offers if move and possible(state, move)]
    return [line(Toned(usage, "strong"), f"  {gain}", indent=2, hang=2) for usage, gain in rows]


def clue_finders(state: State) -> list[str]:
    held = [each for each in state.agent.techniques if each in SLEUTHING and not fits_scene(state, each)]
    return [each for each in held if possible(state, c.Use(technique=each))]


def can_judge(state: State) -> bool:
    heard = state.solo.heard
    return len(heard) > 1 and possible(state, c.Use(technique="judge", pair=heard[:2]))


def look(scene: Scene[State]) -> Screen:
    state, words = scene.state, scene.words
    if not (mission := state.mission):
        place = "safe and quiet" if state.quiet else "not safe"
        return [line(f"Static is {state.static}, and this place is {place}."), *screens.hearts(state)]
    screen: list[Block] = [line("Who is Hostile, and where?", tone="strong"), *introductions(mission, words)]
    screen += full(mission, words)
    if mission.clues:
        screen += [line("Evidence", tone="strong"), *clues(mission, words)]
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
