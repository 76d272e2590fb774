import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { allBoards, exported, rawDistances } from "./support.js";

const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(path, "put chromium on PATH, or set CHROMIUM to a browser's path");
  return path;
}

/** A test on a page opened from disk. It fails too if the page throws or requests anything. */
function pageTest(name, { table, ...device }, body) {
  test(name, async (t) => {
    const url = pathToFileURL(exported("html", table)).href;
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...device });
    t.after(() => page.close());
    const requests = [];
    const errors = [];
    page.on("request", (request) => requests.push(request.url()));
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(url);
    await body(page);
    assert.deepEqual(errors, []);
    assert.deepEqual(requests.filter((address) => !address.startsWith("blob:")), [url]);
  });
}

const button = (page, name) => page.getByRole("button", { name });
const tile = (page, number) => button(page, `Tile ${number},`);
const verdict = (page) => page.getByRole("status").textContent();
const typingError = (page) => page.locator("#typed-error").textContent();
const movesLeft = (page) => page.locator("#moves-left").textContent();

async function type(page, text) {
  await page.getByLabel("Type a board").fill(text);
  await page.keyboard.press("Enter");
}

/** The board as a player sees it, read from where the tiles are drawn. */
function shownBoard(page) {
  return page.locator("#board").evaluate((board) => {
    const frame = board.getBoundingClientRect();
    const digits = Array(board.children.length + 1).fill("0");
    for (const piece of board.children) {
      const { x, y, width } = piece.getBoundingClientRect();
      const inCells = (pixels) => Math.round(pixels / width);
      digits[inCells(y - frame.y) * inCells(frame.width) + inCells(x - frame.x)] = piece.textContent;
    }
    return digits.join("");
  });
}

async function stopTheClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}

test("the 3x3 page is under 600 KB", () => {
  assert.ok(statSync(exported("html")).size < 600_000);
});

pageTest("the page's script has the library's distance for every board", {}, async (page) => {
  const answers = await page.evaluate(async (boards) => {
    // An inline module can't be imported, but a copy of its text can.
    const script = new Blob([document.querySelector("script").text], { type: "text/javascript" });
    const { distance } = await import(URL.createObjectURL(script));
    return boards.split(" ").map((board) => distance([...board].map(Number))).join(" ");
  }, Array.from(allBoards(9), (board) => board.join("")).join(" "));
  assert.deepEqual(Int8Array.from(answers.split(" ")), rawDistances());
});

pageTest("clicks slide tiles, and each move is judged", {}, async (page) => {
  await type(page, "123406758");
  await tile(page, 2).click();
  assert.equal(await shownBoard(page), "103426758");
  assert.equal(await movesLeft(page), "3");
  assert.equal(await verdict(page), "Tile 2 down was a step back: 3 moves left.");

  await tile(page, 8).click({ force: true });
  assert.equal(await shownBoard(page), "103426758");
  assert.equal(await verdict(page), "Tile 8 is not next to the gap.");

  await tile(page, 2).click();
  assert.equal(await verdict(page), "Tile 2 up helped: 2 moves left.");
  await tile(page, 5).click();
  await tile(page, 8).click();
  assert.equal(await verdict(page), "Solved in 4 moves. It can be done in 2.");

  await button(page, "Restart").click();
  assert.equal(await shownBoard(page), "123406758");
});

pageTest("arrow keys slide tiles, except at an edge or in a field", {}, async (page) => {
  await type(page, "123406758");
  const steps = [
    ["ArrowDown", "103426758"],
    ["ArrowDown", "103426758"],
    ["ArrowRight", "013426758"],
    ["ArrowUp", "413026758"],
    ["ArrowLeft", "413206758"],
  ];
  for (const [key, board] of steps) {
    await page.keyboard.press(key);
    assert.equal(await shownBoard(page), board);
  }
  await page.getByLabel("Type a board").press("ArrowLeft");
  await page.getByRole("slider").press("ArrowLeft");
  assert.equal(await shownBoard(page), "413206758");
});

pageTest("taps and swipes slide tiles", PHONE, async (page) => {
  await type(page, "123406758");
  await tile(page, 5).tap();
  assert.equal(await shownBoard(page), "123456708");

  const { x, y, width } = await tile(page, 8).boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (phase, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type: phase, touchPoints });
  await touch("touchStart", { x: x + width / 2, y: y + width / 2 });
  await touch("touchMove", { x: x - width / 2, y: y + width / 2 });
  await touch("touchEnd");
  assert.equal(await shownBoard(page), "123456780");
});

pageTest("hints lead to the goal in the fewest moves", {}, async (page) => {
  await type(page, "123406758");
  for (const hint of ["Slide tile 5 up.", "Slide tile 8 left."]) {
    await button(page, "Hint").click();
    assert.equal(await verdict(page), hint);
    await page.locator(".hinted").click();
  }
  assert.equal(await verdict(page), "Solved in 2 moves, the fewest possible.");
  assert.ok(await button(page, "Hint").isDisabled());
});

