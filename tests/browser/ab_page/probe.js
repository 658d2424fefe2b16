// The tests' ears: watches what a page sends to the speakers, with no help from the page.

/**
 * @typedef {object} Probe
 * @property {{when: number, offset: number}[]} starts Every Web Audio source started so far.
 * @property {boolean} isPlaying No source has been stopped since one was started.
 * @property {number[]} gains The last two gains that were faded to: A's and B's.
 * @property {HTMLMediaElement[]} streams Every media element played so far.
 * @property {number[]} tosses What the next coin tosses give, before they turn random.
 * @property {number | null} clock_s What the audio clock reads, in place of the time.
 * @property {(length_s: number) => Promise<number>} peakOver The peak of the next stretch of output.
 */
/** @typedef {typeof globalThis & {probe: Probe}} Probed */

/** Runs in the page, before its own script. */
export function installProbe() {
  /** @type {AnalyserNode | undefined} */
  let ear;
  /** @type {Probe} */
  const probe = {
    starts: [],
    isPlaying: false,
    gains: [],
    streams: [],
    tosses: [],
    clock_s: null,
    async peakOver(length_s) {
      const nextTurn = () => new Promise((resolve) => setTimeout(resolve, 10));
      while (!ear) await nextTurn();
      const { context } = ear;
      const samples = new Float32Array(ear.fftSize);
      // The analyser still holds what was heard before, and a fade may be under way.
      const from_s = context.currentTime + ear.fftSize / context.sampleRate + 0.1;
      let peak = 0;
      do {
        await nextTurn();
        if (context.currentTime < from_s) continue;
        ear.getFloatTimeDomainData(samples);
        peak = Math.max(peak, ...samples.map(Math.abs));
      } while (context.currentTime < from_s + length_s);
      return peak;
    },
  };
  Object.assign(globalThis, { probe });

  const realClock = Object.getOwnPropertyDescriptor(BaseAudioContext.prototype, "currentTime");
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", {
    get() {
      return probe.clock_s ?? realClock?.get?.call(this);
    },
  });

  if (navigator.userAgent.includes("Firefox")) {
    // The freeze itself comes only now and then.
    Object.defineProperty(AudioContext.prototype, "outputLatency", {
      get: () => console.error("reading outputLatency can freeze Firefox"),
    });
  }

  /** @param {any} owner @param {string} method @param {(self: any, result: any, ...args: any[]) => void} watch */
  function afterEachCall(owner, method, watch) {
    const original = owner[method];
    owner[method] = function (/** @type {unknown[]} */ ...args) {
      const result = original.apply(this, args);
      watch(this, result, ...args);
      return result;
    };
  }
  afterEachCall(AudioNode.prototype, "connect", (node, target) => {
    if (!(target instanceof AudioDestinationNode)) return;
    node.connect((ear ??= new AnalyserNode(target.context, { fftSize: 16384 })));
  });
  afterEachCall(AudioBufferSourceNode.prototype, "start", (_source, _result, when, offset) => {
    probe.starts.push({ when, offset });
    probe.isPlaying = true;
  });
  afterEachCall(AudioScheduledSourceNode.prototype, "stop", () => (probe.isPlaying = false));
  afterEachCall(AudioParam.prototype, "setTargetAtTime", (_gain, _result, value) => {
    probe.gains = [...probe.gains, value].slice(-2);
  });
  afterEachCall(HTMLMediaElement.prototype, "play", (stream) => {
    if (!probe.streams.includes(stream)) probe.streams.push(stream);
  });
  afterEachCall(crypto, "getRandomValues", (_crypto, values) => {
    if (probe.tosses.length > 0) values.fill(probe.tosses.shift());
  });
}

/** @typedef {import("playwright-core").Page} Page */

/** Whether anything sounds in the next half second: a crouch walk's interval. @param {Page} page */
export async function isAudible(page) {
  return (await page.evaluate(() => /** @type {Probed} */ (globalThis).probe.peakOver(0.5))) > 1e-3;
}

/** @param {Page} page */
export function sourceStarts(page) {
  return page.evaluate(() => /** @type {Probed} */ (globalThis).probe.starts);
}

/** @param {Page} page */
export function gainsHeard(page) {
  return page.evaluate(() => /** @type {Probed} */ (globalThis).probe.gains);
}

/** @param {Page} page */
export function streamStates(page) {
  return page.evaluate(() =>
    /** @type {Probed} */ (globalThis).probe.streams.map(({ src, muted, volume, paused }) => ({
      file: decodeURIComponent(src.slice(src.lastIndexOf("/") + 1, src.lastIndexOf("?"))),
      audible: !muted && volume > 1e-5,
      paused,
    })),
  );
}

/** @param {Page} page @param {number[]} tosses 0 makes X be A, and 1 makes it B. */
export async function fixTosses(page, tosses) {
  await page.evaluate((tosses) => {
    const { probe } = /** @type {Probed} */ (globalThis);
    probe.tosses = tosses;
  }, tosses);
}

/** From now on, time passes in the clips only by `advanceClock`. @param {Page} page */
export async function holdClock(page) {
  await page.evaluate(() => {
    const { probe } = /** @type {Probed} */ (globalThis);
    probe.clock_s = 0;
  });
}

/** Waits for the clips to have started, and afterwards for the page to draw. @param {Page} page @param {number} by_s */
export async function advanceClock(page, by_s) {
  await page.waitForFunction(() => /** @type {Probed} */ (globalThis).probe.isPlaying);
  await page.evaluate(async (by_s) => {
    const { probe } = /** @type {Probed} */ (globalThis);
    probe.clock_s = (probe.clock_s ?? NaN) + by_s;
    await new Promise(requestAnimationFrame);
  }, by_s);
}
