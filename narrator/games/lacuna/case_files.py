"""The case board in a browser: a file for each suspect, side by side. Like the terminal's, it draws no conclusion."""

from engine.keys import Words
from engine.lacuna import case, keys
from engine.lacuna.state import Aim, Clue, Mission, State
from engine.lacuna.wording import Wording
from narrator.base.text import capital, excerpt
from narrator.games.lacuna import naming
from narrator.games.lacuna.case_taps import lead
from narrator.games.lacuna.tables import tables_of
from narrator.games.lacuna.truth import secret
from narrator.kit.screen import Part, Toned, hint, line
from narrator.kit.tabletop import File, Files, Panel, Tap, Tapper, Taps, panel

_GROUND_RULES = (
    "One suspect is Hostile. It was alone at the incident, lies about where it was, and hides in one of its own "
    "haunts. All else that you learn is true."
)
_ABOUT = 60  # A scenario may give a suspect a paragraph, which is under People.
_FOR_EACH = ("marks", "says", "log", "haunts")


def case_panels(taps: Tapper[State]) -> list[Panel]:
    state, words = taps.scene.state, taps.scene.words
    if not (mission := state.mission):
        return []
    files = [
        _file(lead(taps, Aim(suspect=each.id)), each.id, mission, mission.evidence, words)
        for each in mission.board.suspects
    ]
    places = [
        lead(taps, Aim(place=each)).but(struck=each not in mission.places)
        for each in range(1, len(mission.board.places) + 1)
    ]
    numbered = enumerate(mission.clues, 1)
    traces = ", ".join(words[keys.Mark(clue.about or 0).name] for clue in mission.clues if clue.kind == "who")
    weighed = [line(words[keys.clue(n)]) for n, clue in numbered if clue.kind == "judged"]
    clues = [line(Toned(f"{n} ", "strong"), words[keys.clue(n)]) for n in range(1, len(mission.clues) + 1)]
    return [
        *(_truth(state, words) if taps.sitter.side == "gm" else []),
        *panel(
            "The case",
            line(Toned("Its marks: ", "strong"), Toned(traces, "warn") if traces else Toned("none found yet", "dim")),
            *weighed,
            Files(files),
            Taps(places, "Where it may hide", "row"),
            *[hint(_GROUND_RULES)] * mission.is_a_case,
        ),
        *panel("The evidence in full", *clues, folded=True),
    ]


def _file(name: Tap, suspect: int, mission: Mission, evidence: tuple[Clue, ...], words: Words) -> File:
    saying = Wording(lambda key: words[key].removeprefix("the "))
    known = {clue.kind: clue for clue in evidence if clue.about == suspect}
    rows: dict[str, list[Part]] = {label: [] for label in _FOR_EACH[: None if mission.is_a_case else 1]}
    if seen := known.get("seen"):
        rows["marks"] = [words[keys.Mark(mark).name] for mark in seen.among]
    if account := known.get("account"):
        rows["says"] = [saying.venue(account), f"with {saying.who(*account.among)}" if account.among else "alone"]
    if log := known.get("log"):
        rows["log"] = [saying.venue(log) if log.venue else "no entry"]
    if haunts := known.get("haunts"):
        rows["haunts"] = [saying.where(place) for place in haunts.among]
    here = mission.here == Aim(suspect=suspect)
    stamp = "cleared" if suspect not in mission.suspects else "here" if here else "" if seen else "not met"
    return File(name, capital(excerpt(words[keys.Suspect(suspect).about], _ABOUT)), tuple(rows.items()), stamp)


def _truth(state: State, words: Words) -> list[Panel]:
    """For the GM alone."""
    mission, truth = state.solo, state.solo.truth
    who, where = (naming.name_of(words, aim) for aim in (Aim(suspect=truth.hostile), Aim(place=truth.lair)))
    answer = line("It is ", Toned(who, "bad"), ", hiding in ", Toned(where, "bad"), ".")
    if not mission.is_a_case:
        return panel("The truth", answer)
    lie = line(Toned("The lie: ", "strong"), Wording(words.__getitem__).piece(case.account(truth, truth.hostile)))
    files = []
    for each in (suspect.id for suspect in mission.board.suspects):
        pieces = (case.sighting(truth, each), case.account(truth, each), case.log(truth, each))
        name = Tap("", capital(naming.name_of(words, Aim(suspect=each))))
        file = _file(name, each, mission, (*pieces, case.haunts(truth, each, "record")), words)
        files.append(file.but(stamp="hostile" * (each == truth.hostile)))
    kept = line(Toned("The secret: ", "strong"), secret(mission, words, tables_of(state)))
    return [*panel("The truth", answer, lie, kept), *panel("All there is to find", Files(files), folded=True)]
