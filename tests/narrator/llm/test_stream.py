import json
import random
import threading

import pytest

from narrator.llm.framing import DONE as END
from narrator.llm.framing import payloads
from narrator.llm.reply import TOKEN_LIMIT, EndpointError, Usage
from tests.stub import BREAK, DONE, HANG, delta, event

HELLO = [{"role": "user", "content": "Hello"}]
AWKWARD = "a\u2028b\u2029c\x85d é 金 🂡"


def test_a_piece_is_yielded_before_the_next_is_sent(stub, client):
    more = threading.Event()
    stub.say("One", more, " two")
    pieces = iter(client.stream(HELLO, max_tokens=9))
    assert next(pieces) == "One"
    more.set()
    assert list(pieces) == [" two"]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
def test_unicode_line_separators_survive_a_stream_sent_byte_by_byte(stub, hear, line_end):
    body = (delta(AWKWARD) + DONE).replace(b"\n", line_end)
    stub.raw(*(bytes([byte]) for byte in body))
    reply = hear()
    assert (reply.text, reply.cut_short) == (AWKWARD, None)


def test_the_values_do_not_depend_on_where_the_bytes_are_cut():
    body = b'\xef\xbb\xbfdata: {"a":\r\ndata: "\xc3\xa9"}\r\n\r\n: hi\r\ndata: [DONE]'
    for cut in range(len(body)):
        assert list(payloads([body[:cut], body[cut:]])) == [{"a": "é"}, END]


@pytest.mark.parametrize(
    "body",
    [
        pytest.param(b"\xef\xbb\xbf" + delta("Hi", "stop"), id="behind a byte-order mark"),
        pytest.param(delta("Hi", "stop").rstrip(), id="with no line end"),
        pytest.param(delta("H").removeprefix(b"data: ") + delta("i").removeprefix(b"data: "), id="bare JSON lines"),
        pytest.param(delta("Hi").replace(b"data: ", b"data:"), id="no space after the colon"),
        pytest.param(delta("H")[:-1] + delta("i"), id="no blank line between"),
    ],
)
def test_events_that_a_strict_reader_would_drop_are_read(stub, hear, body):
    stub.raw(body)
    assert hear().text == "Hi"


def test_comments_blank_lines_and_other_fields_are_skipped(stub, hear):
    stub.raw(b": OPENROUTER PROCESSING\n\n\n\nevent: ping\nid: 1\nretry: 5\ndata:\n\n", delta("Hi"), DONE)
    assert hear().pieces == ["Hi"]


@pytest.mark.parametrize("indent", [None, 2])
def test_a_plain_json_answer_to_a_streamed_request_is_a_whole_reply(stub, hear, indent):
    stub.raw(json.dumps({"choices": [{"message": {"content": "Hi"}}]}, indent=indent).encode())
    reply = hear()
    assert (reply.pieces, reply.cut_short) == (["Hi"], None)


def test_every_level_of_a_chunk_is_optional(stub, hear):
    hollow = [{}, {"choices": []}, {"choices": None}, {"choices": [{}]}, {"choices": [{"delta": None}], "error": None}]
    stub.raw(*map(event, hollow), delta(None), delta("Hi"), DONE)
    assert hear().pieces == ["Hi"]


def test_chunks_of_any_shape_give_text_or_an_endpoint_error(stub, hear):
    chance = random.Random(1)
    names = ["choices", "delta", "message", "content", "finish_reason", "usage", "error", "detail", "type", "text"]

    def anything(depth):
        if depth and chance.random() < 0.6:
            return {name: anything(depth - 1) for name in chance.sample(names, 3)}
        return chance.choice([None, True, 7, "x", [], [anything(depth - 1)] if depth else {}])

    outcomes = set()
    for _ in range(60):
        stub.raw(delta("Hi"), event(chance.choice([anything(3), {"choices": [anything(3)]}])), DONE)
        try:
            outcomes.add(hear().text != "")
        except EndpointError:
            outcomes.add("error")
    assert outcomes == {True, "error"}


