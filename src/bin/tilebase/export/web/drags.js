// Swipes with a finger and drags with a mouse, which are one thing to pointer events.

const DRAG_PIXELS = 24;

/**
 * Reports each drag that starts on the surface, and keeps it from counting as a click too.
 * @param {HTMLElement} surface
 * @param {(pressed: Node, direction: string) => void} onDrag Gets what was pressed, and up, down, left or right.
 */
export function listenForDrags(surface, onDrag) {
  /** @type {PointerEvent | undefined} Unset during a pinch. */
  let press;
  let hasDragged = false;

  surface.addEventListener("pointerdown", (event) => {
    press = event.isPrimary && event.button === 0 ? event : undefined;
    hasDragged = false;
  });
  document.addEventListener("pointercancel", () => (press = undefined));
  document.addEventListener("pointerup", (release) => {
    if (press?.pointerId !== release.pointerId) return;
    const pressed = /** @type {Node} */ (press.target);
    const right = release.clientX - press.clientX;
    const down = release.clientY - press.clientY;
    press = undefined;
    hasDragged = Math.hypot(right, down) >= DRAG_PIXELS;
    if (!hasDragged) return;
    if (Math.abs(right) > Math.abs(down)) onDrag(pressed, right > 0 ? "right" : "left");
    else onDrag(pressed, down > 0 ? "down" : "up");
  });

  /** @param {MouseEvent} click */
  const dropClickOfDrag = (click) => {
    const isFromKeyboard = click.detail === 0;
    if (hasDragged && !isFromKeyboard) click.stopPropagation();
    hasDragged = false;
  };
  surface.addEventListener("click", dropClickOfDrag, { capture: true });
}
