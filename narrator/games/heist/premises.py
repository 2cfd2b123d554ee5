"""The deed, prize, place and people of a premise, picked out with no model. What is in doubt is left empty."""

import re
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from narrator.games.heist import names, roles
from narrator.games.heist.nouns import head, is_a, is_body, is_party, mentions
from narrator.games.heist.phrases import (
    AT,
    FETCHING,
    HOLDING,
    ROBBING,
    STEALING,
    UNLISTED,
    WEARING,
    Part,
    cut,
    is_odd_verb,
    is_prize,
    is_sound,
    tidied,
)
from narrator.games.heist.places import backdrop, is_occasion, is_part, largest, spots_in
from narrator.games.heist.thieves import Thieves, thieves_in
from narrator.story.improv.words import HELPERS, is_plural, lexicon, word_set
from narrator.story.premises import OWNED, TIME, called, definite, is_gone, is_name, is_role, is_somebody, is_somewhere

_MAX_OTHERS = 4
_LONG = 36  # A name with more letters is tiring to hear in every passage.
_ENTERING = word_set("infiltrate crash board bug")
_CHEATING = word_set("con swindle cheat trick scam dupe defraud fleece hustle grift")
_VERBS = ROBBING | STEALING | FETCHING | _ENTERING
_ON_THE_PERSON = re.compile(
    rf"\b(?:{'|'.join(WEARING)}|(?:off|from|a?round|on|in|to) (?:his|her|(?:[\w.]+ ){{0,3}}\w+'s) "
    r"(?:neck|wrist|finger|pocket|head|belt|lapel|person|ankle|handbag))\b"
)
_PUT_SOMEWHERE = re.compile(
    r"\b(?:hang(?:s|ing)|sits|lies|uses|display\w*|keeps|kept|hid\w*|buried|locked"
    r"|under|beneath|behind|inside|safe|desk|wall|drawer|briefcase|suitcase|sitting|engraved)\b"
)
_LIVING = re.compile(r"(?:the|an?) (?!pharaoh|saint|ancient)[a-z]|my (?:neighbou?r|boss|ex)|Prof|Dr|Mr|Lord|Lady")
_FALSE = re.compile(r"\b(?:forged|fake|false|counterfeit|replica|paste|dummy|(?:copy|forgery) of(?: the| an?)?) ")
_HIRING = re.compile(r"\b(?:(?:an?|our|my) client|hire[ds]|commissioned|(?:pays|paying|paid) (?:us|me|you))\b")
_CARGO = re.compile(r"\b(payroll|gold|bullion|silver|cash|treasure|wine) (?:train|ship|van|truck|cellar|\w*coach)$")
_NOT_NOW = HOLDING | word_set("before after for it he she they")
_WHERE = ("at", "on", "aboard", "from")


class Premise(NamedTuple):
    """Each phrase is fit for the middle of a sentence, or empty."""

    verb: str  # In its plain form.
    target: str
    place: str
    around: tuple[str, ...]  # Every place that is named, as one may hold another.
    holder: str  # Whose place it is, or from whom the target is to be taken.
    client: str
    others: tuple[str, ...]
    during: str
    roles: tuple[str, ...]  # Each opening of the holder's description: "the oligarch", "the oligarch Volkov".
    occasions: tuple[str, ...]  # Whatever else is named as going on.
    is_worn: bool
    is_placed: bool  # The premise says just where the prize is kept.
    thieves: Thieves
    is_robbery: bool  # Somebody or somewhere is robbed, perhaps of nothing in particular.
    has_odd_verb: bool
    is_elsewhere: bool  # It says where, even if not in words that are known for a place.
    occasion: str  # At which it is set.
    town: str
    aliases: tuple[str, ...]  # The thieves who are named.


