// The page's back end on the engine. What takes no search is done here, and the rest in a worker.
import { bytes } from "../dist/inlined.js";
import { bind } from "../src/engine.js";
import { LONGEST_SHOWN, tooLarge, trueCause } from "./mistakes.js";
import { searchesOn } from "./searches.js";

const binary = bytes();
const engine = bind(() => binary);
const ask = searchesOn(binary);

function obstacle() {
  try {
    engine.solvable([1, 2, 3, 0]);
    return undefined;
  } catch {
    return "The solver can't start. It needs WebAssembly with SIMD, and a site whose policy allows that.";
  }
}

/** @param {string} text */
function readAnySize(text) {
  try {
    return engine.read(text);
  } catch (error) {
    throw error instanceof RangeError ? new RangeError(trueCause(text, error.message)) : error;
  }
}

/** @type {Backend} */
export const backend = {
  summary: `Exact up to 4×4, and short solutions up to ${LONGEST_SHOWN}×${LONGEST_SHOWN}`,
  typable: `Up to ${LONGEST_SHOWN}×${LONGEST_SHOWN}`,
  obstacle: obstacle(),
  sides: [...Array(LONGEST_SHOWN + 1).keys()].slice(3),
  shuffle: (side) => ({ width: side, cells: engine.shuffle({ size: `${side}x${side}` }) }),
  goalOf: ({ cells }) => cells.map((_, cell) => (cell + 1) % cells.length),
  read(text) {
    const position = readAnySize(text);
    const [height, width] = [position.cells.length / position.width, position.width];
    if (Math.max(height, width) > LONGEST_SHOWN) throw new RangeError(tooLarge(`${height}x${width}`));
    return position;
  },
  findPlans: (position, offer, fail) => ask({ position, offer, fail }),
  dropSearch: () => ask(undefined),
};
