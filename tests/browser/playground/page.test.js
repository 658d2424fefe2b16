// The page where something is lacking, on another host, and for those who use no mouse or screen.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { after, test } from "node:test";
import { address, holding, inBrowsers, pacing, ready, textIn, web } from "./harness.js";
import { hear, rowAfter, rowFrom } from "./witness.js";

/** @import { Page } from "../browsers.js" */

const AXE = readFileSync(
  new URL("../../node_modules/axe-core/axe.min.js", import.meta.url),
  "utf8",
);

/** @param {Page} page */
const runs = (page) => holding(page, ["s"], () => rowFrom(page, /you \| step/));

inBrowsers(
  "without WebAssembly it says so",
  async (page) => {
    await textIn(page, "#notice", /cannot run: it needs WebAssembly/);
    assert.equal(await page.isVisible("#stage"), false);
  },
  { before: () => Reflect.deleteProperty(globalThis, "WebAssembly") },
);

inBrowsers(
  "without an AudioWorklet it says so, and plays on",
  async (page) => {
    await textIn(page, "#notice", /no sound: this browser has no AudioWorklet/);
    assert.ok(await page.isDisabled("#pick"));
    await runs(page);
  },
  { before: () => Reflect.deleteProperty(globalThis, "AudioWorkletNode") },
);

inBrowsers(
  "without permission for sound it asks, and says that it is blocked only once that was given",
  async (page) => {
    await textIn(page, "#permission", /Sound is off until you tap/);
    // Steps are the clock: ten outlast the wait for an answer.
    await holding(page, ["Shift"], () =>
      pacing(page, async () => {
        for (let step = 0; step < 10; step++) await rowAfter(page, /you \| step/);
      }),
    );
    await textIn(page, "#permission", /Sound is off until you tap/);
    await page.evaluate("navigator.userActivation.isActive = true");
    await page.keyboard.press("q");
    await textIn(page, "#permission", /the browser blocks it/);
    assert.equal(await page.evaluate("navigator.audioSession.type"), "playback");
  },
  {
    // As a browser that blocks sound behaves. Automation counts as a gesture, so the test says what does.
    before: () => {
      Object.defineProperty(navigator, "userActivation", { value: { isActive: false } });
      Object.defineProperty(navigator, "audioSession", { value: { type: "auto" } });
      Object.defineProperty(BaseAudioContext.prototype, "state", { value: "suspended" });
      Object.defineProperty(BaseAudioContext.prototype, "onstatechange", { set() {} });
      AudioContext.prototype.resume = () => new Promise(() => {});
    },
  },
);

const HTML = { "Content-Type": "text/html; charset=utf-8" };
const BLANK_PAGE = '<!doctype html><link rel="icon" href="icon.svg"><h1>A game</h1>';

/** A host that has the page in a folder, and knows only the types that every host does. */
const plainHost = createServer(async ({ url = "" }, response) => {
  if (url === "/games/blank/") return response.writeHead(200, HTML).end(BLANK_PAGE);
  const path = url.match(/^\/games\/(?:steps|blank)\/(.*)/)?.[1];
  const file = new URL(`dist/${path || "index.html"}`, web);
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const type = Reflect.get(types, extname(file.pathname)) ?? "application/octet-stream";
  const body = path === undefined ? null : await readFile(file).catch(() => null);
  response.writeHead(body ? 200 : 404, { "Content-Type": type }).end(body);
}).unref();
await once(plainHost.listen(0, "127.0.0.1"), "listening");
after(() => void plainHost.close());
const { port } = /** @type {import("node:net").AddressInfo} */ (plainHost.address());

inBrowsers(
  "it sounds from a folder of a plain static host",
  async (page) => {
    await ready(page);
    await pacing(page, () => hear(page, ({ peak }) => peak > 0.03));
  },
  { url: `http://127.0.0.1:${port}/games/steps/` },
);