def parts_of(text: str, has_kit: Callable[[str], bool], deeds: frozenset[str]) -> Premise:
    """`deeds` are verbs for jobs that are no plain theft."""

    def is_place(phrase: str) -> bool:
        known = is_somewhere(head(phrase)) or is_a("places", phrase) or is_a("buildings", phrase)
        known = known or phrase.startswith("Fort ") or has_kit(phrase) or has_kit(head(phrase))
        if is_a("also_things", phrase):
            known &= not any(
                part.text == phrase and part.lead not in AT | ROBBING | _ENTERING | deeds for part in parts
            )
        return known and not is_party(phrase) and phrase != "home"

    has_died = bool(re.search(r"\b(?:dead|died|corpse|coffin)\b", text))
    said = text
    text = tidied(text)
    # "The painting Mrs Vane wants" is two phrases.
    text = re.sub(
        r"\b([a-z]+) (?=([A-Z]\w+))",
        lambda found: found[0] + "that " * (is_a("valuables", found[1]) and is_role(found[2])),
        text,
    )
    parts = list(cut(text, deeds | _VERBS))
    verb, target, robbed = _aim(text, parts, deeds, is_place)
    target *= is_prize(target)
    rest = [part for part in parts if is_sound(part.text) and part.text not in target and not TIME.search(part.text)]
    people = [part for part in rest if is_party(part.text) or (roles.is_actor(part) and not is_place(part.text))]
    people = [part for part in people if not roles.is_animal(part.text, text)]
    aliases = names.thieves_named(said)
    thieves = [
        part for part in people if roles.is_thief(part.text, text, deeds | _VERBS) or part.text.endswith(aliases)
    ]
    is_worn = bool(_ON_THE_PERSON.search(text)) or any(part.lead == "off" and is_somebody(part.text) for part in people)
    # A list that is sewn into a shawl is not to be found by walking about in the shawl.
    where = [part for part in rest if part not in people and (not is_worn or is_place(part.text) or part.lead == "on")]
    # What is robbed is the place, whatever goes on there.
    spots = [*robbed, *spots_in([part for part in where if not (robbed and part.lead == "during")], is_place)]
    # "A bowling alley owner" tells where, if nothing else does.
    trades = (re.match(r"(.+) (?:owner|manager|boss|keeper)\b", part.text) for part in people)
    spots += [found[1] for found in trades if found and is_somewhere(found[1])]
    # So does "the lighthouse's lens".
    owners = (roles.LAST_OWNER.match(each) for each in robbed or [target] * (not spots))
    spots += [found[1] for found in owners if found and is_place(found[1])]
    spots = [each for each in spots if not is_a("containers", each) and is_sound(each)]
    place = largest(spots, is_place, has_kit, [part.text for part in where if part.lead in ("at", "into", "aboard")])
    people = [part for part in people if not (is_gone(part.text, said) or part in thieves)]
    client = roles.client_of(text, people, parts, deeds | _VERBS)
    others = [
        part
        for part in people
        if not roles.helps(text, part) and part.text != client and not roles.DEAD.search(part.text)
    ]
    belongings = [part.text for part in rest if is_a("containers", part.text) or part.lead in AT - {"during"}]
    is_theirs = is_worn or (not people and place.startswith(("his ", "her ")))
    # Whoever has my mother's ring is the one who wears it.
    is_theirs &= not (any(part.then in HOLDING for part in others) or re.match("(?i)my |our ", target))
    owned = [place, *spots, *belongings, *[target] * is_theirs]
    # With nothing else said, a living owner has it still.
    owned += [target] * (len(parts) == 1 and is_party(target.partition("'s ")[0]) and bool(_LIVING.match(target)))
    role = roles.holder_of([each for each in owned if not is_gone(each.partition("'s ")[0], said)], others)
    if not role and re.search(rf"(?i)\b(?:he|she) (?:{'|'.join(HOLDING)})\b|\bran off with\b", text):
        role = next((part.text for part in others if not is_body(part.text)), "")
    if not role and verb in STEALING | {"take", ""}:
        role = roles.owner_of(target, said, parts) * (not client)
        # The owner is named often enough as the opponent.
        target = f"the {target.removeprefix(role).partition(' ')[2]}" if role else target
    role = role or names.rival_in(said)
    holder = called(role)
    if (own := re.match(r"(?i:his|her|their) ([^']+)$", place)) and holder:
        place = _owning(holder, own[1])
    met = [*(called(part.text) for part in people if roles.can_be_met(part)), *names.bystanders(said)]
    met = [name for name in dict.fromkeys(met) if name not in f"{role} {client} {target} {place} {aliases}"]
    occasion, town = backdrop(parts, said)
    return Premise(
        verb=verb,
        # The thieves' father is the players' own.
        target=_short(called(re.sub(r"^their (?=\w+'s )", "our ", target) if aliases else target)),
        place=_short(place),
        around=tuple(spots),
        holder=_short(holder),
        client=definite(called(client)) or "your client" * bool(_HIRING.search(text)),
        others=tuple(met[:_MAX_OTHERS]),
        during=next((definite(part.text) for part in rest if _is_meanwhile(part) and part.text != place), ""),
        roles=tuple(accumulate(role.split(), "{} {}".format)),
        occasions=tuple(part.text for part in parts if part.text not in target and part.lead not in _NOT_NOW),
        # The dead do not walk about with it.
        is_worn=is_worn and not has_died,
        is_placed=is_worn
        or bool(_PUT_SOMEWHERE.search(text))
        or any(is_part(each) and not is_occasion(each) and each != place for each in spots),
        thieves=thieves_in(said, parts, deeds | _VERBS),
        is_robbery=any(part.lead in ROBBING for part in parts),
        has_odd_verb=any(is_odd_verb(part.lead, deeds | _VERBS) for part in parts if parts[0][1:] != (target, "that")),
        is_elsewhere=bool(robbed) or any(part.lead in _WHERE and part.text != role for part in where),
        occasion=_short(occasion),
        town=town,
        aliases=aliases,
    )


