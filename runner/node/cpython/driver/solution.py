"""Imports the solution, with seeded random numbers, under each name that a transcript may use."""

from __future__ import annotations

import os
import sys

from .failures import summary_of
from .notebook import NotebookLoader, is_notebook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader, BuiltinImporter
    from importlib.util import module_from_spec, spec_from_file_location
    from types import CodeType, ModuleType
    from typing import Callable

    from _random import Random

    from .channel import Job
else:
    # The same objects, without importing importlib.
    from _frozen_importlib import BuiltinImporter, module_from_spec
    from _frozen_importlib_external import PathFinder, SourceFileLoader, spec_from_file_location

# What Python has loaded before any program starts, and which no file of the same name replaces.
CORE_MODULES = {*sys.builtin_module_names, 'abc', 'codecs', 'encodings', 'io', 'os', 'posixpath', 'ntpath', 'stat'}


def standard_spec(name: str, library: list[str]) -> ModuleSpec | None:
    return BuiltinImporter.find_spec(name) or PathFinder.find_spec(name, library)


def run_spec(spec: ModuleSpec) -> ModuleType:
    module = module_from_spec(spec)
    assert spec.loader
    spec.loader.exec_module(module)
    return module


class RandomSeeder:
    """Seeds `random` when it is imported, since most solutions never pay for importing it."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.states: list[tuple[Random, object]] = []

    def has_drawn(self) -> bool:
        """Whether a random number was drawn since this was last asked."""
        before, self.states = self.states, [(generator, generator.getstate()) for generator, _ in self.states]
        return before != self.states

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name) if name == 'random' else None
        if spec and isinstance(spec.loader, SourceFileLoader):
            execute = spec.loader.exec_module

            def execute_and_seed(module: ModuleType) -> None:
                execute(module)
                if hasattr(module, '_inst'):
                    self.seed_module(vars(module))

            setattr(spec.loader, 'exec_module', execute_and_seed)
        return spec

    def seed_module(self, names: dict[str, object]) -> None:
        import _random

        entropy = _random.Random(self.seed + 1)
        plain_seed = getattr(names['Random'], 'seed')

        def seed(generator: object, a: object = None, version: int = 2) -> None:
            plain_seed(generator, entropy.getrandbits(64) if a is None else a, version)

        setattr(names['Random'], 'seed', seed)
        names['_urandom'] = lambda count: entropy.getrandbits(8 * count).to_bytes(count, 'big')
        names['seed'] = getattr(names['_inst'], 'seed')
        seed(names['_inst'], self.seed)
        self.states = [(each, each.getstate()) for each in (entropy, getattr(names['seed'], '__self__'))]


def imports_itself(source: bytes, name: str) -> bool:
    for line in source.decode('latin-1').splitlines():
        words = line.replace(',', ' ').replace('.', ' ').split()
        if words[:2] == ['from', name] or (words[:1] == ['import'] and name in words):
            return True
    return False


def fall_back_on_library(module: ModuleType, specs: list[ModuleSpec]) -> None:
    """A solution that goes by the name of a standard module still has that module's names."""
    loaded: list[ModuleType] = []

    def find(name: str) -> object:
        if not name.startswith('__'):
            loaded[:] = loaded or [run_spec(spec) for spec in specs]
            for standard in loaded:
                if hasattr(standard, name):
                    return getattr(standard, name)
        raise AttributeError(f"module '{module.__name__}' has no attribute '{name}'")

    vars(module).setdefault('__getattr__', find)


class MemberLoader(SourceFileLoader):
    """Has Python's own import fill a module that was made beforehand, whichever file of its package asks first."""

    def __init__(self, name: str, file: str) -> None:
        super().__init__(name, file)
        self.module: ModuleType | None = None
        self.spec = spec_from_file_location(name, file, loader=self)
        assert self.spec
        self.module = module_from_spec(self.spec)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        return self.spec if name == self.name else None

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.module


def prepare_member(job: Job, folder: str, file: str) -> tuple[ModuleType, CodeType, Callable[[], None]]:
    """For a module in a package, the code is an import of it."""
    name, *aliases = job['moduleNames']
    top = name.partition('.')[0]
    specs = [spec for each in aliases if (spec := standard_spec(each, sys.path))]
    # Its neighbours can be imported by their bare names too, but hide nothing of the library.
    sys.path[:] = [folder, *sys.path, os.path.dirname(file)]
    sys.modules.pop(top, None)
    loader = MemberLoader(name, file)
    sys.meta_path.insert(0, loader)
    assert loader.module
    module: ModuleType = loader.module

    def publish() -> None:
        if specs:
            fall_back_on_library(module, specs)
        sys.modules.update({each: module for each in job['moduleNames'] if each not in (top, *CORE_MODULES)})
        if top in aliases and top in sys.modules:
            vars(sys.modules[top]).setdefault('__getattr__', lambda wanted: getattr(module, wanted))

    return module, compile(f'__import__({name!r})', '<kata>', 'exec'), publish


def prepare_solution(
    job: Job, folder: str, seeder: RandomSeeder, code_of: Callable[[bytes, str], CodeType]
) -> tuple[ModuleType, CodeType, Callable[[], None]]:
    """The solution's empty module, its code, and what is to be done once that has run, or has stopped."""
    library = list(sys.path)
    name = job['moduleNames'][0]
    file = os.path.join(folder, *job['entry'].split('/'))
    with open(file, 'rb') as stream:
        source = stream.read()
    sys.argv = [file]
    sys.meta_path.insert(0, seeder)
    if '.' in name and job['entry'].replace('/', '.') in (f'{name}.py', f'{name}.__init__.py') and '/' in job['entry']:
        return prepare_member(job, folder, file)
    notebook = NotebookLoader(name, file, source, summary_of) if is_notebook(file) else None
    if notebook:
        source = '\n'.join(notebook.cells).encode(errors='replace')
    specs = {each: spec for each in job['moduleNames'] if '.' not in each and (spec := standard_spec(each, library))}
    keeps_standard = name in CORE_MODULES or (name in specs and imports_itself(source, name))
    if keeps_standard:
        __import__(name)
    is_package = os.path.basename(file) == '__init__.py'
    if is_package:
        sys.path += [folder, os.path.dirname(file)]
    else:
        sys.path[:0] = dict.fromkeys([os.path.dirname(file), folder])
        for own in job['files']:
            if own != job['entry'] and own.endswith('.py') and own[:-3] not in CORE_MODULES:
                sys.modules.pop(own[:-3], None)

    spec = spec_from_file_location(name, file, loader=notebook or SourceFileLoader(name, file))
    assert spec
    if is_package:
        spec.submodule_search_locations = [os.path.dirname(file)]
    module = module_from_spec(spec)
    # A notebook may import the Python file of its own name.
    if not keeps_standard and not (notebook and imports_itself(source, name)):
        sys.modules[name] = module

    def publish() -> None:
        if specs and not is_package:
            fall_back_on_library(module, list(specs.values()))
        sys.modules.update({each: module for each in job['moduleNames'] if each not in CORE_MODULES})

    if notebook:
        return module, compile('__loader__.run_cells(globals())', '<kata>', 'exec'), publish
    return module, code_of(source, file), publish
