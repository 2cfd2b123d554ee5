"""Reading a sentence in the showdown, where all that matters is whether it takes hold or plays for time."""

import re

from engine.lacuna.agent import Talent
from engine.lacuna.state import State

# The first that fits is taken, so "I dodge, and then tackle him" is the capture.
_MEANS: tuple[tuple[Talent, re.Pattern[str]], ...] = (
    (
        "strategy",
        re.compile(
            r"\b(?:overpower|tackle|subdue|wrestle|(?:hand)?cuff|restrain|seize|pin|grab)(?:e?s)?\b|\b(?:net|lasso)\b"
            r"|^(?:finish|end|get|capture) (?:it|him|her|them|this)\W*$|\btakes? (?:it|him|her|them) down",
            re.IGNORECASE,
        ),
    ),
    (
        "athletics",
        re.compile(
            r"\bout of (?:\w+ )?reach|\b(?:keep|stay)s? (?:\w+ )?(?:distance|away|back|clear)\b|\bbacks? (?:off|away)",
            re.IGNORECASE,
        ),
    ),
    (
        "communication",
        re.compile(
            r"\bstall(?:s|ing)? (?:for|h[ie][mr]|them|it)\b|\b(?:i|we|to) stall\b|\bkeeps? (?:\S+ ){1,3}talking"
            r"|\b(?:play|buy)\w* (?:for |some |us |myself )?time|\b(?:pulse|heart) (?:drops|slows|settles)",
            re.IGNORECASE,
        ),
    ),
)
NO_BREATHER = "Playing for time helps only a heart above the target range. Now you have to take hold, or /eject."


def meant(state: State, text: str) -> Talent | None:
    """The talent of the way that the words name outright, whether or not it is on offer."""
    return next((talent for talent, words in _MEANS if words.search(text)), None) if state.phase == "showdown" else None
