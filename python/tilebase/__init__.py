"""Exact distances and optimal solutions for sliding puzzles, from precomputed tables.

A board is a string, a list, a nested list or an array, row by row, with 0 for the blank. A goal is a board, or
"standard" (the default), "blank-first" or "snail". The functions serve any goal of up to 10 cells, or of 4x4, with
no set-up; `Table` has the same methods for table files and for 12 cells. Anything that is not a board raises
`ValueError`.

A 4x4 answer takes a search, which uses all cores, releases the GIL and ends at Ctrl-C.
"""

from tilebase._audit import Audit, audit
from tilebase._grades import Grade
from tilebase._solver import BuiltIn as _BuiltIn
from tilebase._table import Table

__all__ = [
    "Audit",
    "Grade",
    "Table",
    "audit",
    "check",
    "distance",
    "distances",
    "move",
    "optimal_moves",
    "sample",
    "solve",
    "states",
]

_built_in = _BuiltIn()

distance = _built_in.distance
distances = _built_in.distances
solve = _built_in.solve
check = _built_in.check
sample = _built_in.sample
states = _built_in.states
optimal_moves = _built_in.optimal_moves
move = _built_in.move
