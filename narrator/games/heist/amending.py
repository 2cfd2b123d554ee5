"""Changing one part of a proposed move, and keeping the rest."""

import re
from collections.abc import Sequence

from engine.game import Command
from engine.heist import commands as c
from engine.heist.run import surprises_due
from engine.heist.state import SUIT_OF, TOPICS, State
from narrator.base.matching import stems
from narrator.base.word_vectors import likeness
from narrator.games.heist.aspects import TAG, figuring
from narrator.games.heist.creation import MAX_ASPECT
from narrator.games.heist.tables import keywords
from narrator.games.heist.task_reading import UNCHOSEN, TaskWords, as_task
from narrator.kit.correction import Correction
from narrator.kit.sentence import Sentence
from narrator.kit.turn import Scene
from narrator.kit.understanding import Reading

_ALIKE = 0.35
_NARROWING = re.compile(r"\b(?:instead|only|just)\b", re.IGNORECASE)
_REPLACING = re.compile(r"\b(?:rather|meant|actually|make (?:it|that)|wrong|i can'?t)\b|^n(?:o|ah)\b", re.IGNORECASE)
_STARTING = re.compile(r"\b(?:start|begin|go in|go with what|walk away)\b(?! with)", re.IGNORECASE)
_APPROACH = r"(?:ghost|fixer|mastermind|enforcer)"
# Where a sentence names a new aspect, the surest first.
_ASPECT = [
    re.compile(each, re.IGNORECASE)
    for each in (
        r'["“]([^"”]+)["”]\W*(?:$|as |instead|it )',
        r"(?::|\bcall(?:ed| it)) ([^,.]+)",
        rf"\b(?:aspect|skill|{_APPROACH})(?:,| is| called| in| as) ([^,.]+)",
        r"\b(?:learn(?:s|ing)?(?: how)?(?: to)?|(?:take|pick)s? up|stud(?:y|ies|ying)|practi[sc](?:es?|ing)|gets?"
        r"|train(?:s|ing)? (?:as|in|to)|(?:becomes?|comes? (?:out|back)(?: as)?) an?(?: expert in)?"
        r"|(?:spend|cash)[^,.]*? on) ([^,.]+)",
    )
]
_BESIDE = re.compile(
    rf"(?:^| )(?:(?:as|in|for|under) )?(?:an? |some |my )?(?:new |another )?(?:{_APPROACH}|aspect|skill|something)\b.*"
    r"| (?:lessons|classes|instead|please|for (?-i:[A-Z])|and (?:then|take))\b.*| for (?-i:[A-Z]).*",
    re.IGNORECASE,
)


def aspect_in(text: str) -> str:
    found = (_BESIDE.sub("", match[1]).strip(' !"“”') for each in _ASPECT if (match := each.search(text)))
    return next((each for each in found if 0 < len(each) <= MAX_ASPECT), "")


def amend(scene: Scene[State], command: Command, text: str) -> Reading | None:
    said = Correction(text, command.words)
    if said.intent == "count" and not isinstance(command, c.Attempt):
        return None
    match command:
        case c.Legwork():
            return _legwork(scene.state, command, said)
        case c.Keep() | c.Return() if said.other:
            return Reading(c.Return() if isinstance(command, c.Keep) else c.Keep())
        case c.Train():
            return _training(command, said)
        case c.Attempt() if scene.state.may_flash_back and re.search(r"flash ?back", said.wishes[-1]):
            return Reading(c.Flashback(words=command.words))
        case c.Flashback() if not said.adds and (words := said.swapped_into(command.words)):
            return Reading(command.but(words=words), sure=False)
        case c.Attempt():
            # A guess at an aspect comes only after everything that is plainly said.
            wishes = said.wishes[-1:] if said.adds or said.count else said.wishes
            tries = [*((wish, False) for wish in wishes), (wishes[0], True)]
            return next(filter(None, (_task(scene, command, said, wish, guess=guess) for wish, guess in tries)), None)
    return Reading(command.but(words=said.added_to(command.words))) if said.adds and command.words else None


