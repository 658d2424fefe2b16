// Everything reaches the page through these, as text and never as markup.

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** A button, input or select. @param {string} id */
function control(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} id @param {boolean} pressed */
function setPressed(id, pressed) {
  byId(id).setAttribute("aria-pressed", String(pressed));
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** Such as 1:05.25. @param {number} time_s */
function clockText(time_s, decimals = 2) {
  const rounded_s = Number(time_s.toFixed(decimals));
  const seconds = (rounded_s % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
  return `${Math.floor(rounded_s / 60)}:${seconds}`;
}

/** A file's name may hold `#`, `?`, `%` or `:`. @param {string} path */
function fileUrl(path) {
  return path.split("/").map(encodeURIComponent).join("/");
}
