"""One request's way through a model's habits: what each answer or refusal teaches, and what is worth noting."""

from typing import Any

from narrator.base.settings import Endpoint
from narrator.llm import effort
from narrator.llm.answer import Answer
from narrator.llm.dialect import remedy
from narrator.llm.failures import Rejection
from narrator.llm.habits import Habits, Notebook
from narrator.llm.reply import EndpointError


class Learner:
    def __init__(self, endpoint: Endpoint, kind: str) -> None:
        self._endpoint, self._kind = endpoint, kind
        self._notebook = Notebook(endpoint)
        self.habits = self._noted = self._notebook.read()
        self._refused: list[Habits] = []

    def refused(self, rejection: Rejection, sent: dict[str, Any]) -> bool:
        """Whether there is a change to try. It is noted only once it has got the model to write."""
        self._refused.append(self.habits)
        changed = remedy(rejection, sent, self.habits)
        if changed is None or changed in self._refused:
            return False
        self.habits = changed
        return True

    def answered(self, answer: Answer) -> bool:
        """Whether to ask again at once."""
        if not answer.starved:
            self._note(effort.recovered(answer.learnt(whole=True), self._kind))
            return False
        habits = answer.learnt(whole=False)
        changed = effort.after_starving(habits)
        self._note(changed or (habits if answer.usable else effort.slumped(habits, self._kind, self._endpoint)))
        return changed is not None and not answer.shown

    def left(self, answer: Answer) -> None:
        """The reader had all that it wanted before the end."""
        self._note(effort.recovered(answer.learnt(whole=False), self._kind))

    def failed(self, answer: Answer, error: EndpointError) -> None:
        late = error.cause == "timed out" and not answer.shown
        if late and not answer.unclosed and answer.usable:
            # Only slow. Held back every time, such a model would never be heard.
            self._note(answer.learnt(whole=True))
        elif late and (answer.thought or answer.unclosed or self.habits.room):
            habits = answer.learnt(whole=False)
            changed = effort.after_starving(habits, timed_out=True)
            self._note(changed or effort.slumped(habits, self._kind, self._endpoint))
        elif answer.thought:
            self._note(answer.learnt(whole=False))

    def _note(self, habits: Habits) -> None:
        self._notebook.amend(self._noted, habits)
        self.habits = self._noted = habits
