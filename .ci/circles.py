"""Fails if imports go in a circle, be it among files or among the members of a folder.

A name that is re-exported counts as an import of the file that defines it.
"""

import re
import sys
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^ *(?:pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
NOT_CODE = re.compile(r'"(?:\\.|[^"\\\n])*"|//[^\n]*|^#\[cfg\(test\)\]\nmod \w+ \{.*', re.MULTILINE | re.DOTALL)


def paths_of(tree: str) -> Iterator[list[str]]:
    """Each path of a tree such as `a::{b, c::d}`."""
    prefixes: list[list[str]] = [[]]
    path: list[str] = []
    for token in re.findall(r"[\w*]+|[{},]", re.sub(r" as \w+", "", tree) + ","):
        if token not in "{},":
            path.append(token)
            continue
        if token == "{":
            prefixes.append(prefixes[-1] + path)
        elif path:
            yield [name for name in prefixes[-1] + path if name != "self"]
        if token == "}":
            prefixes.pop()
        path = []


class Crate:
    def __init__(self, root: Path) -> None:
        self.code: dict[Module, str] = {}
        for file in root.rglob("*.rs"):
            module = file.relative_to(root).with_suffix("").parts
            if not {"bin", "tests"} & set(module):
                self.code[module[:-1] if module[-1] in ("mod", "lib", "main") else module] = NOT_CODE.sub(
                    "", file.read_text()
                )

    def names(self, module: Module) -> Iterator[Module]:
        """The whole path of all that a module names in its crate."""
        code = self.code[module]
        for tree in USE.findall(code) + re.findall(r"(?<![\w:])\w+(?:::\w+)+", USE.sub("", code)):
            for path in paths_of(tree):
                if path[0] == "crate":
                    yield tuple(path[1:])
                elif ups := path.count("super"):
                    yield (*module[:-ups], *path[ups:])
                elif (*module, path[0]) in self.code:
                    yield (*module, *path)

    def home(self, path: Module) -> Module:
        """The file that defines what a path names."""
        module = next(path[:end] for end in range(len(path), -1, -1) if path[:end] in self.code)
        name = path[len(module) :][:1]
        sources = (other for other in self.names(module) if name and other[-1:] == name and other[:-1] != module)
        return next(map(self.home, sources), module)

    def check(self) -> None:
        files = {module: {self.home(path) for path in self.names(module)} - {module} for module in self.code}
        members: dict[Module, set[Module]] = {}
        for module, imports in files.items():
            for other in imports:
                for end in range(1, min(len(module), len(other)) + 1):
                    if module[:end] != other[:end]:
                        members.setdefault(module[:end], set()).add(other[:end])
                        break
        for graph in files, members:
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                sys.exit("imports go in a circle: " + " <- ".join("::".join(module) for module in error.args[1]))


Crate(Path("src")).check()
Crate(Path("src/bin/tilebase")).check()
