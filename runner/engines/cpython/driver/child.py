"""The process of one step, as the supervisor sees it: forked, timed, listened to and killed."""

from __future__ import annotations

import os
import select
import time

from . import confine, meter
from .channel import encoded, lines_of
from .step import Step
from .terminal import output_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal

    from types import CodeType, FrameType
    from typing import Callable

    from .channel import Start
    from .code_cache import CodeCache
    from .solution import Prepared
else:
    import _signal as signal

GRACE_SECONDS = 0.25
POLL_SECONDS = 0.02
# A trace takes a while to write.
TRACE_SECONDS = 1.0
READY = b'ready'
# What a report may hold beside its output: frames, and the names that were there instead of a missing one.
REPORT_BYTES = 1 << 16
TRACE_BYTES = 6 << 20


class HostGone(Exception):
    pass


def outcome(ending: dict[str, object]) -> bytes:
    return encoded({'ending': ending}).encode()


def fork_prepared(prepare: Callable[[], Callable[[], object]]) -> int:
    """Forks a process that prepares its work and then does it. A failure to prepare is raised here."""
    causes, cause = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            os.close(causes)
            try:
                work = prepare()
            except Exception as error:
                os.write(cause, repr(error).encode())
                raise
            os.write(cause, READY)
            os.close(cause)
            work()
        finally:
            os._exit(70)
    os.close(cause)
    answer = os.read(causes, 4096)
    os.close(causes)
    if answer != READY:
        raise OSError(answer.decode('utf-8', 'replace') or 'its process ended as it started')
    return pid


class ForkedStep(Step):
    cache: CodeCache

    def code_of(self, source: bytes, file: str) -> CodeType:
        if code := self.cache.get(source):
            return code
        bytes_left = self.streams.bytes_left
        code = super().code_of(source, file)
        # A warning of the compiler's is to be printed in every step.
        if self.streams.bytes_left == bytes_left:
            self.cache.put(source, code)
        return code

    def answer_signal(self, number: int, frame: FrameType | None) -> None:
        self.stop_at('time' if number == signal.SIGXCPU else 'memory', frame)

    def prepare(self) -> Prepared:
        try:
            return super().prepare()
        finally:
            self.cache.close()

    def conclude(self, ending: dict[str, object]) -> None:
        # Owns up to a peak of memory that came and went between two looks of the supervisor.
        if meter.has_been_over(self.job):
            self.stop_at('memory', None)
        super().conclude(ending)


