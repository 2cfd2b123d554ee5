"""What a run of `auto` is, and the games that follow from it."""

from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from pydantic import BaseModel, Field

from engine.chance import Chance, Position
from engine.game import MAX_CREW, Command, Options
from engine.keys import TITLE
from engine.refusal import Refusal
from engine.values import Value
from narrator.front.batch.sim import MAX_MOVES, game_seed
from narrator.games.catalogue import GAMES
from narrator.kit.creation import MAX_PREMISE, Setup
from narrator.story.voice import Voice

MAX_LOGS = 1_000_000
# A campaign does not take a job or case that it had this recently, if a few tries can find another.
_REMEMBERED, _TRIES = 12, 20


class Run(BaseModel, frozen=True, extra="forbid", defer_build=True):
    """The contents of run.json. It holds no address or key: a re-run takes its endpoint from the settings."""

    game: str
    seed: int
    start: Annotated[int, Field(ge=1, le=MAX_LOGS)] = 1
    count: Annotated[int, Field(ge=1, le=MAX_LOGS)] = 10
    format: Literal["md", "html", "txt", "lonelog", "json", "jsonl"] = "md"
    story_only: bool = False
    campaign: bool = False
    premise: Annotated[str, Field(max_length=MAX_PREMISE)] = ""
    scenario: dict[str, Any] | None = None  # From a file or from the premise, so that neither is needed again.
    understood: str = ""  # What was made of the premise.
    history: bool = False  # A campaign of the first release had none, and played other games.
    crew: Annotated[int, Field(ge=1, le=MAX_CREW)] | None = None
    sheets: tuple[str, ...] = ()
    difficulty: Literal["easy", "standard", "hard"] = "standard"
    rules: Literal["house", "written"] = "house"
    voice: Voice = Voice()
    offline: bool = False
    model: str = ""

    @property
    def numbers(self) -> range:
        return range(self.start, self.start + self.count)

    @property
    def options(self) -> Options:
        return Options(difficulty=self.difficulty, rules=self.rules)


class Deal(Value):
    """All that one game starts from. It depends only on the run's options, its seed and the game's number."""

    number: int
    seed: int
    temperament: str
    opening: Command
    position: Position

    def luck(self, move: int) -> Chance:
        """The bot's own chance. It starts afresh at each move, so a game that was stopped goes on as it would have."""
        return Chance(game_seed(self.seed, move))


def deals(run: Run, numbers: Iterable[int]) -> Iterator[Deal]:
    """`numbers` must rise."""
    if not run.campaign:
        return (_deal(run, number, game_seed(run.seed, number)) for number in numbers)
    campaign = _campaign(run)
    return (next(deal for deal in campaign if deal.number == number) for number in numbers)


def _deal(run: Run, number: int, seed: int, opening: Command | None = None) -> Deal:
    logs, chance = GAMES[run.game]().features().logs, Chance(seed)
    temperaments = list(logs.temperaments)
    temperament = temperaments[(run.seed + (0 if run.campaign else number)) % len(temperaments)]
    game = GAMES[run.game]()
    scenario = run.scenario and msgspec.convert(run.scenario, game.features().scenarios.shape)
    setup = Setup(run.options, tuple(map(Path, run.sheets)), run.crew, scenario)
    if opening is None:
        opening = game.opening(setup, chance, None) if run.sheets else logs.recruit(setup, chance)
    elif scenario:
        opening = opening.but(scenario=scenario)
    return Deal(number, seed, temperament, opening.but(straight=run.voice.is_straight), chance.position)


def _campaign(run: Run) -> Iterator[Deal]:
    """Each game is first played by the rules alone, which is quick, to learn who starts the next."""
    game, logs = GAMES[run.game](), GAMES[run.game]().features().logs
    recent: deque[str] = deque(maxlen=_REMEMBERED)
    opening = None
    for number in range(1, 2 * MAX_LOGS):
        for attempt in range(1 if run.scenario else _TRIES):
            deal = _deal(run, number, game_seed(run.seed, number) + attempt, opening)
            chance = Chance(deal.seed, deal.position)
            decision = game.rules.decide(game.rules.initial, deal.opening, chance, game.tables())
            title = next(text.words for text in decision.texts if text.key == TITLE)
            if title not in recent:
                break
        recent.append(title)
        yield deal
        state, moves = decision.state, 0
        while command := next_move(run, deal, state, moves):
            state, moves = game.rules.decide(state, command, chance, game.tables()).state, moves + 1
        opening = logs.sequel(state)


def next_move(run: Run, deal: Deal, state: Any, moves: int) -> Command | None:
    if moves > MAX_MOVES:
        raise Refusal(f"The bot cannot finish game {deal.number} under these rules. Try other options.")
    return GAMES[run.game]().features().logs.temperaments[deal.temperament](state, deal.luck(moves))
