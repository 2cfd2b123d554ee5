"""A heist from a premise or a scenario: choosing the kits that fit it, and what a model is asked for."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from engine.era import Era
from engine.heist.scenario import MAX_KITS, MAX_NAME, Kit, Person, Scenario
from engine.heist.tables import Approach, Nature
from narrator.base.schemas import list_of, one_of, record_of, text_of
from narrator.base.text import as_sentence, capital, headline, listing
from narrator.games.heist.premises import UNLISTED, Premise, parts_of
from narrator.games.heist.prep import as_scenario
from narrator.games.heist.tables import straight
from narrator.kit.scenarios import Scenarios, kits_named
from narrator.story.premises import era_of, fitting, fitting_place, is_long_ago, is_somebody

_MAX_THEMES = 2


def _of_sort(sort: str) -> dict[str, Kit]:
    return {name: kit for name, kit in straight().kits.items() if kit.sort == sort}


def _kits(text: str, sort: str, setting: str = "") -> list[str]:
    return fitting(_of_sort(sort), text, setting)


def _place_kits(place: str, setting: str = "") -> list[str]:
    return fitting_place(_of_sort("place"), place, setting)


def _fitting(scenario: Scenario, words: str, setting: str) -> tuple[str, ...]:
    # A place that no kit knows is better left plain than taken for one that the story only mentions.
    spots = (scenario.place, *scenario.setting.split(", ")) if scenario.place else (words,)
    place = [name for spot in spots for name in _place_kits(spot, setting)]
    prize = _kits(scenario.target.rpartition(" ")[2], "prize", setting)
    return (*place[:1], *[*prize, *_kits(words, "theme", setting)][:_MAX_THEMES])


def completed(scenario: Scenario) -> Scenario:
    like = kits_named(scenario.like, straight().kits)
    words = (
        f"{scenario.title}. {scenario.place}. {scenario.goal} {scenario.setting} {scenario.opposition}. "
        f"{scenario.target}"
    )
    setting = f"{words} {scenario.briefing}"
    return _with_kits(scenario, like or _fitting(scenario, words, setting), setting)


def _with_kits(scenario: Scenario, like: tuple[str, ...], setting: str) -> Scenario:
    kits = [straight().kits[name] for name in like]
    era = scenario.era or era_of(setting) or next((kit.era for kit in kits if kit.era), None)
    return scenario.but(like=like, era=era, place=scenario.place or next((kit.place for kit in kits if kit.place), ""))


def _deed(parts: Premise) -> dict[str, Kit]:
    """The kit for a job that is no plain theft, if it is one."""
    alive = (is_somebody(parts.target) and parts.verb not in ("kidnap", "abduct", "steal")) or (
        parts.target.istitle() and parts.verb in ("break", "bust", "get", "smuggle")
    )
    names = ["errand"] if parts.verb == UNLISTED else _kits(parts.verb, "deed") or ["rescue"] * alive
    # A rescued painting is only stolen, and a rescued animal has a kit of its own.
    wanted = [name for name in names if name != "rescue" or alive or parts.target.istitle()]
    wanted = [name for name in wanted if name in straight().kits]
    return {name: straight().kits[name] for name in wanted[:1]}


def from_premise(words: str) -> tuple[Scenario, str]:
    verbs = frozenset(tag for kit in straight().kits.values() if kit.sort == "deed" for tag in kit.tags.split())
    parts = parts_of(words, lambda phrase: not is_somebody(phrase) and bool(_place_kits(phrase)), verbs)
    deed = _deed(parts)
    scenario = Scenario(
        title=capital(headline(parts.target or parts.place or "a private commission")),
        place=parts.place,
        target=parts.target,
        client=parts.client,
        opposition=parts.holder or ("the captain of the guard" if is_long_ago(words) else ""),
        goal=as_sentence(words),
        briefing=f"The job is put to you in few words: “{as_sentence(words)}”",
        people=tuple(map(Person, parts.others)),
    )
    # What is taken says nothing of the occasion: a death mask makes no masquerade.
    prize = re.sub(r"^(?:.*'s|the|your) ", "", parts.target)
    occasion = re.sub(rf"(?i)\b(?:{re.escape(prize)}|{parts.verb}|before [^.,]*)\b", "", words)
    if not (parts.place or parts.holder):
        occasion += f". {prize.rpartition(' ')[2]}"  # A racehorse is most likely at a racecourse.
    like = _fitting(scenario.but(setting=parts.around), occasion, words)
    scenario = _with_kits(scenario, (*deed, *like)[:MAX_KITS], words)
    if parts.holder and not parts.place:
        owner = parts.holder + ("'" if parts.holder.endswith("s") else "'s")
        scenario = scenario.but(place=f"{owner} {scenario.place.removeprefix('the ') or 'property'}")
    understood = _understood(scenario, parts)
    for kit in deed.values():
        target = kit.target.replace("{target}", parts.target)[:MAX_NAME] if parts.target else ""
        scenario = scenario.but(target=target)
    return scenario, understood


def _understood(scenario: Scenario, parts: Premise) -> str:
    found = {"the place is": scenario.place, "the prize is": parts.target, "you are up against": parts.holder}
    found |= {"it is for": parts.client, "it also involves": listing(parts.others)}
    understood = listing(f"{lead} {name}" for lead, name in found.items() if name) or "it is the goal of the job"
    kits = listing(name.replace("-", " ") for name in scenario.like)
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
            "surprises": list_of(record_of(cost=price, **told), min_length=6, max_length=12),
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
