import json
import sqlite3

import pytest

from engine.world import WorldEvent
from narrator.base.settings import Endpoint
from narrator.games.catalogue import GAMES
from narrator.play.session import Session
from narrator.story.model import ModelTeller
from tests.driving import new_session, replies, run, send

IDEAS = {
    "title": "the Comet Cheese",
    "target": "The comet cheese",
    "client": "Yevgenia Plum",
    "briefing": "Yevgenia Plum made the cheese in orbit. The dairy board has impounded it.",
    "payoff": "Yevgenia Plum eats a sliver and weeps.",
    "regret": "Yevgenia Plum goes back to making margarine.",
    "goal": "Lift the comet cheese.",
    "place": "the Lunar Creamery",
    "opposition": "Warden Quoll",
    "setting": "The Lunar Creamery hums under a dome. Warden Quoll counts every rind.",
    "obstacle": "The whey moat",
    "description": "A moat of warm whey rings the ripening hall.",
    "keywords": ["ditch", "curds", "zabaglione"],
    "price": "Your moon boots",
    "moment": "Your moon boots stick fast in the curd.",
    "later": "A dairymaid is trying on the moon boots.",
}


class Muse:
    """Fills whatever shape it is asked for, and adds nothing usable to a narration."""

    def __init__(self, **changes):
        self.ideas, self.questions = IDEAS | changes, []

    def __call__(self, request):
        question = request["messages"][-1]["content"]
        if "matching this schema: " not in question:
            return ""
        self.questions.append(question)
        schema = json.loads(question.split("matching this schema: ")[1])
        return json.dumps({name: self.ideas[name] for name in schema["properties"]})


def inventive(model, game="heist", path=None, **options):
    model.default = Muse()
    teller = ModelTeller(Endpoint(model.url, "stub", style="free"))
    session = new_session(game, path=path, teller=teller, **options)
    say(session, "/invent on")
    return session


def say(session, *lines):
    """All that the player is shown."""
    answers = [send(session, text) for text in lines]
    return " ".join(str(shown) for answer in answers for shown in (*answer.screen, *answer.prose))


def facts(session):
    return say(session, "/facts")


def test_a_job_is_invented_around_the_players_own_goal(model):
    session = inventive(model)
    shown = say(session, "/goal: steal a cheese from the moon")
    assert "steal a cheese from the moon" in model.default.questions[0]
    assert all(IDEAS[name] in shown for name in ("briefing", "setting", "description"))
    words = session.head.words
    assert (words["goal"], words["target"]) == ("steal a cheese from the moon", "the comet cheese")
    assert session.view()["title"] == "The Comet Cheese"
    assert "Yevgenia Plum" in facts(session)


def test_an_invented_job_is_announced_by_its_title(model):
    assert "THE COMET CHEESE" in say(inventive(model), "/goal: steal a cheese from the moon")


def test_the_place_stays_once_there_are_findings(model):
    session = inventive(model)
    place = session.head.words["place"]
    say(session, "/legwork", "/goal: steal a cheese")
    assert session.head.words["place"] == place
    assert f"It takes place at {place}" in model.default.questions[-1]


def test_a_second_goal_does_not_retell_the_first_ones_briefing(model):
    session = inventive(model)
    say(session, "/goal: steal a cheese", "/invent off", "/legwork", "/goal: steal a cow")
    assert session.beat(session.head).facts == (IDEAS["setting"],)


def test_a_finding_fits_its_card_and_becomes_a_fact_that_sentences_can_name(model):
    session, plain = inventive(model, deck="QS 9H"), new_session("heist", deck="QS 9H")
    shown = say(session, "/legwork threats")
    say(plain, "/legwork threats")
    assert "beaten by force" in model.default.questions[0]
    assert "the threats" in model.default.questions[0]
    assert "The whey moat" in shown
    assert IDEAS["description"] in facts(session)
    assert plain.head.words["obstacle.2.finding"] not in shown + facts(session)
    say(session, "/invent off", "/legwork", "/legwork", "/legwork", "/go")
    assert "on the whey moat" in str(send(session, "I leap the ditch").screen)


