// The page on the engine, as `js/` builds it.
import assert from "node:assert/strict";
import { PHONE, button, follow, movesLeft, pageTest, shownBoard, tile, type, typingError, verdict } from "./browser.js";
import { command, inRepository } from "./support.js";

const file = inRepository("js/dist/puzzle.html");
const ROSETTA = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
const HARDEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

const counts = (page, certainty) => page.locator("#certainty").getByText(certainty).waitFor({ timeout: 120_000 });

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
    const board = command("sample", "--size", size, "--seed", "1").stdout.trim();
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
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }
});

pageTest("hints bring the count down to the goal", { file }, async (page) => {
  await shuffle(page, 5);
  await counts(page, "at most");
  const left = await page.evaluate(() => {
    const seen = [];
    for (let count; (count = Number(document.getElementById("moves-left").textContent)) > 0 && seen.length < 500; ) {
      seen.push(count);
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
  await counts(page, "at most");
  await page.keyboard.press("ArrowLeft");
  assert.match(await shownBoard(page), /^12 0 9 13 /);
  await type(page, "867254301");
  await page.getByText("takes 31 moves").waitFor();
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

pageTest("a mistyped board gets the engine's cause", { file }, async (page) => {
  const eleven = Array.from({ length: 121 }, (_, cell) => cell).join(" ");
  for (const [text, cause] of [[ROSETTA.replace("14", "15"), /tile 15 appears twice and 14 is missing/], [eleven, /11x11/]]) {
    await type(page, text);
    assert.match(await typingError(page), cause);
  }
});
