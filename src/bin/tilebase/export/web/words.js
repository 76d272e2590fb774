// What the page says.
import { backend } from "./backend.js";
import { pathOf } from "./game.js";
import { distanceBy, planFor } from "./plans.js";

/** @typedef {["plain" | "good" | "bad" | "hint", string]} Message A tone, and the text. */

/**
 * Players think of the tile, which goes the opposite way to the blank.
 * @type {Record<string, string>}
 */
export const TILE_DIRECTION = { u: "down", d: "up", l: "right", r: "left" };

/**
 * @param {import("./game.js").Game} game
 * @returns {Message}
 */
export function standing(game) {
  const [plan, firstPlan, made] = [planFor(game.now), planFor(game.start), pathOf(game)];
  if (plan === undefined) return ["plain", "Looking for a solution…"];
  if (plan === null) return ["bad", explainUnsolvable(game.now.cells)];
  const length = counted(plan.path.length, "move");
  if (distanceBy(plan) === undefined) return ["plain", `A solution takes ${length}, and none takes under ${plan.lower}.`];
  if (plan.path) return ["plain", `The shortest solution takes ${length}.`];
  if (made.length === 0) return ["good", "This board is the goal."];

  const solved = `Solved in ${counted(made.length, "move")}`;
  if (made.length === firstPlan?.lower) return ["good", `${solved}, the fewest possible.`];
  const known = firstPlan?.path.length ?? Infinity;
  return ["good", known < made.length ? `${solved}. It can be done in ${known}.` : `${solved}.`];
}

/**
 * @param {import("./game.js").Game} game
 * @param {number[]} tiles Those of its last slide.
 * @returns {Message}
 */
export function afterSlide(game, tiles) {
  const plan = planFor(game.now);
  if (!plan?.path) return standing(game);
  const { path, mark } = game.made[game.made.length - 1];
  const numbers = new Intl.ListFormat("en-GB").format(tiles.map(String));
  const action = `${tiles.length === 1 ? "Tile" : "Tiles"} ${numbers} ${TILE_DIRECTION[path[0]]}`;
  const left = `${distanceBy(plan) ? "" : "at most "}${counted(plan.path.length, "move")} left.`;
  if (mark === "good") return [mark, `${action} helped: ${left}`];
  return mark === "bad" ? [mark, `${action} was a step back: ${left}`] : ["plain", `${action}: ${left}`];
}

/**
 * Swapping any two tiles flips the parity. Where distances are at hand, this names the swap that lands nearest the goal.
 * @param {readonly number[]} cells
 */
function explainUnsolvable(cells) {
  const { distance: distanceOf } = backend;
  if (!distanceOf) return "Unsolvable: it has the wrong parity. Swapping any two tiles would mend it.";
  const tiles = [...cells.keys()].slice(1);
  const swaps = tiles.flatMap((low) =>
    tiles.slice(low).map((high) => {
      const swapped = cells.map((tile) => (tile === low ? high : tile === high ? low : tile));
      return { low, high, moves: distanceOf(swapped) };
    }),
  );
  const { low, high, moves } = swaps.reduce((best, swap) => (swap.moves < best.moves ? swap : best));
  const outcome = moves === 0 ? "the goal" : `${counted(moves, "move")} from the goal`;
  return `Unsolvable: wrong parity. With tiles ${low} and ${high} swapped, it is ${outcome}.`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Position} position */
export function rowsOf({ width, cells }) {
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/** @param {Position} position */
export function spoken(position) {
  return rowsOf(position)
    .map((cells, row) => `Row ${row + 1}: ${cells.map((tile) => tile || "blank").join(", ")}.`)
    .join(" ");
}

/**
 * A board as a link has it. Its rows are marked unless the page knows them.
 * @param {Position} position
 */
export function fragmentOf(position) {
  const isPacked = !backend.sides || (position.width === 3 && position.cells.length === 9);
  return isPacked ? position.cells.join("") : rowsOf(position).join("/");
}
