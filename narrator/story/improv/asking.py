"""What is being put to somebody who has to answer: the sort of question, and its words."""

import re
from typing import NamedTuple

from narrator.base.person import second_person

_ASKS = re.compile(
    r"^(?:[\w']+ ){0,4}?(?:ask(?:s|ed|ing)?|wants? to know|wonders?|demands? to know)(?: control)?[,:]? ", re.IGNORECASE
)
_WANTS = re.compile(
    r"^(?:(?:[\w']+ ){0,3}?(?:request\w*|want\w*|need\w*|demand\w*|(?:call|beg|radio)\w* for)|for|send(?: us)?) (.+)",
    re.IGNORECASE,
)
_REPORTS = re.compile(r"^.{0,30}?\b(?:reports?|says?|tells? [Cc]ontrol|(?:radios|calls) in)(?: that)? ")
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


class Question(NamedTuple):
    form: str  # One of _FORMS, "report" for what is no question, or what Control is to do: order, warn, tell, scold.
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
    words = re.sub(r"^if ", "whether ", words) if _ASKS.match(text) else words
    form = next((form for form, start in _FORMS.items() if re.match(start, words, re.IGNORECASE)), "")
    if not form and (wanted := _WANTS.match(words)):
        form, words = "may" if re.match("to |permission", wanted[1]) else "want", wanted[1]
    elif not form and not text.endswith("?"):
        return Question(
            "report",
            _REPORTS.sub("", words),
        )
    return Question(form or "whether", words)
