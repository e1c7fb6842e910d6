"""What a trace must know of a source: Python's events are for lines, and a student thinks in statements."""

from __future__ import annotations

import _ast
import io
import os
import sys

from .channel import decoded
from .notebook import ALLOW_TOP_LEVEL_AWAIT, place_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

BLOCKS = ('body', 'handlers', 'cases', 'orelse', 'finalbody')
# By source, since each traced statement asks again.
parsed: dict[bytes | str, list[Any]] = {}


def statements_in(file: str, cell: int | None) -> list[Any]:
    # The compiler has given its warnings once already.
    standard_error, sys.stderr = sys.stderr, io.StringIO()
    try:
        with io.FileIO(file) as stream:
            content = stream.readall()
        source = decoded(content)[cell - 1] if cell else content
        if source not in parsed:
            tree: Any = compile(source, file, 'exec', _ast.PyCF_ONLY_AST | ALLOW_TOP_LEVEL_AWAIT, True)
            parsed[source] = tree.body
        return parsed[source]
    except (OSError, SyntaxError, ValueError):
        return []  # The solution has changed its own file.
    finally:
        sys.stderr = standard_error


class Source:
    """A file of the solution, or a cell."""

    def __init__(self, filename: str, folder: str) -> None:
        path, self.cell = place_of(filename)
        self.file = path[len(folder) + 1:].replace(os.sep, '/')
        # The first line of each line's statement.
        self.starts: dict[int, int] = {}
        # The lines that are a whole loop.
        self.loops: set[int] = set()
        self.returns: set[int] = set()
        # Those that share their line, and so may not run when it does. True for one that can only give None.
        self.inline_returns: dict[int, bool] = {}
        self.ran: set[int] = set()
        for statement in statements_in(path, self.cell):
            self.learn(statement)

    def learn(self, node: Any) -> None:
        parts = [part for block in BLOCKS for part in getattr(node, block, ())]
        if hasattr(node, 'lineno'):
            line = self.starts.get(node.lineno, node.lineno)
            if isinstance(node, _ast.Return) and node.lineno in self.starts:
                self.inline_returns[line] = node.value is None or getattr(node.value, 'value', ...) is None
            elif isinstance(node, _ast.Return):
                self.returns.add(line)
            first = min(each.lineno for each in [node, *getattr(node, 'decorator_list', ())])
            last = max(getattr(parts[0], 'lineno', line) - 1, node.lineno) if parts else node.end_lineno
            self.starts.update(dict.fromkeys(range(first, last + 1), line))
            if isinstance(node, (_ast.For, _ast.AsyncFor, _ast.While)):
                self.learn_loop(node, line)
        for part in parts:
            self.learn(part)

    def learn_loop(self, node: Any, line: int) -> None:
        # Python 3.9 has no event for `while True:`.
        is_silent = sys.version_info[:2] < (3, 10) and isinstance(getattr(node, 'test', None), _ast.Constant)
        if node.body[0].lineno == line or is_silent:
            self.loops.add(node.body[0].lineno)

    def frame(self, line: int, name: str | None = None) -> dict[str, object]:
        return {'file': self.file, 'cell': self.cell, 'line': line, 'name': name}
