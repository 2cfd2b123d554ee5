import threading

import pytest

from narrator.llm.reply import EndpointError, Usage
from narrator.llm.thinking import ThinkingFilter
from tests.stub import DONE, HANG, delta

HELLO = [{"role": "user", "content": "Hello"}]
FINAL = "<|start|>assistant<|channel|>final<|message|>"


@pytest.mark.parametrize(
    "thought",
    [
        delta(reasoning="hm"),
        delta(reasoning_content="hm"),
        delta([{"type": "thinking", "thinking": [{"type": "text", "text": "hm"}]}]),
        delta("<think>hm</think>\n\n"),
        delta("<thin") + delta("king>hm</thinki") + delta("ng>"),
        delta("[THINK]hm[/THINK]"),
    ],
)
def test_thinking_is_never_shown(stub, hear, thought):
    stub.raw(thought, delta([{"type": "text", "text": "Hi"}]), DONE)
    assert hear().pieces == ["Hi"]


@pytest.mark.parametrize(
    "text",
    [
        "<|channel>thought\nGloom. Yes.<channel|>It rains.<turn|>",
        "<|channel>thought\n<channel|>It rains.",
        "Gloom. Yes.<channel|>It rains.",
        "<unused94>thought\nGloom.<unused95>It rains.",
        f"<|channel|>analysis<|message|>Gloom. Yes.<|end|>{FINAL}It rains.<|return|>",
        f"<|channel|>analysis<|message|>A.<|end|><|channel|>commentary<|message|>B.<|end|>{FINAL}It rains.",
        "<|channel|>final<|message|>It rains.<|end|><|channel|>final<|message|>Again.",
        f"Gloom. Yes.<|end|>{FINAL}It rains.",
        "analysisGloom. Yes.assistantfinalIt rains.",
        "<|START_THINKING|>Gloom.<|END_THINKING|><|START_RESPONSE|>It rains.<|END_RESPONSE|>",
        "<seed:think>Gloom.</seed:think>It rains.",
        "<mm:think>Gloom.</mm:think>It rains.",
        "<|inner_prefix|>Gloom.<|inner_suffix|>It rains.<|assistant_end|>",
        "<|begin_of_thought|>Gloom.<|end_of_thought|><|begin_of_solution|>It rains.<|end_of_solution|>",
        "Gloom. Yes.\n[BEGIN FINAL RESPONSE]\nIt rains.[END FINAL RESPONSE]<|end|>",
        "<think>Gloom.</think><answer>It rains.</answer>",
        "Gloom. Yes.</think>It rains.",
        "It rains.<end_of_turn>",
        "It rains.<|im_end|>\n<|im_start|>user\nGo on.",
        "<|im_start|>assistant\nIt rains.<|im_start|>user\nGo on.",
        "It rains.<|eot_id|>",
        "It rains.</s>",
        "It rains.<|end|>Go on.",
        "It rains.<\uff5cend▁of▁sentence\uff5c>",
        "It rains.<|never_heard_of|>",
        "It rains.<|im_e",
    ],
)
def test_only_the_final_text_is_told_whatever_the_family(stub, connect, hear, text):
    for size in (1, 3, len(text)):
        stub.say(*(text[start : start + size] for start in range(0, len(text), size)))
        reply = hear(connect(model=f"new-{size}"))
        assert ("".join(reply.pieces), reply.text) == ("It rains.", "It rains.")


def test_a_model_that_writes_past_the_end_of_its_turn_is_hung_up_on(stub, hear):
    stub.say("It rains<|im_end|>", "user: and then? " * 9, HANG)
    reply = hear()
    assert (reply.text, reply.cut_short, stub.hung_up.wait(30)) == ("It rains", None, True)


def test_a_stranger_is_held_back_once_and_then_streams_for_every_client(stub, connect, hear):
    stub.say("One.", " Two.")
    stub.say("One.", " Two.")
    assert [hear(connect(model="new")).pieces for _ in range(2)] == [["One. Two."], ["One.", " Two."]]


def test_json_does_not_show_how_prose_will_open(stub, connect, hear):
    stub.say("{}")
    connect(model="new").ask_json(HELLO, {}, max_tokens=9)
    stub.say("Gloom.", "</think>", "Hi")
    assert hear(connect(model="new")).pieces == ["Hi"]


def test_a_closing_tag_alone_is_remembered_and_the_story_streams_after_it(stub, connect, hear):
    more = threading.Event()
    stub.say("Let me see.", "</think>", " Hi")
    stub.say("No thinking.", " This time.")
    stub.say("Gloom.", "</think>", "One.", more, " Two.")
    assert [hear(connect(model="new")).pieces for _ in range(2)] == [["Hi"], ["No thinking. This time."]]
    pieces = iter(connect(model="new").stream(HELLO, max_tokens=50))
    assert next(pieces) == "One."
    more.set()
    assert list(pieces) == [" Two."]


def test_thinking_that_a_trusted_model_has_shown_is_withdrawn_and_not_shown_again(stub, hear):
    for _ in range(2):
        stub.say("Gloom.", "</think>", "Hi")
    with pytest.raises(EndpointError, match="That was the model's thinking"):
        hear()
    assert hear().pieces == ["Hi"]


def test_thinking_cut_before_its_closing_tag_is_not_told(stub, connect, hear):
    stub.say("Okay, so the user wants rain. " * 9, finish="length")
    stub.say("Gloom.</think>Hi")
    stub.say("Gloom might suit. " * 9, finish="length")
    assert [hear(connect(model="new")).pieces for _ in range(2)] == [["Hi"], [stub.default]]


def test_a_stranger_that_is_only_wordy_is_asked_once(stub, connect, hear):
    stub.say("It rains. " * 20, finish="length")
    assert (hear(connect(model="new")).text[:9], len(stub.requests)) == ("It rains.", 1)


def test_a_stranger_too_slow_to_finish_is_heard_the_next_time(stub, connect, hear, failure):
    stub.say("It rains.", HANG)
    stub.say("One.", " Two.")
    assert failure(connect(model="new", timeout=0.3)).cause == "timed out"
    assert hear(connect(model="new")).pieces == ["One.", " Two."]


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("A<think>b</think> c<THINK>d", "A c"),
        ("1 < 2, [they think] and <thin ice> <th", "1 < 2, [they think] and <thin ice> <th"),
        ("<think>a [ b <</think>[c]", "[c]"),
    ],
)
def test_the_result_does_not_depend_on_the_size_of_the_pieces(text, kept):
    for size in range(1, len(text) + 1):
        thinking = ThinkingFilter()
        shown = "".join(thinking.feed(text[start : start + size]) for start in range(0, len(text), size))
        assert shown + thinking.flush() == thinking.text == kept


def test_thinking_that_uses_up_the_limit_is_turned_off_from_then_on(stub, hear):
    stub.say("<think>hm", finish="length")
    reply = hear()
    hear()
    assert (reply.text, reply.cut_short, reply.usage) == (stub.default, None, Usage(40, 10))
    assert [body.get("reasoning_effort") for body in stub.requests] == [None, "none", "none"]


def test_thinking_and_then_nothing_is_a_failure(stub, connect, failure):
    stub.say("hm", "</think>")
    assert failure(connect(model="new")).cause == "only thinking"
