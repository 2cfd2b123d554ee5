"""Stand-ins for thinking models, each answering a request as its provider is reported to. Set one as stub.default."""

from narrator.base.settings import Endpoint
from narrator.llm.habits import Habits, Notebook
from tests.stub import DONE, delta, event

STORY = "The vault door hums."


def known_to_stream(stub, model="stub"):
    """As after a first clean reply, so that the next is not held back."""
    Notebook(Endpoint(stub.url, model)).amend(Habits(), Habits(opening="story"))


def refusal(message, **fields):
    return 400, {"error": {"message": message, **fields}}


def limit(body):
    return body.get("max_tokens") or body["max_completion_tokens"]


def _short(body, needed=900):
    return limit(body) < (needed if body.get("reasoning_effort") == "low" else 2 * needed)


def openai(body):
    if "max_tokens" in body:
        return refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
    if "temperature" in body:
        return refusal("Only the default (1) value is supported.", param="temperature")
    if body.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none' with this model.")
    if "thinking" in body:
        return refusal("Unknown parameter: 'thinking'.")
    return [delta("", "length"), DONE] if _short(body) else STORY


def azure(body):
    said = openai(body)
    spent = "Could not finish the message because max_tokens or model output limit was reached."
    return refusal(spent) if isinstance(said, list) else said


def gemini(body):
    if body.get("reasoning_effort") == "none" or "thinking" in body:
        return 400, [{"error": {"message": "Request contains an invalid argument."}}]
    usage = {"prompt_tokens": 20, "completion_tokens": 2, "total_tokens": 20 + limit(body)}
    return [delta("The vault", "length"), event({"usage": usage}), DONE] if _short(body) else STORY


def gpt_oss(body):
    return [delta(reasoning="Hm."), delta(finish="length") if _short(body) else delta(STORY, "stop"), DONE]


def raw_harmony(body):
    rest = delta(f"<|end|><|start|>assistant<|channel|>final<|message|>{STORY}", "stop")
    return [delta("<|channel|>analysis<|message|>Hm."), delta(finish="length") if _short(body) else rest, DONE]


def lone_tag(body):
    rest = delta(f"</think>{STORY}", "stop")
    return [delta("Okay, the user wants a door. " * 9), delta(finish="length") if _short(body) else rest, DONE]


def deepseek(body):
    if body.get("reasoning_effort") == "none":
        return refusal("reasoning_effort: unknown variant `none`, expected one of `high`, `low`")
    return STORY if body.get("thinking") == {"type": "disabled"} else endless(body)


def qwen(body):
    return STORY if body.get("chat_template_kwargs") == {"enable_thinking": False} else endless(body)


def no_dials(body):
    if named := {"reasoning_effort", "thinking", "chat_template_kwargs"} & set(body):
        return refusal(f"Unknown field: {min(named)}")
    return gpt_oss(body)


def long_winded(body):
    return endless(body) if _short(body, 5000) else STORY


def endless(_):
    return [delta(reasoning="Hm.", finish="length"), DONE]


THINKERS = [openai, azure, gemini, gpt_oss, raw_harmony, lone_tag, deepseek, qwen, no_dials, long_winded]
