// The npm package as a user gets it: packed, installed outside the checkout, and held against the command.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { browser } from "./browser.js";
import { command, documented, inRepository, replay, scratch, serve } from "./support.js";

const project = join(scratch, "game");
const inProject = (program, ...parts) => execFileSync(program, parts, { cwd: project, encoding: "utf8" });
mkdirSync(project);
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
inProject("npm", "pack", "--silent", "--ignore-scripts", inRepository("js"));
inProject("npm", "install", "--silent", "--offline", "--no-audit", "./tilebase-0.1.0.tgz");
for (const name of ["game.mjs", "node_worker.mjs", "browser_game.js", "browser_worker.js"]) {
  copyFileSync(inRepository(`examples/${name}`), join(project, name));
}
const installed = join(project, "node_modules/tilebase");
const { hint, shuffle, solvable, solve } = await import(pathToFileURL(createRequire(`${project}/`).resolve("tilebase")));

const standard = (count) => Array.from({ length: count }, (_, cell) => (cell + 1) % count);

const bundle = (options) => buildSync({ absWorkingDir: project, bundle: true, ...options });

test("browsers load what the docs say, and at most 400 KB", () => {
  const modules = ["dist/inlined.js", ...readdirSync(join(installed, "src")).map((name) => `src/${name}`)];
  const sizes = modules.filter((name) => name.endsWith(".js")).map((name) => gzipSync(readFileSync(join(installed, name))).length);
  const [loaded, stated] = [sizes.reduce((sum, size) => sum + size) / 1000, Number(documented(/under (\d+) KB gzipped/))];
  assert.ok(stated - 20 < loaded && loaded < stated && stated <= 400, `they load ${loaded} KB`);
});

