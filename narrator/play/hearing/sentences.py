"""A plain sentence is sorted before it is read as a move. Only an action, or a correction to one, can cost anything."""

import re
from typing import Any

from engine.game import Command
from engine.refusal import PrivateRefusal, Refusal
from narrator.kit.game import Preview
from narrator.kit.screen import Block, hint, line
from narrator.kit.understanding import Reading, Spoken
from narrator.play.hearing import consulting, questions, table_talk, wording
from narrator.play.hearing.speech import Speech, speech_in
from narrator.play.replies import talking
from narrator.play.responses import Proposal, Response, Sort
from narrator.play.seats import Seat
from narrator.play.session import Session
from narrator.play.verbs import world


def proposed(session: Session[Any], command: Command, preview: Preview | None) -> Proposal:
    return Proposal(session.spell_move(command), command.words, command, preview.variants if preview else {})


def second_deed(session: Session[Any], seat: Seat, deed: str) -> Response:
    if session.game.rules.result(session.state):
        return Response()
    response = Hearing(session, seat, None).act(deed)
    return response._replace(screen=[hint(f"Next, you said: {deed}"), *response.screen])


class Hearing:
    def __init__(self, session: Session[Any], seat: Seat, action: Proposal | None) -> None:
        self.session, self.seat, self.action = session, seat, action
        self.scene, self.known = session.heard_scene, session.known
        self.reader, self.listener = session.game.features().reader, session.game.features().listener

    def hear(self, typed: str) -> Response:
        """A sentence that matches nothing is no error: it changes nothing either way."""
        whole = typed.replace("’", "'")
        text = wording.FILLER.sub("", whole).rstrip(")] ") or whole
        try:
            response = self._sorted(text, whole)
            if response.unsure and (verdict := consulting.sort(self.session, text, self.action)):
                return self._as(verdict, text, response)
        except Refusal as refusal:
            if isinstance(refusal, PrivateRefusal) and self.seat.role != "host":
                raise
            return Response([hint(str(refusal))], heard="action")
        return response

    def _sorted(self, text: str, whole: str) -> Response:
        session, asks = self.session, bool(wording.QUESTION.search(text))
        if response := self._taking_back(text):
            return _heard("correction", response)
        speech = self._speech(text) or (self._speech(whole) if whole != text else None)
        addressed = speech and not (speech.words == text and wording.HINT.search(text))
        if not addressed and (response := table_talk.aside(session, text)):
            return _heard("aside", response)
        if self.action and not speech and wording.AMEND.search(text) and (response := self._amended(text)):
            return _heard("correction", response)
        if speech:
            return self._spoken(speech, text)
        if response := table_talk.barred(text):
            return _heard("aside", response)
        if asks:
            return self._question(text)
        return self._statement(text, whole)

    def _statement(self, text: str, whole: str) -> Response:
        ready = self.reader.is_ready(self.session.state)
        if look := wording.LOOK.match(text):
            at = next(filter(None, look.groups()), "").partition(":")[0]
            return Response(proposal=Proposal(f"/look at {at}" if at else "/look around"), heard="question")
        if (first := wording.BUT_FIRST.search(text)) and first.start():
            return _heard("action", self.act(text[first.end() :]))
        if ready and self._is_plan(text):
            return self._plan(text)
        if self.action and self.action.draft and not wording.THANKS.search(text) and (response := self._amended(text)):
            return _heard("correction", response)
        if ready and (response := self._going(text)):
            return _heard("action", response)
        if wording.REMARK.search(text) or wording.FLOURISH.search(text):
            # "This is going badly, I'm walking away" ends in a deed.
            deed = re.search(r"(?:[,.;!]| so| and) ((?:i|we|let'?s|time to)\b.*)", text, re.IGNORECASE)
            if deed and not wording.REMARK.search(deed[1]):
                return _heard("action", self.act(deed[1]))
            reading = self.reader.weigh(self.scene, whole)
            if reading.command is None or not reading.plain:
                return _heard("aside", table_talk.remark(self.session, text))._replace(unsure=True)
            return _heard("action", self._offer(reading))
        response = self.act(wording.AMEND_LEAD.sub("", text) or text)
        return _heard("action" if response.proposal else "aside", response)

    def _taking_back(self, text: str) -> Response | None:
        undoing = wording.UNDO.search(text) and not re.match(r"how\b|what\b|is there\b", text, re.IGNORECASE)
        if self.action and (undoing or wording.DROP.search(text)):
            return Response([line("Dropped. Nothing has happened.", tone="dim")], declined=True)
        if undoing or re.fullmatch(r"(?:scratch|strike|cancel) that\W*", text, re.IGNORECASE):
            return Response(proposal=Proposal("/undo"))
        if wording.DROP.search(text) and self.reader.is_ready(self.session.state):
            return Response([line("Nothing is waiting, so nothing happens. Say undo to take back the last turn.")])
        return None

    def _amended(self, text: str) -> Response | None:
        assert self.action is not None
        assert self.action.command is not None
        reading = self.reader.amend(self.scene, self.action.command, text)
        return self._offer(reading, self.action.then) if reading else None

    def _speech(self, text: str) -> Speech | None:
        names = self.session.names
        own = [name for name in names if name not in self.session.companions]
        return speech_in(self.known, text, playing=own if len(own) == 1 else []) if self.known else None

    def _spoken(self, speech: Speech, text: str) -> Response:
        assert self.known is not None
        person, topic = speech.person, talking.topic_of(speech.words)
        small_talk = topic not in ("", "refusal")
        name = self.known.name(person) if person else speech.name
        if person and name in self.session.names and not (speech.asks or small_talk):
            return _heard("action", self.act(text))  # An order to a crewmate.
        idle = small_talk or bool(person and speech.asks and talking.knows_about(self.known, person, speech.words))
        source = person.source if person else ""
        # Words that would get somebody past, or find something out, are a move.
        pressing = self.listener.hidden(self.scene, Spoken(text, speech.asks and topic != "refusal", idle), source)
        if pressing and pressing.command:
            return _heard("action", self._offer(pressing))
        return Response(
            proposal=Proposal(f"/talk {name.partition(':')[0][: world.MAX_NAME]}", speech.words), heard="speech"
        )

    def _question(self, text: str) -> Response:
        if response := questions.about_the_game(self.session, text):
            return response
        if wording.MAY_I.match(text):
            deed = "I " + wording.MAY_I.sub("", text).rstrip("?")
            return self._statement(deed, deed)
        return _heard("question", questions.about_the_story(self.session, text))

    def _is_plan(self, text: str) -> bool:
        if wording.PLAN.search(text):
            return True
        thing = world.pocketed(text)
        if thing and wording.POCKET.search(text) and self.reader.pockets(self.scene, thing):
            return True
        return bool(wording.FUTURE.match(text)) and self.reader.is_planning(self.scene, text)

    def _plan(self, text: str) -> Response:
        move = "/plan" if self.known else "/pin"
        return Response(proposal=Proposal(move, text), heard="plan")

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
        return Response(proposal=Proposal(f"/visit {self.known.name(place).partition(':')[0]}"))

    def act(self, text: str) -> Response:
        first, *later = wording.THEN.split(text, maxsplit=1)
        if later and self.reader.is_ready(self.session.state):
            then = later[0] if re.match(r"(?:i|we|[A-Z]\w+ \w+s)\b", later[0]) else f"I {later[0]}"
            one, other = (self.reader.weigh(self.scene, each) for each in (first, then))
            if one.command and other.command and self.reader.differ(one, other):
                return self._offer(one, then)
        reading = self.reader.weigh(self.scene, text)
        return self._offer(reading if reading.sure else consulting.move(self.session, self.scene, text) or reading)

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
        screen += [hint(f"After that: {then}")] if then else []
        proposal = proposed(session, command, preview)._replace(then=then, draft=bool(preview and preview.hopeless))
        return Response(screen, proposal=proposal)

    def _as(self, verdict: consulting.Verdict, text: str, plain: Response) -> Response:
        """A capable model has said what kind of line it is. It is then heard as any other of that kind."""
        sort, reply = verdict
        if sort == "action":
            return plain if plain.heard == "action" else _heard(sort, self.act(text))
        if sort == "correction" and self.action:
            return _heard(sort, self._amended(text) or Response([line("Dropped.", tone="dim")], declined=True))
        if sort == "plan":
            return self._plan(text)
        if sort == "question":
            return _heard(sort, questions.about_the_story(self.session, text))
        if sort == "speech" and (speech := self._speech(f'"{text}"')):
            return self._spoken(speech, text)
        return Response([line(reply)], heard="rules" if sort == "rules" else "aside") if reply else plain


def _heard(sort: Sort, response: Response) -> Response:
    return response._replace(heard=sort)