def test_done_after_an_error_is_not_success(stub, failure):
    stub.raw(delta("Hi"), b'error: {"code":500,"message":"slot died"}\n\n', DONE)
    assert "slot died" in str(failure())


@pytest.mark.parametrize(
    ("ending", "cut_short"),
    [
        pytest.param(DONE, None, id="the marker alone"),
        pytest.param(delta(finish="stop"), None, id="a finish reason alone"),
        pytest.param(b"", "the stream ended early", id="neither"),
        pytest.param(delta(""), "the stream ended early", id="an empty chunk and then nothing"),
    ],
)
@pytest.mark.parametrize("chunked", [True, False])
def test_text_with_no_sign_of_an_ending_is_kept_and_marked(stub, hear, ending, cut_short, chunked):
    stub.raw(delta("Hi"), ending, chunked=chunked)
    reply = hear()
    assert (reply.text, reply.cut_short) == ("Hi", cut_short)


@pytest.mark.parametrize("ending", [BREAK, b'data: {"choi'])
def test_a_broken_body_raises_after_its_text(stub, client, ending):
    stub.raw(delta("Hi"), ending)
    reply = client.stream(HELLO, max_tokens=9)
    with pytest.raises(EndpointError) as raised:
        list(reply)
    assert (raised.value.cause, reply.text) == ("cut off", "Hi")


def test_a_break_after_the_finish_reason_loses_nothing(stub, hear):
    stub.raw(delta("Hi", "stop"), BREAK)
    reply = hear()
    assert (reply.text, reply.cut_short) == ("Hi", None)


@pytest.mark.parametrize(
    ("ending", "cut_short"),
    [
        (delta(finish="eos"), None),
        (delta(finish="never_heard_of"), None),
        (delta(finish="length"), TOKEN_LIMIT),
        (delta(finish="content_filter"), "the provider's content filter stopped it"),
        (delta(finish="error"), "the server failed partway"),
        (event({"x_groq": {"error": "over capacity"}}), "the server failed partway"),
        (delta(refusal="No."), "the model declined to go on"),
    ],
)
def test_finish_reasons_are_an_open_set(stub, hear, ending, cut_short):
    stub.raw(delta("Hi"), ending, DONE)
    assert hear().cut_short == cut_short


def test_a_refusal_with_no_text_is_quoted(stub, failure):
    stub.raw(delta(refusal="I cannot "), delta(refusal="help."), DONE)
    error = failure()
    assert error.cause == "refused"
    assert "I cannot help" in str(error)


def test_usage_is_read_after_the_finish_reason_and_may_never_come(stub, hear):
    stub.say("Hi")
    stub.raw(delta("Hi", "stop"), DONE)
    assert [hear().usage, hear().usage] == [Usage(20, 5), None]
    assert stub.requests[0]["stream_options"] == {"include_usage": True}


@pytest.mark.parametrize("pieces", [(), (" ", "\n"), ("\x1b[2J",)])
def test_an_empty_reply_is_a_failure(stub, failure, pieces):
    stub.say(*pieces)
    assert failure().cause == "empty"


def test_close_hangs_up(stub, client):
    stub.say("One", HANG)
    reply = client.stream(HELLO, max_tokens=9)
    pieces = iter(reply)
    next(pieces)
    reply.close()
    assert stub.hung_up.wait(30)
    assert reply.text == "One"


def test_ctrl_c_in_the_reading_loop_hangs_up_and_leaves_the_client_usable(stub, client, hear):
    def read():
        for _ in reply:
            raise KeyboardInterrupt

    stub.say("One", HANG)
    reply = client.stream(HELLO, max_tokens=9)
    with pytest.raises(KeyboardInterrupt):
        read()
    assert stub.hung_up.wait(30)
    assert hear().text == stub.default
