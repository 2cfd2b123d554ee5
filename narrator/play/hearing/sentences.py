"""A plain sentence is sorted before it is read as a move. Only an action, or a correction to one, can cost anything."""

import re
from math import inf
from typing import Any

from engine.game import Command
from engine.refusal import PrivateRefusal, Refusal
from narrator.base.matching import stems
from narrator.kit.correction import Correction
from narrator.kit.game import Preview
from narrator.kit.screen import Block, hint, line
from narrator.kit.understanding import Reading, Spoken
from narrator.play.hearing import consulting, questions, table_talk, wording
from narrator.play.hearing.sorter import Kind
from narrator.play.hearing.sorting import CLOSE, SortedLine
from narrator.play.replies import talking
from narrator.play.responses import Proposal, Response, Sort
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs import world
from narrator.play.world.mentions import Mentions

_FEW_WORDS = 4
DROPPED = Response([line("Dropped. Nothing has happened.", tone="dim")], declined=True)


def proposed(session: Session[Any], command: Command, preview: Preview | None) -> Proposal:
    proposal = Proposal(session.spell_move(command), command.words, command)
    return proposal._replace(variants=preview.variants, optional=preview.unwise) if preview else proposal


def second_deed(session: Session[Any], seat: Seat, deed: str) -> Response:
    if session.game.rules.result(session.state):
        return Response()
    response = Hearing(session, seat, None).act(deed)
    return response._replace(screen=[hint(f"Next, you said: {deed}"), *response.screen])


