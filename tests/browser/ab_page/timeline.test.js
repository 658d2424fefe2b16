import assert from "node:assert/strict";
import { test } from "node:test";
import { touchscreen } from "../browsers.js";
import {
  assertInView,
  boxOf,
  makeClips,
  position_s,
  press,
  showScenario,
  withPage,
} from "./harness.js";

const clips = makeClips(["tap-crouch", "run-into-crouch", "landing", "torso"]);

test("a mark gives its reason, and a click on it seeks there", () =>
  withPage(clips, async (page) => {
    await page.locator("#legend").scrollIntoViewIfNeeded();
    const { x, y } = await boxOf(page, "#lanes .side-b .held");
    await page.mouse.click(x, y);
    const tooltip = await page.innerText("#tooltip");
    assert.match(tooltip, /a quiet key was pressed.*Speed [\d.]+\su\/s, threshold [\d.]+/);
    assert.ok(Math.abs(Number(tooltip.slice(2, 7)) - (await position_s(page))) < 0.02);
  }));

test("a held step is joined to where it played, or was dropped", () =>
  withPage(clips, async (page) => {
    assert.ok((await page.locator("#lanes .side-b .link:not(.unheard)").count()) > 0);
    await showScenario(page, "run-into-crouch");
    const link = await boxOf(page, "#lanes .side-b .link.unheard");
    const held = await boxOf(page, "#lanes .side-b .held");
    const dropped = await boxOf(page, "#lanes .side-b .dropped");
    assert.ok(Math.abs(link.x - (held.x + dropped.x) / 2) < 2);
  }));

test("keys, air time and the torso are plotted where they apply", () =>
  withPage(clips, async (page) => {
    const count = (/** @type {string} */ selector) => page.locator(`#lanes ${selector}`).count();
    const presses = await page.getAttribute('[data-state="crouch"]', "d");
    assert.equal(presses?.match(/M/g)?.length, 4);
    assert.deepEqual([await count('[data-state="in air"]'), await count(".moving")], [0, 0]);
    await showScenario(page, "landing");
    assert.equal(await count('[data-state="in air"]'), 1);
    await showScenario(page, "torso");
    const [a, b] = await Promise.all(
      ["a", "b"].map((side) => page.getAttribute(`.moving.side-${side}`, "d")),
    );
    assert.notEqual(a, b);
  }));

const LATE = /held at 0:00\.84, 175 ms late\s+The key came up/;

test("a late step says when it was held, how late it is, and why", () =>
  withPage(clips, async (page) => {
    await page.locator("#legend").scrollIntoViewIfNeeded();
    const { right, top } = await boxOf(page, "#lanes .side-b .link");
    await page.mouse.move(right, top);
    assert.match(await page.innerText("#tooltip"), LATE);
    await assertInView(page, "#tooltip");
  }));

test("a tapped mark's tip is clear of the player, and goes at the next touch or scroll", () =>
  withPage(
    clips,
    async (page) => {
      const screen = await touchscreen(page);
      const [lane, player] = [await boxOf(page, ".side-a .backdrop"), await boxOf(page, "#player")];
      await page.evaluate((by_px) => scrollBy(0, by_px), lane.top - (player.bottom - player.top));
      for (const dismiss of [
        async () => screen.tap(await boxOf(page, "#clock")),
        () => page.evaluate(() => scrollBy(0, 30)),
      ]) {
        await screen.tap(await boxOf(page, "#lanes .side-a .sound >> nth=1"));
        await page.locator("#tooltip").waitFor();
        await assertInView(page, "#tooltip");
        assert.match(await page.innerText("#decisions-a [aria-current]"), /^0:00.45\s+step/);
        await dismiss();
        await page.locator("#tooltip").waitFor({ state: "hidden" });
      }
    },
    { hasTouch: true, viewport: { width: 390, height: 664 } },
  ));

test("stepping visits every decision, and keeps a late step's cause in view", () =>
  withPage(
    clips,
    async (page) => {
      await press(page, "b", "+", "+", "+");
      const visited = [];
      for (let step = 0; step < 6; step++) {
        await press(page, ".");
        visited.push((await page.innerText("#decisions-b [aria-current] .what")).split(" on ")[0]);
      }
      assert.deepEqual(visited, ["under floor", "step", "step", "held", "key released", "late"]);
      assert.match(await page.innerText("#decisions-b [aria-current]"), LATE);
      assert.match((await page.textContent("#announcement")) ?? "", /175 ms late/);
      for (const shown of ["#decisions-b [aria-current]", ".side-b .held", ".side-b .picked"]) {
        await assertInView(page, shown);
      }
      const cause = await boxOf(page, "#decisions-b .decision >> nth=3");
      assert.ok(cause.top >= (await boxOf(page, "#decisions-b")).top - 1);
    },
    { viewport: { width: 1280, height: 900 } },
  ));

test("where the list is out of view, stepping shows the tip", () =>
  withPage(
    clips,
    async (page) => {
      await press(page, "b", ..."......");
      assert.match(await page.innerText("#tooltip"), LATE);
      await assertInView(page, "#tooltip");
    },
    { viewport: { width: 320, height: 568 } },
  ));

test("of two rows at one time, the one that was picked is highlighted", () =>
  withPage(clips, async (page) => {
    await page.click("#decisions-b .decision:has-text('key released')");
    assert.equal(await page.innerText("#decisions-b [aria-current] .what"), "key released");
  }));
