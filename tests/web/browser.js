// A real browser, and what a player does in it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { exported } from "./support.js";

export const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

export const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const path = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(path, "put chromium on PATH, or set CHROMIUM to a browser's path");
  return path;
}

/** A test on a page opened from disk. It fails too if the page throws or requests anything. */
export function pageTest(name, { table, file, ...device }, body) {
  test(name, async (t) => {
    const url = pathToFileURL(file ?? exported("html", table)).href;
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...device });
    t.after(() => page.close());
    const requests = [];
    const errors = [];
    page.on("request", (request) => requests.push(request.url().split("#")[0]));
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(url);
    await body(page);
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.filter((address) => !address.startsWith("blob:"))), new Set([url]));
  });
}

export const button = (page, name) => page.getByRole("button", { name });
export const tile = (page, number) => button(page, `Tile ${number},`);
export const verdict = (page) => page.getByRole("status").textContent();
export const typingError = (page) => page.locator("#typed-error").textContent();
export const movesLeft = (page) => page.locator("#moves-left").textContent();

export async function type(page, text) {
  await page.getByLabel("Type a board").fill(text);
  await page.keyboard.press("Enter");
}

/** The board as a player sees it, read from where the tiles are drawn. */
export function shownBoard(page) {
  return page.locator("#board").evaluate((board) => {
    const frame = board.getBoundingClientRect();
    const digits = Array(board.children.length + 1).fill("0");
    for (const piece of board.children) {
      const { x, y, width } = piece.getBoundingClientRect();
      const inCells = (pixels) => Math.round(pixels / width);
      digits[inCells(y - frame.y) * inCells(frame.width) + inCells(x - frame.x)] = piece.textContent;
    }
    return digits.join(digits.length > 10 ? " " : "");
  });
}

/** Drags from the middle of a tile, by a number of cells: with a finger if the page has a touch screen. */
export async function drag(page, number, right, down) {
  const { x, y, width } = await tile(page, number).boundingBox();
  const from = { x: x + width / 2, y: y + width / 2 };
  const to = { x: from.x + right * width, y: from.y + down * width };
  if (await page.evaluate(() => navigator.maxTouchPoints > 0)) {
    const screen = await page.context().newCDPSession(page);
    const touch = (phase, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type: phase, touchPoints });
    await touch("touchStart", from);
    await touch("touchMove", to);
    await touch("touchEnd");
  } else {
    await page.mouse.move(from.x, from.y);
    await page.mouse.down();
    await page.mouse.move(to.x, to.y, { steps: 3 });
    await page.mouse.up();
  }
}

/** Opens the page afresh, as a link does. */
export async function follow(page, fragment) {
  const address = page.url().split("#")[0];
  await page.goto("about:blank");
  await page.goto(`${address}#${fragment}`);
}

export async function stopTheClock(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
}
