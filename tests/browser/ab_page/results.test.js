import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import { touchscreen } from "../browsers.js";
import {
  answerA,
  boxOf,
  hearX,
  makeClips,
  press,
  rowsOf,
  savedCsv,
  showScenario,
  startRound,
  withPage,
} from "./harness.js";
import { fixTosses, holdClock } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const clips = makeClips(["sprint", "run"]);

/** Starts a round of 8, and gets so many right. @param {Page} page @param {number} trials */
async function getRight(page, trials) {
  await holdClock(page);
  await fixTosses(page, Array(8).fill(0));
  await startRound(page, 8);
  await answerA(page, trials);
}

test("a verdict stays with its scenario, through a reload, until it is cleared", () =>
  withPage(clips, async (page) => {
    await getRight(page, 7);
    await hearX(page);
    await page.dblclick("#answer-a");
    assert.equal(await page.isVisible("#round"), false);
    assert.match(await page.innerText("#result"), /8 of 8 right.*very likely hear/s);
    await showScenario(page, "run");
    assert.doesNotMatch(await page.innerText("main"), /very likely hear/);
    await page.reload();
    await showScenario(page, "sprint");
    assert.match(await page.innerText("#result"), /8 of 8 right.*very likely hear/s);
    assert.match(await page.innerText("#keeping"), /1 round not saved/);
    assert.equal((await savedCsv(page)).length, 8);
    assert.equal(await page.innerText("#keeping"), "All saved.");
    await page.click("#clear-results");
    await page.click("#confirm-yes");
    await page.reload();
    assert.doesNotMatch(await page.innerText("main"), /8 of 8/);
  }));

test("a saved round has the columns that 634066d gave it, in their order", () =>
  withPage(clips, async (page) => {
    await getRight(page, 8);
    const fixture = new URL("../../release/fixtures/abx-results.634066d.csv", import.meta.url);
    const [released, saved] = [rowsOf(readFileSync(fixture)), await savedCsv(page)];
    const columns = Object.keys(released[0]);
    assert.deepEqual(Object.keys(saved[0]).slice(0, columns.length), columns);
    assert.equal(saved.length, released.length);
  }));

test("a pass on identical clips is called luck, and says nothing of a later run's clips", () => {
  const folder = makeClips(["run", "--a", "consistent"]);
  return withPage(folder, async (page) => {
    await getRight(page, 8);
    assert.equal(await page.isVisible("#identical"), true);
    assert.match(await page.innerText("#verdict"), /identical, so this score is luck/);
    assert.match(await page.innerText("#rounds"), /identical clips/);
    makeClips(["run"], {}, dirname(folder));
    await page.reload();
    assert.equal(await page.isVisible("#result"), false);
    assert.match(await page.innerText("#rounds"), /an earlier run/);
    assert.equal((await savedCsv(page))[0].a_rules, "consistent");
  });
});

test("a round under way outlasts a reload and Back", () =>
  withPage(clips, async (page) => {
    await getRight(page, 2);
    await page.reload();
    assert.equal(await page.innerText("#trial"), "Trial 3 of 8");
    assert.equal(await page.isDisabled("#answer-a"), true);
    await page.evaluate(() => history.back());
    await page.locator("#timeline").waitFor();
    assert.equal(await page.isVisible("#hear-x"), false);
    await page.click("#mode-blind");
    assert.equal(await page.innerText("#trial"), "Trial 3 of 8");
  }));

test("a tap on Abandon asks first, and an abandoned round leaves no score", () =>
  withPage(
    clips,
    async (page) => {
      const screen = await touchscreen(page);
      await getRight(page, 2);
      await hearX(page);
      await screen.tap(await boxOf(page, "#abandon-round"));
      await page.getByText("lose its 2 answers").waitFor();
      await press(page, "1", "Enter");
      assert.equal(await page.isVisible("#confirm"), false);
      assert.equal(await page.innerText("#trial"), "Trial 3 of 8");
      await page.click("#abandon-round");
      await screen.tap(await boxOf(page, "#confirm-yes"));
      await page.locator("#round-setup").waitFor();
      await page.reload();
      for (const gone of ["#round", "#result", "#results", "#hear-x"]) {
        assert.equal(await page.isVisible(gone), false, gone);
      }
    },
    { hasTouch: true, viewport: { width: 390, height: 664 } },
  ));

test("where the browser keeps nothing, leaving with unsaved results is warned of", () =>
  withPage(clips, async (page) => {
    const warns = () =>
      page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("", "QuotaExceededError");
      };
    });
    assert.equal(await warns(), false);
    await getRight(page, 1);
    assert.equal(await warns(), true);
    await answerA(page, 7);
    assert.equal(await warns(), true);
    assert.match(await page.innerText("#keeping"), /cannot keep results/);
    await savedCsv(page);
    assert.equal(await warns(), false);
  }));
