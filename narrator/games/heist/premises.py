"""The deed, prize, place and people of a premise, picked out with no model. What is in doubt is left empty."""

import re
from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

from narrator.games.heist.doubts import enclosing, is_animal, is_occasion, is_part, is_prize, is_thief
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
    head,
    is_odd_verb,
    is_sound,
    tidied,
)
from narrator.games.heist.thieves import Thieves, thieves_in
from narrator.story.improv.words import HELPERS, is_plural, lexicon, word_set
from narrator.story.premises import (
    NAME,
    OWNED,
    TIME,
    called,
    definite,
    is_gone,
    is_name,
    is_role,
    is_somebody,
    is_somewhere,
)

_MAX_OTHERS = 4
_LONG = 36  # A name with more letters is tiring to hear in every passage.
_ENTERING = word_set("infiltrate crash board bug")
_CHEATING = word_set("con swindle cheat trick scam dupe defraud fleece hustle grift")
_WANTING = word_set("want need")
_VERBS = ROBBING | STEALING | FETCHING | _ENTERING
# What is the prize, in a premise that has no verb to say so.
_VALUABLES = word_set(
    """diamond ruby emerald sapphire pearl jewel gem necklace tiara crown ring bracelet brooch amulet gold silver
    bullion coin cash money payroll ransom fortune jackpot takings treasure bond painting portrait canvas statue
    sculpture idol relic mask vase egg sword dagger violin cello guitar manuscript book ledger diary notebook letter
    list map chart paper document file dossier deed will contract blueprint plan recipe formula code key password
    answer tape film negative photo photograph recording drive disk chip core prototype sample vaccine serum cure
    antidote ashes skull mummy fossil meteorite trophy medal stamp watch bottle wine whisky evidence data cargo seed
    phrase rock shipment artifact artefact"""
)
_CONTAINERS = word_set(
    """safe case box desk drawer pocket neck wrist finger wall laptop phone briefcase bag handbag suitcase back nose
    collar saddle locket boot shoe container"""
)
_PLACES = word_set(
    """icebreaker trawler longhouse colony hq allotment chambers gondola caravan silo outpost habitat mosque synagogue
    race retreat reserve sanctuary commune maglev monorail plantation stronghold hut cottage lockup house steamer
    riverboat tanker trailer truck lorry van car stagecoach wagon limousine motel inn saloon tavern ranch chalet lodge
    academy courthouse parliament freeport boutique supermarket pawnshop showroom hospice sanatorium quarry reef
    lagoon greenhouse bathhouse townhouse residence hacienda blimp balloon spaceship starship shuttle asteroid express
    seance séance court megachurch chateau château steamboat speakeasy houseboat galleon consulate wash barge dam
    freighter airliner dealership citadel dispensary bookshop bookstore supermax depository rijksmuseum dock garrison"""
)
# Owners whom the shared word lists do not know for people.
_FOLK = word_set(
    """devil dragon giant bro stepson stepdaughter promoter censor solicitor barrister notary collector dealer producer
    editor publisher landlord landlady developer investor inventor sculptor composer tailor jeweller
    broker bookie"""
)
_BODIES = word_set(
    """dynasty family clan gang mob mafia cartel syndicate cult order guild society company corporation corp inc ltd
    megacorp conglomerate firm government regime army police council committee industries yakuza"""
)
_ON_THE_PERSON = re.compile(
    rf"\b(?:{'|'.join(WEARING)}|(?:off|from|a?round|on|in|to) (?:his|her|(?:[\w.]+ ){{0,3}}\w+'s) "
    r"(?:neck|wrist|finger|pocket|head|belt|lapel|person|ankle|handbag))\b"
)
_PUT_SOMEWHERE = re.compile(
    r"\b(?:hang(?:s|ing)|sits|lies|uses|display\w*|keeps|kept|hid\w*|buried|locked"
    r"|under|beneath|behind|inside|safe|desk|wall|drawer|briefcase|suitcase|sitting|engraved)\b"
)
_LAST_OWNER = re.compile(r"(.+)(?:'s|(?<=s)') (.+)")
_HOME_OF = re.compile(
    r"\bthe (penthouse|home|house|mansion|villa|yacht|apartment|study) of ((?:[A-Z][a-z]+\.? )+[A-Z][a-z]+)\b(?!')"
)
_DEAD = re.compile(r"\b(?:dead|late|deceased|murdered|St|Saint)\b")
_CHILD = re.compile(r"\b(?:daughter|son|niece|nephew|child|kid|baby)$")
_FALSE = re.compile(r"\b(?:forged|fake|false|counterfeit|replica|paste|dummy|(?:copy|forgery) of(?: the| an?)?) ")
_HIRING = re.compile(r"\b(?:(?:an?|our|my) client|hire[ds]|commissioned|(?:pays|paying|paid) (?:us|me|you))\b")
_TOWN = re.compile(
    r"^(?:La|Le|El|Il|Old|New|San|Santa|Los|Las|Port|Fort|Cape|Lake|Mount|North|South|East|West|Hong|Buenos"
    r"|Monte|Sao|Tel|Abu|Kuala) "
)
_NOT_NOW = HOLDING | {"before", "after", "for"}
_WHERE = ("at", "on", "aboard", "from")
_IS_FOR = word_set("front revenge blueprints plans codes key keys recipe cure")
_OPENING = ("", ".", ",", ":", ";", "—", "!", "?", "and", "where", "but")


