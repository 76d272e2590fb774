"""How many nodes A* can expand."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Nodes:
    """The range of boards that A* expands, if it expands none twice and stops when it takes the goal from its queue.

    A board's g is its least number of moves from the start, and its h is its estimate. If the start is unsolvable, both
    counts are of all the boards that it can reach, or None over 20 cells.
    """

    estimate: int
    """The start's h."""
    distance: int
    """The least number of moves, or -1."""
    fewest: int | None
    """The boards with g + h under the distance, which every A* must expand."""
    most: int | None
    """The boards with g + h at most the distance, other than the goal."""
