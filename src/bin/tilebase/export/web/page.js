// What the player does. A build drops each import, which must stay on one line, and joins the files into one module.
import { linkedBoard, restoreSession, writeAddress } from "./address.js";
import { backend } from "./backend.js";
import { makeSlide, review } from "./game.js";
import { listenForKeys } from "./keys.js";
import { follow, keyOf, pathTo } from "./moves.js";
import { distanceBy, learn, planFor } from "./plans.js";
import { listenForPresses } from "./presses.js";
import { addGame, loadGame, newSession, redo, undo } from "./session.js";
import { byId, depthSlider, drawDepth, drawSession, drawSetup, fitTypedField, say } from "./view.js";
import { showTypingError, sideMenu, tileOf, typedField } from "./view.js";
import { TILE_DIRECTION, afterSlide, standing } from "./words.js";

const WATCH_STEP_MS = 450;
/** A long solution is played faster, down to this. */
const FASTEST_STEP_MS = 120;
const WATCH_MS = 30_000;

/** @type {import("./session.js").Session} */
let session;
/** @type {() => import("./words.js").Message} What to say. It is asked again when a better plan comes. */
let message;
/** @type {{ isRunning: boolean, failure?: string }} The search for the present board. */
let search;
/** @type {{ tile?: number } | undefined} Its tile is unset until there is a plan, and then stays, whatever plan follows. */
let hint;
/** @type {number | undefined} */
let watchTimer;

// Showing

/**
 * Shows a changed board, and again with each plan that the back end finds for it.
 * @param {typeof message} words
 */
function replan(words = () => standing(session.current)) {
  const { now } = session.current;
  if (keyOf(now) === keyOf({ ...now, cells: backend.goalOf(now) })) learn(now, { path: "", lower: 0 });
  const plan = planFor(now);
  message = words;
  hint = undefined;
  const unanswered = (search = { isRunning: plan !== null && distanceBy(plan) === undefined });
  if (search.isRunning) backend.findPlans(now, takePlan, takeFailure);
  else backend.dropSearch?.();
  if (search === unanswered) publish();
}

/** @type {Offer} */
function takePlan(plan, goesOn) {
  learn(session.current.now, plan);
  search = { isRunning: goesOn };
  publish();
}

/** @param {string} failure */
function takeFailure(failure) {
  search = { isRunning: false, failure };
  publish();
}

function publish() {
  review(session.current);
  show();
  writeAddress(session);
}

function show() {
  const { now } = session.current;
  if (hint) hint.tile ??= follow(now, planFor(now)?.path[0] ?? "").tiles[0];
  drawSession(session, { isSearching: search.isRunning, hinted: hint?.tile });
  say(search.failure && !hint?.tile ? ["bad", search.failure] : message());
}

/** @param {import("./words.js").Message} words */
function tell(words) {
  message = () => words;
  show();
}

// Playing

/** Whatever the player does ends the watching, and outdates an error. */
function takeOver() {
  stopWatching();
  showTypingError("");
}

/** @param {string} path */
function slide(path) {
  const { tiles } = follow(session.current.now, path);
  if (tiles.length === 0) return;
  makeSlide(session.current, path);
  replan(() => afterSlide(session.current, tiles));
}

/**
 * @param {typeof undo} step
 * @param {boolean} [isHeld] A held key stops at either end of a game.
 */
function retrace(step, isHeld = false) {
  takeOver();
  if (step(session, isHeld)) replan();
}

/**
 * @param {Node} pressed
 * @param {string} [direction] The only way that it may go.
 */
function pushTile(pressed, direction) {
  const tile = tileOf(pressed);
  if (!tile) return;
  takeOver();
  const path = pathTo(session.current.now, tile);
  if (!path) tell(["plain", `Tile ${tile} is not in the blank's row or column.`]);
  else if (direction && direction !== TILE_DIRECTION[path[0]]) tell(["plain", `Tile ${tile} can't go ${direction}.`]);
  else slide(path);
}

/** @param {string} letter */
function pushByKey(letter) {
  takeOver();
  slide(letter);
}

function giveHint() {
  takeOver();
  const game = session.current;
  hint ??= {};
  message = () => (hint?.tile ? ["hint", `Slide tile ${hint.tile} ${TILE_DIRECTION[pathTo(game.now, hint.tile)]}.`] : standing(game));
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
  const { start, now } = session.current;
  const plan = planFor(now);
  const pause = Math.min(WATCH_STEP_MS, Math.max(FASTEST_STEP_MS, WATCH_MS / (planFor(start)?.path.length ?? 1)));
  watchTimer = setTimeout(playBestMove, pause);
  if (plan === undefined && search.isRunning) return;
  if (!plan || plan.path.length <= 1) stopWatching();
  if (plan?.path) slide(plan.path[0]);
  else tell(standing(session.current));
}

/** Says whether there was anything to stop. */
function stopWatching() {
  const wasWatching = watchTimer !== undefined;
  clearTimeout(watchTimer);
  watchTimer = undefined;
  byId("watch").textContent = "Watch solution";
  return wasWatching;
}

// New boards

/** It does not scroll: in a frame, that would move the page around it as it loads. */
function followAddress() {
  takeOver();
  try {
    const position = linkedBoard();
    const restored = position && restoreSession(position);
    if (restored) session = restored;
    else if (position) loadGame(session, position);
    replan();
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof URIError)) throw error;
    replan(() => ["bad", `The link holds no board: ${error.message}.`]);
  }
}

function shuffled() {
  return backend.shuffle(Number(backend.sides ? sideMenu.value : depthSlider.value));
}

function showNewGame() {
  takeOver();
  replan();
  byId("score").scrollIntoView({ block: "nearest" }); // On a phone, the forms lie below the board.
}

function restart() {
  loadGame(session, session.current.start);
  showNewGame();
}

/**
 * In this tab the link is a restart. If it were followed to the present board, Firefox would empty the history entry.
 * @param {MouseEvent} click
 */
function followStartLink(click) {
  if (click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  restart();
}

function shuffleAgain() {
  addGame(session, shuffled());
  showNewGame();
}

function loadTypedBoard() {
  try {
    loadGame(session, backend.read(typedField.value));
    showNewGame();
    byId("board").focus({ preventScroll: true }); // The arrow keys now slide tiles.
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    showTypingError(`Not a board: ${error.message}.`);
  }
}

function listen() {
  window.addEventListener("hashchange", followAddress);
  document.addEventListener("submit", (event) => event.preventDefault());
  listenForPresses(byId("tray"), stopWatching, pushTile);
  listenForKeys({
    slide: pushByKey,
    undo: (isHeld) => retrace(undo, isHeld),
    redo: (isHeld) => retrace(redo, isHeld),
    hint: giveHint,
    stop: stopWatching,
  });
  byId("hint").addEventListener("click", giveHint);
  byId("undo").addEventListener("click", () => retrace(undo));
  byId("redo").addEventListener("click", () => retrace(redo));
  byId("watch").addEventListener("click", toggleWatching);
  byId("restart").addEventListener("click", restart);
  byId("start-link").addEventListener("click", followStartLink);
  for (const form of ["by-distance", "by-side"]) byId(form).addEventListener("submit", shuffleAgain);
  byId("entry").addEventListener("submit", loadTypedBoard);
  depthSlider.addEventListener("input", drawDepth);
  typedField.addEventListener("input", fitTypedField);
  document.addEventListener("input", () => showTypingError(""));
}

drawSetup();
if (backend.obstacle) {
  document.body.classList.add("unplayable");
  say(["bad", backend.obstacle]);
} else {
  session = newSession(shuffled());
  followAddress();
  listen();
}
