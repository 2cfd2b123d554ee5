"""The keys that story words are filed under. Each is spelt once, and saves and users' tables hold the spelling."""

from collections.abc import Mapping
from typing import NewType, Self

Key = NewType("Key", str)
# Story words as they stand in the current chapter. Views show them; no rule reads them.
Words = Mapping[Key, str]

TITLE = Key("title")
BRACE = Key("_brace")  # It always reads as an opening brace.


class Keys:
    """The keys of one numbered thing. In a subclass Cost, a part called price gives `cost.3.price`."""

    _prefix: str

    def __init__(self, number: int) -> None:
        self.number, self.stem = number, f"{self._prefix}{number}"

    def __init_subclass__(cls) -> None:
        cls._prefix = f"{cls.__name__.lower()}."

    @classmethod
    def of(cls, key: Key) -> Self | None:
        """The thing of this kind that a key belongs to."""
        return cls(int(key.split(".")[1])) if key.startswith(cls._prefix) else None


class Part:
    def __set_name__(self, owner: type[Keys], name: str) -> None:
        self._name = name

    def __get__(self, keys: Keys, owner: type[Keys]) -> Key:
        return Key(f"{keys.stem}.{self._name}")


def slot(key: Key) -> str:
    """What stands for another text inside a table's words."""
    return f"{{{key}}}"


def as_text(words: str) -> str:
    """Somebody's own words, made safe to stand in a table's: a brace in them opens no slot."""
    return words.replace("{", slot(BRACE))
