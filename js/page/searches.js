// Gives the worker one board at a time, and the page only the answers for the latest.

/** A search that is outdated after this long is ended, though its worker's tables go with it. */
const PATIENCE_MS = 1000;
const NO_WORKER = "The solver's worker can't start, so there are no hints. This site's policy may not allow it.";

/** @typedef {{ position: Position, offer: Offer, fail: (cause: string) => void }} Request */

/** @param {BufferSource} binary The engine. */
export function searchesOn(binary) {
  const address = URL.createObjectURL(new Blob([TILEBASE_WORKER], { type: "text/javascript" }));
  /** @type {Worker | undefined} */
  let worker;
  let canStart = true;
  /** @type {Request | undefined} Only its plans are wanted. */
  let latest;
  /** @type {Request | undefined} */
  let underWay;
  /** @type {number | undefined} */
  let impatience;

  function startWorker() {
    const started = new Worker(address);
    started.postMessage(binary);
    started.onmessage = ({ data: { plan, goesOn } }) => {
      if (underWay === latest) latest?.offer(plan, goesOn);
      if (!goesOn) goOn();
    };
    started.onerror = (event) => {
      event.preventDefault();
      // Only an error of a worker that ran has a message.
      canStart = Boolean(event.message);
      if (underWay === latest) latest?.fail(canStart ? `The search failed: ${event.message}` : NO_WORKER);
      replaceWorker();
    };
    return started;
  }

  function replaceWorker() {
    if (worker) worker.onmessage = worker.onerror = null;
    worker?.terminate();
    worker = undefined;
    goOn();
  }

  /** Leaves the request that was under way, and takes up the latest if that is another. */
  function goOn() {
    clearTimeout(impatience);
    const next = latest === underWay ? undefined : latest;
    impatience = underWay = undefined;
    if (!next) return;
    try {
      if (canStart) worker ??= startWorker();
    } catch {
      canStart = false;
    }
    if (!worker) return next.fail(NO_WORKER);
    underWay = next;
    const { width, cells } = next.position;
    worker.postMessage({ cells, size: `${cells.length / width}x${width}` });
  }

  /** Outdates the request before. */
  return (/** @type {Request | undefined} */ request) => {
    latest = request;
    if (underWay) impatience ??= setTimeout(replaceWorker, PATIENCE_MS);
    else goOn();
  };
}
