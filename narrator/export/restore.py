"""From a JSON export to a save. Every branch is folded and audited in memory before a file appears."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from pydantic import ValidationError

from engine.chance import Position
from engine.refusal import Refusal
from narrator.base.slips import first_slip, stored_slip
from narrator.base.text import excerpt, fill
from narrator.export import json_input
from narrator.export.document import Document, Fields, HiddenTurn, Sealed, TextRow, TurnRow
from narrator.export.story import story_of
from narrator.kit.game import Games
from narrator.play.session import Session
from narrator.play.timeline import event_reader
from narrator.store.folder import check_free, path_for
from narrator.store.save import Save
from narrator.store.texts import PASSAGE, REQUEST

# A table's words may point at other texts, three deep, so their size multiplies.
MAX_SLOTS = 12
# Even an empty text takes time to look up.
_LEAST_SIZE = 100
# Moving between branches rewrites the path. This is far more of that than any session has seen.
MAX_STEPS = 2_000_000
_EXCHANGE = {"since": int, "asked": str, "told": str}


def import_file(file: Path, folder: Path, games: Games, name: str | None = None) -> Path:
    try:
        document, sealed = json_input.parsed(json_input.read_file(file))
        path = check_free(path_for(folder, document.name if name is None else name))
        Save.create(path, lambda save: restore(save, games, document, sealed)).close()
    except ValueError as error:
        raise Refusal(f"{file} cannot be imported: {error}. Nothing was saved.") from error
    return path


def restore(save: Save, games: Games, document: Document, sealed: Sealed) -> None:
    """Fill an empty save, or raise ValueError."""
    if document.game not in games:
        raise ValueError(f'it holds a game, "{excerpt(document.game)}", that this release does not have')
    texts = [*document.texts, *sealed.texts]
    _check_tree(document, sealed)
    _check_texts(document.turns, texts)
    for key, value in (document.settings | sealed.settings | {"game": document.game, "seed": sealed.seed}).items():
        save.set(key, value)
    with _blamed("a setting"):
        session: Session[Any] = Session(save, games)
    with save.writing() as db:
        db.conn.executemany(
            "insert into texts (id, turn, chapter, key, words, author) "
            "values (:id, :turn, :chapter, :key, :words, :author)",
            map(vars, texts),
        )
        _replay(session, document.turns, sealed.turns)
        session.timeline.tree.point_at(document.head)
        db.conn.executemany(
            "update turns set at = :at, owed = :owed, passage = :passage, visited = :visited where id = :id",
            map(vars, document.turns),
        )
    with _blamed("the session"):
        session.go_to(document.head)
        session.view()
        session.legal()
        session.game.recap(session.scene)
        story_of(session)


def _replay(session: Session[Any], rows: list[TurnRow], hidden: list[HiddenTurn]) -> None:
    timeline, game = session.timeline, session.game
    reader, moment = event_reader(game.rules.events), timeline.moment(None)
    for row, rest in zip(rows, hidden, strict=True):
        if row.parent and row.parent != row.id - 1:
            timeline.tree.point_at(row.parent)
            moment = timeline.moment(row.parent)
            if timeline.save.db.conn.total_changes > MAX_STEPS:
                raise ValueError("it moves between branches more than the limit allows")
        with _blamed(f"turn {row.id}"):
            events = reader.decode(json.dumps(_joined(row.events, rest)))
            turn, moment = timeline.append(moment, events, [], msgspec.convert(rest.chance, Position))
            game.rules.audit(turn.state)
            if turn.chapter != row.chapter:
                raise ValueError("it is filed under the wrong chapter")
            # The audit knows the rules. These find words that are missing and numbers that point at nothing.
            session.report(turn)
            session.beat(turn)
            game.rules.view(turn.state, turn.words, "gm")


def _joined(shown: list[Fields], hidden: HiddenTurn) -> list[Fields]:
    if len(shown) != sum(event.shown for event in hidden.events):
        raise ValueError("an event has been added or removed")
    listed = iter(shown)
    return [(next(listed) if event.shown else {}) | event.fields for event in hidden.events]


def _check_tree(document: Document, sealed: Sealed) -> None:
    turns = document.turns
    if len(turns) != len(sealed.turns):
        raise ValueError(f"it lists {len(turns):,} turns and its sealed field {len(sealed.turns):,}")
    if document.head > len(turns):
        raise ValueError(f"it points at turn {document.head}, which is not there")
    for number, turn in enumerate(turns, 1):
        if turn.id != number:
            raise ValueError(f"turn {turn.id} is listed where turn {number} should be")
        if (turn.parent is None) != (number == 1) or (turn.parent or 0) >= number:
            raise ValueError(f"turn {number} does not follow an earlier turn")
        if turn.visited and (turn.visited > len(turns) or turns[turn.visited - 1].parent != number):
            raise ValueError(f"turn {number} would redo a turn that does not follow it")


def _check_texts(turns: list[TurnRow], texts: list[TextRow]) -> None:
    if len({text.id for text in texts}) < len(texts):
        raise ValueError("two texts have the same id")
    sizes = _plain_entities(texts)
    for text in texts:
        if text.turn > len(turns) or text.chapter != turns[text.turn - 1].chapter:
            raise ValueError(f"text {text.id} belongs to no turn of its chapter")
        if text.author == "table" and text.words.count("{") > MAX_SLOTS and not _is_a_list(text, sizes):
            raise ValueError(f"text {text.id} is over the limit of {MAX_SLOTS} slots")
        if text.key == REQUEST and text.words and not _is_exchange(text.words):
            raise ValueError(f"text {text.id} is not the record of a request")
    tellings = {text.id: text.turn for text in texts if text.key == PASSAGE}
    for turn in turns:
        if turn.passage and tellings.get(turn.passage) != turn.id:
            raise ValueError(f"the passage of turn {turn.id} is missing")


def _plain_entities(texts: list[TextRow]) -> dict[tuple[int, str], int]:
    """The longest that each of the world's texts has been, by chapter and key, if it never pointed at another."""
    sizes: dict[tuple[int, str], int] = {}
    nested = {(text.chapter, text.key) for text in texts if text.author == "table" and "{" in text.words}
    for text in texts:
        if text.key.startswith("entity.") and (at := (text.chapter, text.key)) not in nested:
            sizes[at] = max(sizes.get(at, _LEAST_SIZE), len(text.words))
    return sizes


