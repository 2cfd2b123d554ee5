import os

import pytest
from click.testing import CliRunner

from engine.refusal import Refusal
from narrator.front.cli.setup import doctor
from tests.stub import DONE, Stub, closed_url, delta
from tests.thinkers import STORY, endless


@pytest.fixture(autouse=True)
def stub(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("NARRATOR_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_CONFIG", str(tmp_path / "config.toml"))
    with Stub() as stub:
        yield stub


def run(url, model="stub"):
    return CliRunner().invoke(doctor, ["--base-url", url, "--model", model])


def diagnosis(url, model="stub"):
    result = run(url, model)
    assert isinstance(result.exception, Refusal)
    return result.output + str(result.exception)


def test_no_model_is_not_a_fault():
    result = CliRunner().invoke(doctor)
    assert (result.exit_code, "built-in storyteller" in result.output) == (0, True)


def test_a_working_endpoint(stub):
    result = run(stub.url)
    assert (result.exit_code, result.output.splitlines()[-1]) == (0, "The endpoint works.")
    assert stub.default in result.output


def test_an_endpoint_that_chats_but_lists_no_models_works(stub):
    stub.pages["/v1/models"] = (403, {"error": "missing scope"})
    assert run(stub.url).exit_code == 0


def test_not_running():
    with closed_url() as url:
        assert f"Nothing is running at {url}" in diagnosis(url)


def test_wrong_path(stub):
    assert f"it may be {stub.url}" in diagnosis(stub.root)


def test_no_such_model_offers_the_nearest_first(stub):
    stub.models = ["gemma", "llama3"]
    stub.fail(404, {"error": {"message": "model 'lama3' not found"}})
    assert "no chat model called lama3. Choose llama3 or gemma" in diagnosis(stub.url, "lama3")


def test_a_missing_key_and_a_wrong_one(stub, monkeypatch):
    stub.key = "right"
    assert "wants an API key" in diagnosis(stub.url)
    monkeypatch.setenv("NARRATOR_API_KEY", "wrong-secret")
    said = diagnosis(stub.url)
    assert "did not accept the API key" in said
    assert "wrong-secret" not in said


def test_no_credit(stub):
    stub.fail(429, {"error": {"code": "insufficient_quota"}})
    assert "no credit left" in diagnosis(stub.url)


def test_a_server_with_less_context_than_the_setting(stub):
    stub.pages["/api/ps"] = {"models": [{"name": "stub:latest", "context_length": 2048}]}
    said = diagnosis(stub.url)
    assert "OLLAMA_CONTEXT_LENGTH=4096" in said
    assert "context = 2048" in said


def test_a_context_setting_too_small_to_play(stub, monkeypatch):
    monkeypatch.setenv("NARRATOR_CONTEXT", "600")
    assert "2048 or more" in diagnosis(stub.url)


def test_a_better_style_is_suggested(stub, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "anchored")
    assert "free may suit better" in run(stub.url, "big:70b").output


@pytest.mark.parametrize(
    ("text", "finish", "named"),
    [
        ("The vault", "length", "whole reply on thinking"),
        ("It hums. The", "length", "broke off"),
        ("The vault", "content_filter", "broke off"),
        ("I'm sorry, but I can't help with a burglary. It is a crime. Find a hobby.", "stop", "declined"),
        ("<plan_start>A door.<plan_end>It hums.", "stop", "markers, such as <plan_start>"),
        ("Okay, the user wants a door. It hums.", "stop", "the model's thinking"),
        ("!!!!!!", "stop", "no words"),
    ],
)
def test_a_reply_that_could_not_stand_in_a_game_is_not_called_working(stub, text, finish, named):
    stub.default = lambda _: [delta(text, finish), DONE]
    said = diagnosis(stub.url)
    assert (named in said, "works" in said) == (True, False)


def test_markers_that_can_be_removed_are_pointed_out(stub):
    stub.default = f"<|channel>thought\nHm.<channel|>{STORY}<turn|>"
    output = run(stub.url).output
    assert (f'"{STORY}"' in output, "leaves the model's markers" in output) == (True, True)


def test_a_wordy_model_works_and_is_not_taken_for_a_thinker(stub):
    stub.default = lambda body: [delta("It rains. " * (body["max_tokens"] // 3), "length"), DONE]
    result = run(stub.url)
    assert (result.exit_code, "Note" in result.output) == (0, False)


def test_thinking_with_no_sign_but_a_late_closing_tag_is_found(stub):
    stub.say("Gloom might suit. " * 20, finish="length")
    stub.say("Gloom might suit. " * 40, "</think>", STORY)
    assert f'"{STORY}"' in run(stub.url).output


def test_a_model_that_is_being_rested_is_still_tested(stub):
    stub.default = endless
    assert all("whole reply on thinking" in diagnosis(stub.url) for _ in range(3))
    stub.default = STORY
    assert run(stub.url).exit_code == 0


def test_doctor_does_not_advise_running_doctor(stub):
    stub.fail(400, {"error": "No."})
    assert "narrator doctor" not in diagnosis(stub.url)
