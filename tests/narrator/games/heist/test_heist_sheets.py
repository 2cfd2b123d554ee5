import pytest

from tests.driving import replies, run
from tests.heist_table import SHEET

CLEAN = SHEET.read_text()


def crew_from(*paths):
    return replies("play", "heist", *(arg for path in paths for arg in ("--sheet", path)))[0]["state"]["crew"]


def test_aspects_are_numbered_in_the_order_of_approaches(tmp_path):
    (other := tmp_path / "other.toml").write_text("\n".join(reversed(CLEAN.replace("Magpie", "Jay").split("\n"))))
    magpie, jay = crew_from(SHEET, other)
    assert [(each["id"], each["approach"]) for each in magpie["aspects"]] == [
        *((1, "ghost"), (2, "ghost"), (3, "fixer"), (4, "mastermind"), (5, "enforcer"))
    ]
    assert (jay["alias"], jay["aspects"]) == ("Jay", magpie["aspects"])


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("ghost", "GHOST").replace("alias", "Alias"),
        CLEAN.replace('["safecracker"]', '" safecracker "'),
    ],
)
def test_a_sheet_as_people_save_it(typed, tmp_path):
    (path := tmp_path / "typed.toml").write_bytes(typed.encode())
    assert crew_from(path) == crew_from(SHEET)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (CLEAN.replace("fixer", "fxer").encode(), "no field called fxer"),
        (CLEAN.replace('fixer = ["safecracker"]', "").encode(), "fixer is missing"),
        (CLEAN.replace('["safecracker"]', "[]").encode(), "fixer: list 1 to 20"),
        (CLEAN.replace('"safecracker"', "3").encode(), "fixer: write it as text"),
        (CLEAN.replace("Magpie", " ").encode(), "alias: write 1 to 40"),
        (CLEAN.replace('"Magpie"', "“Magpie”").encode(), "line 1"),
        ((CLEAN + 'Ghost = "x"').encode(), "ghost is given twice"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (b"a = " + b"[" * 5000, "too deeply"),
        (b"#" * 70_000, "over the limit"),
    ],
    ids=range(10),
)
def test_a_slip_names_the_file_and_the_field_and_leaves_no_session(data, message, tmp_path, saves):
    (path := tmp_path / "slip.toml").write_bytes(data)
    result = run("play", "heist", "--sheet", path)
    assert (result.exit_code, "slip.toml" in result.stderr, saves.exists()) == (1, True, False)
    assert message in result.stderr
