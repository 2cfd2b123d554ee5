"""A case from a premise or a scenario: checking it, choosing the kit that fits it, and what a model is asked for."""

import re
from collections.abc import Mapping
from typing import Any

from engine.lacuna import house
from engine.lacuna.scenario import MAX_NAME, Kit, Scenario, number_of
from narrator.base.schemas import list_of, record_of, text_of
from narrator.base.slips import likeliest
from narrator.base.text import as_sentence, capital, excerpt, headline, listing
from narrator.base.typed import texts_in
from narrator.games.lacuna.premise_phrases import vocabulary
from narrator.games.lacuna.premises import parts_of
from narrator.games.lacuna.prep import as_scenario
from narrator.games.lacuna.tables import straight
from narrator.kit.scenarios import Scenarios, kits_named
from narrator.story.improv.words import ARTICLES
from narrator.story.premises import fitting, fitting_place
from narrator.story.settings import era_of, says, worlds_of

# What follows the kind of place: "the liner Orsova", "the house on Marl Hill".
_OWN_NAME = re.compile(r" (?:of|on|at|in|to|under) .*|(^[Tt]he(?: [a-z-]{3,})+)(?<!ed)(?: [A-Z]\S*)+$")
_UNPEOPLED = r"(?:is|arrives|stands|found|been) (?:empty|deserted|abandoned)"


def _suiting(setting: str) -> dict[str, Kit]:
    future, worlds = era_of(setting) == "future", worlds_of(setting)
    kits = straight().kits.items()
    return {name: kit for name, kit in kits if not (future and kit.dated) and worlds <= set(kit.suits.split())}


def _kit_for(place: str, setting: str) -> list[str]:
    """A wrong kit contradicts the story and none does not, so the place's own last words have to name it."""
    words, kits = vocabulary(), _suiting(setting)
    *_, before, last = "", "", *_OWN_NAME.sub(r"\1", place).split()
    if not set(place.lower().split()).isdisjoint(words.emptied.split()) or says(_UNPEOPLED, setting):
        return []
    is_plain = not before.islower() or before.endswith(("ed", "'s")) or before in (*words.plain.split(), *ARTICLES)
    is_plain &= not before.isupper()  # An AV club has no bar.
    for name in fitting_place(kits, place, setting):
        tags = {name, *kits[name].tags.split()}
        by_last = not tags.isdisjoint((last.lower(), last.lower().removesuffix("s")))
        by_last &= is_plain or last not in words.vague.split()
        # A prison library has no curator.
        by_last &= not before.islower() or fitting(kits, before)[:1] in ([], [name])
        if by_last or f"{before}-{last}".lower() in tags or (name in words.regions.split() and not _has_a_kit(last)):
            return [name]
    return []


def completed(scenario: Scenario) -> Scenario:
    _check_names(scenario)
    setting = f"{scenario.title}. {scenario.place}. {scenario.briefing}"
    kits = _suiting(setting)
    # A place that no kit knows is better left plain than taken for one that the story only mentions.
    place = scenario.place or parts_of(scenario.briefing, _has_a_kit).place
    found = _kit_for(place, setting) if place else fitting(kits, scenario.title, setting)
    return scenario.but(like=kits_named(scenario.like, straight().kits) or tuple(found[:1]))


def _check_names(scenario: Scenario) -> None:
    lists = {
        "suspects": [each.name for each in scenario.suspects],
        "places": [each.name for each in scenario.places],
        "venues": list(scenario.venues),
    }
    seen: dict[str, str] = {}
    for field, names in lists.items():
        for number, name in enumerate(names, 1):
            entry = f"{field}.{number}"
            if (first := seen.setdefault(name.casefold(), entry)) != entry:
                raise ValueError(f'{entry}: "{excerpt(name)}" is already the name of {first}. Give each its own.')
    for field, group in (("hostile", "suspects"), ("lair", "places")):
        if (name := getattr(scenario, field)) and not number_of(name, getattr(scenario, group)):
            known = {each.casefold(): each for each in lists[group]}
            meant = next((each for each in known if name.casefold() in each), None) or likeliest(name.casefold(), known)
            advice = f'Did you mean "{known[meant]}"?' if meant else f"Add it under [[{group}]], or leave {field} out."
            raise ValueError(f'{field}: "{excerpt(name)}" is not one of the {group}. {advice}')


