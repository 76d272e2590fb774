"""Exact distances and optimal solutions for sliding puzzles of any size.

A board is a string, a list, a nested list or an array, row by row, with 0 for the blank. Each side is 2 to 100. A goal
is a board, or "standard" (the default), "blank-first" or "snail". The functions need no set-up; `Table` has the same
methods for table files. Anything that is not a board raises `ValueError`.

`metric="mtm"` counts a slide of several tiles as one move. "?" in a goal is any tile that it does not name. `alike`
lets tiles stand in for each other: it is a name such as "fringe", or a label for each cell, as in "1 1 2/1 2 2/3 3 0".

An answer for over 10 cells takes a search, which releases the GIL and ends at Ctrl-C. A shuffled 5x5 can take hours. A
larger board that is too far for an exact answer raises `TooFarError`. With `effort=0` to `9`, or `time_limit=` in
seconds, none is too far: it gets a short path and `Bounds`.
"""

from tilebase._audit import Audit, audit
from tilebase._bounds import Bounds
from tilebase._errors import TooFarError
from tilebase._grades import Grade
from tilebase._nodes import Nodes
from tilebase._read import Records, read
from tilebase._settings import configure
from tilebase._solver import BuiltIn as _BuiltIn
from tilebase._table import Table

__all__ = [
    "Audit",
    "Bounds",
    "Grade",
    "Nodes",
    "Records",
    "Table",
    "TooFarError",
    "audit",
    "check",
    "configure",
    "distance",
    "distances",
    "hint",
    "labels",
    "legal_moves",
    "move",
    "nodes",
    "optimal_moves",
    "read",
    "sample",
    "solvable",
    "solvable_many",
    "solve",
    "solve_many",
    "states",
]

_built_in = _BuiltIn()

distance = _built_in.distance
distances = _built_in.distances
solvable = _built_in.solvable
solvable_many = _built_in.solvable_many
solve = _built_in.solve
solve_many = _built_in.solve_many
check = _built_in.check
nodes = _built_in.nodes
sample = _built_in.sample
states = _built_in.states
optimal_moves = _built_in.optimal_moves
hint = _built_in.hint
labels = _built_in.labels
legal_moves = _built_in.legal_moves
move = _built_in.move
