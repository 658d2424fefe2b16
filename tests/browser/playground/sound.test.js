// What reaches the speakers.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { execFileSync } from "node:child_process";
import {
  change,
  goOut,
  goToWall,
  inBrowsers,
  middleOf,
  pacing,
  pick,
  ready,
  scratch,
  textIn,
  web,
} from "./harness.js";
import { hear, rowAfter, rowFrom, TONE_HZ, witnessed } from "./witness.js";

/** @import { BrowserName, Page } from "../browsers.js" */

/** A quarter of a second of `TONE_HZ`, as 16-bit WAV. */
function toneWav(shorter = 0) {
  const [rate_hz, frames] = [48_000, 12_000 - 1000 * shorter];
  const wav = Buffer.alloc(44 + 2 * frames);
  wav.write("RIFF....WAVEfmt ....................data");
  const fields = {
    4: wav.length - 8,
    16: 16,
    20: 0x1_0001,
    24: rate_hz,
    28: 2 * rate_hz,
    32: 0x10_0002,
    40: 2 * frames,
  };
  for (const [offset, value] of Object.entries(fields)) wav.writeUInt32LE(value, Number(offset));
  for (let frame = 0; frame < frames; frame++) {
    wav.writeInt16LE(9000 * Math.sin((2 * Math.PI * TONE_HZ * frame) / rate_hz), 44 + 2 * frame);
  }
  return wav;
}

/** @param {string} name @param {Record<string, string | Buffer>} files */
function makeFolder(name, files) {
  for (const [file, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), contents);
  }
  return { path: join(scratch, name), files };
}

const beeps = makeFolder("beeps", {
  "concrete/step1.wav": toneWav(),
  "concrete/step2.wav": "not a sound",
  "LICENSE.txt": "CC0",
  "bank.toml": "[variation]\npitch_semitones = [0, 0]\ngain_db = [0, 0]\nshuffle = false",
});
const badManifest = makeFolder("bad", { "step.wav": toneWav(), "bank.toml": "\nvolum = 3" });
const patchy = makeFolder("patchy", {
  "snow_left1.wav": toneWav(1),
  "snow_right1.wav": toneWav(2),
  "snow1.wav": toneWav(3),
});
const onlyLayers = makeFolder("armour", {
  "clink.wav": toneWav(),
  "bank.toml": '[layers.gear]\nfiles = ["clink*"]',
});
const noSounds = makeFolder("notes", { "notes.txt": "none" });

/**
 * Only Chromium can be made to drop or pick a real folder. Firefox gets the event, with the files.
 * @param {Page} page @param {BrowserName} browser @param {"drop" | "pick"} how
 * @param {ReturnType<typeof makeFolder>} folder
 */
async function give(page, browser, how, { path, files }) {
  if (browser === "chromium") {
    if (how === "pick") return page.setInputFiles("#folder", path);
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [path], dragOperationsMask: 1 };
    const at = await middleOf(page, "#stage");
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "dragOver", "drop"])) {
      await session.send("Input.dispatchDragEvent", { type, data, ...at });
    }
    return;
  }
  const listed = Object.entries(files).map(([name, contents]) => ({
    name: `${basename(path)}/${name}`,
    bytes: [...Buffer.from(contents)],
  }));
  await page.locator("#folder").evaluate(
    (picker, { how, listed }) => {
      const dataTransfer = new DataTransfer();
      for (const { name, bytes } of listed) {
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      }
      if (how === "drop") dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));
      else Object.assign(picker, { files: dataTransfer.files }).dispatchEvent(new Event("change"));
    },
    { how, listed },
  );
}

/** Of left and right over the next second or so. The loud parts count most, since an echo is never alike. @param {Page} page */
async function likenessOfSteps(page) {
  const from = (await witnessed(page)).stretches.length;
  await hear(page, ({ peak }) => peak > 0.001, 20);
  const heard = (await witnessed(page)).stretches.slice(from).filter(({ peak }) => peak > 0.001);
  const power = heard.reduce((sum, { peak }) => sum + peak ** 2, 0);
  return heard.reduce((sum, { peak, likeness }) => sum + (peak ** 2 * likeness) / power, 0);
}

/** @param {Page} page */
const hearTone = (page) => pacing(page, () => hear(page, ({ tone }) => tone > 0.9, 3));

inBrowsers("a walk sends nothing to the speakers, and a run does", async (page) => {
  await ready(page);
  // By the wall, which is beyond the reach of the guard's own steps.
  await pick(page, "consistent");
  await page.keyboard.press("2");
  await goToWall(page, "a");
  await hear(page, ({ peak }) => peak === 0, 10);
  assert.equal(await page.isVisible("#permission"), false);

  const from = (await witnessed(page)).stretches.length;
  await pacing(page, async () => {
    for (let step = 0; step < 3; step++) await rowAfter(page, /you \| none \| silent \| quiet /);
  });
  const peaks = (await witnessed(page)).stretches.slice(from).map(({ peak }) => peak);
  assert.equal(Math.max(...peaks), 0);

  await page.keyboard.press("3");
  await pacing(page, () => hear(page, ({ peak }) => peak > 0.03, 3));
  assert.ok((await witnessed(page)).stretches.every(({ peak }) => peak <= 1));
});

