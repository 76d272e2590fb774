"""Solutions as text, and what the library makes of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, SupportsFloat, TypeAlias

from tilebase._boards import Board, SupportsArray, is_sequence, items_of, whole

Solution: TypeAlias = str | SupportsFloat | Iterable[str | int | Board] | SupportsArray | None

_ARROWS = frozenset("↑↓←→⬆⬇⬅➡")


@dataclass(frozen=True)
class Grade:
    """What `check` makes of a solution. `str` gives it in one line."""

    verdict: str
    """One of optimal, suboptimal, solved, illegal, unfinished, unsolvable and unreadable."""
    length: int | None
    """The number of moves submitted, if the solution is moves."""
    distance: int | None
    """The least number of moves, or -1, or None if the board is too far to tell."""
    mistake: int | None
    """The illegal move or else the first that lost ground, counted from 1, if that is known."""
    hint: str | None
    """Another value of `moves` with which the solution would reach the goal."""
    _summary: str = field(repr=False)
    remaining: int | None = field(default=None, compare=False, repr=False)
    """The distance still to go after the last legal move, if it is known, or -1 if the board is unsolvable."""
    read_as: str | None = field(default=None, compare=False, repr=False)
    """The value of `moves` that "auto" took."""
    steps: list[int | None] | None = field(default=None, compare=False, repr=False)
    """What `remaining` is after each legal move, if that was asked for and the solution is moves."""
    lower: int | None = field(default=None, compare=False, repr=False)
    """No path is shorter than this, unless the board is unsolvable."""
    upper: int | None = field(default=None, compare=False, repr=False)
    """The length of the shortest path that is known. Under a limit, every solvable board has one."""
    remaining_lower: int | None = field(default=None, compare=False, repr=False)
    """What `lower` is for the board after the last legal move."""
    remaining_upper: int | None = field(default=None, compare=False, repr=False)
    """What `upper` is for it."""

    def __str__(self) -> str:
        return self._summary


def solution_text(solution: Solution) -> str:
    if solution is None or isinstance(solution, str | int | float) or getattr(solution, "ndim", None) == 0:
        return _word(solution)
    words = [_word(step) for step in items_of(solution, "a solution is a string or a sequence of moves")]
    # Between spaces, an arrow would only part two moves.
    return (" " if _ARROWS.isdisjoint(word[:1] for word in words) else ", ").join(words)


def _word(step: Any) -> str:
    if is_sequence(step):
        return f"[{', '.join(map(_word, items_of(step, 'a board is a sequence of cells')))}]"
    number = None if isinstance(step, int) else whole(step)
    return str(step if number is None else number)
