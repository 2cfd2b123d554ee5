"""Who tells a beat: a model if there is one, and the built-in storyteller if not, or when the model fails."""

import json
import threading
from collections.abc import Generator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.chance import Chance
from engine.game import Author, Text
from narrator.content import BrokenTemplate
from narrator.endpoint.budget import tokens
from narrator.endpoint.json_reply import asking_for
from narrator.endpoint.reply import EndpointError, Message, Usage
from narrator.games.protocol import Beat, Turn
from narrator.settings import Endpoint
from narrator.store.texts import REQUEST, Passage
from narrator.telling import builtin, memory
from narrator.telling.checks import FAULTS, Checker
from narrator.telling.model import Draft
from narrator.telling.request import Exchange, Prompter
from narrator.text import as_sentence, listing

if TYPE_CHECKING:
    from narrator.endpoint.client import Client
    from narrator.session import Session

# More than the longest job or mission holds.
PASSAGES_REMEMBERED = 300
# A model repeats what it can see, which is never more than this.
PASSAGES_COMPARED = 40


@dataclass(frozen=True)
class Notice:
    """A line about the telling, which is no part of the story. `error` is why the endpoint was passed over."""

    text: str
    error: EndpointError | None = None


@dataclass(frozen=True)
class Settled:
    """The facts in the engine's words, shown before a model tells them in its own."""

    text: str


class NewParagraph:
    pass


Said = str | Notice | Settled | NewParagraph


class Storyteller:
    """Threads may share one."""

    def __init__(self, endpoint: Endpoint | None = None) -> None:
        self.endpoint = endpoint
        self.requests = 0
        self.usage = Usage(0, 0)
        self.last_request: list[Message] = []
        self._client: Client | None = None
        self._lock = threading.Lock()

    @property
    def client(self) -> "Client":
        from narrator.endpoint.client import Client

        assert self.endpoint is not None
        with self._lock:
            self._client = self._client or Client(self.endpoint)
        return self._client

    @client.setter
    def client(self, client: "Client") -> None:
        self._client = client

    def tell(
        self, session: "Session[Any]", turn: Turn[Any], beat: Beat, own_words: str = ""
    ) -> Generator[Said, None, None]:
        return _Telling(self, session, turn, beat).run(own_words)

    def ask(
        self, session: "Session[Any]", question: str, schema: dict[str, Any], max_tokens: int, temperature: float = 0
    ) -> Any:
        """A side request, which stays out of the history. The answer is any JSON value: validate it."""
        assert self.endpoint is not None
        head = session.head
        history = _history(session, session.texts.passages(head.chapter, head.id + 1, PASSAGES_REMEMBERED))
        room = self.endpoint.context - max_tokens - tokens(asking_for(schema, [Message(role="user", content="")]))
        messages = Prompter(session.game.name, self.endpoint, session.voice).side_request(question, history, room)
        self.last_request = messages
        usage = None
        try:
            answer, usage = self.client.ask_json(messages, schema, max_tokens=max_tokens, temperature=temperature)
        finally:
            self.spend(session, usage or Usage(0, 0), counted=usage is not None)
        return answer

    def spend(self, session: "Session[Any]", usage: Usage, *, counted: bool) -> None:
        with self._lock:
            self.requests += 1
            self.usage += usage
        spent = session.save.setting("usage", {})
        more = {"requests": 1, "read": usage.prompt_tokens, "written": usage.completion_tokens}
        more["estimated"] = bool(usage.prompt_tokens) and not counted
        session.save.set("usage", {name: spent.get(name, 0) + count for name, count in more.items()})


