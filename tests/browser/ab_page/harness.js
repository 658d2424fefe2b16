// Runs `footpace ab` in a scratch folder, and opens its page from disk in the browser that $BROWSER_NAME names.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSER_NAMES, launch, problemsOf } from "../browsers.js";
import { advanceClock, installProbe } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

export const BROWSER =
  BROWSER_NAMES.find((name) => name === process.env.BROWSER_NAME) ??
  assert.fail(`BROWSER_NAME must be ${BROWSER_NAMES.join(" or ")}`);
/** What Chromium logs when a file is missing. */
export const MISSING_FILE = /ERR_FILE_NOT_FOUND/;

const scratch = mkdtempSync(join(tmpdir(), "footpace-page-"));
const browser = await launch(BROWSER, {
  // Silent, as Chromium is, and drawing less often, since it draws in software.
  firefoxUserPrefs: { "media.volume_scale": "0", "layout.frame_rate": 20 },
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Gives the folder with the page in it.
 * @param {string[]} args @param {Record<string, string>} files Written first, for `args` to name.
 */
export function makeClips(args, files = {}, cwd = mkdtempSync(join(scratch, "run-"))) {
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  execFileSync(process.env.FOOTPACE ?? assert.fail("FOOTPACE is not set"), ["ab", ...args], {
    cwd,
    stdio: "pipe",
  });
  return join(cwd, "clips");
}

/**
 * A folder in which each name is a pack, of these built-in surfaces and with this `bank.toml`.
 * @param {Record<string, [surfaces: string[], manifest?: string]>} packs
 */
export function withPacks(packs) {
  const cwd = mkdtempSync(join(scratch, "packs-"));
  for (const [name, [surfaces, manifest = ""]] of Object.entries(packs)) {
    mkdirSync(join(cwd, name));
    writeFileSync(join(cwd, name, "bank.toml"), manifest);
    for (const surface of surfaces) {
      const takes = new URL(`../../../sounds/${surface}`, import.meta.url);
      cpSync(takes, join(cwd, name, surface), { recursive: true });
    }
  }
  return cwd;
}

/**
 * A trace of characters who crouch walk at 20 frames a second.
 * @param {number} length_s @param {number} characters
 */
export function crouchTrace(length_s, characters = 1) {
  const rows = ["time,character,vx,vy,vz,crouch"];
  for (let tick = 0; tick < length_s * 20; tick++) {
    for (let character = 0; character < characters; character++) {
      rows.push(`${tick / 20},${character},3.5,0,0,1`);
    }
  }
  return rows.join("\n");
}

/** Runs at 5 m/s, 10 frames a second. @param {number} from_s @param {number} to_s */
export function runTrace(from_s, to_s) {
  const ticks = Array.from({ length: (to_s - from_s) * 10 + 1 }, (_, tick) => from_s * 10 + tick);
  return ["time,vx,vy,vz", ...ticks.map((tick) => `${tick / 10},5,0,0`)].join("\n");
}

/**
 * Opens the page, and fails if it logs a problem, shows a dialog or asks for anything outside its folder.
 * @param {string} folder @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions & {expectedError?: RegExp, file?: string}} options
 */
export async function withPage(
  folder,
  use,
  { expectedError, file = "index.html", ...options } = {},
) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  const folderUrl = `${pathToFileURL(folder)}/`;
  const problems = problemsOf(page, folderUrl);
  page.on("dialog", (dialog) => (problems.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  try {
    await page.addInitScript(installProbe);
    await page.goto(folderUrl + file);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(
      problems.filter((problem) => !expectedError?.test(problem)),
      [],
    );
  }
}

/** @param {Page} page */
export async function position_s(page) {
  return Number(await page.inputValue("#position"));
}

/** @param {Page} page @param {number} time_s */
export async function playPast(page, time_s) {
  const slider = await page.locator("#position").elementHandle();
  await page.waitForFunction(
    ({ slider, time_s }) => /** @type {HTMLInputElement} */ (slider).valueAsNumber > time_s,
    { slider, time_s },
  );
}

/** @param {Page} page @param {string[]} keys */
export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** In the window, of the first match. @param {Page} page @param {string} selector */
export function boxOf(page, selector) {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      return { left, right, top, bottom, x: (left + right) / 2, y: (top + bottom) / 2 };
    });
}

/** Wholly in the window, and clear of the player. @param {Page} page @param {string} selector */
export async function assertInView(page, selector) {
  const [box, player] = [await boxOf(page, selector), await boxOf(page, "#player")];
  const { width, height } = page.viewportSize() ?? assert.fail("no viewport");
  const fits =
    box.top >= player.bottom - 1 && box.bottom <= height + 1 && box.left >= 0 && box.right <= width;
  assert.ok(fits && box.bottom > box.top, `${selector} is at ${JSON.stringify(box)}`);
}

/** The times on the timeline's axis. @param {Page} page */
export function ticks(page) {
  return page.locator("#lanes .tick").allTextContents();
}

/** @param {Page} page @param {string} name */
export function showScenario(page, name) {
  return page.click(`#scenario-list button[title="${name}"]`);
}

/** @param {Page} page @param {number} trials */
export async function startRound(page, trials) {
  await page.click("#mode-blind");
  await page.selectOption("#trial-count", String(trials));
  await page.click("#start-round");
}

/** Plays X to past the first difference, on a clock that `holdClock` has stopped. @param {Page} page */
export async function hearX(page) {
  await advanceClock(page, 1.7);
  await page.locator("#answer-a:enabled").waitFor();
}

/** Hears each trial, and answers A. @param {Page} page @param {number} trials */
export async function answerA(page, trials) {
  for (let trial = 0; trial < trials; trial++) {
    await hearX(page);
    await press(page, "1");
  }
}

/** Hears X and Y, on a clock that `holdClock` has stopped. @param {Page} page */
export async function hearBoth(page) {
  for (const voice of ["x", "y"]) {
    await press(page, "r", voice);
    await advanceClock(page, 1.7);
  }
  await page.locator("#prefer-x:enabled").waitFor();
}

/** Each row's cells, with ` | ` between them. @param {Page} page @param {string} selector */
export function rowTexts(page, selector) {
  return page
    .locator(`${selector} tbody tr`)
    .evaluateAll((rows) =>
      rows.map((row) => [...row.children].map((it) => it.textContent).join(" | ")),
    );
}

/** The file that "Save as CSV" gives. @param {Page} page */
export async function savedBytes(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("#save-results"),
  ]);
  return Buffer.concat(await (await download.createReadStream()).toArray());
}

/** @param {Page} page */
export async function savedCsv(page) {
  return rowsOf(await savedBytes(page));
}

/** @param {Buffer} bytes */
export function rowsOf(bytes) {
  const lines = new TextDecoder().decode(bytes).trimEnd().split("\r\n");
  const unquoted = (/** @type {string} */ cell) => cell.replace(/^"|"$/g, "").replaceAll('""', '"');
  const [header, ...rows] = lines.map((line) =>
    (line.match(/(?<=^|,)(?:"(?:[^"]|"")*"|[^,]*)/g) ?? []).map(unquoted),
  );
  for (const row of rows) assert.equal(row.length, header.length);
  return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
}
