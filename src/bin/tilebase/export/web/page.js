// The exporter drops the import, which must stay on one line, and puts table.js in its place.
import { columns, distance, goal, histogram, move, rows, sample, solve } from "./table.js";

/** @typedef {"plain" | "good" | "bad" | "hint"} Tone */

const WATCH_STEP_MS = 450;
const SWIPE_PIXELS = 24;
const TRACKED_MOVES = 60;

/**
 * Players think of the tile, which goes the opposite way to the blank.
 * @type {Record<string, string>}
 */
const TILE_DIRECTION = { u: "down", d: "up", l: "right", r: "left" };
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
  /** @type {boolean[]} For each move so far, whether it led closer to the goal. */
  helped: [],
  /** @type {number | undefined} */
  watchTimer: undefined,
};

// Playing

/** @param {readonly number[]} board */
function begin(board) {
  stopWatching();
  game.start = game.board = board;
  game.helped = [];
  drawGame();
  describeStanding();
  byId("score").scrollIntoView({ block: "nearest" }); // On a phone, the forms lie below the board.
}

/** @param {string} letter */
function slide(letter) {
  const next = move(game.board, letter);
  if (!next) return;
  const action = `Tile ${tileMovedBy(letter)} ${TILE_DIRECTION[letter]}`;
  const movesLeft = distance(next);
  // No move keeps the distance as it was, so each one either helps or hurts.
  const helped = movesLeft < distance(game.board);
  game.board = next;
  game.helped.push(helped);
  drawGame();

  if (movesLeft <= 0) describeStanding();
  else if (helped) say("good", `${action} helped: ${counted(movesLeft, "move")} left.`);
  else say("bad", `${action} was a step back: ${counted(movesLeft, "move")} left.`);
}

/** @param {string} letter */
function slideByHand(letter) {
  stopWatching();
  slide(letter);
}

/** @param {number} tile */
function pushTile(tile) {
  const letter = moveOfTile(tile);
  if (letter) slideByHand(letter);
  else say("plain", `Tile ${tile} is not next to the gap.`);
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
  stopWatching();
  const letter = solve(game.board)?.[0];
  if (!letter) return describeStanding();
  const tile = tileMovedBy(letter);
  drawTiles(tile);
  say("hint", `Slide tile ${tile} ${TILE_DIRECTION[letter]}.`);
}

function toggleWatching() {
  if (game.watchTimer !== undefined) stopWatching();
  else if (distance(game.board) <= 0) describeStanding();
  else {
    game.watchTimer = setInterval(playBestMove, WATCH_STEP_MS);
    byId("watch").textContent = "Stop";
    playBestMove();
  }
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

// Typed boards

function loadTypedBoard() {
  try {
    const board = parseCells(typedField.value);
    distance(board); // Throws, with the cause, unless the cells are a board.
    showTypingError("");
    begin(board);
    byId("board").focus({ preventScroll: true }); // The arrow keys now slide tiles.
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    showTypingError(`Not a board: ${error.message}.`);
  }
}

/**
 * Reads "123406758", "1 2 3/4 _ 6/7 5 8", "[[1,2,3],[4,0,6],[7,5,8]]" and the like.
 * @param {string} text
 */
function parseCells(text) {
  const groups = text
    .normalize("NFKC")
    .split(/[/;\])]/)
    .map((group) => group.match(/[^\s,|[("']+/g) ?? [])
    .filter((group) => group.length > 0);
  const words = groups.flat();
  const marksRows = groups.length > 1 && groups.length < words.length;
  if (marksRows && groups.some((group) => group.length !== columns)) {
    throw new RangeError(`each row has ${columns} cells`);
  }
  const isPacked =
    (words.length === 1 || words.every((word) => word.length === columns)) &&
    words.every((word) => /^[\dxb_.*]+$/i.test(word));
  return (isPacked ? [...words.join("")] : words).map(parseCell);
}

/** @param {string} word */
function parseCell(word) {
  if (/^\d+$/.test(word)) return Number(word);
  if (/^([xb_.*]|__|-1|null|none)$/i.test(word)) return 0;
  throw new RangeError(`“${word}” is neither a tile nor the gap`);
}

/** @param {string} message */
function showTypingError(message) {
  byId("typed-error").textContent = message;
  typedField.ariaInvalid = String(message !== "");
}

// Wording

function describeStanding() {
  const movesLeft = distance(game.board);
  const made = game.helped.length;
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
    .map((cells, row) => `Row ${row + 1}: ${cells.map((tile) => tile || "gap").join(", ")}.`)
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
  const made = game.helped.slice(-TRACKED_MOVES).map((helped) => (helped ? "good" : "bad"));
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
function slideOnArrowKey(event) {
  const letter = MOVE_FOR_KEY[event.key];
  const isShortcut = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!letter || isShortcut || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  slideByHand(letter);
}

/** @param {HTMLElement} surface */
function listenForSwipes(surface) {
  /** @type {{ x: number, y: number } | undefined} Unset during a pinch. */
  let origin;
  surface.addEventListener("touchstart", ({ touches }) => {
    origin = touches.length === 1 ? { x: touches[0].clientX, y: touches[0].clientY } : undefined;
  }, { passive: true });
  surface.addEventListener("touchend", (event) => {
    if (!origin) return;
    const right = event.changedTouches[0].clientX - origin.x;
    const down = event.changedTouches[0].clientY - origin.y;
    if (Math.hypot(right, down) < SWIPE_PIXELS) return;
    if (event.cancelable) event.preventDefault(); // Or the swipe could count as a tap too.
    if (Math.abs(right) > Math.abs(down)) slideByHand(right > 0 ? "l" : "r");
    else slideByHand(down > 0 ? "u" : "d");
  });
}

function listen() {
  document.addEventListener("keydown", slideOnArrowKey);
  document.addEventListener("submit", (event) => event.preventDefault());
  listenForSwipes(byId("board"));
  byId("hint").addEventListener("click", giveHint);
  byId("watch").addEventListener("click", toggleWatching);
  byId("restart").addEventListener("click", () => begin(game.start));
  byId("shuffle").addEventListener("submit", shuffle);
  byId("entry").addEventListener("submit", loadTypedBoard);
  depthSlider.addEventListener("input", drawDepth);
  typedField.addEventListener("input", () => showTypingError(""));
}

drawPuzzle();
shuffle();
listen();
