"""Words for the mystery: the briefing, the evidence, the confrontation and the debrief."""

from engine.keys import TITLE, slot
from engine.lacuna import case, keys
from engine.lacuna import events as e
from engine.lacuna.script import Script
from engine.lacuna.solver import next_step, on_board
from engine.lacuna.staging import named, voice_of
from engine.lacuna.state import History, Mission
from engine.lacuna.tables import Personality, Tables, find
from engine.lacuna.wording import Wording

SAYING = Wording(slot)


def brief(script: Script, event: e.Briefed, order: str, history: History) -> None:
    tables, board = script.tables, event.board
    _write_names(script, event)
    script.name_beat("briefing")
    if entry := find(tables.cases, board.case):
        script.write(TITLE, entry.title)
        script.tell(keys.BRIEFING, entry.briefing)
    else:
        script.write(TITLE, "Special Order")
        script.line("own_order")
        script.tell(keys.BRIEFING, order, "player")
    if event.scenario and event.scenario.quarry:
        script.line("quarry")
    everybody = [suspect.id for suspect in board.suspects]
    script.line("warrant" if len(everybody) == 4 else "long_warrant", suspects=SAYING.who(*everybody))
    for suspect in board.suspects:
        if history.escaped and suspect.entry == history.escaped:
            script.line("returned", name=SAYING.who(suspect.id))
    script.line("insertion")


def _write_names(script: Script, event: e.Briefed) -> None:
    tables, board = script.tables, event.board
    if own := event.scenario:
        usual = tables.straight().anywhere.case
        script.write(keys.SETTING, own.place or usual.place)
        script.write(keys.QUARRY, own.quarry or usual.quarry)
        for number, place in enumerate(own.places, 1):
            script.copy(place, keys.Place(number).about)
    for suspect in board.suspects:
        if person := tables.person(suspect.entry):
            script.copy(person, keys.Suspect(suspect.id).name, keys.Suspect(suspect.id).about)
    for number, entry in enumerate(board.places, 1):
        if hideout := find(tables.hideouts, entry):
            script.copy(hideout, keys.Place(number).name)
    for number, entry in enumerate(board.marks, 1):
        script.copy(find(tables.marks, entry), keys.Mark(number).name)
    for number, entry in enumerate(board.venues, 1):
        script.copy(find(tables.venues, entry), keys.Venue(number).name)


def met(script: Script, event: e.Met, mission: Mission) -> None:
    name, sightings = SAYING.who(event.suspect), script.tables.sightings
    entries = [mission.board.marks[mark - 1] for mark in event.marks]
    plain = SAYING.piece(case.sighting(mission.truth, event.suspect))
    seen = " ".join(named(sightings[each], name) for each in entries) if set(entries) <= set(sightings) else plain
    script.state(keys.Suspect(event.suspect).seen, seen)


def clue(script: Script, event: e.ClueFound, before: Mission) -> None:
    key, piece, tables = keys.clue(event.number), event.clue, script.tables
    about = piece.about or 0
    if piece.kind == "who" and (mark := find(tables.marks, before.board.marks[about - 1])):
        script.state(key, script.choose(key, mark.clues))
    elif piece.kind == "where" and (hideout := find(tables.hideouts, before.board.places[about - 1])):
        script.state(key, f"{script.choose(key, hideout.clues)} {SAYING.piece(piece)}")
    elif piece.kind == "weakness":
        script.state(key, hostile(script, before).weakness)
    elif piece.kind == "secret":
        script.state(key, secret_of(script.tables, before))
    else:
        script.state(key, SAYING.piece(piece))
    if piece.kind == "haunts" and piece.source != "record":
        hides = voice_of(tables, before, about).hides
        script.tell(keys.Suspect(about).hides, named(hides, SAYING.who(about)))


def deduction(script: Script, before: Mission) -> None:
    script.name_beat("deduction")
    if step := next_step(on_board(before), before.evidence):
        script.line("deduction")
        script.reason(SAYING.step(step, on_board(before)))
    else:
        script.line("no_deduction")


def confrontation(script: Script, event: e.Confronted, before: Mission) -> None:
    script.name_beat(event.outcome)
    person = personality(script, before, event.suspect)
    hideout = find(script.tables.hideouts, before.board.places[event.place - 1])
    name, place = SAYING.who(event.suspect), SAYING.where(event.place)
    if event.outcome == "innocent":
        script.tell(keys.Suspect(event.suspect).innocent, person.innocent)
    elif event.outcome == "elsewhere":
        script.line("bolted", hostile=name)
        script.tell(keys.Place(event.place).empty, hideout.empty if hideout else f"Nobody comes to {place}.")
    else:
        script.line("cornered", hostile=name, lair=place)
        if hideout:
            script.tell(keys.LAIR, hideout.lair)
        script.tell(keys.UNMASKED, person.unmasked)


def debrief(script: Script, event: e.MissionEnded, mission: Mission) -> None:
    truth = mission.truth
    if event.reason == "time":
        script.line("out_of_time")
    elif event.reason == "escape":
        script.line("escaped", hostile=SAYING.who(truth.hostile), lair=SAYING.where(truth.lair))
    if mission.sent and event.result == "lost":
        script.line("slipped_back")
    script.line(f"debrief_{event.result}")
    script.reason(solution(mission, SAYING))
    script.move_on()
    if entry := find(script.tables.cases, mission.board.case):
        script.tell(keys.EPILOGUE, entry.solved if event.result == "won" else entry.unsolved)
    # A scenario's own secret may name the culprit, so it is told here and nowhere else.
    if (own := mission.scenario and mission.scenario.secret) or not mission.knows("secret"):
        script.line("missed_secret")
        script.tell(keys.SECRET, own or secret_of(script.tables, mission))
    arc = script.tables.arc(truth.secret)
    if truth.chapter >= len(arc.then):
        script.tell(keys.ENDING, arc.ending)


def solution(mission: Mission, saying: Wording) -> str:
    """Who and where, the lie, and how it could have been caught."""
    truth, name = mission.truth, saying.who(mission.truth.hostile)
    answer = f"The Hostile Personality was {name}, hiding in {saying.where(truth.lair)}."
    if not mission.is_a_case:
        return answer
    lie = case.account(truth, truth.hostile)
    against = case.against_the_lie(truth)
    witness = next((each for each in against if each in mission.clues), against[0])
    told = "Its lie was" if lie in mission.clues else "Its lie, had you asked, was"
    heard = "told you so" if witness in mission.clues else "would have told you so"
    return (
        f"{answer} {told} that it had been {saying.claim(lie)}. "
        f"In truth {saying.who(witness.about)} was {saying.claim(witness)}, and {heard}. "
        f"Only {name} had both of its marks, {saying.marks(*truth.files[truth.hostile - 1].marks)}."
    )


def personality(script: Script, mission: Mission, suspect: int) -> Personality:
    """One whose entry has left the tables, gets a stranger's lines."""
    person = script.tables.person(mission.board.suspects[suspect - 1].entry) or script.tables.strangers.lines
    return person.but(**{field: named(words, SAYING.who(suspect)) for field, words in person.fields().items()})


def hostile(script: Script, mission: Mission) -> Personality:
    return personality(script, mission, mission.truth.hostile)


def secret_of(tables: Tables, mission: Mission) -> str:
    truth = mission.truth
    if truth.chapter:
        then = tables.arc(truth.secret).then
        return then[min(truth.chapter, len(then)) - 1]
    secret = find(tables.secrets, truth.secret)
    return secret.text if secret else "Control has had a page of this case destroyed."
