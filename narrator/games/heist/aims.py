"""What a premise asks the crew to do. Only a job that is plainly a theft is told as carrying something off."""

import re

from narrator.games.heist.evidence import is_being
from narrator.games.heist.kits import fitting
from narrator.games.heist.nouns import head, is_a
from narrator.games.heist.phrases import FETCHING, ROBBING, STEALING, UNLISTED
from narrator.games.heist.places import is_occasion
from narrator.games.heist.premises import Premise
from narrator.games.heist.roles import WANTING, is_animal
from narrator.story.improv.words import lexicon
from narrator.story.premises import is_role, is_somebody
from narrator.story.settings import says

# It claims no more than that the crew did what it came for.
_ERRAND = "errand"
_KEPT = "from|out of|into|off|guarded|kept|locked|back|before|has|have|keeps?|holds?|owns?|uses|wears"
_GIVING = "sell|give|send|forge|fake|make|guard|defend|keep|bury|dump|throw|drop|vanish|disappear"
_FEW_WORDS = 4
_BREAK_IN = "heist|job|caper|robbery|burglary|(?:break|tunnel)s? into"


def deed_of(parts: Premise, words: str) -> str:
    """The kit for a job that is no plain theft, or nothing for one that is."""
    verb, target = parts.verb, parts.target
    named = next(iter(fitting("deed", [verb])), "")
    is_person = _is_person(parts, words)
    is_portable = is_a("valuables", target) or bool(fitting("prize", [target])) or is_animal(target, words)
    match named:
        case "rescue" if not (is_person or target.istitle() or (is_being(head(target)) and not is_portable)):
            # A rescued painting is only stolen, and a saved orphanage is neither.
            return _ERRAND * (not (is_portable or (verb in ("rescue", "extract") and says("from|out of", words))))
        case "kidnap" if is_portable and not is_person:
            return ""
        case "sabotage" | "planting" | "swap" if is_person or is_occasion(target):
            return _ERRAND
        case "":
            pass
        case _:
            return named if target or named in ("con", "escape", "listening", "hijack") else _ERRAND
    if verb in STEALING:
        return "rescue" * (is_person and says("kidnapped|hostages?|captives?|prisoners?|held", words))
    if verb and verb not in FETCHING:
        # Whatever is done to a valuable, or to a thing from somewhere, ends with the crew having it.
        is_taken = is_portable or says(f"{re.escape(target)} (?:back )?(?:from|out of|off)", words)
        return _ERRAND * (not (verb == UNLISTED and target and is_taken and not (is_person or says(_GIVING, words))))
    if is_person:
        return "rescue" if says("out|back|from|held|home", words) else _ERRAND
    # A place and little else, such as "Fort Knox", is there to be robbed.
    is_break_in = says(_BREAK_IN, words) or bool(parts.place and len(words.split()) <= _FEW_WORDS)
    if not verb and (parts.is_robbery or (is_break_in and not parts.has_odd_verb)):
        return ""
    is_kept = not verb or bool(verb in WANTING and parts.thieves.called) or says("|".join((_KEPT, *ROBBING)), words)
    is_kept |= (verb in ("take", "want") and "'s " in target) or (verb == "take" and not target.islower())
    return _ERRAND * (not (target and (is_portable or is_kept) and (verb or not parts.has_odd_verb)))


def subject_of(parts: Premise, deed: str) -> str:
    """What to call the thing that the deed is done to."""
    if deed == "sabotage" and parts.target == parts.place:
        return f"the heart of {parts.place}"
    # "Get revenge" and "make the statue vanish" name no thing.
    last = parts.target.rpartition(" ")[2]
    is_vague = lexicon().sort(last) == "abstract" or (parts.verb == UNLISTED and lexicon().verb(last) == last)
    return parts.target * (deed != _ERRAND or is_a("valuables", parts.target) or not is_vague)


def _is_person(parts: Premise, words: str) -> bool:
    target = parts.target
    if target.istitle() and " " in target and is_role(head(target)):
        return False  # A Game Boy.
    is_named = target.istitle() and "'" not in target and parts.verb in ("break", "bust", "get", "smuggle", "kidnap")
    is_sprung = parts.verb in ("break", "bust") and f"{head(target)} out " in words and not fitting("prize", [target])
    return is_somebody(target.rpartition("'s ")[2]) or is_named or is_sprung
