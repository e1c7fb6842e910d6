"""Describes this Python, and compiles the driver for it, so that no start has to."""

import json
import marshal
import os
import sys


def main() -> None:
    answer: 'dict[str, object]' = {'version': '.'.join(str(part) for part in sys.version_info[:3])}
    if sys.version_info[:2] >= (3, 9):
        folder = os.path.join(os.path.dirname(__file__), 'driver')
        modules = {}
        for name in os.listdir(folder):
            if name.endswith('.py'):
                with open(os.path.join(folder, name), encoding='utf-8') as file:
                    modules[name[:-3]] = compile(file.read(), '<kata>', 'exec')
        answer.update(
            executable=os.path.realpath(getattr(sys, '_base_executable', sys.executable)),
            prefix=os.path.realpath(sys.base_prefix),
            path=[os.path.realpath(entry) for entry in sys.path if os.path.exists(entry)],
            driver=marshal.dumps(modules).hex(),
        )
    print(json.dumps(answer))


main()
