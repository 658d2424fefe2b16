import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { crouchTrace, makeClips, playPast, position_s, withPage } from "./harness.js";
import { isAudible, sourceStarts, streamStates } from "./probe.js";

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
    await page.locator("#clock", { hasText: /^0:0/ }).waitFor();
    await page.keyboard.press("l");
    await page.locator("#position").fill("29.9");
    await page.locator("#play", { hasText: "Play" }).waitFor();
  }));

test("the address remembers the scenario", () =>
  withPage(clips, async (page) => {
    await page.keyboard.press("n");
    await page.reload();
    assert.equal(await page.textContent("h1"), "run");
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

test("with no audio beside it, the page says which files it misses", () => {
  const folder = makeClips(["run"]);
  for (const name of ["page-audio", "run.b.wav"]) rmSync(join(folder, name), { recursive: true });
  return withPage(
    folder,
    (page) => page.getByText("Cannot play run.a.wav and run.b.wav").waitFor(),
    { expectedError: /ERR_FILE_NOT_FOUND/ },
  );
});
