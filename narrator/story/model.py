"""A model as storyteller: it tells beats and answers side questions, and what it spends is counted."""

import json
import threading
from collections.abc import Callable
from typing import Any

from engine.game import Text
from engine.journal import FACT
from narrator.base.content import BrokenTemplate
from narrator.base.languages import language_named
from narrator.base.settings import Endpoint
from narrator.base.text import listing
from narrator.llm.budget import tokens
from narrator.llm.client import Client
from narrator.llm.json_reply import asking_for
from narrator.llm.reply import EndpointError, Message, Usage
from narrator.store.texts import REQUEST, Passage, Texts
from narrator.story import embellishments, memory
from narrator.story.checks import FAULTS, Checker
from narrator.story.draft import Draft
from narrator.story.request import Exchange, Prompter
from narrator.story.stakes import Bounds
from narrator.story.telling import PASSAGES_REMEMBERED, Manuscript, Notice, Prose, Saying, Settled, Telling

# A model repeats what it can see, which is never more than this.
PASSAGES_COMPARED = 40


class ModelTeller:
    """Threads may share one."""

    def __init__(self, endpoint: Endpoint, sleep: Callable[[float], None] | None = None) -> None:
        self.endpoint, self.client = endpoint, Client(endpoint, sleep=sleep)
        self.requests = 0
        self.usage = Usage(0, 0)
        self.last_request: list[Message] = []
        self._lock = threading.Lock()

    def tell(self, telling: Telling, plain: list[str]) -> Saying:
        """`plain` is the built-in storyteller's passage, which stands if the model's does not."""
        story, turn, beat = telling.story, telling.turn, telling.beat
        prompter = Prompter(story.game.name, self.endpoint, story.voice)
        bounds = Bounds(beat, story.stakes(turn) if prompter.is_gm else ())
        if bounds.is_the_engines:
            yield from telling.saved(plain, "builtin")
            return
        try:
            recalled = memory.recall(story.texts, turn.id, turn.chapter, beat)
            if prompter.is_gm:
                recalled += story.dossier(in_full=beat.settles_nothing)
                # The engine is about to state this evidence. The next request carries it.
                recalled = [each for each in recalled if not any(said in each for said in beat.stated)]
            warned = (
                beat.but(details={**beat.details, "off_limits": bounds.off_limits}) if beat.settles_nothing else beat
            )
            request = prompter.request(warned, recalled, _history(story.texts, telling.earlier))
            instructions = prompter.instructions(beat)
        except BrokenTemplate as error:
            yield Notice(f"{error} The built-in storyteller steps in.")
            yield from telling.saved(plain, "builtin")
            return
        anchor = plain if prompter.style == "anchored" else []
        earlier = [each.words for each in telling.earlier[-PASSAGES_COMPARED:]]
        english = not story.voice.language
        whole = beat.but(facts=(*beat.facts, *beat.coda)) if prompter.is_gm else beat
        checker = Checker(
            whole, instructions, earlier, story.unwanted, anchor=anchor, english=english, oversteps=bounds.crossed_by
        )
        limit, language = prompter.sentence_limit, language_named(story.voice.language).code
        draft = Draft(self.client, request, checker, limit, story.cancel, language=language, player=beat.actor)
        self.last_request = request.messages
        if not prompter.is_gm:
            yield from map(Prose, anchor) if anchor else [Settled(" ".join(beat.facts))]
        failure = None
        try:
            for sentence in draft.all_or_nothing() if prompter.is_gm and beat.settles_nothing else draft:
                yield Prose(sentence)
        except EndpointError as error:
            failure = error
        finally:
            self._spend(story, draft.usage, counted=draft.counted)
        if failure or not draft.kept:
            rest = telling.saved(plain, "builtin")[len(anchor) :]
            if failure:
                yield Notice(f"{failure} The built-in storyteller steps in; /retry asks the model again.", failure)
            elif not anchor:
                faults = listing(dict.fromkeys(FAULTS[fault] for fault, _ in draft.dropped)) or "thinking"
                held = "held" if prompter.is_gm and beat.settles_nothing else "held only"
                yield Notice(f"The reply {held} {faults}. The built-in storyteller steps in; /retry asks again.")
            yield from rest
            return
        exchange = {"since": request.since, "asked": request.messages[-1]["content"], "told": " ".join(draft.kept)}
        shown, late, coda = [*anchor, *draft.kept], list[str](), None
        notes = [Text(REQUEST, json.dumps(exchange, ensure_ascii=False), "builtin")]
        if prompter.is_gm:
            # Words cannot be compared across languages, and an answer may rightly differ from the tables'.
            owed = (beat.coda if draft.cut_short else ()) if not english or beat.settles_nothing else whole.facts
            missed = embellishments.left_out(owed, shown)
            # The outcome comes before the evidence that follows from it.
            late = [each for each in missed if beat.stated and each in beat.facts]
            coda = [each for each in missed if each not in late]
            given = " ".join(each["content"] for each in request.messages)
            notes += [Text(FACT, made, "model")] if (made := embellishments.added(beat, shown, given)) else []
        yield from telling.saved([*shown, *late], "model", notes, coda)[len(shown) :]
        if draft.cut_short:
            yield Notice(f"The reply was cut short: {draft.cut_short}. /retry tells it again.")

    def ask(
        self, story: Manuscript, question: str, schema: dict[str, Any], max_tokens: int, temperature: float = 0
    ) -> Any:
        """A side request, which stays out of the history. The answer is any JSON value: validate it."""
        head = story.head
        history = _history(story.texts, story.texts.passages(head.chapter, head.id + 1, PASSAGES_REMEMBERED))
        room = self.endpoint.context - max_tokens - tokens(asking_for(schema, [Message(role="user", content="")]))
        messages = Prompter(story.game.name, self.endpoint, story.voice).side_request(question, history, room)
        self.last_request, usage = messages, None
        try:
            answer, usage = self.client.ask_json(
                messages, schema, max_tokens=max_tokens, temperature=temperature, cancel=story.cancel
            )
        finally:
            self._spend(story, usage or Usage(0, 0), counted=usage is not None)
        return answer

    def _spend(self, story: Manuscript, usage: Usage, *, counted: bool) -> None:
        with self._lock:
            self.requests += 1
            self.usage += usage
        spent = story.save.setting("usage", {})
        more = {"requests": 1, "read": usage.prompt_tokens, "written": usage.completion_tokens}
        more["estimated"] = bool(usage.prompt_tokens) and not counted
        story.save.set("usage", {name: spent.get(name, 0) + count for name, count in more.items()})


def _history(texts: Texts, passages: list[Passage]) -> list[Exchange]:
    history: list[Exchange] = []
    # Older requests may quote a fact that the player has since corrected or forgotten.
    since = texts.last_amendment()
    for passage in reversed(passages):
        if passage.turn < since:
            break
        if passage.author == "model" and (stored := texts.of_turn(passage.turn, REQUEST)):
            exchange = json.loads(stored)
            since = since if history else max(since, exchange["since"])
            # An earlier telling may have been chosen again since this exchange.
            told = exchange["told"] if exchange["told"] in passage.words else passage.words
            history.append(Exchange(passage.turn, exchange["asked"], told))
    return history[::-1]
