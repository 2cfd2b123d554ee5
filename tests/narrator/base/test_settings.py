import os
from pathlib import Path

import pytest

from engine.refusal import Refusal
from narrator.base.config import Profile, load_endpoint, profile_names, save_profile
from narrator.base.settings import Endpoint, config_folder, sessions_folder

HOME, WORK = "http://home.invalid/v1", "https://work.invalid/team/v1"
TWO = f"""
profile = "work"
[profiles.home]
base_url = "{HOME}"
model = "small"
[profiles.work]
base_url = "{WORK}"
model = "large"
api_key = "work-secret"
context = 8192
style = "free"
"""
unix = pytest.mark.skipif(os.name != "posix", reason="file modes")


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith("NARRATOR_") or name.endswith("_API_KEY"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_CONFIG", str(tmp_path / "config.toml"))
    return tmp_path / "config.toml"


def test_nothing_set_up_means_no_endpoint(config, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret")
    assert (load_endpoint(), profile_names(), config_folder()) == (None, [], config.parent)


def test_a_flag_outranks_a_variable_which_outranks_the_file(config, monkeypatch):
    config.write_text(TWO)
    assert load_endpoint() == Endpoint(WORK, "large", "work-secret", 8192, "free")
    monkeypatch.setenv("NARRATOR_MODEL", "variable")
    monkeypatch.setenv("NARRATOR_API_KEY", "variable-secret")
    assert load_endpoint() == Endpoint(WORK, "variable", "variable-secret", 8192, "free")
    monkeypatch.setenv("NARRATOR_BASE_URL", HOME)
    assert load_endpoint() == Endpoint(HOME, "variable", "variable-secret", style="free")
    flagged = Endpoint("http://flag.invalid", "flag-3b", "variable-secret", style="anchored")
    assert load_endpoint("http://flag.invalid", "flag-3b") == flagged


def test_a_named_profile_outranks_the_variables_and_leaves_their_key_behind(config, monkeypatch):
    config.write_text(TWO)
    monkeypatch.setenv("NARRATOR_MODEL", "variable")
    monkeypatch.setenv("NARRATOR_API_KEY", "variable-secret")
    assert load_endpoint(profile="HOME") == Endpoint(HOME, "small", style="free")
    assert load_endpoint(profile="work").api_key == "variable-secret"


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("HTTPS://WORK.invalid:443/team/v1/", "work-secret"),
        ("http://work.invalid/team/v1", None),
        ("https://work.invalid:8443/team/v1", None),
        ("https://work.invalid/other/v1", None),
        (HOME, None),
    ],
)
def test_a_profiles_key_goes_only_to_its_address(config, monkeypatch, url, key):
    config.write_text(TWO)
    assert load_endpoint(url).api_key == key
    monkeypatch.setenv("NARRATOR_BASE_URL", url)
    assert load_endpoint().api_key == key


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://api.openai.com/v1", "OPENAI"),
        ("https://api.deepseek.com/v1", "DEEPSEEK"),
        ("https://mine.openai.azure.com/openai/v1", "AZURE_OPENAI"),
        ("http://127.0.0.1:8080/v1", "LLAMA"),
        ("http://api.openai.com/v1", None),
        ("https://api.openai.com.invalid/v1", None),
        ("https://mine.openai.azure.com.invalid/openai/v1", None),
        ("http://localhost:11434/v1", None),
    ],
)
def test_a_providers_key_goes_only_to_its_address(monkeypatch, url, key):
    for name in ("OPENAI", "DEEPSEEK", "AZURE_OPENAI", "LLAMA"):
        monkeypatch.setenv(f"{name}_API_KEY", name)
    assert load_endpoint(url, "m").api_key == key


def test_the_key_is_not_in_the_repr():
    assert "secret" not in repr(Endpoint(HOME, "m", "secret"))


def test_offline_reads_nothing(config, monkeypatch):
    config.write_text("not toml")
    monkeypatch.setenv("NARRATOR_BASE_URL", "not a URL")
    assert load_endpoint(HOME, "m", offline=True) is None


def test_a_hand_typed_file_with_one_endpoint(config):
    text = f'\ufeffBase-URL = " {HOME}/chat/completions"\r\nModel = "m"\r\nstyle = "Free"\r\ncontext = "8000"\r\n'
    config.write_bytes(text.encode())
    assert load_endpoint() == Endpoint(HOME, "m", None, 8000, "free")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("base_url = nowhere", "not valid TOML"),
        ('base_url = "localhost:1/v1"', "base_url: The base URL must begin with http"),
        ('base_url = "http://a:port"', "no usable host and port"),
        ('base_url = "http://a..b"', "no usable host and port"),
        ('base_url = "http://me:secret@a"', "cannot hold @"),
        ('base_url = "http://a/v1?key=secret"', "cannot hold @"),
        ('key = "secret"', "no field called key"),
        ('api_key = "secret"', "api_key needs a base_url"),
        ("context = 12", "context: .* 512"),
        ("timeout = true", "timeout"),
        ('style = "loose"', "'anchored' or 'free'"),
        ('model = "m"', "no endpoint"),
        (f'base_url = "{HOME}"', "no model"),
        ('model = "m"\nMODEL = "n"', "given twice"),
        ('model = "m"' + TWO, "outside the profiles"),
        (TWO.replace('"work"', '"play"'), "no profile called play. Choose home or work"),
    ],
)
def test_a_slip_in_the_file_is_named_without_the_key(config, text, cause):
    config.write_text(text)
    with pytest.raises(Refusal, match=cause) as raised:
        load_endpoint()
    assert "secret" not in str(raised.value)


def test_a_profile_is_found_however_its_accents_are_encoded(config):
    config.write_text(TWO.replace("profiles.home", 'profiles."caf\u00e9"'), encoding="utf-8")
    assert load_endpoint(profile="Cafe\u0301").base_url == HOME


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("NARRATOR_CONTEXT", "lots")
    with pytest.raises(Refusal, match="NARRATOR_CONTEXT"):
        load_endpoint()


def test_saving_keeps_a_hand_typed_endpoint_as_a_profile(config):
    config.write_text(f'base_url = "{WORK}"\nmodel = "large"\napi_key = "work-secret"')
    save_profile("home", Profile(base_url=HOME, model="small"))
    assert load_endpoint() == Endpoint(HOME, "small", style="free")
    assert load_endpoint(profile="default") == Endpoint(WORK, "large", "work-secret", style="free")


@unix
def test_a_saved_file_is_private(config):
    save_profile("home", Profile(base_url=HOME, model="small"))
    assert config.stat().st_mode & 0o777 == 0o600


@unix
def test_a_hand_typed_file_with_a_key_is_made_private(config):
    config.write_text(TWO)
    config.chmod(0o644)
    load_endpoint()
    assert config.stat().st_mode & 0o777 == 0o600


def test_a_file_that_cannot_be_written_is_named(config, monkeypatch):
    config.write_text("")
    monkeypatch.setenv("NARRATOR_CONFIG", str(config / "inside.toml"))
    with pytest.raises(Refusal, match="Cannot write"):
        save_profile("home", Profile())


def test_the_sessions_folder(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    assert sessions_folder().parts[-2:] == ("narrator", "sessions")
    Path("sessions").mkdir()
    assert sessions_folder() == tmp_path / "here" / "sessions"
    monkeypatch.setenv("NARRATOR_SESSIONS", "~/games")
    assert sessions_folder() == Path.home() / "games"