def _is_meanwhile(part: Part) -> bool:
    is_named = part.text.startswith(("a ", "an ", "the ")) or is_occasion(part.text)
    return is_named and (part.lead == "during" or (part.lead == "at" and is_occasion(part.text)))


def _owning(owner: str, thing: str) -> str:
    return f"{owner}' {thing}" if is_plural(owner) else f"{owner}'s {thing}"


def _short(phrase: str) -> str:
    """The briefing gives a long name in full, and after that its first part will do."""
    phrase = re.sub(r"^(?:one|that|this|every|each|the whole|the same|all(?: of)? the) ", "the ", phrase)
    first, _, rest = phrase.partition(" of ")
    if len(phrase) > _LONG and rest and " " in first.removeprefix("the ").removeprefix("a "):
        phrase = rest if head(first) == "copy" else first
    if len(phrase) > _LONG and (owned := OWNED.match(phrase)) and " " in owned[2]:
        phrase = f"the {owned[2]}"
    phrase = re.sub(r"\b\d+[ -]years?[ -]old ", "", phrase)
    return definite(phrase)


def _aim(
    text: str, parts: list[Part], deeds: frozenset[str], is_place: Callable[[str], bool]
) -> tuple[str, str, list[str]]:
    """The verb, what it is done to, and the places that it is done at. Whoever is robbed is added to `parts`."""
    robbed = [part.text for part in parts if part.lead in ROBBING | _ENTERING and part.text]
    acts = [part for part in parts if part.lead in deeds | STEALING | FETCHING | {UNLISTED}]
    # The getaway is part of any robbery, and "time travellers rob" has one verb.
    acts = [part for part in acts if not (robbed and (part.lead in ("escape", "flee") or part.then in ROBBING))]
    # "Disable the alarm and steal the cup" is a theft, and "sneak in and free her" a rescue.
    acts.sort(
        key=lambda part: (
            not is_sound(part.text),
            part.lead not in ("steal", "rescue"),
            part.lead in roles.WANTING | {UNLISTED},
        )
    )
    verb, target, then = acts[0] if acts else Part("", "")
    after = next((after for part, after in pairwise(parts) if acts and part == acts[0]), Part("", ""))
    is_key = bool(re.search(r"(?:recipe|formula|plans|cure|codes?|answers|keys?)$", target))
    if not is_sound(target):
        # "Burn it or bring it home" leaves the deed open, and "he means to burn it" is not the crew's.
        is_theirs = verb in deeds and not re.search(rf"(?i)(?:^|[.,:!] |\b(?:we|you|must)(?: \w+ to)? ){verb}", text)
        verb = "" if verb == UNLISTED or is_theirs or len({part.lead in deeds for part in acts}) > 1 else verb
        target = _unstated(parts, is_place, is_person=target == "her" or then in ("him", "them"))
    elif verb in _CHEATING:
        robbed, target = [target], after.text * (after.lead == "out")
    elif verb in ("escape", "flee"):
        robbed, target = [target], ""
    elif verb in FETCHING - roles.WANTING and after.lead in ("into", "onto", "across", "past", "through", "over", "to"):
        verb = verb if is_key or any(part.lead == "from" for part in parts[parts.index(after) :]) else "smuggle"
    elif verb == "smuggle" and after.lead == "out" and is_somebody(target):
        verb = "rescue"
    elif after.lead == "and" and is_somebody(target) and is_somebody(after.text):
        target += f" and {after.text}"
    elif verb in ("swap", "switch", "replace", "exchange"):
        target = _FALSE.sub("real ", target)
    more = next((after for part, after in pairwise(parts) if part.text == target), Part("", ""))
    if more.lead in ("for", "to") and re.search(r"(?:recipe|formula|plans|cure|codes?|answers|keys?)$", target):
        target += f" {more.lead} {more.text}" * (is_sound(more.text) and not is_place(more.text))
    if any(part.lead == "bug" for part in parts) and not verb:
        verb, target = "plant", "the bug"
    for phrase in (*robbed, target):
        # "The safe of a bingo hall" is at the bingo hall.
        if (found := re.fullmatch(r"(.+) of ((?:an?|the) .+)", phrase)) and is_somewhere(found[2]):
            if is_a("buildings", found[1]):
                continue
            robbed, target = [found[2]], found[1] if target in (phrase, "") else target
    target = target or next((each for each in robbed if is_a("containers", each)), "")
    target = target or next((f"the {cargo[1]}" for cargo in map(_CARGO.search, robbed) if cargo), "")
    is_carried = parts[:1] == [Part("", target, "from")]
    if not (verb or is_carried) and (is_a("containers", target) or head(target) == "vault"):
        target = f"the contents of {target}"
    victims = [each for each in robbed if is_party(each) or (names.is_full_name(each) and not is_place(each))]
    parts += [Part("from", each) for each in victims]
    spots = [each for each in robbed if each not in victims]
    elsewhere = any(part.lead in AT and is_place(part.text) and not is_name(part.text) for part in parts)
    is_site = verb in deeds and is_place(target) and (verb == "hijack" or not elsewhere)
    return verb, target, spots or [target] * is_site