class Premise(NamedTuple):
    """Each phrase is fit for the middle of a sentence, or empty."""

    verb: str  # In its plain form.
    target: str
    place: str
    around: tuple[str, ...]  # Every place that is named, as one may hold another.
    holder: str  # Whose place it is, or from whom the target is to be taken.
    client: str
    others: tuple[str, ...]
    roles: tuple[str, ...]  # Each opening of the holder's description: "the oligarch", "the oligarch Volkov".
    occasions: tuple[str, ...]  # Whatever else is named as going on.
    is_worn: bool
    is_placed: bool  # The premise says just where the prize is kept.
    thieves: Thieves
    is_robbery: bool  # Somebody or somewhere is robbed, perhaps of nothing in particular.
    has_odd_verb: bool
    is_elsewhere: bool  # It says where, even if not in words that are known for a place.


def parts_of(text: str, has_kit: Callable[[str], bool], deeds: frozenset[str]) -> Premise:
    """`deeds` are verbs for jobs that are no plain theft."""

    def is_place(phrase: str) -> bool:
        known = is_somewhere(head(phrase)) or head(phrase) in _PLACES or has_kit(phrase) or has_kit(head(phrase))
        return known and not _is_party(phrase) and phrase != "home"

    has_died = bool(re.search(r"\b(?:dead|died|corpse|coffin)\b", text))
    said = text
    # "The penthouse of Victor Crane" is Victor Crane's.
    text = _HOME_OF.sub(r"\2's \1", tidied(text))
    # "The painting Mrs Vane wants" is two phrases.
    text = re.sub(
        r"\b([a-z]+) (?=([A-Z]\w+))",
        lambda found: found[0] + "that " * (is_valuable(found[1]) and is_role(found[2])),
        text,
    )
    parts = list(cut(text, deeds | _VERBS))
    verb, target, robbed = _aim(text, parts, deeds, is_place)
    target *= is_prize(target)
    rest = [part for part in parts if is_sound(part.text) and part.text not in target and not TIME.search(part.text)]
    people = [part for part in rest if _is_party(part.text) or (_acts(part) and not is_place(part.text))]
    people = [part for part in people if not is_animal(part.text, text)]
    thieves = [part for part in people if is_thief(part.text, text, deeds | _VERBS)]
    is_worn = bool(_ON_THE_PERSON.search(text)) or any(part.lead == "off" and is_somebody(part.text) for part in people)
    # A list that is sewn into a shawl is not to be found by walking about in the shawl.
    where = [part for part in rest if part not in people and (not is_worn or is_place(part.text) or part.lead == "on")]
    spots = [*robbed, *_spots(where, is_place)]
    # "A bowling alley owner" tells where, if nothing else does.
    trades = (re.match(r"(.+) (?:owner|manager|boss|keeper)\b", part.text) for part in people)
    spots += [found[1] for found in trades if found and is_somewhere(found[1])]
    # So does "the lighthouse's lens".
    owners = (_LAST_OWNER.match(each) for each in robbed or [target] * (not spots))
    spots += [found[1] for found in owners if found and is_place(found[1])]
    spots = [each for each in spots if head(each) not in _CONTAINERS and is_sound(each)]
    place = _largest(spots, is_place, has_kit, [part.text for part in where if part.lead == "at"])
    people = [part for part in people if not (is_gone(part.text, said) or part in thieves)]
    client = _client(text, people, parts, deeds | _VERBS)
    others = [part for part in people if not _helps(text, part) and part.text != client and not _DEAD.search(part.text)]
    belongings = [part.text for part in rest if head(part.text) in _CONTAINERS or part.lead in AT]
    is_theirs = is_worn or (not people and place.startswith(("his ", "her ")))
    # Whoever has my mother's ring is the one who wears it.
    is_theirs &= not (any(part.then in HOLDING for part in others) or re.match("(?i)my |our ", target))
    owned = [place, *spots, *belongings, *[target] * is_theirs]
    role = _holder([each for each in owned if not is_gone(each.partition("'s ")[0], said)], others)
    if not role and re.search(rf"(?i)\b(?:he|she) (?:{'|'.join(HOLDING)})\b|\bran off with\b", text):
        role = next((part.text for part in others if not is_body(part.text)), "")
    holder = called(role)
    if (own := re.match(r"(?i:his|her|their) ([^']+)$", place)) and holder:
        place = owning(holder, own[1])
    names = [called(part.text) for part in people if _can_be_met(part)]
    names = [name for name in dict.fromkeys(names) if name not in f"{role} {client} {target} {place}"]
    return Premise(
        verb=verb,
        target=_short(called(target)),
        place=_short(place),
        around=tuple(spots),
        holder=_short(holder),
        client=definite(called(client)) or "your client" * bool(_HIRING.search(text)),
        others=tuple(names[:_MAX_OTHERS]),
        roles=tuple(accumulate(role.split(), "{} {}".format)),
        occasions=tuple(part.text for part in parts if part.text not in target and part.lead not in _NOT_NOW),
        # The dead do not walk about with it.
        is_worn=is_worn and not has_died,
        is_placed=is_worn
        or bool(_PUT_SOMEWHERE.search(text))
        or any(is_part(each) and not is_occasion(each) and each != place for each in spots),
        thieves=thieves_in(said, parts, deeds | _VERBS),
        is_robbery=any(part.lead in ROBBING for part in parts),
        has_odd_verb=any(is_odd_verb(part.lead, deeds | _VERBS) for part in parts),
        is_elsewhere=bool(robbed) or any(part.lead in _WHERE and part.text != role for part in where),
    )


