from tests.driving import replies

SHEET = """
name = "{}"
age = 30
resting = 70
force = 2
instinct = 4
access = 3
talents = ["intuition"]
techniques = ["doctor"]
"""


def test_the_next_mission_begins_without_an_agent_who_was_lost(tmp_path):
    sheets = []
    for name in ("Wick", "Baker"):
        (path := tmp_path / f"{name}.toml").write_text(SHEET.format(name))
        sheets += ["--sheet", path]
    lines = ["/check force risky", "/check force risky", "/eject", "/next"]
    begun = replies("play", "lacuna", *sheets, "--seed", 1, "--dice", "1 1 1 1 1 1 6 6 6", lines=lines)[-1]
    assert [agent["name"] for agent in begun["state"]["agents"]] == ["Baker"]
