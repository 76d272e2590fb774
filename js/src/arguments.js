// A caller's values, as numbers that fit the engine's types. The engine judges whether they are a board.

/** @typedef {[rows: number, columns: number]} Sides */
/** @typedef {{ tiles: number[], sides?: Sides }} Written A board, with its sides if it has rows. */

export const MOST_CELLS = 10_000;
const LONGEST_SIDE = 100;
/** What the engine takes for "?" in a goal. */
const ANY = 0xffff;

/**
 * @param {unknown} board
 * @param {string} name What to call it.
 * @returns {Written}
 */
export function written(board, name) {
  if (!isList(board)) throw new TypeError(`the ${name} is not an array of tiles or of rows`);
  if (board.length > MOST_CELLS) throw new RangeError(`the ${name} is too large: a side is at most ${LONGEST_SIDE}`);
  const items = Array.from(board);
  if (items.length === 0 || !items.every(isList)) return { tiles: items.map((cell) => tileIn(cell, name)) };

  const sides = checkedSides(items.length, items[0].length);
  const odd = items.findIndex((row) => row.length !== sides[1]);
  if (odd >= 0) throw new RangeError(`the ${name}'s rows differ in length: ${sides[1]} and ${items[odd].length}`);
  return { tiles: items.flatMap((row) => Array.from(row, (cell) => tileIn(cell, name))), sides };
}

/**
 * The sides that `size` gives, or the rows of a board, or a square number of tiles. All must agree.
 * @param {unknown} size
 * @param {Record<string, Written | undefined>} boards By name.
 * @returns {Sides}
 */
export function sidesOf(size, boards) {
  const given = Object.values(boards).flatMap((board) => board ?? []);
  const sides = namedSides(size) ?? given.find((board) => board.sides)?.sides ?? squareSides(given[0]?.tiles.length ?? 9);
  const expected = sides.join("x");
  for (const [name, board] of Object.entries(boards)) {
    const found = board?.sides?.join("x") ?? expected;
    if (found !== expected) throw new RangeError(`expected a ${expected} ${name}, found ${found}`);
    if (board && board.tiles.length !== sides[0] * sides[1]) {
      throw new RangeError(`expected the ${sides[0] * sides[1]} cells of a ${expected} ${name}, found ${board.tiles.length}`);
    }
  }
  return sides;
}

/**
 * A name or labels, as the engine reads them.
 * @param {unknown} alike
 */
export function labelsOf(alike) {
  if (typeof alike === "string") return alike;
  if (!isList(alike)) throw new TypeError('alike is a name such as "fringe", or a label for each cell');
  const items = Array.from(alike);
  return items.every(isList) ? items.map((row) => Array.from(row).join(" ")).join("/") : items.join(" ");
}

/** @param {unknown} seed */
export function seedOf(seed = Math.floor(Math.random() * 2 ** 53)) {
  const whole = typeof seed === "number" && Number.isSafeInteger(seed) ? BigInt(seed) : seed;
  if (typeof whole !== "bigint" || BigInt.asUintN(64, whole) !== whole) {
    throw new RangeError("a seed is a whole number from 0, of up to 53 bits, or up to 64 as a bigint");
  }
  return whole;
}

/**
 * The least and the most moves of a level, which is one number or both.
 * @param {unknown} level
 * @param {string} name
 */
export function endsOf(level, name) {
  const ends = isList(level) && level.length === 2 ? [level[0], level[1]] : [level, level];
  if (!ends.every((end) => typeof end === "number")) throw new TypeError(`a ${name} is a number, or a pair such as [10, 15]`);
  if (ends.some((end) => end !== end >>> 0)) throw new RangeError(`a ${name} is a whole number of moves from 0, of up to 32 bits`);
  return ends;
}

/**
 * @param {unknown} effort
 * @returns {number} -1 for an exact answer.
 */
export function effortOf(effort) {
  if (effort === undefined || effort === null) return -1;
  if (typeof effort === "number" && Number.isInteger(effort) && effort >= 0 && effort <= 9) return effort;
  throw new RangeError("an effort is a whole number from 0 to 9");
}

/**
 * @param {unknown} timeLimit In milliseconds.
 * @returns {number} Infinity for no limit.
 */
export function secondsOf(timeLimit) {
  if (timeLimit === undefined || timeLimit === null) return Infinity;
  if (typeof timeLimit === "number" && Number.isFinite(timeLimit) && timeLimit > 0) return timeLimit / 1000;
  throw new RangeError("a timeLimit is a positive number of milliseconds");
}

/**
 * @param {unknown} value
 * @returns {value is ArrayLike<unknown>}
 */
function isList(value) {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/**
 * @param {unknown} cell
 * @param {string} name
 */
function tileIn(cell, name) {
  if (cell === "?" && name === "goal") return ANY;
  if (typeof cell !== "number" && typeof cell !== "bigint") {
    const found = cell === null || cell === undefined ? `${cell}; write the blank as 0` : `of type ${typeof cell}`;
    throw new TypeError(`a cell of the ${name} is not a number: it is ${found}`);
  }
  const tile = Number(cell);
  if (!Number.isInteger(tile) || tile < 0 || tile >= ANY) {
    throw new RangeError(`the ${name}'s tile ${cell} is out of range: tiles are whole numbers from 1, and the blank is 0`);
  }
  return tile;
}

/** @param {unknown} size */
function namedSides(size) {
  if (size === undefined || size === null) return undefined;
  const match = typeof size === "string" && size.match(/^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i);
  if (!match) throw new RangeError('a size is rows and columns, such as "5x5"');
  return checkedSides(Number(match[1]), Number(match[2]));
}

/** @param {number} count */
function squareSides(count) {
  const side = Math.sqrt(count);
  if (!Number.isInteger(side)) throw new RangeError(`${count} cells make no square; give rows, or a size such as "3x4"`);
  return checkedSides(side, side);
}

/**
 * @param {number} height
 * @param {number} width
 * @returns {Sides}
 */
function checkedSides(height, width) {
  if (Math.min(height, width) < 2) throw new RangeError(`${height}x${width} is too small: a side is at least 2`);
  if (Math.max(height, width) > LONGEST_SIDE) {
    throw new RangeError(`${height}x${width} is too large: a side is at most ${LONGEST_SIDE}`);
  }
  return [height, width];
}
