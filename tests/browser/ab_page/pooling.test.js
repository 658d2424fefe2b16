import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { before, describe, test } from "node:test";
import { hearBoth, makeClips, rowTexts, savedBytes, withPage } from "./harness.js";
import { fixTosses, holdClock } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const clips = makeClips(["run", "--sounds-b", "hooves"]);

/** The file of one who prefers B twice. */
let saved = "";

/** The same answers, as another listener's round. @param {number} number */
const savedBy = (number) =>
  saved.replaceAll(/"round-\w+","one"/g, `"round-${number}","listener ${number}"`);

/** Drops them on the page, and gives what it says of each. @param {Page} page @param {(string | Buffer)[]} files */
async function drop(page, files) {
  const contents = files.map((file) => [...Buffer.from(file)]);
  await page.evaluate((contents) => {
    document.getElementById("pooled")?.replaceChildren();
    const dataTransfer = new DataTransfer();
    contents.forEach((bytes, index) =>
      dataTransfer.items.add(new File([new Uint8Array(bytes)], `${index}.csv`)),
    );
    dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
  }, contents);
  await page.locator("#pooled li").first().waitFor();
  return page.locator("#pooled li").allTextContents();
}

describe("pooling", () => {
  before(() =>
    withPage(clips, async (page) => {
      await page.click("#mode-preference");
      await page.fill("#listener", "one");
      await page.click("#plan");
      await page.selectOption("#repeats", "2");
      await holdClock(page);
      await fixTosses(page, [0, 0]);
      await page.click("#start-round");
      for (const note of ["", "-é; so"]) {
        await hearBoth(page);
        await page.fill("#note", note);
        await page.click("#prefer-y");
      }
      saved = (await savedBytes(page)).toString();
    }),
  );

  test("ten listeners' files pool, each round once, and the pool saves as one file", () =>
    withPage(clips, async (page) => {
      const files = Array.from({ length: 10 }, (_, number) => savedBy(number));
      files[9] = files[9].replaceAll(",A,B,", ",A,A,");
      const said = await drop(page, [...files, files[0]]);
      assert.equal(said[0], "0.csv: 1 round of the preference test added.");
      assert.equal(said[10], "10.csv: 1 round already here.");
      // As in tables of Clopper and Pearson's intervals.
      const rows = [
        "run | 2 | 18 | 0 | 90% (68–99)",
        "All trials | 2 | 18 | 0 | 90% (68–99)",
        "Listeners | 1 | 9 | 0 | 90% (55–100)",
      ];
      assert.deepEqual(await rowTexts(page, "#rounds"), rows);
      assert.match(
        await page.innerText(".finding"),
        /^B, consistent with hooves, is preferred: it won 9 of 10 listeners/,
      );
      await page.reload();
      assert.deepEqual(await drop(page, [await savedBytes(page)]), [
        "0.csv: 10 rounds already here.",
      ]);
      assert.deepEqual(await rowTexts(page, "#rounds"), rows);
    }));

  test("a file that a spreadsheet has saved again gives the same results", () =>
    withPage(clips, async (page) => {
      /** @param {string} csv @param {string} between */
      const resaved = (csv, between) =>
        csv.replaceAll(",", between).replaceAll(/"([\w .:-]*)"/g, "$1");
      const [header, ...rows] = savedBy(3).slice(1).trimEnd().split("\r\n");
      await drop(page, [
        resaved(savedBy(1), ";"),
        Buffer.from(resaved(savedBy(2), "\t"), "utf16le"),
        [header.toUpperCase(), ...rows.reverse(), ",,,", ""].join("\n"),
      ]);
      assert.match((await rowTexts(page, "#rounds"))[0], /^run \| 0 \| 6 \| 0/);
      assert.deepEqual(await page.locator(".notes q").allTextContents(), Array(3).fill("-é; so"));
    }));

  test("a file that cannot be trusted is left out with its cause, and the others count", () =>
    withPage(clips, async (page) => {
      const causes = new Map([
        ["time,vx\n0,1", /no column "finished"/],
        [savedBy(2).split("\r\n").slice(0, 2).join("\n"), /a round has 1 of its 2 trials/],
        [savedBy(3).replace(",A,B,", ",A,yes,"), /row 2: answer is "yes", not A or B or none/],
        [savedBy(4).slice(0, -60), /row 3: it has too few cells/],
        [savedBy(1).replace(",A,B,", ",A,A,"), /already here, with other answers/],
      ]);
      const inLatin1 = Buffer.from(savedBy(5).slice(1), "latin1");
      const [, ...said] = await drop(page, [savedBy(1), ...causes.keys(), inLatin1]);
      [...causes.values(), /not UTF-8/].forEach((cause, index) => assert.match(said[index], cause));
      assert.match(await page.innerText("#rounds"), /1 round by 1 listener/);
    }));

  test("another run's file is counted apart, and so is 634066d's", () =>
    withPage(makeClips(["run", "--sounds-b", "hooves", "--seed", "1"]), async (page) => {
      await drop(page, [saved]);
      assert.match(await page.innerText("#rounds"), /From another run, and counted apart/);
      const released = new URL("../../release/fixtures/abx-results.634066d.csv", import.meta.url);
      await page.setInputFiles("#results-files", released.pathname);
      await page.getByText("1 round of the blind test added").waitFor();
      assert.deepEqual(await rowTexts(page, "#rounds"), ["sprint |  | 6 of 8 | 0.14"]);
      assert.match((await drop(page, [readFileSync(released)]))[0], /already here/);
    }));
});
