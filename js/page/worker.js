// Searches beside the page. The first message is the engine's bytes, and each later one a board.
import { bind } from "../src/engine.js";

/** A plan of this effort comes sooner than a player's next move. */
const EFFORT = 2;

/** @type {ReturnType<typeof bind> | undefined} */
let searcher;

onmessage = ({ data }) => {
  if (!searcher) return void (searcher = bind(() => data));
  const { cells, size } = data;
  const quick = searcher.solve(cells, { size, effort: EFFORT });
  // No 4x4 board is too far, so there the exact count follows.
  const goesOn = size === "4x4" && quick !== null && quick.lower < quick.path.length;
  postMessage({ plan: quick, goesOn });
  if (goesOn) postMessage({ plan: searcher.solve(cells), goesOn: false });
};
