// Serves the built playground with its own command, and opens it in each browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, describe, test } from "node:test";
import { BROWSER_NAMES, launch, problemsOf } from "../browsers.js";
import { installWitness, rowAfter, rowFrom, TONE_HZ } from "./witness.js";

/**
 * @import { BrowserName, Page } from "../browsers.js"
 * @typedef {object} Options
 * @property {number} [width]
 * @property {boolean} [hasTouch]
 * @property {() => void} [before] Runs in the page, before its own script.
 * @property {string} [url]
 * @typedef {(page: Page, name: BrowserName) => Promise<void>} Use
 */

/** Only a test that fails waits this long. */
export const PATIENCE_MS = 90_000;
/** What browsers say of a context that is made before the first key. */
const AUTOPLAY_NOTE = /AudioContext was (not allowed to start|prevented from starting)/;

export const web = new URL("../../../examples/web/", import.meta.url);
export const scratch = mkdtempSync(join(tmpdir(), "footpace-playground-"));

const server = spawn("cargo", ["site", "serve", "0"], {
  cwd: web,
  stdio: ["ignore", "pipe", "inherit"],
});
process.on("exit", () => server.kill());
const firstLine = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
/** @type {string} */
export const address = firstLine.value ?? assert.fail("the server did not start");

after(() => {
  server.kill();
  rmSync(scratch, { recursive: true });
});

/** @type {{ title: string, use: Use, options: Options }[]} */
const checks = [];

/** Adds a test for each browser. @param {string} title @param {Use} use @param {Options} options */
export const inBrowsers = (title, use, options = {}) => checks.push({ title, use, options });

/** @param {BrowserName} name */
export const downloadsOf = (name) => join(scratch, `${name}-downloads`);

/** The browsers go side by side, since play is in real time. */
export function runInBrowsers() {
  describe("the playground", { concurrency: true }, () => {
    for (const name of BROWSER_NAMES) {
      describe(name, { concurrency: false }, async () => {
        // Automation lets Firefox play unasked, which a user's does not.
        const firefoxUserPrefs = { "media.autoplay.default": 1 };
        mkdirSync(downloadsOf(name));
        const browser = await launch(name, { firefoxUserPrefs, downloadsPath: downloadsOf(name) });
        after(() => browser.close());
        for (const { title, use, options } of checks) {
          test(title, () => withPage(browser, (page) => use(page, name), options));
        }
      });
    }
  });
}

/**
 * Fails if the page logs a problem, or asks for anything outside its folder.
 * @param {Awaited<ReturnType<typeof launch>>} browser @param {(page: Page) => Promise<void>} use
 * @param {Options} options
 */
async function withPage(browser, use, { width = 920, hasTouch, before, url = address }) {
  const context = await browser.newContext({ viewport: { width, height: 844 }, hasTouch });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const problems = problemsOf(page, url);
  try {
    await page.addInitScript(installWitness, TONE_HZ);
    if (before) await page.addInitScript(before);
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(
      problems.filter((problem) => !AUTOPLAY_NOTE.test(problem)),
      [],
    );
  }
}

/** @param {Page} page @param {string} selector @param {RegExp} pattern */
export async function textIn(page, selector, pattern) {
  await page.waitForFunction(
    ({ selector, source }) => {
      const element = document.querySelector(selector);
      return element?.checkVisibility() && new RegExp(source).test(element.textContent ?? "");
    },
    { selector, source: pattern.source },
  );
}

/** Until the game runs and no sounds are loading. @param {Page} page */
export async function ready(page) {
  await page.waitForSelector("#report:not([hidden])");
  await page.waitForSelector("#sounds-status:empty", { state: "attached" });
}

/** Clicks a radio button by its label. @param {Page} page @param {string} value */
export const pick = (page, value) => page.click(`label:has(> input[value="${value}"])`);

/** Reaches a slider as a user of keys does, and presses some. @param {Page} page @param {string} id @param {string[]} keys */
export async function nudge(page, id, ...keys) {
  await page.keyboard.press("Tab");
  await page.focus(`#${id}`);
  for (const key of keys) await page.keyboard.press(key);
}

/** `nudge`, until the rules have changed. @param {Page} page @param {string} id @param {string[]} keys */
export const change = (page, id, ...keys) =>
  rowAfter(page, /^rules-/, () => nudge(page, id, ...keys));

/** Goes that way until a wall stops the player. @param {Page} page @param {string} key */
export const goToWall = (page, key) =>
  holding(page, [key], async () => {
    await textIn(page, "#speed", / [1-9]\.\d m/);
    await textIn(page, "#speed", / 0\.0 m/);
  });

/** Opens the front door, and runs out until a step like this. @param {Page} page @param {RegExp} step */
export async function goOut(page, step) {
  await page.keyboard.press("e");
  await holding(page, ["d"], () => rowFrom(page, step));
}

/** @param {Page} page @param {string[]} keys @param {() => Promise<unknown>} until */
export async function holding(page, keys, until) {
  for (const key of keys) await page.keyboard.down(key);
  await until();
  for (const key of keys) await page.keyboard.up(key);
}

/**
 * Does something while the player goes down and up the screen, so that no wall stops it for long.
 * @param {Page} page @param {() => Promise<unknown>} until
 * @param {(way: number, lap: () => Promise<unknown>) => Promise<unknown>} go By default, with keys.
 */
export async function pacing(
  page,
  until,
  go = (way, lap) => holding(page, [way > 0 ? "s" : "w"], lap),
) {
  let isDone = false;
  const done = until().finally(() => (isDone = true));
  const pace = async () => {
    const lap = () => Promise.race([done, frames(page, 60)]);
    for (let way = 1; !isDone; way = -way) await go(way, lap);
  };
  await Promise.all([done, pace()]);
}

/** @param {Page} page @param {number} count */
function frames(page, count) {
  return page.evaluate(async (count) => {
    while (count-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** @param {Page} page @param {string} selector */
export async function middleOf(page, selector) {
  const box = (await page.locator(selector).boundingBox()) ?? assert.fail(selector);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