class Child:
    def __init__(self, step: ForkedStep, start: Start, landlock: int, host: tuple[int, int]) -> None:
        job = self.job = step.job
        self.host_input = host[0]
        # Tells the driver's reports from whatever else the solution writes to its descriptors.
        self.mark = b'\n' + os.urandom(8).hex().encode()
        self.unread = bytearray()
        self.unsent = b''
        self.seconds_left = job['limits']['timeSeconds']
        self.noise_left = int(job['limits']['outputBytes'])
        self.report_bytes_left = 0
        self.trace_bytes = TRACE_BYTES if job['traces'] else 0
        self.status: int | None = None
        commands, self.commands = os.pipe()
        self.results, results = os.pipe()
        self.output, written = output_file(job['root'])
        self.most_output = 0
        self.pid = fork_prepared(lambda: self.prepare(step, start, landlock, (commands, results, written), host))
        self.meter = meter.Meter(job, self.pid)
        for descriptor in (commands, results, written):
            os.close(descriptor)
        os.set_blocking(self.commands, False)

    def prepare(
        self, step: ForkedStep, start: Start, landlock: int, own: tuple[int, int, int], host: tuple[int, int]
    ) -> Callable[[], object]:
        commands, results, step.streams.written = own
        for descriptor in (*host, self.commands, self.results):
            os.close(descriptor)
        os.setsid()
        os.dup2(self.output, 1)
        os.close(self.output)
        os.dup2(results, 2)
        os.register_at_fork(after_in_child=step.streams.note_fork)
        confine.enter(self.job, step.folder, landlock, meter.IS_MEASURABLE)
        for question in (signal.SIGXCPU, signal.SIGUSR2):
            signal.signal(question, step.answer_signal)
        return lambda: step.serve(start, lines_of(commands), results, self.mark)

    def receive(self, timeout: float) -> bool:
        """Moves commands in and output out. Returns false once the process has ended and all is read."""
        writers = [self.commands] if self.unsent else []
        readable, writable, _ = select.select([self.results, self.host_input], writers, [], timeout)
        # The host sends nothing while it waits, so this is the end of its pipe.
        if self.host_input in readable:
            raise HostGone
        try:
            self.unsent = self.unsent[os.write(self.commands, self.unsent):] if writable else self.unsent
        except BrokenPipeError:
            self.unsent = b''
        if readable:
            data = os.read(self.results, 1 << 16)
            self.unread += data
            return bool(data)
        return self.status is None and (self.reap(os.WNOHANG) is None or self.receive(0))

    def reap(self, options: int) -> int | None:
        if self.status is None:
            pid, status = os.waitpid(self.pid, options)
            self.status = os.waitstatus_to_exitcode(status) if pid else None
        return self.status

    def take_reports(self, reports: list[bytes]) -> None:
        while (start := self.unread.find(self.mark)) >= 0 and (end := self.unread.find(b'\n', start + 1)) >= 0:
            noise = encoded(self.unread[:start].decode('utf-8', 'replace')).encode() if start else b'""'
            reports.append(b'[%b,%b]' % (noise, self.unread[start + len(self.mark):end]))
            self.noise_left -= start
            self.report_bytes_left -= end - start
            del self.unread[:end + 1]

    def is_flooded(self) -> bool:
        if self.report_bytes_left < 0 or os.fstat(self.output).st_size > self.most_output:
            return True
        start = self.unread.find(self.mark)
        # A report may be many times the size of the output in it, once that is escaped.
        is_endless = len(self.unread) > 30 * self.job['limits']['outputBytes'] + (1 << 20) + self.trace_bytes
        return is_endless or (len(self.unread) - len(self.mark) if start < 0 else start) > self.noise_left

    def collect(self, command: bytes, count: int) -> list[bytes]:
        """Sends a command and gathers its reports, or as many as come before the step is over."""
        if self.job['limitsPerCall']:
            self.seconds_left = self.job['limits']['timeSeconds']
        self.unsent = command
        # The step counts what it reads of this. The rest is for one that never gets to read.
        self.most_output = os.fstat(self.output).st_size + 2 * int(self.job['limits']['outputBytes'])
        # A solution can change its driver, and so make it report without counting.
        self.report_bytes_left = 40 * int(self.job['limits']['outputBytes']) + count * (REPORT_BYTES + self.trace_bytes)
        reports: list[bytes] = []
        deadline = self.meter.seconds() + self.seconds_left
        self.heard_at = time.monotonic()
        ending: dict[str, object] | None = None
        while len(reports) < count and ending is None:
            if not self.listen(reports, count):
                ending = self.how_it_ended()
            elif self.is_flooded():
                ending = {'kind': 'limit', 'limit': 'output'}
            elif len(reports) < count and self.meter.seconds() > deadline:
                ending = {'kind': 'limit', 'limit': 'time'}
                reports += self.ask_where(signal.SIGXCPU, GRACE_SECONDS, count - len(reports))
            elif len(reports) < count and self.meter.is_over_memory:
                ending = {'kind': 'limit', 'limit': 'memory'}
                reports += self.ask_where(signal.SIGUSR2, POLL_SECONDS, count - len(reports))
        self.seconds_left = deadline - self.meter.seconds()
        if ending and len(reports) < count:
            reports.append(b'["",%b]' % outcome(ending))
        return reports[:count]

    def listen(self, reports: list[bytes], count: float) -> bool:
        """Takes what comes before the meter's next look. Returns false once the process has ended."""
        is_alive = self.receive(max(self.meter.until_look(), 0))
        self.take_reports(reports)
        before, self.heard_at = self.heard_at, time.monotonic()
        self.meter.note_wait(self.heard_at - before, len(reports) >= count)
        return is_alive

    def ask_where(self, question: int, seconds: float, due: int) -> list[bytes]:
        """Lets the solution say which line it is on. One that is inside a built-in cannot.

        Statements may have ended since the last look, and their reports come before the answer.
        """
        os.kill(self.pid, question)
        late: list[bytes] = []
        until = self.meter.seconds() + seconds + (TRACE_SECONDS if self.job['traces'] else 0)
        is_alive = True
        while is_alive and self.meter.seconds() <= until and not self.is_flooded():
            is_alive = self.listen(late, float('inf'))
            if late and b'"ending":{"kind":"limit"' in late[-1]:
                return late[:-1][:due - 1] + late[-1:]
        return []

    def how_it_ended(self) -> dict[str, object]:
        until = time.monotonic() + GRACE_SECONDS
        while self.reap(os.WNOHANG) is None and time.monotonic() < until:
            time.sleep(0.001)
        if self.status is None:
            return {'kind': 'exited', 'how': "closing the runner's own files"}
        return {'kind': 'exited', 'how': f'os._exit({self.status})' if self.status >= 0 else f'signal {-self.status}'}

    def end(self) -> None:
        """Kills the process and all that it started."""
        uid = self.job['uid']
        if self.status is None:
            os.kill(self.pid, signal.SIGKILL)
        try:
            if os.getpid() == 1 and self.job['isolation'] == 'jail':
                os.kill(-1, signal.SIGKILL)
            elif uid:
                confine.as_user(uid, kill=True)
            else:
                os.killpg(self.pid, signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            pass
        try:
            while True:
                os.wait()
        except ChildProcessError:
            for descriptor in (self.commands, self.results, self.output):
                os.close(descriptor)
