// Launches the system's Chromium or Firefox, and gives its pages fingers.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {"chromium" | "firefox"} BrowserName */
/** @typedef {{x: number, y: number}} Point In the viewport, in CSS pixels. */

/** @type {BrowserName[]} */
export const BROWSER_NAMES = ["chromium", "firefox"];

const PROGRAMS = {
  // The shell opens a page in a third of the time, since it builds no window round it.
  chromium: ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"],
  firefox: ["firefox-esr", "firefox"],
};

/** Playwright's profile turns off updates and most reporting. These end the rest. */
const FIREFOX_PREFERENCES = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "toolkit.telemetry.unified": false,
  "dom.w3c_touch_events.enabled": 1,
  // Otherwise it starts spare processes for every test, which no page ever uses.
  "dom.ipc.processPrelaunch.enabled": false,
  // One process serves every test, and outlives each.
  "fission.autostart": false,
  "dom.ipc.processCount": 1,
  "dom.ipc.keepProcessesAlive.file": 1,
  "dom.ipc.keepProcessesAlive.web": 1,
};

/** From $CHROMIUM or $FIREFOX, or else from PATH. @param {BrowserName} name */
function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = PROGRAMS[name].flatMap((file) => folders.map((folder) => join(folder, file)));
  const path = process.env[name.toUpperCase()] ?? paths.find(existsSync);
  return path ?? assert.fail(`no ${name} on PATH`);
}

/**
 * Headless. Firefox plays no sound, and its audio clock stands still, without an audio server.
 * @param {BrowserName} name @param {import("playwright-core").LaunchOptions} options
 */
export function launch(name, { args = [], firefoxUserPrefs, ...options } = {}) {
  const shared = { executablePath: findProgram(name), ...options };
  if (name === "chromium") {
    return chromium.launch({ ...shared, args: ["--disable-gpu", "--disable-quic", ...args] });
  }
  return firefox.launch({
    // A release build ignores `services.settings.server` without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    ...shared,
    // Stock Firefox, over WebDriver BiDi. From 1.65 Playwright sends a command that ESR 153 lacks.
    channel: "moz-firefox",
    args,
    firefoxUserPrefs: { ...FIREFOX_PREFERENCES, ...firefoxUserPrefs },
  });
}

/**
 * Gives a list that fills with what the page logs or throws, and with each request outside `folderUrl`.
 * @param {Page} page @param {string} folderUrl
 */
export function problemsOf(page, folderUrl) {
  /** @type {string[]} */
  const problems = [];
  page.on("console", (message) => problems.push(`${message.type()}: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(`${error.message}\n${error.stack}`));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(folderUrl) && !url.startsWith("blob:")) problems.push(`request: ${url}`);
  });
  return problems;
}

/** @typedef {(phase: "down" | "move" | "up", id: number, at: Point) => Promise<unknown>} Send */

/** @param {Page} page @returns {Promise<Send>} */
async function chromiumTouches(page) {
  const session = await page.context().newCDPSession(page);
  const types = /** @type {const} */ ({ down: "touchStart", move: "touchMove", up: "touchEnd" });
  return (phase, id, at) =>
    session.send("Input.dispatchTouchEvent", { type: types[phase], touchPoints: [{ id, ...at }] });
}

/**
 * Playwright's own `tap` does nothing over BiDi, so this reaches into it for the session.
 * @param {any} page @returns {Send}
 */
function firefoxTouches(page) {
  const session = page._connection.toImpl(page).delegate._session;
  return (phase, id, { x, y }) => {
    const move = { type: "pointerMove", x: Math.round(x), y: Math.round(y) };
    const actions = {
      down: [move, { type: "pointerDown", button: 0 }],
      move: [move],
      up: [{ type: "pointerUp", button: 0 }],
    }[phase];
    const parameters = { pointerType: "touch" };
    return session.send("input.performActions", {
      context: session.sessionId,
      actions: [{ type: "pointer", id: `finger-${id}`, parameters, actions }],
    });
  };
}

/**
 * Trusted touches, with any number of fingers. The page's context needs `hasTouch: true`.
 * As on a phone, a tap straight after a fast drag only ends the fling, and is no click.
 * @param {Page} page
 */
export async function touchscreen(page) {
  const isChromium = page.context().browser()?.browserType() === chromium;
  const send = isChromium ? await chromiumTouches(page) : firefoxTouches(page);
  /** @type {Set<number>} */
  const fingersDown = new Set();

  /** Puts a finger down. @param {Point} at */
  async function press(at) {
    let id = 0;
    while (fingersDown.has(id)) id++;
    fingersDown.add(id);
    await send("down", id, at);
    return {
      /** @param {Point} to */
      moveTo: (to) => send("move", id, (at = to)),
      lift: () => send("up", id, at).finally(() => fingersDown.delete(id)),
    };
  }
  return { press, tap: async (/** @type {Point} */ at) => (await press(at)).lift() };
}
