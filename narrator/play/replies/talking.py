"""What a person says back. It is free, so it never gets anybody past anything."""

import re
from typing import Any, NamedTuple, get_args
from zlib import crc32

from engine import oracle
from engine import world as w
from engine.journal import NAME
from engine.keys import Key, slot
from narrator.base.content import oracle_tables
from narrator.base.matching import stems
from narrator.base.text import capital, fill, longest_piece
from narrator.play.replies.answering import capital_slot, settled_chance
from narrator.play.replies.intents import CHOICE, Replies, intent_of, polar, replies, sort_wanted
from narrator.play.replies.recollecting import recollect
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.mentions import NAMED, Match, Mentions

_OWN = get_args(w.Topic)
_STRONG, _GOOD, _FAIR, _WEAK = 1.9, 1.4, 0.65, 0.45
_SURE = 0.6
_VAGUE = stems("time night day name good man people")
_TURNED = {"you": "I", "i": "you", "that": "it", "this": "it", "these": "they", "those": "they"}
_AGREEING = {("I", "are"): "am", ("I", "were"): "was", ("you", "am"): "are", ("you", "was"): "were"}
_ANSWERED = re.compile(r"(?:yes|no|not|never|only|always|of course|oh|once|every|none|nobody|nothing)\b", re.IGNORECASE)
_DENYING = re.compile(r"\b(?:not?|never|seldom|nobody|nothing|none|cannot|broke|died|dead|gone|lost)\b|n't", re.I)
_NUMBER = r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w{3,5}ty|half|hundred)\b"
_TIME = r"long|often|day|night|week|month|year|hour|minute|morning|dawn|dusk|noon|spring|winter|\b(?:when|since|till)"
_VERB = re.compile(r"\b(?:do|does|did) (?:you|they|s?he|it) (?:(?:n?ever|still|really|not) )?(\w+)", re.IGNORECASE)
# What a prepared line must hold, to answer a question that opens so.
_NEEDED = {
    r"\b(?:^when|what time)": rf"{_NUMBER}|{_TIME}",
    r"\bhow (?:long|often)": _TIME,
    r"\bfavou?rite": r"favou?rite|best|like|love|fond|proud|prefer",
    r"\bhow (?:much|old)": rf"{_NUMBER}|thousand|million|pence|free|nothing",
    r"\byou (?:\w+ )?(?:miss|regret)\b": r"\bmiss\b|regret|wish|sorry|lonely|long for",
    r"^where": r"\b(?:where|in|at|on|under|behind|from|to|by|up|down)\b",
}


class _Line(NamedTuple):
    told: str  # What it is remembered by.
    words: str
    settled: bool = False


def reply(session: Session[Any], known: Known, person: w.Being, words: str) -> w.Attend:
    return _Talk(session, known, person, words).reply()


def reaction(known: Known, name: str, sort: str, words: str) -> w.Attend:
    """The narrator's, for a beast or a thing."""
    lines: tuple[str, ...] = getattr(replies(), sort)
    first = crc32(words.encode()) % len(lines)
    told = min((*lines[first:], *lines[:first]), key=lambda each: longest_piece(each) in known.told)
    said = fill(told, {"name": slot(NAME)}.get)
    return w.Attend(kind="talk", name=capital(name) if told.startswith("{") else name, said=said, words=words)


def menace(session: Session[Any], words: str) -> str:
    """An enemy that has no face yet. It answers, and gives nothing away."""
    asked, table = intent_of(session.known, words, session.names), replies().menace
    lines = table.get(asked.name) or table.get(asked.form) or table["what"]
    chance = settled_chance(session, sorted(stems(words)))
    return " ".join(each[chance.below(len(each))] for each in (table["manners"], lines))