class _Telling:
    def __init__(self, teller: Storyteller, session: "Session[Any]", turn: Turn[Any], beat: Beat) -> None:
        self.teller, self.session, self.turn, self.beat = teller, session, turn, beat
        self.earlier = session.texts.passages(turn.chapter, turn.id, PASSAGES_REMEMBERED)
        self.tellings = [passage.words for passage in session.texts.tellings(turn.id)]

    def run(self, own_words: str) -> Generator[Said, None, None]:
        if own_words:
            yield from self._saved([as_sentence(own_words)], "player")
            return
        broken = None
        try:
            plain = self._from_tables(shipped_only=False)
        except BrokenTemplate as error:
            plain, broken = self._from_tables(shipped_only=True), error
        if self.teller.endpoint:
            try:
                yield from self._with_model(self.teller.endpoint, plain)
            except (KeyboardInterrupt, GeneratorExit):
                # The player stopped it. The log still gets the whole beat.
                if len(self.session.texts.tellings(self.turn.id)) == len(self.tellings):
                    self._saved(plain, "builtin")
                raise
        else:
            yield from self._saved(plain, "builtin")
        if broken:
            yield Notice(str(broken))

    def _saved(self, said: list[str], author: Author, exchange: str = "") -> list[Said]:
        """Save the passage, and give all of it. A line break stands between its paragraphs."""
        turn, coda = self.turn, self.beat.coda
        whole = "\n".join(filter(None, (" ".join(said), " ".join(coda))))
        with self.session.save.writing():
            self.session.texts.add(turn.id, turn.chapter, [Text(REQUEST, exchange, "builtin")] if exchange else [])
            self.session.texts.add_passage(turn.id, turn.chapter, whole, author)
        return [*said, NewParagraph(), *coda] if coda else [*said]

    def _from_tables(self, *, shipped_only: bool) -> list[str]:
        session = self.session
        # A chance of its own: how a turn is told must never shift a card.
        chance = Chance(session.seed * 1_000_003 + self.turn.depth * 1009 + len(self.tellings))
        told = builtin.Told(" ".join(each.words for each in self.earlier), " ".join(self.tellings), session.unwanted)
        game = "shared" if self.beat.settles_nothing else session.game.name
        return builtin.tell(game, self.beat, self.turn.words, chance, told, shipped_only=shipped_only)

    def _with_model(self, endpoint: Endpoint, plain: list[str]) -> Generator[Said, None, None]:
        session, turn, beat = self.session, self.turn, self.beat
        prompter = Prompter(session.game.name, endpoint, session.voice)
        try:
            recalled = memory.recall(session.texts, turn.id, turn.chapter, beat)
            request, instructions = (
                prompter.request(beat, recalled, _history(session, self.earlier)),
                prompter.instructions(beat),
            )
        except BrokenTemplate as error:
            yield Notice(f"{error} The built-in storyteller steps in.")
            yield from self._saved(plain, "builtin")
            return
        anchor = plain if prompter.style == "anchored" else []
        earlier = [each.words for each in self.earlier[-PASSAGES_COMPARED:]]
        english = not session.voice.language
        checker = Checker(beat, instructions, earlier, session.unwanted, anchor=anchor, english=english)
        draft = Draft(self.teller.client, request, checker, prompter.sentence_limit)
        self.teller.last_request = request.messages
        yield from anchor
        if not anchor:
            yield Settled(" ".join(beat.facts))
        failure = None
        try:
            yield from draft
        except EndpointError as error:
            failure = error
        finally:
            self.teller.spend(session, draft.usage, counted=draft.counted)
        if failure or not draft.kept:
            rest = self._saved(plain, "builtin")[len(anchor) :]
            if failure:
                yield Notice(f"{failure} The built-in storyteller steps in; /retry asks the model again.", failure)
            elif not anchor:
                faults = listing(dict.fromkeys(FAULTS[fault] for fault, _ in draft.dropped)) or "thinking"
                yield Notice(f"The reply held only {faults}. The built-in storyteller steps in; /retry asks again.")
            yield from rest
            return
        exchange = {"since": request.since, "asked": request.messages[-1]["content"], "told": " ".join(draft.kept)}
        shown = [*anchor, *draft.kept]
        yield from self._saved(shown, "model", json.dumps(exchange, ensure_ascii=False))[len(shown) :]
        if draft.cut_short:
            yield Notice(f"The reply was cut short: {draft.cut_short}. /retry tells it again.")


def _history(session: "Session[Any]", passages: list[Passage]) -> list[Exchange]:
    history: list[Exchange] = []
    # Older requests may quote a fact that the player has since corrected or forgotten.
    since = session.texts.last_amendment()
    for passage in reversed(passages):
        if passage.turn < since:
            break
        if passage.author == "model" and (stored := session.texts.of_turn(passage.turn, REQUEST)):
            exchange = json.loads(stored)
            since = since if history else max(since, exchange["since"])
            # An earlier telling may have been chosen again since this exchange.
            told = exchange["told"] if exchange["told"] in passage.words else passage.words
            history.append(Exchange(passage.turn, exchange["asked"], told))
    return history[::-1]
