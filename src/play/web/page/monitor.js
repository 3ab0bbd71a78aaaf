// The VGA screen. icecade paints it, and sends what has changed; see `changes_from` in `picture.rs`.
/* exported Monitor */

const SCREEN_WIDTH = 640;
const SCREEN_HEIGHT = 480;
/** A run's length lies where a pixel has its opacity. */
const LENGTH_AT = 24;
const OPAQUE = 0xff << LENGTH_AT;

class Monitor {
  #image = new ImageData(SCREEN_WIDTH, SCREEN_HEIGHT);
  #pixels = new Uint32Array(this.#image.data.buffer);
  #frame = Object.assign(document.createElement("canvas"), { width: SCREEN_WIDTH, height: SCREEN_HEIGHT });
  #canvas = /** @type {HTMLCanvasElement} */ (one("#screen"));
  #isDue = false;

  constructor() {
    new ResizeObserver(() => this.#drawSoon()).observe(this.#canvas);
    addEventListener("resize", () => this.#drawSoon());
  }

  /** @param {ArrayBuffer} changes */
  update(changes) {
    let pixel = 0;
    for (const run of new Uint32Array(changes)) {
      const length = run >>> LENGTH_AT;
      this.#pixels.fill(run | OPAQUE, pixel, pixel + length);
      pixel += length || SCREEN_WIDTH;
    }
    this.#drawSoon();
  }

  #drawSoon() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  /** The frame grows by a whole number, and the browser shrinks that to fit. So pixels are sharp, and all alike. */
  #draw() {
    this.#isDue = false;
    const canvas = this.#canvas;
    const fit = Math.min(canvas.clientWidth / SCREEN_WIDTH, canvas.clientHeight / SCREEN_HEIGHT);
    const scale = Math.max(1, Math.ceil(fit * devicePixelRatio));
    if (canvas.width !== scale * SCREEN_WIDTH) {
      [canvas.width, canvas.height] = [scale * SCREEN_WIDTH, scale * SCREEN_HEIGHT];
    }
    const context = canvas.getContext("2d", { alpha: false });
    if (!context) return;
    this.#frame.getContext("2d")?.putImageData(this.#image, 0, 0);
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#frame, 0, 0, canvas.width, canvas.height);
  }
}
