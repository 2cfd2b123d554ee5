"""What differs between writing systems: how sentences end, and whether words stand apart."""

import re
import unicodedata
from collections import Counter

# These need no space after them: Chinese and Japanese, Indic, Ethiopic, Burmese, Khmer, Tibetan.
WIDE_STOPS = "\u3002\uff01\uff1f\uff61\u0964\u0965\u1362\u1367\u104b\u17d4\u0f0d"
# Then Arabic, Urdu, Armenian and Greek.
STOPS = f".!?…\u203c\u2049{WIDE_STOPS}\u061f\u06d4\u0589\u037e"

# Thai, Lao, Tibetan, Burmese, Khmer, kana and Han. Korean has spaces, but none before its particles.
UNSPACED = (
    "\u0e01-\u0e4e\u0e81-\u0ece\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u30fa\u30fc\u3400-\u9fff"
    "\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af"
)
# Accents and vowel signs, which `re` does not count as letters.
SIGNS = "\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f\u0900-\u0963\u0971-\u0dff"


def is_unspaced(character: str) -> bool:
    # The first test spares most alphabets the compiling of so large a class.
    return character >= UNSPACED[0] and bool(re.match(f"[{UNSPACED}]", character))


def script_of(text: str) -> str:
    """The script of most of its letters, as Unicode's names begin: LATIN, CJK, DEVANAGARI. Empty if it has none."""
    letters = (each for each in text if unicodedata.category(each)[0] in "LM")
    counts = Counter(re.split("[ -]", unicodedata.name(letter, ""))[0] for letter in letters)
    return max(counts, key=counts.__getitem__, default="")
