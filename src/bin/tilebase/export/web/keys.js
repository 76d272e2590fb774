// The keyboard.

/** @type {Record<string, string | undefined>} */
const MOVE_FOR_KEY = { ArrowDown: "u", ArrowUp: "d", ArrowRight: "l", ArrowLeft: "r" };

/**
 * @typedef {object} KeyActions
 * @property {(letter: string) => void} slide Gets the blank's move.
 * @property {(isHeld: boolean) => void} undo
 * @property {(isHeld: boolean) => void} redo
 * @property {() => void} hint
 * @property {() => void} stop
 */

/** @param {KeyActions} actions */
export function listenForKeys(actions) {
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") actions.stop();
    const action = actionOf(event, actions);
    if (action) event.preventDefault();
    action?.();
  });
}

/**
 * @param {KeyboardEvent} event
 * @param {KeyActions} actions
 */
function actionOf(event, actions) {
  const { key, code, target, shiftKey, repeat } = event;
  if (event.altKey || event.isComposing) return undefined;
  // Held, it would press a button again and again, and take Undo past a game's start.
  if (key === "Enter" && repeat) return () => {};
  if (key === "Enter" && !shiftKey && target instanceof HTMLTextAreaElement) return () => target.form?.requestSubmit();
  if (target instanceof Element && target.matches("input, select, textarea")) return undefined;

  // A layout with no Latin letters has its shortcuts where a US one does.
  const latin = /^[ -~]$/.test(key) ? key.toUpperCase() : code.replace("Key", "");
  if (event.ctrlKey || event.metaKey) {
    if (latin === "Z" && !shiftKey) return () => actions.undo(repeat);
    return latin === "Z" || (latin === "Y" && event.ctrlKey && !shiftKey) ? () => actions.redo(repeat) : undefined;
  }
  if (latin === "H") return actions.hint;
  const letter = MOVE_FOR_KEY[key];
  return letter && !shiftKey ? () => actions.slide(letter) : undefined;
}
