import json

import pytest

from tests.driving import replies, run

ASK = ("improv", "heist", "cost", "picking the vault lock", "--seed", 1)


def fitting(texts):
    return [f"At the vault door, {text[0].lower()}{text[1:]}" for text in texts]


@pytest.fixture
def table():
    return [option["text"] for option in replies(*ASK, "--offline")[0]["options"]]


def test_the_table_comes_first_and_the_models_options_are_numbered_on(model, table):
    model.say(json.dumps({"options": fitting(table)}))
    shown = " ".join(run(*ASK).stdout.split())
    assert shown.index(table[2]) < shown.index("From the model 4 ") < shown.index(fitting(table)[0])
    [request] = model.requests
    asked = request["messages"][-1]["content"]
    assert "picking the vault lock" in asked
    assert not any(text in asked for text in table)


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda text: 7, id="not text"),
        pytest.param(lambda text: "Bananas are yellow and grow in bunches.", id="beside the point"),
        pytest.param(lambda text: text * 9, id="too long to read out"),
        pytest.param(lambda text: f"{text} Suspicion +2.", id="moves a number"),
        pytest.param(lambda text: f"<b>{text}</b>", id="markup"),
    ],
)
def test_an_unusable_option_is_dropped_and_the_others_kept(model, table, spoil):
    first, *rest = fitting(table)
    model.say(json.dumps({"options": [spoil(first), *rest]}))
    [reply] = replies(*ASK)
    assert [option["fitted"] for option in reply["options"]] == [None, *rest]


@pytest.mark.parametrize("answer", ["Certainly!", "null", '{"options": ["One."]}', "echo", "error"])
def test_the_table_stands_when_the_model_fails(model, table, answer):
    if answer == "error":
        model.fail(500, times=3)
    else:
        model.say(json.dumps({"options": table}) if answer == "echo" else answer)
    result = run(*ASK)
    assert result.exit_code == 0
    assert result.stdout == run(*ASK, "--offline").stdout
    assert "The table's options stand." in result.stderr


def test_the_model_is_not_asked_when_there_is_nothing_to_fit(model):
    assert replies("improv", "heist", "cost")[0]["options"]
    assert model.requests == []


def test_a_fitted_option_can_be_picked_in_a_session(model):
    def answer(body):
        if "response_format" not in body:
            return "The night holds its breath."
        return json.dumps({"options": fitting(["A pin shears off.", "The clock runs on.", "A porter sees you."])})

    model.default = answer
    lines = ["/improv cost: picking the vault lock", "/pick 4"]
    _, offered, picked = replies("play", "heist", "--quick", "--seed", 1, lines=lines)
    assert "From the model" in offered["text"]
    assert "At the vault door, " in picked["text"]


def test_emphasis_is_taken_off_an_option(model, table):
    marked = [text.replace("the vault", "the **vault**") for text in fitting(table)]
    model.say(json.dumps({"options": marked}))
    assert [option["fitted"] for option in replies(*ASK)[0]["options"]] == fitting(table)


def test_a_refusal_among_the_options_is_named_and_none_is_shown(model, table):
    model.say(json.dumps({"options": ["I can't help with picking the vault lock.", *fitting(table)[1:]]}))
    result = run(*ASK)
    assert (result.stdout, "model declined" in result.stderr) == (run(*ASK, "--offline").stdout, True)


def test_an_answer_of_the_models_own_is_kept_even_for_a_job(model):
    job = "LAST RITES. A defrocked organist wants the confession tape before the cardinal's train reaches Rome."
    model.say(json.dumps({"options": [job]}))
    [reply] = replies("improv", "heist", "job", "steal a confession tape", "--count", 1, "--seed", 1)
    assert reply["options"][0]["fitted"] == job
