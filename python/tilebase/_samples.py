"""The arguments of `sample`, checked."""

import operator
import secrets
import sys
from collections.abc import Sequence
from typing import Any, TypeAlias

from tilebase._boards import is_sequence

Range: TypeAlias = int | Sequence[int]

_MOST_MOVES = 2**32 - 1
_MOST_SEED = 2**64 - 1


class Sample:
    """The native half reads its attributes."""

    def __init__(
        self,
        n: int | None,
        distance: Range | None,
        per_distance: int | None,
        walk: Range | None,
        unsolvable: bool,
        seed: int | None,
        unique: bool,
    ) -> None:
        if unsolvable and distance is not None:
            raise ValueError("an unsolvable board has no distance")
        if walk is not None and (unsolvable or distance is not None):
            raise ValueError("give walk, or distance or unsolvable, not both")
        if per_distance is not None and n is not None:
            raise ValueError("give n or per_distance, not both")
        if per_distance is not None and distance is None:
            raise ValueError("per_distance needs a distance, such as distance=(4, 24)")
        self.is_per_distance = per_distance is not None
        name, count = ("per_distance", per_distance) if self.is_per_distance else ("n", 1 if n is None else n)
        self.count = min(_natural(name, count), sys.maxsize)
        self.distances = (
            None if distance is None else tuple(min(end, _MOST_MOVES) for end in _ends("distance", distance))
        )
        self.walk = None if walk is None else _ends("walk", walk, _MOST_MOVES)
        self.seed = secrets.randbits(64) if seed is None else _natural("seed", seed, _MOST_SEED)
        self.unsolvable = bool(unsolvable)
        self.unique = bool(unique)


def _ends(name: str, value: Any, most: int | None = None) -> tuple[int, int]:
    # A `range` leaves out its end, so it is no pair.
    ends = value if is_sequence(value) and not isinstance(value, range) else (value, value)
    if len(ends) != 2:
        raise ValueError(f"{name} is a number or a pair of ends, not {value!r:.40}")
    first, last = (_natural(name, end, most) for end in ends)
    if first > last:
        raise ValueError(f"{name} has its smaller end first, as in ({last}, {first})")
    return first, last


def _natural(name: str, value: Any, most: int | None = None) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} takes integers, not {type(value).__name__} {value!r:.40}") from None
    if number < 0:
        raise ValueError(f"{name} can't be negative, as {number} is")
    if most is not None and number > most:
        raise ValueError(f"{name} has at most {most.bit_length()} bits, and {number} has more")
    return number
