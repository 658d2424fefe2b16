import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInView, crouchTrace, makeClips, press, withPacks, withPage } from "./harness.js";

/** Twenty characters run for 40 s. Character 18 jumps once, and character 19 twice, late. */
function jumpsTrace() {
  const rows = ["time,character,vx,vy,vz,jump"];
  for (let tick = 0; tick < 200; tick++) {
    for (let who = 0; who < 20; who++) {
      const jumps = (who >= 18 && tick === 151) || (who === 19 && tick === 181);
      rows.push(`${tick / 5},${who},${who >= 18 ? 5 : 0},0,0,${Number(jumps)}`);
    }
  }
  return rows.join("\n");
}

/** @param {string} input @param {string} rules @param {Record<string, string>} files */
const against = (input, rules, files = {}) =>
  makeClips([input, "--a", "consistent", "--b", "b.toml", "--rate", "8000"], {
    ...files,
    "b.toml": rules,
  });

test("the page names the setting, opens where it matters most, and steps through its effects", () =>
  withPage(
    against("jumps.csv", "jump_volume = 0.4", { "jumps.csv": jumpsTrace() }),
    async (page) => {
      assert.equal(
        await page.innerText("#settings-summary"),
        "jump_volume is 1.0 in A and 0.4 in B",
      );
      const menu = await page.locator("#character option").allTextContents();
      assert.match(menu[0], /^Character 19:.*2 differences$/);
      assert.match(menu[1], /^Character 18:.*1 difference$/);
      assert.equal(await page.inputValue("#character"), "19");
      assert.equal(await page.locator("#lanes .differs").count(), 4);
      const visited = [];
      for (const step of [
        () => page.click("#next-difference"),
        ...[..."><<"].map((key) => () => press(page, key)),
      ]) {
        await step();
        visited.push(
          `${await page.textContent("#difference-count")} at ${await page.textContent("#elapsed")}`,
        );
        await assertInView(page, "#lanes .picked");
      }
      const [first, second] = ["Difference 1 of 2 at 0:30.20", "Difference 2 of 2 at 0:36.20"];
      assert.deepEqual(visited, [first, second, first, second]);
      assert.match(
        await page.innerText("#decisions-a [aria-current]"),
        /jump on concrete at 1.*In B: jump on concrete at 0.4/s,
      );
    },
  ));

test("a phone's short view opens on the first difference too", () =>
  withPage(
    against("early.csv", "jump_volume = 0.4", {
      "early.csv": "time,vx,vy,vz,jump\n0,5,0,0,0\n2.5,5,0,0,0\n2.6,5,0,0,1\n4,5,0,0,0",
    }),
    async (page) => {
      assert.equal(await page.isEnabled("#zoom-out"), true);
      await assertInView(page, "#lanes .side-b .differs");
    },
    { viewport: { width: 320, height: 568 } },
  ));

test("a crowd shows one character at a time, and says who is left out", () =>
  withPage(makeClips(["crowd.csv"], { "crowd.csv": crouchTrace(3, 100) }), async (page) => {
    assert.match(
      await page.innerText("#left-out"),
      /Of 100 characters, the menu has the 64 that differ most/,
    );
    await page.selectOption("#character", "63");
    assert.equal(await page.locator("#lanes .side-a .sound").count(), 8);
    await page.click("#settings-summary");
    assert.match(await page.innerText("#settings-table"), /held_steps\s+false\s+true/);
  }));

test("curves that differ under identical clips are shown and spoken of", () =>
  withPage(against("crouch-walk", "torso_top_crouched_m_per_s = 9.0"), async (page) => {
    assert.equal(
      await page.innerText("#difference"),
      "Identical clips; the torso moves differently",
    );
    assert.equal(await page.locator("#lanes .moving").count(), 2);
    assert.match(await page.innerText("#scenario-list"), /crouch-walk\s+=/);
    assert.doesNotMatch(await page.innerText("header"), /legacy/);
    assert.equal(await page.isDisabled("#next-difference"), true);
  }));

test("a late step and the step that the other side plays on time point at each other", () =>
  withPage(against("tap-crouch", "held_steps = false"), async (page) => {
    assert.match(await page.innerText("#decisions-a"), /175 ms late\n.*\n175 ms earlier in B/);
    assert.match(await page.innerText("#decisions-b"), /0:00.84\nstep.*\n.*\n175 ms later in A/);
  }));

test("two packs are told apart: by their stand-ins, their loudness and the steps that differ", () => {
  const packs = withPacks({
    whole: [["concrete", "wood", "gravel"]],
    bare: [["concrete", "gravel"]],
  });
  const args = ["surfaces", "--a", "legacy", "--sounds-a", "whole", "--sounds-b", "bare"];
  return withPage(makeClips(args, {}, packs), async (page) => {
    assert.equal(await page.innerText("#settings-summary"), "Both sides have the rules legacy");
    const levels = await page.innerText("#levels");
    assert.match(levels, /^A is -\d+\.\d\sLUFS and B is -\d+\.\d\sLUFS, so /);
    assert.match(
      levels,
      /A plays concrete for dirt, metal, vent\. B plays concrete for dirt, metal, vent, wood\.$/,
    );
    const marked = page.locator("#decisions-a .decision:has(.contrast)");
    assert.equal(await page.innerText("#difference-count"), "2 differences");
    for (const row of await marked.allInnerTexts()) {
      assert.match(row, /step on wood.*In B: concrete stands in for wood/s);
    }
    assert.equal(await page.locator("#lanes .differs").count(), 4);
    assert.match(
      await page.innerText("#decisions-b"),
      /step on wood at 0.2\nconcrete stands in for wood/,
    );
  });
});
