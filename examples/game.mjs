// A game's shuffle and hint buttons, on the npm package.
import { hint, shuffle, solve } from "tilebase";

const board = shuffle({ size: "5x5", seed: 7 });
const { tiles, lower } = solve(board, { effort: 2 });
console.log(`slide ${hint(board)}; it takes ${lower} to ${tiles.length} moves`);
