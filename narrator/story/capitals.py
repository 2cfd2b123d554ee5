"""Giving back the capitals and apostrophes that a hurried premise leaves out of its names."""

import re

from narrator.story.improv.words import ARTICLES, HELPERS, JOINS, LINKS, PRONOUNS, lexicon, word_set

# None is also a common word, as "china", "polish" and "bill" are.
_NAMES = word_set(
    """african american arab argentine australian austrian aztec belgian brazilian british canadian chinese colombian
    cuban czech danish dutch egyptian english european french german greek hungarian indian irish italian japanese
    korean martian mayan mexican nazi nigerian norwegian persian portuguese roman russian saudi scottish sicilian soviet
    spanish swedish swiss texan thai tibetan turkish venetian victorian viking welsh
    africa alaska america amsterdam antarctica antwerp athens atlantis australia bangkok barcelona beijing berlin boston
    brazil britain brooklyn cairo california canada chicago cuba delhi denver detroit dubai dublin edinburgh egypt
    england florida france geneva germany glasgow greece havana hawaii hollywood india ireland istanbul italy japan
    kyoto lagos lisbon london lyon macau madrid manhattan mars mexico miami milan monaco moscow mumbai naples nevada
    ohio paris prague rio rome russia scotland seattle seoul shanghai singapore spain switzerland sydney texas tokyo
    toronto vegas venice vienna washington zurich
    alcatraz buckingham camelot disney disneyland google harrods harvard hogwarts ikea kremlin louvre olympus oxford
    pentagon smithsonian tesla titanic vatican versailles walmart wembley costco netflix starbucks
    banksy bugatti caesar cleopatra dracula elvis excalibur faberge ferrari lambo lamborghini monet napoleon picasso
    porsche rembrandt rolex santa shakespeare stradivarius vermeer zeus beyonce bezos elon hitler putin christmas
    alex alice anna ben bob brian carl carlos charlie chris dan danny dave david derek doug eddie emma fred gary george
    greg jake james jeff jenny jim jimmy joe john johnny karen kevin kyle larry linda lisa louie lucy marco maria mary
    mike paul pete peter rachel sal sam sarah steve susan tim todd tom tommy tony vinnie vinny"""
)
_PHRASES = (
    "mona lisa|new york|new orleans|new jersey|las vegas|los angeles|san francisco|hong kong|monte carlo|fort knox"
    "|white house|north pole|eiffel tower|buckingham palace|british museum|orient express|stanley cup|super bowl"
    "|world cup|van gogh|elon musk|jeff bezos|taylor swift|area 51|met gala|wall street|big ben|hope diamond"
)
_INITIALS = "fbi|cia|kgb|nasa|nsa|irs|mi5|mi6|ceo|nyc|nfl|nba|fifa|ufo|usb|nft|dna|atm|tv|ai|vip"
_TITLES = "mr|mrs|ms|dr|sir|lord|lady|aunt|auntie|uncle|captain|professor|king|queen|senator"
# Only after such words can a plural be taken for an owner: "help the monks escape" has none.
_OWNER = re.compile(
    r"\b((?:[Ss]teal|nick|lift|swipe|grab|from) (?:back )?(my |our |the |))([a-z]+?)(?:(?<=ss)e)?s(?= ([a-z]+))"
)
_LITTLE = LINKS | JOINS | HELPERS | PRONOUNS | ARTICLES | {"of", "named", "next"}


def with_capitals(text: str) -> str:
    words = lexicon()

    def titled(found: re.Match[str]) -> str:
        name = found[2]
        is_common = name in _LITTLE or words.sort(name) or words.verb(name) or words.is_ing(name) or words.is_past(name)
        is_name = name in _NAMES or (not is_common and (found[1] in ("mr", "mrs", "ms", "dr") or found[3]))
        return f"{found[1].capitalize()} {name.capitalize()}" if is_name else found[0]

    def owning(found: re.Match[str]) -> str:
        is_owner = found[3] in _NAMES or (found[2] and words.sort(found[3]) == "person")
        is_owned = not (found[4] in _LITTLE or words.is_ing(found[4]) or words.is_past(found[4]))
        return f"{found[1]}{found[3]}'s" if is_owner and is_owned else found[0]

    text = _OWNER.sub(owning, text) if text[1:].islower() else text
    text = re.sub(rf"\b({_TITLES}) ([a-z]+)(?=('s|))", titled, text)
    text = re.sub(r"\bworlds(?= \w+est | most | only )", "world's", text)
    text = re.sub(r"(?<=\bnamed )(?!after)[a-z]", lambda found: found[0].upper(), text)
    text = re.sub(rf"\b(?:{_PHRASES})\b", lambda found: found[0].title(), text)
    text = re.sub(rf"\b(?:{_INITIALS})\b", lambda found: found[0].upper(), text)
    return re.sub(r"\b[a-z]+\b", lambda found: found[0].capitalize() if found[0] in _NAMES else found[0], text)
