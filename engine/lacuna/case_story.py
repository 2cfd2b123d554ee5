"""Words for the mystery: the briefing, the clues, the confrontation and the debrief."""

from collections.abc import Sequence

from engine.keys import TITLE, slot
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.script import Script
from engine.lacuna.state import Mission
from engine.lacuna.tables import Personality, find


def brief(script: Script, event: e.Briefed, order: str) -> None:
    tables, board = script.tables, event.board
    for suspect in board.suspects:
        if person := find(tables.personalities, suspect.entry):
            script.write(keys.Suspect(suspect.id).name, person.name)
            script.write(keys.Suspect(suspect.id).about, person.about)
    for number, entry in enumerate(board.places, 1):
        if hideout := find(tables.hideouts, entry):
            script.write(keys.Place(number).name, hideout.name)
    for number, entry in enumerate(board.marks, 1):
        if mark := find(tables.marks, entry):
            script.write(keys.Mark(number).name, mark.name)
    script.name_beat("briefing")
    if case := find(tables.cases, board.case):
        script.write(TITLE, case.title)
        script.tell(keys.BRIEFING, case.briefing)
    else:
        script.write(TITLE, "Special Order")
        script.line("own_order")
        script.tell(keys.BRIEFING, order, "player")
    script.line("warrant", suspects=_names([suspect.id for suspect in board.suspects]))
    script.line("insertion")


def clue(script: Script, event: e.ClueFound, before: Mission) -> None:
    key, about, tables = keys.clue(event.number), event.clue.about or 0, script.tables
    match event.clue.kind:
        case "who":
            mark = find(tables.marks, before.board.marks[about - 1])
            plain = f"The Hostile Personality is known by this: {slot(keys.Mark(about).name)}."
            script.tell(key, script.choose(key, mark.clues) if mark else plain)
            script.line("cleared", cleared=_names([n for n in before.suspects if n not in event.suspects]))
        case "where":
            hideout = find(tables.hideouts, before.board.places[about - 1])
            plain = f"Nothing is hiding in {slot(keys.Place(about).name)}."
            script.tell(key, script.choose(key, hideout.clues) if hideout else plain)
        case "weakness":
            person = hostile(script, before)
            script.tell(key, person.weakness if person else "You learn where the Hostile Personality is weak.")
        case "secret":
            script.tell(key, _secret(script, before))
    _conclude(script, before, event.suspects, event.places)


def confrontation(script: Script, event: e.Confronted, before: Mission) -> None:
    script.name_beat(event.outcome)
    person = find(script.tables.personalities, before.board.suspects[event.suspect - 1].entry)
    hideout = find(script.tables.hideouts, before.board.places[event.place - 1])
    name, place = _names([event.suspect]), slot(keys.Place(event.place).name)
    if event.outcome == "innocent":
        script.tell(keys.Suspect(event.suspect).innocent, person.innocent if person else f"You have wronged {name}.")
        _conclude(script, before, event.suspects, event.places)
    elif event.outcome == "elsewhere":
        script.line("bolted", hostile=name)
        script.tell(keys.Place(event.place).empty, hideout.empty if hideout else f"Nobody comes to {place}.")
        _conclude(script, before, before.suspects, event.places)
    else:
        script.line("cornered", hostile=name, lair=place)
        if hideout:
            script.tell(keys.LAIR, hideout.lair)
        if person:
            script.tell(keys.UNMASKED, person.unmasked)


def debrief(script: Script, event: e.MissionEnded, mission: Mission) -> None:
    if event.reason == "time":
        script.line("out_of_time")
    if mission.sent and event.result == "lost":
        script.line("slipped_back")
    script.move_on()
    script.line(f"debrief_{event.result}")
    if len(mission.suspects) > 1:
        script.line("missed_who", hostile=_names([mission.truth.hostile]))
    if len(mission.places) > 1:
        script.line("missed_where", lair=slot(keys.Place(mission.truth.lair).name))
    if case := find(script.tables.cases, mission.board.case):
        script.tell(keys.EPILOGUE, case.solved if event.result == "won" else case.unsolved)
    if not mission.knows("secret"):
        script.line("missed_secret")
        script.tell(keys.SECRET, _secret(script, mission))


def hostile(script: Script, mission: Mission) -> Personality | None:
    return find(script.tables.personalities, mission.board.suspects[mission.truth.hostile - 1].entry)


def _secret(script: Script, mission: Mission) -> str:
    secret = find(script.tables.secrets, mission.truth.secret)
    return secret.text if secret else "Control has had a page of this case destroyed."


def _conclude(script: Script, before: Mission, suspects: Sequence[int], places: Sequence[int]) -> None:
    if len(suspects) == 1 < len(before.suspects):
        script.line("identified", hostile=_names(suspects))
    if len(places) == 1 < len(before.places):
        script.line("located", lair=slot(keys.Place(places[0]).name))


def _names(suspects: Sequence[int]) -> str:
    *rest, last = (slot(keys.Suspect(suspect).name) for suspect in suspects)
    return f"{', '.join(rest)} and {last}" if rest else last
