import json

import pytest

from narrator.base.schemas import Shape, list_of, text_of
from tests.stub import DONE, delta, event
from tests.thinkers import refusal

RULES = [{"role": "system", "content": "Rules."}, {"role": "user", "content": "Hello"}]
SCHEMA = Shape(maxItems=list_of(text_of(9), max_length=2)).schema


def test_a_spent_limit_reported_after_text_is_only_a_cut(stub, hear):
    stub.raw(delta("It rains."), event(refusal("Could not finish the message because max_tokens was reached")[1]), DONE)
    reply = hear()
    assert (reply.text, reply.cut_short) == ("It rains.", "it reached the token limit")


def test_a_model_that_may_not_stream_is_asked_whole_from_then_on(stub, connect, hear):
    stub.fail(*refusal("Your organization must be verified.", param="stream"))
    assert hear().text == hear(connect()).text == stub.default
    sent = [(body["stream"], "stream_options" in body) for body in stub.requests]
    assert sent == [(True, True), (False, False), (False, False)]


def test_no_credit_can_be_a_400(stub, failure):
    stub.fail(*refusal("Your credit balance is too low to access the Anthropic API."))
    assert (failure().cause, len(stub.requests)) == ("no credit", 1)


@pytest.mark.parametrize(
    ("error", "shown"),
    [
        ({"message": "No endpoints found matching your data policy"}, "data policy"),
        ({"message": "No allowed providers are available for the selected model."}, "No allowed providers"),
        ({"message": "Provider returned error", "metadata": {"raw": "Retired today"}}, "Retired today"),
        ({"message": "Provider returned error", "metadata": {"raw": '{"error": {"message": "Gone"}}'}}, ": Gone"),
    ],
)
def test_a_404_about_routing_is_not_blamed_on_the_address(stub, failure, error, shown):
    stub.fail(404, {"error": error})
    failed = failure()
    assert (failed.cause, shown in str(failed), "base URL" in str(failed)) == ("no route", True, False)


def test_a_413_about_the_minute_is_waited_out(stub, hear, waits):
    said = "Limit 6000, Used 5800, Requested 1200. Please try again in 7.5s."
    stub.fail(413, {"error": {"message": said, "code": "rate_limit_exceeded"}}, headers={})
    assert (hear().text, waits) == (stub.default, [7.5])


def test_a_413_that_no_wait_can_cure_names_the_account_and_not_the_context(stub, failure):
    stub.fail(413, {"error": {"message": "(TPM): Limit 6000, Requested 9000", "code": "rate_limit_exceeded"}})
    error = failure()
    assert (error.cause, "tokens a minute" in str(error), len(stub.requests)) == ("over the limit", True, 1)


@pytest.mark.parametrize(
    ("said", "seconds"),
    [("try again in 1m23.5s.", 84), ("retry in 34.2s", 35), ("Retry after 60 seconds.", 60), ("try again in 2h", 7200)],
)
def test_the_wait_at_the_end_of_a_long_message_is_told(stub, failure, said, seconds):
    stub.fail(429, {"error": {"message": f"{'Quota exceeded. ' * 40}Please {said}"}}, headers={})
    error = failure()
    assert f"a wait of {seconds:,} s" in str(error)
    assert seconds - 1 < error.retry_after <= seconds


def test_a_wait_in_milliseconds_is_not_read_as_minutes(stub, hear, waits):
    stub.fail(429, {"error": {"message": "Please try again in 500ms. Visit the docs."}}, headers={})
    hear()
    assert waits == [0.5]


def test_a_schema_is_strict_and_loses_only_what_is_refused(stub, client):
    stub.default = "{}"
    stub.fail(*refusal("response_format.json_schema.schema: For 'array' type, property 'maxItems' is not supported"))
    stub.fail(*refusal("response_format: strict is not supported by this model"))
    client.ask_json(RULES, SCHEMA, max_tokens=20)
    first, second, third = (body["response_format"]["json_schema"] for body in stub.requests)
    assert first == {"name": "reply", "schema": SCHEMA, "strict": True}
    assert second["schema"]["properties"] == {"maxItems": {"type": "array", "items": {"type": "string"}}}
    assert (second["strict"], "strict" in third) == (True, False)
    assert '"maxItems":2' in stub.requests[-1]["messages"][-1]["content"]


def test_a_schema_that_strict_mode_would_refuse_is_not_strict(stub, client):
    stub.say("{}")
    client.ask_json(RULES, SCHEMA | {"required": []}, max_tokens=20)
    assert "strict" not in json.dumps(stub.requests)


def test_a_model_list_that_wants_anthropics_headers_gets_them(stub, connect):
    def page(headers):
        known = headers.get("x-api-key") == "secret" and "anthropic-version" in headers
        return {"data": [{"id": "claude"}]} if known else (401, {})

    stub.pages["/v1/models"] = page
    assert connect(api_key="secret").models() == ["claude"]


@pytest.mark.parametrize(
    ("status", "said"),
    [
        (400, "Developer instruction is not enabled for models/gemma-3-27b-it"),
        (400, "Unsupported value: 'messages[0].role' does not support 'system' with this model."),
        (500, "System role not supported"),
    ],
)
def test_a_refused_system_message_goes_into_the_first_turn(stub, hear, status, said):
    stub.fail(status, [{"error": {"message": said}}])
    hear(messages=RULES)
    hear(messages=RULES)
    assert [body["messages"] for body in stub.requests[1:]] == [[{"role": "user", "content": "Rules.\n\nHello"}]] * 2
