"""Working the case by tapping. All that the board leaves open is offered, so no tap does the player's reasoning."""

from engine.lacuna import commands as c
from engine.lacuna import house
from engine.lacuna.decide import possible
from engine.lacuna.mystery import to_learn
from engine.lacuna.state import Aim, Mission, State
from narrator.base.text import as_sentence, capital, counted, listing
from narrator.games.lacuna import board, naming
from narrator.games.lacuna.roll_taps import agent_for, attempt, drafted, offer
from narrator.kit.screen import hint, line
from narrator.kit.tabletop import Panel, Piece, Tap, Tapper, Taps, panel

_PIECES = {"account": "their account", "haunts": "their haunts", "log": "the log", "place": "whether it could be there"}
_ORDERS = (
    "Work out which suspect is Hostile, and where it hides. Accuse it before the turns run out. Try something here, "
    "follow a lead, or say an idea of your own."
)
_LATE = 2  # With so few turns left, the accusation is kept in sight.


def around(taps: Tapper[State], scene: list[Panel]) -> list[Panel]:
    """The scene's own moves among those of the case. The accusation rises as its time comes."""
    if not _is_open(taps):
        return scene
    mission, leads, accusation = taps.scene.state.solo, _leads(taps), _accusation(taps)
    if mission.scenes < house.CONFRONT_FROM_SCENE:
        return [*(panel("Your orders", hint(_ORDERS)) if mission.scenes == 1 else []), *scene, *leads, *accusation]
    return [*accusation, *scene, *leads] if mission.turns_left <= _LATE else [*scene, *accusation, *leads]


def _is_open(taps: Tapper[State]) -> bool:
    state = taps.scene.state
    return state.phase == "search" and not state.pending and taps.sitter.may(c.Deduce())


def _aims(mission: Mission) -> list[Aim]:
    return mission.aims(mission.places)


def _followed(taps: Tapper[State]) -> Aim | None:
    if isinstance(move := drafted(taps), c.Question):
        return Aim(suspect=move.suspect)
    state = taps.scene.state
    return next((aim for aim in _aims(state.solo) if taps.spell(state, c.Visit(aim)) == taps.sitter.draft), None)


def _label(taps: Tapper[State], aim: Aim) -> str:
    return capital(naming.name_of(taps.scene.words, aim).removeprefix("the " * bool(aim.place)))


def lead(taps: Tapper[State], aim: Aim) -> Tap:
    """A suspect's or a place's name. A tap on it shows what can be done about them."""
    mission, name = taps.scene.state.solo, _label(taps, aim)
    if not (mission.is_a_case and _is_open(taps) and aim in _aims(mission)):
        return Tap("", name)
    return taps.drafting(c.Visit(aim), name, chosen=aim == _followed(taps))


def _leads(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    if not state.solo.is_a_case:
        return []
    aims, followed = _aims(state.solo), _followed(taps)
    pieces: list[Piece] = []
    for label, row in (("Suspects", [a for a in aims if a.suspect]), ("Hiding places", [a for a in aims if a.place])):
        pieces.append(Taps([lead(taps, aim) for aim in row], label, "row"))
        pieces += _following(taps, followed) if followed and followed in row else []
    return panel("Follow a lead", *pieces)


def _following(taps: Tapper[State], aim: Aim) -> list[Piece]:
    mission, name = taps.scene.state.solo, naming.name_of(taps.scene.words, aim)
    if aim.place:
        going = offer(taps, c.Visit(aim), f"Go to {name}", "Takes a turn. Then you can search it.")
    else:
        gain = "can question them" if mission.has_met(aim.suspect) else "see their marks, and can question them"
        going = offer(taps, c.Visit(aim), f"Visit {name}", f"Takes a turn. You {gain}.")
    pieces: list[Piece] = [Taps(going)] * bool(going)
    if aim.suspect and (told := to_learn(mission, aim, "testimony")):
        turns = "Takes a turn" if aim == mission.here else "Takes 2 turns, with the visit"
        question = c.Question(suspect=aim.suspect, agent=agent_for(taps))
        pieces += attempt(taps, question, f"Question {name}", f"{turns}. Gets {_PIECES[told[0]]}.")
    if filed := to_learn(mission, aim, "record"):
        gain = f"Gets {listing(_PIECES[each] for each in filed)}."
        asking = offer(taps, c.AskControl(aim=aim), f"Ask Control about {name}", gain)
        pieces += [Taps(asking)] * bool(asking)
    return pieces or [hint(as_sentence(f"Nothing more can be learnt about {name} just now"))]


def _accusation(taps: Tapper[State]) -> list[Panel]:
    """Nobody is named until the player names them."""
    state = taps.scene.state
    mission, price = state.solo, house.DEDUCTION_STATIC[state.options.difficulty]
    gain = f"Be told the next thing that follows, {f'for Static +{price}' if price else 'free'}."
    stuck = Taps(offer(taps, c.Deduce(), "Think it through", gain) * mission.is_a_case)
    if not possible(state, c.Confront(suspect=mission.suspects[0])):
        early = hint(f"Your warrant is good from scene {house.CONFRONT_FROM_SCENE}. This is scene {mission.scenes}.")
        return panel("Name the Hostile", early, stuck, folded=True)
    named = move if isinstance(move := drafted(taps), c.Confront) else None
    who = [
        taps.drafting(
            c.Confront(suspect=each, place=named.place if named else None),
            _label(taps, Aim(suspect=each)),
            chosen=named is not None and named.suspect == each,
        )
        for each in mission.suspects
    ]
    pieces: list[Piece] = [Taps(who, "Who is it?", "row"), *(_accusing(taps, named) if named else [])]
    left = [line(f"{capital(counted(mission.turns_left, 'turn'))} left to accuse somebody.", tone="bad")]
    settled = len(mission.suspects) * len(mission.places) == 1
    late = mission.turns_left <= _LATE
    return panel("Name the Hostile", *left * late, *pieces, stuck, folded=not (late or settled or named))


def _accusing(taps: Tapper[State], named: c.Confront) -> list[Piece]:
    state, words = taps.scene.state, taps.scene.words
    mission = state.solo
    if len(mission.places) == 1:
        named = named.but(place=mission.places[0])
    where = [
        taps.drafting(named.but(place=each), _label(taps, Aim(place=each)), chosen=each == named.place)
        for each in mission.places
    ]
    pieces: list[Piece] = [Taps(where, "Where does it hide?", "row")]
    if named.place:
        terms = " ".join(filter(None, (capital(board.capture_terms(state)), board.price_of_error(mission))))
        accuse = taps.offered(named, f"Accuse {naming.name_of(words, Aim(suspect=named.suspect))}", main=True)
        pieces += [hint(terms), Taps(accuse)]
    return pieces
