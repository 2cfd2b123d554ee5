"""What Control says to what the GM puts to it."""

import re
from collections.abc import Iterator

from engine.chance import Chance
from engine.lacuna.state import State
from narrator.kit.improv import Ask, Entry
from narrator.story.improv import sources
from narrator.story.improv.asking import question_in
from narrator.story.improv.building import built
from narrator.story.improv.naming import Name, Named, named_in


def _with_verdict(entry: Entry) -> Entry:
    """A plain yes and a plain no come before any hedging."""
    if entry.label not in ("yes", "no"):
        return entry
    return entry._replace(label="answer", reading=entry.label, fit=entry.fit + sources.MATCHED)


def control(ask: Ask[State], chance: Chance) -> Iterator[Entry]:
    topics = sources.lines("lacuna", "topics")
    fits = {name: sources.tagged(ask, "", topic.get("tags", ())).fit for name, topic in topics.items()}
    closest = max(fits, key=lambda name: fits[name], default="")
    topic = closest if fits.get(closest) else ""
    entries = list(sources.for_activity("lacuna", "control", ask, topic))
    if not ask.subject:
        return iter(entries)
    question = question_in(ask.words)
    named = named_in(ask.but(words=question.words))
    # A report may be made in any words, so none of them is said back as a deed.
    if question.form == "report":
        named.slots.pop("deed", None)
    if "it" not in named.slots and "place" in named.slots and named.slots["place"].told:
        named.slots["it"] = named.slots["place"]
    if question.form in ("order", "warn", "tell", "scold"):
        named = Named({"said": Name(question.words)})
    for entry in built("lacuna", "control", named, (question.form, topic)):
        entries.append(_with_verdict(entry)._replace(matched=topic or entry.matched or "the question"))
    if ask.state and ask.state.mission and re.search(r"(?i)\b(?:hostile|hp|hid)", ask.words):
        # The mission has a truth, which a table's yes or no might belie.
        entries = [entry for entry in entries if not (entry.reading in ("yes", "no") and question.form == "whether")]
    return iter(entries)
