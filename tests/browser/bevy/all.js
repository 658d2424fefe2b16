// The plugin's web example in Chromium. $SITE is the folder that `.ci/bevy web` has made.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { test } from "node:test";
import { launch } from "../browsers.js";

const SITE = process.env.SITE ?? assert.fail("SITE is not set");
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** Runs in the page. `peak` is the loudest sample that has reached the speakers. */
function tapTheSpeakers() {
  const connect = AudioNode.prototype.connect;
  /** @type {ScriptProcessorNode | undefined} */
  let tap;
  Reflect.set(globalThis, "peak", 0);
  /** @this {AudioNode} @param {AudioNode} target */
  function connectAndTap(target) {
    if (target === this.context.destination) {
      if (!tap) {
        tap = this.context.createScriptProcessor(4096, 2, 2);
        tap.onaudioprocess = ({ inputBuffer }) => {
          const peak = Math.max(Reflect.get(globalThis, "peak"), ...inputBuffer.getChannelData(0));
          Reflect.set(globalThis, "peak", peak);
        };
        Reflect.apply(connect, tap, [target]);
      }
      Reflect.apply(connect, this, [tap]);
    }
    return Reflect.apply(connect, this, arguments);
  }
  Reflect.set(AudioNode.prototype, "connect", connectAndTap);
}

test("a bank loads from the files that it names, and its steps sound", async (t) => {
  /** @type {string[]} */
  const asked = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname;
    asked.push(path);
    readFile(join(SITE, path)).then(
      (bytes) => response.setHeader("content-type", TYPES[extname(path)] ?? "").end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const browser = await launch("chromium");
  t.after(() => browser.close().then(() => server.close()));

  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  /** @type {string[]} */
  const logged = [];
  page.on("console", (message) => logged.push(message.text()));
  page.on("pageerror", (error) => logged.push(String(error)));
  t.after(() => t.diagnostic(logged.slice(0, 8).join("\n")));
  await page.addInitScript(tapTheSpeakers);
  await page.goto(`http://127.0.0.1:${port}/index.html`);
  await page.getByRole("button").click();
  for (let step = 0; step < 5; step++) {
    await page.waitForFunction("peak > 0.01");
    await page.waitForEvent("console", (message) => message.text().includes("step on gravel"));
    await page.evaluate("peak = 0");
  }

  const sounds = ["land_1", "step_1", "step_2", "step_3"];
  assert.deepEqual(asked.filter((path) => path.startsWith("/assets/")).sort(), [
    "/assets/steps/bank.toml",
    ...sounds.map((name) => `/assets/steps/gravel/${name}.wav`),
  ]);
  // Bevy says so whenever a folder is listed.
  const expected = /step on gravel|Reading directories is not supported|ScriptProcessorNode/;
  assert.deepEqual(
    logged.filter((line) => !expected.test(line)),
    [],
  );
});
