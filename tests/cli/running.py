"""Runs the command line in this process, as a shell would."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from lucie.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def lucie(*arguments, stdin=""):
    content = stdin.encode() if isinstance(stdin, str) else stdin
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO(content)))
    out, err = io.StringIO(), io.StringIO()
    with (
        patch("sys.stdin", typed),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ending,
    ):
        main([str(argument) for argument in arguments])
    return Result(ending.value.code or 0, out.getvalue(), err.getvalue())
