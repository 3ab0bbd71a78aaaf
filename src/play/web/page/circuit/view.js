// Draws a circuit's view.
/* exported showCircuit */

/**
 * @typedef {{port: string, colour: string, brightness: number[]}} Lights
 * @typedef {{port: string, bit: ?number, isButton: boolean, key: string, isOn: boolean}} Input
 * @typedef {{firstMs: number, samples: number[]}} Sound
 */

/**
 * See `scene.rs`.
 * @typedef {object} Scene
 * @property {string} name empty while no circuit is running
 * @property {string} place
 * @property {boolean} isRecorded
 * @property {string} time
 * @property {boolean} isPaused
 * @property {string[]} speeds
 * @property {number} speed
 * @property {string} lag
 * @property {Lights[]} lights
 * @property {Input[]} inputs
 * @property {?string[]} digits
 * @property {?string[]} text
 * @property {?string[]} grid
 * @property {?number} toneHz
 * @property {Sound} sound
 * @property {?string} monitor
 * @property {?boolean} serial
 * @property {string[]} faults
 * @property {[name: string, value: string][]} signals
 * @property {number} moreSignals
 * @property {string} answer
 */

/** @typedef {{scene: Scene, serial: string, printed: string, isCompiling: boolean, trouble: string}} CircuitView */

const FULL_BRIGHTNESS = 255;
/** A log within so many pixels of its end follows that end. */
const NEAR_THE_END_PX = 30;
/** @type {Record<string, string>} */
const KEY_NAMES = { arrowleft: "←", arrowup: "↑", arrowdown: "↓", arrowright: "→", enter: "Enter" };

/** @param {CircuitView} view */
function showCircuit({ scene, serial, printed, isCompiling, trouble }) {
  update(showNotice, "");
  update(showParts, {
    main: true,
    "#monitor, #enter-full": scene.monitor !== null,
    "#board": scene.name !== "",
    "#digits": scene.digits !== null,
    "#lcd": scene.text !== null,
    "#matrix": scene.grid !== null,
    "#tone, #sound": scene.toneHz !== null,
    "#signals-card": scene.isPaused,
    "#serial-card": scene.serial !== null,
    "#typing": scene.serial === true,
    "#printed-card": printed !== "",
    "#restart": !scene.isRecorded,
  });
  showWords({
    "#title": `${scene.name} on ${scene.place}`,
    "#time": scene.time + (scene.isRecorded ? ", recording" : ""),
    "#screen-note": scene.monitor ?? "",
    "#tone": scene.toneHz ? `buzzer: ${scene.toneHz} Hz` : "buzzer: silent",
    "#lcd div:first-child": scene.text?.[0] ?? "",
    "#lcd div:last-child": scene.text?.[1] ?? "",
    "#remark": isCompiling ? "Compiling…" : scene.lag || (scene.isPaused ? "" : scene.answer),
    "#answer": scene.answer,
    "#more-signals": scene.moreSignals ? `and ${scene.moreSignals} more: type a part of a name` : "",
    "#trouble": trouble && isCompiling ? "Compiling…" : trouble,
  });
  update(showTools, scene.name, scene.isPaused, scene.speeds, scene.speed);
  update(showFaults, scene.faults);
  update(makeLights, scene.lights.map((port) => ({ ...port, brightness: port.brightness.map(() => 0) })));
  update(showLights, scene.lights);
  update(makeContacts, scene.inputs.map((input) => ({ ...input, isOn: false })));
  update(showContacts, scene.inputs);
  update(showShapes, scene.digits ?? []);
  update(showGrid, scene.grid ?? []);
  update(showSignals, scene.signals);
  showLog(one("#serial"), serial);
  showLog(one("#printed"), printed);
}

/** @param {Record<string, boolean>} parts by their selectors */
function showParts(parts) {
  for (const [selector, isThere] of Object.entries(parts)) {
    for (const part of all(selector)) part.hidden = !isThere;
  }
}

/** @param {Record<string, string>} texts by their selectors */
function showWords(texts) {
  for (const [selector, text] of Object.entries(texts)) {
    if (one(selector).textContent !== text) one(selector).textContent = text;
  }
}

