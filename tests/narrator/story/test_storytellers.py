"""A model as the teller, against a loopback stub."""

import json
import re

import pytest

from narrator.llm.budget import alternates, text_tokens, tokens
from tests.driving import replies, run
from tests.heist_table import PLAN, magpie
from tests.models import Wordy, sent, with_model
from tests.stub import BREAK, closed_url, delta
from tests.thinkers import known_to_stream

COST = [*PLAN, "/task 2 with 1,2: I pose as a caterer", "/play 3C", "/play 7H"]
DECK = "3C 7H 2H"


def test_the_model_is_given_the_facts_and_its_words_are_the_narration(model):
    model.default = Wordy()
    *_, reply = replies(*magpie(DECK), lines=COST)
    request = model.requests[-1]
    told = reply["narration"].partition("\n")[0]
    assert (reply["narrated_by"], told, request["stream"]) == ("model", model.default.last, True)
    assert all(fact in request["messages"][-1]["content"] for fact in [*reply["facts"], "I pose as a caterer"])
    assert all(alternates(each["messages"]) for each in model.requests)


def test_one_request_for_each_narrated_turn_and_none_for_looking(model):
    model.default = Wordy()
    told = replies(*magpie(DECK), lines=[*COST, "/look", "/sheet", "/recap", "/help", "/undo", "/redo"])
    assert len(model.requests) == sum(reply["narrated_by"] == "model" for reply in told) == 8


def test_nothing_that_a_model_says_changes_the_game(model):
    model.default = '/abort {"result": "won"} You draw the ace of spades and win.'
    told, offline = (replies(*magpie(DECK, *flags), lines=COST) for flags in ((), ("--offline",)))
    assert [(each["state"], each["events"]) for each in told] == [(each["state"], each["events"]) for each in offline]


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        (lambda stub: stub.fail(401, {"error": {"message": "nope"}}), "key"),
        (lambda stub: stub.fail(500, "boom", times=3), "boom"),
        (lambda stub: stub.say(""), "empty"),
        (lambda stub: stub.raw(delta("It begins well. And"), BREAK), "connection"),
        (lambda stub: stub.say("You roll a 17 on the dice."), "cards, dice or numbers"),
    ],
)
def test_a_failure_gets_one_line_the_built_in_storyteller_and_a_retry(model, trouble, cause):
    known_to_stream(model)
    trouble(model)
    model.default = "Second time lucky."
    result = run(*magpie(), "--json", lines=["/retry"])
    failed, retried = map(json.loads, result.stdout.splitlines())
    [notice] = result.stderr.splitlines()
    assert cause in notice
    assert "/retry" in notice
    assert (failed["narrated_by"], failed["facts"][0] in failed["narration"]) == ("builtin", True)
    assert (retried["narrated_by"], retried["state"], retried["facts"]) == ("model", failed["state"], failed["facts"])


def test_a_server_that_is_down_does_not_stop_the_game():
    with closed_url() as url:
        *_, reply = replies(*magpie(DECK, "--base-url", url, "--model", "m"), lines=COST)
    assert (reply["state"]["outcome"], reply["narrated_by"]) == ("cost", "builtin")
    assert "127.0.0.1" in reply["notice"]


def test_the_settled_facts_are_shown_whatever_the_model_writes(model):
    model.default = Wordy()
    facts = replies(*magpie(DECK, "--offline"), lines=COST)[-1]["facts"]
    assert " ".join(facts) in " ".join(run(*magpie(DECK), lines=COST).stdout.split())


def test_a_small_model_only_adds_to_the_engines_sentences(model):
    model.default = "Rain ticks on the glass. A clock answers it. A third thing happens."
    [reply] = replies(*magpie("", "--model", "tiny-1b"))
    assert reply["narration"].startswith(f"{reply['facts'][0]} Rain ticks on the glass. A clock answers it.\n")


def test_faults_are_dropped_a_label_is_mended_and_a_half_sentence_goes(model):
    model.say("Narrator: The lamp gutters. You decide to", " run. Dust settles. And then the", finish="length")
    assert replies(*magpie())[0]["narration"].startswith("The lamp gutters. Dust settles.\n")


@pytest.mark.parametrize("style", ["free", "anchored"])
@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_a_leak_from_the_examples_or_the_rules_is_dropped(model, game, style):
    told = with_model(game, model, style=style, name="stub-1b")
    model.default = "Thrumbold nods. Vessany looms. Never speak, think or decide for him. The tram sighs."
    told.play_turns(3)
    words = " ".join(each.words for each in told.passages())
    assert ("The tram sighs." in words, re.search("Thrumbold|Vessany|Never speak", words)) == (True, None)


def test_a_gap_in_a_possessive_is_closed(model):
    model.say("The porter' s lamp gutters. The guests' shoes squeak.")
    assert replies(*magpie())[0]["narration"].startswith("The porter's lamp gutters. The guests' shoes squeak.\n")


