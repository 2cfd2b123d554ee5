"""Reading a plain sentence, a bare card or a bare id as a move."""

import re
from typing import Any

from engine.cards import JOKER, Card
from engine.game import Command
from engine.heist import commands as c
from engine.heist import keys
from engine.heist.answers import fit
from engine.heist.edges import check_flashback, check_plan
from engine.heist.legal import legal
from engine.heist.plan import MAX_FINDINGS, findings_needed
from engine.heist.score import affordable
from engine.heist.state import SUIT_OF, TOPICS, State
from narrator.base.matching import stems
from narrator.base.schemas import Shape, list_of, one_of
from narrator.base.text import counted, excerpt, listing
from narrator.base.word_vectors import likeness
from narrator.games.heist import screens
from narrator.games.heist.amending import amend, aspect_in
from narrator.games.heist.aspects import NAME, TAG
from narrator.games.heist.setting_out import other_job, sets_out
from narrator.games.heist.tables import keywords, stock_crew
from narrator.games.heist.task_reading import WALKING_AWAY, TaskWords, as_task, read_task, relief, says
from narrator.kit.parsing import as_card, number
from narrator.kit.sentence import MAX_WORDS, Sentence, contest
from narrator.kit.turn import Scene
from narrator.kit.understanding import Question, Reader, Reading, by_name

_DESCRIPTION = 160
_SUITS = {"S": "spade", "C": "club", "D": "diamond", "H": "heart"}
_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = dict(zip(("A", *map(str, range(2, 11)), "J", "Q", "K"), _RANK_WORDS.split(), strict=True))
_CLAUSE = re.compile(r"(?<=[,.;:!?]) | (?=(?:and|but|so|not) )")
_FLASHBACK = re.compile(r"\bflash ?back\b(?: to)?\W*", re.IGNORECASE)
_EDGE = re.compile(
    r"(?:^|\b(?:spend|burn|us|put|cash|blow|play)\w*(?: in)? "
    r"(?:an?|one|another|(?:one of )?(?:my|our|those|the(?= edges))(?: \w+)?) )edges?(?: things?)?"
    r"(?:$|[:,.!]| (?:on|for|into|against) (?P<named>[^:,.;]*)[:,.;]?| (?:to|here|now|so|and|by)\b)\W*",
    re.IGNORECASE,
)
_SHORT_NAME = 5


def weigh(scene: Scene[State], sentence: str) -> Reading:
    state = scene.state
    if state.phase in ("plan", "run") and (spent := _spending(scene, sentence)):
        return spent
    if wish := other_job(scene, sentence):
        return wish
    if state.phase == "run":
        return read_task(scene, sentence)
    said = Sentence(sentence, [*keywords().topics.values(), *keywords().moves.values()])
    phases = {"plan": _planning, "task": _answering, "settle": _settling}
    return phases.get(state.phase, _afterwards)(scene, said)


def _spending(scene: Scene[State], sentence: str) -> Reading | None:
    """An edge buys a flashback straight after a failure, and a plan at any other time."""
    state, edge, flashback = scene.state, _EDGE.search(sentence), _FLASHBACK.search(sentence)
    asked = edge or (flashback if state.phase == "run" else None)
    if not (asked or (state.may_flash_back and says(Sentence(sentence), "earlier"))):
        return None
    named = (edge and edge["named"]) or ""
    words = sentence
    if asked and len(named.split()) <= _SHORT_NAME:
        words = max(sentence[asked.end() :], sentence[: asked.start()] * (not named), key=len).strip(" ,")
    plan = _edge(scene, named, words or sentence) or _edge(scene, sentence, sentence)
    elsewhere = named and isinstance(plan, c.Plan) and state.task and plan.obstacle != state.task.obstacle.id
    if state.may_flash_back and not elsewhere:
        return Reading(c.Flashback(words=words), plain=True)
    if not state.edges or (flashback and not edge and not (plan and says(Sentence(sentence), "earlier"))):
        check_flashback(state)
    if not isinstance(plan, c.Plan):
        example = screens.obstacle_name(scene.words, state.table[-1].id)
        return Reading(None, remark=f"An edge goes on one obstacle. Say which, as in: I spend an edge on {example}.")
    check_plan(state, plan)
    remark = "A flashback follows a failure, so I take that as a plan." if flashback else ""
    return Reading(plan.but(words=words), remark=remark, plain=True)


