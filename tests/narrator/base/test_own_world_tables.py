"""A player's own world tables, rules.toml and talk.toml: used if sound, and named and passed over if not."""

import shutil

import pytest

from narrator.base.content import SHIPPED, own_folder, shipped
from narrator.games.catalogue import TITLES
from tests.driving import new_session, replies, run

LINES = ["/talk the oboist", "/look at the gutter", "/help basics", "How do I win?", "/plan: I pocket a fig", "/map"]
CONTROL = '[[entries]]\nof = " control"\n[[entries.people]]\nname = "C"\nabout = "a voice"\n'
RULE = 'terms = "x"\n[[rules]]\nname = "basics"\nasks = ["how do I play"]\n'


@pytest.fixture
def put(home):
    def put(name, text):
        game, _, table = name.partition("/")
        path = home / "config" / "prompts" / game / "tables" / f"{table}.toml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    return put


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("lacuna/world/agents", CONTROL + 'atitude = "wary"', "Did you mean attitude?"),
        ("lacuna/world/agents", CONTROL + 'pronoun = "him"', "pronoun: choose 'he'"),
        ("lacuna/world/agents", CONTROL + 'hello = "At {place}."', "{place} is not a slot"),
        ("lacuna/world/agents", CONTROL + CONTROL, "is given twice"),
        ("lacuna/world/agents", '[[entries]]\nof = "Contrl"', 'Did you mean "Control"?'),
        ("lacuna/world/mine", '[[entries]]\nof = ""', "entries.1.of is empty"),
        ("heist/world/anywhere", "[[entries]]\nof = “x”", "curly quote"),
        ("heist/world/anywhere", '[[entries]]\nof = "x"\ntext = "{traget}"', "Did you mean {target}?"),
        ("heist/rules", RULE, "rules.1.answer is missing"),
        ("heist/rules", RULE + 'answer = "At {place}."', "{place} is not a slot"),
        ("lacuna/rules", 'terms = "x"\nrules = []', "rules: list at least 1"),
        ("shared/replies", "manners = []", "manners: list at least 1"),
        ("shared/talk", 'plan_returns = ["Now: {word}."]', "Did you mean {words}?"),
        ("shared/replies", '[to.greting]\ntold = ["Hi."]', "Did you mean greeting?"),
    ],
)
def test_a_slip_is_named_once_at_the_start_and_play_goes_on(put, name, text, said):
    put(name, text)
    result = run("play", name.replace("shared", "heist").partition("/")[0], "--quick", "--json", lines=LINES)
    [message] = result.stderr.splitlines()
    assert f"{name.rpartition('/')[2]}.toml" in message
    assert said in message
    assert result.stdout.count('{"ok": true') == 1 + len(LINES)


def test_sound_ones_are_used_and_talk_falls_back_topic_by_topic(put):
    put("lacuna/world/agents", CONTROL + 'attitude = "Wary"\nhello = "Go ahead, caller."')
    put("lacuna/rules", RULE + 'answer = "Roll high."')
    put("shared/replies", '[to.greeting]\ntold = ["Ahoy."]')
    _, control, stranger, gutter, basics = replies("play", "lacuna", "--quick", lines=["/talk Control", *LINES[:3]])
    assert "Go ahead, caller." in control["narration"]
    assert "Ahoy." in stranger["narration"]
    assert gutter["narration"] in shipped("shared", "talk")["glances"]
    assert "Roll high." in basics["text"]


def test_a_heists_slots_are_filled_in_any_field_and_an_entry_may_hold_a_crowd(put):
    session = new_session("heist", 7)
    things = ", ".join(f'{{ name = "crate {n} for {{client}}", about = "Shut." }}' for n in range(120))
    put(f"heist/world/{session.state.story.kind}", f'[[entries]]\nof = "{session.raw("place")}"\nthings = [{things}]')
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NARRATOR_PROMPTS", str(own_folder()))
        names = [each["name"] for each in new_session("heist", 7).view()["world"]["things"]]
    assert f"crate 119 for {session.head.words['client']}" in names


@pytest.mark.parametrize("game", TITLES)
def test_a_copy_of_the_shipped_tables_draws_no_remark(game, home):
    shutil.copytree(SHIPPED, home / "config" / "prompts")
    result = run("play", game, "--quick", "--json")
    assert (result.exit_code, result.stderr) == (0, "")
