"""Keeping the world in step with the game. A part is dressed when it comes up, and again if its words are replaced."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import Any, get_args

from engine import world as w
from engine.chance import Chance
from engine.dressing import Answer, Dressing, PersonEntry, ThingEntry
from engine.game import Decision
from engine.keys import Key, slot
from narrator.base.text import fill
from narrator.kit.setting import Setting, Source
from narrator.kit.turn import Turn
from narrator.play.world.naming import names_in, pronoun_of, role_at
from narrator.play.world.tables import dressing_of

_MAX_NAMED = 3


class Furnisher:
    def __init__(
        self, game: str, turn: Turn[Any], raw: Callable[[Key], str], unwanted: Callable[[str], bool], *, spoken: bool
    ) -> None:
        """`raw` gives a text with its slots unfilled. Without `spoken`, no answers are kept."""
        self._spoken = spoken
        self._game, self._turn, self._raw, self._unwanted = game, turn, raw, unwanted

    def furnish(
        self, world: w.World, setting: Setting[Any], *, begins: bool, written: Collection[Key] | None
    ) -> Decision[w.World]:
        """`written` are the only texts that can have changed, if that is known."""
        self._decision = decision = Decision(world, w.evolve, Chance(0))
        if begins:
            decision.emit(w.WorldBegan(self._turn.chapter))
        if decision.state.chapter != self._turn.chapter:
            return decision  # It was begun by a release that had no world.
        dressed = {each.source for each in decision.state.beings}
        slots = set(written or ())
        for source in setting.sources(self._turn.state):
            if not (self._spoken or source.lie or source.person):
                continue  # A passer-by is there only to be talked to.
            if written is not None and source.name in dressed and slots.isdisjoint(_slots_in(source.of)):
                continue
            of = fill(source.of, self._raw)
            digest = blake2b(of.encode(), digest_size=6).hexdigest()
            if digest != self._raw(w.dressed(source.name)):
                decision.write(w.dressed(source.name), digest, "builtin")
                decision.emit(w.Furnished(source.name, tuple(self._beings(source, self._dressing(source, of)))))
        return decision

    def _dressing(self, source: Source, of: str) -> Dressing:
        found = next((entry for file in source.files if (entry := dressing_of(self._game, file, of))), None)
        people, things = list(found.people if found else ()), list(found.things if found else ())
        # The game's own texts may be renamed, so these keep pointing at them.
        if named := source.person:
            people[:1] = [
                people[0].but(name=named.name) if people else PersonEntry(*named[:2], attitude=named.attitude)
            ]
            own = people[0]
            people[0] = own.but(
                knows=(*named.knows, *own.knows),
                wants=named.wants or own.wants,
                news=named.news or own.news,
                boss=named.boss or own.boss,
            )
        if source.thing:
            things[:1] = [ThingEntry(source.thing, things[0].about if things else "")]
        if not found and source.text:
            people += self._named_in(source, source.text, [each.name for each in people])
        return (found or Dressing(of)).but(people=tuple(people), things=tuple(things))

    def _named_in(self, source: Source, text: Key, already: list[str]) -> list[PersonEntry]:
        told, post = self._raw(text), fill(source.post, self._raw)
        if not (names := names_in(told, post)):
            return []
        words = self._turn.words
        others = [each.keys.name for each in self._decision.state.beings if each.kind != "plan"]
        pending = {text.key: text.words for text in self._decision.texts}
        taken = " ".join(
            fill(name, words.get) for name in [*already, *(pending.get(key) or self._raw(key) for key in others)]
        )
        names = [name for name in names if name.split()[-1] not in taken]
        # With more than one, there is no telling whose post it is, or who is "she".
        about, more = (role_at(post), f"{told} {source.more}") if len(names) == 1 else ("", "")
        return [
            PersonEntry(name, about, look=slot(text), pronoun=pronoun_of(name, more)) for name in names[:_MAX_NAMED]
        ]

    def _beings(self, source: Source, dressing: Dressing) -> Iterator[w.Being]:
        world = self._decision.state
        ids, details = count(world.made + 1), dressing.details
        place = None if source.roams else world.here
        if source.lie:
            # It keeps its id, since the players may be standing in it.
            place = world.place_of(source.name) or next(ids)
            being = w.Being(place, "place", source.name, lie=source.lie)
            name = dressing.place if dressing.place and not self._unwanted(dressing.place) else source.place
            self._decision.write(being.keys.name, name)
            self._decision.write(w.place_name(source.name), slot(being.keys.name))
            yield self._written(being, {being.keys.about: dressing.text or source.view}, details)
            details = ()
        for thing in dressing.things:
            being = w.Being(next(ids), "thing", source.name, None if thing.name == source.thing else place)
            # A commission's details are about its prize.
            own = dressing.details if thing.name == source.thing else details
            yield self._written(being, {being.keys.name: thing.name, being.keys.about: thing.about}, own)
            details = ()
        for person in dressing.people:
            being = w.Being(next(ids), "person", source.name, place, attitude=person.attitude, pronoun=person.pronoun)
            keys = being.keys
            words = {keys.name: person.name, keys.about: person.about, keys.also: person.also, keys.look: person.look}
            words |= {keys.on(topic): getattr(person, topic) for topic in get_args(w.Topic)}
            words |= {keys.nth("manner", number): manner for number, manner in enumerate(person.manner)}
            yield self._written(being.but(manners=len(person.manner)), words, person.knows)

    def _written(self, being: w.Being, words: dict[Key, str], answers: tuple[Answer, ...]) -> w.Being:
        if not self._spoken:
            words, answers = {key: words.get(key, "") for key in (being.keys.name, being.keys.about)}, ()
        for number, answer in enumerate(answers):
            words |= {being.keys.nth("ask", number): answer.ask, being.keys.nth("say", number): answer.say}
        for key, text in words.items():
            if text and not self._unwanted(text):
                self._decision.write(key, text)
        return being.but(answers=len(answers))


@lru_cache(maxsize=1024)
def _slots_in(words: str) -> frozenset[str]:
    return frozenset(name[:1].lower() + name[1:] for name in re.findall(r"\{([^{}]+)\}", words))


def follow(decision: Decision[w.World], setting: Setting[Any], turn: Turn[Any]) -> None:
    """Take the players to where a move happened, and bring back what they planned for it."""
    world = decision.state
    if (source := setting.arrival(turn)) and (place := world.place_of(source)) and place != world.here:
        decision.emit(w.Went(place))
    for shift in setting.shifts(turn):
        if person := next(
            (each for each in world.beings if (each.kind, each.source) == ("person", shift.source)), None
        ):
            decision.emit(
                w.Shifted(person.id, world.place_of(shift.to) or person.place, shift.attitude or person.attitude)
            )
    noted = [each for each in world.beings if each.source == w.PLAYERS]
    if noted and (occasion := setting.occasion(turn)):
        from narrator.play.world.recalling import recall

        recall(decision, noted, occasion, turn)
