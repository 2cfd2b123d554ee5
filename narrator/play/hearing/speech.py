"""Telling whom a line is spoken to, and what is said."""

import re
from typing import NamedTuple

from engine import world as w
from narrator.base.matching import words_in
from narrator.play.hearing import wording
from narrator.play.hearing.reported import TOWARDS, telling_in
from narrator.play.replies.intents import with_question_first
from narrator.play.world.known import Known
from narrator.play.world.listeners import nicknamed, person_called, sort_of, sort_of_noun
from narrator.play.world.mentions import NAMED, Mentions
from narrator.story.improv.words import lexicon

_QUOTED = re.compile(r"[\"“]([^\"”]+)[\"”]?|(?:^|(?<=[,:] ))'(.+)'(?=\W*$| I )")
_GM_IS_ASKED = re.compile(
    r"(?:can|could|would|will) you (?:please )?(?:tell me|describe|remind|explain|show|give me|recap|list|make|keep)",
    re.I,
)
# As in `to the barman: ...`, `Wren to Control, ...` and `... (to the valet)`.
_ASIDE = re.compile(
    r"^(?:[\w ]{0,20} )?to (?P<a>[\w' ]{2,30}?)(?:[:,.]| -) |(?:\(|(?<=[?!] ))to (?P<b>[\w' ]{2,30})\)?$", re.I
)
_SPEAKER = re.compile(
    r"^(?:agent )?(\w+)(?: here\b|:|,? to\b)|\bsays (\w+)|(?:^|(?<=, ))(?:agent )?(\w+) (?:\w+s|goes)\b(?<!'s)", re.I
)
_GREETING = re.compile(
    r"^(?:hey|hi|hiya|hello|oi|yo|psst|(?:good )?(?:evening|morning|afternoon|night)|thanks|thank you|excuse me|so|ok"
    r"|sup|sorry|cheers|bye|hang on|hold on|\w+ to) ",
    re.IGNORECASE,
)
_ENDEARMENTS = (
    "dear love mate sir madam friend pal darling old boy chap bean lad lass bro dude man omg my child son please"
)
_FONDLY = f"{_ENDEARMENTS} miss lady buddy kid sister father boss chief mister people everyone folks guys team partner"
_BEFORE_QUESTION = re.compile(
    r"^(?!(?:wh\w+|how|is|are|do|does|did|can|could|the|so|i|we)\b)((?:\w+\.? ){0,3}?\w+) "
    r"(?=(?:wh(?:o|at|ere|y|en|ich)(?:'?s)?|how(?:'?s)?|(?:do|did|are|have|can|could|would|will|were) (?:you|i|we)"
    r"|you|if we)\b)",
    re.IGNORECASE,
)
# Where a name may stand with no comma beside it.
_FIRST_WORD = re.compile(
    r"^(?!wh|was|how|(?:do|does|did|is|are|were|have|has|can|could|will|would)\b)"
    r"((?:(?:hey|ok|so|mrs?|dr|miss|agent)\.? )*\w+) (?=(?:thanks|this|does|its)\b|(?!here\b|\w+s\b))",
    re.IGNORECASE,
)
_LAST_WORD = re.compile(r"(?<!\bthe)(?<!\bto)(?<!\babout)(?<!\bis)(?<!\bwith)(?<!\bof) ((?:Mrs? )?\w+[?!.]*)$")
_CONTROL = re.compile(r"(?<!\bthe)(?<!\bin)(?<!\bnot)(?<!\.) (control)\b", re.IGNORECASE)
_HEAD = re.compile(r"(?P<name>(?:agent )?\w+)(?: *\([^)]*\))?(?:: +|, (?=[^:?\"“]{1,40}: *[\"“]))", re.IGNORECASE)
_SPOKEN_OF = re.compile(r"\b(?:they|them|s?he|it|his|her|these|those|yours)\b[^.!]*\?", re.IGNORECASE)
_TAPPED = re.compile(r"\b(?:tap|knock|rap|bang)s? (?:on|at) (?:[\w']+ ){1,3}?(window|hatch|grille)\b")
_OPENING = re.compile(r"((?:wh(?:y|at|ere|en)|how|are|do|did|have|were)\b.*?) (?:(?:Mrs?|Dr)\.? )?\S+$", re.IGNORECASE)
_EARLIER = re.compile(r"\b(I|we) asked(?! you\b)")


