// Each bundler has its own way with a .wasm file, and a browser can fetch one only asynchronously, so the engine's bytes
// come as a module.
import { bytes } from "../dist/inlined.js";
import { bind } from "./engine.js";

/** @type {typeof import("./index.d.ts")} */
export const { solvable, shuffle, solve, hint } = bind(bytes);
