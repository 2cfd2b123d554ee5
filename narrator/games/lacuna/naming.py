"""Which suspect or place a player's words are about."""

import re
from functools import lru_cache
from itertools import pairwise

from engine.keys import Words
from engine.lacuna import keys
from engine.lacuna.state import Aim, State, Topic
from engine.lacuna.view import PLACE_IDS
from engine.refusal import Refusal
from narrator.base.matching import stem, stems, words_in
from narrator.base.text import listing
from narrator.games.lacuna.tables import keywords
from narrator.kit.turn import Scene

# Too common to name anybody or anywhere by themselves.
_VAGUE = """mr mrs ms miss dr little old man woman lady citizen city blue public night retired professional children
madam madame room house home floor box car store show last empty"""
# A word of a place's name is no place in "I vault the gate" or "my boot".
_OTHERWISE_MEANT = re.compile(
    r"\b(?:my|his|her|our|an?|this|both) \w+|\b(?:i|we) \w+|^\W*\w+ (?=(?:the|an?|it|him|her)\b)", re.IGNORECASE
)
_CLAUSE_END = re.compile(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.?!]+[\"”]? |, | so ", re.IGNORECASE)
# "The umbrella man" is the umbrella mender, though an umbrella is not.
_BY_WARES = re.compile(r"(\w+) (?:man|woman|lady|guy|chap|fellow|bloke|person)\b", re.IGNORECASE)
_NTH = re.compile(
    "|".join(
        rf"\b({nth} suspect|suspect (?:number )?(?:{number}|{word}))\b"
        for number, (nth, word) in enumerate(
            (("first", "one"), ("second", "two"), ("third", "three"), ("fourth", "four")), 1
        )
    ),
    re.IGNORECASE,
)
_THAT_NIGHT = re.compile(
    r"\b(?:with|together|see|seen|saw|there|that night|midnight|vouch\w*|says?|said|claims?"
    r"|w(?:as|ere)|ly?i(?:ng|ar))\b",
    re.IGNORECASE,
)
_THE_OTHERS = re.compile(
    r"\b(?:others|the rest|other (?:suspects?|ones?|people|two|three)|(?:any|every)(?:one|body) else)\b", re.IGNORECASE
)
_HAUNTS = re.compile(
    r"\bwhere (?:do|does|would)\b.{0,30}\b(?:go|be|live|sleep|drink|eat"
    r"|spend|hide|stay|lodge|walk|visit|work|find|get to)\b"
    r"|\bhaunts?\b|\bwhere else\b|\bhang(?:s|ing)? (?:out|about|around)|\bfrequent|\busually\b"
    r"|\bspends? (?:\w+ )?(?:time|nights|evenings)|\bwhere (?:he|she|they|you) (?:goes|go|hides?)\b|\bplaces\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=1024)
def _stems(*texts: str) -> frozenset[str]:
    """One line is searched for the same names many times over."""
    return frozenset(stems(*texts))


def suspects_in(scene: Scene[State], text: str) -> list[int]:
    """In the order that they are named, by name or by trade."""
    names = _suspects_names(scene, text)
    counted = (found.lastindex or 0 for found in _NTH.finditer(text))
    return _named(text, names) or [number for number in counted if number in names]


def _suspects_names(scene: Scene[State], text: str) -> dict[int, frozenset[str]]:
    names, trades, wares = {}, keywords().trades, _stems(*_BY_WARES.findall(text))
    for key in (keys.Suspect(each.id) for each in scene.state.solo.board.suspects):
        name, about = scene.words[key.name], words_in(scene.words[key.about])
        # A trade is the last word of a few; a scenario's description may be a paragraph.
        about = about if len(about) <= 5 else []
        others = (trades.get(word, "") for word in (*name.lower().split(), *about[-1:]))
        names[key.number] = _stems(name, *about[-1:], *others) | wares & _stems(*about)
    return names


def places_in(scene: Scene[State], text: str) -> list[int]:
    names = {n: scene.words[keys.Place(n).name] for n in range(1, len(scene.state.solo.board.places) + 1)}
    said, here = _stems(text), scene.words.get(keys.Scene(scene.state.solo.scenes).text, "")
    # "Under the stage" is the understage.
    said |= {stem(one + other) for one, other in pairwise(word for word in words_in(text) if word != "the")}
    whole = [n for n, name in names.items() if _stems(name) and _stems(name) <= said]
    # "The bell" in a scene with a bell in it is not the bell tower.
    taken = _stems(here, *(agent.name for agent in scene.state.agents))
    return whole or _named(_OTHERWISE_MEANT.sub("", text), {n: _stems(name) - taken for n, name in names.items()})


def _named(text: str, names: dict[int, frozenset[str]]) -> list[int]:
    found, vague = [], _stems(_VAGUE)
    for word in map(stem, words_in(text)):
        owners = [number for number, name in names.items() if word in name - vague]
        found += owners * (len(owners) == 1)
    return list(dict.fromkeys(found))


def suspect_in(scene: Scene[State], text: str) -> int | None:
    return next(iter(suspects_in(scene, text)), None)


def place_in(scene: Scene[State], text: str) -> int | None:
    return next(iter(places_in(scene, text)), None)


def last_suspect(scene: Scene[State], text: str) -> int | None:
    """The last clause to name one is the one that counts, since what comes before it is thinking aloud."""
    return next(filter(None, (suspect_in(scene, each) for each in reversed(_CLAUSE_END.split(text)))), None)


def last_place(scene: Scene[State], text: str) -> int | None:
    return next(filter(None, (place_in(scene, each) for each in reversed(_CLAUSE_END.split(text)))), None)


def last_to_name(scene: Scene[State], text: str) -> str:
    return next((each for each in reversed(_CLAUSE_END.split(text)) if aim_in(scene, each)), "")


def aim_in(scene: Scene[State], text: str, besides: Aim | None = None) -> Aim | None:
    """The suspect, or else the place, of the last clause to name either."""
    if not (scene.state.mission and scene.state.mission.is_a_case):
        return None
    for part in reversed(_CLAUSE_END.split(text)):
        named = [Aim(suspect=each) for each in suspects_in(scene, part)]
        named += [Aim(place=each) for each in places_in(scene, part)]
        if aim := next((each for each in named if each != besides), None):
            return aim
    return None


def masked(scene: Scene[State], text: str) -> str:
    """With {me} for an agent and {who} for a suspect or Control, as the sorter's examples have."""
    state = scene.state
    suspects = state.mission.board.suspects if state.mission else ()
    people = [name_of(scene.words, Aim(suspect=each.id)) for each in suspects]
    for mask, names in (("{me}", [each.name for each in state.agents]), ("{who}", ["Control", *people])):
        text = _masking(text, [word for name in names for word in name.split() if word.lower() != "the"], mask)
    return text


def marking(scene: Scene[State], text: str, suspect: int) -> str:
    """With {who} for this suspect alone, by name or by trade."""
    own = _suspects_names(scene, text)[suspect]
    return _masking(text, [word for word in words_in(text) if stem(word) in own], "{who}")


def _masking(text: str, words: list[str], mask: str) -> str:
    named = "|".join(map(re.escape, words))
    return re.sub(rf"\b(?:the )?(?:{named})(?:\.? (?:{named}))*\b", mask, text, flags=re.I) if words else text


def names_the_quarry(scene: Scene[State], text: str) -> bool:
    """By a scenario's own name for the Hostile Personality, or by its last word: "are you the ghost?" """
    own = scene.state.mission and scene.state.mission.scenario
    name = re.split(r" (?:that|who|of) ", scene.words[keys.QUARRY])[0] if own and own.quarry else ""
    return bool(stems(*words_in(name)[-1:]) & stems(text))


def less_places(scene: Scene[State], text: str) -> str:
    """So that nobody is heard to vault in the cable vault, or to want a homing beacon in the show home."""
    for place in range(1, len(scene.state.mission.board.places) + 1) if scene.state.mission else ():
        name = scene.words[keys.Place(place).name].removeprefix("the ")
        text = re.sub(rf"\b{re.escape(name)}\b", "place", text, flags=re.IGNORECASE)
    return text


def topic_in(text: str) -> Topic | None:
    return "haunts" if _HAUNTS.search(text) else None


def gossip_in(scene: Scene[State], text: str, asked: int) -> int | None:
    """Another suspect whom a question is about. Whether the two were together belongs to the account."""
    mission, others = scene.state.solo, [each for each in suspects_in(scene, text) if each != asked]
    if not others and topic_in(text) and _THE_OTHERS.search(text):
        # One at a time, beginning with whoever there is most use in asking about.
        others = [each.id for each in mission.board.suspects if each.id != asked]
        others.sort(key=lambda each: (mission.knows("haunts", each), each not in mission.suspects))
    return others[0] if others and not _THAT_NIGHT.search(text) else None


def suspect_named(scene: Scene[State], text: str, usage: str) -> int:
    """By number or in words, as a command's argument."""
    mission, words = scene.state.solo, scene.words
    ids = {str(each.id): each.id for each in mission.board.suspects}
    exact = {words[keys.Suspect(n).name].casefold(): n for n in ids.values()}
    if suspect := ids.get(text) or exact.get(text.casefold()) or suspect_in(scene, text):
        return suspect
    names = listing((f"{n} {words[keys.Suspect(n).name]}" for n in mission.suspects), "or")
    raise Refusal(f"Name a suspect, as in {usage} {mission.suspects[0]}: {names}.")


def place_named(scene: Scene[State], text: str) -> int | None:
    places = range(1, len(scene.state.solo.board.places) + 1)
    known = {name.casefold(): n for n in places for name in (PLACE_IDS[n - 1], scene.words[keys.Place(n).name])}
    return known.get(text.casefold()) or place_in(scene, text) or _loosely(scene, text)


def _loosely(scene: Scene[State], text: str) -> int | None:
    places = range(1, len(scene.state.solo.board.places) + 1)
    found = [n for n in places if stems(text) & stems(scene.words[keys.Place(n).name])]
    return found[0] if len(found) == 1 else None


def name_of(words: Words, aim: Aim) -> str:
    return words[keys.Suspect(aim.suspect).name if aim.suspect else keys.Place(aim.place).name]


def introduced(words: Words, suspect: int) -> str:
    """A scenario may describe somebody in a phrase or in sentences."""
    name, about = words[keys.Suspect(suspect).name], words[keys.Suspect(suspect).about]
    return f"{name}{':' if about[:1].isupper() else ','} {about}"


def id_of(aim: Aim) -> str:
    return str(aim.suspect) if aim.suspect else PLACE_IDS[aim.place - 1]


def place_label(words: Words, place: int) -> str:
    return f"({PLACE_IDS[place - 1]}) {words[keys.Place(place).name].removeprefix('the ')}"


def places_left(scene: Scene[State]) -> str:
    return listing((place_label(scene.words, place) for place in scene.state.solo.places), "or")


def destinations(scene: Scene[State]) -> str:
    who = listing((name_of(scene.words, Aim(suspect=each)) for each in scene.state.solo.suspects), "or")
    return f"You could call on {who}, or look in {places_left(scene)}."
