// What a player does alike on the table's page and on the engine's.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ENGINE_PAGE, browser, button, count, drag, hold, movesMade, pageTest, says, shownBoard } from "./browser.js";
import { tile, type, verdict } from "./browser.js";
import { documented, exported, scratch, serve } from "./support.js";

const PAGES = [
  ["table", exported("html"), documented(/--as html` \| `(.*?)`/)],
  ["engine", ENGINE_PAGE, documented(/`puzzle.html` \| `(.*?)`/)],
];

async function pressAll(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

for (const [name, file, policy] of PAGES) {
  const onPage = (title, body) => pageTest(`${name}: ${title}`, { file }, body);

  pageTest(`${name}: it works under the documented policy`, { file, policy: `default-src 'none'; ${policy}` }, async (page) => {
    await type(page, "867254301");
    await says(page, "takes 31 moves");
    assert.deepEqual([await count(page), await shownBoard(page)], ["exactly 31 moves left", "867254301"]);
  });

  onPage("a press or a drag slides a whole line, with a move for each tile", async (page) => {
    await type(page, "123456078");
    await says(page, "takes 2 moves");
    assert.equal(await movesMade(page), "0 moves made");
    await drag(page, 1, 0, -0.4);
    assert.equal(await verdict(page), "Tile 1 can't go up.");
    await drag(page, 1, 0, 0.4);
    await says(page, "Tiles 4 and 1 down was a step back: 4 moves left.");
    assert.deepEqual([await shownBoard(page), await movesMade(page)], ["023156478", "2 moves made"]);
    await button(page, "Undo").click();
    assert.deepEqual([await shownBoard(page), await movesMade(page)], ["123456078", "0 moves made"]);
    await tile(page, 8).click();
    assert.equal(await verdict(page), "Solved in 2 moves, the fewest possible.");
  });

  onPage("a held key stops at either end of a game, and Redo undoes Undo", async (page) => {
    await type(page, "867254301");
    await pressAll(page, "ArrowDown");
    await type(page, "123406758");
    await pressAll(page, "ArrowDown", "ArrowRight", "ArrowUp");
    const steps = [
      [() => hold(page, "Control", "z"), "123406758"],
      [() => pressAll(page, "Control+z"), "867204351"],
      [() => hold(page, "Control", "z"), "867254301"],
      [() => page.reload(), "867254301"],
      [() => hold(page, "Control", "y"), "867204351"],
      [() => pressAll(page, "Control+Shift+Z"), "123406758"],
      [() => hold(page, "Control", "y"), "413026758"],
      [() => button(page, "Undo").focus().then(() => hold(page, "Enter")), "013426758"],
      [() => button(page, "Redo").click(), "413026758"],
    ];
    for (const [step, board] of steps) {
      await step();
      assert.equal(await shownBoard(page), board, String(step));
    }
    assert.deepEqual([await movesMade(page), await button(page, "Redo").isDisabled()], ["3 moves made", true]);
  });

  onPage("a game that awaits Redo outlives a move and a new board", async (page) => {
    await type(page, "867254301");
    await type(page, "123406758");
    await pressAll(page, "Control+z", "ArrowDown");
    assert.ok(await button(page, "Redo").isEnabled());
    await type(page, "123456708");
    for (const board of ["867204351", "867254301", "123406758"]) {
      await pressAll(page, "Control+z");
      assert.equal(await shownBoard(page), board);
    }
  });

  onPage("H gives a hint, which stays until a move", async (page) => {
    await type(page, "123456708");
    await pressAll(page, "h");
    await says(page, "Slide tile 8 left.");
    await pressAll(page, "ArrowUp");
    await tile(page, 1).click({ force: true });
    await type(page, "12");
    assert.equal(await page.locator(".hinted").textContent(), "8");
    await tile(page, 7).click();
    assert.equal(await page.locator(".hinted").count(), 0);
  });

  onPage("the board is one stop for Tab", async (page) => {
    await type(page, "123406758");
    const focused = () => page.evaluate(() => document.activeElement.id);
    await pressAll(page, "Tab");
    assert.equal(await focused(), "hint");
    await pressAll(page, "Shift+Tab");
    assert.equal(await focused(), "board");
  });

  test(`${name}: in a frame, loading does not scroll the page around it`, async (context) => {
    copyFileSync(file, join(scratch, "framed.html"));
    const frames = ["", "#867254301"].map((link) => `<iframe src="framed.html${link}" width="400" height="600"></iframe>`);
    writeFileSync(join(scratch, "article.html"), `<div style="height: 3000px"></div>${frames.join("")}`);
    const page = await browser.newPage();
    context.after(() => page.close());
    await page.goto(`${await serve(context, scratch)}/article.html`);
    for (const frame of await page.locator("iframe").all()) await says(frame.contentFrame(), "The shortest solution");
    assert.equal(await page.evaluate(() => scrollY), 0);
  });
}

pageTest("any number of shuffles leave a played game within Undo's reach", {}, async (page) => {
  await type(page, "123406758");
  await pressAll(page, "ArrowDown");
  for (const [id, times] of [["by-distance", 120], ["undo", 100]]) {
    await page.locator(`#${id}, #${id} button`).last().evaluate((it, presses) => Array.from({ length: presses }, () => it.click()), times);
  }
  assert.deepEqual([await shownBoard(page), await movesMade(page)], ["103426758", "1 move made"]);
});