def _training(train: c.Train, said: Correction) -> Reading | None:
    if Sentence(said.wanted).places(f"{keywords().moves.get('splurge', '')} next"):
        return None
    approach = next((each for each in SUIT_OF if each in said.wanted.lower()), None)
    words = aspect_in(said.text) or ("" if approach else aspect_in(f": {said.wanted}"))
    if not (approach or words):
        return None
    train = train.but(approach=approach or train.approach, words=words or train.words)
    return Reading(train, remark=f"A new {train.approach.title()} aspect{': ' * bool(train.words)}{train.words}.")


def _legwork(state: State, legwork: c.Legwork, said: Correction) -> Reading | None:
    if said.adds:
        return Reading(legwork.but(words=said.added_to(legwork.words)))
    wanted = Sentence(said.wanted)
    topics = sorted((place, each) for each in TOPICS for place in wanted.places(keywords().topics.get(each, "")))
    named = next((each.alias for each in state.crew if wanted.naming(each.alias, loosely=False)), "")
    if named and not topics:
        doer = next((each.alias for each in state.crew if legwork.words.startswith(each.alias)), "")
        return Reading(legwork.but(words=legwork.words.replace(doer, named, 1) if doer else f"{named} sees to it"))
    if not said.wanted or (_STARTING.search(said.wanted) and not topics):
        return None
    words = said.deed or said.swapped_into(legwork.words)
    if topics:
        return Reading(legwork.but(topic=topics[0][1], by=True, words=words))
    is_a_part = len(said.wanted.split()) < 3 or re.match(r"(?:at|in|on|by|with|from|as) ", said.wanted, re.IGNORECASE)
    if said.intent == "withdraw" or not (is_a_part or said.swapped_into(legwork.words)):
        return None  # It is other legwork altogether, or none.
    return Reading(legwork.but(words=words or f"{legwork.words.rstrip('.')}, {said.wanted}".lstrip(", ")), bool(words))


