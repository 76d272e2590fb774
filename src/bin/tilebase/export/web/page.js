// The exporter drops each import, which must stay on one line, and joins the files into one module.
import { listenForDrags } from "./drags.js";
import { columns, distance, goal, histogram, move, rows, sample, solve } from "./table.js";
import { parseBoard } from "./typed.js";

/** @typedef {"plain" | "good" | "bad" | "hint"} Tone */

const WATCH_STEP_MS = 450;
const TRACKED_MOVES = 60;

/**
 * Players think of the tile, which goes the opposite way to the blank.
 * @type {Record<string, string>}
 */
const TILE_DIRECTION = { u: "down", d: "up", l: "right", r: "left" };
/** @type {Record<string, string>} */
const OPPOSITE = { u: "d", d: "u", l: "r", r: "l" };
/** @type {Record<string, string | undefined>} */
const MOVE_FOR_KEY = { ArrowDown: "u", ArrowUp: "d", ArrowRight: "l", ArrowLeft: "r" };

const boardsAtDistance = histogram();
const tiles = [...goal.keys()].slice(1);
const tileButtons = new Map(tiles.map((tile) => [tile, createTileButton(tile)]));
const depthSlider = /** @type {HTMLInputElement} */ (byId("depth"));
const typedField = /** @type {HTMLInputElement} */ (byId("typed"));

const game = {
  start: goal,
  board: goal,
  /** @type {{ letter: string, helped: boolean }[]} The moves so far, and whether each led closer to the goal. */
  made: [],
  /** @type {number | undefined} */
  watchTimer: undefined,
};

// Playing

/** Whatever the player does ends the watching, and outdates an error. */
function takeOver() {
  stopWatching();
  showTypingError("");
}

/**
 * @param {readonly number[]} board
 * @param {string} [path] The moves already made from it.
 */
function begin(board, path = "") {
  takeOver();
  game.start = game.board = board;
  game.made = [];
  for (const letter of path) advance(letter);
  publishGame();
  describeStanding();
  byId("score").scrollIntoView({ block: "nearest" }); // On a phone, the forms lie below the board.
}

/**
 * Makes a move, if the blank can go that way, and gives its record.
 * @param {string} letter
 */
function advance(letter) {
  const next = move(game.board, letter);
  if (!next) return undefined;
  // No move keeps the distance as it was, so each one either helps or hurts.
  game.made.push({ letter, helped: distance(next) < distance(game.board) });
  game.board = next;
  return game.made.at(-1);
}

/** @param {string} letter */
function slide(letter) {
  const action = `Tile ${tileMovedBy(letter)} ${TILE_DIRECTION[letter]}`;
  const record = advance(letter);
  if (!record) return;
  publishGame();

  const movesLeft = distance(game.board);
  if (movesLeft <= 0) describeStanding();
  else if (record.helped) say("good", `${action} helped: ${counted(movesLeft, "move")} left.`);
  else say("bad", `${action} was a step back: ${counted(movesLeft, "move")} left.`);
}

function undo() {
  takeOver();
  const last = game.made.pop();
  if (!last) return;
  game.board = move(game.board, OPPOSITE[last.letter]) ?? game.board;
  publishGame();
  describeStanding();
}

function publishGame() {
  drawGame();
  writeAddress();
}

/**
 * @param {number} tile
 * @param {string} [direction] The only way that it may go.
 */
function pushTile(tile, direction) {
  takeOver();
  const letter = moveOfTile(tile);
  if (!letter) say("plain", `Tile ${tile} is not next to the blank.`);
  else if (direction && direction !== TILE_DIRECTION[letter]) say("plain", `Tile ${tile} can't go ${direction}.`);
  else slide(letter);
}

/** @param {string} letter */
function tileMovedBy(letter) {
  return move(game.board, letter)?.[game.board.indexOf(0)];
}

/** @param {number} tile */
function moveOfTile(tile) {
  return Object.keys(TILE_DIRECTION).find((letter) => tileMovedBy(letter) === tile);
}

function giveHint() {
  takeOver();
  const letter = solve(game.board)?.[0];
  if (!letter) return describeStanding();
  const tile = tileMovedBy(letter);
  drawTiles(tile);
  say("hint", `Slide tile ${tile} ${TILE_DIRECTION[letter]}.`);
}