def owning(owner: str, thing: str) -> str:
    return f"{owner}' {thing}" if is_plural(owner) else f"{owner}'s {thing}"


def is_body(phrase: str) -> bool:
    """Many people, or a firm."""
    last = head(phrase)
    is_firm = re.search(r"(?:hedge fund|(?:food|hotel|burger|supermarket) chain)$|^(?:the )?[A-Z]{3,}$", phrase)
    return last in _BODIES or bool(is_firm and not is_role(last)) or (is_plural(last) and is_role(last))


def _is_party(phrase: str) -> bool:
    return not is_valuable(phrase) and (is_somebody(phrase) or is_body(phrase) or head(phrase) in _FOLK)


def is_valuable(phrase: str) -> bool:
    return bool({head(phrase), head(phrase).removesuffix("s")} & _VALUABLES)


def _short(phrase: str) -> str:
    """The briefing gives a long name in full, and after that its first part will do."""
    phrase = re.sub(r"^(?:one|that|this|every|each|the whole) ", "the ", phrase)
    first, _, rest = phrase.partition(" of ")
    if len(phrase) > _LONG and rest and " " in first.removeprefix("the ").removeprefix("a "):
        phrase = rest if head(first) == "copy" else first
    if len(phrase) > _LONG and (owned := OWNED.match(phrase)) and " " in owned[2]:
        phrase = f"the {owned[2]}"
    return definite(phrase)


