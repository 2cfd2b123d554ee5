"""The mechanics of a turn, in as few lines as will do."""

from engine.game import Event
from engine.heist import events as e
from engine.heist import keys
from engine.heist.edges import PLAN_CARDS
from engine.heist.state import State, approach_of
from engine.keys import TITLE
from narrator.base.text import as_sentence, counted
from narrator.games.heist import screens
from narrator.kit.screen import GAP, Block, CardName, Part, Screen, Toned, line
from narrator.kit.turn import Turn

_OUTCOMES = {
    "clean": Toned("CLEAN SUCCESS.", "good"),
    "cost": Toned("SUCCESS AT A COST.", "warn"),
    "fail": Toned("FAILURE.", "bad"),
}
_ENDINGS = {
    "goal": Toned("THE HEIST IS WON.", "good"),
    "swat": Toned("SWAT ARRIVES. THE HEIST IS LOST.", "bad"),
    "no_cards": Toned("THERE IS NO CARD LEFT TO DRAW. THE HEIST IS LOST.", "bad"),
    "walked_away": Toned("YOU WALK AWAY.", "warn"),
}
_DRAWS = {
    "clock": "Planning has dragged on: the GM draws {}.",
    "difficulty": "The GM starts with {} more.",
    "reshuffle": "The GM draws {} for the reshuffle.",
}


def report(turn: Turn[State]) -> Screen:
    state, words = turn.state, turn.words
    screen: list[Block] = []
    if turn.first(e.CrewFormed):
        screen += [*(block for operative in state.crew for block in screens.sheet(operative)), GAP]
    picked = turn.first(e.WordsPicked)
    if turn.first(e.JobBegan) or (picked and picked.beat == "own_goal"):
        screen.append(line(words[TITLE].upper(), tone="strong"))
    if picked and (state.phase == "plan" or turn.first(e.GoalTurned) or picked.beat == "finding"):
        described = [obstacle for obstacle in state.table if keys.Obstacle(obstacle.id).stem in picked.entries]
        screen += [screens.obstacle_line(words, obstacle) for obstacle in described]
    if turn.first(e.RunBegan):
        screen.append(screens.table_cards(state))
    parts = [part for event in turn.events if (said := _said(turn, event)) for part in (*said, " ")]
    for reason, text in _DRAWS.items():
        if count := sum(drew.reason == reason for drew in turn.all(e.GmDrew)):
            parts.append(text.format(counted(count, "card")) + " ")
    if picked and picked.beat == "finding" and state.phase == "run" and not turn.first(e.Found):
        parts.append("The GM's call: new words for an obstacle.")
    elif picked and len(turn.events) == 1 and state.costs:
        parts.append(f"The price: {as_sentence(words[keys.Cost(state.costs).price])}")
    return [*screen, line(*parts, indent=2)] if parts else screen


def _said(turn: Turn[State], event: Event) -> list[Part]:
    state, words = turn.state, turn.words
    match event:
        case e.ClockSet(running=False) if turn.before.clock_running and state.phase == "plan":
            return [f"The clock is paused at {counted(event.seconds // 60, 'minute')}."]
        case e.RunBegan():
            limit = f", and {screens.nemesis(state)} comes at suspicion {event.limit}"
            return [f"The run is on{limit * bool(event.limit)}."]
        case e.SteppedUp():
            return [f"You are {state.operative.alias}."]
        case e.Reshuffled():
            return [Toned("The deck has run out, and the discards are shuffled in.", "warn")]
        case e.Kept():
            return [CardName(event.card), " kept."]
        case e.Returned():
            return [CardName(event.card), " goes back into the deck."]
        case e.SuspicionSet(by_gm=True):
            return [f"The GM's call: suspicion {event.before} → {event.after}."]
        case e.SuspicionSet() if event.after == event.before:
            return [f"Suspicion stays at {event.after}."]
        case e.SuspicionSet():
            return [f"Suspicion {event.before} → {event.after}."]
        case e.ConsequenceCame():
            name = words[keys.Consequence(event.number).name]
            return [Toned("Consequence:", "bad"), f" {name}.", "" if state.result else " The GM draws a card."]
        case e.JobEnded(reason="swat") if state.story.scenario:
            return [Toned("YOU ARE CAUGHT. THE HEIST IS LOST.", "bad")]
        case e.JobEnded():
            return [_ENDINGS[event.reason]]
        case e.Spent() | e.Trained():
            return _spending(state, event)
    return _task(turn, event)


def _edges_left(state: State) -> str:
    return f"{counted(state.edges, 'edge')} left."


def _spending(state: State, event: e.Spent | e.Trained) -> list[Part]:
    alias = state.crew[event.operative].alias
    if isinstance(event, e.Trained):
        return [f"{alias} gains {event.aspect.approach.title()} aspect {event.aspect.id}: {event.aspect.text}."]
    if event.on == "nothing":
        return [f"{alias} loses ", *screens.card_list(event.cards), "."]
    return [f"{alias} blows every card."] if event.on == "high_living" else []


def _task(turn: Turn[State], event: Event) -> list[Part]:
    state, words = turn.state, turn.words
    match event:
        case e.TaskBegan():
            operative = state.crew[event.operative]
            name, aspects = screens.obstacle_name(words, event.obstacle), screens.aspect_list(operative, event.aspects)
            if event.flashback:
                return [Toned("Flashback:", "strong"), f" {operative.alias} tries {name} again. {_edges_left(state)}"]
            planned = any(each.planned for each in turn.before.table if each.id == event.obstacle)
            return [f"{operative.alias} takes on {name} with {aspects}{screens.extras(state, event.help, planned)}."]
        case e.Planned():
            name = screens.obstacle_name(words, event.obstacle)
            return [f"A plan for {name}: {PLAN_CARDS} quiet cards on the next try. {_edges_left(state)}"]
        case e.Found(by_gm=True):
            return ["The GM's call: a new obstacle."]
        case e.HandDrew() if state.options.physical:
            return [Toned(f"Draw {counted(len(event.cards), 'card')}.", "strong")]
        case e.HandDrew():
            return ["Drawn: ", *screens.card_list(event.cards), "."]
        case e.Answered() if event.cost:
            price = screens.price(words, event.cost)
            drew = " The GM draws a card." if any(drew.reason == "cost" for drew in turn.all(e.GmDrew)) else ""
            return [CardName(event.card), " answers ", CardName(event.against), f" at a cost: {price}.{drew}"]
        case e.Answered():
            return [CardName(event.card), " answers ", CardName(event.against), " cleanly."]
        case e.SurprisePlayed() | e.SurpriseMet() | e.SurpriseAnnounced():
            name = screens.short_name(words, keys.Surprise(event.number))
            approach = approach_of(event.card).title()
            later = " The GM's call: it is answered in the next task." * isinstance(event, e.SurpriseAnnounced)
            return [Toned("Surprise:", "warn"), " ", CardName(event.card), f", {name} ({approach}).{later}"]
        case e.GmPassed():
            return ["The GM passes."]
        case e.TaskEnded(unanswered=str(card)):
            why: list[Part] = ["You concede."] if event.conceded else ["Nothing in hand fits ", CardName(card), "."]
            return [*why, " ", _OUTCOMES["fail"]]
        case e.TaskEnded():
            return [_OUTCOMES[event.outcome]]
    return []
