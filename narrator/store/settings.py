"""What a save holds beside its turns. None of it rewinds."""

from pydantic import BaseModel

from engine.game import Options
from narrator.voice import Voice


class SessionSettings(BaseModel, defer_build=True):
    game: str
    seed: int
    options: Options
    voice: Voice = Voice()
    taught: list[str] = []
    usage: dict[str, int] = {}
    branch: str = ""
    branches: dict[str, int] = {}
    companions: list[str] = []
    stand_ins: dict[str, str] = {}
    erased: list[str] = []
    improv: tuple[int, dict[str, list[str]]] = (0, {})
