import pytest

from narrator.llm.reply import Usage
from narrator.llm.thinking import ThinkingFilter
from tests.stub import DONE, delta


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


def test_a_closing_tag_alone_cleans_the_full_text_afterwards(stub, hear):
    stub.say("Let me see.", "</think>", " Hi")
    reply = hear()
    assert (reply.pieces, reply.text) == (["Let me see.", "Hi"], "Hi")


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


def test_thinking_that_cannot_be_turned_off_is_a_failure_of_its_own(stub, failure):
    stub.raw(delta(reasoning="hm", finish="length"), DONE)
    stub.fail(400, {"error": {"message": "Unknown field: reasoning_effort"}})
    stub.raw(delta(reasoning="hm", finish="length"), DONE)
    assert (failure().cause, len(stub.requests)) == ("only thinking", 3)


def test_thinking_and_then_nothing_is_a_failure(stub, failure):
    stub.say("hm", "</think>")
    assert failure().cause == "only thinking"
