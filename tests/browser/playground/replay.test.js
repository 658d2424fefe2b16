// Changing the rules, and what the command line makes of the saved files.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
  downloadsOf,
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
 * Saves a recording's two files, and gives its rules and the rows of `footpace events --explain`.
 * @param {Page} page @param {BrowserName} browser @param {string} name
 */
async function replay(page, browser, name) {
  const cwd = mkdtempSync(join(scratch, "saved-"));
  for (const file of [`${name}.toml`, `${name}.csv`]) await save(page, browser, file, cwd);
  const args = ["events", `${name}.csv`, "--rules", `${name}.toml`, "--explain"];
  const footpace = process.env.FOOTPACE ?? assert.fail("FOOTPACE is not set");
  const lines = execFileSync(footpace, args, { cwd, encoding: "utf8" }).trim().split("\n");
  const toml = readFileSync(join(cwd, `${name}.toml`), "utf8");
  return { toml, rows: lines.slice(1).map((line) => line.split(",")) };
}

/** The log's rows under the last heading with this name. @param {Page} page @param {string} name */
async function shownRows(page, name) {
  const { rows } = await witnessed(page);
  const after = rows.slice(rows.findLastIndex((row) => row.startsWith(`${name}:`)) + 1);
  const end = after.findIndex((row) => row.startsWith("play-"));
  return (end < 0 ? after : after.slice(0, end)).map((row) => row.split(" | "));
}

/** @param {string[][]} shown @param {{ toml: string, rows: string[][] }} replayed */
function assertSame(shown, { toml, rows }) {
  const radius_m = Number(toml.match(/^hearing_radius_m = (.*)/m)?.[1]);
  assert.equal(shown.length, rows.length);
  assert.ok(shown.some(([, who, sound]) => who === "you" && sound !== "none"));
  rows.forEach(([time_s, character, kind, surface, foot, volume, , , , reason], index) => {
    const [shownTime_s, who, sound, reach, why] = shown[index];
    assert.deepEqual(
      [shownTime_s, who, sound, why.split(" ")[0]],
      [
        Number(time_s).toFixed(2),
        ["you", "guard"][Number(character)],
        kind ? `${kind}, ${surface}, ${foot}` : "none",
        reason,
      ],
    );
    const error_m = Math.abs((parseFloat(reach) || 0) - Number(volume) * radius_m);
    assert.ok(error_m < 0.051, `${reach} at volume ${volume}`);
  });
}

inBrowsers(
  "rules changed on the move give pairs of files that replay as shown",
  async (page, browser) => {
    await ready(page);
    await pacing(page, async () => {
      await rowFrom(page, /you \| step/);
      await holding(page, ["c"], () => rowFrom(page, /you \| none \| silent \| quiet /));
      await rowAfter(page, /you \| jump/, () => page.keyboard.press("Space"));
      await nudge(page, "quiet_volume", "End");
      await rowFrom(page, /you \| step, concrete, \w+ \| 30 m/);
      await pick(page, "natural");
      await rowFrom(page, /you \| step.* \| stride/);
      await page.click("#legs");
      await rowFrom(page, /you \| step, concrete, left_hind/);
    });

    for (const name of ["play-1", "play-2", "play-3"]) {
      assertSame(await shownRows(page, name), await replay(page, browser, name));
    }
    // The last is still being recorded, so its file has all that was shown before the click.
    const shownBefore = await shownRows(page, "play-4");
    const live = await replay(page, browser, "play-4");
    assert.ok(live.rows.length >= shownBefore.length);
    assertSame((await shownRows(page, "play-4")).slice(0, live.rows.length), live);
    assert.match(live.toml, /^preset = "natural"$[^]*^legs = 4$/m);
    assert.equal(
      await page.textContent("#command"),
      "footpace events play-4.csv --rules play-4.toml",
    );
  },
);

inBrowsers(
  "refused rules are explained, and changes at rest make no pile of files",
  async (page, browser) => {
    await ready(page);
    await pick(page, "natural");
    await nudge(page, "walk_steps_per_minute", "End");
    await nudge(page, "run_steps_per_minute", "Home");
    await textIn(
      page,
      "#rules-error",
      /walk_steps_per_minute is 180; it must not be above run_steps/,
    );
    assert.equal(await page.inputValue("#run_steps_per_minute"), "190");
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.textContent("#rules-error"), "");
    assert.deepEqual(await page.locator("#recordings b").allTextContents(), ["natural, 2 changes"]);
    assert.match((await replay(page, browser, "play-1")).toml, /^run_steps_per_minute = 195/m);
  },
);
