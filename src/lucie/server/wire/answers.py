"""Answers are plain values, sent as they are. The tests, not each request, hold them to shape."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from fastapi import Response

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_PIECE = 50  # items of a list


class Json(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return content if isinstance(content, bytes) else _encode(content).encode()


def encoded_in_pieces(value: object, paced: Callable[[range], Iterable[int]] = iter) -> bytes:
    """JSON of what may hold a very long list. One call for it all would stop the other threads.

    Bytes are taken to be JSON already.
    """
    if isinstance(value, dict):
        pairs = (
            b"%s:%s" % (_encode(k).encode(), encoded_in_pieces(value[k], paced)) for k in value
        )
        return b"{" + b",".join(pairs) + b"}"
    if isinstance(value, list):
        starts = paced(range(0, len(value), _PIECE))
        return f"[{','.join(_encode(value[at : at + _PIECE])[1:-1] for at in starts)}]".encode()
    return value if isinstance(value, bytes) else _encode(value).encode()
