// All the games of a visit, in the order that Undo and Redo go through them.
import { makeAgain, newGame, takeBack } from "./game.js";
import { keyOf } from "./moves.js";

/**
 * @typedef {object} Session Plain data, so that the browser's history can keep it.
 * @property {import("./game.js").Game} current
 * @property {import("./game.js").Game[]} earlier For Undo. The next comes last.
 * @property {import("./game.js").Game[]} later For Redo, likewise.
 * @property {boolean} isUnasked Whether its one game is the board that the page opened on, which nobody has played.
 */

const KEPT_GAMES = 100;

/**
 * @param {Position} position
 * @returns {Session}
 */
export function newSession(position) {
  return { current: newGame(position), earlier: [], later: [], isUnasked: true };
}

/**
 * Starts a game on a board that the player has named, unless the present one is at just that start.
 * @param {Session} session
 * @param {Position} position
 */
export function loadGame(session, position) {
  const { start, made, undone } = session.current;
  if (made.length === 0 && keyOf(start) === keyOf(position)) return;
  if (session.isUnasked && made.length + undone.length === 0) Object.assign(session, { current: newGame(position), isUnasked: false });
  else addGame(session, position);
}

/**
 * Starts a game, and keeps all the others for Undo, those that awaited Redo too.
 * @param {Session} session
 * @param {Position} position
 */
export function addGame(session, position) {
  const older = [...session.earlier, ...session.later.reverse()];
  // The oldest goes, but one with no moves before any that has some.
  const unplayed = older.findIndex(({ made, undone }) => made.length + undone.length === 0);
  if (older.length >= KEPT_GAMES) older.splice(Math.max(unplayed, 0), 1);
  const earlier = [...older, { ...session.current, undone: [] }];
  Object.assign(session, { current: newGame(position), earlier, later: [], isUnasked: false });
}

/**
 * @param {Session} session
 * @param {boolean} staysInGame
 */
export function undo(session, staysInGame) {
  return takeBack(session.current) || (!staysInGame && changeGame(session, session.earlier, session.later));
}

/**
 * @param {Session} session
 * @param {boolean} staysInGame
 */
export function redo(session, staysInGame) {
  return makeAgain(session.current) || (!staysInGame && changeGame(session, session.later, session.earlier));
}

/**
 * Says whether there was a game to change to.
 * @param {Session} session
 * @param {import("./game.js").Game[]} from
 * @param {import("./game.js").Game[]} to
 */
function changeGame(session, from, to) {
  const game = from.pop();
  if (!game) return false;
  to.push(session.current);
  session.current = game;
  return true;
}