def _edge(scene: Scene[State], named: str, words: str) -> Command | None:
    state = scene.state
    if named.isdecimal():
        return c.Plan(number(named, "an obstacle's id"), words=words)
    if not (words and state.edges and state.phase in ("plan", "run")):
        return None
    scores = contest(TaskWords(scene, named or words).pointing)
    near = next((each.id for each in state.table if keys.Obstacle(each.id).stem == scene.near), None)
    best = max(scores, key=lambda each: scores[each])
    # A plan that names nothing is for whatever was just being talked about.
    points = not named and (len(words.split()) < 9 or re.search(r"\b(?:him|her|them|it)\W*$", words))
    chosen = best if scores[best] >= TAG else near if points else None
    if not named and sum(score >= NAME for score in scores.values()) > 1:
        return None  # It puts the obstacles in order, or shares them out.
    taken = not named and any(each.planned for each in state.table if each.id == chosen)
    return c.Plan(chosen, words=words) if chosen and not taken else None


def _answering(scene: Scene[State], said: Sentence) -> Reading:
    state, facing, clauses = scene.state, scene.state.facing, _CLAUSE.split(said.text)[:MAX_WORDS]
    fits = [move.card for move in legal(state) if isinstance(move, c.Play)]
    hand = fits if state.options.physical else [*fits, *(each for each in state.hand if each not in fits)]
    scores, told = dict.fromkeys(hand, 0), []
    for clause in clauses:
        heard = Sentence(clause)
        named = _cards_named(state, heard, hand)
        for each, marks in named.items():
            scores[each] += -marks if says(heard, "spare") else marks
        told += [clause] * (not (any(named.values()) or says(heard, "cards")))
    words = re.sub(r"^(?:and|but|so) ", "", " ".join(told)).rstrip(",;:")
    words = words if len(words.split()) > 4 or len(told) == len(clauses) else ""
    card = max(hand, key=lambda each: scores[each], default=None)
    score = scores[card] if card else 0
    if facing and score < 3 and (says(said, "concede") or (said.places("fold") and len(said.words) < 4)):
        return Reading(c.Concede(), plain=True)
    if not (facing and card and fits) or (state.options.physical and score < 3):
        return Reading(None, remark="The cards are out, so they decide now: name one to play, or concede.")
    if score >= 3 and card in fits:
        return Reading(c.Play(card, words=words), plain=True)
    # With none named, the best of them says whether the deed works.
    best = card if card in fits else fits[0]
    cost = "cleanly" if fit(best, facing) == "clean" else "at a cost"
    remark = f"That is {best}" if score > 0 and card == best else f"Your best card for that is {best}"
    barred = f"{card} is the wrong colour to answer {facing}. " * (score > 0 and card != best)
    return Reading(c.Play(best, words=words), remark=f"{barred}{remark}, which does it {cost}.", plain=score > 0)


def _cards_named(state: State, said: Sentence, hand: list[Card]) -> dict[Card, int]:
    """A card in full scores 3 or more, and each thing said of it 1."""
    parts = re.findall(r"[\w♠♣♦♥]+", said.text.lower())[:MAX_WORDS]
    # In a sentence these are words, not aces.
    starts = [n for n, part in enumerate(parts) if part not in ("as", "ah", "ad")]
    full = {as_card(" ".join(parts[n : n + size])) for n in starts for size in (1, 2, 3)}
    # "The nine" is a card, and "nine days" is not.
    nouns = {
        word.removesuffix("s")
        for before, word, after in zip(["", *parts], parts, [*parts[1:], ""], strict=False)
        if (before in ("the", "my", "a", "an", "her", "his", "of", "play", "use") or len(parts) < 4)
        and (word != "a" and (after in ("", "of", "one", "card", "down") or before))
    }
    ranked = sorted((each for each in hand if each != JOKER), key=lambda each: list(_RANKS).index(each[:-1]))
    picks = [("low", ranked[:1]), ("high", ranked[-1:]), ("joker", [JOKER])]
    hinted = [card for cue, cards in picks if len(parts) < 9 and says(said, cue) for card in cards]
    for card, nth in zip(state.hand, ("first", "second", "third", "fourth", "fifth"), strict=False):
        hinted += [card] * bool(said.places(f"{nth}-one {nth}-card") or parts[-1:] == [nth])

    def marks(card: Card) -> set[str]:
        rank, suit, colour = card[:-1], card[-1], "red" if card[-1] in "DH" else "black"
        return set() if card == JOKER else {rank.lower(), _RANKS[rank], _SUITS[suit], colour}

    return {card: 3 * (card in full) + len(marks(card) & nouns) + hinted.count(card) for card in hand}


