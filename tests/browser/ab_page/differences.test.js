import assert from "node:assert/strict";
import { test } from "node:test";
import { assertInView, crouchTrace, makeClips, press, withPage } from "./harness.js";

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
