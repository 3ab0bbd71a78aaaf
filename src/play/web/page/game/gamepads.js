// Gamepads. A browser tells of one at its first press, and must then be asked for its buttons.
/* exported Gamepads */

const GAMEPAD_POLL_MS = 4;
/** By their numbers in the browser's standard layout. @type {Record<number, string>} */
const GAMEPAD_BUTTONS = {
  0: "select",
  1: "select",
  9: "select",
  8: "reset",
  12: "up",
  13: "down",
  14: "left",
  15: "right",
};
/** How far the stick must lean to press a pad, and how far back it must come to let go. */
const STICK_PRESSES = 0.6;
const STICK_RELEASES = 0.4;

class Gamepads {
  #holds;
  /** The button that each of their keys and sticks holds. @type {Map<string, string>} */
  #held = new Map();
  #timer = 0;

  /** @param {Holds<string>} holds */
  constructor(holds) {
    this.#holds = holds;
    addEventListener("gamepadconnected", () => (this.#timer ||= setInterval(() => this.#poll(), GAMEPAD_POLL_MS)));
  }

  #poll() {
    const pads = navigator.getGamepads().filter((pad) => pad !== null);
    const held = new Map(document.hidden ? [] : pads.flatMap((pad) => this.#read(pad)));
    for (const holder of this.#held.keys()) if (!held.has(holder)) this.#holds.release(holder);
    for (const [holder, button] of held) if (this.#held.get(holder) !== button) this.#holds.hold(holder, button);
    this.#held = held;
    if (pads.length === 0) {
      clearInterval(this.#timer);
      this.#timer = 0;
    }
  }

  /**
   * @param {Gamepad} pad
   * @returns {[holder: string, button: string][]}
   */
  #read(pad) {
    /** @type {[string, string][]} */
    const held = Object.entries(GAMEPAD_BUTTONS)
      .filter(([number]) => pad.buttons[Number(number)]?.pressed)
      .map(([number, button]) => [`gamepad ${pad.index} button ${number}`, button]);

    // A stick is one pad until it comes back, since a second would be a wrong answer.
    const stick = `gamepad ${pad.index} stick`;
    const [x = 0, y = 0] = pad.axes;
    const leans = Object.entries({ left: -x, right: x, up: -y, down: y }).sort((a, b) => b[1] - a[1]);
    const lean =
      leans.find(([button, amount]) => button === this.#held.get(stick) && amount > STICK_RELEASES) ??
      leans.find(([, amount]) => amount > STICK_PRESSES);
    return lean ? [...held, [stick, lean[0]]] : held;
  }
}
