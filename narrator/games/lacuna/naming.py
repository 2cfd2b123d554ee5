"""Which suspect or place a player's words are about."""

import re

from engine.keys import Words
from engine.lacuna import keys
from engine.lacuna.state import Aim, State, Topic
from engine.lacuna.view import PLACE_IDS
from engine.refusal import Refusal
from narrator.base.matching import stem, stems, words_in
from narrator.base.text import listing
from narrator.kit.turn import Scene

# Too common to name anybody or anywhere by themselves.
_VAGUE = """mr mrs ms miss dr little old man woman lady citizen city blue public night retired professional children
room house home floor box car store show last empty"""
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
_HAUNTS = re.compile(
    r"\bwhere (?:do|does|would)\b.{0,30}\b(?:go|be|live|sleep|drink|eat"
    r"|spend|hide|stay|lodge|walk|visit|work|find|get to)\b"
    r"|\bhaunts?\b|\bwhere else\b|\bhang(?:s|ing)? (?:out|about|around)|\bfrequent|\busually\b"
    r"|\bspends? (?:\w+ )?(?:time|nights|evenings)|\bwhere (?:he|she|they|you) (?:goes|go|hides?)\b|\bplaces\b",
    re.IGNORECASE,
)


def suspects_in(scene: Scene[State], text: str) -> list[int]:
    """In the order that they are named, by name or by trade."""
    words, people = scene.words, map(keys.Suspect, (each.id for each in scene.state.solo.board.suspects))
    # A trade is the last word of a few; a scenario's description may be a paragraph.
    trades = {key.number: (words[key.name], words_in(words[key.about])) for key in people}
    wares = stems(*_BY_WARES.findall(text))
    names = {
        n: stems(name) | (stems(*about[-1:]) | wares & stems(*about) if len(about) <= 5 else set())
        for n, (name, about) in trades.items()
    }
    counted = (found.lastindex or 0 for found in _NTH.finditer(text))
    return _named(text, names) or [number for number in counted if number in names]


def places_in(scene: Scene[State], text: str) -> list[int]:
    names = {n: scene.words[keys.Place(n).name] for n in range(1, len(scene.state.solo.board.places) + 1)}
    said, here = stems(text), scene.words.get(keys.Scene(scene.state.solo.scenes).text, "")
    whole = [n for n, name in names.items() if stems(name) and stems(name) <= said]
    # "The bell" in a scene with a bell in it is not the bell tower.
    return whole or _named(text, {n: stems(name) - stems(here) for n, name in names.items()})


def _named(text: str, names: dict[int, set[str]]) -> list[int]:
    found, vague = [], stems(_VAGUE)
    for word in map(stem, words_in(text)):
        owners = [number for number, name in names.items() if word in name - vague]
        found += owners * (len(owners) == 1)
    return list(dict.fromkeys(found))


def suspect_in(scene: Scene[State], text: str) -> int | None:
    return next(iter(suspects_in(scene, text)), None)


def place_in(scene: Scene[State], text: str) -> int | None:
    return next(iter(places_in(scene, text)), None)


def aim_in(scene: Scene[State], text: str) -> Aim | None:
    """The last sentence to name anything is the one that counts, since what comes before it is thinking aloud."""
    if not (scene.state.mission and scene.state.mission.is_a_case):
        return None
    for part in reversed(re.split(r"(?<!Mr)(?<!Mrs)(?<!Dr)[.?!] ", text)):
        if suspect := suspect_in(scene, part):
            return Aim(suspect=suspect)
        if place := place_in(scene, part):
            return Aim(place=place)
    return None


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
    others = [each for each in suspects_in(scene, text) if each != asked]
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
