"""What the storyteller remembers: seeing it, searching it and putting it right."""

from typing import Any

from engine.game import Command
from engine.journal import Amend, Pin
from engine.refusal import Refusal
from narrator.screen import Block, Screen, Toned, hint, line
from narrator.session import Session
from narrator.store.search import search
from narrator.telling import memory
from narrator.text import excerpt
from narrator.typed import Typed, bare, number, only_words
from narrator.verbs.base import Response, SharedVerb
from narrator.verbs.notebook import listed

FACTS_SHOWN = 15


def recap_screen(session: Session[Any]) -> Screen:
    screen: list[Block] = [*session.game.recap(session.scene), *listed(session, "thread"), *listed(session, "clock")]
    for passage in session.texts.passages(session.head.chapter, session.head.id + 1, 1):
        screen.append(line(f"Last: {passage.words}", tone="story"))
    return screen


def recap(session: Session[Any], typed: Typed) -> Response:
    bare(typed)
    return Response(recap_screen(session))


def facts(session: Session[Any], typed: Typed) -> Response:
    wanted = f"{typed.args} {typed.words}".strip().casefold()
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


def pin(session: Session[Any], typed: Typed) -> Command:
    if typed.args and not typed.words and typed.args.isdecimal():
        return Pin(words=_fact(session, typed.args).words)
    return Pin(words=only_words(typed, "Osgood owes Wren a favour"))


def correct(session: Session[Any], typed: Typed) -> Command:
    if not (typed.args and typed.words):
        raise Refusal("Give the fact's number and its new words, as in /correct 3: the chef is called Anton.")
    return Amend(fact=_fact(session, typed.args).id, words=typed.words)


def forget(session: Session[Any], typed: Typed) -> Command:
    if typed.words or not typed.args:
        raise Refusal("Give the fact's number, as in /forget 3. /facts lists them.")
    return Amend(fact=_fact(session, typed.args).id)


def _fact(session: Session[Any], text: str) -> memory.Fact:
    place, known = number(text, "the number of a fact"), memory.facts(session.texts)
    if not (1 <= place <= len(known) and known[place - 1].words):
        raise Refusal(f"There is no fact {place}. /facts lists them.")
    return known[place - 1]


def find(session: Session[Any], typed: Typed) -> Response:
    if not (query := f"{typed.args} {typed.words}".strip()):
        raise Refusal("Say what to look for, as in /search name tag.")
    hits = [
        line(Toned(f"turn {turn}: ", "dim"), words, indent=2, hang=2) for turn, words in search(session.save, query)
    ]
    return Response(hits or [line(f'Nothing in this story matches "{excerpt(query)}".')])


VERBS = (
    SharedVerb("recap", "/recap", "Say where things stand.", recap),
    SharedVerb("facts", "/facts [all|WORD]", "List what the storyteller remembers.", facts),
    SharedVerb("pin", "/pin N, or /pin: words", "Make a fact true, and have prompts carry it.", pin),
    SharedVerb("correct", "/correct N: words", "Reword a fact.", correct),
    SharedVerb("forget", "/forget N", "Take a fact out of later prompts.", forget),
    SharedVerb("search", "/search WORDS", "Search the whole story, with your notes.", find),
)
