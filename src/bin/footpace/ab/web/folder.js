// Reads what `footpace ab` wrote beside the page.

/** A file's name may hold `#`, `?`, `%` or `:`. @param {string} path */
function fileUrl(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}

/**
 * A page on disk may not read the files beside it, but it may run them.
 * @param {string} path @param {string} version Keeps a cached copy of another run's file away.
 * @returns {Promise<any>}
 */
function readScript(path, version) {
  const script = html("script", { src: `${fileUrl(path)}?${version}` });
  return new Promise((resolve, reject) => {
    script.addEventListener("value", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    // A script that loads without having sent its value is damaged.
    script.onload = script.onerror = reject;
    document.head.append(script);
  }).finally(() => script.remove());
}

/** Whether a later run has written into the folder. A copy that lacks the stamp cannot tell. */
async function isFolderReplaced() {
  const stamped = await readScript(DATA.stamp, String(Date.now())).catch(() => DATA.experiment);
  return stamped !== DATA.experiment;
}