class Hearing:
    def __init__(self, session: Session[Any], seat: Seat, action: Proposal | None) -> None:
        self.session, self.seat, self.action = session, seat, action
        self.scene, self.known = session.heard_scene, session.known
        if seat.character:
            # "I" is this seat's character, just as when bots play the others.
            self.scene = self.scene.but(companions=frozenset(session.names) - {seat.character})
        self.reader, self.listener = session.game.features().reader, session.game.features().listener

    def hear(self, typed: str) -> Response:
        """A sentence that matches nothing is no error: it changes nothing either way."""
        line_ = SortedLine(self.session, self.known, typed, self.action)
        text, session = line_.text, self.session
        try:
            if line_.kind != "rules" and (response := self._taking_back(text)):
                return _heard("correction", response)
            if self.action and self.action.command and self._repeats(self.action, line_):
                return _heard("correction", self._offer(Reading(self.action.command), self.action.then))
            verdict = None if line_.beyond_doubt else consulting.sort(session, line_.whole, self.action)
            if verdict and verdict.sort == "correction" and self.action and not verdict.reply:
                return _heard("correction", DROPPED)
            if verdict and verdict.sort == "question":
                line_.behind["rules"] = inf
            response = self._as(verdict.sort if verdict else line_.kind, line_)
            if response.unsure and line_.beyond_doubt:
                verdict = consulting.sort(session, line_.whole, self.action)
                if verdict and verdict.sort != line_.kind:
                    response = self._as(verdict.sort, line_)
            if verdict and response.unsure:
                return self._in_its_words(verdict) or response
        except Refusal as refusal:
            if isinstance(refusal, PrivateRefusal) and self.seat.role != "host":
                raise
            return Response([hint(str(refusal))], heard="action")
        return response

    def _repeats(self, action: Proposal, said: SortedLine) -> bool:
        """Whether it is a yes that says the open move over again, and nothing more."""
        agreeing = wording.AGREEING.match(said.whole)
        if (
            not agreeing
            or action.draft
            or said.asks
            or wording.AMEND.search(said.text)
            or Correction(said.text).unwanted
        ):
            return False
        return set() < stems(said.whole[agreeing.end() :]) - stems("get do go take try use") <= stems(action.line)

    def _in_its_words(self, verdict: consulting.Verdict) -> Response | None:
        """What a capable model made of a line to which plain code had only a stock reply."""
        if verdict.sort == "correction" and self.action:
            reading = self.reader.weigh(self.scene, verdict.reply) if verdict.reply else Reading(None)
            # The story keeps the player's words, and never the model's version of them.
            command = reading.command and reading.command.but(words=self.action.words)
            return _heard("correction", self._offer(reading._replace(command=command)) if command else DROPPED)
        if verdict.sort not in ("aside", "rules") or not verdict.reply:
            return None
        barring = Proposal("/lines", verdict.avoid) if verdict.avoid else None
        return Response([line(verdict.reply)], proposal=barring, heard=verdict.sort)

    def _as(self, kind: Kind, said: SortedLine) -> Response:
        text = said.text
        answering = self.action and self.action.draft and (kind in ("action", "flourish") or text.isdecimal())
        if self.action and (kind == "correction" or answering):
            if response := self._amended(text):
                return _heard("correction", response)
            if not answering:
                return _heard("correction", self._replaced(text))
        match kind:
            case "speech":
                return self._spoken(said)
            case "plan":
                return Response(proposal=Proposal("/plan" if self.known else "/pin", text), heard="plan")
            case "question" | "rules":
                return self._question(said, rules=kind == "rules")
            case "aside":
                return _heard("aside", table_talk.reply(self.session, said.whole, text, said.masked))
        return self._deed(said, harmless=kind == "flourish")

    def _deed(self, said: SortedLine, *, harmless: bool) -> Response:
        text = wording.MAY_I.sub("I ", said.text).rstrip("?") if wording.MAY_I.match(said.text) else said.text
        text = wording.AMEND_LEAD.sub("", text) or text
        if look := wording.LOOK.match(text):
            at = next(filter(None, look.groups()), "").partition(":")[0]
            return Response(proposal=Proposal(f"/look at {at}" if at else "/look around"), heard="question")
        if (first := wording.BUT_FIRST.search(text)) and first.start():
            text = text[first.end() :]
        if self.reader.is_ready(self.session.state) and (response := self._going(text)):
            return _heard("action", response)
        if harmless:
            return _heard("aside", table_talk.flourish(text))
        response = self.act(text)
        return _heard("action" if response.proposal else "aside", response._replace(unsure=False))

    def _taking_back(self, text: str) -> Response | None:
        undoing = wording.UNDO.search(text) and not re.match(r"how\b|what\b|is there\b", text, re.IGNORECASE)
        if self.action and (undoing or wording.DROP.search(text)):
            return DROPPED
        if self.action and self.action.words and wording.WAS_A_PLAN.search(text):
            return Response(proposal=Proposal("/plan", self.action.words), declined=True)
        if undoing or re.fullmatch(r"(?:scratch|strike|cancel) that\W*", text, re.IGNORECASE):
            return Response(proposal=Proposal("/undo"))
        if (wording.DROP.search(text) or text.lower().rstrip(".!") == "no") and self.reader.is_ready(
            self.session.state
        ):
            return Response([line("Nothing is waiting, so nothing happens. Say undo to take back the last turn.")])
        return None

    def _amended(self, text: str) -> Response | None:
        assert self.action is not None
        assert self.action.command is not None
        if wording.WITHDRAW.search(text):
            return None
        reading = self.reader.amend(self.scene, self.action.command, text)
        if reading is None:
            return None
        return self._offer(reading, self.action.then)._replace(unsure=reading.command == self.action.command)

    def _replaced(self, text: str) -> Response:
        """A correction that keeps nothing of the move is another deed, or else withdraws it."""
        correction = Correction(text)
        deed = correction.deed if correction.is_a_deed else correction.wanted
        if re.match(r"(?:i|we) (?:do|did|wo|ca)n'?t\b", deed, re.IGNORECASE):
            return DROPPED
        if deed and not (wording.WITHDRAW.search(text) and not correction.is_a_deed):
            reading = self.reader.weigh(self.scene, deed)
            if reading.command and (correction.is_a_deed or reading.aimed or reading.sure):
                return self._offer(reading)
        return DROPPED._replace(unsure=not wording.WITHDRAW.search(text))

    def _spoken(self, said: SortedLine) -> Response:
        speech, known, text = said.speech, self.known, said.text
        if speech is None:
            if (pressing := self.listener.hidden(self.scene, Spoken(text), "")) and (
                pressing.command or pressing.plain
            ):
                return _heard("action", self._offer(pressing))
            alone = "Your words hang in the air: nobody is here to answer. /cast shows whom you could find."
            return Response([line(alone)], heard="speech")
        if (beside := wording.QUOTED.sub(" ", text)) != text and self.reader.weigh(self.scene, beside).earned:
            return _heard("action", self.act(text))  # The words go with a deed.
        person, topic = speech.person, talking.topic_of(speech.words)
        name = known.name(person) if known and person else speech.name
        if name in self.session.names and wording.HINT.search(speech.words):
            return Response([line(f"{name} has a suggestion."), *self.listener.hint(self.scene)], heard="speech")
        small_talk = topic not in ("", "refusal")
        idle = small_talk or (topic == "" and said.behind["action"] > 2 * CLOSE)
        if person and name in self.session.names and not (speech.asks or idle):
            return _heard("action", self.act(text))  # An order to a crewmate.
        small_talk |= bool(known and person and speech.asks and talking.knows_about(known, person, speech.words))
        # Words that would get somebody past, or find something out, are a move.
        spoken = Spoken(text, speech.asks and topic != "refusal", idle or small_talk, small_talk)
        pressing = self.listener.hidden(self.scene, spoken, person.source if person else "")
        if pressing and (pressing.command or pressing.plain):
            return _heard("action" if pressing.command else "speech", self._offer(pressing))
        move = f"/talk {name.partition(':')[0][: world.MAX_NAME]}"
        return Response(proposal=Proposal(move, speech.words), heard="speech")

    def _question(self, said: SortedLine, *, rules: bool) -> Response:
        session, text = self.session, said.text
        if wording.HINT.search(text) or not re.search(r"\w", text):
            about = self.known and Mentions(self.known, text).best(least=2)
            return Response(
                self.listener.hint(self.scene.but(near=about.source) if about else self.scene), heard="aside"
            )
        if self.action and self.action.command and not self.action.draft and wording.ODDS.search(text):
            return _heard("rules", self._offer(Reading(self.action.command), self.action.then))
        # It only sounds like a question to the GM: it is put to somebody, and would find something out.
        pressing = self.listener.hidden(self.scene, Spoken(text), None)
        if pressing and (not rules if pressing.command else pressing.plain):
            return _heard("action" if pressing.command else "speech", self._offer(pressing))
        if response := questions.about_the_game(session, said, doubt=0 if rules else said.behind["rules"]):
            return response
        if not (said.asks or rules or "?" in said.whole) and said.behind["aside"] < CLOSE:
            return self._as("aside", said)
        if wording.RETELL.search(text):
            return self._as("aside", said)
        if wording.OF_YOU.search(text) and not rules:
            return self._spoken(said)
        if wording.MAY_I.match(text) and (said.behind["action"] < CLOSE or said.reading.earned):
            return self._deed(said, harmless=False)
        return _heard("question", questions.about_the_story(session, text))

    def _going(self, text: str) -> Response | None:
        going = wording.GO.match(text)
        name = next(filter(None, going.groups())) if going else ""
        if not (name and self.known and len(name.split()) <= 6 and (place := world.destination(self.known, name))):
            return None
        if (
            re.search(r"\b(?:and|to|with)\b", name)
            and self.known.name(place).casefold() not in name.casefold().split(" and ")[-1]
        ):
            return None  # They go there to do something.
        if place != self.known.here and (barrier := self.session.game.setting.barrier(self.scene, place.source)):
            return Response([hint(barrier)])
        if journey := self.session.game.setting.journey(self.scene, place.source, text):
            return self._offer(Reading(journey))
        return Response(proposal=Proposal(f"/visit {self.known.name(place).partition(':')[0]}"))

    def act(self, text: str) -> Response:
        first, *later = wording.THEN.split(text, maxsplit=1)
        if later and self.reader.is_ready(self.session.state):
            then = later[0] if re.match(r"(?:i|we|[A-Z]\w+ \w+s)\b", later[0]) else f"I {later[0]}"
            one, other = (self.reader.weigh(self.scene, each) for each in (first, then))
            if one.command and other.command and self.reader.differ(one, other):
                return self._offer(one, then)
        reading = self.reader.weigh(self.scene, text)
        if reading.waits:
            return self._offer(reading, text)
        if reading.command and (count := Correction(text).count):
            reading = self.reader.amend(self.scene, reading.command, f"{count} dice") or reading
        offer = self._offer(reading if reading.sure else consulting.move(self.session, self.scene, text) or reading)
        if offer.proposal and reading.plain and not (offer.screen or reading.draft) and len(text.split()) <= _FEW_WORDS:
            return offer._replace(proposal=offer.proposal._replace(outright=True))
        return offer

    def _offer(self, reading: Reading, then: str = "") -> Response:
        session, command = self.session, reading.command
        if command is None:
            return Response([hint(reading.remark)], unsure=not reading.sure)
        session.check_seat(self.seat, command)
        if reading.draft:
            return Response(
                [hint(reading.remark)], proposal=proposed(session, command, None)._replace(draft=True, then=then)
            )
        preview = session.game.preview(session.scene, command)
        screen: list[Block] = [
            *([line(reading.remark, indent=2)] if reading.remark else []),
            *(preview.screen if preview else ()),
        ]
        if preview and preview.hopeless:
            screen.append(hint("That cannot succeed, so I do not propose it. What else could you try?"))
        screen += [hint(each) for each in (reading.invitation, then and f"After that: {then}") if each]
        proposal = proposed(session, command, preview)._replace(then=then, draft=bool(preview and preview.hopeless))
        return Response(screen, proposal=proposal)


def _heard(sort: Sort, response: Response) -> Response:
    return response._replace(heard=sort)