class Speech(NamedTuple):
    person: w.Being | None
    name: str  # As the player gave it, if the world has nobody of that name.
    words: str
    asks: bool
    plain: bool = True  # The wording alone shows that it is speech.
    guessed: bool = False  # The line names no listener.
    speaker: str = ""


def speech_in(known: Known | None, text: str, *, playing: list[str]) -> Speech | None:
    """The line, if it were speech. `playing` are the characters whom the player could only be speaking as."""
    if re.search(r"\bask (?:around|to)\b", text):
        return None  # Legwork, or a request for a move.
    speech = as_speech(known, text, playing, sure=False)
    return speech if speech.person or (speech.name and speech.plain) else None


def as_speech(known: Known | None, text: str, playing: list[str], *, sure: bool = True) -> Speech:
    """Once it is `sure` that the line is speech, a name needs no comma to be a call."""
    if known and (head := _HEAD.match(text)) and _is_played(known, head["name"], playing):
        rest = as_speech(known, text[head.end() :], playing, sure=sure)
        speaker = head["name"].split()[-1]
        if rest.guessed:
            rest = rest._replace(person=_listener(known, rest.words, speaker))
        return rest._replace(speaker=speaker)
    who, words, plain = _parted(known, _EARLIER.sub(r"\1 ask", text) if sure else text, playing)
    asks = "?" in words or (not plain and bool(wording.QUESTION.search(words)))
    if known is None:
        return Speech(None, who, words, asks, bool(plain))
    named = _SPEAKER.search(_QUOTED.sub(",", text).strip(" ,")) if plain is not None or " here" in text else None
    speaker = "".join(filter(None, named.groups())) if named else ""
    if re.search(r"\b(?:ask|tell)s? it (?:if|wh|how|to|that)", text):
        return Speech(None, "", words, asks, bool(plain), guessed=True, speaker=speaker)
    person, called = who and person_called(known, who), _called(known, words, playing, sure=sure)
    if pronoun := who.lower() in ("him", "her", "them"):
        # In "I buy Vera a drink and ask her", it is Vera.
        earlier = _looked_at(known, _QUOTED.sub(",", text).partition(f" {who}")[0])
        who, person = earlier, person_called(known, earlier) if earlier else person
    if called and (called.person or not who) and (not person or pronoun or called.person == person):
        return called._replace(plain=called.plain and plain is not False, speaker=speaker)
    if person or who:
        name = re.sub(r"^(?:an?|one|some|the) (?:(?:nearest|closest|passing) )?(?!of )", "the ", who, flags=re.I)
        name = f"the {name}" if name.isalpha() and name.islower() and sort_of_noun(name) else name
        return Speech(person or None, name, words, asks, bool(plain), speaker=speaker)
    if plain is None:
        # In the middle of a talk, "you" is whoever is being talked to.
        talking = in_talk(known) or re.match(r"(?:will|would|do|are|have) you\b", text, re.IGNORECASE)
        to_them = re.search(r"\byour?(?:self)?\b", text, re.IGNORECASE) and not _GM_IS_ASKED.match(text)
        plain = bool(talking and to_them and not re.match(r"(?:i|we) \w+", text, re.IGNORECASE))
    return Speech(_listener(known, words, speaker), "", words, asks, plain, guessed=True, speaker=speaker)


def _is_played(known: Known, name: str, playing: list[str]) -> bool:
    person = person_called(known, name)
    if not person or not set(words_in(name)) <= set(words_in(known.name(person))):
        return False
    return known.name(person) in playing if playing else person.source.startswith(("crew.", "agent."))


def in_talk(known: Known) -> bool:
    return bool(known.focus and any(told.startswith("turn.") for told in known.focus.told))