function toggleWatching() {
  const wasWatching = game.watchTimer !== undefined;
  takeOver();
  if (wasWatching) return;
  if (distance(game.board) <= 0) return describeStanding();
  game.watchTimer = setInterval(playBestMove, WATCH_STEP_MS);
  byId("watch").textContent = "Stop";
  playBestMove();
}

function playBestMove() {
  const path = solve(game.board) ?? "";
  if (path.length <= 1) stopWatching();
  if (path) slide(path[0]);
}

function stopWatching() {
  clearInterval(game.watchTimer);
  game.watchTimer = undefined;
  byId("watch").textContent = "Watch solution";
}

// The address

/** The fragment is the board, for links. The moves that led there go with the history entry, which outlives a reload. */
function writeAddress() {
  const board = game.board.join("");
  const path = game.made.map(({ letter }) => letter).join("");
  try {
    history.replaceState({ board, start: game.start, path }, "", `#${board}`);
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
    const board = parseBoard(decodeURIComponent(fragment));
    if (history.state?.board === board.join("")) begin(history.state.start, history.state.path);
    else begin(board);
  } catch (error) {
    if (!(error instanceof RangeError || error instanceof URIError)) throw error;
    otherwise();
    say("bad", `The link holds no board: ${error.message}.`);
  }
}

// Typed boards

function loadTypedBoard() {
  try {
    begin(parseBoard(typedField.value));
    byId("board").focus({ preventScroll: true }); // The arrow keys now slide tiles.
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    showTypingError(`Not a board: ${error.message}.`);
  }
}

/** @param {string} message */
function showTypingError(message) {
  byId("typed-error").textContent = message;
  typedField.ariaInvalid = String(message !== "");
}

// Wording

function describeStanding() {
  const movesLeft = distance(game.board);
  const made = game.made.length;
  const fewest = distance(game.start);
  if (movesLeft < 0) say("bad", explainUnsolvable());
  else if (movesLeft > 0) say("plain", `The shortest solution takes ${counted(movesLeft, "move")}.`);
  else if (made === 0) say("good", "This board is the goal.");
  else if (made === fewest) say("good", `Solved in ${counted(made, "move")}, the fewest possible.`);
  else say("good", `Solved in ${counted(made, "move")}. It can be done in ${fewest}.`);
}

/** Swapping any two tiles flips the parity, so this names the swap that lands nearest the goal. */
function explainUnsolvable() {
  const swaps = tiles.flatMap((low) =>
    tiles.slice(low).map((high) => {
      const swapped = game.board.map((tile) => (tile === low ? high : tile === high ? low : tile));
      return { low, high, moves: distance(swapped) };
    }),
  );
  const { low, high, moves } = swaps.reduce((best, swap) => (swap.moves < best.moves ? swap : best));
  const outcome = moves === 0 ? "the goal" : `${counted(moves, "move")} from the goal`;
  return (
    "Unsolvable: half of all boards have the wrong parity, and no slide can change it. " +
    `With tiles ${low} and ${high} swapped, this one would be ${outcome}.`
  );
}

/**
 * @param {Tone} tone
 * @param {string} message
 */
