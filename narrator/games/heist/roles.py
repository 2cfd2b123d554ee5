"""Which of a premise's people is the client, and which has the prize."""

import re
from itertools import pairwise

from narrator.games.heist.nouns import head, is_a, is_body, is_party, is_town, mentions
from narrator.games.heist.phrases import AT, HOLDING, Part
from narrator.story.improv.words import is_plural, lexicon, word_set
from narrator.story.premises import NAME, TIME, called, is_gone, is_name, is_role, is_somebody, is_somewhere
from narrator.story.settings import says

LAST_OWNER = re.compile(r"(.+)(?:'s|(?<=s)') (.+)")
DEAD = re.compile(r"\b(?:dead|late|deceased|murdered|St|Saint)\b")
_CHILD = re.compile(r"\b(?:daughter|son|niece|nephew|child|kid|baby)$")
# A client or an owner does these as readily as a thief.
_WISHES = word_set("want need hold get find bring win move destroy burn return")
_IS_FOR = word_set("front revenge blueprints plans codes key keys recipe cure")
OPENING = ("", ".", ",", ":", ";", "—", "!", "?", "and", "where", "but")
WANTING = word_set("want need")


def client_of(text: str, people: list[Part], parts: list[Part], verbs: frozenset[str]) -> str:
    """Not one who comes in a side remark: "a shop that launders money for the mob", "a front for the mob"."""
    remarks = [
        after
        for before, after in pairwise(parts)
        if is_party(before.text) or head(before.text) in _IS_FOR or before.lead not in AT | verbs
    ]
    for part in people:
        name = re.escape(part.text)
        hires = rf"(?:client(?:,| is)|hired by|behalf of) {name}|{name},? (?:has |is )?(?:hire|pay|wants (?:us|you))"
        is_aside = part in remarks or re.search(rf"\b(?:that|which|who|swap|switch|exchange)\b.*{name}", text)
        paid_for = part.lead == "for" and not is_aside
        wants_back = part.then in WANTING and re.search(rf"{name} \w+s [^.]*(?<!'s) back\b", text)
        if paid_for or wants_back or re.search(hires, text) or re.search(r"\bclient [A-Z]", part.text):
            return part.text
    return ""


def helps(text: str, part: Part) -> bool:
    name = re.escape(part.text.rpartition(" ")[2])
    helping = rf"(?i)\b(?:help|aid|tip)\w* (?:from|of|by) [\w ]*{name}|{name},? (?:will|can|who will) (?:help|let)"
    helping += rf"|{name} is (?:our|with us|in on|one of us|helping)"
    is_ours = re.match("(?i)(?:our|my) ", part.text) and part.lead != "from" and part.then not in HOLDING
    return bool(is_ours or re.search(helping, text))


def holder_of(owned: list[str], people: list[Part]) -> str:
    # The dead guard nothing.
    owners = [found[1] for each in owned if (found := LAST_OWNER.match(each)) and not _is_grave(found[2])]
    owners = [each for each in owners if not (DEAD.search(each) or is_somewhere(each) or _CHILD.search(each))]
    owners = [each for each in owners if not re.fullmatch("(?i)(?:my|our) (?:own )?family", each)]
    owners = [each for each in owners if is_party(each) or (is_name(each) and not is_a("towns", each))]
    owners = [each for each in owners if not (TIME.search(each) or is_a("names", each))]
    guards = [part.text for part in people if part.lead == "by"]
    against = [part.text for part in people if part.lead in ("from", "against", "past", "off", "on")]
    keepers = [part.text for part in people if part.then in HOLDING]
    # Whoever opens the premise has the prize, unless they are the thieves: "three old magicians".
    first = [
        part.text
        for part in people
        if part.lead in OPENING and part.then in ("is", "who") and not is_plural(head(part.text))
    ]
    later = [part.text for part in people if part.lead == "before"]
    first_found = next(iter((*guards, *owners, *against, *keepers, *first, *later)), "")
    # "Captain Rourke's men" answer to Captain Rourke.
    return re.sub(r"'s (?:men|goons|thugs|people)\b.*", "", first_found)


def owner_of(target: str, text: str, parts: list[Part]) -> str:
    """Whose the prize is, if nothing suggests that it has left them, or they this life."""
    found = LAST_OWNER.match(target)
    has_left = says(r"back|recover\w*|retrieve|reclaim|stolen|lost|for|museum|auction|gallery|once|ancient", text)
    if not found or has_left or any(part.lead in HOLDING | {"from", "out", "off"} for part in parts):
        return ""
    owner = found[1]
    is_dead = is_gone(owner, text) or mentions("departed", owner) or is_a("remains", target)
    is_dead |= found[2].istitle()  # A work that bears its maker's name.
    is_titled = bool(re.match(r"(?:the|an?) |Prof|Dr|Mr|Ms|Lord|Lady|Sir|Captain|Senator|Principal", owner))
    # With a place named, a bare name's belongings may be a relic on show there.
    is_kept = is_titled or not any(part.lead in AT and is_somewhere(part.text) for part in parts)
    return holder_of([target], []) * (is_kept and not is_dead and not says("my|our|his|her|their", owner))


def is_actor(part: Part) -> bool:
    """Whether it stands where a person or a firm would."""
    if not is_name(part.text) or is_somewhere(part.text) or part.lead in ("in", "at", "near", "on", "into", "outside"):
        return False
    is_full = bool(re.fullmatch(r"[A-Z]+|(?:[A-Z][a-z]+ )+[A-Z][a-z]+", part.text))
    # A town has things too.
    does = part.then in HOLDING and (is_full or part.then not in ("has", "have", "holds"))
    return part.lead == "by" or does or (part.lead in ("from", "for") and is_full and not is_town(part.text))


def can_be_met(part: Part) -> bool:
    return (
        bool(NAME.search(part.text))
        and is_somebody(part.text)
        and is_name(called(part.text))
        and not (DEAD.search(part.text) or is_body(part.text))
    )


def _is_grave(phrase: str) -> bool:
    return phrase.endswith(("funeral", "wake", "tomb", "grave", "crypt", "coffin", "pyramid", "mausoleum", "ashes"))


def is_thief(phrase: str, text: str, verbs: frozenset[str]) -> bool:
    """Whether they are after the prize themselves, as the crew or as its rivals."""
    name, deed = (
        re.escape(phrase),
        rf"(?:go(?:es)? after|(?<=also )after|(?:{'|'.join(sorted(verbs - _WISHES))})(?:s|b?ing)?)\b",
    )
    company = r"(?:,? (?:and )?(?:[A-Z]\w+|(?:his|her|their) \w+),?){0,4}"
    means_to = r"(?:(?:plans?|tr(?:y|ies)|is going|sets? out|(?:has|have)(?: \w+){0,2}) to|must|is|are|will)(?: also)?"
    subject = rf"(?<!from )(?<!by )(?<!for ){name}{company} (?:{means_to} )?{deed}"
    rival = rf"\bbefore {name} (?:do|does|can\W*$|gets? (?:there|it|to))\b"
    return bool(re.search(f"{subject}|{rival}", text))


def is_animal(phrase: str, text: str) -> bool:
    """By its last noun, or by being "a dog named Rex"."""
    kind = re.search(rf"(\w+),? (?:named |called )?{re.escape(phrase)}", text) if phrase.istitle() else None
    return not is_role(head(phrase)) and any(
        lexicon().sort(each) == "beast" for each in (kind[1] if kind else "", head(phrase) * (not phrase.istitle()))
    )
