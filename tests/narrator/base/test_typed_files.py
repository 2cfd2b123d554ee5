"""Slips in files that people type: each is named by file, field and real cause, in plain words."""

import json
import re
import tomllib

import pytest
import tomli_w

from engine.heist.tables import Job
from engine.lacuna.tables import Zone
from engine.refusal import Refusal
from engine.values import Lines
from narrator.base.config import load_endpoint
from narrator.base.content import SHIPPED, checked_table, oracle_tables, shipped
from narrator.base.files import read_toml
from narrator.export.archive import archived
from narrator.games.catalogue import GAMES
from tests.driving import new_session, replies, run, send

BANK = (SHIPPED / "heist/tables/jobs/bank.toml").read_text(encoding="utf-8")
ZOO = BANK.replace('name = "bank"', 'name = "zoo"', 1).replace("tags = [", 'tags = ["giraffe", ', 1)
ZONE = (SHIPPED / "lacuna/tables/zones/hotel.toml").read_text(encoding="utf-8")
JARGON = re.compile(r"Input should|valid (?!TOML|JSON)|[Tt]uple|[Ll]iteral|dictionary|instance|Expect|`|\$|function-")


@pytest.fixture
def put(home):
    def put(game, name, text):
        (path := home / "config" / "prompts" / game / "tables" / f"{name}.toml").parent.mkdir(
            parents=True, exist_ok=True
        )
        path.write_text(text, encoding="utf-8")

    return put


def changed(text, place, value):
    table = inner = tomllib.loads(text)
    *steps, last = (int(part) - 1 if part.isdigit() else part for part in place.split("."))
    for step in steps:
        inner = inner[step]
    inner[last] = value
    return tomli_w.dumps(table)


@pytest.mark.parametrize(
    ("place", "value", "said"),
    [
        ("name", "", "name is empty"),
        ("obstacles.2.name", " \u200b", "obstacles.2.name is empty"),
        ("quiet.3", "", "quiet.3 is empty"),
        ("surprises.1.cost.price", "", "surprises.1.cost.price is empty"),
        ("swat.1", "Drop {traget}.", "swat.1: {traget} is not a slot of this field. Did you mean {target}?"),
        ("swat.1", "Drop {TARGET}.", "Did you mean {target}?"),
        ("swat.1", "Drop {target now.", "Did you mean {target}?"),
        ("swat.1", "Drop {{ target }}.", "Did you mean {target}?"),
        ("swat.1", "{alias} runs.", "It can hold {client}, {opposition}, {place} and {target}."),
        ("places.1.name", "old {place}", "places.1.name: {place} is not a slot"),
        ("obstacles.1.approach", "ninja", "approach: choose 'ghost', 'fixer', 'mastermind', 'enforcer' or 'joker'."),
        (
            "obstacles.1.alarmed_sucess",
            "x",
            "no field called obstacles.1.alarmed_sucess. Did you mean alarmed_success?",
        ),
        ("arrival", "You arrive.", "arrival: write it as a list in square brackets."),
        ("arrival", [], "arrival: list at least 1."),
        ("name", 7, "name: write it as text in quotes."),
        ("consequences", "none", "consequences: it has to be a group of named fields."),
        ("NAME", "zoo", "name is given twice"),
    ],
)
def test_a_slip_in_a_job(put, place, value, said):
    put("heist", "jobs/zoo", changed(ZOO, place, value))
    with pytest.raises(Refusal, match=rf"zoo\.toml: .*{re.escape(said)}"):
        checked_table("heist", "jobs/zoo", Job)


def test_a_choice_is_read_in_any_case_and_an_optional_text_may_be_empty(put):
    shouted = re.sub(r'\b(approach|topic|kind|when) = "(\w+)"', lambda m: f'{m[1]} = " {m[2].title()}"', BANK)
    shouted = shouted.replace('" Ghost"', '"\uff27host"', 1)
    put("heist", "jobs/copy", shouted)
    assert checked_table("heist", "jobs/copy", Job) == checked_table("heist", "jobs/bank", Job)
    shouted = re.sub(r'(?m)^(technique|talent|lead|perk|cost) = "(.+)"', lambda m: f'{m[1]} = "{m[2].upper()}"', ZONE)
    put("lacuna", "zones/copy", shouted)
    assert checked_table("lacuna", "zones/copy", Zone) == checked_table("lacuna", "zones/hotel", Zone)
    put("heist", "jobs/zoo", changed(changed(ZOO, "goals.1.alarmed_success", ""), "goals.1.alarmed_failure", ""))
    assert checked_table("heist", "jobs/zoo", Job).goals[0].alarmed_success == ""


