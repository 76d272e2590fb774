// The fragment is the board, for links. The games and their plans go with the history entry, which outlives a reload.
import { backend } from "./backend.js";
import { plansToKeep, restorePlans } from "./plans.js";
import { fragmentOf } from "./words.js";

/** @param {import("./session.js").Session} session */
export function writeAddress(session) {
  const { current, earlier, later } = session;
  const kept = plansToKeep([current, ...earlier, ...later].flatMap(({ start, now }) => [start, now]));
  try {
    history.replaceState({ label: labelOf(current.now), session, kept }, "", `#${fragmentOf(current.now)}`);
  } catch (error) {
    // Some frames forbid this, and Safari limits how often it is done. The game goes on without.
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @throws {RangeError | URIError} If there is a fragment, but it is no board. */
export function linkedBoard() {
  const fragment = location.hash.slice(1);
  return fragment ? backend.read(decodeURIComponent(fragment)) : undefined;
}

/**
 * The session that the history entry has at this board, if any. Its plans become known again.
 * @param {Position} position
 * @returns {import("./session.js").Session | undefined}
 */
export function restoreSession(position) {
  const { state } = history;
  if (state?.label !== labelOf(position)) return undefined;
  restorePlans(state.kept);
  return state.session;
}

/**
 * It has more than the board, since the file may have been exported again for another goal or size.
 * @param {Position} position
 */
function labelOf(position) {
  return `${backend.summary}: ${fragmentOf(position)} to ${backend.goalOf(position)}`;
}
