"""Finds the working folder's files in any letter case, as Windows and macOS do. Imports are exact there too."""

from __future__ import annotations

import builtins
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

OF_ONE_PATH = 'access chdir listdir lstat mkdir open remove rmdir scandir stat unlink'.split()
OF_TWO_PATHS = ['rename', 'replace']
access, listdir = os.access, os.listdir


def exists(path: str) -> bool:
    return access(path, os.F_OK)


def folded(name: str) -> str:
    if name.isascii():
        return name.lower()
    import unicodedata

    return unicodedata.normalize('NFC', name).lower()


class Respelling:
    """Stands in for a built-in function. A plain function would become a method where a class holds it."""

    def __init__(self, function: Callable[..., Any], respell: Callable[..., tuple[Any, ...]]) -> None:
        self.__wrapped__ = function
        self._respell = respell

    def __call__(self, *args: Any, **options: Any) -> Any:
        if args and not any(name.endswith('dir_fd') and value is not None for name, value in options.items()):
            args = self._respell(*args)
        return self.__wrapped__(*args, **options)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, '__wrapped__'), name)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)


class Spellings:
    def __init__(self) -> None:
        self.prefix = ''
        # Each folder is listed once, and then learns of the names that are asked for, since those may be made.
        self.listings: dict[str, dict[str, str]] = {}
        self.open: Callable[..., Any] = io.open
        if sys.platform != 'win32':
            self.open = Respelling(io.open, self.with_one_path)
        self.of_os = {
            name: Respelling(getattr(os, name), respell)
            for names, respell in ((OF_ONE_PATH, self.with_one_path), (OF_TWO_PATHS, self.with_two_paths))
            for name in names
        }

    def install(self, root: str) -> None:
        if sys.platform == 'win32':
            return
        self.prefix = root + os.sep
        vars(os).update(self.of_os)
        setattr(builtins, 'open', self.open)
        setattr(io, 'open', self.open)

    def listing_of(self, folder: str) -> dict[str, str]:
        if folder not in self.listings:
            try:
                self.listings[folder] = {folded(name): name for name in sorted(listdir(folder))}
            except OSError:
                self.listings[folder] = {}
        return self.listings[folder]

    def of(self, path: str) -> str:
        if not path.startswith(self.prefix) or exists(path):
            return path
        folder, name = os.path.split(path)
        folder = self.of(folder)
        listing = self.listing_of(folder)
        for each in (name, listing.get(folded(name), name)):
            if exists(os.path.join(folder, each)):
                return os.path.join(folder, each)
        listing[folded(name)] = name
        return os.path.join(folder, name)

    def with_slashes(self, path: str) -> str | None:
        """Backslashes count as slashes, as on Windows, if that leads into a folder that is there."""
        if '\\' not in path:
            return None
        spelt = self.of(os.path.abspath(path.replace('\\', '/')))
        return spelt if (spelt + os.sep).startswith(self.prefix) and exists(os.path.dirname(spelt)) else None

    def respelt(self, given: Any) -> Any:
        path = os.fspath(given) if isinstance(given, os.PathLike) else given
        if not isinstance(path, str) or '\0' in path or exists(path):
            return given
        full = os.path.abspath(path)
        spelt = self.with_slashes(path) or self.of(full)
        if spelt == full:
            return given
        return spelt if os.path.isabs(path) else os.path.relpath(spelt)

    def with_one_path(self, path: Any, *rest: Any) -> tuple[Any, ...]:
        return (self.respelt(path), *rest)

    def with_two_paths(self, source: Any, *rest: Any) -> tuple[Any, ...]:
        source = self.respelt(source)
        if not rest:
            return (source,)
        target = self.respelt(rest[0])
        if target is not rest[0] and os.path.abspath(target) == os.path.abspath(source):
            # The file gets its own name in another case.
            folder, name = os.path.dirname(os.path.abspath(target)), os.path.basename(rest[0])
            self.listing_of(folder)[folded(name)] = name
            target = os.path.join(folder, name)
        return (source, target, *rest[1:])
