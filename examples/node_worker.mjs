// Solves in a worker under Node. The worker runs this same file.
import { once } from "node:events";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";
import { shuffle, solve } from "tilebase";

async function solveInWorker(board, options, signal) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { board, options } });
  const [solution] = await once(worker, "message", { signal }).finally(() => worker.terminate());
  return solution;
}

if (isMainThread) {
  const board = shuffle({ size: "10x10", seed: 7 });
  console.log(`${(await solveInWorker(board, { effort: 1 })).tiles.length} moves`);
  await solveInWorker(board, { effort: 9 }, AbortSignal.timeout(500)).catch((error) => console.log(error.name));
} else {
  parentPort.postMessage(solve(workerData.board, workerData.options));
}
