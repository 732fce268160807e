"""Makes the old paths and names in `_moved.MOVED` importable.

An old path gives the very module that it became, so state and patches are shared. An old name is
looked up only when it is asked for, so that importing Rolltray loads nothing more.
"""

import pkgutil
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any


def install(moved: Mapping[str, str | None]) -> None:
    sys.meta_path.insert(0, _Finder(moved))


class _Finder:
    def __init__(self, moved: Mapping[str, str | None]) -> None:
        self._moved = moved
        self._names: dict[str, dict[str, str]] = {}  # by the module that answers to the old path
        for old, new in moved.items():
            path, _, name = old.partition(":")
            if name and new:
                self._names.setdefault(moved.get(path) or path, {})[name] = new

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in self._moved:
            new = self._moved[name]
            return ModuleSpec(name, _Alias(new), is_package=new is None)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path) if name in self._names else None
        if spec and spec.origin:
            spec.loader = _WithOldNames(name, spec.origin, self._names[name])
        return spec


class _Alias:
    def __init__(self, new: str | None) -> None:
        self._new = new

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's own empty module will do."""

    def exec_module(self, module: ModuleType) -> None:
        if self._new:
            sys.modules[module.__name__] = import_module(self._new)


class _WithOldNames(SourceFileLoader):
    def __init__(self, name: str, path: str, names: Mapping[str, str]) -> None:
        super().__init__(name, path)
        self._names = names

    def exec_module(self, module: ModuleType) -> None:
        def old_name(name: str) -> Any:
            if name not in self._names:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return pkgutil.resolve_name(self._names[name])

        super().exec_module(module)
        vars(module)["__getattr__"] = old_name
