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

class Controls {
  #send;
  /** The button that each key or finger holds. @type {Map<string | number, string>} */
  #held = new Map();

  /** @param {(ask: Ask) => void} send */
  constructor(send) {
    this.#send = send;
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#release(event.code));
    addEventListener("pointerup", (event) => this.#release(event.pointerId));
    addEventListener("pointercancel", (event) => this.#release(event.pointerId));
    addEventListener("click", (event) => this.#click(event));
    addEventListener("blur", () => this.releaseAll());
    document.addEventListener("visibilitychange", () => this.releaseAll());

    // A clicked control must not keep the focus, or Enter would work it again in place of `select`.
    addEventListener("mousedown", (event) => {
      if (!(event.target instanceof HTMLButtonElement)) return;
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });

    for (const button of all("[data-button]")) {
      button.addEventListener("pointerdown", (event) => {
        if (event.button === 0) this.#hold(event.pointerId, button.dataset.button ?? "");
      });
      // A long touch holds the button, and opens no menu.
      button.addEventListener("contextmenu", (event) => event.preventDefault());
    }
  }

  releaseAll() {
    for (const holder of [...this.#held.keys()]) this.#release(holder);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const key = event.key.toLowerCase();
    let button = /** @type {string | undefined} */ (BUTTON_KEYS[key]);
    // Enter and Space belong to a control that was reached with Tab.
    if (button === "select" && event.target instanceof HTMLButtonElement) {
      button = event.target.dataset.button;
      if (!button) return;
    }
    if (button) event.preventDefault();
    if (event.repeat) return;
    if (button) this.#hold(event.code, button);
    else if (key in KNOB_KEYS) this.#send({ turn: KNOB_KEYS[key] });
    else if (/^[0-9]$/.test(key)) this.#send({ flip: Number(key) });
    else if (/^[a-z]$/.test(key)) this.#send({ type: key });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const { button, switch: lever, level, game } = event.target.dataset;
    if (lever) this.#send({ flip: Number(lever) });
    if (level) this.#send({ knob: Number(level) });
    if (game) this.#send({ open: game });
    if (event.target.id === "dial") {
      const next = one("[data-level][aria-pressed=true] + [data-level]");
      this.#send({ knob: Number(next?.dataset.level ?? 1) });
    }
    // A screen reader clicks with no pointer going down and up.
    if (button && event.detail === 0) {
      this.#hold("click", button);
      this.#release("click");
    }
  }

  /**
   * @param {string | number} holder
   * @param {string} button
   */
  #hold(holder, button) {
    this.#release(holder);
    this.#held.set(holder, button);
    this.#send({ hold: button });
  }

  /** @param {string | number} holder */
  #release(holder) {
    const button = this.#held.get(holder);
    this.#held.delete(holder);
    if (button && ![...this.#held.values()].includes(button)) this.#send({ release: button });
  }
}
