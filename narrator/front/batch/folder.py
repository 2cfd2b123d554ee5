"""A run's folder: run.json, the logs and their index. A log is done when its file is there."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock, Timeout
from pydantic import BaseModel, ValidationError

from engine.refusal import Refusal
from narrator.base.files import MAX_CHARACTERS, write_whole
from narrator.base.slips import first_slip
from narrator.base.text import capital, counted
from narrator.export.formats import SUFFIXES
from narrator.front.batch.plan import Run
from narrator.games.catalogue import TITLES
from narrator.story.voice import Voice

RUN, INDEX = "run.json", "index.html"
# What the index says of each log, a line to a log, and the games that a stop cut short.
_CATALOGUE, _UNFINISHED = ".catalogue", ".unfinished"
_LOG = re.compile(r"(\d{4,7})-([a-z0-9-]+)(\.[a-z.]+)")
# What a re-run may change, since no game depends on it.
_FREE = ("start", "count", "offline", "model")


class Listing(BaseModel, frozen=True, defer_build=True):
    number: int
    file: str
    title: str
    result: str = ""
    cast: str = ""
    teaser: str = ""
    fallbacks: int = 0
    unusable: int = 0


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    @contextmanager
    def held(self) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.path / ".lock", blocking=False):
                yield
        except Timeout as error:
            raise Refusal(f"Another run is writing to {self.path}. Wait for it, or choose another --out.") from error

    def run_with(self, given: dict[str, Any], seed: int) -> Run:
        """The run that the folder holds, or a new one, with the options that were given."""
        if not (self.path / RUN).exists():
            if (self.path / INDEX).exists() or any(_LOG.fullmatch(file.name) for file in self.path.glob("[0-9]*")):
                raise Refusal(f"{self.path} has no {RUN}, and files that a run could overwrite. Choose another --out.")
            return Run.model_validate({"seed": seed} | given)
        saved = self._saved()
        for name, value in given.items():
            if name == "scenario" and value != saved.scenario:
                raise Refusal(f"{self.path} holds a run of another scenario. Leave out --scenario to finish it.")
            if name not in _FREE and value != (was := getattr(saved, name)):
                raise Refusal(
                    f"{self.path} holds a run whose {name.replace('_', '-')} is {_shown(was)}, not {_shown(value)}. "
                    "Keep to that to finish it, or choose another --out."
                )
        return saved.model_copy(update=given)

    def _saved(self) -> Run:
        with (self.path / RUN).open("rb") as file:
            text = file.read(MAX_CHARACTERS).decode("utf-8-sig", "replace")
        try:
            return Run.model_validate_json(text)
        except ValidationError as error:
            fault = first_slip(error)
            raise Refusal(f"{self.path / RUN} cannot be read ({fault}). Mend it, or choose another --out.") from error

    def record(self, run: Run) -> None:
        write_whole(self.path / RUN, [run.model_dump_json(indent=2), "\n"])

    def files(self, run: Run) -> dict[int, str]:
        names = (_LOG.fullmatch(file.name) for file in self.path.iterdir())
        return {int(name[1]): name[0] for name in names if name and name[3] == SUFFIXES[run.format]}

    def unfinished(self, number: int) -> Path:
        return self.path / _UNFINISHED / f"{number:04}" / "game.sqlite"

    def add(self, listing: Listing, text: str) -> None:
        # The line goes first, so that no log lacks one, and starts afresh, in case a kill cut off the last.
        with (self.path / _CATALOGUE).open("a", encoding="utf-8") as catalogue:
            catalogue.write("\n" + listing.model_dump_json(exclude_defaults=True))
        write_whole(self.path / listing.file, [text])
        shutil.rmtree(self.unfinished(listing.number).parent, ignore_errors=True)

    def listings(self, run: Run) -> Iterator[Listing]:
        """In order. A log copied in from another machine's folder is listed by its file's name."""
        with (self.path / _CATALOGUE).open("a+b") as catalogue:
            catalogue.seek(0)
            places, place = {}, 0
            for row in catalogue:
                with suppress(ValidationError):
                    places[Listing.model_validate_json(row).number] = place
                place += len(row)
            for number, file in sorted(self.files(run).items()):
                if number in places:
                    catalogue.seek(places[number])
                    yield Listing.model_validate_json(catalogue.readline()).model_copy(update={"file": file})
                else:
                    title = capital(file.partition("-")[2].partition(".")[0].replace("-", " "))
                    yield Listing(number=number, file=file, title=title)

    def finish(self, run: Run) -> None:
        from narrator.export.page import rendered

        title = f"A campaign in {counted(len(self.files(run)), 'log')}" if run.campaign else None
        page = rendered(
            "index",
            title=title or counted(len(self.files(run)), "log"),
            byline=f"{TITLES[run.game]}, seed {run.seed}",
            logs=self.listings(run),
        )
        write_whole(self.path / INDEX, page)
        with suppress(OSError):
            (self.path / _UNFINISHED).rmdir()


def _shown(value: object) -> str:
    if isinstance(value, Voice):
        return msgspec.json.encode(value.chosen).decode()
    if isinstance(value, bool):
        return "on" if value else "off"
    return "not set" if value in (None, "", ()) else ", ".join(value) if isinstance(value, tuple) else str(value)
