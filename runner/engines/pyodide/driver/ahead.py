"""Compiles once what many steps run. That is done before any of a solution runs, so that none has a say in it."""

from __future__ import annotations

import io
import marshal
import sys
from binascii import a2b_base64, b2a_base64

from . import host, step
from .solution import source_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType
    from typing import Callable, TypeVar

    from .channel import Statement

    Code = TypeVar('Code')

statements: dict[str, list[CodeType]] = {}
met: set[str] = set()
plain_compiled: Callable[[Statement], list[CodeType]] = getattr(step, 'compiled')


def quietly(make: Callable[[], Code]) -> Code | None:
    """What draws an error or a warning is left to its step, which must report that."""
    standard_error = sys.stderr
    warnings = sys.stderr = io.StringIO()
    try:
        code = make()
        return None if warnings.tell() else code
    except Exception:
        return None
    finally:
        sys.stderr = standard_error


def learn(sources: list[str]) -> None:
    for source in sources:
        if codes := quietly(lambda: plain_compiled({'source': source})):
            statements[source] = codes


def compiled(statement: Statement) -> list[CodeType]:
    """What a step runs a second time it may run thousands of times, and that is kept until the step ends."""
    source = statement['source']
    if statement.get('cell'):
        return plain_compiled(statement)
    if source in met and source not in statements:
        learn([source])
    met.add(source)
    return statements.get(source) or plain_compiled(statement)


def offer_solution(file: str) -> str:
    """The host keeps this, and hands it to the solution's later steps."""
    source = source_of(file)
    code = quietly(lambda: marshal.dumps({source: compile(source, file, 'exec', dont_inherit=True)}))
    text = b2a_base64(code or marshal.dumps({}), newline=False).decode()
    host.call('compiled', text)
    return text


def solution_code(text: str) -> dict[bytes, CodeType]:
    """By its source, since a program may rewrite its own file."""
    return dict(marshal.loads(a2b_base64(text)))


def install() -> None:
    setattr(step, 'compiled', compiled)
