import assert from "node:assert/strict";
import { test } from "node:test";
import { hearBoth, makeClips, press, rowTexts, savedCsv, withPacks, withPage } from "./harness.js";
import { advanceClock, fixTosses, gainsHeard, holdClock } from "./probe.js";

/** @typedef {import("playwright-core").Page} Page */

const FLOORS = ["wood", "gravel"];
const packs = withPacks({
  secret_soft: [FLOORS],
  secret_loud: [FLOORS, FLOORS.map((it) => `[surfaces.${it}]\ngain_db = 6`).join("\n")],
});
const clips = makeClips(
  ["run", "--surfaces", "wood,gravel", "--sounds-a", "secret_soft", "--sounds-b", "secret_loud"],
  {},
  packs,
);

/** @param {Page} page @param {number} repeats @param {number[]} tosses */
async function start(page, repeats, tosses) {
  await page.locator("#plan").click();
  await page.selectOption("#repeats", String(repeats));
  await holdClock(page);
  await fixTosses(page, tosses);
  await page.click("#start-round");
}

/** Nothing that is shown, or that a pointer or the address would show, names a side. @param {Page} page */
async function assertBlind(page) {
  const titles = await page
    .locator("[title]:visible")
    .evaluateAll((all) => all.map((it) => it.getAttribute("title")));
  const shown = [
    await page.innerText("body"),
    await page.title(),
    ...titles,
    page.url().split("#")[1],
  ];
  assert.doesNotMatch(
    shown.join(),
    /secret|consistent|LUFS|\.wav|hear=|\b[AB]\b(?!\/)(?<!\/B)(?! note)/,
  );
}

test("a round over two surfaces hides the names, and ends in counts with an interval", () =>
  withPage(
    clips,
    async (page) => {
      await page.getByText("8 trials, over 2 scenarios").waitFor();
      await assertBlind(page);
      await page.fill("#listener", "Sam");
      const tosses = [0, 1, 1, 0, 0, 1, 0, 1];
      await start(page, 4, tosses);
      for (const [index, x] of tosses.entries()) {
        assert.equal(await page.innerText("#trial"), `Trial ${index + 1} of 8`);
        await hearBoth(page);
        await assertBlind(page);
        const isWood = (await page.textContent("h1")) === "run-on-wood";
        await page.click(isWood ? (x === 1 ? "#prefer-x" : "#prefer-y") : "#prefer-neither");
      }
      assert.match(
        await page.innerText("#rounds h3"),
        /A: consistent with secret_soft B: .*secret_loud/,
      );
      // Four of four has an exact interval from 0.025 ** (1 / 4).
      assert.deepEqual(await rowTexts(page, "#rounds"), [
        "run-on-gravel | 0 | 0 | 4 | –",
        "run-on-wood | 0 | 4 | 0 | 100% (40–100)",
        "All trials | 0 | 4 | 4 | 100% (40–100)",
      ]);
      assert.match(await page.innerText(".finding"), /shows no preference/);
      const rows = await savedCsv(page);
      assert.equal(rows.map(({ x }) => x).join(""), "ABBAABAB");
      const { test, listener, a_rules, b_sounds, loudness, correct, experiment } = rows[0];
      assert.deepEqual(
        [test, listener, a_rules, b_sounds, loudness, correct],
        ["preference", "Sam", "consistent", "secret_loud", "matched", ""],
      );
      assert.match(experiment, /^ab-[0-9a-f]{16}$/);
    },
    { file: "listen.html" },
  ));

test("the louder pack is turned down to the other, in the test alone", () =>
  withPage(clips, async (page) => {
    assert.match(await page.innerText("#levels"), /B is 6.0\sdB louder/);
    await page.click("#mode-preference");
    await start(page, 1, [1]);
    await advanceClock(page, 0.1);
    const [a, b] = await gainsHeard(page);
    assert.ok(a === 0 && Math.abs(20 * Math.log10(b) + 6) < 0.05, `${a} and ${b}`);
    await press(page, "y");
    assert.deepEqual(await gainsHeard(page), [1, 0]);
    await page.click("#abandon-round");
    await page.click("#mode-compare");
    await press(page, "b", "Space");
    assert.deepEqual(await gainsHeard(page), [0, 1]);
  }));

for (const [why, args] of Object.entries({
  "the rules differ in volume": ["run", "--a", "consistent", "--b", "b.toml"],
  "it is asked for": ["run", "--sounds-b", "hooves", "--compare-loudness"],
})) {
  test(`loudness is left as it is where ${why}`, () =>
    withPage(makeClips(args, { "b.toml": "quiet_volume = 0.1" }), async (page) => {
      await page.click("#mode-preference");
      await start(page, 1, [0]);
      await advanceClock(page, 0.1);
      assert.deepEqual(await gainsHeard(page), [1, 0]);
      await hearBoth(page);
      assert.deepEqual(await gainsHeard(page), [0, 1]);
      await press(page, "1");
      assert.match((await rowTexts(page, "#rounds"))[0], /^run \(loudness not matched\) \| 1 \| 0/);
    }));
}

test("an answer needs both sides heard, a note takes every key, and a round outlasts a reload", () =>
  withPage(clips, async (page) => {
    await page.click("#mode-preference");
    await start(page, 1, []);
    await advanceClock(page, 1.7);
    await press(page, "1");
    assert.equal(await page.innerText("#trial-hint"), "Listen to Y first.");
    await hearBoth(page);
    const notes = ['=1+2, "x" <b>y</b>', "1/2"];
    await page.locator("#note").pressSequentially(notes[0]);
    assert.equal(await page.innerText("#trial"), "Trial 1 of 2");
    await page.click("#prefer-y");
    await page.reload();
    assert.equal(await page.innerText("#trial"), "Trial 2 of 2");
    await holdClock(page);
    await page.click("#play");
    await hearBoth(page);
    await page.fill("#note", notes[1]);
    await page.click("#prefer-neither");
    assert.deepEqual(await page.locator(".notes q").allTextContents(), notes);
    const rows = await savedCsv(page);
    assert.deepEqual(
      rows.map(({ note }) => note),
      notes.map((note) => `'${note}`),
    );
    assert.equal(new Set(rows.map(({ scenario }) => scenario)).size, 2);
  }));

test("X stays the same side when a character is heard alone, and the row says who it was", () =>
  withPage(makeClips(["crowd", "--sounds-b", "hooves"]), async (page) => {
    await page.click("#mode-preference");
    await start(page, 1, [1, 0]);
    await page.selectOption("#character", "1");
    await page.click("#alone");
    await assertBlind(page);
    await page.waitForFunction("probe.gains[1] > 0");
    await hearBoth(page);
    await press(page, "1");
    const [{ character, answer }] = await savedCsv(page);
    assert.deepEqual([character, answer], ["1", "B"]);
  }));
