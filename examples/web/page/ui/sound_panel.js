// The sound set, a folder of your own with its report, and stereo or binaural.

import { byId, causeOf, choose, counted, make, onChoice, say } from "./dom.js";
import { builtInSet, droppedFolder, pickedFolder } from "./sound_files.js";

/**
 * @import { Report, Speaker } from "../footpace/speaker.js"
 * @import { Folder } from "./sound_files.js"
 */

const [FIRST_SET, OWN] = ["boots", "own"];

/** @param {Speaker} speaker */
export function showSounds(speaker) {
  /** @type {Map<string, Folder>} */
  const folders = new Map();
  let [playing, queue, waiting] = ["", Promise.resolve(), 0];

  /** One at a time, so that the last to be asked for stays. @param {string} set @param {Promise<Folder>} coming */
  function load(set, coming) {
    const settled = Promise.allSettled([coming]);
    waiting++;
    say("sounds-status", "Loading…");
    say("sounds-error", "");
    queue = queue.then(async () => {
      try {
        await settled;
        const folder = await coming;
        const report = await speaker.load(folder.name, folder.files);
        folders.set((playing = set), folder);
        if (set === OWN) byId("own").hidden = false;
        showReport(folder, report, set === OWN);
      } catch (error) {
        const outcome = playing ? "The sounds are as they were." : "There is no sound.";
        say("sounds-error", `Not loaded: ${causeOf(error)}. ${outcome}`);
      }
      if (--waiting > 0) return;
      choose("set", playing);
      say("sounds-status", "");
    });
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
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop-here").hidden = false;
  });
  byId("drop-here").addEventListener("dragleave", () => (byId("drop-here").hidden = true));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byId("drop-here").hidden = true;
    use(droppedFolder(event.dataTransfer));
  });
}

/** @param {Folder} folder @param {Report} report @param {boolean} isOwn */
function showReport({ name }, { takes, skipped, warnings }, isOwn) {
  const problems = [...skipped.filter(([, isFault]) => isFault).map(([it]) => it), ...warnings];
  const counts = [counted(takes.length, "take")];
  if (skipped.length > 0) counts.push(`${counted(skipped.length, "file")} skipped`);
  if (warnings.length > 0) counts.push(counted(warnings.length, "warning"));
  say("report-summary", `${name || "your files"}: ${counts.join(", ")}`);
  byId("report-lines").replaceChildren(
    ...problems.map((problem) => make("li", { className: "error" }, problem)),
    ...skipped.filter(([, isFault]) => !isFault).map(([cause]) => make("li", {}, cause)),
    ...takes.map(([file, use]) => make("li", {}, `${file} → ${use}`)),
  );
  Object.assign(byId("report"), { hidden: false, open: isOwn });
}
