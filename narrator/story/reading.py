"""Finding the prose in a reply as it arrives, whatever the model has dressed it in."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from narrator.base.markdown import is_heading, is_item, plain
from narrator.base.quotations import closed
from narrator.base.scripts import STOPS
from narrator.base.sentences import Splitter, ended, is_whole, whole_part
from narrator.base.text import clean
from narrator.story.checks import Fault

_COLON = r"[\])>]? ?[:\uff1a]"
_PLAYER = (
    "you|user|human|player(?: ?\\d)?|me|instruction|input|question|du|benutzer|nutzer|spieler|vous|toi|utilisateur"
    "|joueur|tú|tu|usted|usuario|jugador|você|usuário|jogador|utente|giocatore|jij|gebruiker|speler|ty|użytkownik|gracz"
    "|ты|вы|пользователь|игрок|你|您|用户|用戶|玩家|あなた|ユーザー|プレイヤー|당신|사용자|플레이어|आप|तुम|उपयोगकर्ता|खिलाड़ी"
    "|أنت|المستخدم|اللاعب"
)
_MODEL = "assistant|ai|model|bot|助手"
_TELLER = (
    "what happens(?: next)?|how it happens|narration|narrator|story(?:teller)?|gm|dm|game master|answer|response|result"
    "|erzähler|narrateur|narrador|narratore|verteller|рассказчик|旁白|叙述者|ナレーター|語り手|내레이터|कथावाचक|الراوي"
)
_OWN_LABEL = re.compile(rf"^[\[(<]?(?:{_TELLER}|{_MODEL}){_COLON} *", re.IGNORECASE)
_NEW_ANSWER = re.compile(rf"[\[(<]?(?:{_MODEL}){_COLON}", re.IGNORECASE)
# JSON, a call to a tool, or a fenced program.
_DATA = re.compile(
    r"""\{\s*(?:["']|\w+\s*:|\}?$)|^\[\s*(?:["'{\[\]]|$|[-\d.]+\s*[,\]])|^"\w+"\s*:|^(?:null|true|false)$"""
    r"|^<\??(?:xml|tool|function)|^\[TOOL_CALLS\]|^```(?!(?:text|txt|plaintext|markdown|md)?$)\w+$"
)
_WRAPPED = re.compile(r"(?<=[\w,])\n(?=[a-z])")
_MAY_WRAP = re.compile(r"[\w,]\n\Z")
_LOOSE_APOSTROPHE = re.compile(r"(?<=\w['’]) (?=s\b)")
_TITLE = re.compile(r"[A-Z][\w'’]*(?::? (?:[A-Z\d][\w'’]*|of|the|and|in|at|a)){0,6}")


class Read(NamedTuple):
    sentence: str
    fault: Fault | None = None


class Reader:
    """`player` is the name of the player's character. Nothing is read once `over` is set."""

    def __init__(self, language: str = "en", player: str = "") -> None:
        self.over = False
        self._language, self._splitter = language, Splitter(language)
        speakers = "|".join(filter(None, (_PLAYER, re.escape(player))))
        self._next_turn = re.compile(rf"(?:^|(?<=[{STOPS}]) )[\[(<]?(?:{speakers}){_COLON}", re.I | re.M)
        self._begun = False
        self._last = self._held = ""

    def feed(self, piece: str) -> Iterator[Read]:
        text = _WRAPPED.sub(" ", self._last + self._held + piece)[len(self._last) :]
        # Only the next letter shows whether a line was broken in the middle of a sentence.
        self._held = "\n" if _MAY_WRAP.search(self._last + text[-3:]) else ""
        text = text.removesuffix(self._held)
        self._last = (self._last + text)[-1:]
        for raw in self._splitter.feed(text):
            yield from self._read(raw)

    def rest(self, *, cut: bool) -> Iterator[Read]:
        for raw in self._splitter.feed(self._held):
            yield from self._read(raw)
        for raw in self._splitter.rest():
            yield from self._read(raw, cut=cut)

    def before_next_turn(self, text: str) -> str:
        """A reply up to where the model begins to speak for the player."""
        return self._next_turn.split(text.replace("*", ""), maxsplit=1)[0]

    def _read(self, raw: str, *, cut: bool = False) -> Iterator[Read]:
        if self.over:
            return
        text = clean(plain(raw))
        if _DATA.search(raw) or _DATA.search(text):
            self.over = True
            yield Read(raw, "markup")
        elif turn := self._next_turn.search(text) or (_NEW_ANSWER.match(text) if self._begun else None):
            # The model has gone on to write the rest of the conversation.
            yield from self._read(text[: turn.start()])
            self.over = True
            yield Read(text[turn.start() :].strip(), "puppet")
        elif text := _LOOSE_APOSTROPHE.sub("", _OWN_LABEL.sub("", text)):
            read = self._sentence(raw, text, cut=cut)
            self._begun |= read.fault is None
            yield read

    def _sentence(self, raw: str, text: str, *, cut: bool) -> Read:
        if cut:
            whole = whole_part(text, self._language)
            return Read(whole) if whole else Read(text, "half")
        is_title = is_heading(raw) or (_TITLE.fullmatch(text) and not is_item(raw))
        if text.startswith("|") or (is_title and not is_whole(text, self._language)):
            return Read(text, "markup")
        return Read(closed(ended(text) if is_item(raw) else text))
