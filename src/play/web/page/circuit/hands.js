// Keyboard, mouse and touch, on a circuit's page.
/* exported Hands */

/**
 * See `request.rs`.
 * @typedef {{hold: number} | {release: number} | {flip: number} | {send: string} | {pause: boolean}
 *   | {speed: number} | {find: string} | "cycle" | "frame" | "waveform" | "restart"} CircuitAsk
 */

/** So many characters fit in a message, however they are escaped. */
const PIECE_LENGTH = 32;
/** Enter ends a line as a script's `send` does. @type {Record<string, string>} */
const SERIAL_KEYS = { Enter: "\r\n", Backspace: "\b" };

class Hands {
  /** The last that was shown. @type {Scene | undefined} */
  scene;
  /** @type {Holds<number>} */
  holds;
  #send;

  /** @param {(ask: CircuitAsk) => void} send */
  constructor(send) {
    this.#send = send;
    this.holds = new Holds(send);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("click", (event) => this.#click(event));
    one("#contacts").addEventListener("contextmenu", (event) => event.preventDefault());
    one("#contacts").addEventListener("pointerdown", (event) => {
      const place = Number(/** @type {HTMLElement} */ (event.target).dataset.input);
      if (event.button === 0 && this.scene?.inputs[place]?.isButton) this.holds.hold(event.pointerId, place);
    });

    const speed = /** @type {HTMLSelectElement} */ (one("#speed"));
    speed.addEventListener("change", () => {
      send({ speed: speed.selectedIndex });
      dropFocus();
    });
    const find = /** @type {HTMLInputElement} */ (one("#find"));
    find.addEventListener("input", () => send({ find: find.value }));

    const typing = /** @type {HTMLInputElement} */ (one("#typing"));
    const sendWhatIsTyped = () => {
      this.#type(typing.value);
      typing.value = "";
    };
    typing.addEventListener("input", (event) => /** @type {InputEvent} */ (event).isComposing || sendWhatIsTyped());
    typing.addEventListener("compositionend", sendWhatIsTyped);
    typing.addEventListener("keydown", (event) => event.isComposing || this.#type(SERIAL_KEYS[event.key] ?? ""));
    // The field itself would drop the ends of lines.
    typing.addEventListener("paste", (event) => {
      event.preventDefault();
      this.#type(event.clipboardData?.getData("text").replace(/\r?\n/g, SERIAL_KEYS.Enter) ?? "");
    });
  }

  /** @param {string} text */
  #type(text) {
    const characters = [...text];
    while (characters.length > 0) this.#send({ send: characters.splice(0, PIECE_LENGTH).join("") });
  }

  /**
   * What the tool with this key asks for.
   * @param {string} key
   * @returns {CircuitAsk | undefined}
   */
  #tool(key) {
    const { isPaused = false, speed = 0 } = this.scene ?? {};
    const faster = { speed: Math.max(0, speed - 1) };
    /** @type {Record<string, CircuitAsk>} */
    const tools = { p: { pause: !isPaused }, n: "cycle", m: "frame", w: "waveform", b: "restart", "-": { speed: speed + 1 }, "+": faster, "=": faster };
    return tools[key];
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.key === "Escape") dropFocus();
    const isTyping = event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement;
    if (event.ctrlKey || event.altKey || event.metaKey || isTyping || isForTheFocus(event)) return;
    const key = latinKey(event).replace(" ", "enter");
    const place = this.scene?.inputs.findIndex((input) => key !== "" && input.key === key) ?? -1;
    const tool = this.#tool(key);
    if (place < 0 && !tool) return;
    event.preventDefault();
    dropFocus();
    // Only stepping is worth repeating.
    if (event.repeat && tool !== "cycle" && tool !== "frame") return;
    if (tool) this.#send(tool);
    else if (this.scene?.inputs[place].isButton) this.holds.hold(event.code, place);
    else this.#send({ flip: place });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!(event.target instanceof HTMLButtonElement)) return;
    const { tool: key = "", input } = event.target.dataset;
    const tool = this.#tool(key);
    if (tool) this.#send(tool);
    if (!input) return;
    if (!this.scene?.inputs[Number(input)].isButton) this.#send({ flip: Number(input) });
    else if (event.detail === 0) this.holds.tap(Number(input));
  }
}
