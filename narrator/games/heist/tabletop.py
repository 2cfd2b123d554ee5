"""Heist Aces in a browser: the route, the hand, and a task put together by tapping."""

import re
from collections.abc import Sequence

from engine.cards import FACE_DOWN
from engine.heist import commands as c
from engine.heist import edges, keys, suspicion
from engine.heist.answers import fit
from engine.heist.decide import allowed
from engine.heist.legal import legal
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.score import affordable
from engine.heist.state import SUIT_OF, TIERS, TOPICS, Operative, State, approach_of
from narrator.base.text import as_sentence, capital, counted
from narrator.games.heist import previews, prompting, screens
from narrator.games.heist.task_builder import task_panels
from narrator.games.heist.verbs import spell
from narrator.kit.screen import TIE, CardName, CardRow, Cards, Part, Toned, hint, line
from narrator.kit.tabletop import File, Files, Panel, Piece, Sitter, Tabletop, Tap, Tapper, Taps, Track, panel
from narrator.kit.turn import Scene

_FITS = {"clean": Toned("clean", "good"), "cost": Toned("at a cost", "warn"), "fail": Toned("no fit", "dim")}
_REAL_CARD = "Which card is it? As in 7h"


def tabletop(scene: Scene[State], sitter: Sitter) -> Tabletop:
    state, taps = scene.state, Tapper(scene, sitter, spell)
    phases = {"plan": _planning, "run": _running, "task": _answering, "settle": _settling}
    moves = phases.get(state.phase, _afterwards)(taps)
    moves = [*_flashback(taps), *moves, *_plans(taps), *_behind_the_screen(taps), *_other_moves(taps)]
    return Tabletop(moves, _board(scene, sitter.here), _glance(state))


def _glance(state: State) -> list[Piece]:
    if state.phase == "plan":
        return [Track("Findings", state.findings, max(findings_needed(state), state.findings, 1), tone="good")]
    if not state.limit:
        return []
    steps = tuple(suspicion.threshold(state.limit, number + 1) for number in range(len(TIERS) + 1))
    coming = (*TIERS, screens.nemesis(state))[state.consequences].replace("curious", "questions")
    note = "" if state.result else f"{capital(coming)} at {steps[state.consequences]}"
    return [Track("Suspicion", state.suspicion, state.limit, note, steps)]


def _board(scene: Scene[State], here: str) -> list[Panel]:
    state, words = scene.state, scene.words
    piles = f"The GM holds {counted(len(state.gm_hand), 'card')}, and the deck {len(state.deck)}."
    piles += f" You have {counted(state.edges, 'edge')}." * (state.options.rules == "house" and not state.result)
    paid = [line(Toned("Paid: ", "warn"), screens.price_list(state, words))] if state.costs else []
    trouble = [line(Toned("Trouble: ", "bad"), screens.trouble_list(state, words))] if state.consequences else []
    goal = line(as_sentence(words[keys.GOAL]), tone="story")
    route = screens.route(scene, here)
    # An obstacle's number is for typing.
    route = route.but(stops=tuple(stop.but(place=re.sub(rf"^\d+{TIE}", "", stop.place)) for stop in route.stops))
    return [
        *panel("The job", goal, *_glance(state), line(piles, tone="dim"), *paid, *trouble),
        *panel("The route", route),
        *panel("The crew", Files([_sheet(each) for each in state.crew]), folded=len(state.crew) > 2),
    ]


def _sheet(operative: Operative) -> File:
    rows: list[tuple[str, Sequence[Part]]] = []
    for approach, suit in SUIT_OF.items():
        banked = [Toned(f"{count} banked", "dim") for count in [operative.bank.get(suit)] if count]
        held: list[Part] = [*(aspect.text for aspect in operative.aspects_in(suit)), *banked]
        if held:
            rows.append((approach, held))
    rows += [("kept", [CardName(card) for card in operative.score])] * bool(operative.score)
    return File(Tap("", operative.alias), "", tuple(rows))


def _goal_card(taps: Tapper[State]) -> list[Panel]:
    turn_up = Tap("/goal ", "Name the goal's card", main=True, asks=_REAL_CARD)
    return panel("The goal", hint("Deal one card face up."), Taps([turn_up] * taps.sitter.may(c.Go())))


