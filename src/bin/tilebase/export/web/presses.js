// Taps and swipes with a finger, and clicks and drags with a mouse, which are one thing to pointer events.

const DRAG_PIXELS = 16;

/**
 * Reports each press that starts on the surface, in place of its click. A browser sends no click once a finger has
 * strayed a little, by a measure of its own, so only this makes every press either a tap or a drag.
 * @param {HTMLElement} surface
 * @param {() => boolean} onStart Says whether the press is used up by starting.
 * @param {(pressed: Node, direction?: string) => void} onEnd Gets what was pressed, and up, down, left or right for a drag.
 */
export function listenForPresses(surface, onStart, onEnd) {
  /** @type {PointerEvent | undefined} Unset during a pinch. */
  let press;
  let awaitsClick = false;

  surface.addEventListener("pointerdown", (event) => {
    const isUsedUp = onStart();
    press = event.isPrimary && event.button === 0 && !isUsedUp ? event : undefined;
    awaitsClick = true;
  });
  document.addEventListener("pointercancel", () => (press = undefined));
  document.addEventListener("pointerup", (release) => {
    if (press?.pointerId !== release.pointerId) return;
    const pressed = /** @type {Node} */ (press.target);
    const right = release.clientX - press.clientX;
    const down = release.clientY - press.clientY;
    press = undefined;
    if (Math.hypot(right, down) < DRAG_PIXELS) onEnd(pressed);
    else if (Math.abs(right) > Math.abs(down)) onEnd(pressed, right > 0 ? "right" : "left");
    else onEnd(pressed, down > 0 ? "down" : "up");
  });
  surface.addEventListener("click", (click) => {
    const isFromKeyboard = click.detail === 0;
    if ((isFromKeyboard || !awaitsClick) && !onStart()) onEnd(/** @type {Node} */ (click.target));
    awaitsClick = false;
  });
}
