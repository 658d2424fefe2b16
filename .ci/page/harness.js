// Runs `footpace ab` in a scratch folder, and opens its page from disk.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { installProbe } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("no chromium on PATH");
}

const scratch = mkdtempSync(join(tmpdir(), "footpace-page-"));
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/**
 * Gives the folder with the page in it.
 * @param {string[]} args @param {Record<string, string>} files Written first, for `args` to name.
 */
export function makeClips(args, files = {}) {
  const cwd = mkdtempSync(join(scratch, "run-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  execFileSync(process.env.FOOTPACE ?? assert.fail("FOOTPACE is not set"), ["ab", ...args], {
    cwd,
  });
  return join(cwd, "clips");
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

/**
 * Opens the page, and fails if it logs a problem, shows a dialog or asks for anything outside its folder.
 * @param {string} folder @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions & {expectedError?: RegExp}} options
 */
export async function withPage(folder, use, { expectedError, ...options } = {}) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const folderUrl = `${pathToFileURL(folder)}/`;
  /** @type {string[]} */
  const problems = [];
  page.on("console", (message) => problems.push(`${message.type()}: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(String(error.stack)));
  page.on("dialog", (dialog) => (problems.push(`dialog: ${dialog.message()}`), dialog.dismiss()));
  page.on("request", (request) => {
    if (!request.url().startsWith(folderUrl)) problems.push(`request: ${request.url()}`);
  });
  try {
    await page.addInitScript(installProbe);
    await page.goto(`${folderUrl}index.html`);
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

/** The rows of the file that "Save as CSV" gives. @param {Page} page */
export async function savedCsv(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.click("#save-results"),
  ]);
  const bytes = Buffer.concat(await (await download.createReadStream()).toArray());
  const lines = new TextDecoder().decode(bytes).trimEnd().split("\r\n");
  const unquoted = (/** @type {string} */ cell) => cell.replace(/^"|"$/g, "").replaceAll('""', '"');
  const [header, ...rows] = lines.map((line) =>
    (line.match(/"(?:[^"]|"")*"|[^,]+/g) ?? []).map(unquoted),
  );
  for (const row of rows) assert.equal(row.length, header.length);
  return rows.map((row) => Object.fromEntries(header.map((name, index) => [name, row[index]])));
}
