// Keyboard, mouse and touch.
/* exported Controls */

/**
 * @typedef {{hold: string} | {release: string} | {flip: number} | {knob: number} | {turn: number}
 *   | {type: string} | {open: string}} Ask
 */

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

class Controls {
  #send;
  /** @type {Holds<string>} */
  holds;
  /** A finger is on Reset, and may yet turn out to be scrolling. */
  #touchesReset = false;

  /** @param {(ask: Ask) => void} send */
  constructor(send) {
    this.#send = send;
    this.holds = new Holds(send);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("pointermove", (event) => this.#slide(event));
    addEventListener("click", (event) => this.#click(event));

    for (const element of all("[data-button]")) {
      const button = element.dataset.button ?? "";
      element.addEventListener("pointerdown", (event) => {
        this.#touchesReset = button === "reset" && event.pointerType !== "mouse";
        if (event.button === 0 && !this.#touchesReset) this.holds.hold(event.pointerId, button);
      });
      // A long touch holds the button, and opens no menu.
      element.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const key = latinKey(event);
    let button = /** @type {string | undefined} */ (BUTTON_KEYS[key]);
    if (isForTheFocus(event)) {
      button = /** @type {HTMLElement} */ (event.target).dataset.button;
      if (!button) return;
    } else if (button || /^[-+=0-9a-z]$/.test(key)) {
      // Any of the game's keys shows that play goes on.
      dropFocus();
    }
    if (button) event.preventDefault();
    if (event.repeat) return;
    if (button) this.holds.hold(event.code, button);
    else if (key in KNOB_KEYS) this.#send({ turn: KNOB_KEYS[key] });
    else if (/^[0-9]$/.test(key)) this.#send({ flip: Number(key) });
    else if (/^[a-z]$/.test(key)) this.#send({ type: key });
  }

  /**
   * A thumb that slides onto another pad changes to it. On its way it presses nothing, not even `select`.
   * @param {PointerEvent} event
   */
  #slide(event) {
    const held = this.holds.heldBy(event.pointerId);
    const under = held && document.elementFromPoint(event.clientX, event.clientY);
    const pad = under instanceof HTMLElement && under.matches(".pad") && under.dataset.button;
    if (pad && pad !== held) this.holds.hold(event.pointerId, pad);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const { button, switch: lever, level, game } = event.target.dataset;
    if (lever) this.#send({ flip: Number(lever) });
    if (level) this.#send({ knob: Number(level) });
    if (game) this.#send({ open: game });
    if (event.target.matches("[data-game], #enter-full, #leave-full")) dropFocus();
    if (event.target.id === "dial") {
      const next = one("[data-level][aria-pressed=true] + [data-level]");
      this.#send({ knob: Number(next?.dataset.level ?? 1) });
    }
    // A scroll that starts on Reset ends in no click.
    if (button && (event.detail === 0 || (button === "reset" && this.#touchesReset))) this.holds.tap(button);
  }
}
