"""What else a premise says is going on. A kit shows an ordinary day, so any remark that is not understood bars it."""

import re

from engine.heist.scenario import MAX_NAME, OwnObstacle
from engine.heist.tables import WayOut
from narrator.games.heist.kits import fitting
from narrator.games.heist.nouns import any_of, head, mentions, table
from narrator.story.settings import says

_MEANWHILE = (
    r"(?i)\b(?:during|while|whilst|amid|after|when|as(?= the | an? | it )|in the middle of"
    r"|on the (?:night|day)(?= of| it| the)) (.+?)(?= (?:in|at|on|from|to|and) |[,.;]|$)"
)
_MEANS = r"using|via|(?<!thing )with an?|through the|by \w+ing|without (?!(?:any|being|getting)\w*)\w+"
_LEAVING = (
    r"(\w+) by \1|(?:one|an?)(?: \w+)? at a time|in (?:pieces|bits|parts|instal+ments)|getaway"
    r"|(?:get(?:s|ting)?(?: it| them)? (?:out|away|home)|escap\w+|leav\w+|flee\w*|exit\w*)"
    r" (?:on|by|in|through|via|with|down|over|across)"
    r"|(?:fly|drive|ride|sail|ski|swim|float|roll|row|skate|walk)\w*(?: it| them| him| her)? (?:out|away|off|home)"
    r"|on (?:skis|horseback|foot|skates|bikes|bicycles)|by (?:boat|bike|bicycle|sled|canoe|bus|train|camel)"
)


def is_disturbed(words: str) -> bool:
    return mentions("upheavals", words.replace("Burning Man", ""))


def is_remarked_on(words: str, place: str) -> bool:
    """Whether something is said that may make the place unlike others of its sort."""
    it = re.escape(head(place) or "place")
    remark = rf"{it},? (?:is|was|has(?= been| already| just)|built|full|(?!carrying|during|\w+ weekend)\w+ing)"
    remark += rf"|{it}(?: of(?: \w+){{1,2}})?,? (?:where|that|which)|(?:that|which) (?:is|was) (?:\w+ing|about to)"
    return is_disturbed(words) or says(rf"{remark}|(?:but|except) (?:we|it|the|there|they)", words)


def is_ordinary(words: str, place: str) -> bool:
    """Whether nothing is said of the place, the time or the means, beyond an occasion that has a kit."""
    deadline = rf"before (?:\w+ ){{1,4}}(?:the|its) {re.escape(head(place) or 'place')}"
    deadline += r"|before (?:\w+ ){1,4}(?:seal|close|shut|open|flood|tear|knock|blow)s?"
    is_known = all(fitting("theme", [each]) for each in re.findall(_MEANWHILE, words))
    has_means = ways_in(words) or way_out(words) or says(_MEANS, words)
    return is_known and not (has_means or is_remarked_on(words, place) or says(deadline, words))


def way_out(words: str) -> WayOut | None:
    return table().as_planned if says(_LEAVING, words) else None


def named(sort: str, it: str) -> tuple[OwnObstacle, ...]:
    """An obstacle that is made of the premise's own phrase, if it has one."""
    if not (it and (plain := table().named.get(sort))):
        return ()
    told = {name: text.replace("{it}", it) for name, text in plain.fields().items() if isinstance(text, str)}
    return (plain.but(**told),) * (len(told["name"]) <= MAX_NAME)


def ways_in(words: str) -> tuple[OwnObstacle, ...]:
    return tuple(way.obstacle for way in table().ways_in if says(any_of(way.cues.split()), words))[:1]
