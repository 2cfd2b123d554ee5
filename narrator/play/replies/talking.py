"""What a person says back. It is free, so it never gets anybody past anything."""

import re
from typing import Any, get_args

from engine import world as w
from engine.keys import Key, slot
from narrator.base.matching import stems
from narrator.base.text import fill
from narrator.play.replies.answering import capital_slot, made_up, settled_chance
from narrator.play.replies.recollecting import Recollection, recollect
from narrator.play.session import Session
from narrator.play.world.known import Known
from narrator.play.world.mentions import WH, YES_OR_NO, Match, Mentions
from narrator.play.world.stock import MadeUp, closest, stock

# What a line is about, by its wording. The first that fits is taken.
_TOPICS = {
    topic: re.compile(pattern, re.IGNORECASE)
    for topic, pattern in {
        "refusal": r"\blet (?:me|us) (?:in|through|past|by|pass|have|go)|\b(?:give|hand|lend|show) (?:me|us)\b"
        r"|\bopen (?:the|it|up)"
        r"|\b(?:password|passcode|combination|the code|the keys?)\b|\blook the other way"
        r"|\b(?:get|sneak|way) (?:past|round|around)\b"
        r"|\b(?:stand|step) aside|\b(?:can|could|would|will) you (?:please )?"
        r"(?:help|get|take|come|distract|turn|unlock|leave)\b",
        "past": r"\bhow (?:long|many years)\b.*\b(?:you|here|work\w*|been|job)\b"
        r"|\bhow did you (?:get|end|come|start|become)"
        r"|\b(?:been|worked|working) (?:here|at this|doing this) long|\bnew here|\bsince when"
        r"|\bwhen did you (?:start|join|begin)"
        r"|\b(?:your|about) (?:story|background|past|yourself)\b|\bwhere (?:are you|do you come) from"
        r"|\balways (?:been|worked)",
        "hours": r"\b(?:shift|breaks?|hours|routine|rounds|on duty|off duty|clock (?:on|off|out)|knock off"
        r"|get off|day off|lunch)\b"
        r"|\b(?:when|what time)\b.*\byou (?:finish|leave|start|go home|sleep|close|eat|done)"
        r"|\bhere (?:all|every) (?:night|day)",
        "wants": r"\bwhat (?:do|would) you (?:really |most )?(?:want|wish|like|need|take)\b(?! (?:me|us|it)\b)"
        r"|\bwhat would it take|\byour price|\bin it for you"
        r"|\b(?:anything|something|what) (?:i|we) (?:can|could) (?:do|get|bring)"
        r"|\b(?:can|could) (?:i|we) (?:get|bring|do|offer|help) (?:you|any)"
        r"|\b(?:dream|hop(?:e|ing) for|ambition|rather be|make you happy|need anything|if you could have)",
        "boss": r"\b(?:boss|in charge|employer|manager|superior|work for|report to|runs? (?:this|the) place"
        r"|treat you|paid well)\b",
        "news": r"\b(?:any|some)(?:thing|one|body)\b.*\b"
        r"(?:odd|strange|unusual|suspicious|funny|weird|new|interesting|ordinary)\b"
        r"|\b(?:news|gossip|rumou?rs?|what's (?:been )?(?:going on|happening|new)|busy (?:night|day|tonight)"
        r"|quiet (?:night|one|tonight))\b"
        r"|\b(?:seen|heard|noticed) any(?:thing|one|body)\b|\bshould (?:i|we) know|\b(?:advice|tips?|watch out)\b"
        r"|\bwhat (?:do |can |have )?you (?:know|heard|tell (?:me|us))\W*$",
        "home": r"(?<!\bmy )\b(?:family|married|wife|husband|kids|children|at home|where do you live"
        r"|live (?:here|near\w*|alone)|waiting for you)\b",
        "name": r"\byour name\b|\bwho (?:are|might) you\b|\bcall you\b",
        "work": r"\bwhat (?:exactly )?(?:do|are) you (?:do|doing|guard\w*|up to)\b"
        r"|\byour (?:job|work|role|duties|line)\b|\bwork here\b"
        r"|\b(?:like|enjoy|hate) (?:it here|working|the (?:job|work))|\bwhy (?:are you here|do you (?:do|work|stay))",
        "well": r"\bhow(?:'s| is| are| have)? ?(?:you|it going|things|your (?:night|evening|day))"
        r"|\bradio check|\byou (?:ok|okay|alright|all right|ready|nervous|scared|tired|holding up)\b",
        "thanks": r"\b(?:thanks?|cheers|much obliged|appreciate)\b",
        "sorry": r"\b(?:sorry (?:about|for|to hear|to have)|apolog|forgive me|condolence)|^sorry\W*$",
        "goodbye": r"\b(?:good ?bye|bye|good ?night|farewell|see you)\b",
        "promise": r"\b(?:don't worry|promise|trust me|(?:i|we)(?:'ll| will) (?:get|bring|find|do)"
        r"|leave it (?:to|with))\b",
        "praise": r"\b(?:nice|lovely|beautiful|good (?:work|job)|well done|love your|like your|brilliant"
        r"|genius|impress)",
        "insult": r"\b(?:idiot|fool|stupid|ugly|useless|shut up|pathetic|liar|coward)",
        "hello": r"^\W*(?:hello|hi|hey|evening|morning|afternoon|good (?:evening|morning|day|afternoon)"
        r"|greetings|excuse me)\b[^?]{0,25}$",
    }.items()
}
_MEN = "earl|duke|lord|man|husband|father|brother|son|uncle|boss|captain|director|owner|manager|guard"
_OWN = get_args(w.Topic)
_ASKS = re.compile(r"\?|^(?:who|what|when|where|why|how|which|about|tell me|whether|if)\b", re.IGNORECASE)
_STRONG, _FAIR, _ENOUGH = 1.9, 0.8, 0.55


