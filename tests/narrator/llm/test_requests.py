from concurrent.futures import ThreadPoolExecutor

import pytest

from narrator.llm.budget import text_tokens, tokens
from narrator.llm.reply import EndpointError
from tests.stub import DONE, delta

USE_NEW_NAME = {"error": {"message": "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."}}
NO_TEMPERATURE = {"error": {"message": "Unsupported value: only the default is supported.", "param": "temperature"}}
NO_OPTIONS = {"message": {"detail": [{"loc": ["body", "stream_options"], "msg": "Extra inputs are not permitted"}]}}


def said(*roles):
    return [{"role": role, "content": "Words."} for role in roles]


def test_max_tokens_is_renamed_only_when_a_refusal_asks(stub, hear):
    stub.fail(400, USE_NEW_NAME)
    hear()
    limits = [{name: body[name] for name in body if name.startswith("max")} for body in stub.requests]
    assert limits == [{"max_tokens": 50}, {"max_completion_tokens": 50}]


def test_an_overflow_that_mentions_the_new_name_does_not_rename(stub, failure):
    stub.fail(400, {"message": "'max_completion_tokens' is too large. This model's maximum context length is 64"})
    assert (failure().cause, len(stub.requests)) == ("context too small", 1)


def test_temperature_is_dropped_when_a_refusal_names_it(stub, hear):
    stub.fail(400, NO_TEMPERATURE)
    hear()
    assert [body.get("temperature") for body in stub.requests] == [0.7, None]


def test_refusals_change_one_field_each_and_are_remembered_for_that_model(stub, connect, hear):
    stub.fail(422, NO_OPTIONS)
    stub.fail(400, NO_TEMPERATURE)
    hear()
    hear()
    hear(connect(model="other"))
    sent = [("stream_options" in body, "temperature" in body) for body in stub.requests]
    assert sent == [(True, True), (False, True), (False, False), (False, False), (True, True)]


def test_a_change_that_did_not_help_is_forgotten(stub, hear, failure):
    stub.fail(400, NO_TEMPERATURE, times=2)
    assert failure().cause == "bad request"
    hear()
    assert ["temperature" in body for body in stub.requests] == [True, False, True]


@pytest.mark.parametrize(
    "roles",
    ["", "system", "assistant user", "system user user", "user system", "system system user", "user assistant system"],
)
def test_turns_that_do_not_alternate_are_never_sent(stub, failure, roles):
    error = failure(messages=said(*roles.split()))
    assert (error.cause, error.permanent, stub.requests) == ("bad request", True, [])


def test_alternating_turns_are_sent_as_they_are(stub, hear):
    messages = said("system", "user", "assistant", "user")
    hear(messages=messages)
    assert stub.requests[0]["messages"] == messages


def test_a_request_is_sent_only_if_it_fits_with_its_reply(stub, connect, hear, failure):
    messages = said("user")
    exact = tokens(messages) + 50
    assert failure(connect(context=exact - 1), messages).cause == "context too small"
    assert stub.requests == []
    assert hear(connect(context=exact), messages).text == stub.default


@pytest.mark.parametrize(
    ("text", "counted"),
    [
        ("You slip in behind the caterers, and the guard waves you through without a glance.", 18),
        ("Der Wachmann bemerkt die aufgebrochene Tresortür und schlägt sofort Alarm.", 28),
        ("Strażnik zauważa otwarte drzwi skarbca i natychmiast wszczyna alarm.", 30),
        ("Vartija huomaa avoimen holvin oven ja tekee heti hälytyksen.", 25),
        ("Ночной сторож замечает открытую дверь хранилища.", 38),
        ("警備員は開いた金庫の扉に気づく。", 33),
        ("경비원이 열린 금고 문을 발견한다.", 38),
        ("يلاحظ الحارس باب الخزنة المفتوح.", 28),
        ("მცველი ღია კარს ამჩნევს.", 44),
        ("🂡🎲🗝🕵", 12),
        ('{"heart_rate":172,"faces":[6,5,1]}', 18),
    ],
)
def test_the_estimate_is_above_a_real_count_but_not_wasteful(text, counted):
    """The counts are from llama.cpp with SmolLM2's tokenizer."""
    assert counted <= text_tokens(text) <= counted * 2.5


def test_lone_surrogates_are_dropped_in_both_directions(stub, hear):
    stub.raw(delta("a\udc80b\ud83d"), delta("\ude00c\ud83d"), DONE)
    reply = hear(messages=[{"role": "user", "content": "x\udcffy"}])
    assert stub.requests[0]["messages"][0]["content"] == "xy"
    assert reply.text == "".join(reply.pieces) == "ab😀c"


def test_threads_that_share_a_client_each_get_their_own_reply(stub, hear):
    stub.default = lambda body: body["messages"][0]["content"]
    lines = [f"line {number}" for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda line: hear(messages=[{"role": "user", "content": line}]).text, lines)) == lines


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ({"data": [{"id": "b"}, {"id": "A\x1b[31m"}, {"id": 3}, None]}, ["A", "b"]),
        ([{"id": "bare"}], ["bare"]),
        ({"object": "list", "data": None}, []),
    ],
)
def test_model_lists(stub, client, page, names):
    stub.pages["/v1/models"] = page
    assert client.models() == names


def test_a_page_that_is_no_model_list_is_a_wrong_path(stub, client):
    stub.pages["/v1/models"] = {"hello": "world"}
    with pytest.raises(EndpointError, match="no chat API"):
        client.models()
