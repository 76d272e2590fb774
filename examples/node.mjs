// First: tilebase export --as js -o tilebase.mjs
import { distance, solve } from "./tilebase.mjs";

const board = [1, 2, 3, 4, 0, 6, 7, 5, 8];
console.log(`${distance(board)} ${solve(board)}`); // 2 dr
