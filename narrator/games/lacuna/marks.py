"""Questions about a suspect's marks. They are answered from the board, since a chance yes or no could deny it."""

from engine.lacuna import keys
from engine.lacuna.state import Aim, State
from engine.lacuna.tables import Mark
from narrator.base.matching import stems
from narrator.base.text import capital, listing
from narrator.games.lacuna import naming
from narrator.games.lacuna.tables import tables_of
from narrator.kit.turn import Scene

# A mark can be named without these.
_SPARE = "one two red never smell late left sheds stare"


def named(scene: Scene[State], text: str) -> list[Mark]:
    """Any mark of the tables counts, so that asking cannot find out which are in play."""
    said, spare = stems(text), stems(_SPARE)
    return [mark for mark in tables_of(scene.state).marks if set() < stems(mark.name) - spare <= said]


def _seen(scene: Scene[State], suspect: int) -> tuple[str, list[str]]:
    found = next(each for each in scene.state.solo.board.suspects if each.id == suspect)
    return naming.name_of(scene.words, Aim(suspect=suspect)), [scene.words[keys.Mark(n).name] for n in found.marks]


def seen_on(scene: Scene[State], suspect: int, mark: str) -> str:
    name, own = _seen(scene, suspect)
    if not own:
        return f"You would have to meet {name} to see."
    both = listing(f'"{each}"' for each in own)
    return f'{capital(name)} {"has" if mark in own else "does not have"} the mark "{mark}". You have seen {both}.'


def excuse(scene: Scene[State], suspect: int, text: str) -> str:
    """What a suspect says when asked about one."""
    name, own = _seen(scene, suspect)
    if not (own and (asked := named(scene, text))):
        return ""
    said = (
        asked[0].excuse if asked[0].name in own else "You are thinking of somebody else. Look as closely as you like."
    )
    return f"{capital(name)}: “{said}”"
