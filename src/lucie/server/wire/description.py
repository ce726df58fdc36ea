"""The OpenAPI description of a route. Pydantic only describes: `keeping` checks the requests."""

import operator
from dataclasses import asdict
from functools import cache, reduce
from inspect import getdoc
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import ConfigDict, Field, TypeAdapter, create_model

from lucie.keeping.model.shapes import Bounds, fields_of, has_fields, optional_in
from lucie.keeping.refusals import Failure
from lucie.keeping.routes import IN_PATH, File, Route

_FAILURES = {"4XX": "Refused, with the cause", 503: "Not now; the same request can be sent again"}


def described(route: Route) -> dict[str, Any]:
    """What FastAPI's `add_api_route` needs to know."""
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": _schema(shape)}
        for name, shape in IN_PATH.items()
        if f"{{{name}}}" in route.path
    ]
    extra: dict[str, Any] = {"parameters": parameters}
    if route.request and route.method == "GET":
        optional = optional_in(route.request)
        parameters += [
            {"name": name, "in": "query", "required": name not in optional, "schema": schema}
            for name, schema in _schema(route.request)["properties"].items()
        ]
    elif route.request:
        schema = {} if route.request is File else _schema(route.request)
        content = {"application/json": {"schema": schema}}
        extra["requestBody"] = {"required": True, "content": content}
    failure = model_of(Failure)
    return {
        "name": route.use.__name__,
        "description": getdoc(route.use),
        "response_model": None if route.view is File else model_of(route.view),
        "responses": {
            key: {"model": failure, "description": why} for key, why in _FAILURES.items()
        },
        "openapi_extra": extra,
    }


@cache
def _schema(shape: Any) -> dict[str, Any]:
    return TypeAdapter(model_of(shape, "forbid")).json_schema()


@cache
def model_of(shape: Any, extra: Literal["ignore", "forbid"] = "ignore") -> Any:
    """Pydantic reads no `TypedDict` before Python 3.12, and takes a `NamedTuple` for a list."""
    if has_fields(shape):
        defaults = dict.fromkeys(optional_in(shape)) | getattr(shape, "_field_defaults", {})
        fields: dict[str, Any] = {
            name: (model_of(hint, extra), defaults.get(name, ...))
            for name, hint in fields_of(shape).items()
        }
        return create_model(shape.__name__, __config__=ConfigDict(extra=extra), **fields)
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Annotated:
        notes = (Field(description=part) for part in parts if isinstance(part, str))
        limits = (Field(**asdict(part)) for part in parts if isinstance(part, Bounds))
        return Annotated[model_of(parts[0], extra), *limits, *notes, Field()]
    if origin in (None, Literal):
        return shape
    inner = tuple(model_of(part, extra) for part in parts)
    if origin in (Union, UnionType):
        return reduce(operator.or_, inner)
    return (dict if len(parts) == 2 else list)[inner]
