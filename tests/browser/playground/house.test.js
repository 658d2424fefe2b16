// The walls, the door and the hall, and what the guard makes of them.

import assert from "node:assert/strict";
import { change, goOut, goToWall, holding, inBrowsers, pick, ready, textIn } from "./harness.js";
import { hear, rowAfter, rowFrom, witnessed } from "./witness.js";

/** @import { Page } from "../browsers.js" */

/** Jumps, and gives whether its shape covers a point, in metres. @param {Page} page */
async function reachOfAJump(page) {
  const from = await page.evaluate("witness.reaches.length");
  await rowAfter(page, /you \| landing/, () => page.keyboard.press("Space"));
  const shape = await (await page.waitForFunction(`witness.reaches[${from}]`)).jsonValue();
  return (/** @type {number} */ x, /** @type {number} */ z) => shape[2 * z * 60 + 2 * x] > 127;
}

inBrowsers(
  "a step's shape stops at walls, and goes through the door once that is open",
  async (page) => {
    await ready(page);
    // From the hall it carries 21 m in the open.
    const shut = await reachOfAJump(page);
    assert.deepEqual(
      [shut(12, 6), shut(3, 16), shut(2, 4), shut(16, 10)],
      [true, true, false, false],
    );
    await page.click("#door");
    await textIn(page, "#door", /Shut door/);
    await rowAfter(page, /guard \| step/);
    await rowAfter(page, /guard \| step/);
    const open = await reachOfAJump(page);
    assert.deepEqual([open(16, 10), open(2, 4)], [true, false]);
  },
);

inBrowsers("a shut door stops the player", async (page) => {
  await ready(page);
  // A guard who heard would open it.
  await change(page, "hearing_radius_m", "Home");
  await goToWall(page, "d");
  assert.ok((await witnessed(page)).rows.every((row) => !/you \| step, gravel/.test(row)));
  await goOut(page, /you \| step, gravel/);
});

inBrowsers("the guard goes to where a sound seemed to come from, and then back", async (page) => {
  await ready(page);
  await pick(page, "consistent");
  // In this corner the player is out of sight from the whole garden.
  for (const key of "wd") await goToWall(page, key);
  assert.equal(await page.textContent("#guard"), "Guard: on patrol");
  await change(page, "hearing_radius_m", "End");
  await page.click("#door");
  await rowAfter(page, /guard \| step/);
  await rowAfter(page, /you \| jump.* 100 m, heard/, () => page.click("#jump"));
  await textIn(page, "#guard", /listening/);
  const { drawn } = await witnessed(page);
  // The hall's name is at x = 6.5 m, the gravel's at 15.3, and the doorway is at 13.
  const [hall, gravel] = [drawn["THE HALL, WHICH RINGS"], drawn.GRAVEL];
  const px_per_m = (gravel.x - hall.x) / 8.8;
  const [x, z] = [drawn["?"].x / px_per_m, drawn["?"].y / px_per_m];
  assert.ok(Math.hypot(x - 13, z - 10) < 2.2, `the guard listens at ${x}, ${z}`);
  await textIn(page, "#guard", /on patrol/);
});

inBrowsers("the guard opens the door to come in, and finds its way out again", async (page) => {
  await ready(page);
  await pick(page, "consistent");
  await change(page, "hearing_radius_m", "End");
  await change(page, "quiet_volume", "End");
  await goToWall(page, "d");
  // Each jump leads it on, until it is on the hall's floor.
  let isInside = false;
  const inside = rowFrom(page, /guard \| step, concrete/).then(() => (isInside = true));
  await page.keyboard.press("2");
  await holding(page, ["a"], async () => {
    while (!isInside)
      await Promise.race([
        inside,
        rowAfter(page, /you \| landing/, () => page.keyboard.press("Space")),
      ]);
  });
  assert.match(await page.innerText("#door"), /Shut door/);
  await rowAfter(page, /guard \| step, gravel/);
});

inBrowsers("the hall rings", async (page) => {
  await ready(page);
  await pick(page, "consistent");
  await page.keyboard.press("Space");
  // A step is centred, and only a room makes the two sides unlike.
  await hear(page, ({ peak, likeness }) => peak > 0.001 && likeness < 0.6, 12);
});