inBrowsers("the guard's steps differ between the ears only in binaural", async (page) => {
  await ready(page);
  // Out of doors, where little rings, and with a guard who keeps walking.
  await change(page, "hearing_radius_m", "Home");
  await goOut(page, /you \| step, (grass|water)/);
  await textIn(page, "#speed", / 0\.0 m/);
  await hear(page, () => true, 40);
  assert.ok((await likenessOfSteps(page)) > 0.8);
  await pick(page, "binaural");
  // Straight ahead the ears hear the same, so it may take the guard some steps.
  const waitForUnlikeEars = async () => {
    for (let tries = 0; (await likenessOfSteps(page)) > 0.6; tries++) assert.ok(tries < 12);
  };
  await waitForUnlikeEars();
  // A new set of sounds is a new engine, which must keep both settings.
  await pick(page, "hooves");
  await textIn(page, "#report-summary", /^hooves/);
  await hear(page, () => true, 40);
  await waitForUnlikeEars();
  await pick(page, "stereo");
  await hear(page, () => true, 20);
  assert.ok((await likenessOfSteps(page)) > 0.8);
});

inBrowsers(
  "a dropped folder plays, with its report, and each built-in set replaces it",
  async (page, browser) => {
    await ready(page);
    await give(page, browser, "drop", beeps);
    await textIn(page, "#report-summary", /^beeps: 1 take in use, 2 files skipped$/);
    assert.match(await page.innerText("#report-remarks"), /concrete\/step2.wav: /);
    await hearTone(page);

    for (const [set, folder] of [
      ["barefoot", "sound-sets/barefoot"],
      ["hooves", "sound-sets/hooves"],
      ["boots", "sounds"],
    ]) {
      await pick(page, set);
      await textIn(page, "#report-summary", new RegExp(`^${set}: \\d+ takes in use$`));
      const takes = await page.textContent("#report-text");
      const files = readdirSync(new URL(`../../${folder}/gravel`, web));
      assert.deepEqual(takes?.match(/(?<= dB .*: gravel\/)\S+/g)?.sort(), files.sort());
      await pacing(page, () => hear(page, ({ peak, tone }) => peak > 0.03 && tone < 0.05, 3));
    }
    await pick(page, "own");
    await hearTone(page);
  },
);

inBrowsers(
  "a picked folder plays, and stays when the next is refused with its cause",
  async (page, browser) => {
    await ready(page);
    await give(page, browser, "pick", beeps);
    await textIn(page, "#report-summary", /^beeps: 1 take/);
    await give(page, browser, "drop", badManifest);
    await textIn(page, "#sounds-error", /bank\.toml: line 2: .*volum/);
    await give(page, browser, "pick", noSounds);
    await textIn(
      page,
      "#sounds-error",
      /no usable footstep sounds \(notes\.txt: not a sound file\)/,
    );
    assert.ok(await page.isChecked('input[value="own"]'));
    await hearTone(page);
  },
);

inBrowsers("a pack's report is all that `footpace sounds` says", async (page, browser) => {
  await ready(page);
  const footpace = process.env.FOOTPACE ?? assert.fail("FOOTPACE is not set");
  /** The device's rate sets the memory. @param {string | null} text */
  const withoutSize = (text) => text?.replace(/[\d.]+ MiB/, "");
  for (const [folder, summary, remark] of /** @type {const} */ ([
    [patchy, /^patchy: 2 takes in use$/, /It has no wood, so snow plays there/],
    [onlyLayers, /^armour/, /only layers/],
  ])) {
    await give(page, browser, "drop", folder);
    await textIn(page, "#report-summary", summary);
    assert.match(await page.innerText("#report-remarks"), remark);
    const printed = execFileSync(footpace, ["sounds", folder.path, "--all"], { encoding: "utf8" });
    assert.equal(withoutSize(await page.textContent("#report-text")), withoutSize(printed));
  }
});

inBrowsers(
  "a download that hangs holds up no folder, and a drag that leaves takes its overlay along",
  async (page, browser) => {
    await textIn(page, "#sounds-status", /Loading/);
    await page.evaluate(() => {
      const dataTransfer = { types: ["Files"] };
      dispatchEvent(Object.assign(new Event("dragover"), { dataTransfer }));
      if (document.getElementById("drop-here")?.hidden) throw new Error("there is no overlay");
    });
    await page.waitForSelector("#drop-here", { state: "hidden" });
    await give(page, browser, "pick", beeps);
    await textIn(page, "#report-summary", /^beeps/);
    await ready(page);
    await hearTone(page);
  },
  {
    before: () => {
      const { fetch } = globalThis;
      globalThis.fetch = (url) => (`${url}`.endsWith(".txt") ? new Promise(() => {}) : fetch(url));
    },
  },
);
