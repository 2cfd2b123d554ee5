import pytest

from tests.driving import run
from tests.thinkers import STORY, THINKERS

KEY = "sk-live0123456789abcdef"
START = ("play", "heist", "--quick", "--seed", 1)


@pytest.mark.parametrize("thinker", THINKERS)
def test_after_setup_a_thinking_model_tells_each_turn_with_one_request(model, thinker):
    model.default = thinker
    run("setup", "--base-url", model.url, "--model", "stub")
    model.requests.clear()
    shown = run(*START).stdout
    assert (STORY in shown, "steps in" in shown, "the user" in shown, len(model.requests)) == (True, False, False, 1)


def test_a_key_that_the_model_repeats_is_nowhere(model, home, saves, monkeypatch):
    monkeypatch.setenv("NARRATOR_API_KEY", KEY)
    model.default = f"The lamp gutters over {KEY} tonight."
    shown = [run(*START).output, run("doctor").output, run("eval", "-o", home / "replies.jsonl").output]
    shown.append(run("export", next(saves.glob("*.sqlite")).stem).output)
    written = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    everything = "".join(shown).encode() + written
    assert (b"[key] tonight" in written, KEY.encode() in everything) == (True, False)