def _has_a_kit(phrase: str) -> bool:
    return bool(fitting(straight().kits, phrase))


def from_premise(words: str) -> tuple[Scenario, str]:
    parts = parts_of(words, _has_a_kit)
    place, like = parts.place, _kit_for(parts.place, words)
    title = " and ".join(filter(None, (parts.quarry, place)))
    title = next((each for each in (title, parts.quarry, place) if 0 < len(each) <= MAX_NAME // 2), "a special order")
    plain, site = straight().anywhere.troubled, straight().anywhere.site
    scenario = Scenario(
        title=capital(headline(title)),
        briefing=f"Control reads you the order: “{as_sentence(words)}”",
        place=place,
        quarry=parts.quarry,
        incident=parts.incident,
        trouble=parts.trouble or plain.unnamed,
        # With no words of its own for the trouble, the first scene has the whole premise.
        site=None if parts.trouble else site.but(text=f"It is as you were told: “{as_sentence(words)}” {plain.spot}"),
        like=tuple(like),
        suspects=parts.people,
        shortlist=parts.shortlist,
    )
    found = {"the place is": place, "you are hunting": parts.quarry, "it began when": parts.incident}
    found["you are looking into"] = "" if parts.incident else parts.trouble
    found["the suspects include"] = listing(each.name for each in parts.people)
    understood = (
        "; ".join(f"{lead} {name}" for lead, name in found.items() if name) or "it is the order for the mission"
    )
    fitted = (
        f"Scenes will suit this: {like[0].replace('-', ' ')}."
        if like
        else "I know no such place, so the scenes will suit any."
    )
    return scenario, f"From your premise, {understood}. {fitted}"


def _parts() -> Mapping[str, Mapping[str, Any]]:
    """The counts are fixed, since the turns allowed and a scene's terms go by them."""
    name, line, long = text_of(MAX_NAME), text_of(240), text_of(500)

    def exactly(count: int, kind: Any) -> Any:
        return list_of(kind, min_length=count, max_length=count)

    told = {"name": name, "text": line, "effort": name, "success": line, "failure": line}
    return {
        "the case and its people": {
            **dict.fromkeys(("title", "place", "quarry", "incident"), name),
            **dict.fromkeys(("briefing", "secret", "solved", "unsolved"), long),
            "suspects": exactly(house.SUSPECTS, record_of(name=name, about=name, meeting=line, hides=line)),
            "places": exactly(house.PLACES, record_of(name=name, about=line)),
            "venues": exactly(house.VENUES, name),
        },
        "the scenes": {
            "site": record_of(name=name, text=line, effort=name, search=name),
            "scenes": exactly(6, record_of(**told, ask=name)),
            "strikes": exactly(2, record_of(**told, search=name)),
        },
    }


def _oversteps(fields: Mapping[str, Any]) -> str:
    """Words that are told whoever turns out to be guilty would read as evidence, if they named anybody."""
    told = {key: fields[key] for key in ("quarry", "incident", "secret", "solved", "unsolved", "scenes", "strikes")}
    said = " ".join(text for _, text in texts_in(told)).casefold()
    named = (each["name"] for each in fields["suspects"] if each["name"] and each["name"].casefold() in said)
    return next((f"pointed at {excerpt(name)}, though the seed picks who did it" for name in named), "")


SCENARIOS = Scenarios(
    shape=Scenario,
    completed=completed,
    from_premise=from_premise,
    parts=_parts,
    of_session=as_scenario,
    oversteps=_oversteps,
)
