"""Removing a model's thinking and turn markers from its text, even when a marker is split between pieces."""

import re

from narrator.llm.markers import MARKER, is_token_begun, kind_of, undecided

# How thinking begins when the chat template has opened its tag. The first two are channel names left bare.
_MUSING = re.compile(
    r"(?-i:analysis[A-Z]|thought\n)|\W*(thinking process|here are my reasoning steps|here's a thinking process)"
    r"|(okay|ok|alright|hmm+|first|so)\b[,.]? (so,? )?(let me|let's (see|tackle|break)|i need to|i should|we need to)"
    r"|we (need to|are asked to|must) (write|produce|narrate|describe|respond|answer|output|continue)"
    r"|[^\"“\n]{0,80}\bthe user('s)? (wants|asks|asked|is|has|said|says|request|message)|.{0,8}用户",
    re.IGNORECASE,
)


def is_musing(text: str) -> bool:
    """Whether a text with no marker in it opens as a model's thinking does."""
    return bool(_MUSING.match(text))


class ThinkingFilter:
    def __init__(self) -> None:
        self.thought = False
        self.closed = False  # Whether a marker has ended the thinking.
        self.restarts = 0  # How often a closing marker alone showed that the text so far was thinking.
        self.ended = False
        self.overrun = 0  # Characters after the end of the turn.
        self.leaked = False
        self._inside = False
        self._final = False
        self._held = ""
        self._kept: list[str] = []
        self._given = 0

    def feed(self, piece: str) -> str:
        """The text that is new since the last piece, or since a restart."""
        text = self._held + piece
        end = undecided(text)
        self._held = text[end:]
        return self._read(text[:end])

    def flush(self) -> str:
        """What was held back as the start of a marker that never came."""
        held, self._held = self._held, ""
        return self._read("" if is_token_begun(held) else held)

    @property
    def text(self) -> str:
        """Everything that is not known to be thinking."""
        return "".join(self._kept).strip()

    def _read(self, text: str) -> str:
        start = 0
        for marker in MARKER.finditer(text):
            self._keep(text[start : marker.start()])
            self._obey(marker[0])
            start = marker.end()
        self._keep(text[start:])
        given, self._given = self._given, len(self._kept)
        return "".join(self._kept[given:])

    def _obey(self, marker: str) -> None:
        kind, final = kind_of(marker), marker.endswith("final")
        self.leaked = True
        # gpt-oss ends its thinking as it ends a turn, so its first final channel is still to be heard.
        if self.ended and (self._final or not final):
            return
        self._final |= final
        if kind == "opens":
            self._inside = True
        elif kind == "closes":
            if self._kept and (self.ended or not self._inside):
                # The chat template opened the tag, so everything so far was thinking.
                self._kept, self._given, self.thought = [], 0, True
                self.restarts += 1
            self._inside, self.closed, self.ended, self.overrun = False, True, False, 0
        elif kind == "ends" and not self._inside:
            self.ended = bool(self._kept)
        elif marker == "<|end|>":
            self._inside = False

    def _keep(self, text: str) -> None:
        if self.ended:
            self.overrun += len(text)
        elif self._inside:
            # Gemma names the channel even when it leaves it empty.
            self.thought |= text.strip() not in "thought"
        elif text := text if self._kept else text.lstrip():
            self._kept.append(text)
