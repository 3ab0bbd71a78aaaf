// The WebSocket to icecade.
/* exported Connection */

/**
 * @template Shown
 * @typedef {object} Listener
 * @property {(view: Shown) => void} onView
 * @property {(changes: ArrayBuffer) => void} onPicture
 * @property {() => void} onLost
 */

const RECONNECT_MS = 500;
/** icecade sends a beat twice a second, so after this long it has stopped, though the socket is open. */
const SILENCE_MS = 2000;

/**
 * Keeps trying, so the page finds icecade again when it is restarted.
 * @template Shown
 */
class Connection {
  #mark;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  /** The last view on this socket. @type {Shown | undefined} */
  #view;
  #watchdog = 0;
  #isLost = false;

  /**
   * @param {string} field one that only this page's views have
   * @param {Listener<Shown>} listener
   */
  constructor(field, listener) {
    this.#mark = `"${field}":`;
    this.#listener = listener;
    this.#open();
  }

  /**
   * What is pressed while the game is away is dropped, or it would all be played on its return.
   * @param {object | string} ask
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

    // Another program has taken the port, and it has another page.
    if (data.startsWith("{") && !data.includes(this.#mark)) return location.reload();

    const message = /** @type {Shown | "beat"} */ (JSON.parse(data));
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
