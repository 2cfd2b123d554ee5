"""Frozen values. They are msgspec's, which are quick to define, copy and store."""

from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar, dataclass_transform

import msgspec

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Value(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    def but(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)

    def fields(self, *left_out: str) -> dict[str, Any]:
        """As JSON has them."""
        found: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return {name: value for name, value in found.items() if name not in left_out}


class Authored(Value):
    """A value that people type. pydantic checks it, since its errors say exactly where the slip is.

    It is slow to import, so these hooks are all that knows of it, and the shipped tables go without.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema as schema

        fields = {
            field.name: schema.typed_dict_field(handler.generate_schema(field.type), required=field.required)
            for field in msgspec.structs.fields(cls)
        }
        typed = schema.no_info_before_validator_function(
            lambda given: given.fields() if isinstance(given, cls) else given,
            schema.typed_dict_schema(fields, extra_behavior="forbid"),
        )
        stored = schema.plain_serializer_function_ser_schema(cls.fields)
        return schema.no_info_after_validator_function(lambda given: cls(**given), typed, serialization=stored)


class Limits:
    """An annotation: pydantic's bounds, such as min_length or ge, and a function to read the value as typed."""

    def __init__(self, read: Callable[[Any], Any] | None = None, **bounds: int) -> None:
        self._read, self._bounds = read, bounds

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        from pydantic_core import core_schema as schema

        bounded = handler(source) | self._bounds
        return schema.no_info_before_validator_function(self._read, bounded) if self._read else bounded


Some = Annotated[tuple[T, ...], Limits(min_length=1)]
Lines = Some[str]
