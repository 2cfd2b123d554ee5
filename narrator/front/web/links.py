"""The secret of each seat. They are kept beside the saves, and never in one, since saves get passed around."""

import secrets
from pathlib import Path
from typing import NamedTuple

import msgspec
from filelock import FileLock

from engine.refusal import PrivateRefusal
from narrator.base.files import write_whole
from narrator.play.seats import Seat

FILE = ".links.json"
HOST = Seat("host", in_browser=True)


class Chair(NamedTuple):
    """A seat with a link of its own."""

    id: str
    label: str
    about: str
    seat: Seat


HOST_CHAIR = Chair("host", "Host", "Runs the table, and may do anything. Keep this link to yourself.", HOST)


def chairs(names: list[str], *, human_gm: bool) -> list[Chair]:
    gm = Chair("gm", "GM", "Sees what is behind the screen, and makes the GM's moves.", Seat("gm", in_browser=True))
    players = [
        Chair(f"player-{place}", name, "Plays this character.", Seat("player", name, in_browser=True))
        for place, name in enumerate(names, 1)
    ]
    screen = Chair("screen", "Shared screen", "For everyone to watch.", Seat("onlooker", in_browser=True))
    return [HOST_CHAIR, *[gm] * human_gm, *players, screen]


class _Guests(msgspec.Struct):
    seed: int  # Another game may later be given the same name.
    secrets: dict[str, str] = {}


class _Kept(msgspec.Struct):
    host: str = ""
    open: str = ""  # The game that pages go back to after a restart.
    games: dict[str, _Guests] = {}


class Links:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        folder.mkdir(parents=True, exist_ok=True)
        self._kept = _Kept()
        self._change()

    @property
    def last_open(self) -> str:
        return self._kept.open

    def secret(self, chair: str, game: str = "") -> str:
        return self._kept.host if chair == "host" else self._kept.games[game].secrets[chair]

    def find(self, secret: str) -> tuple[str, str] | None:
        """The game and the chair that a secret is for. The host's is for any game."""
        known = [(self._kept.host, "", "host")]
        known += [(s, game, chair) for game, each in self._kept.games.items() for chair, s in each.secrets.items()]
        given = secret.encode(errors="replace")
        return next(((game, chair) for s, game, chair in known if secrets.compare_digest(s.encode(), given)), None)

    def seat(self, game: str, seed: int, seated: list[Chair]) -> None:
        old = self._kept.games.get(game)
        kept = old.secrets if old and old.seed == seed else {}
        guests = {chair.id: kept.get(chair.id) or _new_secret() for chair in seated if chair != HOST_CHAIR}
        self._change(open=game, games={game: _Guests(seed, guests)})

    def leave(self) -> None:
        self._change(open="")

    def renew(self, chair: str, game: str) -> None:
        if chair == "host":
            self._change(host=_new_secret())
        else:
            guests = self._kept.games[game]
            self._change(games={game: _Guests(guests.seed, guests.secrets | {chair: _new_secret()})})

    def _change(self, games: dict[str, _Guests] | None = None, **fields: str) -> None:
        """It reads first, as a second server may share the file."""
        with FileLock(self._path.with_suffix(".lock")):
            try:
                kept = msgspec.json.decode(self._path.read_bytes(), type=_Kept)
            except FileNotFoundError:
                kept = self._kept
            except msgspec.DecodeError as error:
                raise PrivateRefusal(f"{self._path} is damaged. Delete it, and every seat gets a new link.") from error
            kept = msgspec.structs.replace(kept, games=kept.games | (games or {}), **fields)
            kept.host = kept.host or _new_secret()
            write_whole(self._path, [msgspec.json.encode(kept).decode()], mode=0o600)
            self._kept = kept


def _new_secret() -> str:
    # Hex, because a chat program may drop a dash or an underscore from the end of a link.
    return secrets.token_hex(16)
