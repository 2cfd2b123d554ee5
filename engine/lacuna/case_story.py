"""Words for the mystery: the briefing, the clues, the confrontation and the debrief."""

from collections.abc import Sequence

from engine.lacuna import events as e
from engine.lacuna.picker import Picker
from engine.lacuna.state import Mission
from engine.lacuna.tables import Personality, find


def brief(picker: Picker, event: e.Briefed, order: str) -> None:
    tables, board = picker.tables, event.board
    for suspect in board.suspects:
        if person := find(tables.personalities, suspect.entry):
            picker.write(f"suspect.{suspect.id}.name", person.name)
            picker.write(f"suspect.{suspect.id}.about", person.about)
    for number, entry in enumerate(board.places, 1):
        if hideout := find(tables.hideouts, entry):
            picker.write(f"place.{number}.name", hideout.name)
    for number, entry in enumerate(board.marks, 1):
        if mark := find(tables.marks, entry):
            picker.write(f"mark.{number}.name", mark.name)
    picker.name_beat("briefing")
    if case := find(tables.cases, board.case):
        picker.write("title", case.title)
        picker.tell("briefing", case.briefing)
    else:
        picker.write("title", "Special Order")
        picker.line("own_order")
        picker.tell("briefing", order, "player")
    picker.line("warrant", suspects=_names([suspect.id for suspect in board.suspects]))
    picker.line("insertion")


def clue(picker: Picker, event: e.ClueFound, before: Mission) -> None:
    key, about, tables = f"clue.{event.number}", event.clue.about or 0, picker.tables
    match event.clue.kind:
        case "who":
            mark = find(tables.marks, before.board.marks[about - 1])
            plain = f"The Hostile Personality is known by this: {{mark.{about}.name}}."
            picker.tell(key, picker.choose(key, mark.clues) if mark else plain)
            picker.line("cleared", cleared=_names([n for n in before.suspects if n not in event.suspects]))
        case "where":
            hideout = find(tables.hideouts, before.board.places[about - 1])
            plain = f"Nothing is hiding in {{place.{about}.name}}."
            picker.tell(key, picker.choose(key, hideout.clues) if hideout else plain)
        case "weakness":
            person = hostile(picker, before)
            picker.tell(key, person.weakness if person else "You learn where the Hostile Personality is weak.")
        case "secret":
            picker.tell(key, _secret(picker, before))
    _conclude(picker, before, event.suspects, event.places)


def confrontation(picker: Picker, event: e.Confronted, before: Mission) -> None:
    picker.name_beat(event.outcome)
    person = find(picker.tables.personalities, before.board.suspects[event.suspect - 1].entry)
    hideout = find(picker.tables.hideouts, before.board.places[event.place - 1])
    name, place = _names([event.suspect]), f"{{place.{event.place}.name}}"
    if event.outcome == "innocent":
        picker.tell(f"suspect.{event.suspect}.innocent", person.innocent if person else f"You have wronged {name}.")
        _conclude(picker, before, event.suspects, event.places)
    elif event.outcome == "elsewhere":
        picker.line("bolted", hostile=name)
        picker.tell(f"place.{event.place}.empty", hideout.empty if hideout else f"Nobody comes to {place}.")
        _conclude(picker, before, before.suspects, event.places)
    else:
        picker.line("cornered", hostile=name, lair=place)
        if hideout:
            picker.tell("lair", hideout.lair)
        if person:
            picker.tell("unmasked", person.unmasked)


def debrief(picker: Picker, event: e.MissionEnded, mission: Mission) -> None:
    if event.reason == "time":
        picker.line("out_of_time")
    if mission.sent and event.result == "lost":
        picker.line("slipped_back")
    picker.move_on()
    picker.line(f"debrief_{event.result}")
    if len(mission.suspects) > 1:
        picker.line("missed_who", hostile=_names([mission.truth.hostile]))
    if len(mission.places) > 1:
        picker.line("missed_where", lair=f"{{place.{mission.truth.lair}.name}}")
    if case := find(picker.tables.cases, mission.board.case):
        picker.tell("epilogue", case.solved if event.result == "won" else case.unsolved)
    if not mission.knows("secret"):
        picker.line("missed_secret")
        picker.tell("secret", _secret(picker, mission))


def hostile(picker: Picker, mission: Mission) -> Personality | None:
    return find(picker.tables.personalities, mission.board.suspects[mission.truth.hostile - 1].entry)


def _secret(picker: Picker, mission: Mission) -> str:
    secret = find(picker.tables.secrets, mission.truth.secret)
    return secret.text if secret else "Control has had a page of this case destroyed."


def _conclude(picker: Picker, before: Mission, suspects: Sequence[int], places: Sequence[int]) -> None:
    if len(suspects) == 1 < len(before.suspects):
        picker.line("identified", hostile=_names(suspects))
    if len(places) == 1 < len(before.places):
        picker.line("located", lair=f"{{place.{places[0]}.name}}")


def _names(suspects: Sequence[int]) -> str:
    *rest, last = (f"{{suspect.{suspect}.name}}" for suspect in suspects)
    return f"{', '.join(rest)} and {last}" if rest else last