def _settling(scene: Scene[State], said: Sentence) -> Reading:
    def lean(suffix: str) -> float:
        """Toward keeping. Of two cues that are as strong, the first leads."""
        found = (said.listed_in(keywords().moves.get(move + suffix, "")) for move in ("keep", "return"))
        keep, back = (sum(weight * 0.99**at for at, weight in each.items()) for each in found)
        return keep - back

    if plain := lean(""):
        return Reading(c.Keep() if plain > 0 else c.Return(), plain=True)
    loose = 0 if "?" in said.text else lean("-loosely")
    of_the_card = len(said.words) < 7 or said.places(f"card deck suspicion {_RANK_WORDS} {' '.join(_SUITS.values())}")
    if not (loose and of_the_card) and (deed := read_task(scene, said.text)).command and (deed.aimed or deed.earned):
        first = f"First, the beaten obstacle's card. I would keep it, or you can return it{relief(scene.state)}."
        return Reading(c.Keep(), remark=first, earned=deed.earned, aimed=deed.aimed, waits=True)
    if loose:
        remark = "That keeps the card, for training." if loose > 0 else f"That returns the card{relief(scene.state)}."
        return Reading(c.Keep() if loose > 0 else c.Return(), remark=remark, plain=bool(of_the_card))
    asking = f"First settle the beaten obstacle's card: say keep it, for training, or return it{relief(scene.state)}."
    return Reading(None, remark=asking)


def _afterwards(scene: Scene[State], said: Sentence) -> Reading:
    state, words = scene.state, aspect_in(said.text)
    named = [each for each in SUIT_OF if said.places(each)]
    suited = [each for each, suit in SUIT_OF.items() if said.places(_SUITS[suit])]
    splurges = says(said, "splurge") and not named
    trains = (says(said, "train") or (named and (words or len(said.words) < 4)) or (suited and words)) and not splurges
    if not (trains or splurges):
        if says(said, "next"):
            remark = "" if said.places("next another again new") else "That starts the next job."
            return Reading(c.NextJob(), remark=remark, plain=True)
        left = (
            "You can train, splurge, or take the next job." if state.result == "won" else "You can take the next job."
        )
        return Reading(None, remark=f"This job is over. {left}")
    if state.result != "won":
        return Reading(None, remark="Only a won heist pays. Say next job, and banked cards will keep.", plain=True)
    crew = [(at, who) for who, each in enumerate(state.crew) for at in said.naming(each.alias, loosely=False)]
    who = min(crew)[1] if crew and not (splurges and min(crew)[0]) else state.acting
    alias, can = state.crew[who].alias, affordable(state.crew[who])
    titles = listing((each.title() for each in can), "or")
    wanted = [each for each in named or suited or can if each in can]
    if trains and not wanted:
        instead = f"of that suit, but can train {titles}" if can else "of any one suit to train"
        return Reading(None, remark=f"{alias} has too few cards {instead}.", plain=True)
    if who != state.acting:
        return Reading(c.ActAs(operative=who), remark=f"{alias} steps up first. Then say that again.", plain=True)
    if splurges:
        return Reading(c.Splurge(), remark="That spends every card." * (not said.places("splurge blow")), plain=True)
    if len(wanted) > 1 and not words:
        return Reading(None, remark=f"Say which to train: {titles}.", plain=True)
    approach = max(wanted, key=lambda each: _akin(words, each))
    remark = f"A new {approach.title()} aspect for {alias}{': ' * bool(words)}{words}." * bool(words or not named)
    return Reading(c.Train(approach, words=words), remark=remark, plain=True)


def _akin(words: str, approach: str) -> float:
    stock = (each.text for each in stock_crew().aspects if each.approach == approach)
    return max(likeness(words, each) for each in (keywords().approaches.get(approach, ""), *stock))


