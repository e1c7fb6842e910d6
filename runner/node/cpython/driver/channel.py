"""JSON lines, without the `json` package, whose imports would double the time that Python takes to start."""

from __future__ import annotations

import os
from _json import encode_basestring_ascii as quoted, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    class Job(TypedDict):
        entry: str
        files: dict[str, str]
        moduleNames: list[str]
        inModule: bool
        limits: dict[str, float]
        limitsPerCall: bool
        seed: int
        path: list[str]
        visible: list[str]
        secrets: list[str]
        isolation: str
        needsProof: bool
        scratch: list[str]
        scratchBytes: int
        uid: int | None
        root: str
        forks: bool

    class Input(TypedDict):
        answers: list[str]
        mode: str

    class Invocation(TypedDict, total=False):
        script: str
        args: list[str]
        input: Input
        seed: int

    class Statement(TypedDict, total=False):
        input: Input
        source: str
        cell: bool


class Options:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = float


scan = make_scanner(Options)  # type: ignore[arg-type]
# Taken now, since a solution may replace what is in `os`.
write = os.write


def decoded(line: bytes) -> Any:
    return scan(line.decode(), 0)[0]


def encoded(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, dict):
        return '{' + ','.join([f'"{key}":{encoded(item)}' for key, item in value.items() if item is not None]) + '}'
    if isinstance(value, list):
        return '[' + ','.join([encoded(item) for item in value]) + ']'
    return str(value)


def send(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[write(descriptor, rest):]
