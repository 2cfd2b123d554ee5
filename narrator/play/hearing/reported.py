"""Taking off the telling round a character's words, as in "I ask the porter how long he has worked here"."""

import re
from typing import NamedTuple

from narrator.story.improv.words import lexicon

_TO_THEM = "ask|tell|ring|text|radio|phone|call|message|greet|thank|compliment|congratulate|wish|promise|(?:re)?assure"
_ALOUD = "say|whisper|mouth|murmur|mutter|shout|yell|chat|talk|speak|apologi[sz]e|remark|introduce|[ei]nquire"
_TELLING = re.compile(
    r"(?:^(?!thank|\w+s\b|radio check)|\b(?:i|we|let'?s|go)(?:'m| am| was)? (?:(?!you)\w+ )??|^\w+ly "
    r"|^(?P<speaker>(?:agent )?\w+) (?=\w+s\b)|^(?:i|we|go|\w+ \w+s) [^?\"]{0,70}? and )"
    rf"(?P<verb>{_TO_THEM}|{_ALOUD}|warn|reply|admit|mention|confess|holler)(?:s|es|ing)?\b"
    r"(?! (?:me|us)\b)(?P<rest>.*)",
    re.IGNORECASE,
)
# A listener's name runs up to whatever could begin the words.
_OPENS = (
    r"about|if|whether|wh(?:at|o|ose|y|ere|en|ich)(?:'?s)?|how|that|this|not|to|and|for|as|so|is|are|does|did|do|im"
    r"|(?:has|have|was|were|can|could|will|would)(?= (?:s?he|they|it|there|i|we)\b)"
    r"|(?:i|we|s?he|it|they|you|there)(?:'\w+|s)?|\w+(?:thing|body)|good|hello|sorry|thanks|luck|on|in|at|with|through|from"
)
_NAME = (
    rf"(?!(?:{_OPENS}|me|myself)\b)(?P<who>(?:him|her|them)\b|(?:one of )?(?:(?:the|an?|my|our|his|some|one) )?"
    rf"(?:(?:Mrs?|Dr)\. )?[\w'-]+(?: (?!(?:{_OPENS}|the|an?|his|her|their|my|our|\w+ly)\b)[\w'-]+){{0,3}}"
    rf"(?: (?:at|in|with|on) the \w+(?: stop| (?!(?:{_OPENS})\b)\w+(?= (?:wh\w+|how|if|about)\b))?)?)"
)
TOWARDS = re.compile(rf"\b(?:to|at|beside) {_NAME}", re.IGNORECASE)
_OBJECT = re.compile(
    rf"(?P<way>(?: (?:\w+ly|up|out|back|down|over|myself))*) (?P<to>(?:to|with|at|after) )?{_NAME}", re.I
)
_NEITHER = re.compile(r" (?:(?:over|on|into|down) the (?:earpiece|phone|radio|comms)|(?:next to|beside) (?:me|us))\b")
_AND_SAYS = re.compile(r"(?:,? and| to)? ?(ask|say|tell)(?:ing)?(?: him| her| them)?\b")

