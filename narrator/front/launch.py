"""From the command line to a running loop."""

import sys
from contextlib import ExitStack
from typing import Any, NamedTuple, Self

from engine.chance import Chance, Position
from engine.refusal import Refusal
from engine.values import Value
from narrator.base import meaning
from narrator.base.settings import Endpoint, is_configured, sessions_folder
from narrator.base.text import excerpt
from narrator.front import json_lines
from narrator.front.console import Console
from narrator.front.own_tables import warn_of_broken
from narrator.front.repl import Repl
from narrator.games.catalogue import GAMES, TITLES
from narrator.kit.creation import MAX_PREMISE, Setup
from narrator.kit.game import Game
from narrator.kit.screen import GAP, hint, line
from narrator.play import companions
from narrator.play.saved_games import Summary, summaries
from narrator.play.session import Opening, Session, teller_at
from narrator.play.table import Table
from narrator.store import folder
from narrator.story.voice import Voice, topics

_NOTHING = ("none", "no", "n", "surprise me")


class Wishes(NamedTuple):
    """What the player asked of a new session, beside the rules and the crew."""

    seed: int
    name: str | None = None
    script: Position = Position()
    voice: Voice = Voice()
    companions: bool = False
    premise: str | None = None


def endpoint_from(flags: dict[str, Any]) -> Endpoint | None:
    named = flags.get("base_url"), flags.get("model")
    if flags.get("offline") or not (any(named) or is_configured()):
        return None
    from narrator.base.config import load_endpoint

    return load_endpoint(*named)


class Launch(Value):
    endpoint: Endpoint | None
    console: Console
    as_json: bool

    @classmethod
    def from_flags(cls, flags: dict[str, Any]) -> Self:
        endpoint = endpoint_from(flags)
        as_json, plain = flags.get("as_json", False), flags.get("plain", False)
        if as_json or plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
            return cls(endpoint, Console(spoken=plain), as_json)
        from narrator.front.terminal import Terminal

        return cls(endpoint, Terminal(), as_json)

    def start(self, name_of_game: str, setup: Setup, wishes: Wishes) -> None:
        saves, voice = sessions_folder(), wishes.voice
        path = None if wishes.name is None else folder.check_free(folder.path_for(saves, wishes.name))
        game, chance = GAMES[name_of_game](), Chance(wishes.seed, wishes.script)
        asking = self.console.at_terminal and not (self.as_json or setup.crew or setup.sheets)
        if wishes.premise is not None:
            setup = setup._replace(scenario=self._scenario(game, wishes.premise, voice))
        command = game.opening(setup, chance, self.console if asking else None)
        if asking and not voice.lines:
            answer = self.console.question("Any topics to keep out of the story?", "none")
            voice = voice.but(lines=() if answer.lower() in _NOTHING else topics([answer]))
        if asking and not setup.scenario and (setup.case or (game.name, setup.options.gm) != ("lacuna", "human")):
            answer = self.console.question("An idea of your own for the story, in a line?", "surprise me")
            if answer.lower() not in _NOTHING:
                command = command.but(scenario=self._scenario(game, excerpt(answer, MAX_PREMISE), voice))
        self.console.show([GAP] if asking else [])
        opening = Opening(game.name, command, wishes.seed, setup.options, chance.position, voice)
        with Session.start(
            opening, GAMES, path or folder.unused_path(saves, game.name), teller_at(self.endpoint)
        ) as session:
            if wishes.companions:
                companions.hand_over(session, None)
            self._run(session, resumed=False)

    def _scenario(self, game: Game[Any], premise: str, voice: Voice) -> Any:
        from narrator.play.scenarios import from_premise

        return from_premise(game, premise, self.endpoint, voice, self._say)

    def _say(self, text: str) -> None:
        """Under --json, standard output is only for replies."""
        if self.as_json:
            self.console.warn(text)
        else:
            self.console.show([hint(text)])

    def resume(self, name: str | None, scripts: dict[str, Any]) -> None:
        if name is not None:
            path = folder.existing_path(sessions_folder(), name)
        elif latest := self._latest():
            path = latest.path
        else:
            raise Refusal("There is no session to resume. Run `narrator` to start one.")
        with Session.open(path, GAMES, teller_at(self.endpoint)) as session:
            session.position = session.position.but(**scripts)
            self._run(session, resumed=True)

    def welcome(self, seed: int) -> None:
        """For someone who typed no command at all."""
        console = self.console
        if latest := self._latest():
            console.show([line(f"Your last game: {latest.name}, {latest.title} ({latest.standing}).")])
            if self._choose("Continue it, or start a new one?", {"continue": "yes", "new": "no"}) == "continue":
                return self.resume(latest.name, {})
        console.show([line(f"{n} {title}", indent=2) for n, title in enumerate(TITLES.values(), 1)])
        game = self._choose("Which game?", {name: str(n) for n, name in enumerate(TITLES, 1)})
        if not self.endpoint:
            console.show([hint("The built-in storyteller will narrate. `narrator setup` connects a model."), GAP])
        return self.start(game, Setup(), Wishes(seed))

    def _choose(self, question: str, choices: dict[str, str]) -> str:
        """A choice by the start of its name or of its other name; the first, for Enter."""
        while True:
            answer = self.console.question(question, next(iter(choices))).lower()
            for name, other in choices.items():
                if name.startswith(answer) or answer.startswith(name) or other.startswith(answer):
                    return name
            self.console.warn(f"Answer {' or '.join(choices)}.")

    def _latest(self) -> Summary | None:
        for found in summaries(sessions_folder(), GAMES):
            if isinstance(found, Summary):
                return found
            self.console.warn(str(found))
        return None

    def _run(self, session: Session[Any], *, resumed: bool) -> None:
        if warning := session.voice.unchecked:
            self.console.warn(warning)
        warn_of_broken(session.game.name)
        with ExitStack() as stack:
            if session.game.compares_meanings and meaning.is_on():
                session.comparer = stack.enter_context(meaning.Meaning(self.console.warn)).likeness
            if self.as_json:
                json_lines.run(Table(session), resumed=resumed)
            else:
                table = Table(session, "terminal" if self.console.at_terminal else "pipe")
                Repl(table, self.console).run(resumed=resumed)
