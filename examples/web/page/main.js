// Puts the page together, and runs its loop.

import { compile } from "./footpace/instance.js";
import { createWalkers } from "./footpace/walkers.js";
import { Game, TICKS_PER_S } from "./game/game.js";
import { startAudio } from "./ui/audio.js";
import { Controls } from "./ui/controls.js";
import { byId, causeOf, say } from "./ui/dom.js";
import { Creep, showLastStep } from "./ui/last_step.js";
import { logStep } from "./ui/log.js";
import { Recordings } from "./ui/recordings.js";
import { showRules } from "./ui/rules_panel.js";
import { showSounds } from "./ui/sound_panel.js";
import { View } from "./ui/view.js";

/** After a longer gap, as in a hidden tab, the game goes on from where it was. */
const MOST_TICKS_AT_ONCE = 12;

async function start() {
  if (typeof WebAssembly === "undefined") {
    throw new Error("it needs WebAssembly, which this browser lacks or has switched off");
  }
  const module = await compile();
  const walkers = await createWalkers(module);
  say("notice", "");
  byId("playground").hidden = false;

  const game = new Game(walkers, startAudio(module));
  const [controls, view, recordings] = [new Controls(), new View(game), new Recordings(game)];
  const creep = new Creep();
  showRules(recordings);
  if (game.speaker) showSounds(game.speaker);

  for (let last_ms = await nextFrame(), dueTicks = 0; ;) {
    const now_ms = await nextFrame();
    dueTicks = Math.min(dueTicks + ((now_ms - last_ms) / 1000) * TICKS_PER_S, MOST_TICKS_AT_ONCE);
    last_ms = now_ms;
    for (; dueTicks >= 1; dueTicks--) {
      const steps = game.tick(controls.read());
      steps.push(...creep.follow(game.player, recordings.rules, game.time_s, 1 / TICKS_PER_S));
      for (const step of steps) {
        view.add(step);
        showLastStep(step);
        logStep(step);
      }
      recordings.follow();
    }
    view.draw();
  }
}

/** @returns {Promise<number>} */
const nextFrame = () => new Promise(requestAnimationFrame);

start().catch((error) => say("notice", `The playground cannot run: ${causeOf(error)}.`));
