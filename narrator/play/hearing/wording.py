"""How English players put things. Each pattern is tried on a line whose opening filler has been taken off."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{pattern})" for pattern in patterns), re.IGNORECASE)


FILLER = _any(
    r"^(?:[(\[]+|(?:wait|hang on|hold on|hold up|ok(?:ay)?|so|right|well|hmm+|um+|er+|uh+|oh+|ah+|huh|ugh|lol"
    r"|haha+|ha|btw|alright"
    r"|sorry|oops|hey|gm|dm|narrator|ooc|out of character|quick question|(?:quick )?rules? question|question"
    r"|just checking|one more thing"
    r"|by the way|out of curiosity|fine|cool|great|nice|damn|yeah|yes|and|but)(?:\b[,.:!…-]*\s+(?=\S)))+"
)

_SHORTHAND = {
    "u": "you", "ur": "your", "r": "are", "n": "and", "w": "with", "w/": "with", "rn": "right now", "thru": "through",
    "im": "I'm", "dont": "don't", "didnt": "didn't", "cant": "can't", "pls": "please", "plz": "please", "tho": "though",
    "wdym": "what do you mean by", "idk": "I don't know", "abt": "about", "bc": "because", "tf": "on earth",
}  # fmt: skip
_SHORT = re.compile(rf"(?<![^ ])(?:{'|'.join(_SHORTHAND)})(?= )|(?<= )(?:u|rn|pls|plz|tho)(?![^,?!])")


def spelt_out(text: str) -> str:
    return _SHORT.sub(lambda match: _SHORTHAND[match[0]], text.replace("’", "'"))


# Corrections.
UNDO = _any(
    r"\b(?:undo|rewind|retcon|do-?over)\b",
    r"\btake (?:that|it|this|my last \w+) back\b|\btake back\b(?! the)",
    r"\bgo back (?:a|one) (?:turn|step|move)\b",
    r"\bdidn'?t (?:mean|want) (?:to do )?(?:that|it|to)\W*$|\bmis-?click",
)
REGRET = _any(
    r"^\W*(?:(?:hm+|oh)\W+)?(?:no|nope|nah|not|actually|wait|hang on|hold on|sorry|oops|scra(?:p|tch) (?:that|it)"
    r"|make (?:that|it) (?:the|an?|his|her)|never ?mind|on second thoughts?)\b|\b(?:instead|i meant?|not yet)\b"
)
WAS_A_PLAN = _any(r"\b(?:that|it)(?:'s| is| was) (?:just )?(?:my|our|the|a) plan\b|\bspend an edge on (?:it|that)")
AGREEING = _any(r"(?:ok(?:ay)?|yes|yeah|yep|fine|sure|all ?right)\b\W*(?!.*\b(?:not?|don'?t|\d+)\b)")
AMEND_LEAD = _any(
    r"^(?:(?:no|nope|nah|actually|sorry|wait|also|plus|scratch that|never ?mind|i meant(?: to say)?|i mean)\b\W*)+"
)

# Asides.
HINT = _any(
    r"\b(?:i'?m|i am|we'?re) (?:\w+ )?(?:stuck|lost|stumped|confused)\b"
    r"|\b(?:hints?|nudge|go easy|first time playing|any (?:\w+ )?(?:ideas|suggestions|advice|tips))\b|^help\b(?! \w)"
    r"|\bhelp me out",
    r"\bwhat (?:would you do|should (?:i|we) (?:do|try)|do (?:i|we) do(?! (?:with|about|if|when))|now|next"
    r"|(?:can|could) (?:i|we) (?:even |actually )?do|are (?:my|our|the) options|am i (?:supposed|meant) to do)",
    r"\bno idea what|\b(?:don'?t|do not) know what to|\bnot sure what to"
    r"|\bwhat do you (?:suggest|recommend|think (?:i|we) should)|\bwhat'?s (?:the|my|our) best|\bnow what\W*$"
    r"|^what(?:'?s| is) (?:first|next)\W*$",
    r"^how (?:do|would|can|could|should|might) (?:i|we) (?:get (?:past|by|round|around|through)|deal with|handle)\b",
    r"\bwhich (?:\w+ )?(?:is|looks|would be) (?:the )?(?:easiest|best|safest)"
    r"|\bwhere (?:should|do) (?:i|we) (?:even )?(?:start|begin)",
)
X_CARD = _any(r"\bx[- ]?card\b(?!.*\?)")
WISHING = _any(
    r"^.*?\b(?:(?:can|could) (?:we|you|it)|i(?:'d|'m)? (?:like|love|want|hoping for)|we want|feel free to|let's)"
    r"(?: (?:make|keep|go|be|it|this|one|to|feel))* |\W+(?:please|if you can|tonight)\b.*"
)

# Two deeds.
BUT_FIRST = _any(r"\bbut (?:first|for now|right now),? (?=(?:i|we|let'?s)\b)")
SO_I = _any(r"[,.] (?:so )?(?:i'?m \w+ing|we'?re \w+ing|let'?s)\b")
THEN = _any(r"[,;.]? (?:and )?(?:then|after that|afterwards),? (?=\w)")

# Questions.
QUESTION = _any(
    r"[,-] (?:what(?:'?s| is| does)|should i|is (?:that|it)|how (?:do|does|come))\b",
    r"[.,] (?:how|what|why) (?:do|does|is|are|can)\b[^.]*$|, why\W*$|\?[)\]!]*$",
    r"^(?:whos?|whose|whats?|wheres?|which|why|hows?|when'?s)\b(?! an? )",
    r"^(?:is|are|was|were|does|did|has|am|isn'?t|aren'?t|do (?:i|we|you|they)|have (?:i|we|they)"
    r"|when (?:is|are|do|does|did|can|will)|(?:can|could|should|would|will) (?:i|we|you|he|she|they|it|the"
    r"|all|any\w*))\b",
    r"^(?:tell me|run me through|remind me (?:what|who|where|why|how|of|about)|describe|explain|show me|list"
    r"|recap|i wonder"
    r"|i don'?t (?:get|understand)|i forg[eo]t (?:what|who|how|why))\b",
    r"^(?:inventory|status|map|i)\W*$|^would \w|^when am i\b|^you (?:any|ever|alright|all right|ok|sure"
    r"|reckon|think)\b",
    r", (?:do|are|did|have|can|would) you\b|^if\b.* (?:is|are|does|do|can|will) (?:s?he|it|i|we|they|that)\b(?!')",
)
MAY_I = _any(
    r"^(?:(?:can|could|may) (?:i|we)|what if (?:i|we)|how about (?:i|we)|is it possible to|would it be possible to"
    r"|am i able to) (?!(?:see|hear|smell|tell|get a look|remember|ask|have|trust|know)\b)"
)

# Deeds.
LOOK = _any(
    r"^(?:(?:i|we)(?:'ll| will)? |let me |let'?s )?(?:just |\w+ly )?"
    r"(?:(?:look|glance|peer|gaze)|(?:have|take|get) a (?:\w+ )?look) (?:\w+ly |closer )?"
    r"(?:(?:around|round|about)\b[^,;]*|(?:at|over) (?P<at>[^,;.]{2,60}?))\W*$",
    r"^(?:look|l)\W*$|^(?:x|examine) (?P<examined>.{2,60})$|^(?:i|we) (?:size up|take in) (?P<sized>[^,;.]{2,60}?)\W*$",
)
GO = _any(
    r"^(?:(?:i|we)(?:'ll| will| want to)? |let'?s )?(?:leave and |just )?"
    r"(?:go|head|walk|wander|return|travel|stroll|make (?:my|our) way|take (?:a|the) \w+)"
    r"(?: (?:back|over|down|up|off|straight))* (?:to|towards?|and (?:see|find)|see|find) (?P<to>[^,;.]{2,60}?)\W*$",
    r"^(?:(?:i|we)(?:'ll| will| want to)? |let'?s )?(?:visit|pay a visit to|call on) (?P<whom>[^,;.]{2,60}?)\W*$",
)
