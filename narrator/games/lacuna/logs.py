"""What Lacuna supplies for logs."""

import re

from engine.chance import Chance
from engine.game import Command
from engine.keys import Words
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTES, TALENTS, title
from engine.lacuna.bots import TEMPERAMENTS
from engine.lacuna.campaign import sequel
from engine.lacuna.outlook import reasoned
from engine.lacuna.pools import TARGET, check_for
from engine.lacuna.state import Aim, State
from narrator.base.text import as_sentence
from narrator.games.lacuna import board, naming
from narrator.games.lacuna.creation import opening
from narrator.games.lacuna.tables import tables
from narrator.kit.creation import Setup
from narrator.kit.logs import Action, Guide, Logs, Measure, Member, Roll, phrase, phrases, unsaid
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene, Turn

_MINE = {"your": "my", "yourself": "myself"}


def _recruit(setup: Setup, chance: Chance) -> Command:
    return opening(setup._replace(crew=setup.crew or chance.pick((1, 1, 2), "bots")), chance, None)


def _declare(scene: Scene[State], command: Command, chance: Chance, said: str) -> str:
    state, words, slots = scene.state, scene.words, {}
    match command:
        case c.TakeWay() if (check := check_for(state, command)) and check.purpose == "capture":
            pool = f"capture_{check.attribute}"
            slots = {"hostile": words[keys.Suspect(state.solo.suspects[0]).name]}
        case c.TakeWay():
            way = next(each for each in state.ways if each.id == command.way)
            label = words[keys.Scene(state.solo.scenes).way(command.way)]
            slots = {"deed": _in_my_words(label), "talent": title(way.talent)}
            pool = "trained" if way.talent in state.agent.talents else f"way_{way.attribute}"
        case c.Confront():
            place = command.place or state.solo.places[0]
            slots = {"suspect": words[keys.Suspect(command.suspect).name], "lair": words[keys.Place(place).name]}
            pool = "confront" if len(reasoned(state.solo).guesses) == 1 else "guess"
        case c.Visit():
            pool, slots = "visit", {"name": naming.name_of(words, command.aim)}
        case c.Question():
            pool = "question"
        case c.AskControl(aim=Aim() as aim):
            pool, slots = "control_about", {"name": naming.name_of(words, aim)}
        case c.Use() if not state.pending:
            pool, slots = f"use_{command.technique}", {"technique": title(command.technique)}
            pool = pool if unsaid(phrases("lacuna", _is_straight(state)).get(pool, ()), said) else "technique"
        case c.MakeCheck():
            pool = f"check_{command.attribute}"
        case c.Requisition():
            pool = f"requisition_{command.item}"
        case c.Eject():
            pool = "eject_again" if state.agent.failed_ejections else "eject"
        case c.AskControl() | c.Rest():
            pool = "rest" if isinstance(command, c.Rest) else "control"
        case _:
            return ""
    return phrase("lacuna", pool, chance, said, _is_straight(state), **slots)


def _is_straight(state: State) -> bool:
    return bool(state.mission and state.mission.scenario)


def _in_my_words(label: str) -> str:
    """A way's label is an order, such as "Follow your nose". This reads after "I"."""
    mine = re.sub(r"\byour(self)?\b", lambda match: _MINE[match[0]], label[0].lower() + label[1:])
    mine = re.sub(r"\byou are\b", "I am", mine).replace("you were", "I was")
    return re.sub(r"\byou\b", "me", re.sub(r"\byou(?= (know|can|have|came|saw)\b)", "I", mine))


def _names(scene: Scene[State]) -> dict[str, str]:
    """Nothing here gives the mystery away, since a title is read first."""
    state, words = scene.state, scene.words
    return {
        "agent": min(state.agents, key=lambda agent: agent.status == "lost").name,
        "suspect": words[keys.Suspect(1).name],
        "zone": words[keys.Scene(1).zone],
    }


def _troubles(state: State, words: Words) -> list[str]:
    """Lacuna has no track of consequences. Its nearest kin is how each scene came out."""
    outcomes = (words.get(keys.Scene(number + 1).outcome) for number in range(state.solo.scenes))
    return [outcome for outcome in outcomes if outcome]


def _cast(turn: Turn[State]) -> list[Member]:
    cast = []
    for agent in turn.state.agents:
        traits = (
            ", ".join(f"{title(attribute)} {agent.full[attribute]}" for attribute in ATTRIBUTES),
            f"Talents: {', '.join(map(title, agent.talents)) or 'none'}",
            f"Techniques: {', '.join(map(title, agent.techniques)) or 'none'}",
        )
        about = (
            phrases("lacuna", _is_straight(turn.state))["about"][TALENTS.index(agent.talents[0])]
            if agent.talents
            else ""
        )
        cast.append(Member(agent.name, f"Aged {agent.age}. {about}".strip(), traits))
    for suspect in turn.state.mission.board.suspects if turn.state.mission else ():
        name, about = turn.words[keys.Suspect(suspect.id).name], turn.words[keys.Suspect(suspect.id).about]
        cast.append(Member(name, as_sentence(about), ("Suspect",), played=False))
    return cast


