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
  rowTexts,
  savedCsv,
  showScenario,
  startRound,
  withPage,
} from "./harness.js";
import { fixTosses, holdClock, installProbe } from "./probe.js";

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
    // The page cannot tell whether the browser allowed it.
    assert.match(await page.innerText("#keeping"), /^The browser was asked to save/);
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
    assert.match(await page.innerText("#rounds"), /From another run/);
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

test("a round that is finished in two tabs counts once", () =>
  withPage(clips, async (page) => {
    await getRight(page, 7);
    await hearX(page);
    const other = await page.context().newPage();
    await other.addInitScript(installProbe);
    // As a browser that has put the tab to sleep, and tells it nothing.
    await other.addInitScript(() =>
      addEventListener("storage", (it) => it.stopImmediatePropagation()),
    );
    await other.goto(page.url());
    await holdClock(other);
    await other.click("#play");
    await hearX(other);
    await page.bringToFront();
    await press(page, "1");
    await page.locator("#result").waitFor();
    await other.bringToFront();
    await other.waitForFunction(() => Object.values(localStorage).join().includes("finished"));
    await press(other, "2");
    assert.match(await other.innerText("#score"), /^8 of 8/);
    assert.equal((await rowTexts(other, "#rounds")).length, 1);
  }));

test("what the browser kept for 634066d's page is still there", () =>
  withPage(clips, async (page) => {
    await page.evaluate(() => {
      const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
      const { fingerprint } = data.comparisons[0].clips;
      const trials = Array(8).fill({ x: 1, answer: 1 });
      const round = {
        name: "sprint",
        fingerprint,
        identical: false,
        rules: ["legacy", "consistent"],
      };
      const rounds = [{ ...round, finished: "2026-12-31T02:18:29.996Z", trials }];
      const open = { [`${fingerprint}:sprint`]: { length: 12, trials: trials.slice(5) } };
      const key = `footpace-ab-1:${location.pathname}`;
      localStorage.setItem(key, JSON.stringify({ rounds, savedRounds: 0, open }));
    });
    await page.reload();
    await page.click("#mode-blind");
    assert.equal(await page.innerText("#trial"), "Trial 4 of 12");
    await page.click("#abandon-round");
    await page.click("#confirm-yes");
    await page.getByText("8 of 8 right").waitFor();
    assert.equal((await savedCsv(page))[7].finished, "2026-12-31T02:18:29.996Z");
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
  }));
