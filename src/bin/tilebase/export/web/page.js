// What the player does. A build drops each import, which must stay on one line, and joins the files into one module.
import { backend } from "./backend.js";
import { adoptPlan, makeMove, newGame, takeBack, targetOf } from "./game.js";
import { listenForPresses } from "./presses.js";
import { byId, depthSlider, drawDepth, drawGame, drawSetup, moveOfTile, say } from "./view.js";
import { showTypingError, sideMenu, tileOf, typedField } from "./view.js";
import { TILE_DIRECTION, afterMove, fragmentOf, standing } from "./words.js";

const WATCH_STEP_MS = 450;
/** A long solution is played faster, down to this. */
const FASTEST_STEP_MS = 120;
const WATCH_MS = 30_000;
const KEPT_GAMES = 10;

/** @type {Record<string, string | undefined>} */
const MOVE_FOR_KEY = { ArrowDown: "u", ArrowUp: "d", ArrowRight: "l", ArrowLeft: "r" };

let current = newGame({ width: 0, cells: [] });
/** @type {import("./game.js").Game[]} The games that were left, for Undo. The latest comes last. */
let earlier = [];
/** @type {() => import("./words.js").Message} What to say. It is asked again when a better plan comes. */
let message = () => standing(current);
let wantsHint = false;
/** @type {number | undefined} */
let watchTimer;

// Playing

/** Whatever the player does ends the watching, and outdates a hint and an error. */
function takeOver() {
  stopWatching();
  wantsHint = false;
  showTypingError("");
}

/**
 * @param {Position} position
 * @param {boolean} [isSlip] Whether one stray press may have asked for it, so that even an unplayed game is kept.
 */
function begin(position, isSlip = false) {
  if (current.made.length > 0 || isSlip) earlier = [...earlier, current].slice(-KEPT_GAMES);
  resume(newGame(position));
}

/** @param {import("./game.js").Game} game */
function resume(game) {
  takeOver();
  current = game;
  replan(() => standing(current));
  byId("score").scrollIntoView({ block: "nearest" }); // On a phone, the forms lie below the board.
}

/** @param {string} letter */
function slide(letter) {
  const action = `Tile ${tileMovedBy(letter)} ${TILE_DIRECTION[letter]}`;
  if (makeMove(current, letter)) replan(() => afterMove(current, action));
}

function undo() {
  takeOver();
  const left = current.made.length === 0 && earlier.pop();
  if (left) return resume(left);
  takeBack(current);
  replan(() => standing(current));
}

/**
 * Shows a changed board, and again with each plan that the back end finds for it.
 * @param {typeof message} words
 */
function replan(words) {
  message = words;
  let isShown = false;
  backend.findPlans(current.now, (plan) => {
    adoptPlan(current, plan);
    isShown = true;
    publish();
  });
  if (!isShown) publish();
}

function publish() {
  show();
  writeAddress();
}

function show() {
  const letter = wantsHint ? current.plan?.path[0] : undefined;
  const hinted = letter ? tileMovedBy(letter) : undefined;
  drawGame(current, { canUndo: current.made.length + earlier.length > 0, hinted });
  say(letter ? ["hint", `Slide tile ${hinted} ${TILE_DIRECTION[letter]}.`] : message());
}

/** @param {import("./words.js").Message} words */
function tell(words) {
  message = () => words;
  show();
}

/**
 * @param {Node} pressed
 * @param {string} [direction] The only way that it may go.
 */
function pushTile(pressed, direction) {
  const tile = tileOf(pressed);
  if (!tile) return;
  takeOver();
  const letter = moveOfTile(current.now, tile);
  if (!letter) tell(["plain", `Tile ${tile} is not next to the blank.`]);
  else if (direction && direction !== TILE_DIRECTION[letter]) tell(["plain", `Tile ${tile} can't go ${direction}.`]);
  else slide(letter);
}

/** @param {string} letter */
function tileMovedBy(letter) {
  return current.now.cells[targetOf(current.now, letter) ?? -1];
}

