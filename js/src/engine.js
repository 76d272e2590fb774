// Calls the engine's C interface, as c/include/tilebase.h describes it.
import { MOST_CELLS, effortOf, endsOf, labelsOf, secondsOf, seedOf, sidesOf, written } from "./arguments.js";

/** @typedef {import("./index.d.ts").Board} Board */
/** @typedef {import("./index.d.ts").Options} Options */

const UNSOLVABLE = 1;
const TOO_FAR = 2;
const BAD_ARGUMENT = 4;
/** The longest text that the engine is given, and the longest labels, in bytes. */
const TEXT_BYTES = 4096;
const LABEL_BYTES = 16 * MOST_CELLS;
const RULES = ["metric", "alike"];
const LEVELS = /** @type {const} */ (["distance", "walk"]);

/** One running engine, with room in its memory for arguments and results. */
class Instance {
  /** @param {BufferSource} binary */
  constructor(binary) {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary), { clock: { now: () => performance.now() } });
    this.memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.calls = /** @type {Record<string, (...parts: (number | bigint)[]) => number>} */ (exports);
    this.handle = this.calls.tilebase_new(1, 0);
    const room = (/** @type {number} */ count) => this.calls.tilebase_room(count) >>> 0;
    this.board = room(2 * MOST_CELLS);
    this.goal = room(2 * MOST_CELLS);
    this.text = room(TEXT_BYTES + 1);
    this.labels = room(LABEL_BYTES + 1);
    this.result = room(16);
  }

  /**
   * Says whether there was an answer, which there is not for an unsolvable board.
   * @param {string} name
   * @param {(number | bigint)[]} parts
   */
  call(name, ...parts) {
    const code = this.calls[`tilebase_${name}`](this.handle, ...parts);
    if (code <= UNSOLVABLE) return code !== UNSOLVABLE;
    const error = new (code <= BAD_ARGUMENT ? RangeError : Error)(this.message());
    throw code === TOO_FAR ? Object.assign(error, { lower: this.results()[3] }) : error;
  }

  /**
   * Writes a board, if there is one, its goal and the rules, and gives their sides.
   * @param {import("./arguments.js").Written | undefined} board
   * @param {Options} options
   */
  pose(board, { goal: given, size, metric, alike }) {
    const wanted = given ?? "standard";
    const goal = typeof wanted === "string" ? undefined : written(wanted, "goal");
    const sides = sidesOf(size, { board, goal });
    this.tilesAt(this.board, MOST_CELLS).set(board?.tiles ?? []);
    if (goal) this.tilesAt(this.goal, MOST_CELLS).set(goal.tiles);
    else this.call("goal", ...sides, this.write(String(wanted)), this.goal);
    const labels = (alike ?? null) === null ? 0 : this.write(labelsOf(alike), this.labels, LABEL_BYTES);
    this.call("set_rules", this.write(String(metric ?? "stm")), labels);
    return sides;
  }

  /** @param {string} text */
  write(text, address = this.text, room = TEXT_BYTES) {
    // A 0 would end the text early.
    const encoded = new TextEncoder().encode(text.replaceAll("\0", "\uFFFD"));
    if (encoded.length > room) throw new RangeError("the text is too long");
    new Uint8Array(this.memory.buffer, address).set([...encoded, 0]);
    return address;
  }

  // A call may grow the memory, which ends every view of it. So each of these makes a new one.

  message() {
    return this.textAt(this.calls.tilebase_message(this.handle) >>> 0);
  }

  results() {
    return new Uint32Array(this.memory.buffer, this.result, 4);
  }

  /**
   * @param {number} address
   * @param {number} count
   */
  tilesAt(address, count) {
    return new Uint16Array(this.memory.buffer, address, count);
  }

  /** @param {number} address */
  textAt(address) {
    const rest = new Uint8Array(this.memory.buffer, address);
    return new TextDecoder().decode(rest.subarray(0, rest.indexOf(0)));
  }
}

