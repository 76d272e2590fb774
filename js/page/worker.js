// Searches beside the page. The first message is the engine's bytes, and each later one a board.
import { bind } from "../src/engine.js";

/** A plan of this effort comes sooner than a player's next move. */
const EFFORT = 2;
/** No board this small is too far. Any effort but 0 is exact there, so that one comes first. */
const EXACT_CELLS = 16;

/** @type {ReturnType<typeof bind> | undefined} */
let searcher;

onmessage = ({ data }) => {
  if (!searcher) return void (searcher = bind(() => data));
  const { cells, size } = data;
  const isSmall = cells.length <= EXACT_CELLS;
  const quick = searcher.solve(cells, { size, effort: isSmall ? 0 : EFFORT });
  const goesOn = isSmall && quick !== null && quick.lower < quick.path.length;
  postMessage({ plan: quick, goesOn });
  if (goesOn) postMessage({ plan: searcher.solve(cells, { size }), goesOn: false });
};
