// The files of a built-in set, or of a folder that was dropped or picked.

import { download } from "../footpace/instance.js";

/**
 * @import { SoundFile } from "../footpace/speaker.js"
 * @typedef {{ name: string, files: SoundFile[] }} Folder
 */

/** Every byte passes through the module's memory, which the audio thread then takes over. */
const MOST = { files: 10_000, megabytes: 200 };

/** @param {string} name @returns {Promise<Folder>} */
export async function builtInSet(name) {
  const paths = (await (await download(`sounds/${name}.txt`)).text()).split("\n");
  const files = ["sounds/bank.toml", ...paths].map(async (path) => ({
    // `sound-sets/hooves/wood/step_1.wav` is `wood/step_1.wav`.
    name: path.replace(/^(sounds|sound-sets(\/(barefoot|hooves))?)\//, ""),
    blob: await download(path),
  }));
  return { name, files: await Promise.all(files) };
}

/** @param {File[]} files */
export function pickedFolder(files) {
  return folderOf(files.map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob })));
}

/** Call it within the event, after which the items are gone. @param {DataTransfer} transfer */
export async function droppedFolder({ items, files: loose }) {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return pickedFolder([...loose]);
  /** @type {SoundFile[]} */
  const files = [];
  for (let entry; files.length <= MOST.files && (entry = entries.pop());) {
    if (entry.isDirectory) {
      entries.push(...(await childrenOf(/** @type {FileSystemDirectoryEntry} */ (entry))));
    } else {
      const file = /** @type {FileSystemFileEntry} */ (entry);
      const blob = await new Promise((resolve, reject) => file.file(resolve, reject));
      files.push({ name: file.fullPath.slice(1), blob });
    }
  }
  return folderOf(files);
}

/** @param {FileSystemDirectoryEntry} folder */
async function childrenOf(folder) {
  const reader = folder.createReader();
  const children = [];
  // A reader gives only some at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (some.length === 0) return children;
    children.push(...some);
  }
}

/** Takes off the folder that all are in, as its name. @param {SoundFile[]} files @returns {Folder} */
function folderOf(files) {
  if (files.length > MOST.files) throw new Error(`there are more than ${MOST.files} files`);
  const megabytes = Math.ceil(files.reduce((sum, { blob }) => sum + blob.size, 0) / 1e6);
  if (megabytes > MOST.megabytes) {
    throw new Error(`the files come to ${megabytes} MB, and the limit is ${MOST.megabytes} MB`);
  }
  const name = files[0]?.name.split("/")[0] ?? "";
  if (!files.every((file) => file.name.startsWith(`${name}/`))) return { name: "", files };
  return {
    name,
    files: files.map((file) => ({ ...file, name: file.name.slice(name.length + 1) })),
  };
}