def _is_a_thing(part: Part) -> bool:
    last = head(part.text)
    is_known = is_a("also_things", last) or mentions("lifeless", part.text) or " of " in part.text
    is_placed = part.then in ("from", "at", "in", "off", "aboard", "inside") or (
        part.then == "," and part.text.startswith(("a ", "an "))
    )
    return (is_known or is_placed) and lexicon().sort(last) != "abstract" and not lexicon().is_ing(part.text.split()[0])


def _unstated(parts: list[Part], is_place: Callable[[str], bool], *, is_person: bool) -> str:
    """The prize, when no verb has it for an object."""
    sound = [part for part in parts if is_sound(part.text) and not TIME.search(part.text)]
    sound = [part for part in sound if part.lead == "for" or not (part.lead == "before" or is_place(part.text))]
    things = [part for part in sound if not is_party(part.text) and not is_a("containers", part.text)]
    held = [part for part in things if part.lead in HOLDING]
    valuable = [part for part in things if is_a("valuables", part.text) or is_a("valuables", part.text.split()[-1])]
    valuable = [part for part in valuable if not re.match(r"(?i)no |\w+ing$", part.text)]
    captives = [
        part for part in sound if is_person and is_somebody(part.text) and part.then in roles.WANTING | {"is", "was"}
    ]
    captives += [part for part in sound if is_person and is_somebody(part.text) and part.lead in HOLDING]
    common = [part for part in things if re.match(r"(?i:an?|the|my|our) |[A-Z][\w ]+'s ", part.text)]
    common = [part for part in common if lexicon().sort(head(part.text)) != "abstract"]
    common = [part for part in common if head(part.text) not in lexicon().party]
    sought = [
        part for part in common if part.lead in ("for", ":") or (part.lead in roles.OPENING and part.then in HELPERS)
    ]
    # Whoever has something is not the thing to be taken.
    sought = [part for part in sought if part.then not in ("has", "have", "had")]
    # With no verb at all, what comes first is what is wanted: "insulin from a mall".
    is_bare = not any(part.lead in ROBBING | HELPERS | HOLDING or part.then in ROBBING | HELPERS for part in parts)
    bare = [
        part
        for part in parts[:1]
        if is_bare and part in things and not (part.lead or part.then == "into") and _is_a_thing(part)
    ]
    # What is said in a later clause does not change that: "a pumpkin from the fair, Barb has won".
    first = [
        part
        for part, after in pairwise(parts[:2])
        if (part.lead, part.then, after.then) == ("", "from", ",") and part in sound and not is_party(part.text)
    ]
    first = [part for part in first if _is_a_thing(part) and not is_plural(head(part.text))]
    rare = [part for part in parts[:1] if re.search(r"\b(?:last|only|rare|rarest|priceless) ", part.text)]
    found = [*(part for part in held if part in valuable), *valuable, *captives, *first, *held, *rare, *sought, *bare]
    return found[0].text if found else ""
