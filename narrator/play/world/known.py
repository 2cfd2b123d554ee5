"""The world as the players know it: by name, as a view, and as a map."""

from functools import cached_property
from itertools import pairwise
from typing import Any, get_args

from engine import world as w
from engine.keys import Key, Words
from narrator.base.text import capital, excerpt
from narrator.store.texts import TOLD

_MAX_NAME = 60


class Known:
    def __init__(self, world: w.World, words: Words, latest: str = "", unsaved: dict[int, str] | None = None) -> None:
        """`latest` is this turn's passage, which `words` do not hold."""
        self.latest = latest
        self.world, self.words, self._unsaved = world, words, unsaved or {}
        self._read: dict[Key, str] = {}

    @cached_property
    def _names(self) -> dict[int, str]:
        return {each.id: self.words.get(each.keys.name, "") for each in self.world.beings} | self._unsaved

    @cached_property
    def beings(self) -> list[w.Being]:
        """One whose name has been erased is gone, and somebody who came up twice is one person."""
        people: dict[str, w.Being] = {}
        named = [each for each in self.world.beings if self._names[each.id]]
        return [each for each in named if each.kind != "person" or people.setdefault(self.name(each), each) is each]

    @cached_property
    def told(self) -> str:
        return f"{self.text(TOLD)}\n{self.latest}"

    def name(self, being: w.Being) -> str:
        return excerpt(self._names[being.id], _MAX_NAME) if being.kind == "place" else self._names[being.id]

    def text(self, key: Key) -> str:
        if key not in self._read:
            self._read[key] = self.words.get(key, "")
        return self._read[key]

    def of_kind(self, kind: w.Kind) -> list[w.Being]:
        return [each for each in self.beings if each.kind == kind]

    def by_id(self, wanted: int | None) -> w.Being | None:
        return next((each for each in self.beings if each.id == wanted), None)

    @property
    def here(self) -> w.Being | None:
        return self.by_id(self.world.here)

    @property
    def focus(self) -> w.Being | None:
        return self.by_id(self.world.focus)

    def at(self, place: w.Being | None, kind: w.Kind) -> list[w.Being]:
        return [each for each in self.of_kind(kind) if place and each.place == place.id]

    @property
    def noted(self) -> list[w.Being]:
        return [each for each in self.beings if each.source == w.PLAYERS]

    @property
    def route(self) -> list[w.Being]:
        places = self.of_kind("place")
        return [each for lie in ("route", "end") for each in places if each.lie == lie]

    def exits(self, place: w.Being) -> list[int]:
        """Whatever lies off the route is reached from its end."""
        route = self.route
        ways = [
            *pairwise(route),
            *((last, each) for last in route[-1:] for each in self.of_kind("place") if each.lie == "aside"),
        ]
        return [other.id for way in ways if place in way for other in way if other != place]

    def introduced(self, person: w.Being) -> str:
        return ", ".join(filter(None, (self.name(person), self.text(person.keys.about))))

    def dossier(self, *, in_full: bool) -> list[str]:
        """What the players have planned. `in_full`, also the people, this place and all that those here would say."""
        sources = {each.source for each in (self.here, self.focus) if each}
        facts = []
        for each in self.beings:
            if each.source == w.PLAYERS:
                facts.append(f"The player has said: {self.text(each.keys.about)}")
            elif each.kind == "person" and in_full:
                facts.append(f"Somebody: {self.introduced(each)} ({each.attitude}).")
            if in_full and each.source in sources:
                facts.append(self._in_full(each))
        return facts

    def _in_full(self, being: w.Being) -> str:
        keys, says = being.keys, [being.keys.nth("say", number) for number in range(being.answers)]
        if being.kind != "person":
            return f"{capital(self.name(being))}: {' '.join(map(self.text, (keys.about, *says)))}"
        lines = filter(None, map(self.text, (*map(keys.on, get_args(w.Topic)), *says)))
        return (
            f"{capital(self.name(being))}: {self.text(keys.look)} Would say: "
            f"{' / '.join(lines) or 'whatever suits them'}"
        )

    def view(self) -> dict[str, Any]:
        def about(being: w.Being) -> str:
            return self.text(being.keys.about)

        return {
            "here": self.world.here,
            "places": [
                {"id": each.id, "name": self.name(each), "text": about(each), "exits": self.exits(each)}
                for each in self.of_kind("place")
            ],
            "people": [
                {
                    "id": each.id,
                    "name": self.name(each),
                    "about": about(each),
                    "place": each.place,
                    "attitude": each.attitude,
                }
                for each in self.of_kind("person")
            ],
            "things": [{"name": self.name(each), "holder": each.holder or None} for each in self.of_kind("thing")],
        }