def test_a_slot_is_good_only_where_it_is_filled(put):
    put("heist", "jobs/zoo", changed(ZOO, "quiet.1", "{Client} frets."))
    assert checked_table("heist", "jobs/zoo", Job).quiet[0] == "{Client} frets."
    put("heist", "logs", 'titles = ["For {client}"]')
    with pytest.raises(Refusal, match=r"titles\.1: \{client\} is not a slot"):
        checked_table("heist", "logs", dict[str, Lines], overlaid=True)
    put("lacuna", "zones/mine", changed(ZONE, "arrival.1", "You reach {place}."))
    with pytest.raises(Refusal, match="can hold no slots"):
        checked_table("lacuna", "zones/mine", Zone)
    put("lacuna", "oracle", tomli_w.dumps(shipped("lacuna", "oracle") | {"replies": ["{name} shrugs."]}))
    with pytest.raises(Refusal, match=r"Did you mean \{Name\}"):
        oracle_tables("lacuna")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ('a = 1\nname =\u00a0"secret"', "line 2, column 7: there is a no-break space"),
        ('name\u202f= "secret"', "narrow no-break space"),
        ('\u200bname = "secret"', "invisible zero width space"),
        ('```toml\nname = "secret"\n```', "Markdown fence"),
        ('Here is your file:\n\n```\nname = "secret"\n```', "Markdown fence"),
        ("name = “secret”", "“ is a curly quote"),
        ('name = "secret”\na = 1', "column 15: ” is a curly quote"),
        ('name \uff1d "secret"', "Type = there"),
        ('name: "secret"', "not a colon"),
        ("name = secret", "no quotes"),
        ("name =", "nothing follows"),
        ("quiet = True", "small letters"),
        ('name = "secret\na = 1', "no closing quote"),
        ('name = "the "secret" room"', "a quote inside"),
        ('name = "C:\\secret"', "backslash"),
        ('a = ["secret"\n"b"]', "a comma or a ]"),
        ('a = "secret"\na = "b"', "given twice"),
        ('// secret\na = "b"', "starts with #"),
        ("[[places]\na = 1", "closing bracket"),
        ('{"name": "secret"}', "JSON"),
        ("{\\rtf1\\ansi secret}", "rich text"),
    ],
)
def test_the_real_cause_of_bad_toml_is_named(tmp_path, typed, cause):
    (path := tmp_path / "typed.toml").write_text(typed, encoding="utf-8")
    with pytest.raises(Refusal, match=re.escape(cause)) as raised:
        read_toml(path)
    said = str(raised.value)
    assert ("secret" in said, "straight" in said) == (False, "curly" in cause or "closing quote" in cause)


@pytest.mark.parametrize(
    ("game", "name", "text"), [("heist", "jobs/zoo", ZOO), ("lacuna", "zones/zoo", ZONE)], ids=["job", "zone"]
)
@pytest.mark.parametrize("command", ["play", "resume", "auto", "prep", "improv"])
def test_a_broken_file_is_named_once_and_stops_nothing_else(put, home, monkeypatch, game, name, text, command):
    run("play", game, "--name", "one")
    put(game, name, changed(text, "name", ""))
    monkeypatch.setenv("NARRATOR_PROMPTS", str(home / "config" / "prompts"))
    args = {"resume": ["one"], "auto": [game, "--count", 1, "--out", home / "logs"]}.get(command, [game])
    result = run(command, *args)
    assert (result.exit_code, result.stderr.count("zoo.toml: name is empty")) == (0, 1)
    assert "left out" in result.stderr


def test_the_shipped_file_stands_in_for_a_broken_copy(put):
    put("lacuna", "zones/hotel", "name = hotel")
    assert "The shipped file of that name is used" in run("play", "lacuna").stderr
    assert GAMES["lacuna"]().tables().zones["hotel"].name == shipped("lacuna", "zones/hotel")["name"]


def test_a_saved_game_on_a_broken_job_waits_for_it(put, home, saves, monkeypatch):
    put("heist", "jobs/zoo", ZOO)
    with new_session("heist", path=saves / "one.sqlite") as session:
        send(session, "/goal: free the giraffe")
    put("heist", "jobs/zoo", changed(ZOO, "swat.1", "{traget}"))
    monkeypatch.setenv("NARRATOR_PROMPTS", str(home / "config" / "prompts"))
    assert "zoo.toml: swat.1: {traget}" in replies("resume", lines=["/legwork"])[1]["error"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("model = 4", "model: write it as text in quotes"),
        ('context = "lots"', "context: write a whole number"),
        ("timeout = 0", "timeout: write a number over 0"),
        ("timeout = 9999", "timeout: write 3,600 or less"),
        ('profiles = "a"', "profiles: it has to be a group"),
        ('modle = "m"', "Did you mean model?"),
    ],
)
def test_a_slip_in_the_config_file(home, typed, said):
    (home / "config").mkdir()
    (home / "config" / "config.toml").write_text(typed)
    with pytest.raises(Refusal, match=re.escape(said)):
        load_endpoint()


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ('{"game": "heist", "seed": "x"}', "seed: write a whole number"),
        ('{"game": "heist"}', "seed is missing"),
        ('{"game": "heist", "seed": 1, "voice": {"lines": 3}}', "voice.lines: write it as a list"),
        ('{"game": "heist", "seed": 1,', "not JSON, or was cut short, at line 1"),
        ("[]", "group of named fields"),
    ],
)
def test_a_slip_in_a_runs_record(tmp_path, typed, said):
    (tmp_path / "run.json").write_text(typed)
    assert said in run("auto", "heist", "--out", tmp_path).stderr


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda whole: whole.update(head="1"), "head: write a whole number"),
        (lambda whole: whole["turns"][0].update(at="noon"), "turns.1.at: write a date and time"),
        (lambda whole: whole["turns"][0].pop("owed"), "turns.1.owed is missing"),
        (lambda whole: whole["settings"].update(voice=7), "voice: it has to be a group"),
        (lambda whole: whole["settings"].update(voice={"pitch": 1}), "no field called voice.pitch"),
        (lambda whole: whole["turns"][0]["events"][0].update(type="x"), "type: that is not something it can hold"),
    ],
)
def test_a_slip_in_an_export(tmp_path, change, said):
    change(whole := json.loads(archived(new_session("heist"))))
    (path := tmp_path / "in.json").write_text(json.dumps(whole))
    message = run("import", path).stderr.replace(str(path), "")
    assert (said in message, JARGON.findall(message)) == (True, []), message
