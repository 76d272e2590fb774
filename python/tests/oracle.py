"""Moves and a breadth-first search that share no code with the package."""

import math


def step(board, action, columns):
    blank = board.index(0)
    down, right = [(-1, 0), (1, 0), (0, -1), (0, 1)][action]
    row, column = blank // columns + down, blank % columns + right
    if not (0 <= row < len(board) // columns and 0 <= column < columns):
        return board
    tile = board[row * columns + column]
    return tuple(0 if cell == tile else cell or tile for cell in board)


def search(goal, columns, depth=math.inf):
    distances, queue = {goal: 0}, [goal]
    for board in queue:
        if distances[board] == depth:
            break
        for action in range(4):
            if (neighbour := step(board, action, columns)) not in distances:
                distances[neighbour] = distances[board] + 1
                queue.append(neighbour)
    return distances
