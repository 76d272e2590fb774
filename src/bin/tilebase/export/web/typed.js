// Boards as people type them.
import { columns, goal, rows } from "./table.js";

/**
 * Reads "123406758", "123-406-758", "1 2 3/4 _ 6/7 5 8", "{{1,2,3},{4,0,6},{7,5,8}}" and the like.
 * @param {string} text
 * @throws {RangeError} With the cause, in the command's words, if the text is no board.
 */
export function parseBoard(text) {
  const groups = groupsOfWords(text);
  const words = groups.flat();
  // A page's tiles have one digit, so a few long words are rows. Among many short ones, a long word is a mistake.
  const isPacked = words.length <= (goal.length * 2) / 3 && !words.some((word) => /^(__|-1|null|none)$/i.test(word));
  const cells = (isPacked ? [...words.join("")] : words).map(parseCell);
  const isPackedRows = isPacked && words.some((word) => word.length > 1);
  const marksRows = groups.length > 1 && groups.length < words.length;
  const widths = (isPackedRows ? words : marksRows ? groups : []).map((row) => row.length);
  const fault = shapeFault(cells, widths, words.length) ?? tileFault(cells);
  if (fault) throw new RangeError(fault);
  return cells;
}

/**
 * @param {number[]} cells
 * @param {number[]} widths Those of the rows, if the text marks any.
 * @param {number} wordCount
 */
function shapeFault(cells, widths, wordCount) {
  const size = `${rows}x${columns}`;
  const side = Math.sqrt(cells.length);
  const isEven = widths.length > 1 && widths.every((width) => width === widths[0]);
  const found = isEven ? `${widths.length}x${widths[0]}` : side > 3 && Number.isInteger(side) ? `${side}x${side}` : size;
  if (cells.length === 0) return "the board is missing";
  if (found !== size) return `expected a ${size} board, found ${found}`;
  if (size === "3x3" && wordCount === 1 && [...cells].sort().join("") === "12345678") {
    return "found only the digits 1 to 8: a leading 0 was dropped, or the blank is missing";
  }
  if (cells.length !== goal.length) return `expected the ${goal.length} cells of a ${size} board, found ${cells.length}`;
  return widths.length > 1 && !isEven ? `each row has ${columns} cells` : undefined;
}

/** @param {number[]} cells */
function tileFault(cells) {
  const count = cells.length;
  if (goal.every((tile) => cells.includes(tile + 1))) return `the tiles run from 1 to ${count} and there is no blank`;
  const large = cells.find((tile) => tile >= count);
  if (large) return `tile ${large} is out of range: ${rows}x${columns} has tiles 1 to ${count - 1} and a blank`;
  const repeated = cells.find((tile, cell) => cells.indexOf(tile) < cell);
  if (repeated === undefined) return undefined;
  const missing = [...cells.keys()].find((tile) => !cells.includes(tile));
  return `${repeated ? `tile ${repeated}` : "the blank"} appears twice and ${missing || "the blank"} is missing`;
}

/**
 * The words between the marks that may end a row.
 * @param {string} text
 */
function groupsOfWords(text) {
  const plain = text.normalize("NFKC");
  if (/[^\s,]\s*,\s*,\s*[^\s,]/.test(plain)) throw new RangeError("a cell is empty; write the blank as 0");
  return plain
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/([\w.*\])}])-/g, "$1 ") // A dash is a sign only before a digit, and not straight after a cell.
    .replace(/-(?!\d)/g, " ")
    .split(/[/;\n\])}]/)
    .map((group) => group.match(/[^\s,|[({"']+/g) ?? [])
    .filter((group) => group.length > 0);
}

/** @param {string} word */
function parseCell(word) {
  if (/^([xb_.*]|__|-1|null|none)$/i.test(word)) return 0;
  const stray = word.match(/\D/u);
  if (stray) throw new RangeError(`unexpected '${stray[0]}' where a tile or the blank should be`);
  return Number(word);
}
