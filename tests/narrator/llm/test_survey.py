import pytest

from narrator.llm.survey import Survey, recommended_style, survey


@pytest.mark.parametrize(
    ("model", "billions"),
    [
        ("qwen3:8b", 8),
        ("SmolLM2-360M-Instruct.Q4_1.gguf", 0.36),
        ("Llama-3.1-70B", 70),
        ("smollm2:1.7b", 1.7),
        ("Qwen3-30B-A3B", 30),
        ("mixtral-8x7b", 56),
        ("tiny-8bit", None),
        ("long-1M", None),
    ],
)
def test_the_size_in_a_name(connect, model, billions):
    assert survey(connect(model=model), {}).billions == billions


def test_llama_cpp_tells_in_its_model_list_whatever_the_name(client):
    assert survey(client, {"a.gguf": {"meta": {"n_ctx": 2048, "n_params": 3 * 10**9}}}) == Survey(2048, 3)


def test_an_older_llama_cpp_tells_in_its_properties(stub, client):
    stub.pages["/props"] = {"default_generation_settings": {"n_ctx": 512}}
    assert survey(client, {}).context == 512


def test_ollama_tells_about_its_loaded_models(stub, client):
    loaded = {"name": "stub:latest", "context_length": 4096, "details": {"parameter_size": "8.0B"}}
    stub.pages["/api/ps"] = {"models": [{"name": "other", "context_length": 1}, loaded]}
    assert survey(client, {}) == Survey(4096, 8)


def test_mistral_tells_in_its_model_list(client):
    assert survey(client, {"stub": {"max_context_length": 32_768}}).context == 32_768


@pytest.mark.parametrize(("key", "instance"), [("stub", "stub:2"), ("maker/model", "stub")])
def test_lm_studio_tells_what_a_model_was_loaded_with_and_not_what_it_could_be(stub, client, key, instance):
    loaded = [{"id": instance, "config": {"context_length": 2048}}]
    entry = {"key": key, "max_context_length": 131_072, "params_string": "12B", "loaded_instances": loaded}
    stub.pages["/api/ps"] = stub.pages["/props"] = {"error": "Unexpected endpoint or method."}
    stub.pages["/api/v1/models"] = {"models": [{"key": "other", "loaded_instances": None}, entry]}
    assert survey(client, {}) == Survey(2048, 12)


@pytest.mark.parametrize(
    ("url", "billions", "style"),
    [
        ("http://localhost:11434/v1", None, "anchored"),
        ("http://study:11434/v1", None, "anchored"),
        ("http://localhost:11434/v1", 6.9, "anchored"),
        ("http://localhost:11434/v1", 7, "free"),
        ("https://api.openai.com/v1", None, "free"),
        ("https://openrouter.ai/api/v1", 1, "anchored"),
    ],
)
def test_the_recommended_style(url, billions, style):
    assert recommended_style(url, billions)[0] == style
