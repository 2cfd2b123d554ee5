"""Who is at the table, and what each may see and do."""

from typing import Literal, NamedTuple, get_args

from engine.game import Mover, Options, Side
from narrator.kit.verbs import Access

_RANKS = get_args(Access)


class Seat(NamedTuple):
    """The host runs the program, and may do anything. An onlooker only looks, and may use the X-card."""

    role: Literal["onlooker", "player", "gm", "host"]
    character: str = ""  # The one that a player runs. With none, they run them all.
    in_browser: bool = False  # A page draws how things stand for itself, and may not touch the endpoint.

    def may_use(self, access: Access) -> bool:
        return _RANKS.index("anyone" if self.role == "onlooker" else self.role) >= _RANKS.index(access)

    def side(self, options: Options) -> Side:
        """When the engine is the GM, nobody sits behind the screen."""
        return "gm" if options.gm == "human" and self.may_use("gm") else "player"

    def may_move(self, mover: Mover, names: list[str]) -> bool:
        if self.role == "host" or mover == "crew":
            return self.may_use("player")
        if mover == "gm":
            return self.role == "gm"
        return self.role == "player" and self.character in ("", names[mover])


HOST = Seat("host")
