// The page on the engine, as `js/` builds it.
import assert from "node:assert/strict";
import { ENGINE_PAGE as file, PHONE, button, count, follow, movesLeft, movesMade, pageTest, says } from "./browser.js";
import { outOfView, shownBoard, tile, type, typingError, verdict } from "./browser.js";
import { command, documented } from "./support.js";

const ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
const HARDEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

const counts = (page, certainty) => page.locator("#certainty").getByText(certainty).waitFor({ timeout: 120_000 });
const isSearching = (page) => page.getByText("searching…").isVisible();
const sample = (size) => command("sample", "--size", size, "--seed", "1").stdout.trim();
const flat = (board) => board.replaceAll("/", " ");

async function shuffle(page, side) {
  await page.getByLabel("Shuffle a size").selectOption(String(side));
  await button(page, "Shuffle").click();
}

pageTest("3x3 and 4x4 have exact counts, and each move is judged", { file }, async (page) => {
  await type(page, "123406758");
  await page.getByText("The shortest solution takes 2 moves.").waitFor();
  await tile(page, 2).click();
  await page.getByText("Tile 2 down was a step back: 3 moves left.").waitFor();
  await type(page, ROSETTA);
  await counts(page, "exactly");
  assert.equal(await movesLeft(page), "52");
  await type(page, "2 1 3/4 5 6/7 8 0");
  await page.getByText("Unsolvable").waitFor();
});

pageTest("every board of up to 16 cells becomes exact", { file }, async (page) => {
  for (const size of ["2x6", "3x5", "2x8"]) {
    const board = sample(size);
    await type(page, board);
    await counts(page, "exactly");
    assert.equal(await movesLeft(page), command("query", board).stdout.trim());
  }
});

pageTest("every size shuffles, fits a phone, and says that its count is a bound", { file, ...PHONE }, async (page) => {
  for (const side of [5, 6, 7, 8, 9, 10]) {
    await shuffle(page, side);
    await counts(page, "at most");
    assert.equal(new Set((await shownBoard(page)).split(" ")).size, side * side);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= PHONE.viewport.width);
  }
});

pageTest("hints bring the count down to the goal", { file }, async (page) => {
  await type(page, sample("5x5"));
  await counts(page, "at most");
  const left = await page.evaluate(() => {
    const seen = [];
    for (let moves; (moves = Number(document.getElementById("moves-left").textContent)) > 0 && seen.length < 500; ) {
      seen.push(moves);
      document.getElementById("hint").click();
      document.querySelector(".hinted").click();
    }
    return seen;
  });
  assert.deepEqual(left, left.map((_, made) => left[0] - made));
  assert.match(await verdict(page), /^Solved in \d+ moves/);
});

pageTest("the board plays on during a long search, which a new board outdates", { file }, async (page) => {
  await type(page, HARDEST);
  await page.locator("#moves-left").getByText(/\d/).waitFor();
  await page.keyboard.press("ArrowLeft");
  assert.match(await shownBoard(page), /^12 0 9 13 /);
  await type(page, "867254301");
  await says(page, "takes 31 moves");
});

pageTest("a link, a reload and Undo carry the size", { file }, async (page) => {
  await follow(page, ROSETTA);
  await tile(page, 10).click();
  await shuffle(page, 10);
  const large = await shownBoard(page);
  await page.reload();
  assert.equal(await shownBoard(page), large);
  await button(page, "Undo").click();
  assert.equal(await shownBoard(page), "15 14 1 6 9 11 4 12 10 0 7 3 13 8 5 2");
  assert.equal(await page.getByRole("link").getAttribute("href"), `#${ROSETTA.replaceAll(" ", ",")}`);
});

pageTest("Undo brings back a typed 10x10, and Redo the board after it", { file }, async (page) => {
  await type(page, sample("10x10"));
  await type(page, ROSETTA);
  await button(page, "Undo").click();
  assert.equal(await shownBoard(page), flat(sample("10x10")));
  await button(page, "Redo").click();
  assert.equal(await shownBoard(page), flat(ROSETTA));
});

pageTest("a press slides three tiles of a 4x4", { file }, async (page) => {
  await type(page, "6,9,2,10/12,15,11,13/0,3,4,8/1,14,7,5");
  await tile(page, 8).click();
  assert.equal(await shownBoard(page), "6 9 2 10 12 15 11 13 3 4 8 0 1 14 7 5");
  assert.equal(await movesMade(page), "3 moves made");
  await says(page, "Tiles 3, 4 and 8 left");
});

pageTest("lines are rows, and a mistyped board gets its true cause", { file }, async (page) => {
  await type(page, "1 2 3 4\n5 6 7 8\n9 10 0 11\n");
  assert.equal(await page.getByRole("link").getAttribute("href"), "#1,2,3,4/5,6,7,8/9,10,0,11");
  assert.match(await page.locator("#typed-help").textContent(), /^Up to 10×10/);

  const tooLarge = "is too large: this page plays up to 10x10";
  const noSquare = "cells make no square; for another shape, part the rows with /";
  const causes = [
    ["1 2 3 4/5 6 7 8/9 1011 12/13 14 15 0", "row 1 has 4 cells, but row 3 has 3"],
    ["1 2 3\n5 6 7 8\n9 10 11 0", "row 2 has 4 cells, but row 1 has 3"],
    ["array([[1, 2, 3, 4], [5, 6, 7, 8], [9, 0]], dtype=int8)", "row 1 has 4 cells, but row 3 has 2"],
    ["123/456/70", "row 1 has 3 cells, but row 3 has 2"],
    ["1 2 3 4 5 6 7 8 9 1011 12 13 14 15 0", `15 ${noSquare}`],
    ["1 2 3 4 5 6 7 8 9 10 11 0", `12 ${noSquare}`],
    ["1 2 3 4/5 6 7 8/9 1011 11 12/13 14 15 0", "tile 1011 is out of range: 4x4 has tiles 1 to 15 and a blank"],
    ["1 2 3 4 5 6 7 80 0", "tile 80 is out of range: 3x3 has tiles 1 to 8 and a blank"],
    [ROSETTA.replace("14", "15"), "tile 15 appears twice and 14 is missing"],
    ["1 2 3/4 o 6/7 5", "unexpected 'o' where a tile or the blank should be"],
    [sample("11x11"), `11x11 ${tooLarge}`],
    [sample("50x50"), `it ${tooLarge}`],
    [" ", "the board is missing"],
  ];
  for (const [text, cause] of causes) {
    await type(page, text);
    assert.equal(await typingError(page), `Not a board: ${cause}.`);
  }
});