def _largest(
    spots: list[str], is_place: Callable[[str], bool], has_kit: Callable[[str], bool], venues: list[str]
) -> str:
    """Of those that are known for places or have names. A town or a planet will do only if nothing in it is named."""
    wholes = [enclosing(each, is_place) for each in spots]
    known = [each for each in wholes if is_place(each) or is_name(re.sub(r"^the | \d+$", "", each))]
    # A fair has a ground of its own, but a wedding could be anywhere.
    known = [each for each in known if has_kit(each) or not is_occasion(each)]
    return min(
        known,
        key=lambda each: (
            not is_place(each) and each not in venues,
            is_part(each),
            not is_place(each),
            is_name(each),
            not each.startswith(("his ", "her ")),
            not has_kit(each),
        ),
        default="",
    )


def _spots(parts: list[Part], is_place: Callable[[str], bool]) -> list[str]:
    def is_spot(part: Part) -> bool:
        # "Tunnel into the vault" is a deed, and "one van" is what the crew has.
        if (not part.lead and part.then == "into") or (part.lead == "," and part.text.startswith("one ")):
            return False
        if is_place(part.text):
            return part.lead not in ("before", "after", "to", "as", "like") or part.then in HELPERS
        last = head(part.text)
        if not part.text.istitle() and (is_valuable(part.text) or lexicon().sort(last) or is_plural(last)):
            return False
        # Anything can be "in" or "on" something, but a town has no doors.
        vessel = part.lead == "on" and re.match(r"his |her |their |the [A-Z]", part.text)
        return part.lead in ("from", "aboard", "out", "into", "at") or bool(vessel)

    named = (re.sub(r"^(?:an? )?(.+?) (?:heist|job|caper|robbery)$", r"\1", part.text) for part in parts)
    return [text for part, text in zip(parts, named, strict=True) if is_spot(part._replace(text=text))]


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
            part.lead in _WANTING | {UNLISTED},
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
    elif verb in FETCHING - _WANTING and after.lead in ("into", "onto", "across", "past", "through", "over", "to"):
        verb = verb if is_key else "smuggle"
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
            robbed, target = [found[2]], found[1] if target in (phrase, "") else target
    target = target or next((each for each in robbed if head(each) in _CONTAINERS), "")
    if not verb and head(target) in _CONTAINERS | {"vault"}:
        target = f"the contents of {target}"
    parts += [Part("from", each) for each in robbed if _is_party(each)]
    spots = [each for each in robbed if not _is_party(each)]
    elsewhere = any(part.lead in AT and part.text and not is_name(part.text) for part in parts)
    is_site = verb in deeds and is_place(target) and (verb == "hijack" or not elsewhere)
    return verb, target, spots or [target] * is_site


def _unstated(parts: list[Part], is_place: Callable[[str], bool], *, is_person: bool) -> str:
    """The prize, when no verb has it for an object."""
    sound = [part for part in parts if is_sound(part.text) and not TIME.search(part.text)]
    sound = [part for part in sound if part.lead == "for" or not is_place(part.text)]
    things = [part for part in sound if not _is_party(part.text) and head(part.text) not in _CONTAINERS]
    held = [part for part in things if part.lead in HOLDING]
    valuable = [part for part in things if is_valuable(part.text) or is_valuable(part.text.rpartition(" ")[2])]
    valuable = [part for part in valuable if not part.text.lower().startswith("no ")]
    captives = [
        part for part in sound if is_person and is_somebody(part.text) and part.then in _WANTING | {"is", "was"}
    ]
    captives += [part for part in sound if is_person and is_somebody(part.text) and part.lead in HOLDING]
    common = [part for part in things if re.match(r"(?i:an?|the|my|our) |[A-Z][\w ]+'s ", part.text)]
    common = [part for part in common if lexicon().sort(head(part.text)) != "abstract"]
    common = [part for part in common if head(part.text) not in lexicon().party]
    sought = [part for part in common if part.lead in ("for", ":") or (part.lead in _OPENING and part.then in HELPERS)]
    # Whoever has something is not the thing to be taken.
    sought = [part for part in sought if part.then not in ("has", "have", "had")]
    found = [*(part for part in held if part in valuable), *valuable, *captives, *held, *sought]
    return found[0].text if found else ""


