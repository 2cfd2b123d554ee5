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
    "may": r"(?:can|could|may|should|shall|must) (?:we|i)\b(?! trust)|(?:are we|am i) (?:allowed|cleared|authori)"
    r"|(?:for )?permission|do we have (?:permission|clearance)"
    r"|whether (?:they|we|he|she|i) (?:can|may|should)(?! trust)|to ",
    "want": r"(?:can|could|will|would) you\b",
    "advice": r"what (?:do|should|can|shall) (?:we|i) do|what now|(?:for )?(?:advice|orders|instructions)",
    "how": r"how\b(?! (?:do|can) (?:we|i) (?:get to|find|reach))",
    "fate": r"what (?:happened|became)",
    "if": r"what (?:happens|if|will happen)",
    "who": r"who(?:'s| is| was| are| were|.* (?:is|are|was)$)\b",
    "culprit": r"who",
    "where": r"where|which way|how",
    "what": r"what|which|about |tell (?:us|me)",
    "whether": r"(?:whether|is|are|was|were|am|do|does|did|has|have|had|can|could|will|would|should)(?:n't)?\b",
}
# The GM says what Control is to say.
_TELLS = re.compile(
    r"(?:control )?(?:tells?|telling|orders?|ordering|warns?|warning|reminds?|wants) "
    r"(?:them|the \w+|(?:Agent )?[A-Z]\w+) (?:(to|not to|(?=back|out|away))|(about|of)|that) ?\b(.+)"
)
_SCOLDS = re.compile(
    r"(?:control )?(?:is (?:\w+ )?(?:annoyed|angry|furious|cross|unhappy|upset|disappointed)"
    r"|(?:scolds|reprimands) \w+) (?:that|because) (.+)"
)
# "We found a door, what do we do?" asks only what follows the comma.
_BEFORE_QUESTION = re.compile(
    r"(?i)^.+[,.;] (?:so |and |but )?(?=(?:wh\w+|how|can|could|should|may|is|are|do|does) )"
    r"|^.+ and (?=(?:want|need|request)s? )"
)
_SWAPS = {"you": "I", "your": "my", "are you": "am I", "were you": "was I", "am i": "are you", "ours": "ours"}
_YOU = re.compile(r"\b(are you|were you|am i|your|you|ours)\b", re.IGNORECASE)
_LONGEST_ECHO = 16


class Question(NamedTuple):
    form: str  # One of _FORMS, "report" for what is no question, or what Control is to do: order, warn, tell, scold.
    echo: str = ""
    words: str = ""  # Without "they ask".


def _ours(words: str) -> str:
    return re.sub(r"\b(they|their)\b", lambda match: "we" if match[1] == "they" else "our", words)


def question_in(text: str) -> Question:
    # In "order them back", the first word has been taken for the label.
    text = re.sub(r"^them ", "tell them ", text.replace("’", "'").strip(' "“”'))
    if told := _TELLS.match(text[:1].lower() + text[1:]):
        words = second_person(_ours(told[3].strip(" .!").replace('"', "'")))
        form = "order" if told[1] is not None else "warn" if told[2] else "tell"
        return Question(form, words={"not to": "do not ", "": "get "}.get(told[1], "") + words)
    if scolded := _SCOLDS.match(text[:1].lower() + text[1:]):
        return Question("scold", words=second_person(_ours(scolded[1].strip(" .!").replace('"', "'"))))
    # A report gets orders in any case.
    text = re.sub(r" and (?:asks?|wants? to know) (?:what to do|for (?:orders|advice|instructions)).*", "", text)
    text = _BEFORE_QUESTION.sub("", text)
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
        echo = _ours(echo)
    # The asker's "you" is whoever answers, and the asker's "we" becomes "you".
    parts = _YOU.split(echo)
    for at, part in enumerate(parts):
        parts[at] = _SWAPS[part.lower()] if at % 2 else second_person(part)
        if at % 2 and part.lower() == "you" and len(parts[at - 1].split()) > 3:
            parts[at] = "me"
    echo = "".join(parts).replace('"', "'")
    # A question that was reported has the order of a statement: "who Mr Sallow is".
    is_indirect = reported and re.match(r"(?:wh\w+|how)\b", echo) and not re.search(r"[,:\"“?]", text)
    echo = f"You want to know {echo}" if is_indirect else capital(echo)
    return Question(form or "whether", f"{echo}?" if 0 < len(echo.split()) <= _LONGEST_ECHO else "", words)