def topic_of(words: str) -> str:
    return next((topic for topic, pattern in _TOPICS.items() if pattern.search(words)), "") if words else "hello"


def _polar(words: str) -> re.Match[str] | None:
    """The yes or no that a line ends in, however it is led up to."""
    last = re.split(r"[.!?]\s+", words.rstrip("?.! "))[-1]
    last = re.sub(r"^\W*(?:(?:so|and|but|well|tell me)\W+)?", "", last, flags=re.IGNORECASE)
    last = re.sub(r"^(?=you (?:ever|been|seen|got|heard)\b)", "have ", last, flags=re.IGNORECASE)
    last = re.sub(r"^(?=you (?:any|all right|alright|ok|sure)\b)", "are ", last, flags=re.IGNORECASE)
    last = re.sub(r"^(?=you (?:know|like|want|think|work|live)\b)", "do ", last, flags=re.IGNORECASE)
    last = re.sub(r"^(?:can you say whether|any(?:one|body|thing)?\b)", "is so", last, flags=re.IGNORECASE)
    if re.search(r"(?:^|, )(?:wh(?:o|at|y|ere|en|ich)|how)\b", last, re.IGNORECASE):
        return None
    if re.match(r"(?:can|could|do|would) you (?:tell|know|say|remember)(?: me)? (?:wh|how)", last, re.IGNORECASE):
        return None
    return next(filter(None, map(YES_OR_NO.match, last.split(", "))), None)


def _pointed(mentions: Mentions) -> list[MadeUp]:
    """Stock answers that fit more than the question's first word."""
    entries = (*stock().replies, *stock().made_up)
    return [each for each in entries if max(mentions.whole.phrase_lengths(each.asks), default=0) > 1]


def reply(session: Session[Any], known: Known, person: w.Being, words: str) -> w.Attend:
    return _Talk(session, known, person, words).reply()