def test_the_players_own_finding_is_left_alone(model):
    session = inventive(model)
    say(session, "/legwork: geese", "/finding 2: swans")
    assert (model.default.questions, session.head.words["obstacle.2.finding"]) == ([], "swans")


@pytest.mark.parametrize(("card", "outcome"), [("2S", "clean"), ("2C", "cost"), ("2H", "fail")])
def test_a_task_never_speaks_of_the_replaced_obstacle_even_with_invention_off(model, card, outcome):
    session = inventive(model, deck=f"QS 9S {card}", difficulty="easy", rules="written")
    say(session, "/legwork", "/invent off", "/go")
    kind, name = session.state.story.entries["obstacle.2"].split("/")
    entry = next(each for each in session.game.tables().job(kind).obstacles if each.id == name)
    shown = say(session, "/task 2 with 1", *[f"/play {card}"] * (outcome != "fail")) + facts(session)
    assert session.state.outcome == outcome
    own = [entry.name, *entry.success, *entry.failure, *(words for c in entry.costs for words in (c.price, c.text))]
    assert not [words for words in own if words in shown]
    assert session.head.words["task.1.result"] in shown


def test_a_cost_is_invented_shown_and_remembered(model):
    session = inventive(model, deck="QS 9S 2C", difficulty="easy", rules="written")
    shown = say(session, "/legwork", "/go", "/task 2 with 1: I wade in", "/play 2C")
    assert "I wade in" in model.default.questions[-1]
    assert session.head.words["setting"] in model.default.questions[-1]
    assert min(request["temperature"] for request in model.requests) > 0
    assert "at a cost: your moon boots" in shown
    assert IDEAS["moment"] in shown
    assert "Dealing with the whey moat came at a cost: your moon boots." in facts(session)


@pytest.mark.parametrize("seed", range(2))
def test_whole_jobs_have_the_same_events_with_and_without_invention(model, seed):
    session, plain = inventive(model, seed=seed), new_session("heist", seed)
    for _ in range(60):
        line = plain.legal()[0]
        assert "{" not in say(session, line)
        say(plain, line)
        assert (mechanics(session), session.position) == (mechanics(plain), plain.position)
    assert session.state.job > 1
    assert session.head.words["goal"] == IDEAS["goal"]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"obstacle": 7}, "had no obstacle"),
        ({"obstacle": "..."}, "had no obstacle"),
        ({"description": "Whey. " * 200}, "too long"),
        ({"description": "It guards {target} well."}, "markup"),
        ({"description": "Moat"}, "no sentence"),
        ({"description": "You must draw two cards here."}, "cards, dice or numbers"),
        ({"description": "You slip past the moat with ease."}, "not settled"),
        ({"description": "The police burst in through the roof."}, "not settled"),
        ({"description": "You decide to swim for it."}, "deciding for the player"),
        ({"obstacle": "a name for the obstacle, as a short phrase"}, "echoed instructions"),
        ({"keywords": "web spiders"}, "a line, a veil"),
    ],
)
def test_the_tables_stand_in_for_an_unusable_idea(model, change, why):
    session, plain = inventive(model), new_session("heist")
    model.default = Muse(**change)
    shown = say(session, "/lines spider", "/legwork")
    say(plain, "/legwork")
    assert why in shown
    assert shown.count("The tables supply this finding.") == 1
    assert "Keep these out entirely: spider" in model.default.questions[0]
    assert session.view() == plain.view()


@pytest.mark.parametrize("fault", ["[1, 2]", "no idea", 500])
def test_the_tables_stand_in_when_the_endpoint_fails(model, fault):
    session = inventive(model)
    model.fail(fault, times=3) if fault == 500 else model.say(fault)
    shown = say(session, "/legwork")
    assert "The tables supply this finding." in shown
    assert session.head.words["obstacle.2.finding"] in shown


def test_control_characters_are_dropped(model):
    session = inventive(model)
    model.default = Muse(obstacle="the \x1b[31mred\x07\nmoat")
    say(session, "/legwork")
    assert session.head.words["obstacle.2.name"] == "the red moat"


