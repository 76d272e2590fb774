// The page's back end on the engine. What takes no search is done here, and the rest in a worker.
import { bytes } from "../dist/inlined.js";
import { bind } from "../src/engine.js";

const SIDES = [3, 4, 5, 6, 7, 8, 9, 10];
/** A search that is outdated after this long is ended, though its worker's tables go with it. */
const PATIENCE_MS = 1000;

const binary = bytes();
const engine = bind(() => binary);
const workerAddress = URL.createObjectURL(new Blob([TILEBASE_WORKER], { type: "text/javascript" }));

/** @typedef {{ position: Position, offer: (plan: Plan | null) => void }} Request */

/** @type {Request | undefined} Only its plans are wanted. */
let latest;
/** @type {Request | undefined} */
let underWay;
/** @type {number | undefined} */
let impatience;
let worker = startWorker();

function startWorker() {
  const started = new Worker(workerAddress);
  started.postMessage(binary);
  started.onmessage = ({ data: { plan, goesOn } }) => {
    const answered = underWay;
    if (answered === latest) answered?.offer(plan);
    if (goesOn) return;
    underWay = undefined;
    if (answered !== latest) askWorker();
  };
  return started;
}

function askWorker() {
  clearTimeout(impatience);
  impatience = undefined;
  underWay = latest;
  const { width, cells } = /** @type {Request} */ (latest).position;
  worker.postMessage({ cells, size: `${cells.length / width}x${width}` });
}

function replaceWorker() {
  worker.onmessage = null;
  worker.terminate();
  worker = startWorker();
  askWorker();
}

/** @type {Backend} */
export const backend = {
  summary: "Exact up to 4×4, and short solutions up to 10×10",
  sides: SIDES,
  shuffle: (side) => ({ width: side, cells: engine.shuffle({ size: `${side}x${side}` }) }),
  goalOf: ({ cells }) => cells.map((_, cell) => (cell + 1) % cells.length),
  read(text) {
    const position = engine.read(text);
    const [height, width] = [position.cells.length / position.width, position.width];
    if (Math.max(height, width) > Math.max(...SIDES)) throw new RangeError(`${height}x${width} is too large for this page`);
    return position;
  },
  findPlans(position, offer) {
    latest = { position, offer };
    if (underWay) impatience ??= setTimeout(replaceWorker, PATIENCE_MS);
    else askWorker();
  },
};
