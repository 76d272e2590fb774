import { readFileSync } from "node:fs";
import { bind } from "./engine.js";

export const { solvable, shuffle, solve, hint } = bind(() => readFileSync(new URL("../dist/tilebase.wasm", import.meta.url)));
