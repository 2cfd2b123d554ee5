"""Playing cards, written as rank and suit (`10H`) or `JK`."""

Card = str

JOKER: Card = "JK"
FACE_DOWN: Card = "??"  # A real card that nobody has named.
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "C", "D", "H")
SAME_COLOUR = {"S": "C", "C": "S", "D": "H", "H": "D"}
FULL_DECK: tuple[Card, ...] = (*(rank + suit for suit in SUITS for rank in RANKS), JOKER, JOKER)


def suit_of(card: Card) -> str | None:
    return None if card in (JOKER, FACE_DOWN) else card[-1]


def without(pile: tuple[Card, ...], *cards: Card) -> tuple[Card, ...]:
    """The pile less one of each card, so that one joker can leave while the other stays. A card may lie face down."""
    rest = list(pile)
    for card in cards:
        rest.remove(card if card in rest else FACE_DOWN)
    return tuple(rest)
