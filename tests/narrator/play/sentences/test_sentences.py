import json

import pytest

from narrator.base.settings import Endpoint
from narrator.kit.sentence import Sentence
from narrator.story.model import ModelTeller
from tests.driving import new_session, replies, send
from tests.narrator.play.sentences.sentence_sets import score, situations, staged

HEIST = {
    "goal": "Take the tiara.",
    "target": "the tiara",
    "table": ["2C mansion/goal/fixer", "9D mansion/yew-maze", "6S mansion/tame-detective"],
    "crew": {
        "Wren": ["ghost: borrowed uniform", "fixer: roll of lockpicks", "mastermind: maps", "enforcer: ex-boxer"],
        "Fuse": ["ghost: pickpocket", "fixer: lapsed electrician", "mastermind: former detective", "enforcer: axe"],
    },
}
LACUNA = {
    "scene": "exchange/speaking-clock",
    "number": 3,
    "suspects": situations("development", "lacuna")[0]["suspects"],
    "places": situations("development", "lacuna")[0]["places"],
    "team": {
        "Agent Sable": {"talents": ["intuition"], "techniques": ["thief"]},
        "Agent Voss": {"talents": ["athletics"], "techniques": ["judge"]},
    },
}
VAGUE = "I try the trick we practised"


@pytest.fixture(autouse=True)
def _no_doubt_of_the_kind(monkeypatch):
    """These count the requests that pick a move, and not those that sort a line."""
    monkeypatch.setattr("narrator.play.hearing.sorting._CERTAIN", 0)


def at(game, stub=None, style="free"):
    session = staged(game, {"heist": HEIST, "lacuna": LACUNA}[game])
    if stub:
        session.model = ModelTeller(Endpoint(stub.url, "stub", style=style))
    return session


def task(obstacle, operative, *aspects):
    return {"obstacle": obstacle, "operative": operative, "aspects": aspects}


def proposed(session, sentence):
    proposal = send(session, sentence).proposal
    return proposal and session.spell_move(proposal.command)


def shown(session, sentence):
    return str(send(session, sentence).screen)


@pytest.mark.parametrize(("name", "least"), [("held_out", 0.82), ("fresh", 0.75), ("development", 0.8)])
def test_the_first_proposal_is_mostly_right_with_no_model(name, least):
    results = score(name, "heist") + score(name, "lacuna")
    assert len(results) >= 100
    assert sum(each.right for each in results) >= least * len(results)


@pytest.mark.parametrize(
    ("typed", "read"),
    [("unifrom", ["uniform"]), ("uniforn", ["uniform"]), ("crept", ["creep"]), ("uninformed", ["uninformed"])],
)
def test_slips_and_forms_are_mended_but_real_words_are_not(typed, read):
    assert Sentence(typed, ["borrowed uniform"]).words == read


@pytest.mark.parametrize(
    ("sentence", "move"),
    [
        pytest.param("I stroll into the labyrinth in disguise", "/task 2 with 1 ", id="a synonym"),
        pytest.param("I give Judd an uppercut", "/task 3 with 4 ", id="an own aspect borrows stock words"),
        pytest.param("Without my lockpicks, I punch Judd", "/task 3 with 4 ", id="a negation"),
        pytest.param("Fuse takes an axe to the detective", "/task 3 as Fuse with 4 ", id="names are no aspects"),
        pytest.param("I rewire Judd's hearing aid", "/task 3 as Fuse with 2 ", id="whoever has the skill"),
        pytest.param("I punch Judd, grab the tiara and we win", "/task 3 with 4 ", id="a claimed result"),
        pytest.param("let's call the job off", "/abort", id="leaving"),
    ],
)
def test_a_task_is_read(sentence, move):
    assert proposed(at("heist"), sentence).startswith(move)


def test_a_doubt_and_an_early_goal_are_owned_up_to():
    assert "Which obstacle does that get you past?" in shown(at("heist"), VAGUE)
    assert "The goal comes last" in shown(at("heist"), "I grab the tiara")


def test_sentences_serve_between_the_draws_too():
    session = new_session("heist", deck="QS 9S KS", rules="written", difficulty="easy")
    for sentence, move in [
        ("I count the cameras", "/legwork security by"),
        ("we are ready", "/go"),
        ("/task 2 with 1", None),
        ("I play the king of spades", "/play KS"),
        ("put it back", "/return"),
        ("we should bail", "/abort"),
        ("another job, please", "/next"),
    ]:
        assert move is None or proposed(session, sentence) == move
        send(session, move or sentence)
    assert session.state.job == 2


@pytest.mark.parametrize(
    ("sentence", "move", "remark"),
    [
        ("I listen between the pips", "/way 2", "Instinct: the talent is Intuition, which Agent Sable has"),
        ("I climb onto the roof", "/check force", "Force: the talent is Athletics, which Agent Sable lacks"),
        ("Voss climbs onto the roof", "/check force", "Athletics, which Agent Voss has"),
        ("I search the floor", "/check instinct", "Investigation, and Agent Sable's Intuition will serve"),
        ("Control, find out who built this", "/control", "Access: the talent is Intelligence"),
        ("Voss uses Judge", "/as Agent Voss", "steps up first"),
    ],
)
def test_a_lacuna_proposal_shows_its_attribute_and_talent(sentence, move, remark):
    assert proposed(at("lacuna"), sentence).startswith(move)
    assert remark in shown(at("lacuna"), sentence)


