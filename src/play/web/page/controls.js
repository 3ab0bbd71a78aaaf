// Keyboard, mouse and touch.
/* exported Controls */

/** @type {Record<string, string>} */
const BUTTON_KEYS = {
  arrowleft: "left",
  arrowup: "up",
  arrowdown: "down",
  arrowright: "right",
  enter: "select",
  " ": "select",
  r: "reset",
};

/** @type {Record<string, number>} */
const KNOB_KEYS = { "-": -1, "+": 1, "=": 1 };

/**
 * In lower case. A key of another alphabet counts as the Latin one in its place.
 * @param {KeyboardEvent} event
 */
function latinKey(event) {
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return (/^[ -~]+$/.test(event.key) ? event.key : (place ?? "")).toLowerCase();
}

/** Gives Enter and Space back to `select`. */
function dropFocus() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

class Controls {
  #send;
  /** The button that each key, finger or gamepad holds. @type {Map<string | number, string>} */
  #held = new Map();
  /** A finger is on Reset, and may yet turn out to be scrolling. */
  #touchesReset = false;

  /** @param {(ask: Ask) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.release(event.code));
    addEventListener("pointermove", (event) => this.#slide(event));
    addEventListener("pointerup", (event) => this.release(event.pointerId));
    addEventListener("pointercancel", (event) => this.release(event.pointerId));
    addEventListener("click", (event) => this.#click(event));
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());

    // A clicked control must not keep the focus, or Enter would work it again in place of `select`.
    addEventListener("mousedown", (event) => {
      if (!(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      dropFocus();
    });

    for (const element of all("[data-button]")) {
      const button = element.dataset.button ?? "";
      element.addEventListener("pointerdown", (event) => {
        this.#touchesReset = button === "reset" && event.pointerType !== "mouse";
        if (event.button === 0 && !this.#touchesReset) this.hold(event.pointerId, button);
      });
      // A long touch holds the button, and opens no menu.
      element.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  /**
   * @param {string | number} holder
   * @param {string} button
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
    if (button && ![...this.#held.values()].includes(button)) this.#send({ release: button });
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.release(holder);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const key = latinKey(event);
    let button = /** @type {string | undefined} */ (BUTTON_KEYS[key]);
    // Enter and Space belong to a control that was reached with Tab, until a pad's key shows that play goes on.
    if (button === "select" && event.target instanceof HTMLButtonElement) {
      button = event.target.dataset.button;
      if (!button) return;
    } else if (button) dropFocus();
    if (button) event.preventDefault();
    if (event.repeat) return;
    if (button) this.hold(event.code, button);
    else if (key in KNOB_KEYS) this.#send({ turn: KNOB_KEYS[key] });
    else if (/^[0-9]$/.test(key)) this.#send({ flip: Number(key) });
    else if (/^[a-z]$/.test(key)) this.#send({ type: key });
  }

  /**
   * A thumb that slides onto another pad changes to it. On its way it presses nothing, not even `select`.
   * @param {PointerEvent} event
   */
  #slide(event) {
    const held = this.#held.get(event.pointerId);
    const under = held && document.elementFromPoint(event.clientX, event.clientY);
    const pad = under instanceof HTMLElement && under.matches(".pad") && under.dataset.button;
    if (pad && pad !== held) this.hold(event.pointerId, pad);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const { button, switch: lever, level, game } = event.target.dataset;
    if (lever) this.#send({ flip: Number(lever) });
    if (level) this.#send({ knob: Number(level) });
    if (game) this.#send({ open: game });
    if (event.target.matches("header button, #leave-full")) dropFocus();
    if (event.target.id === "dial") {
      const next = one("[data-level][aria-pressed=true] + [data-level]");
      this.#send({ knob: Number(next?.dataset.level ?? 1) });
    }
    // A screen reader clicks with no pointer going down and up. A scroll ends in no click.
    if (button && (event.detail === 0 || (button === "reset" && this.#touchesReset))) {
      this.hold("click", button);
      this.release("click");
    }
  }
}