pageTest("long, thin boards are legible on a phone, either way up", { file, ...PHONE }, async (page) => {
  for (const [width, height] of [[320, 568], [568, 320]]) {
    await page.setViewportSize({ width, height });
    for (const size of ["2x10", "10x2"]) {
      await type(page, sample(size));
      assert.equal(await shownBoard(page), flat(sample(size)));
      const fonts = await page.locator(".tile span, #goal, #goal span").evaluateAll((all) => all.map((it) => getComputedStyle(it).fontSize));
      assert.ok(Math.min(...fonts.map(parseFloat)) >= 12, `${size} at ${width}x${height}: ${fonts}`);
      const box = await page.locator("#board").boundingBox();
      assert.ok(Math.min(box.width, box.height) >= 88);
      assert.deepEqual(await outOfView(page, "#board", "#moves-left", "#hint"), []);
    }
  }
});

// A worker that the test plays, so that it decides when each plan comes.
const scripted = {
  file,
  setUp: () => {
    window.Worker = class {
      postMessage() {
        window.searcher = this;
      }
      terminate() {}
    };
  },
};
const offer = (page, path, lower, goesOn) => page.evaluate((data) => window.searcher.onmessage({ data }), { plan: { path, lower }, goesOn });
/** For 123406758, whose shortest is "dr". Three rounds of a square change nothing. */
const DETOUR = "lurdlurdlurddr";

pageTest("a search shows while it runs, and its better plan leaves a hint as it is", scripted, async (page) => {
  await follow(page, "123406758");
  await page.keyboard.press("h");
  await offer(page, DETOUR, 2, true);
  assert.deepEqual([await count(page), await isSearching(page)], ["at most 14 moves left", true]);
  assert.equal(await verdict(page), "Slide tile 4 right.");
  await offer(page, "dr", 2, false);
  assert.deepEqual([await count(page), await isSearching(page)], ["exactly 2 moves left", false]);
  assert.deepEqual([await verdict(page), await page.locator(".hinted").textContent()], ["Slide tile 4 right.", "4"]);
  await tile(page, 5).click();
  assert.equal(await page.locator(".hinted").count(), 0);
});

pageTest("an exact count stays, by whatever way its board comes back", scripted, async (page) => {
  await follow(page, "123406758");
  await offer(page, "dr", 2, false);
  const ways = {
    Restart: () => button(page, "Restart").click(),
    Undo: () => button(page, "Undo").click(),
    "a move back": () => tile(page, 2).click(),
    typing: () => type(page, "123406758"),
    "a reload and Undo": () => page.reload().then(() => button(page, "Undo").click()),
  };
  for (const [name, goBack] of Object.entries(ways)) {
    await tile(page, 2).click();
    assert.equal(await count(page), "at most 3 moves left");
    await goBack();
    assert.deepEqual([await count(page), await isSearching(page)], ["exactly 2 moves left", false], name);
  }
});

pageTest("a longer plan is not taken after a reload, and a shorter one serves the start too", scripted, async (page) => {
  await follow(page, "123406758");
  await offer(page, DETOUR, 0, false);
  await page.reload();
  await offer(page, `lurdlurdlurd${DETOUR}`, 0, false);
  assert.equal(await count(page), "at most 14 moves left");
  await tile(page, 5).click();
  await offer(page, "r", 1, false);
  await button(page, "Restart").click();
  assert.equal(await count(page), "at most 2 moves left");
});

pageTest("a search that fails says so, and the next move starts another", scripted, async (page) => {
  await follow(page, "123406758");
  await page.evaluate(() => window.searcher.onerror(new ErrorEvent("error", { message: "out of memory" })));
  assert.deepEqual([await verdict(page), await isSearching(page)], ["The search failed: out of memory", false]);
  await tile(page, 5).click();
  await offer(page, "r", 1, false);
  assert.equal(await verdict(page), "Tile 5 up: 1 move left.");
});

const POLICY = documented(/`puzzle.html` \| `(.*?)`/);
const noWorker = {
  "a policy that forbids it": { policy: POLICY.replace("blob:", "'self'") },
  "a browser that throws": { setUp: () => (window.Worker = undefined) },
};
for (const [name, options] of Object.entries(noWorker)) {
  pageTest(`with no worker, for ${name}, the page says so and still plays`, { file, ...options }, async (page) => {
    await type(page, "123406758");
    await says(page, "worker can't start");
    assert.deepEqual([await movesLeft(page), await isSearching(page), await button(page, "Hint").isDisabled()], ["?", false, true]);
    await tile(page, 5).click();
    await tile(page, 8).click();
    assert.match(await verdict(page), /^Solved in 2 moves/);
  });
}

pageTest("with no WebAssembly, the page says so", { file, policy: POLICY.replace(" 'wasm-unsafe-eval'", "") }, async (page) => {
  assert.match(await verdict(page), /needs WebAssembly/);
});
