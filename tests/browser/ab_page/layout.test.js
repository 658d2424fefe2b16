import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import {
  BROWSER,
  answerA,
  assertInView,
  boxOf,
  hearBoth,
  makeClips,
  press,
  withPage,
} from "./harness.js";
import { holdClock } from "./probe.js";

const [A, B] = ["baseline", "candidate"].map(
  (word) => `my_game_footstep_rules_of_march_${word}_final.toml`,
);
const clips = makeClips(["torso", "crowd", "--a", A, "--b", B], {
  [A]: 'preset = "legacy"',
  [B]: "",
});

for (const viewport of [
  { width: 390, height: 664 },
  { width: 320, height: 568 },
]) {
  test(`at ${viewport.width} px both sides are in view and told apart, and marks have room`, () =>
    withPage(
      clips,
      async (page) => {
        for (const side of ["a", "b"]) {
          await assertInView(page, `.side-${side} .backdrop`);
          const marks = page.locator(`#lanes .side-${side} .mark:not(.note)`);
          const lefts_px = await marks.evaluateAll((all) =>
            all.map((it) => it.getBoundingClientRect().left),
          );
          assert.ok(lefts_px.length > 2);
          lefts_px.slice(1).forEach((left_px, index) => assert.ok(left_px - lefts_px[index] > 12));
        }
        await page.click("#mode-blind");
        await page.click("#start-round");
        for (const [side, word] of Object.entries({ a: "baseline", b: "candidate" })) {
          const [own, button] = [
            await boxOf(page, `#hear-${side} .own`),
            await boxOf(page, `#hear-${side}`),
          ];
          assert.ok((await page.innerText(`#hear-${side} .own`)).startsWith(word));
          assert.ok(own.right - own.left > 50 && own.right <= button.right);
        }
      },
      { viewport, hasTouch: true },
    ));
}

test("on a phone, whose marks are shown is in view with them", () =>
  withPage(
    clips,
    async (page) => {
      await page.selectOption("#scenario-menu", { label: "crowd" });
      for (const it of ["#character", ".side-a .backdrop", ".side-b .backdrop"])
        await assertInView(page, it);
    },
    { viewport: { width: 390, height: 664 }, hasTouch: true },
  ));

test("the view narrows with the window, until the listener has zoomed", () =>
  withPage(clips, async (page) => {
    assert.equal(await page.isDisabled("#zoom-out"), true);
    await page.setViewportSize({ width: 390, height: 664 });
    await page.locator("#zoom-out:enabled").waitFor();
    await press(page, "-", "-", "-", "-");
    await page.reload();
    assert.equal(await page.isDisabled("#zoom-out"), true);
  }));

// Firefox lets no test choose the scheme of a page.
const schemes = /** @type {const} */ (["light", "dark"]).slice(0, BROWSER === "firefox" ? 1 : 2);
for (const colorScheme of schemes) {
  for (const width of [320, 1280]) {
    test(`${colorScheme} at ${width} px: nothing overflows, and axe finds no fault`, () =>
      withPage(
        clips,
        async (page) => {
          await page.evaluate(axe.source);
          await holdClock(page);
          const stages = [
            async () => (await page.click("#settings-summary"), press(page, "n", ">")),
            () => page.click("#mode-blind"),
            () => page.click("#start-round"),
            () => answerA(page, 12),
            () => page.click("#mode-preference").then(() => page.click("#plan")),
            async () => {
              await page.selectOption("#repeats", "1");
              await page.click("#start-round");
            },
            async () => {
              while (await page.isVisible("#round"))
                await hearBoth(page).then(() => press(page, "2"));
            },
            () => page.click("#clear-results"),
          ];
          for (const reach of stages) {
            await reach();
            assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
            /** @type {string[]} */
            const faults = await page.evaluate(
              "axe.run().then((it) => it.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`))",
            );
            assert.deepEqual(faults, []);
          }
        },
        { colorScheme, viewport: { width, height: 800 } },
      ));
  }
}