pageTest("the solution can be watched, stopped and resumed", {}, async (page) => {
  await stopTheClock(page);
  await type(page, "647850321");
  await button(page, "Watch solution").click();
  await page.clock.runFor(1000);
  await button(page, "Stop").click();
  await page.clock.runFor(5000);
  assert.equal(await movesLeft(page), "28");

  await button(page, "Watch solution").click();
  await page.clock.runFor(20_000);
  assert.equal(await shownBoard(page), "123456780");
  assert.equal(await verdict(page), "Solved in 31 moves, the fewest possible.");
  assert.equal(await button(page, "Stop").count(), 0);
});

pageTest("a key or a new board ends the watching", {}, async (page) => {
  await stopTheClock(page);
  await type(page, "647850321");
  for (const interrupt of [() => page.keyboard.press("ArrowRight"), () => button(page, "Shuffle").click()]) {
    await button(page, "Watch solution").click();
    await interrupt();
    const board = await shownBoard(page);
    await page.clock.runFor(5000);
    assert.equal(await shownBoard(page), board);
  }
});

pageTest("a shuffle lands at the chosen distance", {}, async (page) => {
  await page.getByRole("slider").press("End");
  assert.equal(await page.getByRole("slider").getAttribute("aria-valuetext"), "31 moves, 2 boards");
  await button(page, "Shuffle").click();
  assert.equal(await movesLeft(page), "31");
  assert.match(await shownBoard(page), /^(647850321|867254301)$/);
});

pageTest("a board can be typed in the usual spellings", {}, async (page) => {
  const spellings = [
    "1 2 3 4 0 6 7 5 8",
    "1 2 3 / 4 _ 6 / 7 5 8",
    "123/4x6/758",
    "1;2;3;4;-1;6;7;5;8",
    "[[1, 2, 3], [4, null, 6], [7, 5, 8]]",
    "１２３４０６７５８",
  ];
  for (const spelling of spellings) {
    await type(page, "123456780");
    await type(page, spelling);
    assert.equal(await shownBoard(page), "123406758", spelling);
  }
});

pageTest("a bad board is refused with the cause, and stays text", {}, async (page) => {
  await type(page, "123406758");
  const refusals = [
    ["", "a 3x3 board has 9 cells, not 0"],
    ["12345678", "a 3x3 board has 9 cells, not 8"],
    ["12 3 4 5 6 7 8 0", "a 3x3 board has 9 cells, not 8"],
    ["123455780", "tile 5 appears twice and 6 is missing"],
    ["257 2 3 4 5 6 7 8 0", "there is no tile 257: cells run from 0 to 8"],
    ["1 2 / 3 4 5 6 / 7 8 0", "each row has 3 cells"],
    ["<marquee>hi", "“<marquee>hi” is neither a tile nor the gap"],
  ];
  for (const [text, cause] of refusals) {
    await type(page, text);
    assert.equal(await typingError(page), `Not a board: ${cause}.`);
    assert.equal(await shownBoard(page), "123406758");
  }
  assert.equal(await page.locator("marquee").count(), 0);
  await type(page, "123456780");
  assert.equal(await typingError(page), "");
});

pageTest("an unsolvable board is explained", {}, async (page) => {
  await type(page, "213406758");
  assert.equal(await movesLeft(page), "∞");
  assert.match(await verdict(page), /^Unsolvable: .*parity.* tiles 1 and 2 swapped.* 2 moves from the goal\.$/);
  assert.ok(await button(page, "Watch solution").isDisabled());
  await page.keyboard.press("ArrowUp");
  assert.equal(await shownBoard(page), "213456708");
  assert.match(await verdict(page), /^Unsolvable/);
});

pageTest("a screen reader gets the goal, the board and each tile", { table: { goal: "snail" } }, async (page) => {
  await type(page, "123840765");
  const goal = page.getByRole("img", { name: "Row 1: 1, 2, 3. Row 2: 8, gap, 4. Row 3: 7, 6, 5." });
  assert.equal(await goal.textContent(), "12384765");
  assert.match(await page.locator("#position").textContent(), /Row 2: 8, 4, gap\./);
  await button(page, "Tile 4, row 2, column 2, slides right").press("Enter");
  assert.equal(await verdict(page), "Solved in 1 move, the fewest possible.");
  assert.match(await page.locator(":focus").getAttribute("aria-label"), /^Tile 4, row 2, column 3/);
});

for (const size of ["2x5", "5x2"]) {
  pageTest(`a ${size} board fits a phone and plays`, { table: { size }, ...PHONE }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await type(page, "1234567809");
    assert.equal(await shownBoard(page), "1234567809");
    await tile(page, 9).tap();
    assert.equal(await movesLeft(page), "0");
  });
}

pageTest("the page follows the colour scheme and the wish for less motion", {}, async (page) => {
  const style = (locator, name) => locator.evaluate((element, key) => getComputedStyle(element)[key], name);
  const redOfBackground = async () => Number((await style(page.locator("body"), "backgroundColor")).match(/\d+/)[0]);
  assert.ok((await redOfBackground()) > 200);
  assert.equal(await style(tile(page, 1), "transitionDuration"), "0s");

  await page.emulateMedia({ colorScheme: "dark", reducedMotion: "no-preference" });
  assert.ok((await redOfBackground()) < 50);
  assert.notEqual(await style(tile(page, 1), "transitionDuration"), "0s");
});
