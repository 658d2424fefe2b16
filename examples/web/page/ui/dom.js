// Finding and making elements, and what else the panels share.

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(/** @type {HTMLElement} */ (element), /** @type {object} */ (properties));
  element.append(...children);
  return element;
}

/** One of a row of radio buttons. @param {string} name @param {string} value */
export function choice(name, value, text = value) {
  return make("label", {}, make("input", { type: "radio", name, value }), make("span", {}, text));
}

/** @param {string} name @param {string} value */
export function choose(name, value) {
  const radios = /** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName(name));
  for (const radio of radios) radio.checked = radio.value === value;
}

/** @param {string} id @param {(value: string) => void} use */
export function onChoice(id, use) {
  byId(id).addEventListener("change", ({ target }) =>
    use(/** @type {HTMLInputElement} */ (target).value),
  );
}

/** Leaves equal text alone, which a screen reader would repeat. @param {string} id @param {string} text */
export function say(id, text) {
  const element = byId(id);
  if (element.textContent !== text) element.textContent = text;
}

/** With no full stop, for the middle of a sentence. @param {unknown} error */
export const causeOf = (error) =>
  (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
