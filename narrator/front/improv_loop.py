"""Improv with no session: one answer, or a loop of them."""

import json
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from engine.chance import Chance
from engine.refusal import Refusal
from narrator.base.files import write_whole
from narrator.base.settings import Endpoint, sessions_folder
from narrator.base.text import clean
from narrator.front.console import Console, read_line
from narrator.games.catalogue import GAMES, TITLES
from narrator.kit.improv import Ask, Kind
from narrator.kit.screen import GAP, hint, line
from narrator.story.improv import show
from narrator.story.improv.fitting import Fitted, can_fit, fit
from narrator.story.improv.offer import Offer, Recent, find_kind, kinds_of, make_offer, read_ask

_QUIT = ("quit", "exit", "q")


class ImprovLoop:
    def __init__(
        self, game: str, console: Console, endpoint: Endpoint | None, seed: int | None, count: int | None, as_json: bool
    ) -> None:
        self.game, self.console, self.endpoint, self.count, self.as_json = game, console, endpoint, count, as_json
        self._chance = Chance(secrets.randbits(48) if seed is None else seed)
        # A seed promises the same answers, so it neither reads nor adds to what other runs have had.
        self._seeded: dict[str, Recent] | None = None if seed is None else {}
        self._last: tuple[Kind, Ask[Any]] | None = None

    def answer(self, kind: Kind, ask: Ask[Any]) -> None:
        recent = recall(self.game) if self._seeded is None else self._seeded.setdefault(self.game, {})
        offer = make_offer(kind, ask, self.count, self._chance, recent)
        if self._seeded is None:
            remember(self.game, recent)
        self._last = kind, ask
        if self.as_json:
            print(json.dumps(show.as_json(self.game, offer, self._fitted(offer))), flush=True)
            return
        self.console.show(show.offer_screen(offer))
        fitted = self._fitted(offer)
        if fitted.notice:
            self.console.warn(fitted.notice)
        elif fitted.texts:
            self.console.show(show.fitted_screen(offer, fitted))

    def loop(self) -> None:
        self._introduce()
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                text = read_line() if self.as_json else self.console.ask(f"{self.game}>", status=self._status)
                try:
                    if not self._respond(clean(text).removeprefix("/").removeprefix("improv ")):
                        return
                except Refusal as refusal:
                    if self.as_json:
                        print(json.dumps({"ok": False, "error": str(refusal)}), flush=True)
                    else:
                        self.console.warn(str(refusal))

    def _respond(self, text: str) -> bool:
        name, rest = [*re.split(r"[ :]+", text, maxsplit=1), ""][:2]
        if text.lower() in _QUIT:
            return False
        if name.lower() in TITLES:
            self.game, self._last = name.lower(), None
            if rest:
                return self._respond(rest)
            self._introduce(asked=True)
        elif text.lower() in ("help", "?") or not (text or self._last):
            self._introduce(asked=True)
        elif not text and self._last:
            self.answer(*self._last)
        else:
            kind = find_kind(self.game, name, GAMES)
            self.answer(kind, read_ask(kind, rest))
        return True

    def _introduce(self, *, asked: bool = False) -> None:
        kinds = kinds_of(self.game, GAMES)
        if self.as_json:
            if asked:
                print(json.dumps({"ok": True, "game": self.game, "kinds": list(kinds)}), flush=True)
            return
        others = [game for game in TITLES if game != self.game]
        self.console.offer([*kinds, *others, "help", "quit"])
        switch = "".join(f"{game} changes game, " for game in others)
        self.console.show(
            [
                line(f"{TITLES[self.game]}. Type a kind, then what is going on.", tone="strong"),
                *show.kinds_screen(GAMES[self.game]().features().improv),
                hint(f"Enter gives more of the same, {switch}and quit leaves."),
                GAP,
            ]
        )

    def _status(self) -> list[str]:
        return [f"Enter: more {self._last[0].name}" if self._last else "type a kind", "help", "quit"]

    def _fitted(self, offer: Offer) -> Fitted:
        if not (self.endpoint and can_fit(offer)):
            return Fitted()
        try:
            with self.console.waiting():
                return fit(GAMES[self.game]().features().improv, offer, self._ask_model)
        except KeyboardInterrupt:
            return Fitted(notice="Stopped. The table's options stand.")

    def _ask_model(self, question: str, schema: dict[str, Any], max_tokens: int) -> Any:
        from narrator.llm.client import Client

        assert self.endpoint is not None
        with Client(self.endpoint) as client:
            asked = client.ask_json(
                [{"role": "user", "content": question}], schema, max_tokens=max_tokens, temperature=0.6
            )
        return asked[0]


def recall(game: str) -> Recent:
    try:
        return TypeAdapter(Recent).validate_json(_path(game).read_bytes())
    except (OSError, ValueError):
        return {}


def remember(game: str, recent: Recent) -> None:
    path = _path(game)
    with suppress(OSError, Refusal):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, [json.dumps(recent)])


def _path(game: str) -> Path:
    # The dot keeps it out of the list of sessions.
    return sessions_folder() / f".improv-{game}.json"
