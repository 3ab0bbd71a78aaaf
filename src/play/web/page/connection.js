// The WebSocket to icecade. The page's scripts are joined into one module, in which this is first.
/* exported Connection */

/**
 * The panel and the controls as they stand; see `messages.rs`.
 * @typedef {object} View
 * @property {boolean[]} lamps
 * @property {number} status 0 to 255
 * @property {string} digits
 * @property {string[]} segments each digit's lit segments, as letters from a to g
 * @property {string[]} text
 * @property {string[]} grid
 * @property {string} caption
 * @property {string[]} readouts
 * @property {?string} hint what a player who is stuck needs to know
 * @property {boolean} asleep
 * @property {string} screenNote why the screen is black or incomplete, if it is
 * @property {[ms: number, hz: number][]} tones the latest changes of tone, oldest first
 * @property {?string} toneName
 * @property {string[]} log the latest serial lines
 * @property {number} logTotal how many serial lines there have been in all
 * @property {string[]} down the buttons that are down
 * @property {boolean[]} switches
 * @property {number} knob
 * @property {{name: string, title: string, rules: string, controls: [string, string][], letters: string}} about
 * @property {string} place
 * @property {string[]} games
 * @property {string[]} offered those of them that the picker can go to
 */

/**
 * @typedef {{hold: string} | {release: string} | {flip: number} | {knob: number} | {turn: number}
 *   | {type: string} | {open: string} | "beat"} Ask
 */

/**
 * @typedef {object} Listener
 * @property {(view: View) => void} onView
 * @property {(changes: ArrayBuffer) => void} onPicture
 * @property {() => void} onLost
 */

const RECONNECT_MS = 500;
/** icecade sends a beat twice a second, so after this long it has stopped, though the socket is open. */
const SILENCE_MS = 2000;

/** Keeps trying, so the page finds icecade again when it is restarted. */
class Connection {
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** The last view on this socket. @type {View | undefined} */
  #view;
  #watchdog = 0;
  #isLost = false;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#open();
  }

  /**
   * What is pressed while the game is away is dropped, or it would all be played on its return.
   * @param {Ask} ask
   */
  send(ask) {
    if (!this.#isLost && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(ask));
  }

  #open() {
    this.#view = undefined;
    this.#socket = new WebSocket(`ws://${location.host}/socket`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = (event) => this.#receive(event.data);
    this.#socket.onclose = () => {
      this.#lose();
      setTimeout(() => this.#open(), RECONNECT_MS);
    };
  }

  /** @param {string | ArrayBuffer} data */
  #receive(data) {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#lose(), SILENCE_MS);
    if (typeof data !== "string") return this.#listener.onPicture(data);

    const message = /** @type {View | "beat"} */ (JSON.parse(data));
    const isNews = message !== "beat" || this.#isLost;
    this.#isLost = false;
    // An answer needs no timer, which a browser slows down in a hidden tab.
    if (message === "beat") this.send("beat");
    else this.#view = message;
    if (isNews && this.#view) this.#listener.onView(this.#view);
  }

  #lose() {
    this.#listener.onLost();
    this.#isLost = true;
  }
}
