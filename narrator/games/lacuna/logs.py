"""What Lacuna supplies for logs."""

import re

from engine.chance import Chance
from engine.game import Command, Options
from engine.keys import Words
from engine.lacuna import commands as c
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.agent import ATTRIBUTES, TALENTS, Agent, Attribute, Resting, Sheet, title
from engine.lacuna.legal import legal, ranked
from engine.lacuna.pools import MAX_DICE
from engine.lacuna.state import State
from engine.values import Value
from narrator.base.text import as_sentence
from narrator.games.lacuna.creation import opening
from narrator.kit.creation import Setup
from narrator.kit.logs import Action, Guide, Logs, Measure, Member, phrase, phrases, unsaid
from narrator.kit.screen import Screen
from narrator.kit.turn import Scene, Turn

_MINE = {"your": "my", "yourself": "myself"}


class Temperament(Value):
    """Weighs moves by their odds, with a liking that tips the close calls."""

    favours: Attribute | None = None
    extra_dice: int = 0

    def __call__(self, state: State, chance: Chance) -> Command | None:
        if state.phase == "over":
            return _lesson(state, chance)
        if state.pending:
            return legal(state)[0]
        # Among equals the calmest agent goes, which shares the story out.
        choices = [
            (worth + 0.15 * self._likes(theirs, move), -theirs.agent.heart_rate, theirs.acting, move)
            for theirs in (state.but(acting=who) for who in state.inside)
            for worth, move in ranked(theirs)
        ]
        *_, who, move = max(choices, key=lambda choice: choice[:3])
        if who != state.acting:
            return c.ActAs(agent=who)
        if isinstance(move, c.TakeWay) and isinstance(move.dice, int):
            return move.but(dice=min(MAX_DICE, move.dice + self.extra_dice))
        return move

    def _likes(self, state: State, move: Command) -> int:
        if isinstance(move, c.TakeWay):
            return state.ways[move.way - 1].attribute == self.favours
        # The odds may favour a sedative at rest, for the sake of the roll, but no agent would ask for one.
        calm = state.agent.band == "resting"
        return -4 * (calm and isinstance(move, c.Requisition) and move.item == "sedative")


def _recruit(options: Options, size: int | None, chance: Chance) -> Command:
    return opening(Setup(options, crew=size or chance.pick((1, 1, 2), "bots")), chance, None)


def _lesson(state: State, chance: Chance) -> Command | None:
    for who, agent in enumerate(state.agents):
        moves = legal(state.but(acting=who)) if agent.may_learn else []
        if lessons := [move for move in moves if isinstance(move, c.Learn)]:
            return chance.pick(lessons, "bots") if who == state.acting else c.ActAs(agent=who)
    return None


def _declare(scene: Scene[State], command: Command, chance: Chance, said: str) -> str:
    state, words, slots = scene.state, scene.words, {}
    match command:
        case c.TakeWay() if state.phase == "showdown":
            pool = f"capture_{state.ways[command.way - 1].attribute}"
            slots = {"hostile": words[keys.Suspect(state.solo.suspects[0]).name]}
        case c.TakeWay():
            way, label = state.ways[command.way - 1], words[keys.Scene(state.solo.scenes).way(command.way)]
            slots = {"deed": _in_my_words(label), "talent": title(way.talent)}
            pool = "trained" if way.talent in state.agent.talents else f"way_{way.attribute}"
        case c.Confront():
            place = command.place or state.solo.places[0]
            slots = {"suspect": words[keys.Suspect(command.suspect).name], "lair": words[keys.Place(place).name]}
            pool = "confront" if len(state.solo.suspects) == len(state.solo.places) == 1 else "guess"
        case c.Use() if not state.pending:
            pool, slots = f"use_{command.technique}", {"technique": title(command.technique)}
            pool = pool if unsaid(phrases("lacuna").get(pool, ()), said) else "technique"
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
    return phrase("lacuna", pool, chance, said, **slots)


def _in_my_words(label: str) -> str:
    """A way's label is an order, such as "Follow your nose". This reads after "I"."""
    mine = re.sub(r"\byour(self)?\b", lambda match: _MINE[match[0]], label[0].lower() + label[1:])
    return re.sub(r"\byou\b", "me", re.sub(r"\byou(?= (know|can|have|were|came|saw)\b)", "I", mine))


def _premise(command: Command, words: str, chance: Chance) -> tuple[Command, str]:
    remark = f"The premise “{words}” became the goal that Control sets for the mission."
    return command.but(words=as_sentence(words)), remark


def _sequel(state: State) -> Command | None:
    team = tuple(_sheet(agent) for agent in state.agents if agent.status != "lost")
    return c.Begin(team=team, options=state.options) if team else None


def _sheet(agent: Agent) -> Sheet:
    dice = (agent.full["force"], agent.full["instinct"], agent.full["access"])
    resting: Resting = 70 if agent.base_resting == 70 else 75
    return Sheet(agent.name, agent.age, resting, *dice, agent.talents, agent.techniques, min(agent.cp, 999))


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
        about = phrases("lacuna")["about"][TALENTS.index(agent.talents[0])] if agent.talents else ""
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
    for kind, summary in ((e.Confronted, "confronts a suspect"), (e.ControlAnswered, "calls Control")):
        if turn.first(kind):
            return Action(turn.before.agent.name, summary)
    offer = turn.first(e.OfferTaken)
    return Action(turn.before.agent.name, "rests") if offer and offer.offer == "rest" else None


def _mechanics(turn: Turn[State], report: Screen) -> Screen:
    return () if turn.first(e.MissionBegan) or all(isinstance(each, e.SteppedUp) for each in turn.events) else report


def _verdict(turn: Turn[State]) -> str:
    settled = turn.first(e.CheckSettled)
    return "" if not settled else "Success" if settled.success else "Fail"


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
    temperaments={
        "steady": Temperament(),
        "headstrong": Temperament("force", extra_dice=1),
        "curious": Temperament("instinct"),
        "dutiful": Temperament("access"),
    },
    recruit=_recruit,
    declare=_declare,
    premise=_premise,
    sequel=_sequel,
    names=_names,
    troubles=_troubles,
    cast=_cast,
    section=_section,
    action=_action,
    mechanics=_mechanics,
    pictures=lambda turn: (),
    verdict=_verdict,
    measure=_measure,
)
