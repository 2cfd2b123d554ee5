"""What the storyteller remembers: seeing it, searching it and putting it right."""

from typing import Any

from engine.game import Command
from engine.journal import Amend, Pin
from engine.refusal import Refusal
from narrator.base.text import excerpt
from narrator.kit.parsing import Parsed, number, only_words
from narrator.kit.screen import Toned, hint, line
from narrator.play.responses import Response, SharedVerb
from narrator.play.session import Session
from narrator.store.texts import search
from narrator.story import memory

FACTS_SHOWN = 15


def facts(session: Session[Any], parsed: Parsed) -> Response:
    wanted = f"{parsed.args} {parsed.words}".strip().casefold()
    found = [
        (place, fact)
        for place, fact in enumerate(memory.facts(session.texts), 1)
        if fact.words and (wanted == "all" or wanted in fact.words.casefold())
    ]
    shown = found if wanted == "all" else found[-FACTS_SHOWN:]
    screen = [
        line(f"{place} {fact.words}", Toned(" (pinned)" if fact.pinned else "", "dim"), indent=2, hang=2)
        for place, fact in shown
    ]
    more = [hint(f"{len(found) - len(shown)} more are older: /facts all, or /facts WORD.")] if shown != found else []
    return Response([*screen, *more] or [line("No fact matches. /pin: words adds one.")])


def pin(session: Session[Any], parsed: Parsed) -> Command:
    if parsed.args and not parsed.words and parsed.args.isdecimal():
        return Pin(words=_fact(session, parsed.args).words)
    return Pin(words=only_words(parsed, "Osgood owes Wren a favour"))


def correct(session: Session[Any], parsed: Parsed) -> Command:
    if not (parsed.args and parsed.words):
        raise Refusal("Give the fact's number and its new words, as in /correct 3: the chef is called Anton.")
    return Amend(fact=_fact(session, parsed.args).id, words=parsed.words)


def forget(session: Session[Any], parsed: Parsed) -> Command:
    if parsed.words or not parsed.args:
        raise Refusal("Give the fact's number, as in /forget 3. /facts lists them.")
    return Amend(fact=_fact(session, parsed.args).id)


def _fact(session: Session[Any], text: str) -> memory.Fact:
    place, known = number(text, "the number of a fact"), memory.facts(session.texts)
    if not (1 <= place <= len(known) and known[place - 1].words):
        raise Refusal(f"There is no fact {place}. /facts lists them.")
    return known[place - 1]


def find(session: Session[Any], parsed: Parsed) -> Response:
    if not (query := f"{parsed.args} {parsed.words}".strip()):
        raise Refusal("Say what to look for, as in /search name tag.")
    hits = [
        line(Toned(f"turn {turn}: ", "dim"), words, indent=2, hang=2) for turn, words in search(session.save, query)
    ]
    return Response(hits or [line(f'Nothing in this story matches "{excerpt(query)}".')])


VERBS = (
    SharedVerb("/recap", "Say where things stand.", lambda session, _: Response(session.recap()), access="anyone"),
    SharedVerb("/facts [all|WORD]", "List what the storyteller remembers.", facts, access="anyone"),
    SharedVerb("/pin N, or /pin: words", "Make a fact true, and have prompts carry it.", pin, access="player"),
    SharedVerb("/correct N: words", "Reword a fact.", correct, access="player"),
    SharedVerb("/forget N", "Take a fact out of later prompts.", forget, access="player"),
    SharedVerb("/search WORDS", "Search the whole story, with your notes.", find, access="anyone"),
)
