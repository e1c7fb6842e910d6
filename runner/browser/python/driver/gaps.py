"""What Python can do under the command and cannot in a browser. None of it is the solution's fault."""

from __future__ import annotations

import _socket
import _thread
import os
import sys

from .channel import decoded

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable, NoReturn

ADVICE = 'Download your file, and run it with the kata command.'
THREADS, PROCESSES, NETWORK = 'start a thread', 'start another program', 'use the network'
FUNCTIONS = [
    (_thread, THREADS, 'start_new_thread start_new start_joinable_thread'),
    (os, PROCESSES, 'fork forkpty execv execve posix_spawn posix_spawnp popen'),
    (_socket, NETWORK, 'getaddrinfo gethostbyname'),
]
# Each of them reaches JavaScript.
BRIDGES = ['_pyodide_core', '_ctypes']
CLEARS_SCREEN = ('cls', 'clear')

with open(os.path.join(os.path.dirname(__file__), 'packages.json'), 'rb') as packages:
    KNOWN_MODULES = {*decoded(packages.read()), *sys.stdlib_module_names}


def cannot(what: str) -> str:
    return f'Python in the browser cannot {what}. {ADVICE}'


def gap_behind(error: BaseException) -> str | None:
    """A module that nobody has heard of is a slip, as it is under the command."""
    if isinstance(error, ModuleNotFoundError) and error.name in KNOWN_MODULES:
        return cannot(f'import {error.name.lstrip("_")}')
    return None


def install(stop: Callable[[str], NoReturn]) -> None:
    def refusal(what: str) -> Callable[..., NoReturn]:
        return lambda *args, **named: stop(cannot(what))

    for module, what, names in FUNCTIONS:
        for name in names.split():
            setattr(module, name, refusal(what))
    setattr(os, 'system', lambda command: 0 if command in CLEARS_SCREEN else refusal(PROCESSES)())
    sys.modules.update(dict.fromkeys(BRIDGES))  # type: ignore[arg-type]
