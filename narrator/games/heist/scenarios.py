"""A heist from a premise or a scenario: what is made of its words, and what a model is asked for."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from engine.era import Era
from engine.heist.scenario import MAX_KITS, OwnObstacle, Person, Scenario
from engine.heist.tables import Approach, Nature
from narrator.base.schemas import list_of, one_of, record_of, text_of
from narrator.base.text import as_sentence, capital, headline, listing
from narrator.games.heist.aims import deed_of, subject_of
from narrator.games.heist.capitals import with_capitals
from narrator.games.heist.circumstances import is_disturbed, is_ordinary, named, way_out, ways_in
from narrator.games.heist.evidence import are_many, foes_in, is_being, is_staffed, is_strange, one_of_them
from narrator.games.heist.kits import fitting, for_place, of_sort
from narrator.games.heist.nouns import head, is_a, is_body, mentions
from narrator.games.heist.places import is_occasion, is_part
from narrator.games.heist.premises import Premise, parts_of
from narrator.games.heist.prep import as_scenario
from narrator.games.heist.tables import straight
from narrator.games.heist.thieves import is_alone
from narrator.kit.scenarios import Scenarios, kits_named
from narrator.story.improv.words import is_plural
from narrator.story.settings import era_of, says, worlds_of

# Kits for how the prize is kept. They take the place of the strongroom that a place's kit would put it in.
_WORN, _WATCHED, _UNWIELDY = "worn", "watched", "unwieldy"
_DESERTED = "deserted"
_UNSAID = (_WATCHED, _UNWIELDY, "vast")
_FORSAKEN = (
    r"(?:from|in|inside|on|at|loot|raid) (?:an? |the )?(?:\w+ )?(?:sunken|abandoned|derelict|(?:ship)?wreck|ruins)"
)
_FORSAKEN += "|(?:from|at) the bottom of"
_PEOPLED = r"guard\w*|hideout|lair|base|held|gang|cult|museum|already"
_JOURNEYS = ("escape", "passage", "con")  # Deeds that have a route of their own.
_LONG_BODY = 24
# An owner who is not there cannot lead the search.
_AWAY = r"(?:is|are|'s|'re) (?:away|abroad|out of town|on (?:holiday|vacation|tour|trial)|in (?:hospital|a coma))"
_AWAY += r"|(?:is|are|\w+'s|\w+'re) (?:out(?! of| to| for)|gone|at (?:work|church|lunch|dinner))"
_AWAY += "|asleep|in bed|sleeps|sleeping(?! car)"


def completed(scenario: Scenario) -> Scenario:
    words = f"{scenario.title}. {scenario.place}. {scenario.goal} {scenario.setting}"
    setting = f"{words} {scenario.opposition}. {scenario.target} {scenario.briefing}"
    like = kits_named(scenario.like, straight().kits) or (
        *for_place([scenario.place or scenario.title], setting),
        *fitting("prize", [scenario.target], setting),
        *fitting("theme", [scenario.place, scenario.title], setting),
        *fitting("holder", scenario.opposition.split(), setting),
    )
    return _with_kits(scenario, like, setting)


def _with_kits(scenario: Scenario, like: tuple[str, ...], setting: str) -> Scenario:
    like = tuple(name for name in like if name in straight().kits)[:MAX_KITS]
    kits = [straight().kits[name] for name in like]
    era = scenario.era or era_of(setting) or next((kit.era for kit in kits if kit.era), None)
    return scenario.but(like=like, era=era, place=scenario.place or next((kit.place for kit in kits if kit.place), ""))


def _like(parts: Premise, words: str, deed: str) -> tuple[str, ...]:
    own = (*[deed] * bool(deed), *fitting("crew", [parts.thieves.called.rpartition(" of ")[2]]))
    # Small creatures' obstacles are those of a world with people going about in it.
    is_peopled = not (worlds_of(words) - {"young"} or is_disturbed(words) or foes_in(words))
    own = tuple(name for name in own if is_peopled or name != "creatures")
    own = own or (_DESERTED,) * (says(_FORSAKEN, words) and not (parts.holder or says(_PEOPLED, words)))
    kits = [straight().kits[name] for name in own if name in straight().kits]
    is_usual = not is_strange(parts, words)
    # A place's kit has grown people bluff their way inwards, which is no way to tell an escape, or a raid by mice.
    if any(kit.arrival for kit in kits):
        return own
    # Not a place that the story only mentions, unless the place is a room or an occasion that could be in it.
    is_domestic = parts.roles[:1] in (("my",), ("our",)) and not (parts.is_elsewhere or is_body(parts.holder))
    place = for_place([parts.place or "house" * (is_domestic and not parts.is_worn)], words)
    if not place and (is_part(parts.place) or fitting("theme", [parts.place])):
        place = for_place(parts.around, words)
    # A casino on a ship has no street door, and a house whose owner is away has nobody asleep in it.
    place *= is_usual and not says(_AWAY, words) and is_ordinary(words, parts.place)
    place *= not any(fitting("prize", [each]) == ["vehicle"] for each in parts.around if for_place([each]) != place)
    prize = [_WORN] if parts.is_worn else fitting("prize", [parts.target], words)
    # A locomotive that leaves a bolt at a time is not driven off.
    prize *= not (prize == ["vehicle"] and way_out(words))
    # An abbey keeps no cheese in its reliquary, and no piano leaves with the mail.
    is_odd = parts.target and (not is_a("valuables", parts.target) or mentions("heavy", parts.target))
    prize = prize or [_UNWIELDY if is_odd else _WATCHED] * bool(place and (parts.is_placed or is_odd))
    is_at_home = bool(place) or is_a("buildings", parts.place) or not (parts.place or parts.is_elsewhere)
    holder = fitting("holder", parts.roles, words)[:1] * (is_at_home and not says(_AWAY, words))
    themes = (*fitting("theme", parts.occasions, words)[:1], *holder)
    # Their entries need room, and people to fill it.
    has_room = place or not parts.place or is_occasion(parts.place) or is_a("buildings", parts.place)
    themes *= is_usual and bool(has_room or themes[:1] == ("storm",))
    themes *= not is_disturbed(words) or themes[:1] == ("storm",)
    return (*own, *prize * (not any(kit.guard for kit in kits)), *place, *themes)


def _own_obstacles(parts: Premise, words: str, like: tuple[str, ...]) -> tuple[OwnObstacle, ...]:
    """They keep in the story whatever the premise names and no kit tells of."""
    sorts, foes, thieves = {straight().kits[name].sort for name in like}, foes_in(words), parts.thieves.called
    is_wild = is_disturbed(words) and not mentions("lulls", words)
    is_told = "creatures" in like or "children" in like or says("i|my|our|his|her|their|your", thieves)
    thieves = re.sub(r"^\w+", lambda found: found[0].lower(), thieves)
    return (
        *ways_in(words),
        *named("foes", foes * are_many(foes)),
        *named("upheaval", words * (is_wild and "theme" not in sorts and not parts.during)),
        *named("occasion", parts.during * ("theme" not in sorts)),
        *named("thieves", thieves * (is_being(thieves.rpartition(" ")[2]) and not is_told)),
    )


def from_premise(words: str) -> tuple[Scenario, str]:
    verbs = frozenset(tag for kit in of_sort("deed").values() for tag in kit.tags.split())
    words = with_capitals(words)
    parts = parts_of(words, lambda phrase: bool(for_place([phrase])), verbs)
    deed, holder = deed_of(parts, words), parts.holder
    is_long = " of a " in holder or (is_body(holder) and len(holder) > _LONG_BODY)
    holder = holder.partition(" of ")[0] if is_long else holder
    # Somebody has to lead the search, and have a name that can take an 's.
    leader = one_of_them(holder) if is_plural(head(holder)) else f"the head of {holder}"
    foes = foes_in(words)
    beast = one_of_them(foes) if are_many(foes) else foes
    opposition = (leader if is_body(holder) else holder) or beast
    target = subject_of(parts, deed)
    place = parts.place or target * (deed == "hijack")
    like, strange = _like(parts, words, deed), is_strange(parts, words)
    # A kit's route runs through more than one room, and it has its own name for the building.
    is_room = is_part(place) and not (is_occasion(place) or place.endswith(("vault", "office")))
    place *= not (is_room and set(for_place([place], words)) & set(like))
    place = place or parts.occasion * (not parts.place)
    unfamiliar = strange or "vast" in like or not is_staffed(parts, place or parts.place, words)
    unfamiliar |= deed in _JOURNEYS and not place
    if parts.town and not (place or parts.place or deed in _JOURNEYS):
        # A whole town has no gatekeeper.
        place = parts.town if unfamiliar else f"the building in {parts.town}"
    # A place's kit has its own way of keeping the prize.
    is_in_safe = says(r"(?:in|from|out of) (?:[\w.]+ ){0,2}\w+'s safe(?! ?house| deposit)", words) and not (
        deed or like
    )
    is_modern = mentions("modern", words) or says(r"20[0-3]\d", words)
    scenario = Scenario(
        title=capital(headline(target or place or "a private matter")),
        place=place,
        target=target,
        client=parts.client,
        opposition=opposition * (not says(_AWAY, words)),
        goal=as_sentence(words),
        briefing=f"The job, in few words: “{as_sentence(words)}”",
        obstacles=_own_obstacles(parts, words, like) * (deed not in _JOURNEYS),
        guard=next(iter(named("safe", "the safe" * is_in_safe)), None),
        way_out=way_out(words),
        people=tuple(map(Person, parts.others)),
        # A premise with no sign of its era may be of any.
        plain_crew=bool(strange or parts.thieves.called or worlds_of(words) or era_of(words)) or not is_modern,
        unfamiliar=unfamiliar,
        crew=max(len(parts.aliases), parts.thieves.number or 2 * says("we|me and", words) or int(is_alone(words))),
        aliases=parts.aliases,
    )
    scenario = _with_kits(scenario, like, words)
    return scenario, _understood(scenario, parts, "the job concerns" if deed else "the prize is")


def _understood(scenario: Scenario, parts: Premise, of_target: str) -> str:
    found = {"the place is": scenario.place, of_target: scenario.target, "you are up against": parts.holder}
    found |= {
        "the crew has": listing(parts.aliases),
        "it is for": parts.client,
        "it also involves": listing(parts.others),
    }
    understood = listing(f"{lead} {name}" for lead, name in found.items() if name) or "it is the goal of the job"
    kits = listing(name.replace("-", " ") for name in scenario.like if name not in _UNSAID)
    fitted = f"Obstacles will suit this: {kits}." if kits else "I know no such place, so the obstacles will suit any."
    return f"From your premise, {understood}. {fitted}"


def _parts() -> Mapping[str, Mapping[str, Any]]:
    name, line, long = text_of(80), text_of(240), text_of(500)
    approach, price = one_of(get_args(Approach)), record_of(price=name, text=line)
    told = {"name": name, "text": line, "success": line, "failure": line}
    hurdle = told | {"where": name, "nature": one_of(get_args(Nature)), "changed": line, "trace": line, "cost": price}
    return {
        "the job and its people": {
            **dict.fromkeys(("title", "place", "target", "client", "opposition"), name),
            **dict.fromkeys(("briefing", "setting", "method", "sign", "secret", "payoff", "regret"), long),
            "goal": line,
            "era": one_of(get_args(Era)),
            "people": list_of(record_of(name=name, about=name, wants=line, knows=line), min_length=2, max_length=3),
        },
        "the obstacles": {
            "obstacles": list_of(record_of(approach=approach, **hurdle), min_length=6, max_length=10),
            "guard": record_of(**hurdle),
            "way_out": record_of(name=name, **dict.fromkeys(("setup", "quiet", "alarmed", "unused"), line)),
        },
        "what can go wrong": {
            "surprises": list_of(record_of(**told, cost=price), min_length=6, max_length=12),
            "costs": list_of(price, min_length=3, max_length=6),
            "consequences": list_of(line, min_length=4, max_length=4),
        },
    }


SCENARIOS = Scenarios(
    shape=Scenario,
    completed=completed,
    from_premise=from_premise,
    parts=_parts,
    of_session=as_scenario,
    invented={"invented": True},
)