def _planning(scene: Scene[State], said: Sentence) -> Reading:
    state = scene.state
    topics = {topic: len(said.places(keywords().topics.get(topic, ""))) for topic in TOPICS}
    topic = max(TOPICS, key=lambda topic: topics[topic])
    if says(said, "abort") and not topics[topic]:
        return Reading(c.Abort(), remark=WALKING_AWAY, plain=True)
    needed = findings_needed(state) - state.findings
    # "I go in as a cleaner and count the doors" is legwork, and "I go in tonight" is not.
    scouting = topics[topic] or says(said, "legwork") or says(said, "more") or said.places("as")
    going = says(said, "done") or ("go" in said.words[:1] + said.words[-1:] and len(said.words) < 3)
    if going or (says(said, "go") and not scouting) or state.findings == MAX_FINDINGS:
        short = f"Not yet: the job needs {counted(needed, 'more finding')}. Say how you case the place."
        return Reading(c.Go(), plain=True) if needed <= 0 else Reading(None, remark=short, aimed=True)
    if needed <= 0 and sets_out(scene, said.text):
        return Reading(c.Go(), remark="That starts the run, and ends the legwork.", aimed=True)
    legwork = c.Legwork(topic=topic if topics[topic] else None, by=True, words=said.text)
    if said.words[:1] in (["the"], ["there"], ["a"]) and topics[topic] and len(said.words) > 3:
        # "I watch the guards" is legwork to be done; "The guards change at ten" is its finding.
        return Reading(legwork.but(by=False), remark="That would be an obstacle, in your own words.")
    doing = (
        said.is_first_person
        or topics[topic]
        or says(said, "legwork")
        or says(said, "more")
        or any(said.naming(each.alias) for each in state.crew)
    )
    if not doing and len(said.words) < 4:
        return Reading(
            None, sure=False, remark="You are casing the place. Say how you find something out, or ask me anything."
        )
    if state.options.physical:
        return Reading(None, remark=f"Draw a card for it, and name it: /legwork 7H by: {said.text}")
    return Reading(
        legwork,
        remark="That is legwork: a card says what you find out.",
        aimed=bool(topics[topic]) or says(said, "legwork"),
        plain=says(said, "more") and len(said.words) < 6,
    )


def _pockets(scene: Scene[State], thing: str) -> bool:
    """Not the prize, and nothing that is itself in the way."""
    names = (scene.words[keys.Obstacle(each.id).name] for each in scene.state.table)
    return stems(thing).isdisjoint(stems(scene.words[keys.TARGET], "prize")) and not any(
        stems(thing) >= stems(name) for name in names
    )


def _differ(one: Reading, other: Reading) -> bool:
    first, second = one.command, other.command
    if isinstance(first, c.Attempt) and isinstance(second, c.Attempt):
        return first.obstacle != second.obstacle and one.aimed and other.aimed
    if isinstance(first, c.Legwork) and isinstance(second, c.Legwork):
        return bool(first.topic and second.topic and first.topic != second.topic)
    return type(first) is not type(second)


def question(scene: Scene[State], sentence: str) -> Question | None:
    state = scene.state
    if state.phase != "run":
        return None
    # Models pick a name far better than the number beside it.
    obstacles = by_name((screens.obstacle_name(scene.words, each.id), each) for each in state.open_obstacles)
    own = {each.alias: who for who, each in enumerate(state.crew) if each.alias not in scene.companions}
    crew = [state.crew[who] for who in own.values()]

    def reading(answer: Any) -> Reading | None:
        if answer.obstacle not in obstacles:
            return None
        who = own[answer.operative]
        held = {aspect.text: aspect.id for aspect in state.crew[who].aspects}
        aspects = sorted({held[text] for text in answer.aspects})
        return as_task(scene, obstacles[answer.obstacle].id, who, aspects, sentence)

    texts = list(dict.fromkeys(aspect.text for operative in crew for aspect in operative.aspects))
    aspects = list_of(one_of(texts), max_length=len(texts))
    answer = Shape(obstacle=one_of([*obstacles, "none"]), operative=one_of(own), aspects=aspects)
    described = {
        name: excerpt(scene.words[keys.Obstacle(each.id).finding], _DESCRIPTION) for name, each in obstacles.items()
    }
    return Question({"obstacles": described, "crew": crew}, answer, reading)


READER = Reader(weigh, question, amend, lambda state: state.phase in ("plan", "run"), _pockets, _differ, _edge)