def _is_a_list(text: TextRow, sizes: dict[tuple[int, str], int]) -> bool:
    """One passage may name any number of people or plans. They do not multiply, so only their length counts."""
    named: list[int | None] = []
    fill(text.words, lambda key: named.append(sizes.get((text.chapter, key))))
    return named.count(None) <= MAX_SLOTS and sum(filter(None, named)) <= json_input.MAX_TEXT


def _is_exchange(words: str) -> bool:
    try:
        return {key: type(value) for key, value in json.loads(words).items()}.items() >= _EXCHANGE.items()
    except (ValueError, AttributeError, RecursionError):
        return False


@contextmanager
def _blamed(subject: str) -> Iterator[None]:
    """Games trust their own events, so made-up ones can fail in any of these ways."""
    try:
        yield
    except ValidationError as error:
        raise ValueError(f"{subject} is malformed ({first_slip(error)})") from error
    except msgspec.ValidationError as error:
        raise ValueError(f"{subject} is malformed ({stored_slip(error)})") from error
    except (ValueError, Refusal) as error:
        cause = "it takes something from where it is not" if "not in" in str(error) else excerpt(str(error), 90)
        raise ValueError(f"{subject} breaks the game's rules ({cause})") from error
    except (LookupError, TypeError, AttributeError, AssertionError, ArithmeticError, StopIteration) as error:
        raise ValueError(f"{subject} refers to something that the game does not hold") from error
