import assert from "node:assert/strict";
import { rmSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import {
  MISSING_FILE,
  crouchTrace,
  makeClips,
  playPast,
  position_s,
  press,
  withPage,
} from "./harness.js";
import { holdClock, isAudible, sourceStarts, streamStates } from "./probe.js";

const clips = makeClips(["sneak.csv", "run"], { "sneak.csv": crouchTrace(30) });

test("a switch by button or key changes the sound and restarts nothing", () =>
  withPage(clips, async (page) => {
    await page.click("#play");
    assert.equal(await isAudible(page), true);
    await page.click("#hear-b");
    assert.equal(await isAudible(page), false);
    await page.keyboard.press("a");
    assert.equal(await isAudible(page), true);
    await page.keyboard.press("s");
    assert.equal(await isAudible(page), false);
    assert.equal(await page.getAttribute("#hear-b", "aria-pressed"), "true");
    const [a, b, ...later] = await sourceStarts(page);
    assert.deepEqual(a, b, "both clips start on the same sample");
    assert.deepEqual(later, []);
  }));

test("Space plays and pauses, even after a click on a button, and the playhead moves", () =>
  withPage(clips, async (page) => {
    const playhead_px = async () => (await page.locator("#playhead").boundingBox())?.x ?? NaN;
    const start_px = await playhead_px();
    await page.click("#hear-a");
    await page.keyboard.press("Space");
    await playPast(page, 0.5);
    await page.keyboard.press("Space");
    assert.equal(await isAudible(page), false);
    assert.ok((await playhead_px()) > start_px);
    const paused_s = await position_s(page);
    await page.keyboard.press("ArrowRight");
    assert.ok(Math.abs((await position_s(page)) - paused_s - 0.5) < 1e-6);
  }));

test("at the end it loops, or stops if Loop is off", () =>
  withPage(clips, async (page) => {
    await page.locator("#position").fill("29.9");
    await page.click("#play");
    await page.locator("#clock", { hasText: /^0:[01]/ }).waitFor();
    await page.keyboard.press("l");
    await page.locator("#position").fill("29.9");
    await page.locator("#play", { hasText: "Play" }).waitFor();
  }));

test("clips too long to hold in memory stream, and switch with both playing", () => {
  const folder = makeClips(["long.csv"], { "long.csv": crouchTrace(70) });
  return withPage(folder, async (page) => {
    await page.click("#play");
    await playPast(page, 0.3);
    await page.keyboard.press("b");
    assert.deepEqual(await streamStates(page), [
      { file: "long.a.wav", audible: false, paused: false },
      { file: "long.b.wav", audible: true, paused: false },
    ]);
    assert.match(await page.innerText("#player-notice"), /stream from disk/);
  });
});

/** @type {[string, (folder: string) => void, string][]} */
const DAMAGE = [
  [
    "alone",
    (folder) => ["a", "b"].forEach((side) => rmSync(join(folder, `run.${side}.wav`))),
    "run.a.wav and run.b.wav: missing",
  ],
  ["without one clip", (folder) => rmSync(join(folder, "run.b.wav")), "run.b.wav: missing"],
  [
    "with a clip cut short",
    (folder) => truncateSync(join(folder, "run.a.wav"), 100_000),
    "run.a.wav: cut short",
  ],
];

for (const [how, damage, cause] of DAMAGE) {
  test(`copied ${how}, the page turns Play off and gives the cause`, () => {
    const folder = makeClips(["run"]);
    rmSync(join(folder, "page-audio"), { recursive: true });
    damage(folder);
    /** @param {import("playwright-core").Page} page */
    async function tryToPlay(page) {
      await page.getByText(`Cannot play ${cause}`).waitFor();
      await press(page, "Space");
      assert.equal(await page.textContent("#play:disabled"), "Play");
      await page.click("#mode-blind");
      assert.equal(await page.isDisabled("#start-round"), true);
    }
    return withPage(folder, tryToPlay, { expectedError: MISSING_FILE });
  });
}

test("while the audio output stands still, the page says that nothing plays", () =>
  withPage(clips, async (page) => {
    await holdClock(page);
    await page.click("#play");
    await page.getByText("No sound is playing").waitFor();
    await page.click("#play");
    assert.equal(await page.isVisible("#player-notice"), false);
  }));

test("one character can be heard alone, from the same place", () => {
  const both = crouchTrace(10, 2).replaceAll(",1,3.5,0,0,1", ",1,5,0,0,0");
  return withPage(makeClips(["both.csv"], { "both.csv": both }), async (page) => {
    await page.selectOption("#character", "0");
    await press(page, "b", "Space");
    assert.equal(await isAudible(page), true);
    await page.click("#alone");
    assert.match(await page.innerText("#levels"), /B is silent/);
    assert.equal(await isAudible(page), false);
    assert.ok((await position_s(page)) > 0.5);
    await page.selectOption("#character", "1");
    await playPast(page, (await position_s(page)) + 0.1);
    assert.equal(await isAudible(page), true);
    await page.reload();
    assert.equal(await page.getAttribute("#alone", "aria-pressed"), "true");
  });
});

test("after another run into its folder, the page asks for a reload and plays nothing", () => {
  const folder = makeClips(["sprint", "run"]);
  return withPage(folder, async (page) => {
    await page.click("#play");
    await playPast(page, 0.1);
    makeClips(["sprint", "run", "--seed", "1"], {}, dirname(folder));
    await press(page, "n");
    await page.getByText("Reload the page").waitFor();
    assert.equal(await page.textContent("#play:disabled"), "Play");
    await page.reload();
    await page.click("#play");
    assert.equal(await isAudible(page), true);
  });
});