def _parted(known: Known | None, text: str, playing: list[str]) -> tuple[str, str, bool | None]:
    """Whom the telling names, the words, and whether it is plainly speech: None if there is no telling."""

    def calls(lead: str) -> bool:
        return bool(known and lead and not telling_in(lead) and _called(known, lead, playing, sure=False))

    quoted = _QUOTED.search(text)
    # In `Wilf, what is a "ringer"?` the quotation is only a part of what is said.
    if quoted and (re.search(r'[:,.] *["“]', text) or not calls(text[: quoted.start()])):
        inside = " ".join((each[1] or each[2]).strip() for each in _QUOTED.finditer(text)).rstrip(",")
        outside = _QUOTED.sub(",", text).strip(" ,")
        if not (who := told.who if (told := telling_in(outside)) else ""):
            who = _looked_at(known, outside)
            # Whatever is nodded at and then asked about is the subject, and its keeper is the listener.
            if known and who and _SPOKEN_OF.search(inside) and _near(known) and not person_called(known, who):
                who = who if sort_of(known, who) == "person" else ""
        # With much beside it, it is a deed with some words in it, or a question about a word.
        return who, inside, len(outside.split()) <= 6 and not wording.QUESTION.search(outside)
    told = telling_in(text)
    speaker = told.speaker if told else ""
    is_somebody = (
        speaker.istitle() or speaker in words_in(" ".join(playing)) or (known and person_called(known, speaker))
    )
    if told and not calls(told.before) and (not speaker or is_somebody):
        return told.who or _looked_at(known, told.before.removeprefix(told.speaker)), told.words, told.plain
    if known and (aside := _ASIDE.search(text)):
        who = aside["a"] or aside["b"]
        if text.lower().startswith("to ") or aside["b"] or person_called(known, who):
            return who, _ASIDE.sub("", text).strip(), True
    words, told_after = re.subn(r", (?:says \w+|\w+ (?:says|mutters|asks|whispers))\W*$", "", text)
    return "", words, False if told_after else None


def _looked_at(known: Known | None, telling: str) -> str:
    """Somebody whom the telling names, other than whoever speaks."""
    if not known:
        return ""
    if tapped := _TAPPED.search(telling):
        return f"the {tapped[1]}"
    telling = _SPEAKER.sub(lambda match: " to" * match[0].endswith(" to"), telling, count=1)
    for found in reversed([*TOWARDS.finditer(telling)]):
        if not found.start() or person_called(known, found["who"]) or sort_of_noun(found["who"]) in ("person", "beast"):
            return found["who"]
    if named := Mentions(known, telling).best("person", least=NAMED + 0.3):
        return known.name(named)
    nouns = re.findall(r"(?<!were )(?<!like )\b(?:the|a) \w+(?!'s)\b", telling)
    return next((each for each in nouns if lexicon().sort(each.split()[1]) in ("person", "beast")), "")


def _called(known: Known, text: str, playing: list[str], *, sure: bool) -> Speech | None:
    """Somebody whose name stands by itself anywhere in the line, or leads straight into a question."""
    tries = [text, _BEFORE_QUESTION.sub(r"\1, ", text, count=1)]
    if found := next(filter(None, (_set_apart(known, each, playing) for each in tries)), None):
        return found
    if not sure:
        return None
    tries = [_FIRST_WORD.sub(r"\1, ", text), _CONTROL.sub(r", \1,", text)]
    # In "Do you know Dr Quillon?" he is spoken of, unless he is here and nobody else is being talked to.
    last = _set_apart(known, ending := _LAST_WORD.sub(r", \1", text), playing, least=NAMED + 0.5)
    near = last and last.person and last.person.place in (None, known.world.here)
    if last and near and (last.person == known.focus or not in_talk(known)):
        tries.append(ending)
    found = next(filter(None, (_set_apart(known, each, playing, least=NAMED + 0.5) for each in tries)), None)
    return found or _stranger(known, text) or (None if in_talk(known) else _stranger(known, tries[0]))


def _clauses(text: str) -> list[str]:
    clauses = re.findall(r"(?:\b(?:Mrs?|Ms|Dr)\.|[^,.:?!])+[,.:?!]*", text[:400])
    return [each for each in clauses if len(clauses) > 1 and len(each.split()) <= 4]