def _task(scene: Scene[State], task: c.Attempt, said: Correction, wish: str, *, guess: bool) -> Reading | None:
    state, was = scene.state, scene.state.doer(task.operative)
    # Whoever is to stand down is often named first.
    wish = wish if task.help else re.sub(rf"\b{re.escape(state.crew[was].alias)}\b(?! help)", "", wish, flags=re.I)
    wanted, unwanted = TaskWords(scene, wish), TaskWords(scene, "" if said.adds else said.unwanted)
    obstacle, words = _obstacle(task, was, said, wanted, unwanted), task.words
    named, lent = wanted.operative(obstacle), task.help
    if wanted.said.places("myself"):
        named = next((who for who, each in enumerate(state.crew) if each.alias not in scene.companions), None)
        named = named if scene.companions else state.acting
    if named not in (None, was) and wanted.said.places("help helps assist lend too") and state.options.rules == "house":
        return as_task(scene, obstacle, was, task.aspects, words, wanted.lent(named or 0, was, obstacle))
    if (helper := wanted.helper(obstacle)) not in (None, was):
        lent = wanted.lent(helper or 0, was, obstacle)
    if lent and lent.operative in (named, unwanted.operative(obstacle)):
        lent = None
    who, aspects = was if named is None or said.adds else named, list(task.aspects)
    if who != was:
        # Another operative has other aspects, and must earn them from the same deed or from the reason given.
        aspects = figuring(TaskWords(scene, f"{words}, {said.wishes[-1]}").aspects(who, obstacle), guess=False)
        words = words.replace(state.crew[was].alias, state.crew[who].alias)
    moved, count = task.obstacle not in (UNCHOSEN, obstacle), said.pool(task.draw or len(aspects))
    numbers = [int(each) for each in re.findall(r"\d+", wish)] if said.is_numbers and task.obstacle else []
    brought = [each for each in numbers if 0 < each <= len(state.crew[who].aspects)]
    count = 0 if brought else count
    brought = brought or figuring(wanted.aspects(who, obstacle), guess=guess and not said.adds)
    dropped = _dropped(unwanted, who, obstacle, aspects) - set(brought)
    if dropped >= set(aspects) and not brought:
        brought = figuring(TaskWords(scene, said.wishes[-1]).aspects(who, obstacle), guess=False)
    # A draft has asked for more, so what is named joins it unless the words say otherwise.
    replaces = _NARROWING.search(said.text) or (_REPLACING.search(said.text) and not set(brought) <= set(aspects))
    if brought and (replaces or moved) and not (said.adds or dropped & set(aspects) or count):
        aspects = []
    aspects = [each for each in dict.fromkeys((*aspects, *brought)) if each not in dropped]
    changed = (obstacle, who, set(aspects), lent) != (task.obstacle, was, set(task.aspects), task.help)
    retold = brought or said.adds or said.deed or _aims(task, wanted) or stems(said.unwanted) & stems(words)
    if not (changed or count or (guess and retold)):
        return None
    gone = [each.text for each in state.crew[was].aspects if who == was and each.id in {*task.aspects} - {*aspects}]
    words = said.added_to(words) if said.adds else said.deed or said.taken_from(words, *gone)
    reading = as_task(scene, obstacle, who, aspects, words, lent)
    if count and not reading.draft and isinstance(reading.command, c.Attempt):
        return Reading(reading.command.but(draw=max(1, min(count, len(aspects)))))
    if 0 < count <= surprises_due(state) and reading.draft:
        return reading._replace(remark=f"So few cards cannot answer the surprise as well. {reading.remark}")
    if count > len(aspects) and reading.draft:
        return reading._replace(remark=f"Each card has to be earned by an aspect. {reading.remark}")
    return reading


def _dropped(unwanted: TaskWords, who: int, obstacle: int, aspects: Sequence[int]) -> set[int]:
    """It can only be one of those in use, so a likeness is enough."""
    alike = {each.id: likeness(unwanted.said.text, each.text) for each in unwanted.state.crew[who].aspects}
    named = set(figuring(unwanted.aspects(who, obstacle), guess=False))
    return named or {each for each in aspects if alike[each] == max(alike.values()) >= _ALIKE}


def _aims(task: c.Attempt, words: TaskWords) -> bool:
    return any(each.id == task.obstacle and words.names(each) for each in words.state.open_obstacles)


def _obstacle(task: c.Attempt, who: int, said: Correction, wanted: TaskWords, unwanted: TaskWords) -> int:
    standing = wanted.state.open_obstacles
    others = [each.id for each in standing if each.id != task.obstacle]
    best = max(standing, key=lambda each: wanted.scores[each.id])
    if task.obstacle == UNCHOSEN:
        numbered = (each for each in others if str(each) == said.wanted)
        return next(numbered, best.id if wanted.names(best) else UNCHOSEN)
    brought, refused = figuring(wanted.aspects(who, task.obstacle), guess=False), _aims(task, unwanted)
    drops = _dropped(unwanted, who, task.obstacle, task.aspects) & set(task.aspects)
    if said.adds or said.intent == "count":
        return task.obstacle
    # Another means may well mention another obstacle: "the bump keys, not the crowbar" is not the two-key gate.
    if (brought or drops or wanted.operative(task.obstacle) is not None) and not refused:
        plain = wanted.scores[best.id] >= TAG and (not drops or re.search(r"\bfirst\b", said.wanted))
        return best.id if plain else task.obstacle
    if wanted.names(best) or (refused and wanted.scores[best.id] and not brought):
        return best.id
    if (said.other or refused) and not (brought or said.deed) and wanted.operative(task.obstacle) is None:
        return others[0] if len(others) == 1 else UNCHOSEN if others else task.obstacle
    return task.obstacle
