"""The messages sent to a model: what never changes, then the story so far, then this turn."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.values import Value
from narrator.base.content import render
from narrator.base.settings import Endpoint, Style
from narrator.kit.turn import Beat
from narrator.llm.budget import reply_room, tokens
from narrator.llm.reply import Message
from narrator.story.voice import Voice

_REPLY_TOKENS = {
    "anchored": {"short": 40, "medium": 70, "long": 120},
    "free": {"short": 110, "medium": 200, "long": 380},
}
_ADDED_SENTENCES = {"short": 1, "medium": 2, "long": 3}
# A small model on a CPU reads some 40 tokens a second, so a long history makes a resumed game slow to start.
_ANCHORED_ROOM = 1800


class Exchange(NamedTuple):
    """What a model was asked about an earlier turn, and the words that stand as its answer."""

    turn: int
    asked: str
    told: str


class Request(NamedTuple):
    messages: list[Message]
    since: int  # The first turn that the history may hold, from now on.
    max_tokens: int


class Prompter(Value):
    game: str
    endpoint: Endpoint
    voice: Voice = Voice()
    shipped_only: bool = False

    @property
    def style(self) -> Style:
        # The engine's own sentences are English, so another language needs the model to tell it all.
        return "free" if self.voice.language else self.endpoint.style

    @property
    def led(self) -> bool:
        """A small model needs worked examples and the result first. They only make a capable one dull."""
        return not self.endpoint.is_capable

    @property
    def is_gm(self) -> bool:
        """A capable model gets the dossier, and its telling stands alone."""
        return not self.led

    @property
    def sentence_limit(self) -> int | None:
        return _ADDED_SENTENCES[self.voice.length] if self.style == "anchored" else None

    def instructions(self, beat: Beat) -> str:
        """All that a reply must not echo: the rules, the worked examples, and this turn's prompt less its story."""
        # The player's tone and the game's own names are meant to be used.
        plain = self.but(voice=Voice(length=self.voice.length))
        asked = self._prompt(beat.but(facts=(), coda=(), context=(), intent="", means=(), upshot=""), ())
        return "\n".join([*plain._render("shared/model/system.j2"), *self._examples(), asked])

    def request(self, beat: Beat, recalled: Sequence[str] = (), history: Sequence[Exchange] = ()) -> Request:
        wanted = reply_room(_REPLY_TOKENS[self.style][self.voice.length], self.voice.language)
        reply = min(wanted * (2 if self.is_gm and beat.coda else 1), self.endpoint.context // 4)
        room = self.endpoint.context - reply
        if self.style == "anchored":
            room = min(room, _ANCHORED_ROOM)
        return self._fitted(beat, recalled, history, room, reply)

    def side_request(self, question: str, history: Sequence[Exchange], room: int) -> list[Message]:
        """The conversation so far and one more message, so that a server can reuse its work on it."""
        for kept, examples in ((history, True), (history[-2:], True), ((), False)):
            messages = self._messages(kept, question, examples=examples)
            if tokens(messages) <= room:
                break
        return messages

    def _fitted(
        self, beat: Beat, recalled: Sequence[str], history: Sequence[Exchange], room: int, reply: int
    ) -> Request:
        kept, facts, examples = list(history), list(recalled), True
        since = kept[0].turn if kept else 0
        while True:
            # A fact that the history still holds need not be paid for twice.
            new = [fact for fact in facts if not any(fact in each.asked for each in kept)]
            messages = self._messages(kept, self._prompt(beat, new), examples=examples)
            if tokens(messages) <= room or not (kept or facts or examples):
                return Request(messages, since, reply)
            if kept:
                # One large cut, so that the requests after it share a prefix again for a long while.
                cut = len(kept) - len(kept) // 4
                since, kept = kept[cut - 1].turn + 1, kept[cut:]
            elif examples:
                examples = False
            else:
                facts.pop()

    def _messages(self, history: Sequence[Exchange], prompt: str, *, examples: bool) -> list[Message]:
        messages = self._opening(examples=examples)
        for each in history:
            messages += [Message(role="user", content=each.asked), Message(role="assistant", content=each.told)]
        return [*messages, Message(role="user", content=prompt)]

    def _opening(self, *, examples: bool) -> list[Message]:
        system = self._render(f"{self.game}/model/system.j2", cramped=not examples)
        messages = [Message(role="system", content="\n".join(system))]
        rows = self._examples() if examples else []
        ask = " ".join(self._render("shared/model/ask.j2", upshot=True))
        for happens, result, told in zip(rows[::3], rows[1::3], rows[2::3], strict=False):
            asked = f"{happens}\n{result}\n{ask}"
            messages += [Message(role="user", content=asked), Message(role="assistant", content=told)]
        return messages

    def _examples(self) -> list[str]:
        # An English example pulls a reply back into English.
        return self._render(f"{self.game}/model/examples.j2") if self.led and not self.voice.language else []

    def _prompt(self, beat: Beat, recalled: Sequence[str]) -> str:
        template = f"{'shared' if beat.settles_nothing else self.game}/model/beat.j2"
        return "\n".join(self._render(template, beat=beat, recalled=recalled, **beat.details))

    def _render(self, template: str, **values: object) -> list[str]:
        values |= {"style": self.style, "voice": self.voice, "led": self.led}
        return render(template, shipped_only=self.shipped_only, **values)
