import os
from dataclasses import replace

import pytest
from click.testing import CliRunner

from narrator.base import providers
from narrator.base.config import load_endpoint, profile_names
from narrator.base.providers import Provider
from narrator.base.settings import Endpoint, config_path
from narrator.front.cli.setup import setup
from tests.stub import Stub, closed_url
from tests.thinkers import STORY, THINKERS, qwen


@pytest.fixture(autouse=True)
def stub(tmp_path, monkeypatch):
    """A server that is also the only live preset, so that no search can reach a real port."""
    for name in [name for name in os.environ if name.startswith("NARRATOR_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_CONFIG", str(tmp_path / "config.toml"))
    with Stub() as stub, closed_url() as closed:
        presets = (Provider("down", closed), Provider("up", stub.url, "UP_KEY"))
        monkeypatch.setattr(providers, "PROVIDERS", presets)
        yield stub


def run(*arguments, typed=""):
    return CliRunner().invoke(setup, arguments, input=typed)


def test_flags_alone_test_and_save_a_profile(stub):
    result = run("--base-url", stub.url, "--model", "stub", "--name", "mine")
    assert (result.exit_code, profile_names()) == (0, ["mine"])
    assert stub.default in result.output
    assert load_endpoint() == Endpoint(stub.url, "stub")


def test_questions_lead_from_a_preset_to_a_profile(stub):
    stub.models = ["tiny:1b", "big:70b"]
    result = run(typed="nonsense\n2\n9\n1\n\n\n")
    assert "The free style is recommended, because the model has 70B parameters" in result.output
    assert (load_endpoint(), profile_names()) == (Endpoint(stub.url, "big:70b", style="free"), ["up"])


def test_a_long_model_list_can_be_searched(stub):
    stub.models = [f"model-{number:03}" for number in range(200)]
    result = run("--preset", "up", typed="l-150\n\nfree\n\n")
    assert "and 170 more" in result.output
    assert (load_endpoint().model, load_endpoint().style) == ("model-150", "free")


def test_no_server_is_contacted_until_a_search_is_asked_for(stub):
    assert stub.url in run("--list").output
    assert "answers ran out" in str(run().exception)
    assert stub.headers == []


def test_the_search_lists_what_answers_and_sends_no_key(stub, monkeypatch):
    monkeypatch.setenv("NARRATOR_API_KEY", "secret")
    monkeypatch.setenv("UP_KEY", "secret")
    assert run("--find", "--list").output.split() == ["1", "up", stub.url, "(1", "model)"]
    assert "authorization" not in stub.headers[0]


def test_a_found_server_can_be_chosen(stub):
    run(typed="find\n\n\n\n\n")
    assert load_endpoint() == Endpoint(stub.url, "stub")


def test_a_search_that_finds_nothing_says_so(monkeypatch):
    monkeypatch.setattr(providers, "PROVIDERS", providers.PROVIDERS[:1])
    assert "No model server answers" in str(run("--find").exception)


def test_listing_models_saves_nothing(stub):
    assert (run("--preset", "up", "--list").output, profile_names(), stub.requests) == ("stub\n", [], [])


@pytest.mark.parametrize(
    ("flags", "typed"),
    [(("--model", "stub", "--key-stdin"), "secret\n"), ((), "secret\n\n\n\n")],
    ids=["flag", "asked"],
)
def test_a_typed_key_is_saved_and_never_shown(stub, flags, typed):
    stub.key = "secret"
    result = run("--preset", "up", *flags, typed=typed)
    assert load_endpoint().api_key == "secret"
    assert "secret" not in result.output


def test_a_key_is_asked_for_when_only_the_chat_needs_it(stub):
    stub.fail(401)
    run("--preset", "up", typed="\nsecret\n\n\n")
    assert load_endpoint().api_key == "secret"


@pytest.mark.parametrize("variable", ["UP_KEY", "NARRATOR_API_KEY"])
def test_a_key_in_a_variable_is_used_and_not_written_down(stub, monkeypatch, variable):
    stub.key = "secret"
    monkeypatch.setenv(variable, "secret")
    assert run("--preset", "up", "--model", "stub").exit_code == 0
    assert "secret" not in config_path().read_text()


def test_a_saved_key_is_kept_for_its_own_server_alone(stub):
    run("--preset", "up", "--model", "stub", "--key-stdin", typed="secret\n")
    run("--preset", "up", "--model", "second")
    with Stub() as other:
        run("--base-url", other.url, "--model", "stub")
    assert not any("authorization" in headers for headers in other.headers)
    assert load_endpoint(profile="up") == Endpoint(stub.url, "second", "secret")


def test_two_servers_get_two_profiles_and_either_can_be_the_default():
    with Stub() as one, Stub() as other:
        for server in (one, other):
            run("--base-url", server.url, "--model", "stub")
    assert (profile_names(), load_endpoint().base_url) == (["local", "local-2"], other.url)
    run("--use", "local")
    assert load_endpoint().base_url == one.url


@pytest.mark.parametrize(("has", "saved"), [(2048, 2048), (131_072, 4096)])
def test_the_context_follows_a_smaller_server(stub, has, saved):
    stub.models = [{"id": "stub", "meta": {"n_ctx": has}}]
    run("--preset", "up", "--model", "stub")
    assert load_endpoint() == replace(Endpoint(stub.url, "stub"), context=saved)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--preset", "down"), "Nothing is running"),
        (("--preset", "sideways"), "no preset called sideways"),
        (("--preset", "up", "--context", "9000"), "the server has 4,096 tokens"),
        (("--base-url", "nowhere"), "must begin with http"),
    ],
)
def test_a_failure_saves_nothing(stub, flags, cause):
    stub.models = [{"id": "stub", "max_model_len": 4096}]
    assert cause in str(run(*flags, "--model", "stub").exception)
    assert not config_path().exists()


def test_a_variable_that_hides_the_new_profile_is_pointed_out(monkeypatch):
    monkeypatch.setenv("NARRATOR_MODEL", "other")
    assert "unset NARRATOR_MODEL" in run("--preset", "up", "--model", "stub").output


@pytest.mark.parametrize("flags", ["--preset up --find", "--key-stdin", "--use a --model b", "--context 5"])
def test_flags_that_do_not_go_together_are_wrong_usage(flags):
    assert run(*flags.split()).exit_code == 2


@pytest.mark.parametrize("thinker", THINKERS)
def test_a_thinking_model_can_be_set_up(stub, thinker):
    stub.default = thinker
    output = run("--preset", "up", "--model", "stub").output
    assert (f'"{STORY}"' in output, "think" in output, profile_names()) == (True, True, ["up"])


def test_setup_learns_a_model_afresh(stub):
    for stub.default in (qwen, STORY):
        run("--preset", "up", "--model", "stub")
    assert ["thinking" in body for body in stub.requests[-2:]] == [True, False]


def test_a_model_that_declines_is_not_saved(stub):
    stub.default = "I'm sorry, but I can't help with that."
    assert "declined" in str(run("--preset", "up", "--model", "stub").exception)
    assert not config_path().exists()


def test_a_key_that_may_not_list_models_is_left_to_the_test_line(stub, monkeypatch):
    monkeypatch.setenv("UP_KEY", "secret")
    stub.pages["/v1/models"] = (401, {})
    result = run("--preset", "up", typed="claude\n\n\n")
    assert (load_endpoint().model, "did not accept" in result.output) == ("claude", False)
