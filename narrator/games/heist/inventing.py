"""What a model may invent in Heist Aces: the job, its findings and its costs."""

from collections.abc import Callable, Mapping, Sequence

from engine.cards import FACE_DOWN, Card
from engine.chance import Chance
from engine.game import Text
from engine.heist import events as e
from engine.heist import keys
from engine.heist.state import GOAL_ID, State, approach_of
from engine.keys import TITLE, Key, slot
from narrator.games.heist import screens
from narrator.games.heist.beats import beat
from narrator.games.heist.creation import MANNERS
from narrator.games.heist.tables import tables, without_causes
from narrator.kit.turn import Turn
from narrator.kit.understanding import Blank, Inventing, Order

_GOAL = keys.Obstacle(GOAL_ID)
_COMMISSION = {
    "title": Blank("a title of two to five words", 60, "phrase"),
    "target": Blank('what is to be taken, as a short phrase to follow "you steal"', 60, "phrase"),
    "client": Blank("the name of the person who wants it", 40, "phrase"),
    "briefing": Blank("two sentences that name the client and the prize, and say why it is wanted", 320),
    "payoff": Blank("one sentence on what the client does once it is delivered", 200),
    "regret": Blank("one sentence on what becomes of the client if it never comes", 200),
}
_ORDER = {"goal": Blank("the job as an order, in one short sentence that starts with a verb", 120)}
_PLACE = {
    "place": Blank("the name of the place where it is kept", 60, "phrase"),
    "opposition": Blank("the name of the person in charge of security there", 40, "phrase"),
    "setting": Blank("two sentences about that place and that person", 280),
}
_OBSTACLE = {
    "obstacle": Blank('a name for the obstacle, as a short phrase to follow "you face"', 60, "phrase"),
    "description": Blank("one or two sentences that name the obstacle and say why it is in the way", 280),
    "keywords": Blank("five other words that someone might call the obstacle", 120, "keywords"),
}
_COST = {
    "price": Blank('what it costs, as a short phrase to follow "at a cost:"', 60, "phrase"),
    "moment": Blank("one sentence, to the thief as you, on how that happens just as the trouble is over", 200),
    "later": Blank("one sentence, to be read alone some minutes on, that names the price and how it tells", 200),
}


def orders(turn: Turn[State]) -> list[Order]:
    picked = turn.first(e.WordsPicked)
    if picked is None or turn.state.story.scenario:
        return []  # A scenario has its words already.
    if turn.first(e.GoalSet) or picked.beat == "own_goal":
        return [_job(turn, own_goal=picked.beat == "own_goal")]
    # An entry with no name is one that the player has put in their own words.
    drawn = [each for each in turn.state.table if picked.entries.get(keys.Obstacle(each.id).stem)]
    findings = [_finding(turn, each.id, each.card) for each in drawn]
    return findings + [_cost(turn, answered) for answered in turn.all(e.Answered) if answered.cost]


def _known(turn: Turn[State], **more: object) -> dict[str, object]:
    known = {str(key): turn.words[key] for key in (keys.GOAL, keys.PLACE, keys.OPPOSITION)}
    return known | {"setting": turn.words.get(keys.SCENERY) or turn.words[keys.SETTING]} | more


def _unsettled(turn: Turn[State]) -> tuple[str, ...]:
    told = beat(turn)
    return told.unsettled if told else ()


def _manner(card: Card) -> str:
    approach = approach_of(card)
    return "" if approach == "joker" else MANNERS[approach]


def _obstacle_texts(key: keys.Obstacle, filled: Mapping[str, str]) -> list[Text]:
    fields = {key.name: "obstacle", key.finding: "description", key.tags: "keywords"}
    return [Text(field, filled[blank], "model") for field, blank in fields.items()]


def _job(turn: Turn[State], *, own_goal: bool) -> Order:
    state, words, card = turn.state, turn.words, turn.state.table[0].card
    premise = words[keys.GOAL] if own_goal else ""
    # Findings already made belong to the place, so it can change only before the first.
    blanks = _COMMISSION | ({} if premise else _ORDER) | ({} if state.findings else _PLACE)
    guard = {} if card == FACE_DOWN else _OBSTACLE

    def texts(filled: Mapping[str, str]) -> list[Text]:
        written = {Key(name): filled[name] for name in blanks}  # These blanks are named after their keys.
        written[TITLE] = written[TITLE][:1].upper() + written[TITLE][1:]
        if own_goal:
            # That turn tells only the setting, and the player has to hear the rest too.
            written[keys.SCENERY] = filled.get("setting") or words[keys.SETTING]
            parts = (filled["briefing"], written[keys.SCENERY], filled.get("description"))
            written[keys.SETTING] = " ".join(filter(None, parts))
        invented = [Text(key, text, "model") for key, text in written.items()]
        return invented + (_obstacle_texts(_GOAL, filled) if guard else [])

    values = {
        "premise": premise,
        "place": words[keys.PLACE] if state.findings else "",
        # Surprises and consequences still come from this kind's table, so the place has to be of that kind.
        "kind": state.story.kind if state.story.kind in tables().jobs else "",
        "manner": _manner(card) if guard else "",
        "guarded": bool(guard),
    }
    # A client's story may well speak of arrests and alarms, and its two endings of results.
    return Order("job", blanks | guard, texts, values, tells_endings=True)