@pytest.mark.parametrize(
    ("lines", "gone"),
    [
        (["/goal: rob the moon"], ["Yevgenia", "Creamery", "whey", "zabaglione", "Comet Cheese"]),
        (["/legwork"], ["whey", "zabaglione"]),
        (["/invent off", "/legwork", "/invent on", "/go", "/task 2 with 1", "/play 2C"], ["moon boots"]),
        (["/invent off", "/abort", "/invent on", "/next"], ["Yevgenia", "Creamery", "whey"]),
        (["/goal: rob the moon", "/abort"], ["margarine"]),
    ],
)
def test_the_x_card_erases_invented_words(model, tmp_path, lines, gone):
    path = tmp_path / "game.sqlite"
    with inventive(model, path=path, deck="QS 9S 2C", difficulty="easy", rules="written") as session:
        assert gone[0] in say(session, *lines)
        state = session.state
        shown = say(session, "/x") + facts(session)
        assert "{" not in shown
        assert session.state == state
    with sqlite3.connect(path) as db:
        saved = " ".join(words for [words] in db.execute("select words from texts"))
    assert not [word for word in gone if word in shown + saved]


def test_invented_words_survive_undo_redo_and_resume_without_another_request(model, tmp_path):
    with inventive(model, path=tmp_path / "game.sqlite") as session:
        say(session, "/legwork", "/undo", "/redo")
    with Session.open(tmp_path / "game.sqlite", GAMES) as session:
        assert (session.view()["table"][1]["name"], session.voice.invent) == ("the whey moat", True)
    assert len(model.default.questions) == 1


def test_through_a_pipe(model):
    model.default = Muse()
    shown = run("play", "heist", "--quick", "--seed", 1, "--invent", lines=["/legwork"]).stdout
    assert "THE COMET CHEESE" in shown
    assert "The whey moat (" in shown


def test_through_json_and_an_export(model, tmp_path):
    model.default = Muse()
    opening, found = replies("play", "heist", "--quick", "--seed", 1, "--invent", "--name", "a", lines=["/legwork"])
    assert opening["state"]["table"][0]["text"] == IDEAS["goal"]
    assert (found["facts"], found["state"]["table"][1]["name"]) == ([IDEAS["description"]], "the whey moat")
    run("export", "a", "--format", "json", "-o", tmp_path / "a.json")
    run("import", tmp_path / "a.json", "--name", "b")
    assert replies("resume", "b")[0]["state"] == found["state"]


def test_with_real_cards_the_goals_obstacle_waits_for_its_card(model):
    model.default = Muse()
    opening, turned = replies("play", "heist", "--quick", "--physical", "--invent", lines=["/goal 7h"])
    assert opening["state"]["table"][0]["name"] != "the whey moat"
    assert turned["state"]["table"][0]["name"] == "the whey moat"


def test_lacuna_invents_nothing_and_says_so(model):
    session = inventive(model, "lacuna")
    assert "changes nothing" in say(session, "/invent")
    for _ in range(10):
        say(session, session.legal()[0])
    assert model.default.questions == []


def test_the_setting_without_a_model():
    lines = ["/invent", "/invent on", "/legwork", "/invent maybe"]
    _, off, on, found, wrong = replies("play", "heist", "--quick", lines=lines)
    assert "off" in off["text"]
    assert "needs a model" in on["text"]
    assert "tables supply" not in found["text"]
    assert not wrong["ok"]


def test_a_refusal_in_the_shape_asked_for_is_named_and_invents_nothing(model):
    session = inventive(model)
    model.default = Muse(briefing="I can't help with planning a theft. It is a crime.")
    answer = send(session, "/goal: steal a cheese from the moon")
    assert "The model declined" in str(answer.outputs)
    assert "Yevgenia" not in facts(session)


def test_emphasis_is_taken_off_an_idea(model):
    session = inventive(model)
    model.default = Muse(briefing="**Yevgenia Plum** wants her _only_ cheese back.")
    assert "Yevgenia Plum wants her only cheese back." in say(session, "/goal: steal a cheese from the moon")


def mechanics(session):
    """Invented words bring other people into the world."""
    return [event for event in session.head.events if not isinstance(event, WorldEvent)]
