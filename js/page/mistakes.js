// Why typed text is no board, where the engine's cause would mislead: it takes text that shows no size for a 3x3, and it
// has room for larger boards than the page has.

export const LONGEST_SHOWN = 10;

/** @param {string} what */
export function tooLarge(what) {
  return `${what} is too large: this page plays up to ${LONGEST_SHOWN}x${LONGEST_SHOWN}`;
}

/**
 * @param {string} text
 * @param {string} cause The engine's.
 */
export function trueCause(text, cause) {
  if (/too (long|large)/.test(cause)) return tooLarge("it");
  // What programs print around cells, such as `array(` and `dtype=int8`, is none.
  const groups = text.normalize("NFKC").replace(/[\w.]+\(|\w+=\S*/g, "").split(/[/;\n\])}]/);
  const lines = groups.map((group) => group.match(/[\w.*]+/g) ?? []).filter((group) => group.length > 0);
  const words = lines.flat();
  if (words.length === 0) return text.trim() ? cause : "the board is missing";
  if (!/\b3x3\b/.test(cause) || words.length === 1) return cause;

  // A few long words are rows of one-digit tiles.
  const isPacked = words.length <= 5 && words.every((word) => word.length > 1);
  const widths = (isPacked ? words : lines).map((row) => row.length);
  const copies = (/** @type {number} */ width) => widths.filter((other) => other === width).length;
  const usual = widths.reduce((best, width) => (copies(width) > copies(best) ? width : best));
  if (widths.length === 1 || usual === 1) {
    return words.length === 9 ? cause : `${words.length} cells make no square; for another shape, part the rows with /`;
  }
  const odd = widths.findIndex((width) => width !== usual);
  return odd < 0 ? cause : `row ${widths.indexOf(usual) + 1} has ${usual} cells, but row ${odd + 1} has ${widths[odd]}`;
}