def _set_apart(known: Known, text: str, playing: list[str], least: float = 1.5) -> Speech | None:
    for clause in _clauses(text):
        who = _GREETING.sub("", bare := clause.strip(" ,.:?!"))
        mentions = Mentions(known, who)
        person = mentions.best("person", least=least)
        other_words = mentions.content(person, beside=_ENDEARMENTS)
        if not person and not mentions.best(least=NAMED) and (person := nicknamed(known, who)):
            other_words, who = set(), who.title()
        # A title that the world does not use is no obstacle: "Signora Malaspina".
        if not person or (other_words and not (other_words == {0} and who.istitle())) or known.name(person) in playing:
            continue
        if re.match(r"(?:i|we|you.?re|not?|is|who|with|and)\b", who, re.I) or re.search(
            rf"^{re.escape(clause)} who [^,?]*,", text
        ):
            continue  # "Brick, who fears nothing, goes in."
        vague = who.lower() in _ENDEARMENTS.split() or (mentions.score(person) < NAMED + 0.6 and not who.istitle())
        if vague and person.place not in (None, known.world.here):
            continue  # "Young man" is whoever is here.
        before, _, after = text.partition(clause)
        # "I sit down with Anneke." is not said aloud.
        before = "" if re.fullmatch(rf"(?:I|We) [^.?!]*{re.escape(who.split()[-1])}[^.?!]*\. *", before) else before
        stop = clause[len(clause.rstrip(".?!")) :] or ","
        after = re.sub(rf"^\s*(?:{'|'.join(_ENDEARMENTS.split())}),", "", after).strip()
        if opening := _OPENING.match(who):  # Of "why now Lester?" only the name is dropped.
            kept = (each for each in opening[1].split() if each.lower() not in words_in(known.name(person)))
            before = f"{before} {' '.join(kept)},".lstrip()
        words = f"{before.rstrip(' ,')}{stop * before.endswith(',')} {after}".strip(" ,")
        asks = "?" in words or clause.endswith("?") or bool(wording.QUESTION.search(words))
        greeting = re.sub(r"\w+ to$", "", bare.removesuffix(who).strip())
        words = words if asks or not greeting else f"{greeting}, {words}".strip(" ,")
        return Speech(person, "", words.rstrip(".") + "?" * ("?" not in words) if asks else words, asks)
    return None


def _stranger(known: Known, text: str) -> Speech | None:
    """One who is called by their trade, or a beast or a thing by its name."""
    near = _near(known)
    for clause in _clauses(text):
        who = _GREETING.sub("", bare := clause.strip(" ,.:?!"))
        if not 0 < len(who.split()) <= 2 or set(who.lower().split()) & set(_FONDLY.split()):
            continue
        thing = Mentions(known, who).best("thing", least=NAMED)
        hailed = who in known.name(thing) and (who.istitle() or who != bare) if thing else False
        hailed |= bool(thing and who.isalpha() and (thing.source == "commission" or sort_of_noun(who) == "beast"))
        if hailed and sort_of(known, who) != "person":
            return Speech(None, who if who.istitle() else f"the {who}", text, "?" in text)
        if re.fullmatch(r"(?:Mrs?|Ms|Dr)\.? [A-Z]\w+", who):
            return Speech(None, who, text, "?" in text)
        sort = sort_of_noun(who) if who.isalpha() and (who != bare or lexicon().sort(who)) else ""
        many = sort == "person" and who.endswith(("s", "men")) and not any(each.pronoun == "they" for each in near)
        if sort == "beast" or many or (sort == "person" and not near):
            return Speech(None, f"{'one of ' * many}the {who.lower()}", text, "?" in with_question_first(text))
    return None


def _near(known: Known) -> list[w.Being]:
    """The head of security has a place at the way in, but hears only what is said to them."""
    return [each for each in known.at(known.here, "person") if each.source != "outside"]


def _listener(known: Known, words: str, speaker: str) -> w.Being | None:
    """Whoever was last attended to; or else whoever could answer, or is here."""
    focus, here = known.focus, _near(known)
    others = [each for each in known.of_kind("person") if speaker.lower() not in words_in(known.name(each))]
    if focus and focus in others:
        return focus
    best = next(
        iter(Mentions(known, words).answers(here or [each for each in others if each.place is None], None)), None
    )
    return best.being if best and best.score >= (0.5 if here else 1.5) else next(iter(here), None)
