"""One game, played by a bot through a session and written out as a log."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.refusal import Refusal
from narrator import commands
from narrator.batch.folder import Listing
from narrator.batch.plan import Deal, Run, next_move
from narrator.export import phrases
from narrator.export.formats import SUFFIXES, written
from narrator.export.protocol import load_logs
from narrator.export.story import LABEL, Label, label_of
from narrator.games import load_game
from narrator.session import Opening, Session
from narrator.store.save import Save
from narrator.store.texts import LINE
from narrator.telling.sentences import split
from narrator.text import excerpt, listing

if TYPE_CHECKING:
    from narrator.batch.gate import Gate

# With its number, a file's stem has to do for a session's name.
_MAX_SLUG = 42


class Log(NamedTuple):
    listing: Listing
    text: str


def write_log(run: Run, deal: Deal, gate: "Gate | None" = None, unfinished: Path | None = None) -> Log:
    with played(run, deal, gate, unfinished) as session:
        label, turns = label_of(session), session.timeline.turns()
        opening = next(turns)
        stem = f"{deal.number:04}-{_slug(label.title)}"
        briefing = session.texts.passage(opening.id)
        entry = Listing(
            number=deal.number,
            file=stem + SUFFIXES[run.format],
            title=label.title,
            result=session.game.rules.result(session.state) or "",
            cast=listing(member.name for member in load_logs(run.game).cast(opening) if member.played),
            teaser=excerpt(split(briefing.words)[0], 240) if briefing else "",
            fallbacks=label.fallbacks,
            unusable=label.unusable,
        )
        # A JSON export takes the session's name from here.
        session.save.path = Path(f"{stem}.sqlite")
        return Log(entry, written(session, run.format, mechanics=not run.story_only))


def played(run: Run, deal: Deal, gate: "Gate | None" = None, unfinished: Path | None = None) -> Session[Any]:
    """The finished game. With a path it is saved as it goes, and taken up from there after a stop."""
    session = _session(run, deal, gate, unfinished)
    try:
        _play(run, deal, session, gate)
        _label(run, deal, session, gate)
    except BaseException:
        session.close()
        raise
    return session


def _session(run: Run, deal: Deal, gate: "Gate | None", path: Path | None) -> Session[Any]:
    storyteller = gate.storyteller if gate else None
    if path and path.exists():
        # It is only a head start, so one that is damaged, or from another run, is played again.
        with suppress(Refusal), Save.open(path, to_play=False) as save:
            if (save.setting("game"), save.setting("seed")) == (run.game, deal.seed):
                return Session.open(path, storyteller)
        path.unlink()
    return Session.start(
        Opening(load_game(run.game), deal.opening, deal.seed, run.options, deal.position, run.voice), path, storyteller
    )


def _play(run: Run, deal: Deal, session: Session[Any], gate: "Gate | None") -> None:
    logs = load_logs(run.game)
    rows = list(session.timeline.tree.forward())
    said = " ".join(session.texts.of_turn(row.id, LINE) for row in rows)
    owed, failed = [session.timeline.turn(row) for row in rows if row.owed], list[int]()
    while True:
        for turn in owed:
            if gate:
                gate.tell(session, turn, failed)
            else:
                list(session.tell(turn))
        moves = session.head.depth
        if not (command := next_move(run, deal, session.state, moves)):
            return
        if words := logs.declare(session.scene, command, deal.luck(moves), said):
            command, said = command.model_copy(update={"words": words}), f"{said} {words}"
        session.play(command, commands.spell(session, command))
        owed = [session.head] if session.owed() else []


def _label(run: Run, deal: Deal, session: Session[Any], gate: "Gate | None") -> None:
    names = load_logs(run.game).names(session.scene)
    fallbacks, plain = label_of(session).fallbacks, 0
    if gate:
        passages = (session.texts.passage(row.id) for row in session.timeline.tree.forward())
        plain = sum(passage.author == "builtin" for passage in passages if passage)
    label = Label(
        title=phrases.title(run.game, run.seed, deal.number, names),
        temperament=deal.temperament,
        premise=deal.remark,
        afterword=phrases.phrase(run.game, session.game.rules.result(session.state) or "", deal.luck(-1), **names),
        model=run.model if gate else "",
        fallbacks=fallbacks,
        unusable=max(0, plain - fallbacks),
    )
    session.save.set(LABEL, label.model_dump(exclude_defaults=True))


def _slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.lower().replace("'", "")).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z0-9]+", plain))
    return (slug if len(slug) <= _MAX_SLUG else slug[: _MAX_SLUG + 1].rpartition("-")[0]) or "log"
