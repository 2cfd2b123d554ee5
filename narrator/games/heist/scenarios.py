"""A heist from a premise or a scenario: what is made of its words, and what a model is asked for."""

from collections.abc import Mapping
from typing import Any, get_args

from engine.era import Era
from engine.heist.scenario import MAX_KITS, MAX_NAME, Kit, Person, Scenario
from engine.heist.tables import Approach, Nature
from narrator.base.schemas import list_of, one_of, record_of, text_of
from narrator.base.text import as_sentence, capital, headline, listing
from narrator.games.heist.doubts import is_part
from narrator.games.heist.kits import fitting, for_place, of_sort
from narrator.games.heist.phrases import UNLISTED, head
from narrator.games.heist.premises import Premise, is_body, owning, parts_of
from narrator.games.heist.prep import as_scenario
from narrator.games.heist.tables import straight
from narrator.kit.scenarios import Scenarios, kits_named
from narrator.story.premises import is_role, is_somebody
from narrator.story.settings import era_of, worlds_of

# Kits for how the prize is kept. They take the place of the strongroom that a place's kit would put it in.
_WORN, _WATCHED = "worn", "watched"
_LONG_BODY = 24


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


def _deed(parts: Premise, words: str) -> dict[str, Kit]:
    """The kit for a job that is no plain theft, if it is one."""
    alive = (is_somebody(parts.target.rpartition("'s ")[2]) and parts.verb not in ("kidnap", "abduct", "steal")) or (
        parts.target.istitle() and "'" not in parts.target and parts.verb in ("break", "bust", "get", "smuggle")
    )
    alive |= (
        parts.verb in ("break", "bust")
        and f"{head(parts.target)} out " in words
        and not fitting("prize", [parts.target])
    )
    alive &= not (parts.target.istitle() and " " in parts.target and is_role(head(parts.target)))  # A Game Boy.
    names = ["errand"] if parts.verb == UNLISTED else fitting("deed", [parts.verb]) or ["rescue"] * alive
    # A rescued painting is only stolen, and a rescued animal has a kit of its own.
    wanted = [name for name in names if name != "rescue" or alive or parts.target.istitle()]
    wanted = [name for name in wanted if name in straight().kits]
    return {name: straight().kits[name] for name in wanted[:1]}


def _like(parts: Premise, words: str, *, has_prize: bool) -> tuple[str, ...]:
    # Not a place that the story only mentions, unless the place is a room or an occasion that could be in it.
    place = for_place([parts.place], words)
    if not place and (is_part(parts.place) or fitting("theme", [parts.place])):
        place = for_place(parts.around, words)
    prize = [_WORN] if parts.is_worn else fitting("prize", [parts.target], words)
    prize = prize or [_WATCHED] * bool(place and parts.is_placed)
    themes = (*fitting("theme", parts.occasions, words)[:1], *fitting("holder", parts.roles, words)[:1])
    return (*prize * (not has_prize), *place, *themes)


def from_premise(words: str) -> tuple[Scenario, str]:
    verbs = frozenset(tag for kit in of_sort("deed").values() for tag in kit.tags.split())
    parts = parts_of(words, lambda phrase: bool(for_place([phrase])), verbs)
    deed, holder = _deed(parts, words), parts.holder
    holder = holder.partition(" of ")[0] if is_body(holder) and len(holder) > _LONG_BODY else holder
    at_home = holder and not (parts.is_worn or parts.is_elsewhere)
    scenario = Scenario(
        title=capital(headline(parts.target or parts.place or "a private matter")),
        place=parts.place or (owning(holder, "property") if at_home else "")[:MAX_NAME],
        target=parts.target,
        client=parts.client,
        # Somebody has to hear the reports and lead the search.
        opposition=f"the head of {holder}" if is_body(holder) else holder,
        goal=as_sentence(words),
        briefing=f"The job, in few words: “{as_sentence(words)}”",
        people=tuple(map(Person, parts.others)),
        plain_crew=parts.names_crew or bool(worlds_of(words)),
    )
    scenario = _with_kits(
        scenario, (*deed, *_like(parts, words, has_prize=any(kit.aim for kit in deed.values()))), words
    )
    return scenario, _understood(scenario, parts)


def _understood(scenario: Scenario, parts: Premise) -> str:
    found = {"the place is": scenario.place, "the prize is": parts.target, "you are up against": parts.holder}
    found |= {"it is for": parts.client, "it also involves": listing(parts.others)}
    understood = listing(f"{lead} {name}" for lead, name in found.items() if name) or "it is the goal of the job"
    kits = listing(name.replace("-", " ") for name in scenario.like if name != _WATCHED)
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
