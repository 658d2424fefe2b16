// The floors and the moves, by keys and by touch.

import assert from "node:assert/strict";
import { touchscreen } from "../browsers.js";
import {
  goOut,
  goToWall,
  holding,
  inBrowsers,
  middleOf,
  pacing,
  pick,
  ready,
  textIn,
} from "./harness.js";
import { rowAfter, rowFrom, witnessed } from "./witness.js";

/** @param {string} row */
const isYours = (row) => row.includes("| you |");

/** What each pace gives, in the log. Under `consistent`. */
const ROWS = {
  walk: /you \| none \| silent \| quiet Silent: in a quiet mode/,
  run: /you \| step, concrete, \w+ \| 12 m.* \| no-quiet-mode/,
  sprint: /you \| step, concrete, \w+ \| 30 m/,
};

inBrowsers("a run crosses the surfaces and the water, and is drawn where it goes", async (page) => {
  await ready(page);
  assert.ok(await page.isChecked('input[value="natural"]'));
  await goOut(page, /you \| step, wade/);
  const { rows, drawn } = await witnessed(page);
  assert.match(
    rows.filter(isYours).join("\n"),
    /concrete.* 21 m[^]*gravel.* 28\.\d m[^]*water[^]*wade/,
  );
  const label = Object.entries(drawn).find(([text]) => text.startsWith("wade · "))?.[1];
  assert.ok(label, Object.keys(drawn).join());
  assert.ok(Math.hypot(label.x - drawn.DEEP.x, label.y - drawn.DEEP.y) < 150);
});

inBrowsers("each key gives its step or its silence, with the reason", async (page) => {
  await ready(page);
  await pick(page, "consistent");
  await page.keyboard.press("1");
  await pacing(page, async () => {
    for (let mark = 0; mark < 2; mark++)
      await rowAfter(page, /you \| .*under-floor You are too slow/);
    assert.equal(await page.innerText("#last-what"), "Silence on concrete.");
    assert.match(await page.innerText("#last-why"), /too slow/);
    assert.ok("silent" in (await witnessed(page)).drawn);
    await rowAfter(page, ROWS.walk, () => page.keyboard.press("2"));
    await rowAfter(page, ROWS.run, () => page.keyboard.press("3"));
    await holding(page, ["c"], () => rowAfter(page, ROWS.walk));
    await holding(page, ["Shift"], () => rowAfter(page, ROWS.sprint));
  });
  await rowAfter(page, /you \| jump, concrete, \w+ \| 60 m/, () => page.keyboard.press("Space"));
  assert.ok("concrete · 30 m" in (await witnessed(page)).drawn);
});

inBrowsers("the stairs lead to a ledge, and the drop from it is an impact", async (page) => {
  await ready(page);
  await goOut(page, /you \| step, gravel/);
  await page.keyboard.press("4");
  for (const key of "waw") await goToWall(page, key);
  await holding(page, ["d"], () => rowFrom(page, /you \| impact, concrete/));
  const sounds = (await witnessed(page)).rows.filter(isYours);
  assert.match(sounds.join("\n"), /step, wood[^]*step, metal[^]*impact/);
});

inBrowsers(
  "one finger moves while another picks the preset and the pace, crouches and jumps",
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
      const preset = await middleOf(page, 'label:has(> input[value="consistent"])');
      await rowAfter(page, /toml: consistent$/, () => screen.tap(preset));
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

    // The last step is on a phone's first screen, and nothing lies over the level.
    await page.setViewportSize({ width: 390, height: 664 });
    await textIn(page, "#last-what", /on concrete/);
    const [stage, ...others] = await Promise.all(
      ["#stage", "#last-step", "#speed", "#door"].map((it) => page.locator(it).boundingBox()),
    );
    for (const box of others) {
      assert.ok(stage && box && box.y >= stage.y + stage.height && box.y + box.height <= 664);
    }
  },
  { width: 390, hasTouch: true },
);
