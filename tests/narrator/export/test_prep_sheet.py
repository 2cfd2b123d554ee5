import html
import os
import re
import shlex
import shutil
import subprocess

import pytest

from tests.driving import replies, run


def page(*args):
    result = run("prep", *args, "--format", "html")
    assert result.exit_code == 0, result.stderr
    return html.unescape(re.sub(r"<[^>]+>", "", result.stdout)).split("Secrets: for the GM only")


@pytest.mark.parametrize(("seed", "crew"), [(1, 1), (2, 3), (3, 6)])
def test_the_heist_sheet_is_the_job_that_play_gives(seed, crew):
    flags = ("heist", "--seed", seed, "--crew", crew, "--difficulty", "hard")
    public, secret = page(*flags)
    state = replies("play", *flags, lines=[*["/legwork"] * (3 + crew), "/go"])[-1]["state"]
    assert state["title"] in public
    assert all(obstacle["text"] in public for obstacle in state["table"])
    assert f"Suspicion {state['limit']} " in secret


@pytest.mark.parametrize("seed", range(4))
def test_the_lacuna_sheet_has_plays_truth_among_the_secrets_only(seed):
    public, secret = page("lacuna", "--seed", seed)
    state = replies("play", "lacuna", "--quick", "--seed", seed, "--dice", "6 " * 9, lines=["/eject"])[-1]["state"]
    [hostile] = [each["name"] for each in state["suspects"] if each["id"] == state["truth"]["hostile"]]
    [lair] = [each["name"] for each in state["places"] if each["id"] == state["truth"]["lair"]]
    assert f"It is {hostile}." in secret
    assert f"It hides in {lair}." in secret
    assert f"Clears {hostile}" not in secret
    assert {public.lower().count(each["name"].lower() + ", ") for each in state["suspects"]} == {1}


def test_a_sheet_with_no_seed_says_how_to_get_it_again():
    sheet = run("prep", "heist", "--crew", 2).stdout
    _, _, *args = shlex.split(re.search(r"`(narrator play .*)`", sheet)[1])
    assert run("prep", *args).stdout == sheet
    assert "\n---\n\n## Secrets: for the GM only\n" in sheet


def test_the_files_name_picks_the_format_and_no_session_is_left(home, saves):
    for name, start in (("job.html", "<!doctype html>"), ("job.md", "# ")):
        assert run("prep", "heist", "-o", home / name).stdout == ""
        assert (home / name).read_text(encoding="utf-8").startswith(start)
    assert not saves.exists()


@pytest.mark.parametrize(("name", "cause"), [("game.sqlite", "looks like a save"), ("no/job.md", "No such file")])
def test_a_bad_file_is_refused(home, name, cause):
    result = run("prep", "heist", "-o", home / name)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (home / name).exists()


def test_words_from_a_table_stay_text(home):
    folder = home / "config" / "prompts" / "lacuna" / "tables" / "improv"
    folder.mkdir(parents=True)
    (folder / "static.toml").write_text('[any]\nlow = ["<script>*hum*</script>"]')
    assert "&lt;script&gt;*hum*" in run("prep", "lacuna", "--format", "html").stdout
    assert r"\<script\>\*hum\*" in run("prep", "lacuna").stdout


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
@pytest.mark.parametrize("flags", [("heist", "--crew", 6, "--seed", 53), ("lacuna", "--seed", 21)])
def test_it_prints_on_one_or_two_pages(home, flags):
    run("prep", *flags, "-o", home / "sheet.html")
    switches = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"]
    switches += ["disable-component-update", "disable-sync", "host-resolver-rules=MAP * ~NOTFOUND"]
    switches += [f"user-data-dir={home / 'browser'}", f"print-to-pdf={home / 'sheet.pdf'}"]
    switches += ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = ["chromium", *(f"--{switch}" for switch in switches), (home / "sheet.html").as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    assert len(re.findall(rb"/Type /Page\b", (home / "sheet.pdf").read_bytes())) in (1, 2)
