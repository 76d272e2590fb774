// browser_game.js
import { shuffle } from "tilebase";

function solveInWorker(board, options, signal) {
  const worker = new Worker(new URL("./browser_worker.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onerror = (event) => reject(new Error(event.message ?? "the worker did not start"));
    worker.onmessage = ({ data }) => resolve(data);
    worker.postMessage({ board, options });
  }).finally(() => worker.terminate());
}

const board = shuffle({ size: "10x10", seed: 7 });
console.log(`${(await solveInWorker(board, { effort: 1 })).tiles.length} moves`);
await solveInWorker(board, { effort: 9 }, AbortSignal.timeout(500)).catch((error) => console.log(error.name));
