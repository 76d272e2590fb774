// The best that is known of each board that the player has been at.
import { keyOf, reversed, straightened } from "./moves.js";

/** @typedef {[key: string, plan: Plan | null][]} KeptPlans */

/** A reload keeps the plans of so many recent boards, beside those of each game's two ends. */
const KEPT_PLANS = 100;

/** @type {Map<string, Plan | null>} */
const plans = new Map();

/**
 * Null if the board is unsolvable, and undefined if nothing is known yet.
 * @param {Position} position
 */
export function planFor(position) {
  return plans.get(keyOf(position));
}

/**
 * The distance, if a plan proves it.
 * @param {Plan | null} [plan]
 */
export function distanceBy(plan) {
  return plan && plan.path.length === plan.lower ? plan.lower : undefined;
}

/**
 * Keeps the shorter path and the higher bound. A new plan may be longer than what is left of an old one, and taking
 * each as it comes could go round in circles.
 * @param {Position} position
 * @param {Plan | null} plan
 */
export function learn(position, plan) {
  const old = planFor(position) ?? plan;
  plans.set(keyOf(position), plan && old && {
    path: plan.path.length < old.path.length ? plan.path : old.path,
    lower: Math.max(old.lower, plan.lower),
  });
}

/**
 * Learns of a path's end what follows from the plan of its start.
 * @param {Position} start
 * @param {string} path
 * @param {Position} end
 */
export function carryPlan(start, path, end) {
  const plan = planFor(start);
  if (plan === undefined) return;
  learn(end, plan && { path: straightened(reversed(path) + plan.path), lower: Math.max(plan.lower - path.length, 0) });
}

/**
 * @param {Position[]} positions Their plans are kept, however old.
 * @returns {KeptPlans}
 */
export function plansToKeep(positions) {
  const keys = new Set(positions.map(keyOf));
  return [...plans].filter(([key], index) => keys.has(key) || index >= plans.size - KEPT_PLANS);
}

/**
 * What is known already is no older than what was kept, and so stays.
 * @param {KeptPlans} kept
 */
export function restorePlans(kept) {
  for (const [key, plan] of kept) if (!plans.has(key)) plans.set(key, plan);
}
