"""The language that a player names, as far as the checks need to know it."""

import re
from functools import lru_cache
from typing import NamedTuple

from narrator.base.scripts import script_of

# By script: the ISO 639 code, the English name, and any others.
_KNOWN = {
    "LATIN": """en english, es spanish español espanol castellano, fr french français francais, de german deutsch,
        it italian italiano, pt portuguese português portugues, nl dutch nederlands, sv swedish svenska,
        da danish dansk, no norwegian norsk, fi finnish suomi, pl polish polski, cs czech čeština, sk slovak,
        hu hungarian magyar, ro romanian română, tr turkish türkçe, id indonesian indonesia, ms malay,
        ca catalan català, vi vietnamese việt, hr croatian hrvatski, lt lithuanian, et estonian,
        tl tagalog filipino, sw swahili""",
    "CYRILLIC": "ru russian русский, uk ukrainian українська, bg bulgarian български, sr serbian, kk kazakh",
    "GREEK": "el greek ελληνικά",
    "ARABIC": "ar arabic العربية, fa persian farsi فارسی, ur urdu اردو",
    "HEBREW": "he hebrew עברית, yi yiddish",
    "CJK": "zh chinese mandarin cantonese 中文 汉语 漢語 简体中文 繁體中文",
    "CJK HIRAGANA KATAKANA": "ja japanese 日本語",
    "HANGUL": "ko korean 한국어",
    "DEVANAGARI": "hi hindi हिन्दी हिंदी, mr marathi मराठी, ne nepali नेपाली",
    "BENGALI": "bn bengali bangla",
    "GURMUKHI": "pa punjabi",
    "GUJARATI": "gu gujarati",
    "TAMIL": "ta tamil",
    "TELUGU": "te telugu",
    "KANNADA": "kn kannada",
    "MALAYALAM": "ml malayalam",
    "SINHALA": "si sinhala",
    "THAI": "th thai",
    "LAO": "lo lao",
    "KHMER": "km khmer",
    "MYANMAR": "my burmese",
    "TIBETAN": "bo tibetan",
    "ETHIOPIC": "am amharic",
    "GEORGIAN": "ka georgian",
    "ARMENIAN": "hy armenian",
}


class Language(NamedTuple):
    code: str = "en"
    name: str = "english"  # As Snowball's stemmers are named. Empty if it is not known.
    scripts: tuple[str, ...] = ("LATIN",)


@lru_cache(maxsize=64)
def language_named(words: str) -> Language:
    """From such as "German", "Brazilian Portuguese", "zh-TW" or "日本語". No words mean English."""
    if not words:
        return Language()
    said = re.split(r"[\s,()_-]+", words.strip().lower())
    rows = [(row.split(), tuple(scripts.split())) for scripts, known in _KNOWN.items() for row in known.split(",")]
    found = [(row, scripts) for row, scripts in rows if set(row[1:]) & set(said)]
    for (code, name, *_), scripts in found or [(row, scripts) for row, scripts in rows if row[0] == said[0]]:
        return Language(code, name, scripts)
    return Language("und", "", (script_of(words) or "LATIN",))
