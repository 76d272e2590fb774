// A real browser, which is Chromium unless TILEBASE_BROWSER is firefox, and what a player does in it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";
import { exported, inRepository, serve } from "./support.js";

export const IS_FIREFOX = process.env.TILEBASE_BROWSER === "firefox";
export const ENGINE_PAGE = inRepository("js/dist/puzzle.html");
/** Playwright drives a stock Firefox by WebDriver BiDi, where it has no touch screen. */
export const PHONE = { viewport: { width: 320, height: 640 }, isMobile: !IS_FIREFOX, hasTouch: !IS_FIREFOX };
export const POINTERS = IS_FIREFOX ? [["mouse", {}]] : [["mouse", {}], ["finger", PHONE]];

export const browser = await (IS_FIREFOX ? launchFirefox() : launchChromium());
after(() => browser.close());

function launchChromium() {
  return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

function launchFirefox() {
  const firefoxUserPrefs = { "ui.prefersReducedMotion": 1 };
  return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr"), firefoxUserPrefs });
}

function find(variable, program) {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const path = process.env[variable] ?? candidates.find(existsSync);
  assert.ok(path, `put ${program} on PATH, or set ${variable} to the browser's path`);
  return path;
}

/**
 * A test on a page that is opened from disk, or served under a `policy`. `setUp` runs in the page before its own script.
 * The test fails too if the page throws or requests anything.
 */
export function pageTest(name, { table, file, policy, setUp, ...device }, body) {
  test(name, async (t) => {
    const path = file ?? exported("html", table);
    const url = policy ? `${await serve(t, dirname(path), policy)}/${basename(path)}` : pathToFileURL(path).href;
    const page = await browser.newPage({ reducedMotion: "reduce", ...device });
    t.after(() => page.close());
    const requests = [];
    const errors = [];
    page.on("request", (request) => requests.push(request.url().split("#")[0]));
    // Firefox counts what a policy blocks as an error, even if the page copes.
    page.on("pageerror", (error) => error.name === "Content-Security-Policy" || errors.push(error));
    if (setUp) await page.addInitScript(setUp);
    await page.goto(url);
    await body(page);
    assert.deepEqual(errors, []);
    assert.deepEqual(requests.filter((address) => address !== url && !/^(blob|data|about):/.test(address)), []);
  });
}

export const button = (page, name) => page.getByRole("button", { name });
export const tile = (page, number) => button(page, `Tile ${number},`);
export const verdict = (page) => page.getByRole("status").textContent();
export const typingError = (page) => page.locator("#typed-error").textContent();
export const movesLeft = (page) => page.locator("#moves-left").textContent();
export const movesMade = (page) => page.locator("#moves-made").textContent();
export const count = (page) => page.locator(".count").textContent();
/** Waits for a message, which on the engine's page may come later. */
export const says = (page, text) => page.getByRole("status").getByText(text).waitFor();

export async function type(page, text) {
  // As `fill` does, but in one message: each is slow in Firefox.
  await page.evaluate((value) => {
    const field = Object.assign(document.getElementById("typed"), { value });
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }, text);
  await page.keyboard.press("Enter");
}

/** The board as a player sees it, read from where the tiles are drawn. */
export function shownBoard(page) {
  return page.evaluate(() => {
    const board = document.getElementById("board");
    const frame = board.getBoundingClientRect();
    const digits = Array(board.children.length + 1).fill("0");
    for (const piece of board.children) {
      const { x, y, width, height } = piece.getBoundingClientRect();
      const inCells = (pixels) => Math.round(pixels / width);
      digits[Math.round((y - frame.y) / height) * inCells(frame.width) + inCells(x - frame.x)] = piece.textContent;
    }
    return digits.join(digits.length > 10 ? " " : "");
  });
}

/** Those of the selectors whose element is not wholly on the screen. */
export function outOfView(page, ...selectors) {
  return page.evaluate((all) => all.filter((selector) => {
    const { left, top, right, bottom } = document.querySelector(selector).getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
  }), selectors);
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

/** Holds the last of the keys down until it has repeated ten times. */
export async function hold(page, ...keys) {
  for (const key of [...keys, ...Array(10).fill(keys.at(-1))]) await page.keyboard.down(key);
  for (const key of keys.reverse()) await page.keyboard.up(key);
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
