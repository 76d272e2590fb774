"""The threads and the memory that this process gives the package."""

import operator
from types import EllipsisType
from typing import Protocol
from weakref import WeakSet

from tilebase._native import Tables


class _Owner(Protocol):
    _tables: Tables


settings: dict[str, int | None] = {"threads": None, "memory": None}
_owners: WeakSet[_Owner] = WeakSet()


def configure(*, threads: int | EllipsisType | None = ..., memory: int | EllipsisType | None = ...) -> None:
    """Sets the most threads of a call, and the most bytes for tables, beams and caches, in this process.

    What is left out stays as it is. None is the default: all cores, and half of the memory that the process may have.
    The functions share that memory, and each `Table` has as much again. A change of it frees the tables made so far.
    """
    given = {name: value for name, value in [("threads", threads), ("memory", memory)] if value is not ...}
    for name, value in given.items():
        if value is not None and not 0 < operator.index(value) < 2**63:
            raise ValueError(f"{name} is a positive whole number or None, not {value}")
    settings.update(given)
    for owner in list(_owners):
        adopt(owner, owner._tables)


def adopt(owner: _Owner, tables: Tables) -> None:
    """Gives it the tables, which keep to the settings from now on."""
    owner._tables = tables.configured(**settings)
    _owners.add(owner)
