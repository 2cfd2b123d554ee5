"""The people whom a text names, for an entry that no world table dresses."""

import re

from engine.dressing import Pronoun
from narrator.story.improv.words import ARTICLES, LINKS, PRONOUNS, is_plural, lexicon, word_set

_SHE = word_set("mrs ms miss lady madame frau sister countess dame")
_HE = word_set("mr sir lord brother father monsignor canon count")
_WOMEN = word_set("vera rosa lola olga leila priya")
_MEN = word_set("anselm tom tomas nils ibrahim jem lucien")
_TRADES = word_set(
    """spotter greeter barker wrangler rigger verger consigliere chamberlain adjutant observer leader lad head runner
    help strongman marine"""
)
_AT_WORK = re.compile(r" (?:has|is|stands|sits|keeps|knows|runs|patrols|walks|watches|minds) ")
_RUN = re.compile(r"(?<![{\w])(?:(?:Mrs?|Ms|Dr)\. )?[A-Z][\w-]*[a-z](?: [A-Z][\w-]*[a-z])*")
_NO_NAME = re.compile(r"day$|Christmas|^(?:Control|Blue|English|French|Static|Hostile|Lacuna|Personalit)")
# After one of these a capital is a place or a thing, and so is a name that starts with one of the next.
_BEFORE_A_PLACE = word_set("the of in at on to a an from about near")
_PLACE_STARTS = word_set("new monte san santa st las los port fort mount lake")
_OPENERS = (ARTICLES | LINKS | PRONOUNS) | word_set("when while if since once but and then even both all no")


def names_in(text: str, post: str = "") -> list[str]:
    """Each in full. `post` is the name of the obstacle that the text describes, if it does."""
    names = []
    for found in _RUN.finditer(text):
        said, before = found[0].split(), text[: found.start()].split()[-1:]
        opens = not before or before[0][-1] in '.!?:"“”' or text[found.start() - 1] in '"“'
        if opens and said[0].lower() in _OPENERS:
            before, said, opens = said[:1], said[1:], False
        if not said or _NO_NAME.search(name := " ".join(said)) or said[0].lower() in _PLACE_STARTS:
            continue
        if len(said) > 1 and _is_role(said[0].rstrip(".")):
            is_name = not all(map(_is_role, said))
        elif lexicon().is_place(said[-1]):
            is_name = False
        elif opens:
            # Any word may open a sentence, so one alone must be doing somebody's job.
            acts = _AT_WORK.match(text, found.end()) and any(map(_is_role, post.split()))
            is_name = len(said) > 1 or bool(acts and not lexicon().sort(name))
        else:
            is_name = before[0].lower() not in _BEFORE_A_PLACE and len(name) > 2
        names += [name] * is_name
    return [name for name in dict.fromkeys(names) if not any(other.endswith(f" {name}") for other in names)]


def role_at(post: str) -> str:
    """Who somebody is, from the name of their obstacle."""
    if not post.startswith("the ") or "{" in post:
        return ""
    last = re.split(" (?:of|with) ", post)[0].split()[-1]
    return post if _is_role(last) and not is_plural(last) and last != "crowd" else f"met at {post}"


def pronoun_of(name: str, text: str) -> Pronoun:
    title, said = name.split()[0].rstrip(".").lower(), set(re.findall(r"[a-z]+", text.lower()))
    if signs := {title} & (_SHE | _HE) or set(name.lower().split()) & (_WOMEN | _MEN):
        return "she" if signs & (_SHE | _WOMEN) else "he"
    she, he = said & {"she", "her", "herself"}, said & {"he", "him", "his", "himself"}
    return "they" if bool(she) == bool(he) else "she" if she else "he"


def _is_role(word: str) -> bool:
    word, words = word.lower().removesuffix("'s").rpartition("-")[2], lexicon()
    return words.sort(word) == "person" or word in words.titles | words.ranks | _SHE | _HE | _TRADES
