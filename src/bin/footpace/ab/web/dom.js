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

/** Firefox sends no keys while the focus is on a disabled control. @param {string} id @param {boolean} disabled */
function setDisabled(id, disabled) {
  if (disabled) byId(id).blur();
  control(id).disabled = disabled;
}

/** Screen readers say text again when it is set again. @param {string} id @param {string} text */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {string[]} cells */
function tableRow(cells) {
  return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
}

/** @param {string} name Its class. @param {string[]} headings @param {HTMLElement[]} rows */
function table(name, headings, rows) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", {}, heading)));
  return html("table", { class: name }, html("thead", {}, head), html("tbody", {}, ...rows));
}

/** Panels change under the pointer, so the second half of a double click must do nothing. @param {string} id @param {() => unknown} act */
function onSingleClick(id, act) {
  byId(id).onclick = ({ detail }) => void (detail > 1 || act());
}

/** Asks before something is lost. @param {string} question @param {string} action @returns {Promise<boolean>} */
function confirmed(question, action) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("confirm"));
  byId("question").textContent = question;
  byId("confirm-yes").textContent = action;
  dialog.showModal();
  return new Promise((resolve) => {
    for (const id of ["confirm-yes", "confirm-no"]) {
      onSingleClick(id, () => {
        dialog.close();
        resolve(id === "confirm-yes");
      });
    }
    dialog.oncancel = () => resolve(false);
  });
}

/** @param {number} value @param {number} low @param {number} high */
function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}
