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
  // Space presses a control that Tab has just reached. After anything else, it plays.
  let hasTabbed = false;
  addEventListener("pointerdown", () => (hasTabbed = false));
  addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isForControl = key === " " && hasTabbed && takesSpace(event.target);
    if (key !== "Shift") hasTabbed = key === "Tab";
    const shortcut = shortcuts.find(({ keys }) => Object.hasOwn(keys, key));
    if (!shortcut || isForControl || !takesShortcuts(event)) return;
    // This also keeps a menu from taking the key for its own.
    event.preventDefault();
    if (!event.repeat || shortcut.repeats) shortcut.keys[key]();
  });
}

/** @param {EventTarget | null} target */
function takesSpace(target) {
  return target instanceof Element && target.matches("button, select, summary, [type=checkbox]");
}

/** @param {KeyboardEvent} event */
function takesShortcuts(event) {
  // Many layouts need AltGr for brackets, and Windows reports it as Ctrl and Alt.
  const isCommand =
    event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState("AltGraph"));
  const isTyping = event.target instanceof Element && event.target.matches("[type=text]");
  const isAsked = byId("confirm").hasAttribute("open");
  return control("use-shortcuts").checked && !isAsked && !isCommand && !isTyping;
}