/**
 * @param {HTMLElement} log
 * @param {string} text
 */
function showLog(log, text) {
  if (log.textContent === text) return;
  const follows = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX;
  log.textContent = text;
  if (follows) log.scrollTop = log.scrollHeight;
}

/**
 * @param {string} name
 * @param {boolean} isPaused
 * @param {string[]} speeds
 * @param {number} speed
 */
function showTools(name, isPaused, speeds, speed) {
  document.title = `${name} · icecade`;
  one("#pause").replaceChildren(isPaused ? "Go on " : "Pause ", make("kbd", "P"));
  one("#speed").replaceChildren(...speeds.map((text, place) => new Option(text, `${place}`, false, place === speed)));
}

/** @param {string[]} faults */
function showFaults(faults) {
  one("#faults").replaceChildren(...faults.map((fault) => make("p", fault)));
}

/**
 * @param {string} name
 * @param {HTMLElement[]} bits from the lowest
 */
function makePort(name, bits) {
  const [port, row] = [make("div", "", { class: "port" }), make("div")];
  row.append(...bits.reverse());
  port.append(make("span", name), row);
  return port;
}

/** @param {Lights[]} lights */
function makeLights(lights) {
  const ports = lights.map(({ port, colour, brightness }) =>
    makePort(port, brightness.map(() => make("i", "", { class: `led ${colour}`, role: "img" }))),
  );
  one("#lights").replaceChildren(...ports);
}

/** @param {Lights[]} lights */
function showLights(lights) {
  const rows = all("#lights .port > div");
  lights.forEach(({ port, brightness }, place) => {
    [...rows[place].querySelectorAll("i")].reverse().forEach((led, bit) => {
      const share = brightness[bit] / FULL_BRIGHTNESS;
      led.style.setProperty("--light", `${share}`);
      led.title = brightness.length > 1 ? `${port}[${bit}]` : port;
      led.setAttribute("aria-label", `${led.title}: ${Math.round(100 * share)} %`);
    });
  });
}

/** @param {Input} input */
function nameOfKey({ key }) {
  return KEY_NAMES[key] ?? key.toUpperCase();
}

/** @param {Input[]} inputs */
function makeContacts(inputs) {
  /** @type {Map<string, HTMLElement[]>} */
  const ports = new Map();
  const keys = [];
  for (const [place, input] of inputs.entries()) {
    const title = input.bit === null ? input.port : `${input.port}[${input.bit}]`;
    const contact = make("button", nameOfKey(input), { type: "button", title, "aria-label": title, "data-input": `${place}` });
    if (!input.isButton) contact.setAttribute("role", "switch");
    ports.set(input.port, [...(ports.get(input.port) ?? []), contact]);
    if (input.isButton && input.key) keys.push(make("kbd", nameOfKey(input)), ` ${title}\u2003`);
  }
  one("#contacts").replaceChildren(...[...ports].map(([name, bits]) => makePort(name, bits)));
  one("#full-keys").replaceChildren(...keys, make("kbd", "P"), " pause\u2003", make("kbd", "Esc"), " leave");
}

/** @param {Input[]} inputs */
function showContacts(inputs) {
  for (const contact of all("[data-input]")) {
    const { isButton, isOn } = inputs[Number(contact.dataset.input)];
    contact.setAttribute(isButton ? "aria-pressed" : "aria-checked", `${isOn}`);
  }
}

/** @param {string[]} shapes */
function showShapes(shapes) {
  const digits = one("#digits");
  if (digits.children.length !== shapes.length) digits.replaceChildren(...shapes.map(makeDigit));
  shapes.forEach((letters, place) => lightSegments(digits.children[place], letters));
  digits.setAttribute("aria-label", `Lit segments: ${shapes.map((letters) => letters || "none").join(", ")}`);
}

/** @param {Scene["signals"]} signals */
function showSignals(signals) {
  one("#signals").replaceChildren(...signals.flatMap(([name, value]) => [make("dt", name), make("dd", value)]));
}
