"""Who tells a beat: a model if there is one, and the built-in storyteller if not, or when the model fails."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from engine.chance import Chance
from engine.game import Author
from narrator.endpoint.reply import TOKEN_LIMIT, EndpointError
from narrator.games.protocol import Beat, Turn
from narrator.settings import Endpoint
from narrator.store.texts import REQUEST, Passage
from narrator.telling import builtin, request
from narrator.telling.sentences import Splitter, is_whole
from narrator.text import as_sentence

if TYPE_CHECKING:
    from narrator.endpoint.client import Client
    from narrator.session import Session

# More than the longest job or mission holds.
PASSAGES_REMEMBERED = 300
REPLY_TOKENS = 200


@dataclass(frozen=True)
class Notice:
    """A line about the telling, which is no part of the story."""

    text: str
    error: EndpointError | None = None


class Storyteller:
    def __init__(self, endpoint: Endpoint | None = None) -> None:
        self.endpoint = endpoint

    @cached_property
    def client(self) -> "Client":
        from narrator.endpoint.client import Client

        assert self.endpoint is not None
        return Client(self.endpoint)

    def tell(
        self, session: "Session[Any]", turn: Turn[Any], beat: Beat, own_words: str = ""
    ) -> Generator[str | Notice, None, None]:
        earlier = session.texts.passages(turn.chapter, turn.id, PASSAGES_REMEMBERED)
        prompt = ""
        said: list[str] = []
        author: Author = "builtin"
        if own_words:
            said, author = [as_sentence(own_words)], "player"
        elif self.endpoint:
            prompt = request.turn_prompt(session.game.name, beat, self.endpoint)
            try:
                yield from self._from_model(session, prompt, earlier, said)
                author = "model"
            except EndpointError as error:
                yield Notice(f"{error} The built-in storyteller steps in; /retry asks the model again.", error)
                said.clear()
            except (KeyboardInterrupt, GeneratorExit):
                # The player stopped it. The log still gets the whole beat.
                whole = [*self._from_tables(session, turn, beat, earlier), *beat.coda]
                session.texts.add_passage(turn.id, turn.chapter, " ".join(whole), "builtin", prompt)
                raise
        rest = list(beat.coda) if said else [*self._from_tables(session, turn, beat, earlier), *beat.coda]
        session.texts.add_passage(turn.id, turn.chapter, " ".join(said + rest), author, prompt)
        yield from said + rest if own_words else rest

    def _from_tables(self, session: "Session[Any]", turn: Turn[Any], beat: Beat, earlier: list[Passage]) -> list[str]:
        tellings = [passage.words for passage in session.texts.tellings(turn.id)]
        # A chance of its own: how a turn is told must never shift a card.
        chance = Chance(session.seed * 1_000_003 + turn.depth * 1009 + len(tellings))
        told = " ".join(passage.words for passage in earlier)
        return builtin.tell(session.game.name, beat, turn.words, chance, told, " ".join(tellings))

    def _from_model(
        self, session: "Session[Any]", prompt: str, earlier: list[Passage], said: list[str]
    ) -> Generator[str | Notice, None, None]:
        assert self.endpoint is not None
        history = [(asked, told.words) for told in earlier if (asked := session.texts.of_turn(told.turn, REQUEST))]
        system = request.system_prompt(session.game.name, self.endpoint)
        messages = request.conversation(system, history, prompt, self.endpoint.context - REPLY_TOKENS)
        splitter = Splitter()
        with self.client.stream(messages, max_tokens=REPLY_TOKENS) as reply:
            for piece in reply:
                for sentence in splitter.feed(piece):
                    said.append(sentence)
                    yield sentence
        if (rest := splitter.rest()) and (is_whole(rest) or not reply.cut_short):
            said.append(rest)
            yield rest
        if not said:
            raise EndpointError("empty", "The model wrote no whole sentence. Try another model.")
        if reply.cut_short and reply.cut_short != TOKEN_LIMIT:
            yield Notice(f"The reply was cut short: {reply.cut_short}. /retry tells it again.")
