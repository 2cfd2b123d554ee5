"""What a request says about the story, without what it says about the game or to the program."""

import re

_KIND = r"(?:obstacle|cost|complication|surprise|twist|consequence|clue|lead|npc|failure|price|idea|option|problem)s?"
_OPENER = re.compile(
    r"^(?:(?:ok(?:ay)?|so|um+|uh+|well|right|now|hey|quick|please|and|but|basically|while|whilst|when|after|as|because"
    r"|for|if|just|what happens|what if|involving)\b[,:]? *"
    r"|(?:(?:i|we) )?(?:need|give me|gimme|can i (?:get|have)) (?=an? |some)"
    rf"|(?:an? |some )?(?:\w+ )?{_KIND}\b ?(?=for|at|in|on|to|when|while|about|with|$)"
    r"|something(?: \w+)? (?:between \w+ and|in the way of|blocking|guarding|to do with|with|about|involving|for"
    r"|to (?:stop|slow|keep|interrupt) \w+(?: down)?(?: from)?) "
    r"|something (?:goes wrong|happens|\w+ happens|weird|odd|creepy|strange) ?(?=during|at|in|on|while|as|when|with|$)"
    r"|the (?:way|route|path) (?=to |into ))+",
    re.IGNORECASE,
)
_POINTING = re.compile(r"(?i)^(?:\w+ )?(?:pointing|leading|that points|that leads) (?:to|at|towards) ")
_PART_OF = re.compile(r"\bthe (?:middle|midst|depths|back) of (?=the |an? )")
_JOIN = re.compile(
    r"((?<!Mr)(?<!Dr)(?<!Ms)(?<!St)(?<!Mrs)[.;!?] +|, +(?:but |and |so )?| [-–—] | but "
    r"| and (?=(?:s?he|they|it|i|we|now|fail|roll|succe|botch|barely|only|blew it)))"
)
# How the cards or dice fell, or what the GM would like.
_TABLE_TALK = re.compile(
    r"(?i)^(?:(?:\w+ ){0,2}?(?:only just|barely|(?:roll(?:s|ed)?|drew) (?:an? |badly|low|high|\d)"
    r"|made it$|fail(?:s|ed)?(?: the|$)|succeed(?:s|ed)?$|botch|blew it|partial|mixed success|success\b)"
    r"|(?:i )?need |what (?:now|happens|goes|does it cost|'s the)"
    r"|what's the|give me|make it|any ideas|(?:it'?s|things are|it is) (?:going |all )?too )"
)


def clauses(text: str) -> list[str]:
    found = [
        _POINTING.sub("about ", _OPENER.sub("", _PART_OF.sub("", each))).strip(" .")
        for each in _JOIN.split(text.replace("’", "'"))[::2]
    ]
    return [each for each in found if each and not (found[1:] and _TABLE_TALK.match(each))]
