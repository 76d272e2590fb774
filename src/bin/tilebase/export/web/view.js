// Draws the page.
import { backend } from "./backend.js";
import { pathTo, placeOf } from "./moves.js";
import { distanceBy, planFor } from "./plans.js";
import { TILE_DIRECTION, counted, fragmentOf, rowsOf, spoken } from "./words.js";

const TRACKED_MOVES = 60;
/** A goal with a longer side is too small to read beside the count. */
const PICTURED_SIDE = 5;
const TYPED_LINES = 10;

export const depthSlider = /** @type {HTMLInputElement} */ (byId("depth"));
export const sideMenu = /** @type {HTMLSelectElement} */ (byId("side"));
export const typedField = /** @type {HTMLTextAreaElement} */ (byId("typed"));

/** @type {Position} */
let drawnGoal = { width: 0, cells: [] };

/** Everything that depends on the back end alone. */
export function drawSetup() {
  const { summary, typable, sides, boardsAtDistance: counts } = backend;
  byId("summary").textContent = summary;
  byId("typed-help").textContent = `${typable}, row by row, 0 for the blank`;
  byId(counts ? "by-side" : "by-distance").hidden = true;
  sideMenu.append(...(sides ?? []).map((side) => new Option(`${side}×${side}`, String(side))));
  if (!counts) return;
  const tallest = Math.max(...counts);
  for (const count of counts.slice(1)) {
    // The root keeps the rare distances visible beside the common ones.
    byId("histogram").appendChild(create("i")).style.height = `${100 * Math.sqrt(count / tallest)}%`;
  }
  depthSlider.max = String(counts.length - 1);
  depthSlider.valueAsNumber = Math.ceil((counts.length - 1) / 3);
  drawDepth();
}

export function drawDepth() {
  const depth = depthSlider.valueAsNumber;
  const note = `${counted(depth, "move")}, ${counted(backend.boardsAtDistance?.[depth] ?? 0, "board")}`;
  byId("depth-note").textContent = depthSlider.ariaValueText = note;
  [...byId("histogram").children].forEach((bar, index) => {
    bar.classList.toggle("chosen", index + 1 === depth);
  });
}

/**
 * @param {import("./session.js").Session} session
 * @param {{ isSearching: boolean, hinted?: number }} extras
 */
export function drawSession({ current, earlier, later }, { isSearching, hinted }) {
  const { start, now, made, undone } = current;
  const plan = planFor(now);
  if (now.width !== drawnGoal.width || now.cells.length !== drawnGoal.cells.length) drawSize(now);
  byId("position").textContent = spoken(now);
  byId("board").classList.toggle("solved", plan?.path === "");
  byId("start-link").setAttribute("href", `#${fragmentOf(start)}`);
  // Unlike `disabled`, this leaves the keyboard's focus where it is.
  byId("hint").ariaDisabled = byId("watch").ariaDisabled = String(!plan?.path && !isSearching);
  byId("undo").ariaDisabled = String(made.length + earlier.length === 0);
  byId("redo").ariaDisabled = String(undone.length + later.length === 0);
  drawCount(plan, isSearching);
  drawTiles(now, hinted);
  drawTrack(current, plan);
}

/** @param {import("./words.js").Message} message */
export function say([tone, text]) {
  const verdict = byId("verdict");
  verdict.dataset.tone = tone;
  // A screen reader would repeat text that is set again.
  if (verdict.textContent !== text) verdict.textContent = text;
}

/** @param {string} message */
export function showTypingError(message) {
  byId("typed-error").textContent = message;
  typedField.ariaInvalid = String(message !== "");
}

export function fitTypedField() {
  typedField.rows = Math.min(typedField.value.split("\n").length, TYPED_LINES);
}

/**
 * The tile whose button holds a node, if any does.
 * @param {Node} node
 */
export function tileOf(node) {
  return [...byId("board").children].findIndex((button) => button.contains(node)) + 1 || undefined;
}

/**
 * @param {Plan | null | undefined} plan
 * @param {boolean} isSearching
 */
function drawCount(plan, isSearching) {
  const unit = plan?.path.length === 1 ? "move left" : "moves left";
  byId("certainty").textContent = !plan?.path ? "" : distanceBy(plan) ? "exactly" : "at most";
  byId("moves-left").textContent = plan === null ? "∞" : String(plan?.path.length ?? (isSearching ? "…" : "?"));
  byId("moves-left-unit").textContent = plan === null ? "no solution" : unit;
  byId("searching").hidden = !isSearching;
}

/** @param {Position} position */
function drawSize(position) {
  const { width, cells } = position;
  drawnGoal = { width, cells: backend.goalOf(position) };
  document.body.style.setProperty("--rows", String(cells.length / width));
  document.body.style.setProperty("--columns", String(width));
  const numberOf = (/** @type {number} */ tile) => create("span", { textContent: String(tile || "") });
  const buttons = [...cells.keys()].slice(1).map((tile) => {
    // The board is one stop for Tab, and the arrow keys play it.
    const button = create("button", { type: "button", className: "tile", tabIndex: -1 });
    button.append(numberOf(tile));
    return button;
  });
  byId("board").replaceChildren(...buttons);
  const isPictured = Math.max(width, cells.length / width) <= PICTURED_SIDE;
  byId("goal").replaceChildren(...(isPictured ? drawnGoal.cells.map(numberOf) : [`1 to ${cells.length - 1} in order`]));
  byId("goal").classList.toggle("pictured", isPictured);
  byId("goal").ariaLabel = spoken(drawnGoal);
  typedField.placeholder = rowsOf(drawnGoal).map((row) => row.join(" ")).join(" / ");
  if (backend.sides?.includes(width)) sideMenu.value = String(width);
}

/**
 * @param {Position} position
 * @param {number} [hinted]
 */
function drawTiles(position, hinted) {
  const buttons = /** @type {HTMLElement[]} */ ([...byId("board").children]);
  buttons.forEach((button, index) => {
    const tile = index + 1;
    const { row, column } = placeOf(position, tile);
    const direction = TILE_DIRECTION[pathTo(position, tile)[0]];
    const ability = direction ? `, slides ${direction}` : "";
    button.style.translate = `${column * 100}% ${row * 100}%`;
    button.ariaLabel = `Tile ${tile}, row ${row + 1}, column ${column + 1}${ability}`;
    button.ariaDisabled = String(!direction);
    button.dataset.direction = direction ?? "";
    button.classList.toggle("home", drawnGoal.cells.indexOf(tile) === position.cells.indexOf(tile));
    button.classList.toggle("hinted", tile === hinted);
  });
}

/**
 * The number of moves made, one mark for each recent one, then one for each of the next.
 * @param {import("./game.js").Game} game
 * @param {Plan | null} [plan]
 */
function drawTrack({ made }, plan) {
  const behind = made.flatMap(({ path, mark }) => Array(path.length).fill(mark));
  const ahead = Array(Math.min(plan?.path.length ?? 0, TRACKED_MOVES)).fill("ahead");
  const marks = plan ? [...behind.slice(-TRACKED_MOVES), ...ahead] : [];
  byId("moves-made").textContent = `${counted(behind.length, "move")} made`;
  byId("track").replaceChildren(...marks.map((mark) => create("i", { className: mark })));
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
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
