// A sheet as a browser prints it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { browser } from "./browser.js";
import { command, scratch } from "./support.js";

const POINTS_A_MM = 72 / 25.4;

for (const format of ["A4", "Letter"]) {
  test(`an answer key on ${format} has every board whole, legible and clear of the edges`, async () => {
    const [svg, pdf] = ["key.svg", "key.pdf"].map((name) => join(scratch, name));
    const boards = command("sample", "-n", "10", "--distance", "20", "--seed", "1").stdout.trim().split("\n");
    assert.equal(command("draw", "--solve", "-o", svg, ...boards).stderr, "");
    const page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(svg).href);
    await page.pdf({ path: pdf, format });

    const pages = execFileSync("pdftotext", ["-bbox", pdf, "-"], { encoding: "utf8" }).split("<page ").slice(1);
    let starts = 0;
    for (const text of pages) {
      const [width, height] = text.match(/[\d.]+/g).map(Number);
      const words = [...text.matchAll(/xMin="(.*)" yMin="(.*)" xMax="(.*)" yMax="(.*)">(.*)</g)];
      for (const [left, top, right, bottom] of words.map((word) => word.slice(1, 5).map(Number))) {
        assert.ok(Math.min(left, top, width - right, height - bottom) > 10 * POINTS_A_MM);
        assert.ok(bottom - top >= 9);
      }
      const count = (pattern) => words.filter((word) => pattern.test(word[5])).length;
      assert.equal(count(/^[1-8]$/), count(/^start$/) * 21 * 8);
      starts += count(/^start$/);
    }
    assert.equal(starts, 10);
  });
}
