"""How large a model is, as far as its name tells."""

import re

CAPABLE_BILLIONS = 7.0

_SIZE = re.compile(r"(?<![\d.])(?:(\d{1,2})x)?(\d{1,4}(?:\.\d+)?)([bm])(?![a-z\d])", re.IGNORECASE)


def billions_in(name: str) -> float | None:
    """The size in a name such as qwen3:8b, SmolLM2-360M or mixtral-8x7b."""
    sizes = [
        int(experts or 1) * float(number) / (1000 if unit in "mM" else 1)
        for experts, number, unit in _SIZE.findall(name)
    ]
    # The largest, because a name may also give the active parameters (A3B) or a context length (1M).
    return max(sizes) if sizes and max(sizes) >= 0.05 else None


def is_small(name: str) -> bool:
    return (billions_in(name) or CAPABLE_BILLIONS) < CAPABLE_BILLIONS
