"""Plain-code checks on each sentence that a model writes, made before it is shown."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import Literal

from narrator.base.matching import is_filler, runs, stems, units
from narrator.base.quotations import narration, speech
from narrator.base.sentences import split
from narrator.kit.turn import Beat
from narrator.story.claims import contradicts, reopens

Fault = Literal["thinking", "echo", "mechanics", "puppet", "repeat", "half", "contradiction", "unwanted", "markup"]

FAULTS: dict[Fault, str] = {
    "thinking": "thinking aloud",
    "echo": "echoed instructions",
    "mechanics": "cards, dice or numbers",
    "puppet": "speaking or deciding for the player",
    "repeat": "a repeat of an earlier sentence",
    "half": "half a sentence",
    "contradiction": "a result that was not settled",
    "unwanted": "a line, a veil or erased words",
    "markup": "headings, data or code",
}


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_THINKING = _any_of(
    r"</?think(?:ing)?>|\[/?think\]",
    r"^(?:okay|ok|alright|hmm+|wait|so|first),? "
    r"(?:so |let me |let['’]s |i (?:need|should|will|must) |the (?:user|prompt))",
    r"^(?:let me (?:think|write|start|craft|see)"
    r"|i (?:need|should|must|will|['’]ll) (?:to )?(?:write|narrate|describe|tell))",
)
_ECHO = _any_of(
    r"\b(?:the (?:user|player|prompt|narrator)|second[- ]person|present tense|as an ai|language model|word limit)\b",
    r"\b(?:this|the|your) (?:story|scene|passage|sentence|narration|narrative) "
    r"(?:is|shows|describes|continues|uses|should)\b",
    r"^(?:sure|certainly|of course)[,!]|^here(?: is|['’]s| are) (?:a|an|the|my|your|one|two|some) .*:$",
    r"\bwhat happens:|\b(?:the|your) sentences (?:are|grow|get)\b",
    r"^\W*(?:remember|setting|note|instructions?|tone|facts?|user|assistant|system) ?:|<\|im_",
)
# A character may well say these.
_CHAT = _any_of(r"\bwhat (?:do|will|would) you (?:like to )?do\b|\blet me know\b|\bwould you like\b|\bi hope this\b")
_RANK = r"(?:ace|king|queen|jack|two|three|four|five|six|seven|eight|nine|ten|\d+)"
_SCORE = (
    r"(?:suspicion|static|heart ?rate|pulse|bpm|beats (?:a|per) minute|hit points|hp|cp|points?|damage|total|score)"
)
_MECHANICS = _any_of(
    rf"\b{_RANK} of (?:spades|clubs|diamonds|hearts)\b|[♠♣♦♥]",
    r"\b(?:draws?|drew|drawn|discards?) (?:\w+ ){0,2}cards?\b",
    r"\byour (?:hand of )?cards\b|\bthe jokers?\b|\bdiscard pile\b",
    r"\bdice\b|\bdie roll\b|\b\d*d(?:6|20)\b",
    r"\broll(?:s|ed)? (?:an? )?(?:\d+|die|six|for initiative)\b|\bsaving throw\b",
    r"\b(?:gm|game master|dungeon master|npc|(?:skill|force|instinct|access) check|clean success|success at a cost)\b",
    rf"\b{_SCORE}\b[^.;]{{0,25}}\d|\d[^.;]{{0,12}}\b{_SCORE}\b|\d ?%|(?<![\w)])[+]\d",
)
_SAYS = r"(?:say|said|ask|asked|whisper|mutter|murmur|shout|yell|reply|answer|call|tell|hiss|exclaim|declare|add|growl)"
_SPEECH = _any_of(rf"”,? ?you {_SAYS}(?:ed)?\b", rf"\byou (?:\w+ly )?{_SAYS}(?:ed)?\b[^.“]{{0,40}}[,:] ?“")
_DECISION = _any_of(
    r"\byou(?:['’]ve| have)? (?:\w+ly )?(?:decide|choose|chose|resolve|vow|opt|make up your mind|think to yourself)d?\b"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\b")
# Charles I, or Act I. A first word has a capital anyway, so there the verb must show that this is no pronoun.
_NUMERAL = re.compile(r"(?<=[\w,] )[A-Z][a-z]+ I\b(?!['’][mdlv])|^[A-Z][a-z]+ I(?=['’]s| (?!was)\w*[^s]s\b)")
_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]+")
_ECHO_RUN = 6
_RUT_RUN = 4
_SAME = 0.8
_FEWEST_RETOLD = 4  # Fewer words than this may be only a name and a verb.


def _words(text: str) -> tuple[str, ...]:
    return tuple(units(text))


def _runs(text: str, length: int = _ECHO_RUN) -> set[tuple[str, ...]]:
    return set(runs(_words(text), length))


def mentions_mechanics(text: str) -> bool:
    return bool(_MECHANICS.search(text))


class Checker:
    """Checks one reply. Whatever the engine itself said in the beat may always be said."""

    def __init__(
        self,
        beat: Beat,
        instructions: str,
        earlier: Sequence[str] = (),
        unwanted: Callable[[str], bool] = lambda sentence: False,
        *,
        anchor: Sequence[str] = (),
        english: bool = True,
        oversteps: Callable[[str], bool] = lambda sentence: False,
    ) -> None:
        """`anchor` is what has been shown of this beat in the engine's words, if the reply only adds to it."""
        self._beat, self._unwanted, self._english = beat, unwanted, english
        self._facts, self._oversteps = " ".join(beat.facts), oversteps
        self._given = " ".join(
            (self._facts, beat.upshot, beat.intent, beat.against, *beat.means, *beat.context)
        ).lower()
        # "You fail to get past the" stands in a worked example, and is just what is wanted.
        allowed = set(_words(self._given))

        def own_words(run: tuple[str, ...]) -> int:
            return sum(word not in allowed and not is_filler(word) for word in run)

        self._instructions = set(filter(own_words, _runs(instructions)))
        # A small model that sees a phrase in its history uses it ever after.
        self._ruts = {run for each in earlier if anchor for run in _runs(each, _RUT_RUN) if own_words(run) > 1}
        # The worked examples use names, so that a leak from them is easy to know.
        self._names = {name for name in _NAME.findall(instructions) if name.lower() not in self._given}
        self._earlier = [set(_words(sentence)) for passage in (*earlier, *anchor) for sentence in split(passage)]
        self._anchored = stems(*anchor, *beat.context) if anchor else set()
        # A second failure at the same door is rightly told in the same words, once.
        self._upshot = set() if anchor else set(_words(beat.upshot))

    def fault(self, sentence: str) -> Fault | None:
        fault = self._fault(sentence)
        if fault is None:
            self._earlier.append(set(_words(sentence)))
            self._upshot = set()
        return fault

    def _fault(self, sentence: str) -> Fault | None:
        words = set(_words(sentence))
        tests: tuple[tuple[Fault, Callable[[], object]], ...] = (
            ("half", lambda: not words),
            ("unwanted", lambda: self._unwanted(sentence)),
            ("thinking", lambda: _THINKING.search(sentence)),
            ("echo", lambda: self._invented(_ECHO, sentence) or _runs(sentence) & self._instructions),
            ("echo", lambda: self._invented(_CHAT, narration(sentence)) or self._borrows_a_name(sentence)),
            ("mechanics", lambda: self._invented(_MECHANICS, sentence)),
            ("puppet", lambda: self._english and self._puppets(sentence)),
            ("contradiction", lambda: self._english and self._contradicts(sentence)),
            ("contradiction", lambda: self._oversteps(sentence)),
            ("repeat", lambda: _runs(sentence, _RUT_RUN) & self._ruts),
            ("repeat", lambda: self._anchored and self._retells(sentence)),
            ("repeat", lambda: not words <= self._upshot and self._repeats(words)),
        )
        return next((fault for fault, test in tests if test()), None)

    def overrules(self, sentence: str) -> bool:
        return self._unwanted(sentence) or self._contradicts(sentence) or self._oversteps(sentence)

    def _borrows_a_name(self, sentence: str) -> bool:
        # A small model may misspell what it borrows.
        new = (word for word in re.findall(r"[A-Z][a-z]+", sentence) if word.lower() not in self._given)
        return any(get_close_matches(word, self._names, 1, 0.85) for word in new)

    def _retells(self, sentence: str) -> bool:
        meaning = stems(sentence)
        return len(meaning) >= _FEWEST_RETOLD and len(meaning & self._anchored) >= _SAME * len(meaning)

    def _repeats(self, words: set[str]) -> bool:
        return any(len(words & old) >= _SAME * len(words | old) for old in self._earlier)

    def _invented(self, pattern: re.Pattern[str], sentence: str) -> bool:
        return any(match[0].lower() not in self._given for match in pattern.finditer(sentence))

    def _puppets(self, sentence: str) -> bool:
        if sentence.lower() in self._facts.lower():
            return False
        told = narration(sentence)
        if _FIRST_PERSON.search(_NUMERAL.sub("", told)) or self._invented(_DECISION, told):
            return True
        # Words that the player gave their character are not invented.
        spoken = set(_words(" ".join(speech(sentence))))
        return bool(_SPEECH.search(told)) and not (spoken and spoken <= set(_words(self._beat.intent)))

    def _contradicts(self, sentence: str) -> bool:
        beat = self._beat
        # In talk, the player's words allow nothing: or else to say a thing would be to have it.
        given = self._facts.lower() if beat.settles_nothing else self._given
        if any(re.search(pattern, sentence, re.I) and not re.search(pattern, given) for pattern in beat.unsettled):
            return True
        if self._anchored and beat.outcome and reopens(sentence, beat.outcome):
            return True
        return (beat.outcome is not None or beat.settles_nothing) and contradicts(sentence, beat.outcome, self._facts)
