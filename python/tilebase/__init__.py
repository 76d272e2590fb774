"""Exact distances and optimal solutions for sliding puzzles, from a complete table.

A board is a string, a list, a nested list or an array, row by row, with 0 for the blank. A goal is a board, or
"standard" (the default), "blank-first" or "snail". The functions serve any goal of up to 10 cells with no set-up;
`Table` has the same methods for table files and for 12 cells. Anything that is not a board raises `ValueError`.
"""

from tilebase._native import Tables as _Tables
from tilebase._solver import Grade
from tilebase._solver import Solver as _Solver
from tilebase._table import Table

__all__ = ["Grade", "Table", "check", "distance", "distances", "sample", "solve"]

_built_in = _Solver(_Tables())

distance = _built_in.distance
distances = _built_in.distances
solve = _built_in.solve
check = _built_in.check
sample = _built_in.sample
