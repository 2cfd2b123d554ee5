import os

import pytest

from tests.stub import Stub


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings, saves and endpoint of whoever runs it."""
    for name in [name for name in os.environ if name.startswith("NARRATOR_") or name in ("NO_COLOR", "COLUMNS")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_CONFIG", str(tmp_path / "config" / "config.toml"))
    monkeypatch.setenv("NARRATOR_SESSIONS", str(tmp_path / "sessions"))
    return tmp_path


@pytest.fixture
def saves(home):
    return home / "sessions"


@pytest.fixture
def model(monkeypatch):
    """A loopback endpoint that the product is set up to use."""
    with Stub() as stub:
        monkeypatch.setenv("NARRATOR_BASE_URL", stub.url)
        monkeypatch.setenv("NARRATOR_MODEL", "stub")
        yield stub


@pytest.fixture
def capable(model, monkeypatch):
    monkeypatch.setenv("NARRATOR_STYLE", "free")
    monkeypatch.setenv("NARRATOR_CONTEXT", "32000")
    return model
