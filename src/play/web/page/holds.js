// What keys and fingers do on every page.
/* exported Holds, latinKey, dropFocus, isForTheFocus */

/**
 * In lower case. A key of another alphabet counts as the Latin one in its place.
 * @param {KeyboardEvent} event
 */
function latinKey(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return (/^[ -~]+$/.test(event.key) ? event.key : (place ?? "")).toLowerCase();
}

/** Gives Enter and Space back to the circuit. */
function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/**
 * Enter and Space belong to a control that was reached with Tab, and work it once however long they are down.
 * @param {KeyboardEvent} event
 */
function isForTheFocus(event) {
  const works = ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement;
  if (works && event.repeat) event.preventDefault();
  return works;
}

/** Keeps a button down for as long as any key, finger or gamepad holds it. @template Button */
class Holds {
  #send;
  /** @type {Map<string | number, Button>} */
  #held = new Map();

  /** @param {(ask: {hold: Button} | {release: Button}) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("pointercancel", (event) => this.release(event.pointerId));
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());

    // A browser makes no click of any tap in a gesture that has had a second finger.
    let hasSeveralFingers = false;
    addEventListener("pointerdown", (event) => (hasSeveralFingers = !event.isPrimary));
    addEventListener("pointerup", ({ target, pointerId, x, y }) => {
      const isTap = !this.#held.has(pointerId) && document.elementFromPoint(x, y) === target;
      if (hasSeveralFingers && isTap && target instanceof HTMLButtonElement) target.click();
      this.release(pointerId);
    });

    // A clicked control must not keep the focus, or Enter would work it again.
    addEventListener("mousedown", (event) => {
      if (!(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      dropFocus();
    });
  }

  /** @param {string | number} holder */
  heldBy(holder) {
    return this.#held.get(holder);
  }

  /**
   * @param {string | number} holder
   * @param {Button} button
   */
  hold(holder, button) {
    this.release(holder);
    this.#held.set(holder, button);
    this.#send({ hold: button });
  }

  /** @param {string | number} holder */
  release(holder) {
    const button = this.#held.get(holder);
    this.#held.delete(holder);
    if (button !== undefined && ![...this.#held.values()].includes(button)) this.#send({ release: button });
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.release(holder);
  }

  /**
   * For a screen reader, which clicks with no pointer going down and up.
   * @param {Button} button
   */
  tap(button) {
    this.hold("click", button);
    this.release("click");
  }
}
