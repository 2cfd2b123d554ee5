"""Completion of what is legal right now."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from engine.refusal import Refusal
from narrator.commands import find_verb, is_available, verbs
from narrator.games.protocol import Suggestion
from narrator.session import Session
from narrator.verbs.base import SharedVerb


class MoveCompleter(Completer):
    def __init__(self, session: Session[Any]) -> None:
        self._session = session

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.text_before_cursor.lstrip()
        if ":" in text or not (text.startswith("/") or (not text and complete_event.completion_requested)):
            return
        *before, partial = re.split(r"[ ,]+", text)
        for insert, about in self._suggestions(before):
            if insert.casefold().startswith(partial.casefold()):
                yield Completion(insert, -len(partial), display_meta=about)

    def _suggestions(self, before: list[str]) -> Iterable[Suggestion]:
        session = self._session
        if not before:
            return [(f"/{verb.name}", verb.help) for verb in verbs(session).values() if is_available(session, verb)]
        try:
            verb = find_verb(session, before[0][1:].lower(), shortened=True)
            if isinstance(verb, SharedVerb):
                return list(verb.suggest(session, before[1:]))
            return list(verb.suggest(session.scene, before[1:])) if verb.available(session.state) else []
        except Refusal:
            return []
