"""What a move risks, shown before it is made."""

from engine.game import Command
from engine.lacuna import commands as c
from engine.lacuna import house, keys
from engine.lacuna.agent import ATTRIBUTES, title
from engine.lacuna.decide import allowed, check_allowed, possible, vet
from engine.lacuna.moves import rest_turns
from engine.lacuna.mystery import to_learn
from engine.lacuna.odds import odds
from engine.lacuna.outcomes import idea_source
from engine.lacuna.pools import MAX_DICE, TARGET, check_for, chooses_pool, fitting_talents, pool_static
from engine.lacuna.state import Aim, Check, State
from engine.refusal import Refusal
from narrator.base.text import capital, counted
from narrator.games.lacuna import arguments, board, naming, readiness, screens
from narrator.kit.game import Preview
from narrator.kit.parsing import Parsed
from narrator.kit.screen import Block, Grid, Screen, Toned, line, percent
from narrator.kit.turn import Scene

_POOLS = 9  # So many rows show all that a pool can do.
_LONG_SHOT = 0.25
_PURPOSES = {
    "control": "Ask Control",
    "requisition": "Requisition",
    "eject": "Eject",
    "idea": "Your own idea",
    "question": "Question",
}
_PIECES = {"account": "an account", "haunts": "their haunts", "log": "the log", "place": "whether it could be there"}


def preview(scene: Scene[State], command: Command) -> Preview | None:
    state = scene.state
    vet(state, command)
    if isinstance(command, c.Confront):
        return _confrontation(scene, command)
    if isinstance(command, c.Rest):
        return Preview(
            [line(f"A rest here takes {counted(rest_turns(state), 'turn')}: heart -{house.REST}.", indent=2)]
        )
    if isinstance(command, c.Visit):
        return Preview([_going(scene, command.aim)])
    if isinstance(command, c.Leave):
        return Preview([line(f"Leaving takes no turn, and the new scene adds {house.SCENE_STATIC} Static.", indent=2)])
    if isinstance(command, c.Deduce):
        price = house.DEDUCTION_STATIC[state.options.difficulty]
        return Preview([line(f"If anything more follows, being told adds {price} Static.", indent=2)] * bool(price))
    if not (check := check_for(state, command)):
        return None
    screen = _odds(scene, check, chosen=True)
    if check.purpose == "idea" and state.phase == "search":
        kinds = to_learn(state.solo, check.aim, idea_source(state.solo, check)) if check.aim else []
        finds = _PIECES[kinds[0]] if kinds else "a clue"
        screen.append(line(f"It finds {finds}. If it fails: lose a turn.", tone="dim", indent=2))
    if isinstance(command, c.Question) and (aim := Aim(suspect=command.suspect)) != state.solo.here:
        screen.insert(0, _going(scene, aim))
    if check.item == "sedative":
        net, heart = readiness.sedative_net(state, check), state.agents[check.agent].heart_rate
        after = max(heart - net, state.agents[check.agent].resting)
        effect = f"If granted: heart -{house.SEDATIVE} after this roll's own dice, so from {heart} to about {after}."
        screen.append(line(effect, indent=2))
    hopeless = odds(state, check).success == 0
    if isinstance(command, c.Attempt) and chooses_pool(state.agents[check.agent], check.attribute):
        variants = {str(n): command.but(dice=n) for n in range(1, MAX_DICE + 1)}
        loud = f" Each die past {house.QUIET_POOL} adds {house.LOUD_DIE_STATIC} Static."
        loud *= bool(pool_static(state, check.but(dice=MAX_DICE)))
        screen.append(line(f"Type a number to roll that many.{loud}", tone="dim", indent=2))
        return Preview(screen, confirm=command.suggested or command.dice is None, variants=variants, hopeless=hopeless)
    if check.purpose == "capture" and odds(state, check).success < _LONG_SHOT:
        advice = "That needs the dice of the target range." + " Get your pulse down first." * any(
            way.perk for way in state.ways
        )
        advice = readiness.way_out(state) or advice
        return Preview([*screen, line(advice, tone="warn", indent=2)], confirm=True, hopeless=hopeless)
    early = check.purpose == "eject" and state.mission is not None and not state.mission.sent and not state.out
    if early:
        screen.append(
            line("The Hostile Personality is still at large: this abandons the mission.", tone="warn", indent=2)
        )
    return Preview(screen, confirm=early or hopeless, hopeless=hopeless)


def _going(scene: Scene[State], aim: Aim) -> Block:
    left = scene.state.solo.turns_left - 1
    return line(f"Going to {naming.name_of(scene.words, aim)} takes a turn, leaving {left}.", indent=2)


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
    fewest = max(1, (TARGET - check.bonus) // 5) if check.purpose == "capture" else 1
    for dice in sorted({*range(fewest, fewest + _POOLS), check.dice}) if free else [check.dice]:
        chance = odds(state, check.but(dice=dice))
        shares = (chance.success, chance.past_target, chance.past_maximum, chance.trauma)
        cells = (str(dice), *(percent(float(share)) for share in shares))
        picked = chosen and dice == check.dice
        remark = f"heart about {agent.heart_rate + round(chance.beats)}" + (" <" if picked and free else "")
        rows.append((*(Toned(cell, "strong" if picked else "plain") for cell in cells), Toned(remark, "dim")))
    what = screens.way_label(scene, check.way.id) if check.way else _PURPOSES.get(check.purpose, "A check")
    if check.aim and not check.way:
        about = check.purpose != "question" or check.topic == "haunts"
        what += f"{' about' * about} {naming.name_of(scene.words, check.aim)}"
    notes = [title(check.attribute) + (f" {check.bonus:+}" if check.bonus else ""), *["Risky"] * check.risky]
    notes += [f"counting the {title(talent)} die" for talent in fitting_talents(agent, check)[:1]]
    who = f"{agent.name}: " if len(state.agents) > 1 else ""
    return [
        line(f"{who}{what} ({', '.join(notes)}).", indent=2),
        Grid(("dice", "success", "past target", "past max", "trauma", ""), tuple(rows)),
    ]


def _confrontation(scene: Scene[State], command: c.Confront) -> Preview:
    mission, words = scene.state.solo, scene.words
    name = words[keys.Suspect(command.suspect).name]
    if not command.place and len(mission.places) > 1:
        raise Refusal(
            f"Say where {name} hides, as in /confront {command.suspect} at PLACE: {naming.places_left(scene)}."
        )
    place, price = words[keys.Place(command.place or mission.places[0]).name], board.price_of_error(mission)
    terms = capital(board.capture_terms(scene.state))
    screen = [line(f"Confront {name}, in {place}.", indent=2), line(terms, indent=2, hang=2)]
    warning = readiness.warning(scene.state)
    screen += [line(each, tone="warn", indent=2, hang=2) for each in (*warning, price) if each]
    # With nothing left to do first, the accusation is the only move, and Enter has to be able to make it.
    unwise = readiness.remedy(scene.state) is not None
    screen += [line("Say yes to accuse all the same.", tone="dim", indent=2)] * unwise
    return Preview(screen, confirm=bool(warning or price), unwise=unwise)
