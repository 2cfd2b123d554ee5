"""The optional sentence model: fetching it, and asking it how alike two texts are."""

import os
import shutil
import threading
from collections.abc import Callable
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from engine.refusal import Refusal
from narrator.base.files import Closing
from narrator.base.settings import meaning_folder
from narrator.base.text import clean

MODEL = "Xenova/all-MiniLM-L6-v2"
# The thresholds in the games were chosen for these very weights.
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
TOKENIZER, WEIGHTS = "tokenizer.json", "onnx/model_quantized.onnx"
PACKAGES = ("huggingface_hub", "numpy", "onnxruntime", "tokenizers")
# Imports hold the interpreter's lock, so they wait until the first screen has been drawn.
PAUSE_SECONDS = 1.0

Likeness = Callable[[str, str], float]


def load(folder: Path) -> Likeness:
    """The cosine between two texts."""
    vector = embedder(folder)
    return lambda one, other: float(vector(one) @ vector(other))


def embedder(folder: Path) -> Callable[[str], Any]:
    """This reads only the folder, and never the network."""
    _check_extra()
    # onnxruntime reports to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import numpy as np
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # A few words are too little work to share out.
        model = onnxruntime.InferenceSession(folder / WEIGHTS, options, providers=["CPUExecutionProvider"])
        tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
    except Exception as error:  # onnxruntime's errors have no narrower base.
        raise Refusal(f"The model did not load ({_cause(error)}). Run narrator setup --meaning again.") from error

    # One text at a time: quantized weights give other figures in a batch.
    @lru_cache(maxsize=1024)
    def vector(text: str) -> Any:
        ids = np.array([tokenizer.encode(text, padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = model.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    return vector


def is_on() -> bool:
    return os.path.exists(meaning_folder() / WEIGHTS)  # noqa: PTH110 - Path.exists can raise.


def fetch() -> None:
    """The files are put in place only once they load, so a failure changes nothing."""
    _check_extra()
    folder = meaning_folder()
    try:
        # It may be the config folder, which is private.
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".meaning-", dir=folder.parent) as name:
            _download(draft := Path(name))
            load(draft)
            for file in (TOKENIZER, WEIGHTS):
                (folder / file).parent.mkdir(parents=True, exist_ok=True)
                (draft / file).replace(folder / file)
    except OSError as error:
        raise Refusal(f"Cannot write {folder}: {error.strerror}. Check the folder, and the disk's room.") from error


def remove() -> None:
    try:
        shutil.rmtree(meaning_folder())
    except FileNotFoundError:
        pass
    except OSError as error:
        raise Refusal(f"Cannot delete {meaning_folder()}: {_cause(error)}. Delete it by hand.") from error


class Meaning(Closing):
    """The model, loading in the background. A line that needs it waits, so that timing never changes a reading."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn, self._warned = warn, False
        self._lock = threading.Lock()
        self._outcome: Likeness | Refusal | None = None
        self._timer = threading.Timer(PAUSE_SECONDS, self._loaded)
        self._timer.start()

    def _loaded(self) -> Likeness | Refusal:
        with self._lock:
            if self._outcome is None:
                try:
                    self._outcome = load(meaning_folder())
                except Refusal as refusal:
                    self._outcome = refusal
            return self._outcome

    def likeness(self) -> Likeness | None:
        """None if the model does not load, which is said once."""
        if not isinstance(outcome := self._loaded(), Refusal):
            return outcome
        if not self._warned:
            self._warned = True
            self._warn(f"Aspects are matched by word lists alone. {outcome}")
        return None

    def close(self) -> None:
        self._timer.cancel()


def _check_extra() -> None:
    if not all(map(find_spec, PACKAGES)):
        raise Refusal(
            "The meaning extra is not installed. In narrator's source folder, run "
            'uv sync --extra meaning, or uv tool install ".[meaning]" if you installed the command.'
        )


def _download(folder: Path) -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        from huggingface_hub import hf_hub_download

        for file in (TOKENIZER, WEIGHTS):
            hf_hub_download(MODEL, file, revision=REVISION, local_dir=folder, token=False)
    except Exception as error:  # Its HTTP library, and so its errors, differ between releases.
        raise Refusal(
            f"Could not download {MODEL} ({_cause(error)}). Nothing was changed. Check the connection, and try again."
        ) from error


def _cause(error: Exception) -> str:
    first = clean(str(error).strip().partition("\n")[0]).partition(". ")[0]
    return first[:200].rstrip(".") or type(error).__name__
