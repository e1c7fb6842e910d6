"""Holds a file open on Windows until its input ends. Others may read it and, with `shared`, write to it."""

import sys

if sys.platform == 'win32':
    import _winapi

    SHARE_READ, SHARE_WRITE = 1, 2
    sharing = SHARE_READ | SHARE_WRITE if 'shared' in sys.argv[2:] else SHARE_READ
    _winapi.CreateFile(sys.argv[1], _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0)
    print('held', flush=True)
    sys.stdin.read()
