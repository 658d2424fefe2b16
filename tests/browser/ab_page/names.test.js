import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  MISSING_FILE,
  answerA,
  crouchTrace,
  makeClips,
  playPast,
  savedCsv,
  startRound,
  withPage,
} from "./harness.js";
import { holdClock, isAudible, streamStates } from "./probe.js";

const FORMULA = `=SUM(1,2)&"x";'y'`;
const NAMES = [FORMULA, "<img src=x onerror=alert(1)>", "<!--<script>", "a#b?c%41 d", "http:é"];
const RULES = "@<b>rules.toml";
const SURFACE = "</script><i>";
const SENTENCE = "</script><script>alert(1)</script> /*SCRIPT*/ &amp; $&";

const files = {
  ...Object.fromEntries(NAMES.map((name) => [`${name}.csv`, crouchTrace(10)])),
  "surface.csv": `time,vx,vy,vz,surface\n0,5,0,0,${SURFACE}\n`,
  "script.toml": `listen_for = "${SENTENCE}"\nscript = [{ ms = 500, keys = "forward" }]`,
};
const make = () => makeClips([...Object.keys(files), "--b", RULES], { ...files, [RULES]: "" });
const clips = make();

test("names stay text, and their clips play", () =>
  withPage(clips, async (page) => {
    await page.click("#play");
    for (const name of NAMES) {
      assert.equal(await page.textContent("h1"), name);
      await playPast(page, 0.05);
      assert.equal(await isAudible(page), true, name);
      await page.keyboard.press("n");
    }
    assert.ok((await page.innerText("#decisions-a")).includes(SURFACE));
    await page.keyboard.press("n");
    assert.equal(await page.textContent("#listen-for"), SENTENCE);
    assert.equal(await page.textContent("#hear-b .rules"), RULES);
    assert.equal(await page.locator("img, i, .rules b").count(), 0);
  }));

test("the WAV files are found by those names too", () => {
  const folder = make();
  rmSync(join(folder, "page-audio"), { recursive: true });
  /** @param {import("playwright-core").Page} page */
  async function playEach(page) {
    await page.click("#play");
    for (const name of NAMES) {
      await playPast(page, 0.05);
      const playing = (await streamStates(page)).filter(({ paused }) => !paused);
      assert.deepEqual(
        playing.map(({ file }) => file),
        [`${name}.a.wav`, `${name}.b.wav`],
      );
      await page.keyboard.press("n");
    }
  }
  return withPage(folder, playEach, { expectedError: MISSING_FILE });
});

test("a name that looks like a formula is saved as text", () =>
  withPage(clips, async (page) => {
    await holdClock(page);
    await startRound(page, 8);
    await answerA(page, 8);
    const [row] = await savedCsv(page);
    assert.equal(row.scenario, `'${FORMULA}`);
    assert.equal(row.b_rules, `'${RULES}`);
  }));
