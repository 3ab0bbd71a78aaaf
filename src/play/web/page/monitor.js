// The VGA screen. icecade paints it, and sends what has changed; see `changes` in `messages.rs`.
/* exported Monitor */

const SCREEN_WIDTH = 640;
const SCREEN_HEIGHT = 480;
const COLOUR_AT = 12;
const LONGEST_RUN = (1 << COLOUR_AT) - 1;
/** Each colour as the four bytes of a pixel. Bit 0 is red, bit 1 green and bit 2 blue. */
const PALETTE = new Uint32Array(
  Uint8Array.from({ length: 8 * 4 }, (_, byte) => (byte % 4 === 3 || (byte >> 2) & (1 << byte % 4) ? 255 : 0)).buffer,
);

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
    const runs = new DataView(changes);
    for (let offset = 0, pixel = 0; offset < runs.byteLength; offset += 2) {
      const run = runs.getUint16(offset, true);
      const [colour, end] = [run >> COLOUR_AT, pixel + (run & LONGEST_RUN)];
      if (colour < PALETTE.length) this.#pixels.fill(PALETTE[colour], pixel, end);
      pixel = end;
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