def _planning(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    if state.table[0].card == FACE_DOWN:
        return _goal_card(taps)
    short = findings_needed(state) - state.findings
    advice = "Each piece of legwork turns up a card: one obstacle between you and the prize. "
    advice += f"Find {short} more to begin." if short > 0 else "That is enough. More would pay more, and risk more."
    moves = taps.offered(c.Go(), "Start the run", main=True) if short <= 0 else []
    topics: list[Tap] = []
    if state.findings < MAX_FINDINGS:
        asks = _REAL_CARD * state.options.physical
        moves += taps.offered(c.Legwork(), "Do legwork", main=short > 0, asks=asks)
        topics = [tap for each in TOPICS for tap in taps.offered(c.Legwork(topic=each), each.title(), asks=asks)]
    if state.options.physical:
        moves, topics = ([tap.but(line=tap.line + " " * bool(tap.asks)) for tap in row] for row in (moves, topics))
    return panel("Case the place", hint(advice), Taps(moves), Taps(topics, "Or look into", "row"))


def _running(taps: Tapper[State]) -> list[Panel]:
    return _goal_card(taps) if taps.scene.state.open_obstacles[0].card == FACE_DOWN else task_panels(taps)


def _flashback(taps: Tapper[State]) -> list[Panel]:
    scene, state = taps.scene, taps.scene.state
    if not (state.may_flash_back and taps.sitter.may(c.Flashback())):
        return []
    moves = taps.offered(c.Flashback(), "Flash back", main=True)
    moves += taps.offered(c.Flashback(), "Flash back, in my words", asks="What had you prepared?")
    moves += [Tap("no", "Let the crew go on")] * prompting.prompt(scene).holds
    return panel("You saw that coming", *previews.flashback_odds(state), Taps(moves))


def _plans(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    if not (plans := [move for move in legal(state) if isinstance(move, c.Plan) and taps.sitter.may(move)]):
        return []
    cards = {each.id: each.card for each in state.table}
    names = {move: screens.obstacle_name(taps.scene.words, move.obstacle) for move in plans}
    moves = [
        taps.shown(move, capital(name), asks=f"What is your plan for {name}?").but(card=cards[move.obstacle])
        for move, name in names.items()
    ]
    advice = (
        f"A plan spends an edge, for {edges.PLAN_CARDS} more cards against one obstacle that raise no suspicion. "
        "An edge that you keep can buy a flashback after a failure."
    )
    return panel(f"Lay a plan ({counted(state.edges, 'edge')})", hint(advice), Taps(moves), folded=True)


def _answering(taps: Tapper[State]) -> list[Panel]:
    scene, state = taps.scene, taps.scene.state
    if not (facing := state.facing):
        if state.options.gm == "human":
            return panel("The GM's move", hint("The GM may play a surprise, or pass."), *screens.hand(state))
        turn_up = Tap("/surprise ", "Name the GM's oldest card", main=True, asks=_REAL_CARD)
        return panel("A surprise", Taps([turn_up] * taps.sitter.may(c.PlaySurprise(card=FACE_DOWN))))
    assert state.task is not None
    surprise = state.task.surprise
    name = screens.short_name(
        scene.words, keys.Surprise(surprise.number) if surprise else keys.Obstacle(state.task.obstacle.id)
    )
    against = Tap("", capital(name), (Toned(approach_of(facing).title(), "dim"),), card=facing)
    hand = [Tap("/play ", "Answer with a card", main=True, asks=_REAL_CARD)] * taps.sitter.may(c.Concede())
    if not state.options.physical:
        hand = [
            taps.shown(c.Play(card=card), "", _FITS[fit(card, facing)]).but(card=card)
            if fit(card, facing) != "fail"
            else Tap("", "", (_FITS["fail"],), card=card)
            for card in state.hand
        ]
    return panel(
        "A surprise!" if surprise else "Play a card",
        Taps([against]),
        Taps(hand, f"{state.operative.alias}'s hand", "list" if state.options.physical else "hand"),
        hint("The same suit is a clean success. The same colour, or a joker, succeeds at a cost."),
        Taps(taps.offered(c.Concede(), "Give up this task"), shape="row"),
    )


def _settling(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    assert state.task is not None
    card, kept = state.task.obstacle.card, state.suspicion + state.task.suspicion

    def effect(after: int) -> str:
        lost = f", and {screens.nemesis(state)} comes"
        return f"Suspicion will be {after}{lost * (after >= state.limit)}." if state.limit else ""

    keep = taps.shown(c.Keep(), "Keep the card", effect(kept), main=kept != state.limit)
    give_back = taps.shown(c.Return(), "Return it to the deck", effect(max(0, kept - 1)), main=kept == state.limit)
    won = line(f"{state.operative.alias} has won ", CardName(card), ".")
    return panel("Beaten", won, Taps([keep.but(detail=capital(screens.suit_price(state, card))), give_back]))


def _afterwards(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    open_now = legal(state)
    training = [
        tap.but(suit=SUIT_OF[approach])
        for approach in affordable(state.operative)
        if (move := c.Train(approach=approach)) in open_now
        for tap in taps.offered(move, f"Train a new {approach.title()} aspect")
    ]
    spending = taps.offered(c.Splurge(), "Blow it all on high living") if c.Splurge() in open_now else []
    others = [
        tap
        for who in taps.sitter.own
        if c.ActAs(operative=who) in open_now
        for tap in taps.offered(c.ActAs(operative=who), f"Spend as {state.crew[who].alias}")
    ]
    titles = {"won": "The heist is won", "lost": "The heist is lost"}
    return panel(
        titles.get(state.result or "", "You walked away"),
        Taps([*training, *spending, *others]),
        Taps(taps.offered(c.NextJob(), "Take another job", main=True)),
    )


def _behind_the_screen(taps: Tapper[State]) -> list[Panel]:
    state = taps.scene.state
    if taps.sitter.side != "gm" or state.result:
        return []
    open_now, pieces = legal(state), list[Piece]()
    between_tasks = state.phase in ("plan", "run")
    playable = any(isinstance(move, c.PlaySurprise) for move in open_now) or (between_tasks and state.gm_hand)
    if playable and state.options.physical:
        pieces.append(Taps([Tap("/surprise ", "Play a surprise", asks=_REAL_CARD)]))
    elif playable:
        cards = [taps.shown(c.PlaySurprise(card=card), "", "surprise").but(card=card) for card in state.gm_hand]
        pieces.append(Taps(cards, "The GM's hand", "hand"))
    else:
        pieces.append(Cards((CardRow("The GM's hand", state.gm_hand),)) if state.gm_hand else line("No cards."))
    moves = taps.offered(c.Pass(), "Pass", "No more surprises in this task.", main=True) * (c.Pass() in open_now)
    if state.task and any(answer.cost for answer in state.task.answers) and allowed(state, c.NameCost):
        moves += taps.offered(c.NameCost(), "Name the last cost", asks="What is the price?")
    if between_tasks and state.findings < MAX_FINDINGS and not state.options.physical:
        moves += taps.offered(c.AddObstacle(), "Add an obstacle", asks="What stands in the way?")
    ideas = [Tap(f"/improv {kind}", kind.title()) for kind in ("surprise", "cost", "obstacle")]
    levels = {"Lower": state.suspicion - 1, "Raise": state.suspicion + 1} if state.phase == "run" else {}
    track = [
        taps.shown(c.SetSuspicion(level), name) for name, level in levels.items() if 0 <= level < (state.limit or 0)
    ]
    return panel(
        "Behind the screen", *pieces, Taps(moves), Taps(track, "Suspicion", "row"), Taps(ideas, "Ideas", "row")
    )


def _other_moves(taps: Tapper[State]) -> list[Panel]:
    state, moves = taps.scene.state, list[Tap]()
    if state.phase == "plan":
        moves += taps.offered(c.NameGoal(), "Choose your own goal", asks="What are you after?")
        if state.clock_running:
            moves += taps.offered(c.Pause(), "Pause the clock", "Every 15 minutes of planning gives the GM a card.")
    if state.phase in ("plan", "run"):
        moves += taps.offered(c.Abort(), "Walk away", "The job ends, and pays nothing.")
    return panel("Other moves", Taps(moves), folded=True)
