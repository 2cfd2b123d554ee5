"""When and in what sort of world a premise is set, which decides what may be assumed of it."""

import re

from engine.era import Era

_DYNASTIES = "zhou|qin|han|sui|tang|song|yuan|ming|qing|joseon|mughal|abbasid|umayyad|safavid|ptolemaic|\\d+th"
# Peoples whose buildings and offices are not those of a European castle or village.
_ANTIQUE = (
    rf"(?:{_DYNASTIES}) dynasty|(?:tang|ming|qing|imperial) china|forbidden city|heian|edo|sengoku|samurai|shogun|ronin"
    r"|vikings?|norse|pharaohs?|aztecs?|incan?s?|mayan|babylon\w*|sumer(?:ian)?|persian empire|mughal|mongols?|caliph"
    r"|ottoman|byzant\w+|constantinople|carthage|sparta|pompeii|roman|caesar|gladiators?|chariots?|silk road"
    r"|library of alexandria|(?:stone|bronze|iron|ice) age|\d+ ?(?:bce?|ad)|ad \d+"
    r"|olympus|zeus|hades|odin|asgard|valhalla|troy|trojans?|cleopatra|nero|genghis|ninjas?|daimyo|cave(?:men|man)"
    r"|ancient (?:egypt|rome|greece|china|persia|athens|india|japan)|in ancient|^ancient|feudal japan"
)
_MAGIC = r"dragons?|wizards?|el(?:f|ves|ven)|dwar(?:ves|ven)|goblins?|orcs?|fantasy"
_MAGIC += r"|sorcerer|sorceress|necromancer|lich|mages?|halflings?|fae|fairy|faerie|trolls?|spellbook|thieves'? guild"
# Before engines, when only a timeless kit will do.
_LONG_AGO = (
    rf"{_ANTIQUE}|{_MAGIC}|1[0-7]\d\d(?:s|ish)?|18[0-4]\ds?|(?:\d|1[0-8])(?:st|nd|rd|th).century"
    r"|(?:\w+teenth|twelfth|tenth|ninth)(?<!nineteenth).century|media?eval|middle ages|dark ages|renaissance|tudor"
    r"|feudal|galleon|elizabethan|crusade(?:r?s)?|musketeers?|doge|regency|napoleonic|french revolution"
    r"|camelot|king arthur|robin hood|sheriff of nottingham|medicis?|borgias?|richelieu|henry viii|louis x[iv]+"
    r"|marie antoinette|bastille|knights|templars?|alchemist|highwaym[ae]n|conquistadors?|inquisition|blackbeard"
)
_OFF_WORLD = (
    r"martian|mars|lunar|moon ?base|(?:on|to) (?:the moon|venus|jupiter|titan|europa|ceres|io|pluto|ganymede|callisto)"
    r"|orbit(?:al|ing)?|asteroid|planet|galactic|interstellar|(?:star|space|generation |colony )ship|spaceport"
    r"|space (?:station|elevator|colony|port|dock|pirates?)|(?:in|outer|deep) space"
)
_ERAS: dict[Era, str] = {
    "future": rf"{_OFF_WORLD}|2(?:0[4-9]|[1-9]\d)\d|cyberpunk|android|megacorp|futuristic"
    r"|(?:near|far|the).future|sci-?fi",
    "past": rf"{_LONG_AGO}|18\d\d(?:s|ish)?|19[0-8]\d(?:s|ish)?|the '?[2-8]0'?s|victorian|edwardian|wild west|old west"
    r"|prohibition|steampunk|(?:19th|nineteenth).century|stagecoach|wwii?|ww[12]|world war|nazi|cold war|soviet"
    r"|east berlin|gold rush|civil war|klondike|speakeasy|bootleggers?|cowboys?|outlaws|gunslingers?|tsar|czar|titanic"
    r"|stasi|kgb|gestapo|u-boat|zeppelin|(?:twenties|thirties|forties|fifties|sixties|seventies|eighties)",
}
# A kit is used in one of these only if it says that it suits it.
_WORLDS = {
    "space": _OFF_WORLD,
    "cold": r"snow\w*|ice(?! cream)|icy|frozen|blizzard|(?:ant)?arctica?|polar|glacier|tundra|siberian?|greenland",
    "desert": r"desert|sahara|dunes?|oasis|sandstorm|outback",
    "tropics": r"jungle|rainforest|monsoon|tropical|swamp",
    "deep": r"under(?:water|sea)|seabed|deep.sea|atlantis|(?:a|the) flood",
    "ruin": r"(?:post.?)?apocalyp\w+|wasteland|zombies|after the (?:bomb|collapse)",
    "antique": _ANTIQUE,
    "young": r"kids|schoolchildren|schoolkids|principal|headmaster|headmistress|years? olds?|mice|toys",
}


def says(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", text, re.IGNORECASE))


def _setting_in(text: str) -> str:
    """A Viking sword may lie in a museum of today, and 1500 bottles are no year."""
    text = re.sub(r"[$£€]\d+|\b\d{4}(?= (?:bottles|coins|pounds|dollars|guests|people|feet|miles|tons)\b)", "", text)
    if says("museum|auction|collector|gallery|billionaire", text):
        return re.sub(rf"(?i)\b(?!\d{{4}}|in ancient)(?:{_LONG_AGO}|martian|lunar|nazi|soviet)\b", "", text)
    return text


def era_of(text: str) -> Era | None:
    setting = _setting_in(text)
    return next((era for era, pattern in _ERAS.items() if says(pattern, setting)), None)


def is_long_ago(text: str) -> bool:
    return era_of(text) == "past" and says(_LONG_AGO, _setting_in(text))


def worlds_of(text: str) -> set[str]:
    """The climates, worlds and peoples that it speaks of, and that an ordinary kit would contradict."""
    setting = _setting_in(text)
    return {name for name, pattern in _WORLDS.items() if says(pattern, setting)}
