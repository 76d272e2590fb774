// A game: its moves, and the best plan that is known from where they have led.

/** @typedef {"good" | "bad" | "unknown"} Mark Whether a move led closer to the goal. */

/**
 * @typedef {object} Game Plain data, so that the browser's history can keep it.
 * @property {Position} start
 * @property {Position} now
 * @property {{ letter: string, mark: Mark, before?: number }[]} made `before` is the distance, if that was known.
 * @property {Plan | null} [plan] Null if there is none, and unset until the back end has answered.
 * @property {Plan | null} [firstPlan] That of the start.
 */

/** @type {Record<string, string>} */
const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };

/**
 * @param {Position} start
 * @returns {Game}
 */
export function newGame(start) {
  return { start, now: start, made: [] };
}

/**
 * The cell to which a move takes the blank, unless that is off the board.
 * @param {Position} position
 * @param {string} letter
 */
export function targetOf({ width, cells }, letter) {
  const blank = cells.indexOf(0);
  const column = (blank % width) + Number(letter === "r") - Number(letter === "l");
  const target = blank - (blank % width) + width * (Number(letter === "d") - Number(letter === "u")) + column;
  return column >= 0 && column < width && target in cells ? target : undefined;
}

/**
 * The distance, if a plan proves it.
 * @param {Plan | null} [plan]
 */
export function distanceBy(plan) {
  return plan && plan.path.length === plan.lower ? plan.lower : undefined;
}

/**
 * Makes a move, and says whether the blank could go that way.
 * @param {Game} game
 * @param {string} letter
 */
export function makeMove(game, letter) {
  const before = distanceBy(game.plan);
  if (!shift(game, letter)) return false;
  game.made.push({ letter, mark: "unknown", before });
  judgeLastMove(game);
  return true;
}

/** @param {Game} game */
export function takeBack(game) {
  const last = game.made.pop();
  if (last) shift(game, OPPOSITE[last.letter]);
}

/**
 * Keeps the shorter path and the higher bound. A new plan may be longer than what is left of the old one, and taking
 * each as it comes could go round in circles.
 * @param {Game} game
 * @param {Plan | null} plan
 */
export function adoptPlan(game, plan) {
  const old = game.plan ?? plan;
  game.plan = plan && old && {
    path: old.path.length < plan.path.length ? old.path : plan.path,
    lower: Math.max(old.lower, plan.lower),
  };
  if (game.made.length === 0) game.firstPlan = game.plan;
  judgeLastMove(game);
}

/**
 * Moves the blank, and the plan along with it.
 * @param {Game} game
 * @param {string} letter
 */
function shift(game, letter) {
  const { width, cells } = game.now;
  const target = targetOf(game.now, letter);
  if (target === undefined) return false;
  game.now = { width, cells: cells.map((tile, cell) => (cell === target ? 0 : tile || cells[target])) };
  if (game.plan) {
    const { path, lower } = game.plan;
    game.plan = { path: path[0] === letter ? path.slice(1) : OPPOSITE[letter] + path, lower: Math.max(lower - 1, 0) };
  }
  return true;
}

/** @param {Game} game */
function judgeLastMove({ made, plan }) {
  const last = made.at(-1);
  if (last?.before === undefined || !plan) return;
  if (plan.path.length < last.before) last.mark = "good";
  else if (plan.lower > last.before) last.mark = "bad";
}
