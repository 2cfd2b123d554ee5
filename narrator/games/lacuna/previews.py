"""What a move risks, shown before it is made."""

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.agent import ATTRIBUTES, title
from engine.lacuna.decide import allowed, check_allowed, possible, vet
from engine.lacuna.moves import rest_turns
from engine.lacuna.odds import odds
from engine.lacuna.pools import MAX_DICE, check_for, chooses_pool, fitting_talents
from engine.lacuna.state import Check, State
from narrator.base.text import counted
from narrator.games.lacuna import arguments, board, screens
from narrator.kit.game import Preview
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Block, Grid, Screen, Toned, line, percent
from narrator.kit.turn import Scene

_POOLS = 9  # Past this the chance of success no longer moves.
_PURPOSES = {"control": "Ask Control", "requisition": "Requisition", "eject": "Eject", "idea": "Your own idea"}


def preview(scene: Scene[State], command: Command) -> Preview | None:
    state = scene.state
    vet(state, command)
    if isinstance(command, c.Confront):
        return _confrontation(scene, command)
    if isinstance(command, c.Rest):
        return Preview(
            [line(f"A rest here takes {counted(rest_turns(state), 'turn')}: heart -{house.REST}.", indent=2)]
        )
    if not (check := check_for(state, command)):
        return None
    screen = _odds(scene, check, chosen=True)
    if check.purpose == "idea" and state.phase == "search":
        screen.append(line(f"Off the brief, it finds {board.OWN_IDEA}.", tone="dim", indent=2))
    hopeless = odds(state, check).success == 0
    if isinstance(command, c.Attempt) and chooses_pool(state.agents[check.agent], check.attribute):
        variants = {str(n): command.but(dice=n) for n in range(1, MAX_DICE + 1)}
        loud = f" Each die past {house.QUIET_POOL} adds {house.LOUD_DIE_STATIC} Static." if state.mission else ""
        screen.append(line(f"Type a number to roll that many.{loud}", tone="dim", indent=2))
        return Preview(screen, confirm=command.suggested or command.dice is None, variants=variants, hopeless=hopeless)
    early = check.purpose == "eject" and state.mission is not None and not state.mission.sent and not state.out
    if early:
        screen.append(
            line("The Hostile Personality is still at large: this abandons the mission.", tone="warn", indent=2)
        )
    return Preview(screen, confirm=early or hopeless, hopeless=hopeless)


def odds_command(scene: Scene[State], parsed: Parsed) -> Screen:
    state = scene.state
    moves: list[Command]
    if parsed.args:
        numbered = parsed.args[0].isdecimal()
        check_allowed(state, c.TakeWay if numbered else c.MakeCheck)
        moves = [(arguments.way if numbered else arguments.check)(scene, parsed)]
        vet(state, moves[0])
    elif allowed(state, c.TakeWay):
        moves = [c.TakeWay(way=way.id) for way in state.ways]
    else:
        check_allowed(state, c.Eject)
        moves = [move for each in ATTRIBUTES if possible(state, move := c.MakeCheck(attribute=each))] or [c.Eject()]
    return [block for move in moves if (check := check_for(state, move)) for block in _odds(scene, check, chosen=False)]


def _odds(scene: Scene[State], check: Check, *, chosen: bool) -> list[Block]:
    state, agent = scene.state, scene.state.agents[check.agent]
    free = chooses_pool(agent, check.attribute)
    rows = []
    for dice in sorted({*range(1, _POOLS + 1), check.dice}) if free else [check.dice]:
        chance = odds(state, check.but(dice=dice))
        shares = (chance.success, chance.past_target, chance.past_maximum, chance.trauma)
        cells = (str(dice), *(percent(float(share)) for share in shares))
        picked = chosen and dice == check.dice
        remark = f"heart about {agent.heart_rate + round(chance.beats)}" + (" <" if picked and free else "")
        rows.append((*(Toned(cell, "strong" if picked else "plain") for cell in cells), Toned(remark, "dim")))
    what = screens.way_label(scene, check.way.id) if check.way else _PURPOSES.get(check.purpose, "A check")
    notes = [title(check.attribute) + (f" {check.bonus:+}" if check.bonus else ""), *["Risky"] * check.risky]
    notes += [f"counting the {title(talent)} die" for talent in fitting_talents(agent, check)[:1]]
    who = f"{agent.name}: " if len(state.agents) > 1 else ""
    return [
        line(f"{who}{what} ({', '.join(notes)}).", indent=2),
        Grid(("dice", "success", "past target", "past max", "trauma", ""), tuple(rows)),
    ]


def _confrontation(scene: Scene[State], command: c.Confront) -> Preview:
    mission, words = scene.state.solo, scene.words
    guesses = len(mission.suspects) * len(mission.places)
    name, place = words[keys.Suspect(command.suspect).name], words[keys.Place(command.place or mission.places[0]).name]
    screen = [line(f"Confront {name}, in {place}.", indent=2)]
    if guesses > 1:
        price = (
            "loses the mission"
            if mission.turns_left <= house.ACCUSATION_TURNS
            else f"costs {house.ACCUSATION_TURNS} turns"
        )
        screen.append(line(f"That is right 1 time in {guesses}. Being wrong {price}.", tone="warn", indent=2))
    return Preview(screen, confirm=guesses > 1)
