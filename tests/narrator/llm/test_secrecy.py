import pytest

KEY = "sk-or_v1/0123456789abcdef"
HELLO = [{"role": "user", "content": "Hello"}]


@pytest.mark.parametrize("key", [KEY, "hunter2", "aBcDeFgH"])
def test_a_key_in_a_reply_is_masked_wherever_the_pieces_split_it(stub, connect, hear, key):
    text, client = f"It says {key}{key}. So", connect(api_key=key)
    for size in (1, 2, 7, 99):
        stub.say(*(text[start : start + size] for start in range(0, len(text), size)))
        reply = hear(client)
        assert "".join(reply.pieces) == reply.text == "It says [key][key]. So"


@pytest.mark.parametrize("said", [KEY[:-3], KEY.replace("_", "\\_"), f"{KEY[:9]}<think>a</think>{KEY[9:]}"])
def test_a_key_that_is_cut_escaped_or_interrupted_is_masked(stub, connect, hear, said):
    stub.say("It says ", said)
    assert hear(connect(api_key=KEY)).text == "It says [key]"


def test_a_key_in_json_is_masked_however_it_is_spelt(stub, connect):
    stub.say(f'{{"{KEY}": ["a \\"\\u0073{KEY[1:]}", 1]}}')
    assert connect(api_key=KEY).ask_json(HELLO, {}, max_tokens=20)[0] == {"[key]": ['a "[key]', 1]}


@pytest.mark.parametrize("key", ["x", "ollama", "EMPTY", "none", "1234", "anything", "sk-1"])
def test_a_dummy_key_leaves_prose_alone(stub, connect, hear, key):
    stub.default = "Six boxes, none marked EMPTY, x or ollama, hold anything but the code 1234 for desk-1."
    assert hear(connect(api_key=key)).text == stub.default


def test_a_plain_word_goes_when_it_is_echoed_as_the_header(stub, connect, hear):
    stub.say("The swordfish says Bearer sword", "fish.")
    assert hear(connect(api_key="swordfish")).text == "The swordfish says [key]."


def test_a_dummy_key_leaves_the_words_of_an_error_whole(stub, connect, failure):
    stub.fail(400, {"error": "Unexpected text from x"})
    assert "Unexpected text from [key]" in str(failure(connect(api_key="x")))
