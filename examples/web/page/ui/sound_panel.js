// The sound set, a folder of your own with its report, and stereo or binaural.

import { FLOORS } from "../game/level.js";
import { byId, causeOf, choose, counted, make, onChoice, say } from "./dom.js";
import { builtInSet, droppedFolder, pickedFolder } from "./sound_files.js";

/**
 * @import { Report, Speaker } from "../footpace/speaker.js"
 * @import { Folder } from "./sound_files.js"
 */

const [FIRST_SET, OWN] = ["boots", "own"];
const SURFACES = new Set([...FLOORS.map(({ surface }) => surface), "water", "wade"]);
const SLOW_MS = 8000;
/** A drag repeats `dragover` more often than this, and may leave with no other event. */
const DRAG_GONE_MS = 700;

/** @param {Speaker} speaker */
export function showSounds(speaker) {
  /** @type {Map<string, Folder>} */
  const folders = new Map();
  let [playing, asked, decoding] = [{ set: "", turn: 0 }, 0, Promise.resolve()];

  /** No download waits for another, and of those that load, the last to be asked for stays. @param {string} set @param {Promise<Folder>} coming */
  async function load(set, coming) {
    const turn = ++asked;
    /** @param {string} id @param {string} text */
    const sayIfLast = (id, text) => turn === asked && say(id, text);
    say("sounds-status", "Loading…");
    say("sounds-error", "");
    const timer = setTimeout(
      () => sayIfLast("sounds-status", "Still loading. You can pick other sounds."),
      SLOW_MS,
    );
    try {
      const folder = await coming;
      const decoded = decoding.then(async () => {
        if (turn < playing.turn) return;
        showReport(folder, await speaker.load(folder.name, folder.files), set === OWN);
        playing = { set, turn };
        folders.set(set, folder);
        if (set === OWN) byId("own").hidden = false;
        choose("set", set);
      });
      decoding = decoded.catch(() => {});
      await decoded;
    } catch (error) {
      const outcome = playing.set ? "The sounds are as they were." : "There is no sound yet.";
      if (turn > playing.turn) say("sounds-error", `Not loaded: ${causeOf(error)}. ${outcome}`);
      if (turn === asked) choose("set", playing.set);
    }
    clearTimeout(timer);
    sayIfLast("sounds-status", "");
  }

  /** @param {string} set */
  const useSet = (set) => load(set, Promise.resolve(folders.get(set) ?? builtInSet(set)));
  onChoice("sets", useSet);
  onChoice("spatial", (value) => speaker.set({ binaural: value === "binaural" }));
  onFolder((folder) => load(OWN, folder));
  byId("sound-controls").removeAttribute("disabled");
  useSet(FIRST_SET);
}

/** @param {(folder: Promise<Folder>) => void} use */
function onFolder(use) {
  const picker = /** @type {HTMLInputElement} */ (byId("folder"));
  byId("pick").onclick = () => picker.click();
  picker.onchange = () => {
    use(Promise.resolve([...(picker.files ?? [])]).then(pickedFolder));
    // So that the same folder can be picked again, after a change to it.
    picker.value = "";
  };
  let timer = 0;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop-here").hidden = false;
    clearTimeout(timer);
    timer = setTimeout(() => (byId("drop-here").hidden = true), DRAG_GONE_MS);
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop-here").hidden = true;
    use(droppedFolder(event.dataTransfer));
  });
}

/** @param {Folder} folder @param {Report} report @param {boolean} isOwn */
function showReport({ name }, report, isOwn) {
  const { takes_in_use, skipped, warnings, description, stand_ins, has_only_layers } = report;
  const lacks = stand_ins.filter(
    ([lacked, played]) => SURFACES.has(lacked) && played !== "default",
  );
  const remarks = [
    ...(has_only_layers ? ["It holds only layers, so no step plays under them."] : []),
    ...lacks.map(([lacked, played]) => `It has no ${lacked}, so ${played} plays there.`),
    ...skipped.filter(([, isFault]) => isFault).map(([cause]) => cause),
    ...warnings,
  ];
  const counts = [`${counted(takes_in_use, "take")} in use`];
  if (skipped.length > 0) counts.push(`${counted(skipped.length, "file")} skipped`);
  if (warnings.length > 0) counts.push(counted(warnings.length, "warning"));
  say("report-summary", `${name || "your files"}: ${counts.join(", ")}`);
  byId("report-remarks").replaceChildren(
    ...remarks.map((it) => make("li", { className: "error" }, it)),
  );
  say("report-text", description);
  Object.assign(byId("report"), { hidden: false, open: isOwn });
}
