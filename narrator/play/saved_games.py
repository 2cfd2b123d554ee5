"""What is in the sessions folder."""

from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from engine.keys import TITLE
from engine.refusal import Refusal
from narrator.kit.game import Games
from narrator.play.session import Session
from narrator.store.folder import SUFFIX, files_in


class Summary(NamedTuple):
    path: Path
    game: str
    title: str
    turns: int
    result: str | None
    played: datetime

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def standing(self) -> str:
        return self.result or "under way"


def summaries(folder: Path, games: Games) -> Iterator[Summary | Refusal]:
    """The most recently played first. A file that will not open gives its reason, and hides no other."""
    for path in files_in(folder):
        try:
            with Session.open(path, games, to_play=False) as session:
                if path.suffix != SUFFIX:
                    raise Refusal(f"{path} is a save under another name. Give it the ending {SUFFIX} to play it.")
                result, title = session.game.rules.result(session.state), session.head.words.get(TITLE, "")
                played = datetime.fromtimestamp(path.stat().st_mtime)
                summary = Summary(path, session.game.name, title, session.head.depth, result, played)
        except Refusal as refusal:
            yield refusal
        else:
            yield summary
