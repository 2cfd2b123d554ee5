"""The deed, prize, place and people of a premise, picked out with no model."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from narrator.story.improv.words import ARTICLES, HELPERS, LINKS, is_plural, lexicon, word_set
from narrator.story.premises import NAME, OWNED, TIME, called, definite, is_name, is_role, is_somebody, is_somewhere

# The verb of a premise that starts with one which is not listed: "expose the senator".
UNLISTED = "do"
_MAX_OTHERS = 4
_ROBBING = word_set(
    "rob burgle raid hit rip infiltrate crash board hijack loot knock hold ambush empty clean crack bug"
)
_CHEATING = word_set("con swindle cheat trick scam")
_TAKING = _CHEATING | word_set(
    """steal recover lift take snatch retrieve nick pinch get grab swipe copy find boost reclaim repossess poach want
    photograph smuggle break bust sneak slip bring download acquire obtain win kidnap abduct heist pilfer rustle"""
)
_HOLDING = word_set("has have holds keeps stole took owns hid hides hiding holding keeping carrying")
_AT = word_set("from aboard inside out off at in into on onto during under beneath")
_PRONOUNS = word_set("we i you he she it they us me him them there everyone anyone someone just now tonight again")
_BREAKS = (LINKS | HELPERS | _HOLDING | _PRONOUNS) - word_set("will may can open like round") | word_set(
    "and but so that which who whose where because before while when after until then named called , . ; : ! ? — ( )"
)
_CONTAINER = re.compile(r"\b(?:safe|case|box|desk|drawer|pocket|neck|wrist|finger|wall|laptop|phone|briefcase|bag)$")
_FULL_NAME = re.compile(r"[A-Z][a-z]+ [A-Z][a-z]+(?= [a-z]+s\b|$)")
_THING = re.compile(r"(?i:an?|the|my|our|his|her) |[A-Z]\w+(?: [A-Z]\w+)*(?:$|'s)")
_FALSE = re.compile(r"\b(?:forged|fake|false|counterfeit|replica|paste|dummy|(?:copy|forgery) of(?: the| an?)?) ")


class Premise(NamedTuple):
    """Each is a phrase fit for the middle of a sentence, or empty."""

    verb: str  # In its plain form.
    target: str
    place: str
    around: str  # Every place that is named, as one may hold another.
    holder: str  # Whose place it is, or from whom the target is to be taken.
    client: str
    others: tuple[str, ...]


class _Part(NamedTuple):
    lead: str  # The little word or the verb that leads it in.
    text: str


def parts_of(text: str, is_a_place: Callable[[str], bool], deeds: frozenset[str]) -> Premise:
    """`deeds` are verbs for jobs that are no plain theft."""
    text = text.lower() if text.isupper() else text
    parts = list(_parts(text, deeds | _ROBBING | _TAKING))
    verb, target, robbed = _aim(parts, deeds, is_a_place)
    rest = [part for part in parts if part.text not in target and not TIME.search(part.text)]
    people = [part for part in rest if is_somebody(part.text) or (_acts(part) and not is_a_place(part.text))]
    spots = [part.text for part in rest if part not in people and (part.lead in _AT or is_a_place(part.text))]
    # "A bowling alley owner" tells where, if nothing else does.
    trades = [found[1] for part in people if (found := re.match(r"(.+) (?:owner|manager|boss|keeper)\b", part.text))]
    spots = [each for each in (*robbed, *spots, *filter(is_somewhere, trades)) if not _CONTAINER.search(each)]

    def doubt(spot: str) -> tuple[bool, ...]:
        """A town or a planet will do only if nothing in it is named."""
        known = is_a_place(spot)
        return not (known or is_somewhere(spot)), is_name(spot), not known, spot not in robbed

    place = re.sub(r"^(?:an? )?(.+?) (?:heist|job|caper|robbery)$", r"\1", min(spots, key=doubt, default=""))
    client = _client(text, people)
    # The dead guard nothing.
    owners = [found[1] for each in (place, *spots) if (found := OWNED.match(each)) and not _is_grave(found[2])]
    owners = [each for each in owners if not (is_a_place(each) or is_somewhere(each))]
    if not people and place.startswith(("his ", "her ")) and (found := OWNED.match(target)) and is_somebody(found[1]):
        owners.append(found[1])
    holder = _holder(owners, [part for part in people if not _helps(text, part) and called(part.text) != client])
    if (own := re.match(r"(?:his|her) (.+)", place)) and holder:
        place = f"{holder}'s {own[1]}"
    names = [called(part.text) for part in people if NAME.search(part.text)]
    names += [found[0] for part in rest if part.text not in spots and (found := _FULL_NAME.match(part.text))]
    others = [name for name in dict.fromkeys(names) if name not in f"{holder} {client} {target} {place}"]
    target, place, holder, client = map(definite, (called(target), place, holder, client))
    return Premise(verb, target, place, ", ".join(spots), holder, client, tuple(others[:_MAX_OTHERS]))


def _parts(text: str, verbs: frozenset[str]) -> Iterator[_Part]:
    text = re.sub(r"(?i)\b(it|we|they|there|who|he|she)'(s|re|ve)\b", r"\1 is", text.replace("’", "'"))
    text = re.sub(r"\b(has|have) (?:stolen|taken|hidden|got|kidnapped)\b", r"\1", text)
    text = re.sub(r"\b(?:deep|high|far|right|live) (?=(?:in|inside|under|on|above) )", "", text)
    text = re.sub(r"\b(?:prize|target|goal) is\b", ":", re.sub(r"\bMr\.? and Mrs", "Mr & Mrs", text))
    # "A trainer named Jess" is the trainer Jess.
    text = re.sub(r"(\w+) (?:named|called) (?=[A-Z])", lambda m: f"{m[1]} " if is_role(m[1]) else m[0], text)
    said = re.findall(r"(?:Mrs?|Ms|Dr|St|Prof)\.|[^\s,.;:!?—()\"“”]+(?:[.,]\d+)*|[,.;:!?—()]", text)
    lead, run = "", list[str]()
    for at, (word, after) in enumerate(pairwise([*said, ".", "."])):
        low = word if run and not word.isupper() else word.lower()
        verb = "" if low in _HOLDING else _plain(low, verbs)
        if not at and after in ARTICLES and low not in _BREAKS:
            verb = verb or UNLISTED
        # A verb has its object next. After an article or a preposition it is a noun: "in a power plant".
        opens = after in ARTICLES or after in _PRONOUNS | {"back"} or (after[0].isupper() and low != verb)
        acts = bool(verb) and (opens and run[-1] not in ARTICLES if run else lead not in _AT | verbs)
        follows = bool(run) and run[-1].lower() not in ARTICLES | {"of", "all"} and not run[-1].endswith("'s")
        anew = follows and word in ARTICLES
        if not (acts or anew or low in _BREAKS or (follows and word.islower() and _is_participle(word, after))):
            run.append(word)
            continue
        if run or (lead and low in ("it", "them", "him")):
            yield _Part(lead, " ".join(run).removeprefix("of "))
        # "Take back the crown" and "knock over a bank" go on to the verb's object.
        particle = not run and lead in verbs and low in ("back", "out", "up", "over", "off", "down", "open")
        particle &= after != "of"
        lead, run = lead if particle else verb if acts else low, [word] * anew


def _is_participle(word: str, after: str) -> bool:
    words = lexicon()
    if word in ("run", "set", "bound", "full"):
        return after in ("by", "in", "for", "of")
    # "A carving from" is a noun, and "a coach carrying the" is not.
    if words.is_ing(word):
        return after in (LINKS | ARTICLES) - _AT - {"for"}
    return words.is_past(word) and (after in LINKS | ARTICLES or after in ",.")


def _plain(word: str, verbs: frozenset[str]) -> str:
    forms = (word, word.removesuffix("s"), *(re.sub(end, to, word) for end in ("ing$", ".ing$") for to in ("", "e")))
    return next((form for form in forms if form in verbs), "")


def _aim(parts: list[_Part], deeds: frozenset[str], is_a_place: Callable[[str], bool]) -> tuple[str, str, list[str]]:
    """The verb, what it is done to, and the places that it is done at. Whoever is robbed is added to `parts`."""
    robbed = [part.text for part in parts if part.lead in _ROBBING and part.text]
    acts = [part for part in parts if part.lead in deeds | _TAKING | {UNLISTED}]
    # "Disable the alarm and steal the cup" is a theft, and "sneak in and free her" a rescue.
    acts.sort(key=lambda part: (not part.text, part.lead not in ("steal", "rescue"), part.lead in ("want", UNLISTED)))
    verb, target = acts[0] if acts else ("", "")
    after = next((after for part, after in pairwise(parts) if part == (verb, target)), _Part("", ""))
    if not target or target == "her":
        things = [part for part in parts if _THING.match(part.text) and not is_a_place(part.text)]
        held = (part.text for part in parts if part.lead in _HOLDING | {":"} and not is_somewhere(part.text))
        target = next(filter(None, held), "") or next(
            (part.text for part in things if verb and not TIME.search(part.text)), ""
        )
    elif verb in _CHEATING:
        robbed, target = [target], after.text * (after.lead == "out")
    elif verb in ("sneak", "slip", "smuggle", "get") and after.lead in ("into", "onto") and not is_somebody(target):
        verb = "plant"
    elif after.lead == "and" and is_somebody(target) and is_somebody(after.text):
        target += f" and {after.text}"
    elif after.lead == "for" and target.endswith(("recipe", "formula", "plans", "cure", "code", "codes")):
        target += f" for {after.text}"
    elif verb in ("swap", "switch", "replace", "exchange"):
        target = _FALSE.sub("real ", target)
    if any(part.lead == "bug" for part in parts) and not verb:
        verb, target = "plant", "the bug"
    for phrase in (*robbed, target):
        # "The safe of a bingo hall" is at the bingo hall.
        if (found := re.fullmatch(r"(.+) of ((?:an?|the) .+)", phrase)) and is_somewhere(found[2]):
            robbed, target = [found[2]], found[1] if target in (phrase, "") else target
    target = target or next(filter(_CONTAINER.search, robbed), "")
    if not verb and (_CONTAINER.search(target) or is_somewhere(target)):
        target = f"the contents of {target}"
    parts += [_Part("from", each) for each in robbed if is_somebody(each)]
    spots = [each for each in robbed if not is_somebody(each)]
    elsewhere = any(part.lead in _AT and part.text and not is_name(part.text) for part in parts)
    return verb, target, spots or [target] * (verb in deeds and is_somewhere(target) and not elsewhere)


def _client(text: str, people: list[_Part]) -> str:
    """Not one who comes in a side remark: "a shop that launders money for the mob"."""
    for part in people:
        name = re.escape(part.text)
        hires = (
            rf"(?:client(?:,| is)|hired by|behalf of) {name}|{name},? (?:has )?(?:hire|pay|wants (?:us|you|the crew))"
        )
        paid_for = part.lead == "for" and not re.search(rf"\b(?:that|which|who|swap|switch|exchange)\b.*{name}", text)
        if paid_for or re.search(hires, text):
            return called(part.text)
    return ""


def _helps(text: str, part: _Part) -> bool:
    name = re.escape(part.text.rpartition(" ")[2])
    helping = rf"(?i)\b(?:help|aid|tip)\w* (?:from|of|by) [\w ]*{name}|{name},? (?:will|can|who will) (?:help|let)"
    return bool(re.match("(?i)(?:our|my) ", part.text) or re.search(helping, text))


def _holder(owners: list[str], people: list[_Part]) -> str:
    guards = [part.text for part in people if part.lead == "by"]
    against = [part.text for part in people if part.lead in ("from", "before", "against", "past", "off", "on")]
    # Whoever opens the premise has the prize, unless they are the thieves: "three old magicians".
    first = [part.text for part in people if part.lead in ("", ".") and not is_plural(part.text)]
    # "Captain Rourke's men" answer to Captain Rourke.
    found = (re.sub(r"'s (?:men|goons|thugs|people)\b.*", "", each) for each in (*guards, *owners, *against, *first))
    return called(next(found, ""))


def _acts(part: _Part) -> bool:
    """Whether it stands where a person or a firm would."""
    is_full_name = is_name(part.text) and (" " in part.text or part.text.isupper())
    return (part.lead == "by" or (part.lead in ("from", "for") and is_full_name)) and not is_somewhere(part.text)


def _is_grave(phrase: str) -> bool:
    return phrase.endswith(("funeral", "wake", "tomb", "grave", "crypt", "coffin", "pyramid", "mausoleum"))
