import assert from "node:assert/strict";
import { test } from "node:test";
import { touchscreen } from "../browsers.js";
import {
  boxOf,
  makeClips,
  position_s,
  press,
  runTrace,
  showScenario,
  ticks,
  withPage,
} from "./harness.js";
import { advanceClock, holdClock } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const long = makeClips(["long.csv", "crowd", "restart", "--rate", "8000"], {
  "long.csv": runTrace(0, 120),
});

/** @param {Page} page */
async function viewStart_s(page) {
  const [minutes, seconds] = (await ticks(page))[0].split(":").map(Number);
  return minutes * 60 + seconds;
}

/** All that the address should hold. @param {Page} page */
async function view(page) {
  const texts = await page.locator("h1, #elapsed, [aria-pressed=true]").allTextContents();
  return [...texts, await page.inputValue("#character"), ...(await ticks(page))];
}

test("after --from the page tells game time, and warns of an input that ends before it", () =>
  withPage(
    makeClips(["late.csv", "run", "--from", "600"], { "late.csv": runTrace(598, 604) }),
    async (page) => {
      assert.match(await page.innerText("#clock"), /^10:00.00 \/ 10:04/);
      assert.equal((await ticks(page))[0], "10:00.0");
      assert.match(await page.innerText("#decisions-b"), /^10:00/);
      assert.equal(await page.isVisible("#empty"), false);
      await press(page, "n");
      assert.match(
        await page.innerText("#empty"),
        /ends at 0:03.00, before the clips begin at 10:00.00/,
      );
    },
  ));

test("game time goes back where the level restarts", () =>
  withPage(long, async (page) => {
    await showScenario(page, "restart");
    assert.equal((await ticks(page)).filter((tick) => tick === "0:01.0").length, 2);
    await page.locator("#position").fill("2.5");
    assert.match(await page.innerText("#elapsed"), /^0:00/);
  }));

test("a long clip pans by drag, wheel, key and button, and the playhead stays", () =>
  withPage(long, async (page) => {
    const { x, y } = await boxOf(page, "#lanes .speed");
    async function drag() {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x - 200, y, { steps: 3 });
      await page.mouse.up();
    }
    const wheels = [() => page.mouse.wheel(200, 0), () => page.mouse.wheel(0, 200)];
    for (const pan of [drag, ...wheels, () => press(page, "]"), () => page.click("#page-on")]) {
      const [before_s, [first]] = [await viewStart_s(page), await ticks(page)];
      await pan();
      await page
        .locator("#lanes .tick")
        .getByText(first, { exact: true })
        .waitFor({ state: "detached" });
      assert.ok((await viewStart_s(page)) > before_s);
      assert.equal(await position_s(page), 0);
    }
  }));

test("a finger pans too, and the view stays where it was put while the clip plays", () =>
  withPage(
    long,
    async (page) => {
      await holdClock(page);
      await press(page, "Space");
      const { right, left, y } = await boxOf(page, ".side-a .backdrop");
      const finger = await (await touchscreen(page)).press({ x: right - 20, y });
      for (const x of [right - 60, right - 120, left + 20]) await finger.moveTo({ x, y });
      await finger.lift();
      await page.locator("#page-back:enabled").waitFor();
      await advanceClock(page, 0.2);
      assert.ok((await viewStart_s(page)) > 3);
      assert.ok((await position_s(page)) < 0.3);
    },
    { hasTouch: true, viewport: { width: 390, height: 664 } },
  ));

test("a long list turns its pages", () =>
  withPage(long, async (page) => {
    await page.click("#decisions-b .more:has-text('later')");
    assert.match(await page.innerText("#decisions-b"), /^100 earlier decisions\s+0:40/);
    assert.equal(await position_s(page), 0);
  }));

test("a click on a lane's label or on the current scenario keeps the position", () =>
  withPage(long, async (page) => {
    await page.locator("#position").fill("50");
    await page.click("#lanes .side-b .heading");
    await page.click("#lanes .heading:has-text('Speed')");
    await showScenario(page, "long");
    assert.equal(await position_s(page), 50);
    assert.equal(await page.getAttribute("body", "data-voice"), "b");
  }));

test("the address holds the view, for Back, Forward and a reload", () =>
  withPage(long, async (page) => {
    await page.locator("#position").fill("50");
    await press(page, "+", "]", "t", "b");
    const first = await view(page);
    await press(page, "n", "ArrowRight", "a");
    const second = await view(page);
    await page.selectOption("#character", { index: 2 });
    const third = await view(page);
    await page.reload();
    assert.deepEqual(await view(page), third);
    for (const [steps, expected] of /** @type {const} */ ([
      [-1, second],
      [-1, first],
      [2, third],
    ])) {
      await page.evaluate(
        (steps) =>
          new Promise((resolve) => ((onpopstate = () => resolve(null)), history.go(steps))),
        steps,
      );
      assert.deepEqual(await view(page), expected);
    }
  }));

test("an address of nonsense gives a view within the first scenario", () =>
  withPage(long, async (page) => {
    await page.evaluate(
      () => (location.hash = "scenario=%&character=x&at=1e9&from=-5&span=0&torso"),
    );
    await page.reload();
    assert.equal(await page.textContent("h1"), "long");
    assert.equal((await ticks(page))[0], "0:00.00");
    assert.match(await page.innerText("#elapsed"), /^2:00/);
  }));
