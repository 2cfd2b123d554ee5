"""One game, played by a bot at a table and written out as a log."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.refusal import Refusal
from narrator.base.sentences import split
from narrator.base.text import excerpt, listing
from narrator.export.formats import SUFFIXES, written
from narrator.export.story import LABEL, Label, label_of
from narrator.front.batch.folder import Listing
from narrator.front.batch.plan import Deal, Run, next_move
from narrator.games.catalogue import GAMES
from narrator.kit import logs
from narrator.kit.turn import Turn
from narrator.play.outputs import unrefused
from narrator.play.seats import HOST
from narrator.play.session import Opening, Session
from narrator.play.table import Outputs, Table
from narrator.store.save import Save
from narrator.store.texts import LINE

if TYPE_CHECKING:
    from narrator.front.batch.pacer import Pacer

# With its number, a file's stem has to do for a session's name.
_MAX_SLUG = 42


class Log(NamedTuple):
    listing: Listing
    text: str


def write_log(run: Run, deal: Deal, pacer: "Pacer | None" = None, unfinished: Path | None = None) -> Log:
    with played(run, deal, pacer, unfinished) as session:
        label, turns = label_of(session), session.timeline.turns()
        opening = next(turns)
        stem = f"{deal.number:04}-{_slug(label.title)}"
        briefing = session.texts.passage(opening.id)
        entry = Listing(
            number=deal.number,
            file=stem + SUFFIXES[run.format],
            title=label.title,
            result=session.game.rules.result(session.state) or "",
            cast=listing(member.name for member in session.game.features().logs.cast(opening) if member.played),
            teaser=excerpt(split(briefing.words)[0], 240) if briefing else "",
            fallbacks=label.fallbacks,
            unusable=label.unusable,
        )
        # A JSON export takes the session's name from here.
        session.save.path = Path(f"{stem}.sqlite")
        return Log(entry, written(session, run.format, mechanics=not run.story_only))


def played(run: Run, deal: Deal, pacer: "Pacer | None" = None, unfinished: Path | None = None) -> Session[Any]:
    """The finished game. With a path it is saved as it goes, and taken up from there after a stop."""
    session = _session(run, deal, pacer, unfinished)
    try:
        _play(run, deal, session, pacer)
        _label(run, deal, session, pacer)
    except BaseException:
        session.close()
        raise
    return session


def _session(run: Run, deal: Deal, pacer: "Pacer | None", path: Path | None) -> Session[Any]:
    model = pacer.model if pacer else None
    if path and path.exists():
        # It is only a head start, so one that is damaged, or from another run, is played again.
        with suppress(Refusal), Save.open(path, to_play=False) as save:
            if (save.setting("game"), save.setting("seed")) == (run.game, deal.seed):
                return Session.open(path, GAMES, model)
        path.unlink()
    return Session.start(
        Opening(run.game, deal.opening, deal.seed, run.options, deal.position, run.voice, bots_only=True),
        GAMES,
        path,
        model,
    )


def _play(run: Run, deal: Deal, session: Session[Any], pacer: "Pacer | None") -> None:
    logs = session.game.features().logs
    rows = list(session.timeline.tree.forward())
    said = " ".join(session.texts.of_turn(row.id, LINE) for row in rows)
    session.bots_only = True
    table, failed = Table(session), list[int]()

    def see_told(outputs: Outputs, turn: Turn[Any] | None = None) -> None:
        if pacer:
            pacer.tell(table, outputs, failed, turn)
        else:
            list(unrefused(outputs))

    for turn in [session.timeline.turn(row) for row in rows if row.owed]:
        see_told(table.retell(HOST, turn), turn)
    while command := next_move(run, deal, session.state, session.head.depth):
        words = logs.declare(session.scene, command, deal.luck(session.head.depth), said)
        said += f" {words}" * bool(words)
        see_told(table.submit(HOST, session.spell(command.but(words=words))))


def _label(run: Run, deal: Deal, session: Session[Any], pacer: "Pacer | None") -> None:
    names = session.game.features().logs.names(session.scene)
    straight = session.game.features().logs.is_straight(session.state)
    fallbacks, plain = label_of(session).fallbacks, 0
    if pacer:
        passages = (session.texts.passage(row.id) for row in session.timeline.tree.forward())
        plain = sum(passage.author == "builtin" for passage in passages if passage)
    label = Label(
        title=logs.title(run.game, run.seed, deal.number, names, straight=straight),
        temperament=deal.temperament,
        premise=run.understood,
        afterword=logs.phrase(
            run.game, session.game.rules.result(session.state) or "", deal.luck(-1), "", straight, **names
        ),
        model=run.model if pacer else "",
        fallbacks=fallbacks,
        unusable=max(0, plain - fallbacks),
    )
    session.save.set(LABEL, label.model_dump(exclude_defaults=True))


def _slug(title: str) -> str:
    plain = unicodedata.normalize("NFKD", title.lower().replace("'", "")).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z0-9]+", plain))
    return (slug if len(slug) <= _MAX_SLUG else slug[: _MAX_SLUG + 1].rpartition("-")[0]) or "log"