inBrowsers(
  "the manual's recipe makes a sound",
  async (page) => {
    await page.click("h1");
    const manual = readFileSync(new URL("../../docs/web.md", web), "utf8");
    const recipe = manual.match(/```js\n([^]*?)```/)?.[1] ?? assert.fail("there is no recipe");
    const run = `let ticks = 0;
      setInterval(() => tick(++ticks / 60, 1 / 60, [ticks / 12, 0, 0], [5, 0, 0]), 1000 / 60);`;
    await page.addScriptTag({ type: "module", content: recipe + run });
    await hear(page, ({ peak }) => peak > 0.01);
  },
  { url: `http://127.0.0.1:${port}/games/blank/` },
);

inBrowsers(
  "the worklet gives the same samples in blocks of any length",
  async (page) => {
    const script = `
      import { compile, download, encode } from "./footpace/instance.js";
      import { createWalkers } from "./footpace/walkers.js";
      globalThis.AudioWorkletProcessor = class { port = { postMessage() {} } };
      globalThis.registerProcessor = (_, processor) => (globalThis.Processor = processor);
      await import("./footpace/worklet.js");
      const module = await compile();
      const walkers = await createWalkers(module);
      walkers.start("");
      const frame = { character: 0, time_s: 0, position: [0, 0, 0], velocity: [5, 0, 0] };
      const [{ event }] = walkers.advance([frame]);
      const files = [{ name: "1.wav", blob: await download("sounds/wood/step_1.wav") }];
      const loader = new Worker("footpace/loader.js", { type: "module" });
      loader.postMessage({ module, folder: "", files, rate_hz: 48000, gain: 1 });
      const { image } = await new Promise((resolve) => (loader.onmessage = (it) => resolve(it.data)));
      globalThis.outputs = [128, 50, 300].map((frames) => {
        const processor = new Processor({ processorOptions: { module } });
        const next = () => {
          const sides = [new Float32Array(frames), new Float32Array(frames)];
          return processor.process([], [sides]) && [...sides[1]];
        };
        processor.port.onmessage({ data: { image } });
        for (let block = 0; block < 200; block++) next();
        processor.port.onmessage({ data: { request: encode({ play: [0, event] }) } });
        const samples = Array.from({ length: 24000 / frames }, next).flat();
        const onset = samples.findIndex(Boolean);
        return samples.slice(onset, onset + 4000);
      });`;
    await page.addScriptTag({ type: "module", content: script });
    /** @type {number[][]} */
    const [usual, ...others] = await (await page.waitForFunction("globalThis.outputs")).jsonValue();
    assert.ok(usual.length === 4000 && Math.max(...usual) > 0.01);
    for (const other of others) assert.ok(usual.every((it, at) => Math.abs(it - other[at]) < 1e-4));
  },
  { url: `http://127.0.0.1:${port}/games/blank/` },
);

inBrowsers("nothing overflows, Tab reaches each control, and axe finds no fault", async (page) => {
  await ready(page);
  await runs(page);
  const reached = [];
  while (reached.at(-1) !== "guard-rows") {
    await page.keyboard.press("Tab");
    const focused = "[document.activeElement.id, document.activeElement.name].find(Boolean)";
    reached.push(await page.evaluate(focused));
    assert.ok(reached.length < 40, reached.join());
  }
  for (const id of ["stage", "jump", "preset", "scuffs", "door", "set", "spatial", "pick"]) {
    assert.ok(reached.includes(id), id);
  }
  await page.keyboard.press("Space");
  assert.ok(await page.isChecked("#guard-rows"));

  await page.click("#report-summary");
  await page.evaluate(AXE);
  for (const width of [1280, 320]) {
    await page.setViewportSize({ width, height: 800 });
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width);
    const faults =
      "axe.run().then((it) => it.violations.map((v) => `${v.id}: ${v.nodes[0].html}`))";
    assert.deepEqual(await page.evaluate(faults), []);
  }
});

test("the server listens on 127.0.0.1, and has only the page's files", async () => {
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal((await fetch(`${address}main.js?x=1`)).status, 200);
  for (const path of ["missing.js", "ui", new URL("Cargo.toml", web).pathname]) {
    assert.equal((await fetch(address + path)).status, 404, path);
  }
});
