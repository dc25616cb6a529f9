// Dragging a piece of a drawing, by mouse or finger.

/**
 * The pointer's place in an element's own units.
 * @param {SVGElement} element
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function placeIn(element, { clientX, clientY }) {
  const toScreen = /** @type {SVGGraphicsElement} */ (element).getScreenCTM();
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen?.inverse());
  return [x, y];
}

/**
 * @param {SVGElement} element
 * @param {(x: number, y: number) => void} moved takes the pointer's place in the element's own millimetres
 * @param {() => void} [released]
 */
export function drag(element, moved, released) {
  /** @param {PointerEvent} event */
  const follow = (event) => {
    if (element.hasPointerCapture(event.pointerId)) moved(...placeIn(element, event));
  };
  element.classList.add("dragged");
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    follow(event);
  });
  element.addEventListener("pointermove", follow);
  element.addEventListener("lostpointercapture", () => released?.());
}
