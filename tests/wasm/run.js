// Usage: node tests/wasm/run.js tilebase_wasm.wasm
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// The published counts for 2x3, and none beyond them.
const EXPECTED = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1, 0];

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
assert.deepEqual(EXPECTED.map((_, distance) => instance.exports.boards_at_distance(2, 3, distance)), EXPECTED);
