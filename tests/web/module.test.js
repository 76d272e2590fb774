import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { allBoards, cells, exported, importModule, inRepository, rawDistances, replay, scratch } from "./support.js";

const standard = await importModule();

const TABLES = [
  { size: "3x3", goal: "standard", goalCells: "123456780" },
  { size: "3x3", goal: "snail", goalCells: "123804765" },
  { size: "2x4", goal: "blank-first", goalCells: "01234567" },
  { size: "3x2", goal: "350142", goalCells: "350142" },
  { size: "2x2", goal: "standard", goalCells: "1230" },
];

for (const table of TABLES) {
  const name = `${table.size} ${table.goal}`;
  const goal = cells(table.goalCells);
  const [rows, columns] = table.size.split("x").map(Number);

  test(`${name}: names its size and goal`, async () => {
    const module = await importModule(table);
    assert.deepEqual([module.rows, module.columns, module.goal], [rows, columns, goal]);
  });

  test(`${name}: every distance is the library's`, async () => {
    const { distance } = await importModule(table);
    const expected = rawDistances(table);
    let rank = 0;
    for (const board of allBoards(goal.length)) {
      if (distance(board) !== expected[rank++]) assert.fail(`wrong distance for ${board}`);
    }
    assert.equal(rank, expected.length);
  });

  test(`${name}: paths are legal, optimal and end at the goal`, async () => {
    const { solve } = await importModule(table);
    const expected = rawDistances(table);
    const stride = goal.length === 9 ? 11 : 1;
    let rank = -1;
    for (const board of allBoards(goal.length)) {
      if (++rank % stride !== 0) continue;
      const path = solve(board);
      assert.equal(path?.length ?? -1, expected[rank]);
      if (path !== null) assert.deepEqual(replay(board, path, columns), goal);
    }
  });
}

test("a ten-cell table holds its known distances", async () => {
  const { histogram, sample, solve, goal } = await importModule({ size: "2x5" });
  assert.deepEqual(histogram().slice(50), [1224, 528, 225, 75, 20, 2]); // OEIS A090036
  const hardest = sample(55);
  assert.equal(solve(hardest).length, 55);
  assert.deepEqual(replay(hardest, solve(hardest), 5), goal);
});

test("the exports are the documented ones", () => {
  const names = ["columns", "distance", "goal", "histogram", "move", "rows", "sample", "solve"];
  assert.deepEqual(Object.keys(standard), names);
  assert.ok(Object.isFrozen(standard.goal));
});

test("solve gives the first path in the order u, d, l, r", () => {
  assert.equal(standard.solve(cells("234150768")), "ullddrurdllurdruldr");
  assert.equal(standard.solve(cells("123456780")), "");
  assert.equal(standard.solve(cells("213456780")), null);
});

test("typed arrays are boards, and no board is changed", () => {
  const board = Object.freeze(cells("123406758"));
  const typed = [Uint8Array, Int32Array, Float64Array].map((type) => type.from(board));
  for (const spelling of [board, ...typed, BigInt64Array.from(board, BigInt)]) {
    assert.equal(standard.distance(spelling), 2);
    assert.equal(standard.solve(spelling), "dr");
    assert.equal(spelling.join(""), "123406758");
  }
});

test("what is not a board is refused with the cause", () => {
  const startingWith = (cell) => [cell, ...cells("23456780")];
  const refusals = [
    [undefined, TypeError, /flat array of 9 numbers/],
    [null, TypeError, /flat array/],
    ["123456780", TypeError, /flat array/],
    [{ length: 9 }, TypeError, /flat array/],
    [new Array(9), TypeError, /index 0 is not a number/],
    [startingWith("1"), TypeError, /index 0 is not a number/],
    [[], RangeError, /9 cells, not 0/],
    [cells("1234567809"), RangeError, /9 cells, not 10/],
    [["123", "456", "780"].map(cells), RangeError, /9 cells, not 3/],
    ...[9, 257, 2 ** 32 + 1, -1, 1.5, NaN, Infinity].map((cell) => [
      startingWith(cell), RangeError, new RegExp(`no tile ${cell}: cells run from 0 to 8`),
    ]),
    [cells("123455780"), RangeError, /^tile 5 appears twice and 6 is missing$/],
    [cells("123456788"), RangeError, /^tile 8 appears twice and the blank is missing$/],
    [cells("000000000"), RangeError, /^the blank appears 9 times and 1 is missing$/],
  ];
  for (const [input, { name }, message] of refusals) {
    assert.throws(() => standard.distance(input), { name, message });
    assert.throws(() => standard.solve(input), { name, message });
    assert.throws(() => standard.move(input, "u"), { name, message });
  }
});

test("move slides the blank, and stops at the edges", async () => {
  const { move } = await importModule({ size: "2x3" });
  for (const board of allBoards(6)) {
    for (const letter of "udlr") assert.deepEqual(move(board, letter), replay(board, letter, 3));
  }
  for (const letter of ["", "U", "ud", undefined]) {
    assert.throws(() => move(cells("123450"), letter), /one of u, d, l and r/);
  }
});

test("sample gives each board at a distance an equal share", (t) => {
  const draws = [0, 0.249, 0.25, 0.499, 0.5, 0.749, 0.75, 0.999];
  t.mock.method(Math, "random", () => draws.shift());
  const boards = Array.from({ length: 8 }, () => standard.sample(2).join(""));
  const atTwo = ["120453786", "123405786", "123406758", "123456078"];
  assert.deepEqual(boards, atTwo.flatMap((board) => [board, board]));
});

test("sample says which distances are possible", () => {
  for (const moves of [-1, 32, 1.5, "2", undefined]) {
    assert.throws(() => standard.sample(moves), { name: "RangeError", message: /from 0 to 31/ });
  }
});

test("solve throws, and does not loop, on a table that is not exact", async () => {
  const source = readFileSync(exported("js", { size: "2x2" }), "utf8");
  for (const everyDistance of [0, 3]) {
    const distances = String.fromCharCode(63 + everyDistance).repeat(24);
    const damaged = source.replace(/"distances":\s*"[^"]*"/, `"distances":"${distances}"`);
    const { solve } = await import(`data:text/javascript,${encodeURIComponent(damaged)}`);
    assert.throws(() => solve(cells("1203")), /the table is not exact at 1 2 0 3/);
  }
});

test("the example runs beside an export", () => {
  const example = join(scratch, "node.mjs");
  copyFileSync(inRepository("examples/node.mjs"), example);
  copyFileSync(exported("js"), join(scratch, "tilebase.mjs"));
  assert.equal(execFileSync(process.execPath, [example], { encoding: "utf8" }), "2 dr\n");
});