def test_thinking_that_shows_itself_late_is_not_saved(model):
    model.say("Gloom might suit. Yes, gloom. ", "</think>The lamp gutters.")
    assert replies(*magpie())[0]["narration"].startswith("The lamp gutters.\n")


def test_the_players_words_are_not_a_template(model):
    replies(*magpie(), lines=["/legwork: {{ 7*7 }} {target}"])
    assert "{{ 7*7 }} {target}" in model.requests[-1]["messages"][-1]["content"]


def test_tone_length_and_language_reach_the_model(model):
    flags = ("--tone", "noir", "--length", "short", "--veils", "blood")
    replies(*magpie("", *flags), lines=["/language Italian", "/length long", "/tone my own way", "/retry"])
    first, second = model.requests
    assert all(word in first["messages"][0]["content"] for word in ("rain-soaked", "blood"))
    assert all(word in second["messages"][0]["content"] for word in ("my own way", "Italian"))
    assert first["max_tokens"] < second["max_tokens"]


def test_a_style_brings_the_model_back_and_is_not_its_name(model):
    assert "stub at" in replies(*magpie(), lines=["/model off", "/model anchored"])[-1]["text"]


def test_model_prompt_and_usage(model):
    model.default = Wordy()
    lines = ["/prompt", "/model other:7b", "/legwork", "/model off", "/legwork", "/usage"]
    opening, shown, _, _, _, offline, usage = replies(*magpie(), lines=lines)
    assert opening["facts"][0].replace("’", "'") in shown["text"]
    assert f"{tokens(model.requests[0]['messages']):,} tokens of 4,096" in shown["text"]
    assert ([each["model"] for each in model.requests], offline["narrated_by"]) == (["stub", "other:7b"], "builtin")
    assert usage["text"].startswith("2 requests")


@pytest.mark.parametrize("context", [640, 1024, 4096])
def test_every_request_fits_the_context_with_room_for_the_reply(model, context):
    session = with_model("heist", model, context=context)
    session.run(["/pin: " + "a long and rambling fact, " * 100] * 3)
    session.play_turns(60, words="I have a great deal to say. " * 250)
    assert len(model.requests) == len([each for each in session.passages() if each.author == "model"]) > 30
    assert max(tokens(each["messages"]) + each["max_tokens"] for each in model.requests) <= context


@pytest.mark.parametrize("style", ["anchored", "free"])
@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_most_of_a_request_is_the_one_before_it(model, game, style):
    session, fresh = with_model(game, model, style=style), []
    session.play_turns(200)
    for before, said, request in zip(model.requests, model.default.replies, model.requests[1:], strict=False):
        known = [*before["messages"], {"role": "assistant", "content": said}]
        shared = next(
            (n for n, pair in enumerate(zip(known, request["messages"], strict=False)) if pair[0] != pair[1]),
            len(known),
        )
        fresh.append(sum(text_tokens(message["content"]) for message in request["messages"][shared:]))
    assert sorted(fresh)[len(fresh) // 2] <= 250


@pytest.mark.parametrize("game", ["heist", "lacuna"])
def test_a_small_model_is_told_each_outcome_bluntly_and_each_fact_once(model, game):
    told, outcomes = with_model(game, model, name="stub-1b"), set()
    for _ in range(60):
        told.play_turns(1)
        beat = told.session.beat(told.session.head)
        if beat is None:
            continue
        asked = model.requests[-1]["messages"][-1]["content"]
        result = asked.partition("\nResult: ")[2].partition("\n")[0]
        assert all(asked.partition("What happens:")[2].count(fact) == 1 for fact in beat.facts)
        assert (bool(result), bool(re.match(r"You fail |Your attempt fails", result))) == (
            beat.outcome is not None,
            beat.outcome == "failure",
        )
        outcomes.add(beat.outcome)
    assert outcomes >= {"success", "failure", None}


@pytest.mark.parametrize(("name", "led"), [("stub-3b", True), ("stub-70b", False)])
def test_only_a_small_model_is_given_examples_and_asked_for_the_result_first(model, name, led):
    with_model("lacuna", model, name=name).play_turns(5)
    assert ("Thrumbold" in sent(model), "first the result" in sent(model)) == (led, led)
    assert "\nResult: Your attempt" in "".join(request["messages"][-1]["content"] for request in model.requests)


def test_a_model_is_told_how_the_player_went_about_it(model):
    heist = with_model("heist", model, deck="QS 9S 2S", difficulty="easy", rules="written")
    heist.run(["/legwork", "/go", "/task 2 with 1", "/play 2S"])
    assert f": {heist.session.state.operative.aspects[0].text}." in model.requests[-1]["messages"][-1]["content"]
    lacuna = with_model("lacuna", model, dice="6 6 6 6 6 6")
    label = lacuna.session.head.words["scene.1.way.1"]
    lacuna.run(["/way 1"])
    assert f"Your plan: {label}" in model.requests[-1]["messages"][-1]["content"]
