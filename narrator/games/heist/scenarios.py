"""A heist from a premise or a scenario: choosing the kits that fit it, and what a model is asked for."""

import re
from collections.abc import Mapping
from typing import Any, get_args

from engine.heist.scenario import Era, Person, Scenario
from engine.heist.tables import Approach, Nature
from narrator.base.schemas import list_of, one_of, record_of, text_of
from narrator.base.slips import likeliest
from narrator.base.text import as_sentence, capital, headline, listing
from narrator.games.heist.prep import as_scenario
from narrator.games.heist.tables import straight
from narrator.kit.scenarios import Scenarios, parts_of
from narrator.kit.sentence import Sentence

_ERAS: dict[Era, re.Pattern[str]] = {
    "past": re.compile(
        r"\b(?:1[0-8]\d\d|19[0-5]\d)s?\b|\b(?:victorian|edwardian|medieval|ancient|regency|renaissance|roman|viking|tudor"
        r"|pharaoh|samurai|wild west|old west|prohibition|steampunk|\d+th.century|feudal|edo|stagecoach)\b",
        re.IGNORECASE,
    ),
    "future": re.compile(
        r"\b2[1-9]\d\d\b|\b(?:cyberpunk|android|martian|mars|lunar|orbital|starship)\b", re.IGNORECASE
    ),
}
_MAX_THEMES = 2


def _kits(text: str, sort: str) -> list[str]:
    """The best first. The last word of a phrase says most: a museum train is a train."""
    said, scores = Sentence(text, denials=True), {}
    for name, kit in straight().kits.items():
        if kit.sort == sort and (found := said.listed_in(f"{kit.tags} {name}")):
            scores[name] = max(found.values()) + max(found) / 10 + len(found) / 20
    return sorted(scores, key=lambda name: -scores[name])


def completed(scenario: Scenario) -> Scenario:
    kits = straight().kits
    like = tuple(name.casefold() for name in scenario.like)
    for name in (each for each in like if each not in kits):
        meant = likeliest(name, kits)
        raise ValueError(f'like: there is no kit called "{name}".' + f' Did you mean "{meant}"?' * bool(meant))
    words = (
        f"{scenario.title}. {scenario.place}. {scenario.goal} {scenario.setting} {scenario.opposition}. "
        f"{scenario.target}"
    )
    if not like:
        # A place that no kit knows is better left plain than taken for one that the story only mentions.
        place = _kits(scenario.place, "place") or _kits(scenario.setting if scenario.place else words, "place")
        like = (
            *place[:1],
            *[*_kits(words, "theme"), *_kits(scenario.target.rpartition(" ")[2], "prize")][:_MAX_THEMES],
        )
    named = (era for era, pattern in _ERAS.items() if pattern.search(f"{words} {scenario.briefing}"))
    era = scenario.era or next(named, None) or next((kits[name].era for name in like if kits[name].era), None)
    place_name = scenario.place or next((kits[name].place for name in like if kits[name].place), "")
    return scenario.but(like=like, era=era, place=place_name)


def from_premise(words: str) -> tuple[Scenario, str]:
    parts = parts_of(words, lambda phrase: bool(_kits(phrase, "place")))
    scenario = completed(
        Scenario(
            title=capital(headline(parts.target or parts.place or "a private commission")),
            place=parts.place,
            target=parts.target,
            client=parts.client,
            opposition=parts.holder,
            goal=as_sentence(words),
            briefing=f"The job is put to you in few words: “{as_sentence(words)}”",
            people=tuple(map(Person, parts.others)),
        )
    )
    found = {"the place is": scenario.place, "the prize is": scenario.target, "you are up against": scenario.opposition}
    found |= {"it is for": scenario.client, "it also involves": listing(parts.others)}
    understood = listing(f"{lead} {name}" for lead, name in found.items() if name) or "it is the goal of the job"
    kits = listing(name.replace("-", " ") for name in scenario.like)
    fitted = f"Obstacles will suit this: {kits}." if kits else "I know no such place, so the obstacles will suit any."
    return scenario, f"From your premise, {understood}. {fitted}"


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
