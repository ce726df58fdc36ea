"""Checking JSON against a type: for requests, export files and stored documents alike.

In `Annotated[type, ...]`, text is a description, and `Bounds` or any other function is a further
check. It gives the value's meaning, or raises a ValueError.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial, reduce
from math import inf
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

_Check = Callable[[Any], Any]
_TRUE = ("true", "t", "yes", "y", "on", "1", "1.0")
_FALSE = ("false", "f", "no", "n", "off", "0", "0.0")
_MOST_KEYS = 1000  # of a mapping or a sequence, whose check cannot pause
_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "an object"}


class BadField(ValueError):
    def __init__(self, cause: str | None, *path: str) -> None:
        """`cause` is None for a key that is missing."""
        super().__init__(cause)
        self.cause, self.path = cause, path


@dataclass(frozen=True)
class Bounds:
    ge: int | None = None
    le: int | None = None
    lt: int | None = None
    max_length: int | None = None
    pattern: str | None = None
    examples: tuple[str, ...] | None = None  # for the OpenAPI description

    def __call__(self, value: Any) -> Any:
        if self.ge is not None and value < self.ge:
            raise ValueError(f"it must be at least {self.ge}")
        if self.le is not None and value > self.le:
            raise ValueError(f"it must be at most {self.le}")
        if self.lt is not None and value >= self.lt:
            raise ValueError(f"it must be less than {self.lt}")
        if self.max_length is not None and len(value) > self.max_length:
            raise ValueError(f"its length must be at most {self.max_length}")
        if self.pattern and not re.fullmatch(self.pattern, value):
            raise ValueError(f"it must match {self.pattern}")
        return value


def checked(shape: Any, value: object) -> Any:
    """The value as an instance of the shape, or a `BadField` for its first fault."""
    try:
        return _check_of(shape)(value)
    except ValueError as error:
        raise _within(error) from None


def at(key: str, check: _Check, value: Any) -> Any:
    """The check's result. A fault is said to lie under this key."""
    try:
        return check(value)
    except ValueError as error:
        raise _within(error, key) from None


def fields_of(shape: Any) -> dict[str, Any]:
    """Those of a `TypedDict` or a `NamedTuple`."""
    hints = get_type_hints(shape, include_extras=True)
    return {
        name: get_args(hint)[0] if get_origin(hint) is NotRequired else hint
        for name, hint in hints.items()
    }


def optional_in(shape: Any) -> Collection[str]:
    return set(shape.__optional_keys__ if is_typeddict(shape) else shape._field_defaults)


def has_fields(shape: Any) -> bool:
    return is_typeddict(shape) or hasattr(shape, "_fields")


@cache
def _check_of(shape: Any) -> _Check:
    origin, parts = get_origin(shape), get_args(shape)
    if has_fields(shape):
        return _object(shape)
    if origin is Annotated:
        return reduce(_then, filter(callable, parts[1:]), _check_of(parts[0]))
    if origin in (Union, UnionType):
        [check] = (_check_of(part) for part in parts if part is not NoneType)
        return lambda value: None if value is None else check(value)
    if origin is Literal:
        return partial(_one_of, parts)
    if origin is Mapping:
        return partial(_mapping, _check_of(parts[0]), _check_of(parts[1]))
    if origin is Sequence:
        return partial(_sequence, _check_of(parts[0]))
    if shape in (str, list[Any], dict[str, Any]):
        return partial(_of_kind, origin or shape)
    return {bool: _truth, int: _whole, float: _number}[shape]


def _then(first: _Check, second: _Check) -> _Check:
    return lambda value: second(first(value))


def _object(shape: Any) -> _Check:
    checks = {key: _check_of(hint) for key, hint in fields_of(shape).items()}
    optional = optional_in(shape)

    def check(value: Any) -> Any:
        found = {}
        _of_kind(dict, value)
        for key, check_value in checks.items():
            if key in value:
                found[key] = at(key, check_value, value[key])
            elif key not in optional:
                raise BadField(None, key)
        if len(value) > len(found):
            raise BadField("there is no such key", next(key for key in value if key not in checks))
        return shape(**found)

    return check


def _mapping(check_key: _Check, check_value: _Check, value: Any) -> dict[str, Any]:
    if len(_of_kind(dict, value)) > _MOST_KEYS:
        raise ValueError(f"it must have at most {_MOST_KEYS} keys")
    return {at(key, check_key, key): at(key, check_value, value[key]) for key in value}


def _sequence(check: _Check, value: Any) -> list[Any]:
    if len(_of_kind(list, value)) > _MOST_KEYS:
        raise ValueError(f"it must have at most {_MOST_KEYS} items")
    return [at(str(index), check, item) for index, item in enumerate(value)]


def _within(error: ValueError, *path: str) -> BadField:
    if isinstance(error, BadField):
        return BadField(error.cause, *path, *error.path)
    return BadField(str(error), *path)


def _of_kind(kind: type, value: Any) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"it must be {_KINDS[kind]}")
    return value


def _one_of(choices: tuple[str, ...], value: Any) -> Any:
    if value not in choices:
        raise ValueError(f"it must be one of {', '.join(choices)}")
    return value


def _number(value: Any) -> float:
    """Tools rewrite 1 as 1.0 or "1", which is fine."""
    number = float(value) if isinstance(value, str) and len(value) <= 30 else value
    if not (isinstance(number, int | float) and -inf < number < inf):
        raise ValueError("it must be a number")
    return number


def _whole(value: Any) -> int:
    if (number := _number(value)) % 1:
        raise ValueError("it must be a whole number")
    return int(number)


def _truth(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if not (isinstance(value, int | float | str) and str(value).lower() in _TRUE + _FALSE):
        raise ValueError("it must be true or false")
    return str(value).lower() in _TRUE
