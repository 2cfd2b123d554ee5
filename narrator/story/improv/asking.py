"""What is being put to somebody who has to answer: the sort of question, and the question said back."""

import re
from typing import NamedTuple

from narrator.base.person import second_person
from narrator.base.text import capital

_ASKS = re.compile(
    r"^(?:[\w']+ ){0,4}?(?:ask(?:s|ed|ing)?|wants? to know|wonders?|demands? to know)(?: control)?[,:]? ", re.IGNORECASE
)
_WANTS = re.compile(
    r"^(?:(?:[\w']+ ){0,3}?(?:request\w*|want\w*|need\w*|demand\w*|(?:call|beg|radio)\w* for)|for|send(?: us)?) (.+)",
    re.IGNORECASE,
)
_FORMS = {
    "why": r"why\b|how come|what for",
    "time": r"when\b|how long|how much (?:time|longer)|what time",
    "number": r"how (?:many|much|far|old|deep)",
    "may": r"(?:can|could|may|should|shall|must) (?:we|i)\b|(?:are we|am i) (?:allowed|cleared|authori)"
    r"|(?:for )?permission|do we have (?:permission|clearance)|whether (?:they|we|he|she|i) (?:can|may|should)|to ",
    "want": r"(?:can|could|will|would) you\b",
    "advice": r"what (?:do|should|can|shall) (?:we|i) do|what now|(?:for )?(?:advice|orders|instructions)",
    "how": r"how\b",
    "fate": r"what (?:happened|became)",
    "if": r"what (?:happens|if|will happen)",
    "who": r"who(?:'s| is| was| are| were)\b",
    "culprit": r"who",
    "where": r"where|which way",
    "what": r"what|which|about |tell (?:us|me)",
    "whether": r"(?:whether|is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|should)(?:n't)?\b",
}
_SWAPS = {"you": "I", "your": "my", "are you": "am I", "were you": "was I", "am i": "are you", "ours": "ours"}
_YOU = re.compile(r"\b(are you|were you|am i|your|you|ours)\b", re.IGNORECASE)
_LONGEST_ECHO = 16


class Question(NamedTuple):
    form: str  # One of _FORMS, or "report" for what is no question.
    echo: str = ""
    words: str = ""  # Without "they ask".


def question_in(text: str) -> Question:
    text = text.replace("’", "'").strip(' "“”')
    words = re.sub(r"^control, ", "", _ASKS.sub("", text).strip(' "“”?.!'), flags=re.IGNORECASE)
    reported = bool(_ASKS.match(text))
    words = re.sub(r"^if ", "whether ", words) if reported else words
    form = next((form for form, start in _FORMS.items() if re.match(start, words, re.IGNORECASE)), "")
    if not form and (wanted := _WANTS.match(words)):
        form, words = "may" if re.match("to |permission", wanted[1]) else "want", wanted[1]
    elif not form and not text.endswith("?"):
        return Question("report", words=re.sub(r"^.{0,30}?\b(?:reports?|says?|tells? control)(?: that)? ", "", words))
    echo = re.sub(r"^to ", "permission to ", re.sub(r"^(?:for|about|tell (?:us|me) about) ", "", words))
    if reported:
        echo = re.sub(r"\b(they|their)\b", lambda match: "we" if match[1] == "they" else "our", echo)
    # The asker's "you" is whoever answers, and the asker's "we" becomes "you".
    parts = _YOU.split(echo)
    for at, part in enumerate(parts):
        parts[at] = _SWAPS[part.lower()] if at % 2 else second_person(part)
        if at % 2 and part.lower() == "you" and len(parts[at - 1].split()) > 3:
            parts[at] = "me"
    echo = capital("".join(parts).replace('"', "'"))
    return Question(form or "whether", f"{echo}?" if 0 < len(echo.split()) <= _LONGEST_ECHO else "", words)
