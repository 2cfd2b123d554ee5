import pytest

from tests.driving import new_session, send


@pytest.fixture
def saved(saves):
    """Makes a save called "night", and gives the names of its characters."""

    def save(game="heist", *lines, **options):
        with new_session(game, path=saves / "night.sqlite", **options) as session:
            for line in lines:
                send(session, line)
            return session.names

    return save
