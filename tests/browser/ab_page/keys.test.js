import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInView, makeClips, position_s, press, ticks, withPage } from "./harness.js";
import { holdClock } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const clips = makeClips(["crowd", "sprint", "snake", "run"]);

/** Checks that B, S, Space and an arrow do their work and nothing else. @param {Page} page @param {string} after */
async function assertShortcutsWork(page, after) {
  const settings = () =>
    page.evaluate(() => [
      ...[...document.querySelectorAll("select")].map((menu) => menu.value),
      ...[...document.querySelectorAll("#loop, #torso")].map((button) => button.ariaPressed),
      ...[...document.querySelectorAll("details")].map((details) => details.open),
    ]);
  const before = await settings();
  const state = async () =>
    `${await page.getAttribute("body", "data-voice")} ${await page.textContent("#play")}`;
  await press(page, "b", "Space");
  assert.equal(await state(), "b Pause", after);
  await press(page, "s", "Space", "r", "ArrowRight");
  assert.equal(await state(), "a Play", after);
  assert.equal(await position_s(page), 0.5, after);
  assert.deepEqual(await settings(), before, after);
}

test("shortcuts work after any menu", () =>
  withPage(
    clips,
    async (page) => {
      for (const menu of ["#character", "#scenario-menu", "#trial-count"]) {
        if (menu === "#trial-count") await page.click("#mode-blind");
        const before = await page.inputValue(menu);
        await page.focus(menu);
        await press(page, "ArrowDown");
        assert.notEqual(await page.inputValue(menu), before);
        await assertShortcutsWork(page, menu);
      }
    },
    { viewport: { width: 390, height: 664 } },
  ));

test("shortcuts work after any other control, even one that has turned itself off", () =>
  withPage(clips, async (page) => {
    const controls = ["#loop", "#position", "#zoom-in", "#zoom-out", ".decision", "#help summary"];
    for (const selector of [...controls, "#use-shortcuts"]) {
      await page.click(selector, { clickCount: selector === "#use-shortcuts" ? 2 : 1 });
      await assertShortcutsWork(page, selector);
    }
  }));

test("after Enter on a scenario and N, Space plays the new one", () =>
  withPage(clips, async (page) => {
    await press(page, "Tab", "Tab", "Tab", "Enter");
    assert.equal(await page.textContent("h1"), "sprint");
    await press(page, "n", "Space", "Enter");
    assert.equal(await page.textContent("h1"), "snake");
    assert.equal(await page.textContent("#play"), "Pause");
  }));

test("the first Tab offers to skip the scenarios, and Space presses what Tab has reached", () =>
  withPage(clips, async (page) => {
    await press(page, "Tab");
    assert.equal(await page.textContent(":focus"), "Skip to the player");
    assert.ok(await page.locator("#skip").evaluate((link) => link.clientWidth > 100));
    await press(page, "Enter", "Tab", "Space");
    assert.equal(await page.getAttribute("body", "data-voice"), "b");
    assert.equal(await page.textContent("#play"), "Play");
  }));

test("focus is drawn, and never lies under the player", () =>
  withPage(clips, async (page) => {
    const outline = () =>
      page.locator(":focus").evaluate((it) => getComputedStyle(it).outlineStyle);
    await page.focus("#help summary");
    const [from_px] = await page
      .locator("#torso")
      .evaluate((button) => [button.getBoundingClientRect().top]);
    await page.evaluate((by_px) => scrollBy(0, by_px), from_px - 20);
    await page.locator("#torso").evaluate((button) => button.focus({ preventScroll: true }));
    await press(page, "Shift+Tab");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await assertInView(page, ":focus");
    assert.equal(await outline(), "solid");
    await holdClock(page);
    for (const button of ["#mode-blind", "#start-round"]) await page.press(button, "Enter");
    assert.equal(await outline(), "solid");
  }));

test("= zooms as + does", () =>
  withPage(clips, async (page) => {
    const whole = await ticks(page);
    await press(page, "+");
    const zoomed = await ticks(page);
    assert.notDeepEqual(zoomed, whole);
    await press(page, "-", "=");
    assert.deepEqual(await ticks(page), zoomed);
  }));
