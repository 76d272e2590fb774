// Boards as people type them.
import { columns, distance, goal } from "./table.js";

/**
 * Reads "123406758", "123-406-758", "1 2 3/4 _ 6/7 5 8", "{{1,2,3},{4,0,6},{7,5,8}}" and the like.
 * @param {string} text
 * @throws {RangeError} With the cause, if the text is no board.
 */
export function parseBoard(text) {
  const groups = groupsOfWords(text);
  const words = groups.flat();
  // A page's tiles have one digit, so a few long words are rows. Among many short ones, a long word is a mistake.
  const isPacked = words.length <= (goal.length * 2) / 3 && words.every((word) => /^[\dxb_.*]+$/i.test(word));
  const cells = (isPacked ? [...words.join("")] : words).map(parseCell);

  const marksRows = groups.length > 1 && groups.length < words.length;
  const markedRows = isPacked ? words : marksRows ? groups : [];
  const isRagged = markedRows.length > 1 && markedRows.some((row) => row.length !== columns);
  if (isRagged && cells.length === goal.length) throw new RangeError(`each row has ${columns} cells`);
  distance(cells); // Throws unless the cells are a board.
  return cells;
}

/**
 * The words between the marks that may end a row.
 * @param {string} text
 */
function groupsOfWords(text) {
  return text
    .normalize("NFKC")
    .replace(/[\p{Pd}−]/gu, "-")
    .replace(/([\w.*\])}])-/g, "$1 ") // A dash is a sign only before a digit, and not straight after a cell.
    .replace(/-(?!\d)/g, " ")
    .split(/[/;\])}]/)
    .map((group) => group.match(/[^\s,|[({"']+/g) ?? [])
    .filter((group) => group.length > 0);
}

/** @param {string} word */
function parseCell(word) {
  if (/^\d+$/.test(word)) return Number(word);
  if (/^([xb_.*]|__|-1|null|none)$/i.test(word)) return 0;
  throw new RangeError(`“${word}” is neither a tile nor the blank`);
}
