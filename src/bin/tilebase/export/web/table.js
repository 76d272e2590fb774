// Exact distances and optimal solutions for a sliding puzzle, from `tilebase export`.
//
// A board is its cells, row by row, with 0 for the blank: [1, 2, 3, 4, 0, 6, 7, 5, 8].
// A move is the letter of the way the blank goes: u, d, l or r.

const TABLE = TILEBASE_DATA;

/** @typedef {ArrayLike<number | bigint>} Cells A flat array or a typed array. */

export const rows = TABLE.rows;
export const columns = TABLE.columns;
/** @type {readonly number[]} */
export const goal = Object.freeze(TABLE.goal);

const CELL_COUNT = rows * columns;
const MOVES = ["u", "d", "l", "r"];
const UNSOLVABLE = -1;
// The table is one character a board. This offset keeps each printable, and clear of HTML's "<".
const CODE_OF_ZERO = 63;

/**
 * The least number of moves to the goal, or -1 if the board is unsolvable.
 * @param {Cells} cells
 * @returns {number}
 * @throws {TypeError | RangeError} If the cells are not a board.
 */
export function distance(cells) {
  return distanceAt(rankOf(toBoard(cells)));
}

/**
 * The first optimal path in the order u, d, l, r, such as "dr".
 * @param {Cells} cells
 * @returns {string | null} "" for the goal; null if the board is unsolvable.
 * @throws {TypeError | RangeError} If the cells are not a board.
 */
export function solve(cells) {
  let board = toBoard(cells);
  const length = distanceAt(rankOf(board));
  if (length === UNSOLVABLE) return null;

  let path = "";
  while (path.length < length) {
    const step = stepTo(length - path.length - 1, board);
    path += step.letter;
    board = step.board;
  }
  if (rankOf(board) !== rankOf(goal)) throw inexactAt(board);
  return path;
}

/**
 * The board after one move. The cells given are left as they are.
 * @param {Cells} cells
 * @param {string} letter u, d, l or r.
 * @returns {number[] | null} null if the blank would leave the board.
 * @throws {TypeError | RangeError} If the cells are not a board, or the letter is not a move.
 */
export function move(cells, letter) {
  if (!MOVES.includes(letter)) throw new RangeError("a move is one of u, d, l and r");
  return neighbour(toBoard(cells), letter);
}

/**
 * How many boards lie at each distance, from 0 to the largest. Reads the whole table.
 * @returns {number[]}
 */
export function histogram() {
  /** @type {number[]} */
  const counts = [];
  for (let rank = 0; rank < TABLE.distances.length; rank++) {
    const moves = distanceAt(rank);
    if (moves !== UNSOLVABLE) counts[moves] = (counts[moves] ?? 0) + 1;
  }
  return counts;
}

/**
 * A board drawn uniformly, by Math.random, from those at a distance. Reads the whole table.
 * @param {number} moves
 * @returns {number[]}
 * @throws {RangeError} If no board is at that distance.
 */
export function sample(moves) {
  const ranks = [];
  for (let rank = 0; rank < TABLE.distances.length; rank++) {
    if (distanceAt(rank) === moves) ranks.push(rank);
  }
  if (moves === UNSOLVABLE || ranks.length === 0) {
    throw new RangeError(`a distance is a whole number from 0 to ${histogram().length - 1}`);
  }
  return unrank(ranks[Math.floor(Math.random() * ranks.length)]);
}

/**
 * A checked copy of the cells. Its rank is always inside the table.
 * @param {Cells} cells
 */
function toBoard(cells) {
  if (!Array.isArray(cells) && !ArrayBuffer.isView(cells)) {
    throw new TypeError(`a board is a flat array of ${CELL_COUNT} numbers`);
  }
  if (cells.length !== CELL_COUNT) {
    throw new RangeError(`a ${rows}x${columns} board has ${CELL_COUNT} cells, not ${cells.length}`);
  }
  /** @type {number[]} */
  const board = [];
  for (let index = 0; index < CELL_COUNT; index++) board.push(toTile(cells[index], index));

  const repeated = board.find((tile, index) => board.indexOf(tile) !== index);
  if (repeated !== undefined) {
    const copies = board.filter((tile) => tile === repeated).length;
    const often = copies === 2 ? "twice" : `${copies} times`;
    const missing = goal.find((tile) => !board.includes(tile));
    const subject = repeated === 0 ? "the blank" : `tile ${repeated}`;
    throw new RangeError(`${subject} appears ${often} and ${missing || "the blank"} is missing`);
  }
  return board;
}

/**
 * @param {unknown} cell
 * @param {number} index
 */
function toTile(cell, index) {
  if (typeof cell !== "number" && typeof cell !== "bigint") {
    throw new TypeError(`the cell at index ${index} is not a number`);
  }
  const tile = Number(cell);
  if (!Number.isInteger(tile) || tile < 0 || tile >= CELL_COUNT) {
    throw new RangeError(`there is no tile ${cell}: cells run from 0 to ${CELL_COUNT - 1}`);
  }
  return tile;
}

/** @param {number} rank */
function distanceAt(rank) {
  return TABLE.distances.charCodeAt(rank) - CODE_OF_ZERO;
}

/**
 * The board's place among all boards in lexicographic order: its Lehmer rank.
 * @param {readonly number[]} board
 */
function rankOf(board) {
  let rank = 0;
  for (let index = 0; index < CELL_COUNT; index++) {
    rank *= CELL_COUNT - index;
    for (let later = index + 1; later < CELL_COUNT; later++) {
      if (board[later] < board[index]) rank++;
    }
  }
  return rank;
}

/** @param {number} rank */
function unrank(rank) {
  const digits = [];
  for (let base = 1; base <= CELL_COUNT; base++) {
    digits.unshift(rank % base);
    rank = Math.floor(rank / base);
  }
  const unused = [...goal.keys()];
  return digits.map((digit) => unused.splice(digit, 1)[0]);
}

/**
 * @param {number[]} board
 * @param {string} letter
 */
function neighbour(board, letter) {
  const blank = board.indexOf(0);
  const row = Math.floor(blank / columns) + Number(letter === "d") - Number(letter === "u");
  const column = (blank % columns) + Number(letter === "r") - Number(letter === "l");
  if (row < 0 || row >= rows || column < 0 || column >= columns) return null;

  const target = row * columns + column;
  const next = board.slice();
  next[blank] = board[target];
  next[target] = 0;
  return next;
}

/**
 * The first move that leads to a board at the given distance.
 * @param {number} moves
 * @param {number[]} board
 */
function stepTo(moves, board) {
  for (const letter of MOVES) {
    const next = neighbour(board, letter);
    if (next && distanceAt(rankOf(next)) === moves) return { letter, board: next };
  }
  throw inexactAt(board);
}

/** @param {number[]} board */
function inexactAt(board) {
  return new Error(`the table is not exact at ${board.join(" ")}: export it again`);
}
