"""One board, and a whole array of them, through the Python package."""

import numpy as np

import tilebase

print(tilebase.distance("123406758"), tilebase.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]]))
boards = np.array(tilebase.sample(4, distance=12, goal="snail"))
print(tilebase.distances(boards, goal="snail"))
print(tilebase.check("123406758", "left, right, down, right"))
