// Exports from the real binary, and a model of the puzzle that shares no code with them.
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const BINARY = process.env.TILEBASE ?? inRepository("target/release/tilebase");

export const scratch = mkdtempSync(join(tmpdir(), "tilebase-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export function inRepository(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** What a pattern's group matches in docs/games.md, so that the tests hold the docs to their word. */
export function documented(pattern) {
  return readFileSync(inRepository("docs/games.md"), "utf8").match(pattern)[1];
}

/** Serves files on the loopback for the length of a test, with a Content Security Policy. Gives the site's address. */
export async function serve(context, folder, policy = "") {
  const server = createServer(({ url }, response) => {
    const file = join(folder, url);
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": url.endsWith(".js") ? "text/javascript" : "text/html", "Content-Security-Policy": policy });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export function command(...parts) {
  return spawnSync(BINARY, parts, { encoding: "utf8", maxBuffer: Infinity });
}

/** Runs `tilebase export`, once for each format and table, and returns the file's path. */
export function exported(format, { size = "3x3", goal = "standard" } = {}) {
  const file = join(scratch, `${size}-${goal}.${format === "js" ? "mjs" : format}`);
  if (!existsSync(file)) {
    execFileSync(BINARY, ["export", "--as", format, "--size", size, "--goal", goal, "-o", file]);
  }
  return file;
}

export function importModule(table) {
  return import(pathToFileURL(exported("js", table)));
}

/** The library's distance for each rank, -1 where unsolvable. */
export function rawDistances(table) {
  return new Int8Array(readFileSync(exported("raw", table)));
}

/** Every board in lexicographic order, which is the order of ranks. */
export function* allBoards(cellCount, prefix = []) {
  if (prefix.length === cellCount) yield prefix;
  for (let tile = 0; tile < cellCount; tile++) {
    if (!prefix.includes(tile)) yield* allBoards(cellCount, [...prefix, tile]);
  }
}

/** The board after a path, or null if the blank leaves the board on the way. */
export function replay(start, path, columns) {
  const board = [...start];
  for (const letter of path) {
    const from = board.indexOf(0);
    const to = from + { u: -columns, d: columns, l: -1, r: 1 }[letter];
    const wraps = "lr".includes(letter) && Math.floor(from / columns) !== Math.floor(to / columns);
    if (wraps || !(to in board)) return null;
    [board[from], board[to]] = [board[to], 0];
  }
  return board;
}

export function cells(digits) {
  return [...digits].map(Number);
}
