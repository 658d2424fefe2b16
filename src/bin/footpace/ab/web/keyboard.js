// Shortcuts, and the list of them in the footer.

/**
 * @typedef {object} Shortcut
 * @property {string} help
 * @property {Record<string, () => void>} keys By `KeyboardEvent.key`, with letters in lower case.
 * @property {boolean} [repeats] Whether holding the key repeats it.
 */

/** @type {Record<string, string>} */
const KEY_CAPS = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

/** @param {Shortcut[]} shortcuts */
function bindShortcuts(shortcuts) {
  for (const { keys, help } of shortcuts) {
    const caps = Object.keys(keys).map((key) => KEY_CAPS[key] ?? key.toUpperCase());
    const term = html("dt", {}, ...caps.flatMap((cap) => [html("kbd", {}, cap), " "]));
    byId("shortcuts").append(term, html("dd", {}, help));
  }
  document.addEventListener("keydown", (event) => {
    if (!control("use-shortcuts").checked || belongsToBrowser(event)) return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const shortcut = shortcuts.find(({ keys }) => key in keys);
    if (!shortcut) return;
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.keys[key]();
  });
  // After a click with a pointer, Space should play, not press that button again.
  document.addEventListener("click", ({ detail, target }) => {
    if (detail > 0 && target instanceof Element) target.closest("button")?.blur();
  });
}

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || target instanceof HTMLSelectElement) return true;
  return (
    key === " " && target instanceof Element && target.matches("button, summary, [type=checkbox]")
  );
}