_THEIRS = {"he": "you", "she": "you", "they": "you", "him": "you", "his": "your", "her": "your", "their": "your"}
_THEIRS |= dict.fromkeys(("herself", "himself"), "yourself") | {"they've": "you have"}
_THEIRS |= dict.fromkeys(("he's", "she's", "hes", "shes", "they're"), "you are")
_THEIRS |= dict.fromkeys(("he'd", "she'd", "they'd"), "you would")
_THEIRS |= dict.fromkeys(("he'll", "she'll", "they'll"), "you will")
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_THEIRS)})\b(?!')", re.IGNORECASE)
_TO_YOU = {"is": "are", "has": "have", "was": "were", "does": "do", "doesn't": "don't"}
_HELPER = "is|are|was|were|has|have|had|can|could|will|would|did|do(?:es)?n't"
# What a verb says by itself.
_MEANT = {"thank": "Thank you", "compl": "I do like that", "apolo": "Sorry", "congr": "Congratulations"}
_MEANT |= {"intro": "Let me introduce myself", "promi": "I promise", "reass": "Don't worry", "assur": "Don't worry"}


class Telling(NamedTuple):
    speaker: str
    before: str  # Whatever comes ahead of "I ask".
    who: str
    words: str
    plain: bool  # It is brief, and only talk.


def telling_in(text: str) -> Telling | None:
    text = re.sub(r"\blet ((?:\S+ ){1,3})know\b", r"tell \1", _NEITHER.sub("", text)).replace("  ", " ")
    if not (found := _TELLING.search(text)):
        return None
    verb, before, (who, rest) = found["verb"].lower(), text[: found.start()].strip(), _listener(found)
    if also := _AND_SAYS.match(rest):
        verb, rest = also[1], rest[also.end() :]
    rest, plain = re.sub(r"^,? ?\w+ly,(?= )", "", rest), False
    if before.endswith((",", "?", "!")) and (len(rest.split()) < 3 or rest[0] == "," or re.search(r"\byou", before)):
        words = before.rstrip(",") + rest * rest.startswith(",")
    elif rest.startswith((",", ":")):
        words, plain = rest.strip(",: "), "?" in rest
    else:
        asks = re.match(rf" (?:if|whether|wh\w+|how|does|{_HELPER})\b", rest) and verb not in ("tell", "say")
        words = _direct("ask" if asks or verb.endswith("nquire") else verb, rest.strip(" ."))
        brief = len(text.split()) - len(rest.split()) <= 8 and not re.match(r" (?:to|for) ", rest)
        plain = brief and ("?" in words or verb in ("greet", "chat", "talk", "speak"))
    return Telling(found["speaker"] or "", before or text[: found.start("verb")], who, words, plain)


def _listener(told: re.Match[str]) -> tuple[str, str]:
    """Whoever follows the verb, and the rest."""
    rest, found = told["rest"], _OBJECT.match(told["rest"])
    takes_one = re.fullmatch(_TO_THEM, told["verb"], re.IGNORECASE)
    if found and (found["to"] or (takes_one and not found["way"] and not re.match(r" his \w+\W*$", rest))):
        return found["who"], rest[found.end() :]
    # As in "say good evening to the lamps".
    late = TOWARDS.search(rest[:70]) if not takes_one or told["verb"].lower() == "call" else None
    if late and (late.end() >= len(rest.rstrip(".!")) or re.match(r"the |him|her", late["who"])):
        return late["who"], rest[: late.start()].rstrip()
    return "", rest


def _direct(verb: str, reported: str) -> str:
    """What "how long she has worked here" would sound like."""
    words = _PRONOUN.sub(lambda match: _THEIRS[match[0].lower()], reported).rstrip(".?").removeprefix("that ")
    words = re.sub(r"\byou (is|has|was|does(?:n't)?)\b", lambda match: f"you {_TO_YOU[match[1]]}", words)
    words = re.sub(r"\byou are(?= (?:n?ever )?(?:been|got|had|seen|lost|done|heard|\w+ed)\b)", "you have", words)
    words = re.sub(r"^(is|has|was|does) you\b", lambda match: f"{_TO_YOU[match[1]]} you", words)
    words = re.sub(r"\byour$", "you", words)
    if meant := _MEANT.get(verb[:5]):
        return f"{meant} {words.removeprefix('myself').strip()}".strip() + "."
    if not words or verb == "greet":
        return "Hello."
    if words.startswith("about") or (verb == "ask" and words.startswith(("your ", "the "))):
        return f"What {'is ' * (not words.startswith('about'))}{words}?"
    if verb != "ask":
        return re.sub(r"^(not )?to ", lambda match: "do not " * bool(match[1]), words) + "?" * reported.endswith("?")
    words = re.sub(r"^(?:to|for) ", lambda match: "could you " + "give me " * (match[0] == "for "), words)
    words = re.sub(r"^after ", "how is ", re.sub(r"\b(there|it|that)'s", r"\1 is", words))
    # "If you have" becomes "have you", and "what you want" becomes "what do you want".
    words, turned = re.subn(rf"^(?:if|whether) ((?:\S+ ){{1,3}}?)({_HELPER}) ", r"\2 \1", words)
    if not turned and not re.search(rf"\b(?:{_HELPER}|do) you\b", words):
        words, turned = re.subn(rf"\byou ({_HELPER})\b", r"\1 you", words, count=1)
        words = words if turned else re.sub(r"\byou ((?:n?ever |still |really )?)(\w+)", _asked, words, count=1)
    words = re.sub(rf"^(wh\w+(?: time)?|how) (?=(?:we|I) (?!(?:{_HELPER}|should|am)\b))", r"\1 do ", words)
    words = re.sub(r"^(?:if|whether) (?=\w+ you\b)", "", words)
    words = re.sub(r"^(?:if|whether) ((?:the|your) \w+s|they) (?!\w+s\b)", r"do \1 ", words)
    words = re.sub(r"^(?:if|whether) ((?:the|your) \w+|\w+) (\w+)s\b", r"does \1 \2", words)
    return re.sub(r"^(?:if|whether) ", "Can you say whether ", words) + "?"


def _asked(match: re.Match[str]) -> str:
    """Of "you misses", "do you miss"."""
    verb = match[2]
    plain = lexicon().verb(verb) or re.sub(r"(?<=ss|sh|ch)es$|(?<!s)s$", "", re.sub("ies$", "y", verb))
    return f"{'did' if lexicon().is_past(verb) else 'do'} you {match[1]}{plain}"