test("the example runs, and its types check", () => {
  assert.match(inProject("node", "game.mjs"), /^slide \d+; it takes \d+ to \d+ moves\n$/);
  const typed = `import { hint, shuffle, solvable, solve } from "tilebase";
    const board: number[] = shuffle({ size: "4x4", seed: 1n, distance: [10, 15] });
    const found: [boolean, string | undefined, number | null] = [solvable(board), solve([[1, 2], [3, 0]])?.path, hint(board)];
    // @ts-expect-error
    solve(board, { goal: "spiral" });`;
  writeFileSync(join(project, "typed.ts"), typed);
  inProject(inRepository("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
});

test("other puzzles are solved as by the command, and hints reach their goals", () => {
  const rest = ["?", "?", "?", "?"];
  const cases = [
    ["3x3", { metric: "mtm" }, ["--metric", "mtm"]],
    ["3x4", { metric: "mtm" }, ["--metric", "mtm"]],
    ["4x4", { metric: "stm", alike: "fringe" }, ["--alike", "fringe"]],
    ["2x3", { metric: "stm", alike: [["a", "a", "b"], ["b", "c", 0]] }, ["--alike", "112/230"]],
    ["4x4", { metric: "mtm", goal: [[1, 2, 3, 4], rest, rest, rest] }, ["--metric", "mtm", "--goal", "1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?"]],
  ];
  for (const [size, rules, flags] of cases) {
    const [board, options] = [shuffle({ size, seed: 3 }), { size, ...rules }];
    const { path, distance } = JSON.parse(command("solve", "--format", "jsonl", "--size", size, ...flags, board.join(" ")).stdout);
    const found = solve(board, options);
    assert.deepEqual([found.path, found.length, found.lower, found.tiles.length], [path, distance, distance, path.length]);
    for (let tile, left = 200; (tile = hint(board, options)) && left > 0; left--) {
      const [from, to] = [board.indexOf(tile), board.indexOf(0)];
      [board[from], board[to]] = [0, tile];
    }
    assert.equal(solve(board, options).path, "");
  }
  const swapped = [[2, 1], [3, 0]];
  assert.deepEqual([solvable(swapped, { alike: "rows" }), solvable(swapped)], [true, false]);
  assert.throws(() => solve(swapped, { metric: "qtm" }), /RangeError: .*stm or mtm/);
  assert.throws(() => solve(swapped, { alike: [1, 1, 0] }), /RangeError: alike: .*4 cells/);
  assert.throws(() => solve([1, 2, "?", 0]), TypeError);
  assert.throws(() => shuffle({ metric: "mtm" }), /unknown option "metric"/);
});

test("a shuffle is the command's sample, and a solution its path", () => {
  const cases = [["2x2"], ["3x3"], ["2x5"], ["3x4", 0], ["2x8"], ["3x5"], ["4x4"], ["4x4", 1], ["5x5", 3], ["31x2", 1], ["10x10", 2], ["20x20", 0]];
  for (const [size, effort] of cases) {
    const [flags, options] = [["--size", size, "--goal", "snail"], { size, goal: "snail" }];
    const sample = command("sample", "--seed", "5", ...flags).stdout.trim();
    const board = shuffle({ seed: 5, ...options });
    assert.deepEqual(board, sample.split(/\D/).map(Number));
    assert.equal(solvable(board, options), true);

    const how = effort === undefined ? [] : ["--effort", String(effort)];
    const record = JSON.parse(command("solve", "--format", "jsonl", ...flags, ...how, sample).stdout);
    const tiles = command("solve", "--moves", "numbers", ...flags, ...how, sample).stdout.trim().split(" ").map(Number);
    assert.deepEqual(solve(board, { effort, ...options }), { path: record.path, tiles, lower: record.lower ?? record.distance });
  }
  assert.equal(shuffle({ seed: 2n ** 64n - 1n }).join(" "), command("sample", "--seed", String(2n ** 64n - 1n)).stdout.trim());
  assert.notDeepEqual(shuffle({ size: "100x100" }), shuffle({ size: "100x100" }));
});

test("a level is the command's sample", () => {
  const distances = [["2x2", 0], ["3x3", 30], ["2x5", [20, 30]], ["4x4", 12], ["4x4", [40, 50]], ["2x8", 15], ["10x10", [15, 20]]];
  const walks = [["3x3", 0], ["3x4", 40], ["4x4", [5, 500]], ["5x5", [30, 30]], ["100x100", [0, 100_000]]];
  for (const [name, levels] of [["distance", distances], ["walk", walks]]) {
    for (const [size, level] of levels) {
      const sample = command("sample", "--seed=5", "--goal=snail", `--size=${size}`, `--${name}=${[level].flat().join("..")}`);
      assert.deepEqual(shuffle({ seed: 5, goal: "snail", size, [name]: level }), sample.stdout.trim().split(/\D/).map(Number));
    }
  }
  assert.deepEqual(shuffle({ distance: null, walk: 0 }), standard(9));
});

test("a board is rows or flat, and the answers are the published ones", () => {
  for (const board of [[[1, 2, 3], [4, 0, 6], [7, 5, 8]], Uint8Array.of(1, 2, 3, 4, 0, 6, 7, 5, 8)]) {
    assert.deepEqual([solve(board), hint(board)], [{ path: "dr", tiles: [5, 8], lower: 2 }, 5]);
  }
  assert.equal(solve([15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2]).path.length, 52);
  assert.equal(solve([4, 1, 2, 5, 0, 3], { goal: [[1, 2, 3], [4, 5, 0]] }).path.length, 5);
  assert.deepEqual([solvable([2, 1, 3, 0]), solve([2, 1, 3, 0]), hint([1, 2, 3, 0])], [false, null, null]);
  assert.equal(solve(replay(standard(10_000), "uul", 100)).path, "rdd");
});

test("a time limit is spent on a far board, by a fake clock, and holds for one call", (context) => {
  let readings = 0;
  context.mock.method(performance, "now", () => readings++);
  const board = shuffle({ size: "6x6", seed: 2 });
  const [first, found] = [solve(board, { effort: 0 }), solve(board, { timeLimit: 3000 })];
  assert.ok(readings >= 3000 && readings < 3300, `${readings}`);
  assert.deepEqual(replay(board, found.path, 6), standard(36));
  assert.ok(found.lower >= first.lower && found.path.length < first.path.length);
  assert.throws(() => solve(board), /time limit/);
  for (const timeLimit of [0, -1, NaN, "5"]) assert.throws(() => solve(board, { timeLimit }), /positive number/);
});

test("following hints reaches the goal", () => {
  for (const side of [4, 7, 12]) {
    const board = shuffle({ size: `${side}x${side}`, seed: 1 });
    let left = 1.1 * solve(board, { effort: 0 }).path.length;
    for (let tile; (tile = hint(board)) !== null; left--) {
      const [from, to] = [board.indexOf(tile), board.indexOf(0)];
      assert.ok(left > 0 && [1, side].includes(Math.abs(from - to)));
      [board[from], board[to]] = [0, tile];
    }
    assert.deepEqual(board, standard(side * side));
  }
});

test("a refusal names its cause", () => {
  const refusals = [
    [() => solve([1, 1, 3, 0]), /tile 1 appears twice and 2 is missing/],
    [() => solve([1, 2, 3, 4]), /no blank/],
    [() => solve([1, 2, 3, 65_536]), /65536 is out of range/],
    [() => solve([1, 2, 3.5, 0]), /3.5 is out of range/],
    [() => solve([1, 2, 3, null]), /write the blank as 0/],
    [() => solve([1, 2, "3", 0]), /not a number/],
    [() => solve("1230"), /not an array/],
    [() => solve([[1, 2], [3]]), /rows differ/],
    [() => solve([1, 2, 3, 4, 5, 0]), /6 cells make no square/],
    [() => solve([[1, 2], [3, 4], [5, 0]], { size: "2x3" }), /expected a 2x3 board, found 3x2/],
    [() => solve([1, 2, 3, 0], { goal: standard(9) }), /4 cells of a 2x2 goal, found 9/],
    [() => solve([1, 2, 3, 0], { goal: "spiral" }), /standard, blank-first or snail/],
    [() => solve([1, 2, 3, 0], { effort: 10 }), /0 to 9/],
    [() => hint([2, 1, 3, 0]), /unsolvable/],
    [() => shuffle({ size: "101x2" }), /at most 100/],
    [() => shuffle({ size: 4 }), /such as "5x5"/],
    [() => shuffle("4x4"), /options are an object/],
    [() => shuffle({ seed: -1 }), /seed/],
    [() => shuffle({ distance: 3, walk: 3 }), /TypeError: .* distance or a walk, not both/],
    ...["5", [5], [1, 2, 3], [1, "2"]].map((walk) => [() => shuffle({ walk }), /TypeError: a walk is a number, or a pair/]),
    ...[-1, 1.5, NaN, [1, 2 ** 32]].map((distance) => [() => shuffle({ distance }), /RangeError: a distance is a whole number/]),
    [() => shuffle({ walk: [5, 4] }), /RangeError: the walk runs from 5 to 4/],
    [() => shuffle({ distance: 32 }), /RangeError: .* distances run from 0 to 31/],
    [() => shuffle({ size: "4x4", distance: 66 }), /RangeError: .* beyond distance 65/],
    [() => shuffle({ size: "5x5", distance: 38 }), /RangeError: .* distances from 0 to 37/],
    [() => shuffle({ size: "3x4", distance: 5 }), /RangeError: 3x4 .* by distance here; give a walk/],
  ];
  for (const [call, cause] of refusals) assert.throws(call, cause);
  const unknown = {
    rows: () => shuffle({ rows: 4 }),
    efort: () => solve([1, 2, 3, 0], { size: "2x2", efort: 1 }),
    effort: () => hint([1, 2, 3, 0], { effort: 1 }),
    seed: () => solvable([1, 2, 3, 0], { seed: 1 }),
  };
  for (const [name, call] of Object.entries(unknown)) assert.throws(call, { name: "TypeError", message: RegExp(`"${name}"`) });
  for (const size of ["5x5", "10x10"]) {
    assert.throws(() => solve(shuffle({ size, seed: 1 })), (error) => /effort/.test(error.message) && error.lower > 60);
  }
});

test("a bundle for Node runs alone, in either format", () => {
  for (const [format, name] of [[undefined, "alone.cjs"], ["esm", "alone.mjs"]]) {
    bundle({ entryPoints: ["game.mjs"], platform: "node", format, outfile: join(scratch, name) });
    assert.equal(inProject("node", join(scratch, name)), inProject("node", "game.mjs"));
  }
});

test("it works in a browser under the documented policy, as it is and bundled", async (context) => {
  const use = (from) => `import { solve } from "${from}"; document.title = solve([1, 2, 3, 4, 0, 6, 7, 5, 8]).path;`;
  writeFileSync(join(project, "plain.js"), use("./node_modules/tilebase/src/index.js"));
  bundle({ stdin: { contents: use("tilebase"), resolveDir: project }, minify: true, outfile: "bundled.js" });
  for (const script of ['type="module" src="plain.js"', 'src="bundled.js"']) {
    const [page, address] = await pageWith(context, script);
    await page.goto(address);
    assert.equal(await page.title(), "dr");
  }
});

const exampleMoves = () => `${solve(shuffle({ size: "10x10", seed: 7 }), { effort: 1 }).tiles.length} moves`;

test("under Node, the example solves in a worker and ends one", () => {
  // A worker that went on would keep the process alive.
  assert.deepEqual(inProject("node", "node_worker.mjs"), `${exampleMoves()}\nAbortError\n`);
});

test("in a browser, the example solves in a worker and ends one", async (context) => {
  bundle({ entryPoints: ["browser_game.js", "browser_worker.js"], format: "esm", outdir: "site" });
  const [page, address] = await pageWith(context, 'type="module" src="site/browser_game.js"');
  const lines = [];
  const done = page.waitForEvent("console", (line) => line.type() === "log" && lines.push(line.text()) === 2);
  await Promise.all([page.goto(address), done]);
  assert.deepEqual(lines, [exampleMoves(), "TimeoutError"]);
  await Promise.all(page.workers().map((worker) => worker.waitForEvent("close")));
});

/** A new tab, and the address of a page that has just one script, under the policy that the docs give for the package. */
async function pageWith(context, script) {
  writeFileSync(join(project, "index.html"), `<script ${script}></script>`);
  const site = await serve(context, project, `default-src 'none'; ${documented(/The package \| `(.*?)`/)}`);
  const page = await browser.newPage();
  context.after(() => page.close());
  return [page, `${site}/index.html`];
}
