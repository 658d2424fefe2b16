// Changing the rules, and what the command line makes of the saved files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  change,
  downloadsOf,
  goToWall,
  PATIENCE_MS,
  holding,
  inBrowsers,
  nudge,
  pacing,
  pick,
  ready,
  scratch,
  textIn,
} from "./harness.js";
import { rowAfter, rowFrom, witnessed } from "./witness.js";

/** @import { BrowserName, Page } from "../browsers.js" */

/** @param {Page} page @param {BrowserName} browser @param {string} file @param {string} folder */
async function save(page, browser, file, folder) {
  const click = () => page.click(`button[aria-label="Save ${file}"]`);
  if (browser === "chromium") {
    const [download] = await Promise.all([page.waitForEvent("download"), click()]);
    return download.saveAs(join(folder, download.suggestedFilename()));
  }
  // Firefox tells Playwright nothing. Its file is empty until the whole of it takes that name.
  const saved = join(downloadsOf(browser), file);
  await click();
  const signal = AbortSignal.timeout(PATIENCE_MS);
  while (!statSync(saved, { throwIfNoEntry: false })?.size) await setTimeout(20, 0, { signal });
  renameSync(saved, join(folder, file));
}

/**
 * Saves the play and these rules, and gives the rules and the rows of `footpace events --explain`.
 * @param {Page} page @param {BrowserName} browser @param {string} rules
 */
async function replay(page, browser, rules) {
  const cwd = mkdtempSync(join(scratch, "saved-"));
  for (const file of [rules, "play-1.csv"]) await save(page, browser, file, cwd);
  const args = ["events", "play-1.csv", "--rules", rules, "--explain"];
  const footpace = process.env.FOOTPACE ?? assert.fail("FOOTPACE is not set");
  const lines = execFileSync(footpace, args, { cwd, encoding: "utf8" }).trim().split("\n");
  const toml = readFileSync(join(cwd, rules), "utf8");
  return { toml, rows: lines.slice(1).map((line) => line.split(",")) };
}

/** The log's rows under the last heading with this name. @param {Page} page @param {string} name */
async function shownRows(page, name) {
  const { rows } = await witnessed(page);
  const after = rows.slice(rows.findLastIndex((row) => row.startsWith(`${name}:`)) + 1);
  const end = after.findIndex((row) => row.startsWith("rules-"));
  const decided = (end < 0 ? after : after.slice(0, end)).filter(
    (row) => !/You are too slow/.test(row),
  );
  return decided.map((row) => row.split(" | "));
}

/** The replay has the shown rows in a run, with none between them. @param {string[][]} shown @param {{ toml: string, rows: string[][] }} replayed */
function assertReplays(shown, { toml, rows }) {
  const radius_m = Number(toml.match(/^hearing_radius_m = (.*)/m)?.[1]);
  assert.ok(shown.some(([, who, sound]) => who === "you" && sound !== "none"));
  const printed = rows.map(([time_s, character, kind, surface, foot, , , , , reason]) => {
    const sound = kind ? `${kind}, ${surface}, ${foot}` : "none";
    return [Number(time_s).toFixed(2), ["you", "guard"][Number(character)], sound, reason].join();
  });
  const expected = shown.map(([time_s, who, sound, , why]) =>
    [time_s, who, sound, why.split(" ")[0]].join(),
  );
  const first = printed.indexOf(expected[0]);
  assert.deepEqual(printed.slice(first, first + shown.length), expected);
  shown.forEach(([, , , reach], index) => {
    const volume = Number(rows[first + index][5]);
    assert.ok(
      Math.abs((parseFloat(reach) || 0) - volume * radius_m) < 0.051,
      `${reach} at ${volume}`,
    );
  });
}

/** @param {Page} page */
const asksBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

inBrowsers(
  "the play replays as shown, under each of the rules that it had",
  async (page, browser) => {
    await ready(page);
    await pacing(page, async () => {
      await rowFrom(page, /you \| step.* \| stride/);
      await page.click("#legs");
      await rowFrom(page, /you \| step, concrete, left_hind/);
      await pick(page, "consistent");
      await rowFrom(page, /you \| step.* \| no-quiet-mode/);
      await holding(page, ["c"], () => rowFrom(page, /you \| none \| silent \| quiet /));
      await rowAfter(page, /you \| jump/, () => page.keyboard.press("Space"));
      await nudge(page, "quiet_volume", "End");
      await rowFrom(page, /you \| step, concrete, \w+ \| 30 m/);
    });
    for (const name of [1, 2, 3, 4].map((number) => `rules-${number}.toml`)) {
      assertReplays(await shownRows(page, name), await replay(page, browser, name));
    }
    assert.equal(
      await page.textContent("#command"),
      "footpace events play-1.csv --rules rules-4.toml",
    );
  },
);

inBrowsers("ten presses on a slider are one change, and make no step", async (page) => {
  await ready(page);
  await pick(page, "consistent");
  await pacing(page, async () => {
    await rowFrom(page, /you \| step/);
    await change(page, "hearing_radius_m", ...Array(10).fill("ArrowLeft"));
    await rowFrom(page, /you \| step.* 10 m/);
  });
  const { rows } = await witnessed(page);
  assert.deepEqual(
    rows.filter((row) => row.includes(" with ")),
    ["rules-2.toml: consistent with 1 change"],
  );
  for (const who of ["you", "guard"]) {
    const steps = rows.filter((row) => new RegExp(`${who} . step.*no-quiet-mode`).test(row));
    const times_s = steps.map(parseFloat);
    assert.ok(
      times_s.slice(1).every((time_s, at) => time_s - times_s[at] > 0.38),
      steps.join("\n"),
    );
  }
});

inBrowsers(
  "play outlasts a change of rules, and leaving with it unsaved is asked about",
  async (page, browser) => {
    await ready(page);
    assert.equal(await asksBeforeLeaving(page), false);
    await goToWall(page, "w");
    assert.equal(await asksBeforeLeaving(page), true);
    await change(page, "walk_steps_per_minute", "End");
    assert.equal(
      await page.textContent("#command"),
      "footpace events play-1.csv --rules rules-1.toml",
    );
    assertReplays(
      await shownRows(page, "rules-1.toml"),
      await replay(page, browser, "rules-1.toml"),
    );
    assert.equal(await asksBeforeLeaving(page), false);

    await nudge(page, "run_steps_per_minute", "Home");
    await textIn(
      page,
      "#rules-error",
      /^Not changed: walking cadence is 180; it must not be above running cadence[^._]*\.$/,
    );
    assert.equal(await page.inputValue("#run_steps_per_minute"), "190");
    await page.click("#reset");
    assert.equal(await page.inputValue("#walk_steps_per_minute"), "115");
    assert.equal(await page.isVisible("#rules-error"), false);
    assert.equal(await page.locator("#rule-files li").count(), 2);
  },
);

inBrowsers("a log that is full says that it leaves rows out", async (page) => {
  await ready(page);
  await page.click("#legs");
  await change(page, "run_steps_per_minute", "End");
  assert.equal(await page.isVisible("#log-limit"), false);
  await page.keyboard.press("4");
  await pacing(page, () => textIn(page, "#log-limit", /last 100 rows/));
});
