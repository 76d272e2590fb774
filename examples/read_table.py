"""Reads the table file in plain Python, with no package."""

from pathlib import Path

table = Path("data/3x3.tbl").read_bytes()
board = [8, 6, 7, 2, 5, 4, 3, 0, 1]
rank = 0
for place, tile in enumerate(board):
    rank = rank * (9 - place) + sum(later < tile for later in board[place:])
print(table[64 + rank])  # 255 if unsolvable
