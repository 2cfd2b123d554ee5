"""The shapes in which a model is asked to answer."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from engine.values import Limits

# A schema is also read as part of the prompt, so it holds only these, the most telling first.
_SAID = ("type", "properties", "items", "enum", "minItems", "maxItems", "maxLength", "required", "additionalProperties")


class Shape:
    def __init__(self, **fields: Any) -> None:
        self._model = record_of(**fields)

    @property
    def schema(self) -> dict[str, Any]:
        whole = self._model.model_json_schema()
        return _bare(whole, whole.get("$defs", {}))

    def read(self, answer: Any) -> Any:
        """An object with the fields as attributes. Raises ValueError."""
        return self._model.model_validate(answer)


def one_of(names: Iterable[str]) -> Any:
    return Literal[tuple(names)]


def list_of(kind: Any, **bounds: int) -> Any:
    return Annotated[list[kind], Limits(None, **bounds)]


def record_of(**fields: Any) -> Any:
    from pydantic import create_model

    required: dict[str, Any] = {name: (kind, ...) for name, kind in fields.items()}
    return create_model("Answer", **required)


def text_of(limit: int) -> Any:
    return Annotated[str, Limits(max_length=limit)]


def _bare(node: dict[str, Any], named: dict[str, Any]) -> dict[str, Any]:
    node = dict(named[node["$ref"].rpartition("/")[2]] if "$ref" in node else node)
    if "const" in node:
        node["enum"] = [node["const"]]
    if "items" in node:
        node["items"] = _bare(node["items"], named)
    if "properties" in node:
        node["properties"] = {name: _bare(field, named) for name, field in node["properties"].items()}
        node["additionalProperties"] = False
    return {key: node[key] for key in _SAID if key in node}