/**
 * The package's functions, and those that only the page needs. The engine starts at the first call.
 * @param {() => BufferSource} load Gives its bytes.
 */
export function bind(load) {
  /** @type {Instance | undefined} */
  let running;

  /**
   * @template {unknown[]} Parts
   * @template Result
   * @param {(instance: Instance, ...parts: Parts) => Result} work
   * @returns {(...parts: Parts) => Result}
   */
  const onEngine = (work) => (...parts) => {
    try {
      return work((running ??= new Instance(load())), ...parts);
    } catch (error) {
      // After a trap, such as for want of memory, the engine's state can't be trusted.
      if (error instanceof WebAssembly.RuntimeError) running = undefined;
      throw error;
    }
  };

  return {
    solvable: onEngine(solvableOn),
    shuffle: onEngine(shuffleOn),
    solve: onEngine(solveOn),
    hint: onEngine(hintOn),
    read: onEngine(readOn),
  };
}

/**
 * @param {Instance} it
 * @param {Board} board
 * @param {Options} [options]
 */
function solvableOn(it, board, options) {
  it.call("solvable", ...it.pose(written(board, "board"), optionsOf(options, ...RULES)), it.board, it.goal, it.result);
  return it.results()[0] === 1;
}

/**
 * @param {Instance} it
 * @param {import("./index.d.ts").ShuffleOptions} [options]
 */
function shuffleOn(it, options) {
  const [height, width] = it.pose(undefined, optionsOf(options, "seed", ...LEVELS));
  const [level, other] = LEVELS.filter((name) => (options?.[name] ?? null) !== null);
  if (other) throw new TypeError("give a distance or a walk, not both");
  const ends = level ? endsOf(options?.[level], level) : [];
  it.call(level ? `shuffle_${level}` : "shuffle", height, width, it.goal, ...ends, seedOf(options?.seed ?? undefined), it.board);
  return Array.from(it.tilesAt(it.board, height * width));
}

/**
 * @param {Instance} it
 * @param {Board} board
 * @param {Options & { effort?: number, timeLimit?: number }} [options]
 */
function solveOn(it, board, options) {
  const sides = it.pose(written(board, "board"), optionsOf(options, ...RULES, "effort", "timeLimit"));
  it.call("set_time_limit", secondsOf(options?.timeLimit));
  if (!it.call("solve", ...sides, it.board, it.goal, effortOf(options?.effort), it.result)) return null;
  const [letters, tiles, length, lower] = it.results();
  const path = it.textAt(letters);
  return { path, tiles: Array.from(it.tilesAt(tiles, path.length)), lower, ...(options?.metric && { length }) };
}

/**
 * @param {Instance} it
 * @param {Board} board
 * @param {Options} [options]
 */
function hintOn(it, board, options) {
  const sides = it.pose(written(board, "board"), optionsOf(options, ...RULES));
  if (!it.call("hint", ...sides, it.board, it.goal, it.result)) throw new RangeError(it.message());
  return it.tilesAt(it.result, 1)[0] || null;
}

/**
 * @param {Instance} it
 * @param {string} text
 */
function readOn(it, text) {
  it.call("read", it.write(text), it.result, it.board);
  const [height, width] = it.results();
  return { width, cells: Array.from(it.tilesAt(it.board, height * width)) };
}

/**
 * A size or a goal in the place of the options would otherwise be passed over, and so would an unknown option.
 * @param {Options | undefined} options
 * @param {string[]} more The function's own options.
 */
function optionsOf(options, ...more) {
  const given = options ?? {};
  if (typeof given !== "object" || "length" in given) throw new TypeError('the options are an object, such as { size: "5x5" }');
  const known = ["goal", "size", ...more];
  const unknown = Object.keys(given).find((name) => !known.includes(name));
  if (unknown !== undefined) throw new TypeError(`unknown option "${unknown}": this function takes ${known.join(", ")}`);
  return given;
}
