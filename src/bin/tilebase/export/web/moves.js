// Boards and their moves. A path is the blank's moves, as the letters u, d, l and r.

/** @type {Record<string, string>} */
const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };

/**
 * What stands for a board, in a comparison or a map.
 * @param {Position} position
 */
export function keyOf({ width, cells }) {
  return `${width}:${cells}`;
}

/**
 * @param {Position} position
 * @param {number} tile
 */
export function placeOf({ width, cells }, tile) {
  const cell = cells.indexOf(tile);
  return { row: Math.floor(cell / width), column: cell % width };
}

/**
 * The path that slides a tile, with those between it and the blank. It is empty unless the two are in line.
 * @param {Position} position
 * @param {number} tile
 */
export function pathTo(position, tile) {
  const [from, to] = [placeOf(position, 0), placeOf(position, tile)];
  const [down, right] = [to.row - from.row, to.column - from.column];
  if (down && right) return "";
  return (down > 0 ? "d" : down < 0 ? "u" : right > 0 ? "r" : "l").repeat(Math.abs(down + right));
}

/**
 * The board after a path, and the tiles that it slides. At an edge, the blank stays where it is.
 * @param {Position} start
 * @param {string} path
 */
export function follow({ width, cells: first }, path) {
  const cells = [...first];
  const tiles = [];
  for (const letter of path) {
    const blank = cells.indexOf(0);
    const column = (blank % width) + Number(letter === "r") - Number(letter === "l");
    const target = blank - (blank % width) + width * (Number(letter === "d") - Number(letter === "u")) + column;
    if (column < 0 || column >= width || !(target in cells)) continue;
    tiles.push(cells[target]);
    [cells[blank], cells[target]] = [cells[target], 0];
  }
  return { end: { width, cells }, tiles };
}

/** @param {string} path */
export function reversed(path) {
  return Array.from(path, (letter) => OPPOSITE[letter]).reverse().join("");
}

/**
 * A path without the moves that undo each other.
 * @param {string} path
 */
export function straightened(path) {
  const kept = [];
  for (const letter of path) {
    if (kept.at(-1) === OPPOSITE[letter]) kept.pop();
    else kept.push(letter);
  }
  return kept.join("");
}