function say(tone, message) {
  const verdict = byId("verdict");
  verdict.dataset.tone = tone;
  verdict.textContent = message;
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {readonly number[]} board */
function rowsOf(board) {
  return Array.from({ length: rows }, (_, row) => board.slice(row * columns, (row + 1) * columns));
}

/** @param {readonly number[]} board */
function spoken(board) {
  return rowsOf(board)
    .map((cells, row) => `Row ${row + 1}: ${cells.map((tile) => tile || "blank").join(", ")}.`)
    .join(" ");
}

// Drawing

function drawGame() {
  const movesLeft = distance(game.board);
  const unit = movesLeft === 1 ? "move left" : "moves left";
  byId("moves-left").textContent = movesLeft < 0 ? "∞" : String(movesLeft);
  byId("moves-left-unit").textContent = movesLeft < 0 ? "no solution" : unit;
  byId("position").textContent = spoken(game.board);
  byId("board").classList.toggle("solved", movesLeft === 0);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  byId("hint").ariaDisabled = byId("watch").ariaDisabled = String(movesLeft <= 0);
  byId("undo").ariaDisabled = String(game.made.length === 0);
  drawTiles();
  drawTrack(movesLeft);
}

/** @param {number} [hintedTile] */
function drawTiles(hintedTile) {
  for (const [tile, button] of tileButtons) {
    const cell = game.board.indexOf(tile);
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const direction = TILE_DIRECTION[moveOfTile(tile) ?? ""];
    const ability = direction ? `, slides ${direction}` : "";
    button.style.translate = `${column * 100}% ${row * 100}%`;
    button.ariaLabel = `Tile ${tile}, row ${row + 1}, column ${column + 1}${ability}`;
    button.ariaDisabled = String(!direction);
    button.dataset.direction = direction ?? "";
    button.classList.toggle("home", goal[cell] === tile);
    button.classList.toggle("hinted", tile === hintedTile);
  }
}

/**
 * One mark for each recent move, then one for each move still needed.
 * @param {number} movesLeft
 */
function drawTrack(movesLeft) {
  const made = game.made.slice(-TRACKED_MOVES).map(({ helped }) => (helped ? "good" : "bad"));
  const marks = movesLeft < 0 ? [] : [...made, ...Array(movesLeft).fill("ahead")];
  byId("track").replaceChildren(...marks.map((mark) => create("i", { className: mark })));
}

function drawDepth() {
  const depth = depthSlider.valueAsNumber;
  const note = `${counted(depth, "move")}, ${counted(boardsAtDistance[depth], "board")}`;
  byId("depth-note").textContent = depthSlider.ariaValueText = note;
  [...byId("histogram").children].forEach((bar, index) => {
    bar.classList.toggle("chosen", index + 1 === depth);
  });
}

/** Everything that depends on the table alone. */
function drawPuzzle() {
  const solvable = boardsAtDistance.reduce((sum, count) => sum + count);
  const tallest = Math.max(...boardsAtDistance);
  const largestDistance = boardsAtDistance.length - 1;

  document.body.style.setProperty("--rows", String(rows));
  document.body.style.setProperty("--columns", String(columns));
  byId("summary").textContent =
    `Exact answers for all ${counted(solvable, `solvable ${rows}×${columns} board`)}`;
  byId("board").append(...tileButtons.values());
  byId("goal").append(...goal.map((tile) => create("span", { textContent: String(tile || "") })));
  byId("goal").ariaLabel = spoken(goal);
  for (const count of boardsAtDistance.slice(1)) {
    // The root keeps the rare distances visible beside the common ones.
    byId("histogram").appendChild(create("i")).style.height = `${100 * Math.sqrt(count / tallest)}%`;
  }
  depthSlider.max = String(largestDistance);
  depthSlider.valueAsNumber = Math.ceil(largestDistance / 3);
  typedField.placeholder = rowsOf(goal).map((cells) => cells.join(" ")).join(" / ");
  drawDepth();
}

/** @param {number} tile */
function createTileButton(tile) {
  const button = create("button", { type: "button", className: "tile" });
  button.append(create("span", { textContent: String(tile) }));
  button.addEventListener("click", () => pushTile(tile));
  return button;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function create(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

// Controls

function shuffle() {
  begin(sample(depthSlider.valueAsNumber));
}

/** @param {KeyboardEvent} event */
function playOnKey(event) {
  if (event.target instanceof HTMLInputElement || event.altKey || event.shiftKey) return;
  const isShortcut = event.ctrlKey || event.metaKey;
  const letter = MOVE_FOR_KEY[event.key];
  if (isShortcut && event.key === "z") {
    event.preventDefault();
    undo();
  } else if (!isShortcut && letter) {
    event.preventDefault();
    takeOver();
    slide(letter);
  }
}

/**
 * @param {Node} pressed
 * @param {string} direction
 */
function pushDraggedTile(pressed, direction) {
  for (const [tile, button] of tileButtons) {
    if (button.contains(pressed)) pushTile(tile, direction);
  }
}

function listen() {
  window.addEventListener("hashchange", () => followAddress(writeAddress));
  document.addEventListener("keydown", playOnKey);
  document.addEventListener("submit", (event) => event.preventDefault());
  byId("tray").addEventListener("pointerdown", stopWatching);
  listenForDrags(byId("board"), pushDraggedTile);
  byId("hint").addEventListener("click", giveHint);
  byId("undo").addEventListener("click", undo);
  byId("watch").addEventListener("click", toggleWatching);
  byId("restart").addEventListener("click", () => begin(game.start));
  byId("shuffle").addEventListener("submit", shuffle);
  byId("entry").addEventListener("submit", loadTypedBoard);
  depthSlider.addEventListener("input", drawDepth);
  document.addEventListener("input", () => showTypingError(""));
}

drawPuzzle();
followAddress(shuffle);
listen();
