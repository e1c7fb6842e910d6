"""Serves one solution. Python starts once, and each step is a fork of it in a new working folder."""

from __future__ import annotations

import os
import sys

from . import confine
from .channel import decoded, encoded, send
from .child import Child, HostGone
from .step import Step

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from typing import BinaryIO

    from .channel import Job
else:
    import _signal as signal


def empty(folder: str) -> None:
    for entry in os.scandir(folder):
        if entry.is_dir(follow_symlinks=False):
            os.chmod(entry.path, 0o700)
            empty(entry.path)
            os.rmdir(entry.path)
        else:
            os.unlink(entry.path)


def fresh_folder(job: Job) -> str:
    for scratch in [job['root'], *(['/dev/shm'] if job['isolation'] == 'jail' else [])]:
        empty(scratch)
    folder = os.path.join(os.path.realpath(job['root']), 'solution')
    for name, content in job['files'].items():
        file = os.path.join(folder, *name.split('/'))
        os.makedirs(os.path.dirname(file), 0o700, exist_ok=True)
        with open(file, 'wb', 0) as stream:
            stream.write(content.encode('latin-1'))
    if job['uid'] and os.getuid() == 0:
        for parent, _, names in os.walk(folder):
            for name in ['.', *names]:
                os.chown(os.path.join(parent, name), job['uid'], job['uid'])
    return folder


def isolate(job: Job) -> tuple[str, int]:
    """Returns the isolation that really holds, and the version of Landlock that it needs."""
    uid = job['uid']
    if job['isolation'] == 'jail':
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if uid:
            confine.become(uid)
        # A jail in which Python cannot read its own library would fail right solutions.
        open(os.__file__, 'rb', 0).close()
    if job['isolation'] != 'user' or not uid:
        return job['isolation'], 0
    landlock = confine.landlock_version()
    if landlock:
        confine.process_control(confine.PR_SET_CHILD_SUBREAPER)
    confine.keep_library_reachable()
    os.chown(job['root'], 0, uid)
    os.chmod(job['root'], 0o710)
    # Without Landlock only the permissions of the files keep the solution out, so they are tried.
    is_exposed = confine.as_user(uid, paths=[] if landlock else job['secrets'])
    return 'none' if is_exposed else 'user', landlock


def supervise(job: Job, commands: BinaryIO, replies: int, landlock: int) -> None:
    child = None
    # The compiler sets itself up when it is first used, which would be in every step.
    compile('0', '<kata>', 'single')
    try:
        for line in commands:
            statements = decoded(line).get('statements')
            if child and statements is not None:
                reports = child.collect(line, len(statements))
            else:
                if child:
                    child, previous = None, child
                    previous.end()
                child = Child(job, fresh_folder(job), landlock, (commands.fileno(), replies))
                reports = child.collect(b'', 1)
            send(replies, b'[%b]\n' % b','.join(reports))
            # The next step is a copy of this process.
            reports.clear()
    except (HostGone, BrokenPipeError):
        pass
    finally:
        if child:
            child.end()
        if job['isolation'] != 'jail':
            empty(job['root'])
            os.rmdir(job['root'])


def main() -> None:
    job: Job = decoded(sys.stdin.buffer.readline())
    # The channel moves off the standard descriptors, which a solution may use.
    commands, replies = open(os.dup(0), 'rb'), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.path[:] = job['path']
    isolation, landlock = isolate(job)
    send(replies, encoded([isolation]).encode() + b'\n')
    if job['forks']:
        supervise(job, commands, replies, landlock)
        os._exit(0)
    # Without fork this process is the step. The host keeps its time, and starts another for the next.
    commands.readline()
    folder = fresh_folder(job)
    os.chdir(folder)
    confine.limit_resources(job)
    Step(job, folder, commands, replies, b'').serve()
