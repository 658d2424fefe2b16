import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { crouchTrace, makeClips, position_s, withPage } from "./harness.js";

/** @typedef {import("playwright-core").Page} Page */

const clips = makeClips(["tap-crouch", "run-into-crouch", "landing", "torso"]);

/** @param {Page} page @param {string} name */
const show = (page, name) => page.click(`#scenario-list button[title="${name}"]`);

/** @param {Page} page @param {string} selector */
async function middleOf(page, selector) {
  const box = (await page.locator(selector).first().boundingBox()) ?? assert.fail(selector);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("a mark gives its reason, and a click on it seeks there", () =>
  withPage(clips, async (page) => {
    const { x, y } = await middleOf(page, "#lanes .side-b .held");
    await page.mouse.click(x, y);
    const tooltip = await page.innerText("#tooltip");
    assert.match(tooltip, /a quiet key was pressed.*Speed [\d.]+\su\/s, threshold [\d.]+/);
    assert.ok(Math.abs(Number(tooltip.slice(2, 7)) - (await position_s(page))) < 0.02);
  }));

test("a held step is joined to where it played, or was dropped", () =>
  withPage(clips, async (page) => {
    assert.ok((await page.locator("#lanes .side-b .link:not(.unheard)").count()) > 0);
    await show(page, "run-into-crouch");
    const link = await middleOf(page, "#lanes .side-b .link.unheard");
    const held = await middleOf(page, "#lanes .side-b .held");
    const dropped = await middleOf(page, "#lanes .side-b .dropped");
    assert.ok(Math.abs(link.x - (held.x + dropped.x) / 2) < 2);
  }));

test("keys, air time and the torso are plotted where they apply", () =>
  withPage(clips, async (page) => {
    const count = (/** @type {string} */ selector) => page.locator(`#lanes ${selector}`).count();
    const presses = await page.getAttribute('[data-state="crouch"]', "d");
    assert.equal(presses?.match(/M/g)?.length, 4);
    assert.deepEqual([await count('[data-state="in air"]'), await count(".moving")], [0, 0]);
    await show(page, "landing");
    assert.equal(await count('[data-state="in air"]'), 1);
    await show(page, "torso");
    const [a, b] = await Promise.all(
      ["a", "b"].map((side) => page.getAttribute(`.moving.side-${side}`, "d")),
    );
    assert.notEqual(a, b);
  }));

test("the keyboard steps through the decisions and zooms", () =>
  withPage(clips, async (page) => {
    for (const key of ["b", ".", ".", ".", "."]) await page.keyboard.press(key);
    assert.match(await page.innerText("#decisions-b [aria-current]"), /held/);
    assert.match((await page.textContent("#announcement")) ?? "", /^held/);
    const marksInAll = await page.locator("#lanes .mark").count();
    await page.keyboard.press("+");
    assert.ok((await page.locator("#lanes .mark").count()) < marksInAll);
  }));

test("a crowd shows one character at a time, and says who is left out", () =>
  withPage(makeClips(["crowd.csv"], { "crowd.csv": crouchTrace(3, 300) }), async (page) => {
    assert.match(await page.innerText("#left-out"), /Of 300 characters, the menu has the 16/);
    await page.selectOption("#character", { label: "Character 15: 8 in A, 0 in B" });
    assert.equal(await page.locator("#lanes .side-a .sound").count(), 8);
  }));

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  for (const width of [360, 1280]) {
    test(`${colorScheme} at ${width} px: nothing overflows, and axe finds no fault`, () =>
      withPage(
        clips,
        async (page) => {
          await page.evaluate(axe.source);
          for (const next of ["#mode-blind", "#start-round", "#abandon-round"]) {
            assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
            /** @type {axe.AxeResults} */
            const { violations } = await page.evaluate("axe.run()");
            assert.deepEqual(
              violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
              [],
            );
            await page.click(next);
          }
        },
        { colorScheme, viewport: { width, height: 800 } },
      ));
  }
}
