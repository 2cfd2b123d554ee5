"""Where a premise is set."""

import re
from collections.abc import Callable

from narrator.games.heist.nouns import ends_in, head, is_a, is_town, listed
from narrator.games.heist.phrases import AT, Part
from narrator.story.improv.words import HELPERS, is_plural, lexicon
from narrator.story.premises import definite, is_name
from narrator.story.settings import says


def is_occasion(phrase: str) -> bool:
    return lexicon().ground(phrase) == "occasion"


def is_part(phrase: str) -> bool:
    """Whether it is likely to be in some larger place."""
    return (head(phrase) in listed("rooms") and not phrase.endswith(("post office", "box office"))) or is_occasion(
        phrase
    )


def enclosing(phrase: str, is_place: Callable[[str], bool]) -> str:
    """The hotel of "a hotel suite", and the ship of "the ballroom of a ship"."""
    if not is_part(phrase):
        return phrase
    whole = phrase.partition(" of ")[2] or phrase.rpartition(" ")[0]
    # A field office is no part of a field, nor a Covent Garden cellar of a garden.
    is_whole = whole and not is_part(whole) and not whole.endswith(("'s", "field", "Garden", "Street", "Square"))
    if is_whole and "'s " in whole and not is_place(whole.rpartition("'s ")[2]):
        whole = whole.rpartition("'s ")[0]  # A museum's donor gala.
    return whole if is_whole and whole and is_place(whole) else phrase


def largest(
    spots: list[str], is_place: Callable[[str], bool], has_kit: Callable[[str], bool], venues: list[str]
) -> str:
    """Of those that are known for places or have names. A town or a planet will do only if nothing in it is named."""
    wholes = [enclosing(each, is_place) for each in spots]
    known = [each for each in wholes if is_place(each) or is_name(re.sub(r"^the | \d+$", "", each))]
    # A fair has a ground of its own, but a wedding could be anywhere.
    known = [each for each in known if has_kit(each) or not (is_occasion(each) or each.lower() in listed("names"))]
    best = min(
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
    # A bare name after "from" is as likely to be a person's, and either has grounds.
    is_sure = is_place(best) or best in venues or not best.isalpha() or is_a("towns", best)
    return best if is_sure else f"the grounds of {best}"


def backdrop(parts: list[Part], text: str) -> tuple[str, str]:
    """The occasion and the town of the job, for want of a place. An occasion that is still to come is not its own."""
    occasions = [
        part.text
        for part in parts
        if part.lead in ("at", "from", "crash") and (is_occasion(part.text) or ends_in("events", part.text))
    ]
    towns = [
        part.text
        for part in parts
        if is_name(part.text) and part.lead in ("in", ",", "") and (is_a("towns", part.text) or is_town(part.text))
    ]
    is_later = says("will|intends?|plans?|going to|before", text)
    return next(iter(occasions), "") * (not is_later), definite(next(iter(towns), ""))


def spots_in(parts: list[Part], is_place: Callable[[str], bool]) -> list[str]:
    def is_spot(part: Part) -> bool:
        # "Tunnel into the vault" is a deed, and "one van" is what the crew has.
        if (not part.lead and part.then == "into") or (part.lead == "," and part.text.startswith("one ")):
            return False
        if part == parts[0] and not part.lead and part.then == "must":
            return False  # A book club that must steal something is the crew.
        if is_place(part.text):
            # A balloon may be the means, and the last coffee plant is the prize.
            is_means = part.lead in ("with", "by", "using", "through", "via") and (
                parts[0].lead or part not in parts[:2]
            )
            is_rare = part.lead not in AT and re.search(r"\b(?:last|only|rare|rarest) ", part.text)
            is_aside = part.lead in ("before", "after", "to", "as", "like", "for") and part.then not in HELPERS
            return not (is_means or is_rare or is_aside)
        last = head(part.text)
        if not part.text.istitle() and (is_a("valuables", part.text) or lexicon().sort(last) or is_plural(last)):
            return False
        # Anything can be "in" or "on" something, but a town has no doors.
        vessel = part.lead == "on" and re.match(r"his |her |their |the [A-Z]", part.text)
        return part.lead in ("from", "aboard", "out", "into", "at") or bool(vessel)

    named = (re.sub(r"^(?:an? )?(.+?) (?:heist|job|caper|robbery)$", r"\1", part.text) for part in parts)
    return [text for part, text in zip(parts, named, strict=True) if is_spot(part._replace(text=text))]
