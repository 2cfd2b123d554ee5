"""Where every card, die and table pick comes from: a script first, then the seed."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from engine.cards import Card
from engine.refusal import PrivateRefusal, Refusal
from engine.values import Value

T = TypeVar("T")


class Position(Value, omit_defaults=True):
    """How far each stream has run, and what is left of the scripts. Saved with each turn, so undo rewinds it."""

    streams: dict[str, int] = {}
    deck: tuple[Card, ...] = ()
    dice: tuple[int, ...] = ()


class Chance:
    """Named streams are independent: a pick on `content` or `bots` never shifts `deck` or `dice`."""

    def __init__(self, seed: int, position: Position | None = None) -> None:
        position = position or Position()
        self.seed = seed
        self._streams = dict(position.streams)
        self._deck = list(position.deck)
        self._dice = list(position.dice)

    @property
    def position(self) -> Position:
        return Position(streams=dict(self._streams), deck=tuple(self._deck), dice=tuple(self._dice))

    @property
    def has_scripted_card(self) -> bool:
        return bool(self._deck)

    def below(self, bound: int, stream: str = "content") -> int:
        # A hash rather than `random`, whose methods may change between Python versions.
        step = self._streams.get(stream, 0)
        self._streams[stream] = step + 1
        digest = blake2b(f"{self.seed}/{stream}/{step}".encode(), digest_size=16).digest()
        return int.from_bytes(digest, "big") % bound

    def pick(self, choices: Sequence[T], stream: str = "content") -> T:
        return choices[self.below(len(choices), stream)]

    def sample(self, choices: Sequence[T], count: int, stream: str = "content") -> list[T]:
        rest = list(choices)
        return [rest.pop(self.below(len(rest), stream)) for _ in range(count)]

    def card(self, deck: Sequence[Card]) -> Card:
        if not self._deck:
            return self.pick(deck, "deck")
        if self._deck[0] not in deck:
            raise PrivateRefusal(
                f"The next card of --deck is {self._deck[0]}, which is not in the deck now. "
                "Quit, then give `narrator resume` a new --deck (an empty one hands over to the seed)."
            )
        return self._deck.pop(0)

    def roll(self, dice: int) -> tuple[int, ...]:
        return tuple(self._dice.pop(0) if self._dice else self.below(6, "dice") + 1 for _ in range(dice))


class Unrolled(Refusal):
    def __init__(self, dice: int, *, again: bool) -> None:
        example = " ".join("654321"[die % 6] for die in range(dice))
        word = "then" if again else "rolled"
        super().__init__(f'Roll {_dice(dice)} and add the faces to the end of the command, as in "{word} {example}".')
        self.dice = dice


class TableChance(Chance):
    """Real dice: each roll that the rules call for takes the next faces that the table typed."""

    def __init__(self, seed: int, position: Position, rolls: Sequence[Sequence[int]]) -> None:
        super().__init__(seed, position)
        self._rolls, self._typed = list(rolls), bool(rolls)

    def roll(self, dice: int) -> tuple[int, ...]:
        if not self._rolls:
            if len(self._dice) >= dice:
                return super().roll(dice)
            raise Unrolled(dice, again=self._typed)
        if len(faces := tuple(self._rolls.pop(0))) != dice:
            raise Refusal(f"This roll takes {_dice(dice)}, and you gave {len(faces)}. Count them and type them again.")
        return faces

    def check_all_used(self) -> None:
        if self._rolls:
            raise Refusal("This move calls for fewer rolls than you gave. Leave out the faces that it does not need.")


def _dice(count: int) -> str:
    return "1 die" if count == 1 else f"{count} dice"