class _Talk:
    def __init__(self, session: Session[Any], known: Known, person: w.Being, words: str) -> None:
        self.session, self.known, self.person, self.words = session, known, person, words
        self.mentions = Mentions(known, words)
        self.turn = sum(told.startswith("turn.") for told in person.told)
        self.intent, self.chance, self.question, self.form = intent_of(known, words, session.names)
        own = replies().to[self.intent].own and self.chance >= _SURE
        self.sort = None if own else sort_wanted(self.question, self.form)

    def reply(self) -> w.Attend:
        line, name = self._line(), capital_slot(self.person.keys.name)
        if line.told in self.person.told:
            again = replies().to["repetition"].told
            line = line._replace(words=f"{again[self.turn % len(again)]} {line.words}")
        return w.Attend(
            kind="talk",
            name=self.known.name(self.person),
            said=f"{self._manner(name)}“{line.words}”",
            being=self.person.id,
            told=(f"turn.{self.turn}", line.told, *["refused"] * (self.intent == "favour_too_far")),
            settled=line.settled,
            words=self.words,
        )

    def _manner(self, name: str) -> str:
        """Each is used once. After that the name alone says who speaks."""
        person, manners = self.person, replies().manners
        if self.turn < person.manners and self.known.text(key := person.keys.nth("manner", self.turn)):
            return f"{slot(key)} "
        plural = person.pronoun == "they" and re.search(
            r"^the .*(?:[^s]s|people|[^o]men)$| and |\bvoices?\b", self.known.name(person)
        )
        if person.manners or plural or person.place is None or self.turn >= len(manners):
            return f"{name}: "
        return manners[(person.id + self.turn) % len(manners)].replace("{Name}", name) + " "

    def _line(self) -> _Line:
        """Words that were written for this person come before any that would do for anybody."""
        asks, entry, best = self.form != "remark", replies().to[self.intent], self._prepared()
        if self.intent == "favour_too_far":
            return self._stock(self.intent)
        if best and best.score >= _STRONG:
            return self._say(best, self._lead(best))
        if asks and self.session.game.features().listener.withheld(self.session.scene, self.words):
            return self._stock("withheld")
        if best and best.score >= (_GOOD if entry.whole else _WEAK if asks and not self.chance else _FAIR):
            return self._say(best, self._lead(best))
        if self.sort and not self._bears_on_a_case():
            return self._stock("sort", self.sort[1])
        looks_up = asks and not entry.whole
        found = (self._of_the_world() or self._of_their_life() or self._of_the_story()) if looks_up else None
        return found or self._stock("of_a_suspect" if asks and self._bears_on_a_case() else self.intent)

    def _prepared(self) -> Match | None:
        matches = [each for each in self.mentions.answers([self.person], self.person) if self._to_the_point(each)]
        fresh = [each for each in matches if f"say.{each.number}" not in self.person.told]
        if fresh and fresh[0].score >= 0.7 * matches[0].score:
            return fresh[0]
        # What has been said is said again only to a question that plainly asks for it.
        return matches[0] if matches and matches[0].score >= _GOOD and self.form != "remark" else None

    def _to_the_point(self, match: Match) -> bool:
        """A slight match has to hold the very word that is asked about, and a name if one is asked for."""
        ask, say = (self.known.text(match.being.keys.nth(part, match.number)) for part in ("ask", "say"))
        nouns = stems(*self.mentions.nouns(self.person).values()) or self.mentions.asked(self.person)
        if self.intent == "name_of" and not re.search(r"name|called|\w,? [A-Z][a-z]", f"{ask}. {say}"):
            return False
        for opening, needed in _NEEDED.items():
            if re.search(opening, self.question, re.I) and not re.search(needed, f"{ask} {say}", re.I):
                return False
        if self._asks_otherwise(match, ask, say):
            return False
        if self.sort and self.form in ("what", "which"):
            personal = re.search(r"\b(?:are|do) you\b", self.question) and not re.search(r"\b(?:I|[Mm][ey]|We)\b", say)
            about = stems(ask, say) if match.score >= _GOOD else stems(*ask.split()[:2])
            return bool(stems(self.sort[0]) & about) and not personal
        asked, places = self.mentions.asked(self.person), self.mentions.content(self.person)
        subject = stems(self.mentions.said.words[min(places)]) if places and not self.chance else set()
        partly = self.form == "polar" and len(asked & stems(ask, say)) * 2 <= len(asked) and not subject & stems(ask)
        if match.score < _GOOD and (partly or self.intent in ("which", "what_would_you", "provenance")):
            return False
        return match.score >= _GOOD or bool((nouns - _VAGUE) & stems(ask, say))

    def _asks_otherwise(self, match: Match, ask: str, say: str) -> bool:
        """The line shares a word with the question, which wants something else of that word."""
        held, verb = stems(ask, say), _VERB.search(self.question)
        if (
            self.form == "why"
            and "why" not in ask
            and not Mentions(self.known, self.question).asked(self.person) & held
        ):
            return True
        if self.sort and self.sort[0] == "hum":
            return match.score < _STRONG
        if not verb or self.chance < _SURE:
            return False
        plans = verb[0].lower().startswith("do you") and re.match(r"I (?:shall|will)\b", say) and "plans" in ask
        return bool(plans or (match.score < _GOOD and stems(verb[1]) - held))

    def _lead(self, match: Match) -> str:
        """A line that is only on the subject of a yes-or-no question has the yes or no put first."""
        if self.form != "polar":
            return replies().to[self.intent].lead * (self.form == "remark")
        say, asked = self.known.text(match.being.keys.nth("say", match.number)), self.mentions.asked(self.person)
        withheld = self.session.game.features().listener.withheld(self.session.scene, self.words)
        if withheld or _ANSWERED.match(say) or asked <= stems(say) or self._bears_on_a_case():
            return ""
        denies = any(_DENYING.search(each) and asked & stems(each) for each in re.split(r"[.,;]", say))
        return f"{capital(self._slots()['no' if denies else 'yes'])}."

    def _say(self, match: Match, lead: str = "") -> _Line:
        told = f"say.{match.number}" if match.being == self.person else f"{match.being.id}.{match.number}"
        return _Line(told, f"{lead} {slot(match.being.keys.nth('say', match.number))}".strip(), match.score >= _STRONG)

    def _bears_on_a_case(self) -> bool:
        """A made-up word about a suspect would read as evidence."""
        other = self.mentions.best("person", least=NAMED)
        return bool(other and other != self.person and other.source.startswith("suspect") and not self.chance)

    def _stock(self, intent: str, told: tuple[str, ...] = ()) -> _Line:
        """The same words get the same line, and other words one that has not been heard."""
        person, keys, entry = self.person, self.person.keys, Replies(told) if told else replies().to[intent]
        if entry.own == "name" and self.known.name(person)[0].isupper():
            about = self.known.text(keys.about)
            role = f", {slot(keys.about)}" if about and not about.startswith("who") else ""
            return _Line("name", f"{capital_slot(keys.name)}{role}.", settled=True)
        if entry.own and entry.own != "name" and self.known.text(key := keys.on(entry.own)):
            return _Line(entry.own, slot(key), settled=True)
        itself = stems(*map(self.known.text, (keys.about, keys.also, keys.look)))
        if suited := next((lines for words, lines in entry.described.items() if stems(words) & itself), None):
            entry = Replies(suited)
        crew = entry.crew if self.known.name(person) in self.session.names else ()
        friend = entry.friend if person.attitude == "friendly" else ()
        lines = [*((entry.control if person.source == "control" else crew or friend) or entry.told)]
        asked = f"{intent}.{crc32(' '.join(sorted(stems(self.question))).encode()) * (not entry.own):x}"
        chance = settled_chance(self.session, person.id, asked)
        slots = self._slots() | {"name": oracle.person_name(chance, oracle_tables(self.session.game.name)[0])}
        first = chance.below(len(lines))
        spares = [*lines[first:], *lines[:first], *(each for each in entry.told if each not in lines)]
        said = [told.split(".") for told in person.told if told.startswith(f"{intent}.")]
        used = {each[2] for each in said}
        marks = {f"{crc32(each.encode()):x}": each for each in spares}
        before = (each[2] for each in said if ".".join(each[:2]) == asked and each[2] in marks)
        mark = next(before, "") or min(
            marks, key=lambda each: (each in used, longest_piece(marks[each]) in self.known.told)
        )
        return _Line(
            f"{asked}.{mark}", fill(f"{entry.polar * (self.form == 'polar')} {marks[mark]}".strip(), slots.get)
        )

    def _slots(self) -> dict[str, str]:
        if choice := CHOICE.search(self.question):
            return {"first": choice[1], "second": choice[2], "yes": "yes", "no": "no"}
        if not (found := polar(self.question)) or found["who"].lower().startswith("any"):
            return {"yes": "yes", "no": "no"}
        aux, who = found["aux"].lower(), _TURNED.get(found["who"].lower(), found["who"].lower())
        if who not in ("I", "you", "he", "she", "it", "we", "they", "there"):
            # Of "the tenor" there is no telling whether it is he, she or it.
            if aux not in ("are", "were", "do", "have"):
                return {"yes": "yes", "no": "no"}
            who = "they"
        who = "we" if who == "I" and re.search(r"\byou (?:two|three|both|all|lot)\b", self.question) else who
        short = f"{who} {_AGREEING.get((who, aux), aux)}"
        return {"yes": short, "no": f"{short}not" if aux == "can" else f"{short} not"}

    def _of_the_world(self) -> _Line | None:
        """Anybody knows their own place well, and the rest as far as the players do."""
        known, mentions, person = self.known, self.mentions, self.person
        other = mentions.best(least=NAMED)
        other = None if other == person else other
        place = other and (other if other.kind == "place" else known.by_id(other.place))
        if place and self.intent in ("where", "directions") and place in known.route[1:]:
            before = known.route[known.route.index(place) - 1]
            way = f"You want {slot(place.keys.name)}, which comes after {slot(before.keys.name)}."
            return _Line(f"where.{place.id}", way)
        namesake = mentions.best("person", "thing", least=1.2) if self.intent == "name_of" else None
        if namesake and namesake != person and known.name(namesake)[0].isupper():
            return _Line(f"name.{namesake.id}", f"{capital_slot(namesake.keys.name)}.", settled=True)
        if self.intent == "whose" and other and other.kind == "thing" and other.source != "commission" and place:
            keepers = (each for each in known.at(place, "person") if each.source.startswith("obstacle"))
            keeper = next((each for each in keepers if each != person), None)
        else:
            keeper = None
        sources = (person.source, other and other.source)
        for match in mentions.answers([each for each in known.beings if each.kind != "person"], other):
            if match.score >= (_FAIR if match.being.source in sources else _STRONG) and self._to_the_point(match):
                return self._say(match, self._lead(match))._replace(settled=False)
        if keeper:
            return _Line(f"whose.{keeper.id}", f"It goes with {slot(keeper.keys.name)}, as far as I know.")
        # What a thing is like answers only a question that asks nothing more of it.
        more = mentions.content(other, beside="describe met heard find see seen look-like in-person")
        if other is None or more or self.form in ("why", "when") or other.source == w.PLAYERS:
            return None
        keys = other.keys
        if other.kind != "person":
            return _Line(f"of.{other.id}", slot(keys.about)) if known.text(keys.about) else None
        if slot(Key("opposition")) in self.session.raw(keys.name) and known.text(person.keys.on("boss")):
            return self._stock("boss")
        where = f" You would try {slot(place.keys.name)}." if place else ""
        return _Line(f"of.{other.id}", slot(keys.look) + where) if known.text(keys.look) else self._stock("stranger")

    def _of_their_life(self) -> _Line | None:
        """A line on one of their own topics may speak of the very thing."""
        nouns, keys = stems(*self.mentions.nouns(self.person).values()) - _VAGUE, self.person.keys
        for topic in _OWN[1:-1] if nouns and self.form in ("what", "how", "remark") and not self.chance else ():
            if topic not in self.person.told and nouns <= stems(self.known.text(keys.on(topic))):
                return _Line(topic, slot(keys.on(topic)))
        return None

    def _of_the_story(self) -> _Line | None:
        """They know whatever the players were told, but cannot say it in words that speak of themselves."""
        recalled = recollect(self.mentions, self.person)
        if not (recalled and recalled.whole) or re.search(r"\byour?\b", f"{recalled.told} {self.words}", re.IGNORECASE):
            return None
        if self.form not in ("what", "why") or stems(self.known.name(self.person)) & stems(recalled.told):
            return None
        lead = self._stock("hearsay")
        return lead._replace(words=f"{lead.words} {recalled.told}")