function giveHint() {
  takeOver();
  wantsHint = true;
  message = () => standing(current);
  show();
}

function toggleWatching() {
  const wasWatching = stopWatching();
  takeOver();
  if (wasWatching) return;
  byId("watch").textContent = "Stop";
  playBestMove();
}

function playBestMove() {
  const { plan } = current;
  const pause = Math.min(WATCH_STEP_MS, Math.max(FASTEST_STEP_MS, WATCH_MS / (current.firstPlan?.path.length ?? 1)));
  watchTimer = setTimeout(playBestMove, pause);
  if (plan === undefined) return;
  if (!plan || plan.path.length <= 1) stopWatching();
  if (plan?.path) slide(plan.path[0]);
  else tell(standing(current));
}

/** Says whether there was anything to stop. */
function stopWatching() {
  const wasWatching = watchTimer !== undefined;
  clearTimeout(watchTimer);
  watchTimer = undefined;
  byId("watch").textContent = "Watch solution";
  return wasWatching;
}

// The address

/** The fragment is the board, for links. The games go with the history entry, which outlives a reload. */
function writeAddress() {
  const board = fragmentOf(current.now);
  try {
    history.replaceState({ board, summary: backend.summary, current, earlier }, "", `#${board}`);
  } catch (error) {
    // Some frames forbid this, and Safari limits how often it is done. The game goes on without.
    if (!(error instanceof DOMException)) throw error;
  }
}

/** @param {() => void} otherwise What to do if the address holds no board. */
function followAddress(otherwise) {
  const fragment = location.hash.slice(1);
  if (!fragment) return otherwise();
  try {
    const position = backend.read(decodeURIComponent(fragment));
    const { state } = history;
    if (state?.board !== fragmentOf(position) || state.summary !== backend.summary) return begin(position);
    earlier = state.earlier;
    // The page may have been exported again since, for another goal.
    resume({ ...state.current, plan: undefined });
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof URIError)) throw error;
    otherwise();
    tell(["bad", `The link holds no board: ${error.message}.`]);
  }
}

// Controls

function shuffled() {
  return backend.shuffle(Number(backend.sides ? sideMenu.value : depthSlider.value));
}

function loadTypedBoard() {
  try {
    begin(backend.read(typedField.value));
    byId("board").focus({ preventScroll: true }); // The arrow keys now slide tiles.
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    showTypingError(`Not a board: ${error.message}.`);
  }
}

/** @param {KeyboardEvent} event */
function playOnKey(event) {
  if (event.key === "Escape") stopWatching();
  const isInField = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
  if (isInField || event.altKey || event.shiftKey) return;
  const isShortcut = event.ctrlKey || event.metaKey;
  const letter = MOVE_FOR_KEY[event.key];
  // A layout with no Latin letters has its shortcuts where a US one does.
  const isZ = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  if (isShortcut && isZ) {
    event.preventDefault();
    undo();
  } else if (!isShortcut && letter) {
    event.preventDefault();
    takeOver();
    slide(letter);
  }
}

function listen() {
  window.addEventListener("hashchange", () => followAddress(writeAddress));
  document.addEventListener("keydown", playOnKey);
  document.addEventListener("submit", (event) => event.preventDefault());
  listenForPresses(byId("tray"), stopWatching, pushTile);
  byId("hint").addEventListener("click", giveHint);
  byId("undo").addEventListener("click", undo);
  byId("watch").addEventListener("click", toggleWatching);
  byId("restart").addEventListener("click", () => begin(current.start));
  for (const form of ["by-distance", "by-side"]) byId(form).addEventListener("submit", () => begin(shuffled(), true));
  byId("entry").addEventListener("submit", loadTypedBoard);
  depthSlider.addEventListener("input", drawDepth);
  document.addEventListener("input", () => showTypingError(""));
}

drawSetup();
followAddress(() => begin(shuffled()));
listen();