def _finding(turn: Turn[State], obstacle: int, card: Card) -> Order:
    found, words = turn.first(e.Found), turn.words
    topic = (found.topic or words[keys.TOPIC]) if found else ""

    def texts(filled: Mapping[str, str]) -> list[Text]:
        # The table may have had nothing on the topic that was asked for, and the model was held to it.
        return _obstacle_texts(keys.Obstacle(obstacle), filled) + ([Text(keys.TOPIC, topic)] if topic else [])

    others = [screens.obstacle_name(words, each.id) for each in turn.state.table if each.id != obstacle]
    values = _known(turn, topic=topic, manner=_manner(card), others=others)
    return Order("finding", _OBSTACLE, texts, values, _unsettled(turn))


def _cost(turn: Turn[State], answered: e.Answered) -> Order:
    task, words = turn.state.task, turn.words
    assert task is not None

    def texts(filled: Mapping[str, str]) -> list[Text]:
        key = keys.Cost(answered.cost or 0)
        fields = {key.price: "price", key.text: "moment", key.echo: "later"}
        return [Text(field, filled[blank], "model") for field, blank in fields.items()]

    key = keys.Surprise(answered.surprise) if answered.surprise else keys.Obstacle(task.obstacle.id)
    values = _known(
        turn,
        against=screens.short_name(words, key),
        about=words[key.text if isinstance(key, keys.Surprise) else key.finding],
        # The player spoke before any surprise came.
        intent="" if answered.surprise else words.get(keys.Task(task.number).intent, ""),
        paid=[screens.price(words, number) for number in range(1, answered.cost or 1)][-5:],
    )
    # A surprise may yet make the task fail, so a cost says nothing of how it came out.
    return Order("cost", _COST, texts, values, _unsettled(turn))


def mend(turn: Turn[State], invented: Callable[[Key], bool]) -> list[Text]:
    picked = turn.first(e.WordsPicked)
    if picked and picked.beat == "own_goal" and invented(keys.SETTING) and keys.SCENERY in turn.words:
        # A second goal must not bring back the first one's briefing.
        return [Text(keys.SETTING, turn.words[keys.SCENERY], "model")]
    if picked and picked.beat == "own_goal" and keys.SCENERY in turn.words and not turn.state.findings:
        # The place has changed with the job.
        return [Text(keys.SCENERY, "", "builtin")]
    return [*_mend_task(turn, invented), *_mend_plot(turn, invented)]


def _mend_plot(turn: Turn[State], invented: Callable[[Key], bool]) -> list[Text]:
    """A table's twist and adversary belong to its own client and place."""
    picked, plain, texts = turn.first(e.WordsPicked), tables().anywhere.places[0].adversary, []
    for key in (*picked.facts, *picked.coda) if picked else ():
        group, _, part = key.partition(".")
        if group == "twist" and invented(keys.CLIENT):
            texts.append(Text(key, slot(Key(part)) if part in (keys.PAYOFF, keys.REGRET) else ""))
        elif group == "adversary" and part != "vow" and invented(keys.OPPOSITION):
            texts.append(Text(key, getattr(plain, part, "")))
        elif (step := keys.Consequence.of(key)) and key == step.step and invented(keys.OPPOSITION):
            texts.append(Text(key, without_causes(plain.steps[step.number - 1]) if plain else ""))
        elif (obstacle := keys.Obstacle.of(key)) and key == obstacle.changed and invented(obstacle.name):
            texts.append(Text(key, ""))
    return texts


def _mend_task(turn: Turn[State], invented: Callable[[Key], bool]) -> list[Text]:
    """The engine tells a task from the table entry it drew. An invented obstacle gets lines that name nothing."""
    task, ended = turn.state.task, turn.first(e.TaskEnded)
    costs = [each.cost for each in turn.all(e.Answered) if each.cost and each.surprise is None]
    if task is None or not (ended or costs) or not invented(keys.Obstacle(task.obstacle.id).name):
        return []
    plain = next(each for each in tables().unwritten if each.approach == approach_of(task.obstacle.card))
    texts = []
    if ended:
        earlier = [turn.words.get(keys.Task(number).result) for number in range(1, task.number)]
        lines = plain.failure if ended.outcome == "fail" else plain.success
        texts.append(Text(keys.Task(task.number).result, lines[_unused(turn, lines, earlier)]))
    for number in costs:
        earlier = [turn.words[keys.Cost(each).price] for each in range(1, number)]
        cost = plain.costs[_unused(turn, [each.price for each in plain.costs], earlier)]
        key = keys.Cost(number)
        texts += [Text(key.price, cost.price), Text(key.text, cost.text), Text(key.echo, cost.echo)]
    return texts


def _unused(turn: Turn[State], pool: Sequence[str], earlier: Sequence[str | None]) -> int:
    # A chance of its own: choosing words must never shift a card.
    fresh = [index for index, words in enumerate(pool) if words not in earlier]
    return Chance(turn.depth).pick(fresh or range(len(pool)))


INVENTING = Inventing("A model writes each new job, finding and cost to fit /goal: words.", orders, mend)