class _Talk:
    def __init__(self, session: Session[Any], known: Known, person: w.Being, words: str) -> None:
        self.session, self.known, self.person, self.words = session, known, person, words
        self.mentions = Mentions(known, words)
        self.turn = sum(told.startswith("turn.") for told in person.told)

    def reply(self) -> w.Attend:
        told, line, settled = self._line()
        name = capital_slot(self.person.keys.name)
        if told in self.person.told:
            told, line = self._volunteered()
            more = f"and goes on to something else. “{line}”" if line else "and has nothing to add. /facts has it."
            said = f"{name} {'have' if self._plural else 'has'} told you that already, {more}"
            said = said.replace("and goes", "and go").replace("and has", "and have") if self._plural else said
        else:
            said = f"{self._manner(name)}“{line}”"
        return w.Attend(
            kind="talk",
            name=self.known.name(self.person),
            said=said,
            being=self.person.id,
            told=(f"turn.{self.turn}", *filter(None, [told, "refused" * (topic_of(self.words) == "refusal")])),
            settled=settled,
            words=self.words,
        )

    @property
    def _plural(self) -> bool:
        return self.person.pronoun == "they" and bool(re.search(r"^the .*s$| and ", self.known.name(self.person)))

    def _manner(self, name: str) -> str:
        """Each is used once. After that the name alone says who speaks."""
        if self.turn < self.person.manners and self.known.text(key := self.person.keys.nth("manner", self.turn)):
            return f"{slot(key)} "
        manners = stock().manners
        if self.person.manners or self._plural or self.person.place is None or self.turn >= len(manners):
            return f"{name}: "
        return manners[(self.person.id + self.turn) % len(manners)].replace("{Name}", name) + " "

    def _line(self) -> tuple[str, str, bool]:
        """What it is remembered by, the words, and whether they are a settled answer."""
        person, topic, asks = self.person, topic_of(self.words), bool(_ASKS.search(self.words))
        matches = [each for each in self.mentions.answers([person], person) if each.score >= _ENOUGH]
        fresh = [each for each in matches if f"say.{each.number}" not in person.told]
        best = fresh[0] if fresh and fresh[0].score >= 0.7 * matches[0].score else next(iter(matches), None)
        polar = asks and _polar(self.words)
        # One shared word is no answer to a long question, and a remark is not met with a lecture.
        apt = best and not topic and asks and best.score >= _FAIR + 0.1 * len(self.mentions.content(person))
        if best and topic != "refusal" and (best.score >= _STRONG or apt):
            return f"say.{best.number}", self._say(best), best.score >= _STRONG
        if asks and self.session.game.features().listener.withheld(self.session.scene, self.words):
            return "", self._on("withheld"), False
        stated = closest(self.mentions.whole, stock().replies if asks else stock().remarks)
        # A long phrase of the tables says more than a topic's loose pattern.
        # "How long have" and "when does it end" open many questions, and are still about this person's own life.
        long = 4 if topic in ("past", "hours") else 3 if topic else 2
        if stated and topic != "refusal" and max(self.mentions.whole.phrase_lengths(stated.asks)) >= long:
            return "", made_up(self.session, self.mentions, person, [stated]), False
        if topic == "name":
            return topic, self._introduction(), True
        if polar and topic in ("home", "boss", "hours") and len(self.mentions.content(person)) > 2:
            topic = ""  # "Is your husband a religious man?" does not ask about home.
        if "?" in self.words and topic in ("praise", "thanks", "sorry", "hello", "promise"):
            topic = ""  # The courtesy only leads up to the question.
        if topic:
            return topic if topic in _OWN and topic != "refusal" else "", self._on(topic), topic in _OWN
        if found := self._of_the_world():
            return found
        knows = bool(best and best.score >= _FAIR)
        if told := self._yes_or_no(polar) if polar else self._improvised(stated, asks=asks, knows=knows):
            return "", told, False
        if best and knows:
            return f"say.{best.number}", self._say(best), False
        told = made_up(self.session, self.mentions, person, stock().last_resorts if asks else ())
        return "", told or self._on("unknown" if asks else "remark"), False

    def _improvised(self, stated: MadeUp | None, *, asks: bool, knows: bool) -> str:
        if asks and not WH.search(self.words):
            return self._on(f"plain_{'yes' if self._agrees() else 'no'}")
        recalled = None if knows else recollect(self.mentions, self.person)
        pointed = _pointed(self.mentions) if asks and not (recalled and recalled.whole) else ()
        rest = stock().replies + stock().made_up if asks else filter(None, [stated])
        return (
            made_up(self.session, self.mentions, self.person, pointed)
            or self._of_the_story(recalled, asks=asks)
            or made_up(self.session, self.mentions, self.person, rest)
        )

    def _introduction(self) -> str:
        keys = self.person.keys
        about = self.known.text(keys.about)
        role = f", {slot(keys.about)}" if about and not about.startswith("who") else ""
        return f"{capital_slot(keys.name)}{role}."

    def _say(self, match: Match) -> str:
        return slot(match.being.keys.nth("say", match.number))

    def _on(self, topic: Any) -> str:
        if topic in _OWN and self.known.text(self.person.keys.on(topic)):
            return slot(self.person.keys.on(topic))
        says = stock().says
        lines = says.get(f"{topic}_{self.person.attitude}") or says.get(topic) or ("...",)
        return lines[(self.person.id + (0 if topic in _OWN else self.turn)) % len(lines)]

    def _of_the_world(self) -> tuple[str, str, bool] | None:
        """Anybody knows their own place well, and the rest as far as the players do."""
        if not _ASKS.search(self.words):
            return None
        known, mentions, person = self.known, self.mentions, self.person
        other = mentions.best(least=2)
        other = None if other == person else other
        if other and (way := self._way_to(other)):
            return f"where.{other.id}", way, False
        sources = (person.source, other and other.source)
        silent = [each for each in known.beings if each.kind != "person"]
        for match in mentions.answers(silent, other):
            if match.score >= (_ENOUGH if match.being.source in sources else _STRONG):
                return f"{match.being.id}.{match.number}", self._say(match), False
        # What a thing is like answers only a question that asks nothing more of it.
        more = mentions.content(other, beside="describe met heard find see seen look-like")
        if other is None or more or re.match(r"why|when|who else", self.words, re.IGNORECASE):
            return None
        keys = other.keys
        if other.kind != "person":
            return (
                (f"of.{other.id}", slot(keys.about), False)
                if known.text(keys.about) and other.source != w.PLAYERS
                else None
            )
        if slot(Key("opposition")) in self.session.raw(keys.name) and known.text(person.keys.on("boss")):
            return "boss", self._on("boss"), True
        place = known.by_id(other.place)
        where = f" You would try {slot(place.keys.name)}." if place else ""
        return f"of.{other.id}", f"{slot(keys.look) if known.text(keys.look) else self._on('stranger')}{where}", False

    def _way_to(self, other: w.Being) -> str:
        route = self.known.route
        place = other if other.kind == "place" else self.known.by_id(other.place)
        if not re.search(r"\bwhere\b(?!.*\b(?:did|from)\b)|\bwhich way\b", self.words, re.I) or place not in route[1:]:
            return ""
        before = route[route.index(place) - 1]
        return f"You want {slot(place.keys.name)}, which comes after {slot(before.keys.name)}."

    def _of_the_story(self, recalled: Recollection | None, *, asks: bool) -> str:
        """They know whatever the players were told, and have their own side of anything that was told of them."""
        if not recalled:
            return ""
        own = stems(self.known.name(self.person)) & stems(recalled.told)
        if re.search(r"\b(?:how many|how do|who|when|where)\b", self.words, re.I) and (own or not recalled.whole):
            return ""
        if not own and re.search(r"\byour\b", self.words):
            return ""  # Theirs is another one.
        if own or not asks:
            return fill(self._on("own_story" if own else "view"), {"topic": recalled.topic}.get)
        if re.search(r"\byour?\b", recalled.told, re.IGNORECASE):
            return fill(self._on("guess"), {"topic": recalled.topic}.get)
        return f"{self._on('hearsay')} {recalled.told}"

    def _agrees(self) -> bool:
        return bool(settled_chance(self.session, self.person.id, sorted(stems(self.words))).below(2))

    def _yes_or_no(self, polar: re.Match[str]) -> str:
        if either := re.search(r"(\w+),? or (?!not\b|any|some|what)(\w+)\?$", self.words):
            return f"I would say {either[1 if self._agrees() else 2]}, though I have been wrong before."
        aux, who = polar["aux"].lower(), polar["who"].lower()
        who = {"you": "I", "i": "you", "that": "it", "this": "it"}.get(who, who)
        aux = {("I", "are"): "am", ("I", "were"): "was", ("you", "am"): "are", ("you", "was"): "were"}.get(
            (who, aux), aux
        )
        yes = self._agrees()
        if who not in ("I", "you", "he", "she", "it", "we", "they", "there"):
            other = self.mentions.best("person", least=2)
            plural = aux in ("are", "were", "do", "have")
            human = re.search(rf"\b(?:{_MEN})\b", polar.string[: polar.end() + 15], re.IGNORECASE)
            who = (
                "they"
                if plural
                else other.pronoun
                if other and other.pronoun in ("he", "she")
                else "he"
                if human
                else "it"
            )
        short = f"{who} {aux}" + ("" if yes else "not" if aux == "can" else " not")
        said = fill(self._on("yes" if yes else "no"), {"short": short}.get)
        if aux in ("did", "was", "were", "have", "has", "had") and not re.search(r"\b(?:ever|before)\b", self.words):
            return said  # A word more might be about the wrong time.
        tense = "past" if aux in ("did", "was", "were", "have", "has", "had") else "present"
        return f"{said} {self._on(('yes_' if yes else 'no_') + tense)}"

    def _volunteered(self) -> tuple[str, str]:
        keys, person = self.person.keys, self.person
        left = [(f"say.{number}", keys.nth("say", number)) for number in range(person.answers)]
        left += [(topic, keys.on(topic)) for topic in _OWN if topic in ("news", "wants", "work", "past", "home")]
        return next(
            ((told, slot(key)) for told, key in left if told not in person.told and self.known.text(key)), ("", "")
        )
