// Dragging and the wheel, on the timeline.

/** A pointer that moves less than this is clicking. */
const DRAG_FROM_PX = 6;
const WHEEL_LINE_PX = 20;
const WHEEL_PX_TO_DOUBLE = 200;

/** @param {Timeline} timeline @param {(event: MouseEvent) => void} onClick */
function bindGestures(timeline, onClick) {
  const area = byId("timeline");
  let [last_px, isDown, hasDragged] = [0, false, false];
  area.addEventListener("pointerdown", ({ isPrimary, button, clientX }) => {
    if (isPrimary && button === 0) [last_px, isDown, hasDragged] = [clientX, true, false];
  });
  for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => (isDown = false));
  area.addEventListener("pointermove", ({ isPrimary, pointerId, clientX }) => {
    if (!isDown || !isPrimary) return;
    hasDragged ||= Math.abs(clientX - last_px) >= DRAG_FROM_PX;
    if (!hasDragged) return;
    // Drawing replaces the shape that the pointer came down on.
    area.setPointerCapture(pointerId);
    timeline.pan(last_px - clientX);
    last_px = clientX;
  });
  area.addEventListener("click", (event) => hasDragged || onClick(event));

  /** @param {WheelEvent} event */
  function turnWheel(event) {
    const pointed_s = timeline.timeAt(event);
    if (pointed_s === null) return;
    const { deltaX, deltaY, deltaMode } = event;
    const turn = Math.abs(deltaX) > Math.abs(deltaY) ? deltaX : deltaY;
    const turn_px = turn * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PX);
    // A pinch on a touchpad comes as Ctrl and the wheel.
    if (event.ctrlKey) timeline.zoom(2 ** (-turn_px / WHEEL_PX_TO_DOUBLE), pointed_s);
    // At either end, the wheel is the page's again.
    if (event.ctrlKey || timeline.pan(turn_px)) event.preventDefault();
  }
  area.addEventListener("wheel", turnWheel, { passive: false });
}
