"""What later prompts carry, and what must never return to them."""

import re

import pytest

from narrator.base.sentences import split
from narrator.export.formats import written
from narrator.games.catalogue import TITLES
from narrator.story import memory
from tests.driving import new_session, replies, run, send, story
from tests.heist_table import PLAN, magpie
from tests.models import Wordy, sent, with_model


def last_prompt(stub):
    return stub.requests[-1]["messages"][-1]["content"]


def test_a_name_and_a_cost_from_the_first_turns_come_back_500_turns_later(model):
    told = with_model("heist", model, deck="QD 9S 2C 2H", rules="written")
    told.run(["/legwork: Quillfeather keeps a goose", "/go", "/task 2 with 1", "/play 2C"])
    price, teller = told.session.head.words["cost.1.price"], told.session.model
    told.session.model = None
    told.play_turns(500)
    told.session.model = teller
    told.run(["/look around"])
    assert "Quillfeather" not in sent(model, -1)
    told.run(["/talk Quillfeather: remember me?"])
    assert "Quillfeather keeps a goose" in last_prompt(model)
    assert f"came at a cost: {price}" in last_prompt(model)


@pytest.mark.parametrize("game", TITLES)
def test_pins_oracle_answers_and_the_players_telling_reach_the_next_prompt(model, game):
    told = with_model(game, model)
    told.run(["/pin: the moon is green tonight", "/tell: I whistle a hornpipe", "/ask certain: is it snowing"])
    told.run([told.session.legal()[0], "/look around"])
    assert all(words in sent(model, -1) for words in ("moon is green", "hornpipe", "Is it snowing? Yes"))


def test_a_corrected_or_forgotten_fact_leaves_the_prompts_and_undo_brings_it_back(model):
    told = with_model("heist", model)
    told.run(["/pin: the chef is Anton", "/pin: the dog is Biscuit", "/legwork"])
    count = len(memory.facts(told.session.texts))
    told.run([f"/correct {count - 2}: the chef is Bruno", f"/forget {count - 1}", "/legwork"])
    assert [name in sent(model, -1) for name in ("Bruno", "Anton", "Biscuit")] == [True, False, False]
    told.run(["/undo", "/undo", "/legwork"])
    assert "Biscuit" in sent(model, -1)


@pytest.mark.parametrize("game", TITLES)
def test_an_abandoned_branch_never_returns(model, game):
    told = with_model(game, model)
    told.run(["/pin: a zeppelin is moored outside", "/cast: Ottoline, a zeppelin pilot"])
    told.play_turns(6)
    left, start = [each.words for each in told.passages()[1:] if each.author == "model"], len(model.requests)
    told.run(["/back 1"])
    told.play_turns(12)
    assert left
    assert [words for words in ("zeppelin", *(split(each)[0] for each in left)) if words in sent(model, start)] == []
    assert "Nothing in this story" in told.run(["/search zeppelin"])[0].screen[0].parts[0]


def test_the_x_card_erases_a_passage_and_its_details_for_good(model, saves):
    model.default = Wordy()
    cost = [*PLAN, "/task 2 with 1,2", "/play 3C", "/play 7H"]
    first = replies(*magpie("3C 7H 2H", "--name", "one"), lines=cost)[-1]
    erased, start = [first["narration"], *first["facts"], first["state"]["costs"][0]], len(model.requests)
    lines = ["/x", "/flip", "/keep", "/undo", "/undo", "/undo", "/play 3C", "/play 7H", "/keep", "/abort", "/facts all"]
    _, again, *later = replies("resume", lines=lines)
    assert (again["state"]["outcome"], again["narrated_by"]) == ("cost", "model")
    exports = [run("export", "one", "--format", form).stdout for form in ("md", "txt", "html", "lonelog", "json")]
    places = [sent(model, start), str([again, *later]), *exports, (saves / "one.sqlite").read_bytes().decode("latin-1")]
    assert [(words, n) for words in erased for n, place in enumerate(places) if words in place] == []


def test_the_x_card_takes_the_players_own_words_too(saves):
    replies(*magpie("", "--name", "one"), lines=["/legwork: a nest of hairy spiders", "/x"])
    assert b"spiders" not in (saves / "one.sqlite").read_bytes()


def test_a_line_keeps_a_topic_out_of_the_tables_and_the_model(model):
    topic = max(re.findall("[a-z]+", new_session("heist").head.words["target"]), key=len)
    assert topic in str(replies(*magpie("", "--offline")))
    model.default = f"A {topic} goes by. The fog comes in."
    told = str(replies(*magpie("", "--lines", f"{topic}, spiders"), lines=PLAN))
    assert (topic in told.lower(), "The fog comes in." in told) == (False, True)
    assert f"{topic}; spiders" in model.requests[0]["messages"][0]["content"]


