"""Runs a step in a worker, where Python cannot wait: the host calls it anew with each command."""

from __future__ import annotations

import io
import os
import sys

from . import gaps, host, sleep
from .failures import frames_at, frames_of
from .step import Step, leave

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import NoReturn

    from .channel import Job
else:
    import _signal as signal


class BrowserStep(Step):
    def __init__(self, job: Job, folder: str) -> None:
        super().__init__(job, folder, io.BytesIO(), host.DESCRIPTOR, b'')
        os.chdir(folder)
        signal.signal(signal.SIGXCPU, lambda _, frame: self.stop_at('time', frame))
        gaps.install(self.stop_at_gap)
        setattr(sleep, 'real_sleep', self.pass_time)

    def pass_time(self, seconds: float, /) -> None:
        if not (hasattr(seconds, '__index__') or isinstance(seconds, float)) or not 0 <= seconds < 1e9:
            return plain_sleep(seconds)
        host.call('sleep', float(seconds))

    def stop_at_gap(self, message: str) -> NoReturn:
        self.stop({'kind': 'gap', 'message': message, 'frames': frames_at(sys._getframe(), self.folder)})

    def failure(self, error: BaseException, cause: str | None = None) -> dict[str, object]:
        if message := gaps.gap_behind(error):
            self.stop({'kind': 'gap', 'message': message, 'frames': frames_of(error, self.folder)})
        return super().failure(error, cause)

    def execute_all(self) -> NoReturn:
        host.call('wait')
        leave(0)


class Server:
    step: BrowserStep

    def answer(self) -> None:
        command = host.command()
        if 'job' in command:
            self.step = BrowserStep(command['job'], command['folder'])
            self.step.serve(command.get('main'))
        elif 'overflow' in command:
            self.step.stop_at_gap(gaps.cannot('nest calls this deeply'))
        else:
            self.step.execute_batch(command['statements'])


plain_sleep = sleep.real_sleep
entry = Server().answer


def main() -> None:
    host.call('ready', id(entry))
