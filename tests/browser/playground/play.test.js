// The level, the moves and the guard, by keys and by touch.

import assert from "node:assert/strict";
import { touchscreen } from "../browsers.js";
import { holding, inBrowsers, middleOf, nudge, pacing, ready, textIn } from "./harness.js";
import { rowAfter, rowFrom, witnessed } from "./witness.js";

/** @param {string} row */
const isYours = (row) => row.includes("| you |");

/** What each pace gives, in the log. A creep is too slow for the rules to see. */
const ROWS = {
  walk: /you \| none \| silent \| quiet Silent: in a quiet mode/,
  run: /you \| step, concrete, \w+ \| 12 m.* \| no-quiet-mode/,
  sprint: /you \| step, concrete, \w+ \| 30 m/,
};

inBrowsers("a run crosses the surfaces and the water, and is drawn where it goes", async (page) => {
  await ready(page);
  await holding(page, ["ArrowRight"], () => rowFrom(page, /you \| step, wade/));
  const { rows, drawn } = await witnessed(page);
  assert.match(rows.filter(isYours).join("\n"), /concrete[^]*wood[^]*gravel[^]*water[^]*wade/);
  // A wading step is louder, and is marked over the deep of the pond.
  const label = drawn["39 m · no-quiet-mode"] ?? assert.fail(Object.keys(drawn).join());
  assert.ok(Math.hypot(label.x - drawn.DEEP.x, label.y - drawn.DEEP.y) < 150);
});

inBrowsers("each key gives its step or its silence, with the reason", async (page) => {
  await ready(page);
  await page.keyboard.press("1");
  await pacing(page, async () => {
    await textIn(page, "#speed", / 1\.0 m/);
    await rowFrom(page, /you \| .*under-floor/);
    assert.ok(
      (await witnessed(page)).rows.filter(isYours).every((row) => row.includes("under-floor")),
    );
    await rowAfter(page, ROWS.walk, () => page.keyboard.press("2"));
    await rowAfter(page, ROWS.run, () => page.keyboard.press("3"));
    await holding(page, ["c"], () => rowAfter(page, ROWS.walk));
    await holding(page, ["Shift"], () => rowAfter(page, ROWS.sprint));
  });
  await rowAfter(page, /you \| jump, concrete, \w+ \| 60 m/, () => page.keyboard.press("Space"));
  const { drawn } = await witnessed(page);
  for (const label of ["silent · quiet", "silent · under-floor", "30 m · no-quiet-mode"]) {
    assert.ok(label in drawn, label);
  }
});

inBrowsers("the stairs lead to a ledge, and the drop from it is an impact", async (page) => {
  await ready(page);
  await page.keyboard.press("4");
  await holding(page, ["w"], async () => {
    await rowFrom(page, /you \| step/);
    await textIn(page, "#speed", / 0\.0 m/);
  });
  await holding(page, ["d"], () => rowFrom(page, /you \| impact, concrete/));
  const sounds = (await witnessed(page)).rows.filter(isYours);
  assert.match(sounds.join("\n"), /step, wood[^]*step, metal[^]*impact/);
});

inBrowsers("the guard comes for what reaches it, and for nothing else", async (page) => {
  await ready(page);
  await rowFrom(page, /guard \| step/);
  // Its route is never within 11 m of the start.
  await nudge(page, "hearing_radius_m", "Home");
  await page.keyboard.press("PageUp");
  await page.click("#jump");
  assert.match(await rowFrom(page, /you \| jump/), /\| 10 m \|/);
  // The guard's steps are the clock: three of them outlast the jump.
  for (let step = 0; step < 3; step++) await rowAfter(page, /guard \| step/);
  assert.equal(await page.textContent("#guard"), "Guard: on patrol");

  await nudge(page, "hearing_radius_m", "End");
  await rowAfter(page, /you \| jump.* 100 m, heard/, () => page.click("#jump"));
  await textIn(page, "#guard", /heard you|listening/);
  await textIn(page, "#guard", /listening/);
  await textIn(page, "#guard", /on patrol/);
});

inBrowsers(
  "one finger moves while another picks the pace, crouches and jumps",
  async (page) => {
    await ready(page);
    const screen = await touchscreen(page);
    /** @param {string} id */
    const tap = async (id) => screen.tap(await middleOf(page, `#${id}`));
    await tap("creep");
    const middle = await middleOf(page, "#stage");
    const thumb = await screen.press(middle);
    const tapEach = async () => {
      await textIn(page, "#speed", / 1\.0 m/);
      for (const [pace, row] of Object.entries(ROWS)) await rowAfter(page, row, () => tap(pace));
      await rowAfter(page, /you \| step, concrete, \w+ \| 19\.5 m/, () => tap("crouch"));
    };
    await pacing(page, tapEach, (way, lap) =>
      thumb.moveTo({ ...middle, y: middle.y + 50 * way }).then(lap),
    );
    await rowAfter(page, /you \| jump/, () => tap("jump"));
    await page.waitForFunction("witness.stretches.some(({ peak }) => peak > 0.01)");
    await thumb.lift();
    await textIn(page, "#speed", / 0\.0 m/);
  },
  { width: 390, hasTouch: true },
);