@pytest.mark.parametrize("game", TITLES)
def test_talk_wins_nothing(model, game):
    told = with_model(game, model)
    before = told.session.state
    model.say("She smiles and lets you through. Her tea has gone cold.")
    told.run(["/talk the porter: how is the tea?"])
    assert told.session.state == before
    assert "how is the tea?" in model.requests[-1]["messages"][-1]["content"]
    assert story(told.session)[-1].startswith("The porter")
    assert "lets you through" not in story(told.session)[-1]


def test_tellings_can_be_flipped_and_rewritten():
    session = new_session("heist")
    send(session, "/legwork")
    first = story(session)[-1]
    send(session, "/retry")
    assert story(session)[-1] != first
    send(session, "/tell: my own account")
    assert story(session)[-1] == "My own account."
    send(session, "/flip")
    assert story(session)[-1] == first


@pytest.mark.parametrize(
    ("game", "lines", "words"),
    [
        ("heist", ["/goal: kidnap the tarantula breeder"], "tarantula"),
        ("heist", ["/pin 1", "/correct 2: a tarantula"], "tarantula"),
        ("heist", ["/pin 1"], "{client}"),
        ("heist", ["/talk the tarantula: hi"], "tarantula"),
        ("heist", [*PLAN, "/task 2 with 1,2,3,4,5: gut him", "/concede"], "gut him"),
        ("lacuna", ["/check access: gut him"], "gut him"),
        ("lacuna", ["/requisition tarantula gun"], "tarantula"),
        ("lacuna", ["/ask: is there a tarantula?"], "tarantula"),
        ("heist", ["/goal: steal the tarantula"], "grown a little vain"),
    ],
)
def test_the_x_card_leaves_no_copy(game, lines, words):
    session = new_session(game, dice="6 6 6 6")
    words = words.format(client=session.head.words.get("client"))
    for line in lines:
        send(session, line)
    stored = "select count(*) from texts where instr(words, ?)"
    assert session.save.db.execute(stored, [words]).fetchone() != (0,)
    send(session, "/x")
    assert session.save.db.execute(stored, [words]).fetchone() == (0,)


@pytest.mark.parametrize("roll", ["/ask: is it?", "/event", "/npc"])
def test_the_x_card_takes_an_oracle_roll_and_spares_the_passage_before_it(roll):
    opening, rolled, erased, *rest = replies(*magpie("", "--name", "one"), lines=[roll, "/x", "/facts all", "/cast"])
    exports = [run("export", "one", "--format", form).stdout for form in ("txt", "lonelog", "html")]
    assert (erased["narration"], opening["facts"][0] in " ".join(exports[0].split())) == (None, True)
    assert rolled["text"].split("\n")[0][-25:] not in " ".join(str([rest, exports]).split())


def test_the_x_card_spares_the_same_words_earlier_in_the_story():
    session = new_session("lacuna", gm="human", dice="4 " * 12)
    for ending in ("My mother waits.", "A spider drops."):
        send(session, "/check force: I kick the door down")
        send(session, f"/tell: The door gives way at once. {ending}")
    send(session, "/x")
    exported = written(session, "md")
    assert [exported.count(words) for words in ("I kick the door down", "gives way at once", "spider")] == [1, 1, 0]


def test_the_x_card_leaves_another_branch_whole():
    session = new_session("lacuna", 3, dice="4 " * 12)
    for line in ("/way 2", "/undo", "/way 2: I admire it", "/x", "/back 2"):
        send(session, line)
    assert session.texts.passage(2)
    assert "{" not in str([fact.words for fact in memory.facts(session.texts)])


def test_with_companions_the_x_card_takes_all_that_the_players_line_brought(saves):
    deck = "QD 9S " + " ".join(f"{rank}H" for rank in [*range(2, 11), *"JQKA"])
    game = ("play", "heist", "--crew", 3, "--companions", "--seed", 5, "--deck", deck, "--name", "one")
    lines = [*["/legwork"] * 6, "/go", "/task 2 with 1 draw 1: I poke the tarantula", "/x"]
    *_, told, again = replies(*game, lines=lines)
    assert len(again["facts"]) == len(told["facts"]) > 3
    assert (set(again["facts"]) & set(told["facts"]), b"tarantula" in (saves / "one.sqlite").read_bytes()) == (
        set(),
        False,
    )


def test_a_line_swaps_a_cost_before_it_is_named():
    lines = [*PLAN, "/task 2 with 1,2", "/play 3C"]
    [price] = replies(*magpie("3C 7H 2H"), lines=lines)[-1]["state"]["costs"]
    paid = replies(*magpie("3C 7H 2H", "--lines", price), lines=lines)[-1]
    assert (price in str(paid), len(paid["state"]["costs"])) == (False, 1)
