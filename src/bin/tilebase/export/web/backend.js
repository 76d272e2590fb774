// The page's back end on an exported table.
import { columns, distance, goal, histogram, rows, sample, solve } from "./table.js";
import { parseBoard } from "./typed.js";

const boardsAtDistance = histogram();
const solvableBoards = boardsAtDistance.reduce((sum, count) => sum + count).toLocaleString("en");

/** @type {Backend} */
export const backend = {
  summary: `Exact answers for all ${solvableBoards} solvable ${rows}×${columns} boards`,
  typable: `${rows}×${columns}`,
  boardsAtDistance,
  shuffle: (moves) => ({ width: columns, cells: sample(moves) }),
  goalOf: () => goal,
  read: (text) => ({ width: columns, cells: parseBoard(text) }),
  findPlans({ cells }, offer) {
    const path = solve(cells);
    offer(path === null ? null : { path, lower: path.length }, false);
  },
  distance,
};