@pytest.mark.parametrize("game", ["heist", "lacuna"])
@pytest.mark.parametrize("options", [(), ("--gm", "human")])
def test_odd_lines_change_nothing_and_any_proposal_can_be_sent(game, options):
    odd = ["???", "泥棒です", "42", "a" * 7000, "I run " * 1200, "{target} {{ 1 }}", "I kick it, without", "force"]
    odd.append("call the job off")
    plan = ["/legwork"] * 4 + ["/go"] if game == "heist" else []
    start = ("play", game, "--quick", "--seed", 2, *options)
    before, *read = replies(*start, lines=[*plan, *odd])[len(plan) :]
    assert all(each["ok"] and each["state"] == before["state"] for each in read)
    moves = [each["proposal"] for each in read if each["proposal"]]
    assert moves
    assert all(each["ok"] for each in replies(*start, lines=[*plan, *(x for move in moves for x in (move, "/undo"))]))


@pytest.mark.parametrize(
    ("game", "answer", "move"),
    [
        ("heist", task("the hired detective", "Fuse", "axe", "pickpocket", "axe"), "/task 3 as Fuse with 1,4 draw 2"),
        ("lacuna", {"move": "Listen between the pips"}, "/way 2"),
        ("lacuna", {"move": "read a zone, eject"}, "/check access"),
        ("lacuna", {"move": "use Thief: 1 CP: get into a locked place"}, "/use thief"),
    ],
)
def test_a_model_settles_an_unsure_reading(model, game, answer, move):
    session = at(game, model)
    model.default, before = json.dumps(answer), session.head
    assert proposed(session, VAGUE).startswith(move)
    assert send(session, VAGUE).proposal.command.words == VAGUE
    assert session.head is before


@pytest.mark.parametrize(
    ("game", "answer"),
    [
        ("heist", json.dumps(task("the plate-room door", "Wren", "maps"))),
        ("heist", json.dumps(task("the yew maze", "Nobody", "maps"))),
        ("heist", json.dumps(task("the yew maze", "Wren", "axe"))),
        ("heist", json.dumps(task("the yew maze", "Wren", True))),
        ("heist", "[3]"),
        ("heist", "You win!"),
        ("heist", 401),
        ("lacuna", '{"move": "Dig a tunnel"}'),
        ("lacuna", '{"move": "eject"}'),
        ("lacuna", '{"move": "use Judge: 1 CP: tell who is lying"}'),
        ("lacuna", '{"move": ["rest"]}'),
        ("lacuna", "null"),
    ],
)
def test_anything_but_a_legal_move_leaves_the_plain_reading(model, game, answer):
    model.fail(answer) if answer == 401 else model.say(answer)
    assert send(at(game, model), VAGUE) == send(at(game), VAGUE)
    assert len(model.requests) == 1


@pytest.mark.parametrize(("game", "answer"), [("heist", task("none", "Wren")), ("lacuna", {"move": "none"})])
def test_a_model_that_hears_no_move_is_believed(model, game, answer):
    model.say(json.dumps(answer))
    answered = send(at(game, model), VAGUE)
    assert answered.proposal is None
    assert "I hear no move in that" in str(answered.screen)


def test_a_model_can_choose_either_of_two_obstacles_with_one_name(model):
    session = at("heist", model)
    session.head = session.head.but(words=session.head.words | {"obstacle.3.name": "the yew maze"})
    model.say(json.dumps(task("the yew maze (another)", "Wren", "maps")))
    assert proposed(session, VAGUE).startswith("/task 3 with 3")


def test_no_model_is_asked_when_the_code_is_sure_or_the_model_small(model):
    assert proposed(at("heist", model), "I punch Judd")
    assert proposed(at("lacuna", model), "I smash the case")
    assert send(at("heist", model, "anchored"), VAGUE) == send(at("heist"), VAGUE)
    assert model.requests == []


def test_a_model_cannot_send_a_companion(model):
    session = at("heist", model)
    session.set_companions(["Fuse"])
    model.say(json.dumps(task("the yew maze", "Fuse", "axe")))
    assert send(session, VAGUE) == send(at("heist"), VAGUE)
    assert len(model.requests) == 1


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_the_question_is_the_same_whatever_is_hidden(model, game):
    session = at(game, model)
    state = session.state
    if game == "heist":
        variants = [state.but(gm_hand=(card,)) for card in ("2H", "KS")]
    else:
        truths = [state.solo.truth.but(hostile=n, lair=n, secret=str(n)) for n in (1, 2)]
        variants = [state.but(mission=state.solo.but(truth=t)) for t in truths]
    for variant in variants:
        session.moment = session.moment._replace(state=variant)
        proposed(session, VAGUE)
    first, second = model.requests
    assert first == second