def _client(text: str, people: list[Part], parts: list[Part], verbs: frozenset[str]) -> str:
    """Not one who comes in a side remark: "a shop that launders money for the mob", "a front for the mob"."""
    remarks = [
        after
        for before, after in pairwise(parts)
        if _is_party(before.text) or head(before.text) in _IS_FOR or before.lead not in AT | verbs
    ]
    for part in people:
        name = re.escape(part.text)
        hires = rf"(?:client(?:,| is)|hired by|behalf of) {name}|{name},? (?:has |is )?(?:hire|pay|wants (?:us|you))"
        is_aside = part in remarks or re.search(rf"\b(?:that|which|who|swap|switch|exchange)\b.*{name}", text)
        paid_for = part.lead == "for" and not is_aside
        wants_back = part.then in _WANTING and re.search(rf"{name} \w+s [^.]*(?<!'s) back\b", text)
        if paid_for or wants_back or re.search(hires, text) or re.search(r"\bclient [A-Z]", part.text):
            return part.text
    return ""


def _helps(text: str, part: Part) -> bool:
    name = re.escape(part.text.rpartition(" ")[2])
    helping = rf"(?i)\b(?:help|aid|tip)\w* (?:from|of|by) [\w ]*{name}|{name},? (?:will|can|who will) (?:help|let)"
    is_ours = re.match("(?i)(?:our|my) ", part.text) and part.lead != "from" and part.then not in HOLDING
    return bool(is_ours or re.search(helping, text))


def _holder(owned: list[str], people: list[Part]) -> str:
    # The dead guard nothing.
    owners = [found[1] for each in owned if (found := _LAST_OWNER.match(each)) and not _is_grave(found[2])]
    owners = [each for each in owners if not (_DEAD.search(each) or is_somewhere(each) or _CHILD.search(each))]
    owners = [each for each in owners if not re.fullmatch("(?i)(?:my|our) (?:own )?family", each)]
    owners = [each for each in owners if _is_party(each) or is_name(each)]
    guards = [part.text for part in people if part.lead == "by"]
    against = [part.text for part in people if part.lead in ("from", "against", "past", "off", "on")]
    keepers = [part.text for part in people if part.then in HOLDING]
    # Whoever opens the premise has the prize, unless they are the thieves: "three old magicians".
    first = [
        part.text
        for part in people
        if part.lead in _OPENING and part.then in ("is", "who") and not is_plural(head(part.text))
    ]
    later = [part.text for part in people if part.lead == "before"]
    first_found = next(iter((*guards, *owners, *against, *keepers, *first, *later)), "")
    # "Captain Rourke's men" answer to Captain Rourke.
    return re.sub(r"'s (?:men|goons|thugs|people)\b.*", "", first_found)


def _acts(part: Part) -> bool:
    """Whether it stands where a person or a firm would."""
    if not is_name(part.text) or is_somewhere(part.text) or part.lead in ("in", "at", "near", "on", "into", "outside"):
        return False
    is_full = bool(re.fullmatch(r"[A-Z]+|(?:[A-Z][a-z]+ )+[A-Z][a-z]+", part.text))
    # A town has things too.
    does = part.then in HOLDING and (is_full or part.then not in ("has", "have", "holds"))
    return part.lead == "by" or does or (part.lead in ("from", "for") and is_full and not _TOWN.search(part.text))


def _can_be_met(part: Part) -> bool:
    return (
        bool(NAME.search(part.text))
        and is_somebody(part.text)
        and is_name(called(part.text))
        and not (_DEAD.search(part.text) or is_body(part.text))
    )


def _is_grave(phrase: str) -> bool:
    return phrase.endswith(("funeral", "wake", "tomb", "grave", "crypt", "coffin", "pyramid", "mausoleum", "ashes"))
