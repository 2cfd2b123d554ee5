import pytest

from narrator.llm.reply import EndpointError, Usage

ASK = [{"role": "system", "content": "Rules."}, {"role": "user", "content": "Which door?"}]
SCHEMA = {"type": "object", "properties": {"door": {"type": "integer"}}}


def test_json_schema_then_json_object_then_the_prompt_alone(stub, client):
    stub.default = '{"door": 2}'
    stub.fail(400, {"error": {"message": "This response_format type is unavailable now"}})
    stub.fail(400, {"error": "'response_format.type' must be 'json_schema' or 'text'"})
    for _ in range(2):
        assert client.ask_json(ASK, SCHEMA, max_tokens=20) == ({"door": 2}, Usage(20, 5))
    modes = [body.get("response_format", {}).get("type") for body in stub.requests]
    assert modes == ["json_schema", "json_object", None, None]
    assert stub.requests[0]["response_format"]["json_schema"]["schema"] == SCHEMA


def test_the_prompt_ends_with_the_word_json_and_the_shape(stub, client):
    stub.say("{}")
    client.ask_json(ASK, SCHEMA, max_tokens=20)
    system, user = stub.requests[0]["messages"]
    assert system == ASK[0]
    assert user["content"].startswith("Which door?")
    assert "json" in user["content"]
    assert '"door":{"type":"integer"}' in user["content"]
    assert ASK[1]["content"] == "Which door?"


@pytest.mark.parametrize(
    "text",
    [
        '```json\n{"door": "a"}\n```',
        '<think>{"door": "b"}</think>{"door": "a"}',
        'Here [as asked] it is: {"door": "a"} Enjoy!',
        '{"door": "a\\ud800"}',
    ],
)
def test_the_value_is_found_behind_thinking_fences_and_chatter(stub, client, text):
    stub.say(text)
    assert client.ask_json(ASK, SCHEMA, max_tokens=20)[0] == {"door": "a"}


@pytest.mark.parametrize("text", ["The left one.", '{"a": {"door": 1}, "b": "cut of', "[" * 5000])
def test_anything_else_is_a_failure(stub, client, text):
    stub.say(text, finish="length")
    with pytest.raises(EndpointError, match="not valid JSON, because it reached the token limit"):
        client.ask_json(ASK, SCHEMA, max_tokens=20)