def _section(turn: Turn[State]) -> str:
    if turn.first(e.MissionBegan):
        return "The briefing"
    if not turn.before.mission:
        return "In Blue City"
    if turn.before.phase in ("leaving", "snag"):
        return "The way out"
    return "The confrontation" if "showdown" in (turn.before.phase, turn.state.phase) else "The search"


def _action(turn: Turn[State]) -> Action | None:
    agents = turn.state.agents
    if turn.first(e.MissionBegan) or turn.before.pending:
        return None
    if rolled := turn.first(e.Rolled):
        return Action(agents[rolled.check.agent].name, f"tries {title(rolled.check.attribute)}")
    if used := turn.first(e.TechniqueUsed):
        return Action(agents[used.agent].name, f"uses {title(used.technique)}")
    if any(moved.reason == "visit" for moved in turn.all(e.TurnsSet)) and (aim := turn.state.solo.here):
        return Action(turn.before.agent.name, f"goes to {naming.name_of(turn.words, aim)}")
    for kind, summary in ((e.Confronted, "confronts a suspect"), (e.Deduced, "thinks it through")):
        if turn.first(kind):
            return Action(turn.before.agent.name, summary)
    offer = turn.first(e.OfferTaken)
    return Action(turn.before.agent.name, "rests") if offer and offer.offer == "rest" else None


def _mechanics(turn: Turn[State], report: Screen) -> Screen:
    return () if turn.first(e.MissionBegan) or all(isinstance(each, e.SteppedUp) for each in turn.events) else report


def _pictures(turn: Turn[State]) -> Screen:
    """The board as it stood for each accusation, so that a reader can try it too; and as a mission left it."""
    if turn.first(e.Confronted):
        return board.full(turn.before.solo, turn.words)
    mission = turn.state.mission
    if mission and not mission.sent and turn.before.phase != "showdown" and turn.first(e.MissionEnded):
        return board.full(mission, turn.words)
    return board.full(mission, turn.words) if mission and (turn.first(e.ClueFound) or turn.first(e.Met)) else ()


def _verdict(turn: Turn[State]) -> str:
    settled = turn.first(e.CheckSettled)
    return "" if not settled else "Success" if settled.success else "Fail"


def _rolls(turn: Turn[State]) -> list[Roll]:
    rolls = []
    for event in turn.events:
        if isinstance(event, e.TechniqueUsed) and event.faces:
            rolls.append(Roll(f"{title(event.technique)} {_dice(event.faces)}"))
        elif isinstance(event, e.Rolled | e.TalentRolled):
            if isinstance(event, e.Rolled):
                name, faces = event.check.attribute.title(), event.faces
            else:
                name, faces = title(event.talent), (event.face,)
            made = f"{name} {_dice(faces, event.total - sum(faces))} vs TN {TARGET}"
            rolls.append(Roll(made, "Success" if event.success else "Fail"))
    return rolls


def _dice(faces: tuple[int, ...], added: int = 0) -> str:
    return f"{len(faces)}d6{f'{added:+}' if added else ''}={sum(faces) + added} ({', '.join(map(str, faces))})"


def _measure(turn: Turn[State]) -> Measure | None:
    hearts = {agent.name: agent.heart_rate for agent in turn.state.agents}
    unchanged = hearts == {agent.name: agent.heart_rate for agent in turn.before.agents}
    if not turn.first(e.MissionBegan) and (unchanged or turn.before.result):
        return None
    first = turn.state.agents[0]
    guides = (
        Guide(first.resting, "resting"),
        Guide(first.target[0], "target from", "good"),
        Guide(first.target[1], "target to", "good"),
        Guide(first.maximum, "maximum", "bad"),
    )
    return Measure("Heart rate" + f", against the limits of {first.name}" * (len(hearts) > 1), hearts, guides)


LOGS: Logs[State] = Logs(
    temperaments=TEMPERAMENTS,
    recruit=_recruit,
    declare=_declare,
    is_straight=_is_straight,
    sequel=lambda state: sequel(state, tables()),
    names=_names,
    troubles=_troubles,
    cast=_cast,
    section=_section,
    action=_action,
    mechanics=_mechanics,
    pictures=_pictures,
    verdict=_verdict,
    rolls=_rolls,
    new_goal=lambda turn: "",
    measure=_measure,
)
