// The part of the window that the player, which sticks to the top, leaves clear.

/** @typedef {{top: number, bottom: number}} Band In the window, in pixels. */

const VIEW_MARGIN_PX = 8;

/** @returns {Band} */
function clearArea() {
  return { top: Math.max(0, byId("player").getBoundingClientRect().bottom), bottom: innerHeight };
}

/** @param {Band} band */
function isInView({ top, bottom }) {
  return top >= clearArea().top && bottom <= clearArea().bottom;
}

/** @param {Band} band */
function fitsInView({ top, bottom }) {
  return bottom - top + VIEW_MARGIN_PX <= innerHeight - byId("player").offsetHeight;
}

/** @param {Band} band */
function bringIntoView({ top, bottom }) {
  const clear = clearArea();
  if (top < clear.top) scrollBy(0, top - clear.top - VIEW_MARGIN_PX);
  else if (bottom > clear.bottom) scrollBy(0, bottom - clear.bottom + VIEW_MARGIN_PX);
}

/** The browser takes whatever lies under the player to be in view. */
function keepFocusClear() {
  addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches("#player ~ * :focus-visible")) {
      requestAnimationFrame(() => bringIntoView(target.getBoundingClientRect()));
    }
  });
}
