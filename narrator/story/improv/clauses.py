"""What a request says about the story, without what it says about the game or to the program."""

import re

_KIND = r"(?:obstacle|cost|complication|surprise|twist|consequence|clue|lead|npc|failure|price|idea|option|problem)s?"
_OPENER = re.compile(
    r"^(?:(?:ok(?:ay)?|so|um+|uh+|well|right|now|hey|quick|please|and|but|basically|while|whilst|when|after|as|because"
    r"|(?:last|this) (?:session|week|time)|earlier|(?:new|next) (?:mission|job|case)|make(?=.* harder)"
    r"|for|if|just|what happens|what if|how (?:do|can) i make|involving)\b[,:]? *"
    r"|(?:(?:i|we) )?(?:need|give me|gimme|can i (?:get|have)) (?=an? |some)"
    rf"|(?:an? |some )?(?:\w+ )?{_KIND}\b ?(?=for|at|in|on|to|when|while|about|with|$)"
    r"|something(?: \w+)? (?:between \w+ and|in the way of|blocking|guarding|to do with|with|about|involving|for"
    r"|to (?:stop|slow|keep|interrupt) \w+(?: down)?(?: from)?) "
    r"|something (?:goes wrong|happens|\w+ happens|weird|odd|creepy|strange) ?(?=during|at|in|on|while|as|when|with|$)"
    r"|the (?:way|route|path) (?=to |into ))+",
    re.IGNORECASE,
)
_POINTING = re.compile(r"(?i)^(?:\w+ )?(?:pointing|leading|that points|that leads) (?:to|at|towards) ")
_PART_OF = re.compile(r"\bthe (?:middle|midst|depths|back|side|edge) of (?=the |an? )|\bin the middle of (?=\w+ing )")
_JOIN = re.compile(
    r"((?<!Mr)(?<!Dr)(?<!Ms)(?<!St)(?<!Mrs)[.;!?] +|, +(?:but |and |so )?| [-–—] "
    r"| but | while | (?:even )?(?:al)?though "
    r"| and (?=(?:(?:the|his|her|their) \w+ (?:are|were|have|just)|(?:(?:the|his|her|their) \w+|(?:[A-Z]\w+ ?){1,2})"
    r" (?:is|was|has|wants|needs)) )"
    r"|(?<=\w\w[a-z]) and (?=(?:the \w+|[A-Z]\w+ [A-Z]\w+)"
    r" (?:got|saw|found|heard|took|caught|\w+ed) (?:an?|the|[A-Z]\w+'s) )"
    r"| and (?=(?:s?he|they|it|i|we|now|fail|roll|succe|botch|barely|only|blew it|static)))"
)
# How the cards or dice fell, or what the GM would like.
_TABLE_TALK = re.compile(
    r"(?i)^(?:(?:\w+ ){0,2}?(?:only just|barely|(?:roll(?:s|ed)?|drew) (?:an? |badly|low|high|\d)"
    r"|made it$|fail(?:s|ed)?(?: the|$)|succeed(?:s|ed)?$|botch|blew it|partial"
    r"|mixed (?:success|result)|success\b|should )"
    r"|(?:\w+'?s? ){1,4}too (?:well|smooth|eas|quiet)|nothing (?:has |is )?happen"
    r"|(?:oops|nope|lol|help)$|(?:interrupt|surprise|hurry|punish|mess|spice|shake) (?:them|it|things)\b|should "
    r"|it (?:doesn't|didn't) work|it'?s .* later$|static (?:goes|went|just|hits?|is)\b"
    r"|(?:i )?need |what (?:now|happens|goes|does it cost|'s the)"
    r"|what's the|give me|make it|any ideas|(?:it'?s|things are|it is) (?:going |all )?too )"
)
# The same, in the middle of a clause: "Gus botched his roll to climb".
_OUTCOME = re.compile(
    r"(?i)\b(?:(?:roll|fail|botch|whiff|fumbl|flubb?|miss|blew|got|get)\w* (?:an?|his|her|their|the) (?:\w+ )?"
    r"(?:roll|check|attempt|partial|success|failure|\d+)(?: on| for| at| while| after)? (?=to \w|\S+ing )"
    r"|(?:partial |mixed )?success(?: (?:with|at) a cost)? (?:on|for) "
    r"|(?:tr(?:ied|ies)|(?:fumbl|botch|fluff|fail)e?[sd]) (?=\w+ing ))| harder\b| (?:lol|earlier)$"
    r"|\b(?:keeps?|kept) (?=\w+ing (?:the|an?|to) )"
    r"| (?:with|on) an? \w+ of (?:spades|hearts|clubs|diamonds)$"
    r"|(?<=\w) (?:fails|failed|succeeds|succeeded|(?:goes|went) (?:wrong|badly|well)|falls flat|does(?:n't| not) work)$"
)


def _without_outcome(clause: str) -> str:
    return _OUTCOME.sub(lambda match: "tries " if clause[match.end() :].startswith("to ") else "", clause)


def clauses(text: str) -> list[str]:
    found = [
        _POINTING.sub("about ", _OPENER.sub("", _PART_OF.sub("", each))).strip(" .")
        for each in _JOIN.split(text.replace("’", "'"))[::2]
    ]
    story = [each for each in found if each and not (found[1:] and _TABLE_TALK.match(each))]
    return [_without_outcome(each) for each in story]
