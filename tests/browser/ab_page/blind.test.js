import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answerA,
  crouchTrace,
  hearX,
  makeClips,
  press,
  savedCsv,
  startRound,
  withPage,
} from "./harness.js";
import { advanceClock, fixTosses, holdClock, isAudible, sourceStarts } from "./probe.js";

const clips = makeClips(["sneak.csv", "run"], { "sneak.csv": crouchTrace(30) });

test("a listener who hears the difference gets every trial of a round right", () =>
  withPage(clips, async (page) => {
    await startRound(page, 8);
    const answers = [];
    for (let trial = 1; trial <= 8; trial++) {
      assert.equal(await page.textContent("#trial"), `Trial ${trial} of 8`);
      answers.push((await isAudible(page)) ? "A" : "B");
      await page.getByRole("button", { name: `X is ${answers.at(-1)}` }).click();
    }
    assert.equal(await page.textContent("#score"), "8 of 8 right, p = 0.0039");
    const rows = await savedCsv(page);
    assert.deepEqual(
      rows.map((row) => row.x),
      answers,
    );
    assert.equal(Number(rows[0].p_value), 1 / 256);
  }));

test("the p-value is the binomial tail, and the CSV keeps every round", () =>
  withPage(clips, async (page) => {
    await holdClock(page);
    const rounds = [
      { right: 10, of: 12, ways: 79, verdict: /very likely hear/ },
      { right: 9, of: 12, ways: 299, verdict: /does not show/ },
      { right: 1, of: 8, ways: 255, verdict: /does not show/ },
    ];
    for (const { right, of, verdict } of rounds) {
      await fixTosses(page, Array(of).fill(0).fill(1, right));
      await startRound(page, of);
      await answerA(page, of);
      assert.match(await page.innerText("#score"), new RegExp(`^${right} of ${of} right`));
      assert.match(await page.innerText("#verdict"), verdict);
    }
    assert.equal(await page.innerText("#score"), "1 of 8 right, p = 0.996");
    const rows = await savedCsv(page);
    rounds.forEach(({ right, of, ways }, index) => {
      const trials = rows.filter((row) => row.round === String(index + 1));
      assert.equal(trials.length, of);
      assert.equal(trials.filter((row) => row.correct === "1").length, right);
      assert.equal(Number(trials[0].p_value), ways / 2 ** of);
    });
    assert.deepEqual(
      [rows[0].scenario, rows[0].a_rules, rows[0].b_rules],
      ["sneak", "legacy", "consistent"],
    );
  }));

test("the document is the same whatever X is, and whatever the score", async () => {
  /** @type {string[]} */
  const documents = [];
  for (const x of [0, 1]) {
    await withPage(clips, async (page) => {
      await holdClock(page);
      await fixTosses(page, [x, x]);
      await startRound(page, 8);
      await hearX(page);
      await press(page, "1", "a", "b", "x", ".", ">", "Space", "r");
      assert.equal(await page.isVisible("#timeline"), false);
      // The hidden comparison keeps whichever moment it showed last.
      documents.push(
        (await page.content()).replace(/<section id="compare".*<section id="blind"/s, ""),
      );
    });
  }
  assert.ok(documents[0] === documents[1], "the documents differ");
});

test("a switch to X breaks the sound even when X is the side already playing", () =>
  withPage(clips, async (page) => {
    await holdClock(page);
    await fixTosses(page, [0]);
    await startRound(page, 8);
    await hearX(page);
    for (const key of ["a", "x", "b", "x"]) {
      const before = (await sourceStarts(page)).length;
      await page.keyboard.press(key);
      assert.equal((await sourceStarts(page)).length, before + 2);
    }
  }));

test("a trial takes no answer until X has been heard", () =>
  withPage(clips, async (page) => {
    await holdClock(page);
    await startRound(page, 8);
    await hearX(page);
    await press(page, "1", "1");
    await advanceClock(page, 0.2);
    await press(page, "2");
    assert.equal(await page.textContent("#trial"), "Trial 2 of 8");
    // Neither seeking nor hearing A counts.
    await press(page, "ArrowRight", "ArrowRight", "ArrowRight", "a");
    await advanceClock(page, 2);
    await press(page, "x", "1");
    assert.equal(await page.textContent("#trial"), "Trial 2 of 8");
    await hearX(page);
    await page.dblclick("#answer-a");
    await press(page, "n");
    assert.equal(await page.textContent("#trial"), "Trial 3 of 8");
    assert.equal(await page.textContent("h1"), "sneak");
  }));

test("a trial starts a second before the first difference, and what comes sooner is not hearing X", () => {
  const trace =
    "time,vx,vy,vz,jump\n0,5,0,0,0\n" +
    [1, 2, 3, 4].map((s) => `${s},5,0,0,${Number(s === 3)}`).join("\n");
  const args = ["late.csv", "--a", "consistent", "--b", "b.toml"];
  return withPage(
    makeClips(args, { "late.csv": trace, "b.toml": "jump_volume = 0.4" }),
    async (page) => {
      await holdClock(page);
      await startRound(page, 8);
      assert.equal(await page.innerText("#elapsed"), "0:02.00");
      await advanceClock(page, 1.2);
      assert.equal(await page.isDisabled("#answer-a"), true);
      await hearX(page);
      await press(page, "r");
      assert.equal(await page.innerText("#elapsed"), "0:02.00");
    },
  );
});
