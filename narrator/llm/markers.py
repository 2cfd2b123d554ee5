"""The marks that model families put round their thinking and their turns, which some servers pass on as text."""

import re
from typing import Literal

Kind = Literal["opens", "closes", "ends", "litter"]

_NAMES = ("think", "thinking", "thought", "reasoning", "seed:think", "mm:think")
_THINKING = [
    *((f"{left}{name}{right}", f"{left}/{name}{right}") for name in _NAMES for left, right in ("<>", "[]", "◁▷")),
    ("<|channel>", "<channel|>"),  # Gemma 4
    ("<unused94>", "<unused95>"),  # MedGemma
    ("<|channel|>", "<|channel|>final"),  # gpt-oss, of whose channels only the last is for the reader
    ("<|start_thinking|>", "<|end_thinking|>"),  # Command
    ("<|inner_prefix|>", "<|inner_suffix|>"),  # Apertus
    ("<|begin_of_thought|>", "<|end_of_thought|>"),  # OpenThinker
]
# Apriel, and gpt-oss behind a server that strips its special tokens.
_ONLY_CLOSING = ("[begin final response]", "assistantfinal")
# The start of another turn ends this one too.
_ENDS = """
    <|im_end|> <|im_start|> <|im_start|>assistant <|endoftext|> <|end|> <|return|> <|call|> <|user|> <|assistant|>
    <|eot_id|> <|eom_id|> <|eot|> <|end_of_text|> <|start_header_id|> <|start_header_id|>assistant <|assistant_end|>
    <end_of_turn> <start_of_turn> <start_of_turn>model <eos> <turn|> <|turn> <|turn>model </s> [inst] <seed:eos>
    <|end_of_turn|> <|end_of_turn_token|> <|end_response|> <|endofturn|> [|endofturn|] <|end▁of▁sentence|>
"""
_LITTER = "<|start|>assistant <|constrain|>json <s> <bos> <pad> [/inst] <answer> </answer> <response> </response>"

_KINDS: dict[str, Kind] = {}
for _opening, _closing in _THINKING:
    _KINDS |= {_opening: "opens", _closing: "closes"}
_KINDS |= dict.fromkeys(_ONLY_CLOSING, "closes")
_KINDS |= dict.fromkeys([*_ENDS.split(), "[end final response]"], "ends")
_KINDS |= dict.fromkeys(_LITTER.split(), "litter")

_BAR = "\N{FULLWIDTH VERTICAL LINE}"  # As DeepSeek spells its tokens.
_ANY_TOKEN = r"<\|[^\s<>|]{1,40}\|>"
_KNOWN = "|".join(map(re.escape, sorted(_KINDS, key=len, reverse=True)))
MARKER = re.compile(f"{_KNOWN}|{_ANY_TOKEN}".replace(r"\|", f"[|{_BAR}]"), re.IGNORECASE)
_BEGINNINGS = {marker[:length] for marker in _KINDS for length in range(1, len(marker))}
_TOKEN_BEGUN = re.compile(r"<\|[^\s<>]{0,41}")
_LONGEST = 44
# What no story holds, though no family here is known to use it.
_STRANGE = re.compile(r"</?\|?[A-Za-z][\w:▁|-]*>|\[/[A-Z_]+\]|\[[A-Z]+_[A-Z_]+\]")


def _folded(text: str) -> str:
    return text.lower().replace(_BAR, "|")


def kind_of(marker: str) -> Kind:
    return _KINDS.get(_folded(marker), "litter")


def is_token_begun(text: str) -> bool:
    return bool(_TOKEN_BEGUN.fullmatch(_folded(text)))


def undecided(text: str) -> int:
    """Where the end of a text begins that more text could make into a marker, or into a longer one."""
    whole = [marker.span() for marker in MARKER.finditer(text)]
    for start in range(max(0, len(text) - _LONGEST), len(text)):
        tail = text[start:]
        # A capital A is no start of "assistantfinal", and holding it would delay the sentence before it.
        begun = tail[0] != "A" and (_folded(tail) in _BEGINNINGS or is_token_begun(tail))
        if begun and not any(left < start < right for left, right in whole):
            return start
    return len(text)


def strange_marker(text: str) -> str | None:
    return found[0] if (found := _STRANGE.search(text)) else None
