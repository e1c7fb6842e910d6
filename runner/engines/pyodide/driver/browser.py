"""Runs a step in a worker, where Python cannot wait: the host calls it anew with each command."""

from __future__ import annotations

import gc
import os
import sys

from . import ahead, gaps, host, library, sleep
from .adapters import ADAPTERS
from .failures import frames_at, frames_of
from .step import Step, leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from types import CodeType, FrameType
    from typing import Any, Iterator, NoReturn

    from .channel import Statement
else:
    import _signal as signal

LONGEST_SLEEP = 1e9
TOO_DEEP = 'Python in the sandbox cannot nest calls this deeply. Check that they end.'
plain_sleep = sleep.real_sleep


def stack_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame:
        yield frame
        frame = frame.f_back


def is_endless(stack: list[FrameType]) -> bool:
    """Whether most calls repeat another, at the same place and with the same values."""
    calls = {(frame.f_code, frame.f_lasti, *map(id, frame.f_locals.values())) for frame in stack}
    return len(calls) < len(stack) / 10


class BrowserStep(Step):
    def __init__(self) -> None:
        super().__init__()
        self.waiting: Iterator[Statement] = iter([])
        self.streams.written = host.WRITTEN
        signal.signal(signal.SIGXCPU, self.answer_clock)
        setattr(sleep, 'real_sleep', self.pass_time)

    def answer_clock(self, number: int, frame: FrameType | None) -> None:
        # The clock would ring again while a trace is written.
        if self.streams.tracer:
            signal.signal(number, lambda *_: None)
        self.stop_at('time', frame)

    def begin(self, command: Any) -> NoReturn:
        job, folder = command['job'], command['folder']
        self.codes = ahead.solution_code(command.pop('code', '') or ahead.offer_solution(f"{folder}/{job['entry']}"))
        self.assign(job, folder)
        self.waiting = iter(command['statements'])
        os.chdir(folder)
        self.serve(command, (), host.DESCRIPTOR)

    def code_of(self, source: bytes, file: str) -> CodeType:
        return self.codes.get(source) or super().code_of(source, file)

    def pass_time(self, seconds: float, /) -> None:
        if not (hasattr(seconds, '__index__') or isinstance(seconds, float)) or not 0 <= seconds < LONGEST_SLEEP:
            return plain_sleep(seconds)  # For its error.
        host.call('sleep', float(seconds))
        if host.command()['isOver']:
            self.stop_at('time', sys._getframe())

    def stop_at_gap(self, message: str) -> NoReturn:
        self.stop({'kind': 'gap', 'message': message, 'frames': frames_at(sys._getframe(), self.folder)})

    def failure(self, error: BaseException, cause: str | None = None) -> dict[str, object]:
        if message := gaps.gap_behind(error):
            self.stop({'kind': 'gap', 'message': message, 'frames': frames_of(error, self.folder)})
        return super().failure(error, cause)

    def overflow(self) -> None:
        """Calls that pass through C have filled the browser's stack, before Python's own limit. They are still here."""
        stack = list(stack_from(sys._getframe()))
        if not is_endless([frame for frame in stack if frame.f_code.co_filename.startswith(self.folder)]):
            self.stop_at_gap(TOO_DEEP)
        thrown = {
            'name': 'RecursionError',
            'message': 'maximum recursion depth exceeded',
            'frames': frames_at(stack[0], self.folder),
            'cause': 'recursion',
        }
        self.conclude({'kind': 'exception', 'thrown': thrown})
        sys.setrecursionlimit(sys.getrecursionlimit() + len(stack))
        if self.is_usable:
            self.execute_batch(self.waiting)

    def execute_all(self) -> NoReturn:
        if self.is_usable:
            self.execute_batch(self.waiting)
        host.call('wait')
        leave(0)


def answer() -> None:
    command = host.command()
    if 'job' in command:
        host.step.begin(command)
    elif 'learn' in command:
        ahead.learn(command['learn'])
        if command['traces']:
            __import__('_kata.tracer')
        gc.freeze()
    elif 'overflow' in command:
        host.step.overflow()
    else:
        host.step.waiting = iter(command['statements'])
        host.step.execute_batch(host.step.waiting)


def main() -> None:
    gaps.install()
    ahead.install()
    host.step = BrowserStep()
    library.adapt(ADAPTERS)
    # A step freezes all that it finds, and writes to each object that is not yet frozen.
    gc.freeze()
    host.call('ready', id(answer))
