"""A mission's world: its scenes in turn, with the suspects and hiding places aside. It never reads the truth."""

from functools import partial

from engine.game import Command
from engine.keys import Key, slot
from engine.lacuna import events as e
from engine.lacuna import keys
from engine.lacuna.commands import Visit
from engine.lacuna.mystery import to_learn
from engine.lacuna.state import Aim, Mission, State
from engine.lacuna.view import PLACE_IDS
from narrator.base.matching import stems
from narrator.base.text import as_sentence
from narrator.games.lacuna import plans
from narrator.kit.setting import Named, Occasion, Setting, Source
from narrator.kit.turn import Scene, Turn

CONTROL, CITY, TEAMMATE = "control", "city", "agent."
_CITY = "Blue City goes on in every direction, some of them new, under a sky the colour of carbon paper."
_OUTSIDE = "From outside it gives nothing away."


def _sources(state: State) -> list[Source]:
    control = Named("Control", "the voice on the radio")
    own = state.mission.scenario if state.mission else None

    def files(*names: str) -> tuple[str, ...]:
        """A scenario's own words are not dressed in the tables', even where the two share a name."""
        return ("straight",) if own else names

    sources = [Source(name=CONTROL, of="Control", files=files("agents"), person=control, roams=True)]
    for name in (each.name for each in state.agents if len(state.agents) > 1):
        agent = Named(name, "one of the team", "friendly")
        sources.append(
            Source(name=f"{TEAMMATE}{len(sources)}", of=name, files=files("agents"), person=agent, roams=True)
        )
    if not (mission := state.mission):
        return [*sources, Source(name=CITY, of=CITY, files=(), lie="route", place="Blue City", view=_CITY)]
    if mission.scene and mission.scene.kind not in ("showdown", "strike", "suspect", "place"):
        scene, dressed = keys.Scene(mission.scene.number), files(mission.scene.zone, "anywhere", "incidents")
        name = slot(scene.name)
        sources.append(
            Source(
                name=scene.stem, of=name, files=dressed, text=scene.text, lie="route", place=name, view=slot(scene.text)
            )
        )
    for suspect in (keys.Suspect(each.id) for each in mission.board.suspects):
        name, person = slot(suspect.name), Named(slot(suspect.name), slot(suspect.about))
        sources.append(
            Source(
                name=suspect.stem,
                of=name,
                files=files("personalities"),
                lie="aside",
                place=f"{name}'s {'quarters' if own else 'door'}",
                view=f"This is where {name} is to be found." if own else _CITY,
                person=person,
            )
        )
    described = {n: each.about for n, each in enumerate(own.places, 1) if each.about} if own else {}
    for place in map(keys.Place, range(1, len(mission.board.places) + 1)):
        name = slot(place.name)
        sources.append(
            Source(
                name=place.stem,
                of=name,
                files=files("hideouts"),
                lie="aside",
                place=name,
                view=as_sentence(described.get(place.number, _OUTSIDE)),
            )
        )
    return sources


def _arrival(turn: Turn[State]) -> str | None:
    mission = turn.state.mission
    if not mission:
        return CITY
    if mission.scene and mission.scene.kind == "showdown":
        return keys.Place(mission.places[0]).stem
    return source_here(mission) if mission.scene else None


def source_here(mission: Mission) -> str:
    if aim := mission.scene and mission.scene.aim:
        return keys.Suspect(aim.suspect).stem if aim.suspect else keys.Place(aim.place).stem
    return keys.Scene(mission.scenes).stem


def _journey(scene: Scene[State], source: str, words: str) -> Command | None:
    """Going where there is evidence to be had takes a turn. Any other walk is free."""
    mission, suspect, place = scene.state.mission, keys.Suspect.of(Key(source)), keys.Place.of(Key(source))
    aim = Aim(suspect.number if suspect else 0, place.number if place else 0)
    if mission and scene.state.phase == "search" and aim != mission.here and to_learn(mission, aim, "testimony"):
        return Visit(aim, words=words)
    return None


def _source_named(scene: Scene[State], text: str) -> str:
    """The board's own ids, as in `suspect 2`, `place c` or just `c`, and its names."""
    if not (mission := scene.state.mission):
        return ""
    names: dict[str, str] = {}
    for suspect in map(keys.Suspect, range(1, len(mission.board.suspects) + 1)):
        names |= dict.fromkeys((f"suspect {suspect.number}", scene.words[suspect.name].casefold()), suspect.stem)
    for letter, place in zip(PLACE_IDS, map(keys.Place, range(1, len(mission.board.places) + 1)), strict=False):
        names |= dict.fromkeys((letter, f"place {letter}", scene.words[place.name].casefold()), place.stem)
    return names.get(text.casefold(), "")


def _occasion(turn: Turn[State]) -> Occasion | None:
    before, words = turn.before.mission, turn.words
    if not turn.first(e.WordsPicked) or turn.first(e.MissionBegan):
        return None
    intent = words.get(keys.INTENT, "")
    if not before:
        return Occasion(CITY, intent, last=bool(turn.state.result))
    # An agent's name is in most deeds, so it points at no plan.
    names = stems(*(each.name for each in turn.state.agents))
    intent = " ".join(word for word in intent.split() if not stems(word) & names)
    ended = bool(turn.state.result)
    occasion = partial(Occasion, deed=intent, suits=partial(plans.bears, turn), waits=partial(plans.waits, turn))
    if confronted := turn.first(e.Confronted):
        about = f"{words[keys.Place(confronted.place).name]} {intent}"
        return occasion(keys.Suspect(confronted.suspect).stem, about, ended)
    about = f"{words.get(keys.Scene(before.scenes).name, '')} {intent}"
    captures = any(each.check.purpose == "capture" for each in turn.all(e.CheckSettled))
    return occasion(source_here(before), about, captures or ended)


def _barrier(scene: Scene[State], source: str) -> str:
    if scene.state.pending or scene.state.phase in ("strike", "showdown", "snag"):
        return "Not with this in front of you. Deal with it first."
    return "The mission is over, and Blue City is behind you." if scene.state.result else ""


def _mark(scene: Scene[State], source: str) -> str:
    mission, key = scene.state.mission, Key(source)
    if mission and (suspect := keys.Suspect.of(key)):
        return scene.words[suspect.name] + ": cleared" * (suspect.number not in mission.suspects)
    if mission and (place := keys.Place.of(key)):
        return "it may hide here" if place.number in mission.places else "ruled out"
    return "the lead" if mission and mission.scene and source == keys.Scene(mission.scenes).stem else ""


SETTING: Setting[State] = Setting(
    sources=_sources,
    arrival=_arrival,
    occasion=_occasion,
    barrier=_barrier,
    journey=_journey,
    source_named=_source_named,
    mark=_mark,
)
