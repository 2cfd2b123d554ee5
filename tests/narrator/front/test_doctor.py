import os

import pytest
from click.testing import CliRunner

from engine.refusal import Refusal
from narrator.front.cli.setup import doctor
from tests.stub import Stub, closed_url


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
