// A game: the slides that were made, and those that were taken back.
import { follow, reversed } from "./moves.js";
import { carryPlan, distanceBy, planFor } from "./plans.js";

/**
 * @typedef {object} Slide One press, which is a move for each of its tiles.
 * @property {string} path
 * @property {"good" | "bad" | "unknown"} mark Whether it led closer to the goal.
 * @property {number} [before] The distance before it, if that was known.
 */

/**
 * @typedef {object} Game Plain data, so that the browser's history can keep it.
 * @property {Position} start
 * @property {Position} now
 * @property {Slide[]} made
 * @property {string[]} undone The paths for Redo. The next comes last.
 */

/**
 * @param {Position} start
 * @returns {Game}
 */
export function newGame(start) {
  return { start, now: start, made: [], undone: [] };
}

/** @param {Game} game */
export function pathOf({ made }) {
  return made.map(({ path }) => path).join("");
}

/**
 * @param {Game} game
 * @param {string} path
 */
export function makeSlide(game, path) {
  game.undone = [path];
  makeAgain(game);
}

/**
 * Says whether there was a slide to take back.
 * @param {Game} game
 */
export function takeBack(game) {
  const path = game.made.pop()?.path;
  if (!path) return false;
  game.undone.push(path);
  shift(game, reversed(path));
  return true;
}

/**
 * Says whether there was a slide to make again.
 * @param {Game} game
 */
export function makeAgain(game) {
  const path = game.undone.pop();
  if (!path) return false;
  game.made.push({ path, mark: "unknown", before: distanceBy(planFor(game.now)) });
  shift(game, path);
  return true;
}

/**
 * Draws on the present board's plan: it judges the last slide, and with the moves made it is a plan for the start.
 * @param {Game} game
 */
export function review(game) {
  carryPlan(game.now, reversed(pathOf(game)), game.start);
  const [last, plan] = [game.made.at(-1), planFor(game.now)];
  if (last?.before === undefined || !plan) return;
  if (plan.path.length < last.before) last.mark = "good";
  else if (plan.lower > last.before) last.mark = "bad";
}

/**
 * @param {Game} game
 * @param {string} path
 */
function shift(game, path) {
  const { end } = follow(game.now, path);
  carryPlan(game.now, path, end);
  game.now = end;
}
