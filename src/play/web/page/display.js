// Draws a view. Text only ever goes into `textContent` and attributes, so it stays text.
/* exported Display */

const DIGIT_COUNT = 6;
const GRID_CELLS = 64;
const SWITCH_COUNT = 10;
const STATUS_FULL = 255;
const LOG_LINES = 200;
const LAMP_NAMES = ["Lamp 1, red", "Lamp 2, yellow", "Lamp 3, green", "Lamp 4, blue"];

/** @type {Record<string, string>} */
const CELL_NAMES = { r: "red", g: "green", b: "blue", c: "cyan", m: "magenta", y: "yellow", w: "white" };

/** Each segment's outline, in a box of 52 by 92. */
const SEGMENT_SHAPES = {
  a: "6,5 11,0 41,0 46,5 41,10 11,10",
  b: "47,6 52,11 52,40 47,45 42,40 42,11",
  c: "47,47 52,52 52,81 47,86 42,81 42,52",
  d: "6,87 11,82 41,82 46,87 41,92 11,92",
  e: "5,47 10,52 10,81 5,86 0,81 0,52",
  f: "5,6 10,11 10,40 5,45 0,40 0,11",
  g: "6,46 11,41 41,41 46,46 41,51 11,51",
};

/** @param {string} selector */
function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/** @param {string} selector */
function one(selector) {
  return all(selector)[0];
}

/**
 * @param {string} tag
 * @param {string} text
 * @param {Record<string, string>} attributes
 */
function make(tag, text = "", attributes = {}) {
  const element = document.createElement(tag);
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function makeDigit() {
  const svg = "http://www.w3.org/2000/svg";
  const digit = document.createElementNS(svg, "svg");
  digit.setAttribute("viewBox", "0 0 52 92");
  digit.setAttribute("aria-hidden", "true");
  for (const [name, points] of Object.entries(SEGMENT_SHAPES)) {
    const segment = digit.appendChild(document.createElementNS(svg, "polygon"));
    segment.setAttribute("points", points);
    segment.dataset.segment = name;
  }
  return digit;
}

/** @param {number} index */
function makeSwitch(index) {
  const attributes = { type: "button", role: "switch", "aria-label": `Switch ${index}`, "data-switch": `${index}` };
  return make("button", `${index}`, attributes);
}

class Display {
  /** What each part last showed, as JSON. @type {Map<Function, string>} */
  #shown = new Map();
  /** How many of the serial lines are on the page. */
  #logTotal = 0;

  constructor() {
    one("#digits").append(...Array.from({ length: DIGIT_COUNT }, makeDigit));
    one("#lcd").append(make("div"), make("div"));
    one("#matrix").append(...Array.from({ length: GRID_CELLS }, () => make("i", "", { "data-cell": "." })));
    one("#switches").append(...Array.from({ length: SWITCH_COUNT }, (_, index) => makeSwitch(index)).reverse());
  }

  /** @param {View} view */
  show(view) {
    this.#update(showLamps, view.lamps);
    this.#update(showStatus, view.status);
    this.#update(showDigits, view.digits, view.segments);
    this.#update(showText, view.text, view.asleep);
    this.#update(showGrid, view.grid);
    this.#update(showTone, view.toneName);
    this.#update(showControls, view.down, view.switches, view.knob);
    this.#update(showAbout, view.about, view.place);
    this.#update(showPicker, view.games, view.offered, view.about.name);
    this.#update(showScreenText, view.caption, view.readouts, view.screenNote);
    this.#update(showHint, view.hint);
    this.#update(showNotice, "");
    this.#extendLog(view.log, view.logTotal);
  }

  showLost() {
    this.#update(showNotice, "The game is not answering: see the terminal that runs icecade. Trying again…");
    this.#logTotal = 0;
  }

  /**
   * Redraws a part only when it has changed, which also keeps a screen reader from repeating it.
   * @template {unknown[]} Values
   * @param {(...values: Values) => void} showPart
   * @param {Values} values
   */
  #update(showPart, ...values) {
    const json = JSON.stringify(values);
    if (this.#shown.get(showPart) !== json) showPart(...values);
    this.#shown.set(showPart, json);
  }

  /**
   * @param {string[]} latest
   * @param {number} total
   */
  #extendLog(latest, total) {
    const log = one("#log");
    if (this.#logTotal === 0) log.replaceChildren();
    if (total === this.#logTotal) return;
    log.append(...latest.slice(this.#logTotal - total).map((line) => make("div", line)));
    while (log.children.length > LOG_LINES) log.children[0].remove();
    log.scrollTop = log.scrollHeight;
    this.#logTotal = total;
  }
}

/** @param {boolean[]} lamps */
function showLamps(lamps) {
  const pads = all(".pad");
  all(".lamp").forEach((lamp, index) => {
    lamp.setAttribute("aria-label", `${LAMP_NAMES[index]}: ${lamps[index] ? "lit" : "dark"}`);
    for (const light of [lamp, pads[index]]) light.classList.toggle("lit", lamps[index]);
  });
}

/** @param {number} status */
function showStatus(status) {
  one("#status").style.setProperty("--light", `${status / STATUS_FULL}`);
  one("#status").setAttribute("aria-label", `Status lamp: ${Math.round((100 * status) / STATUS_FULL)} %`);
}

/**
 * @param {string} digits
 * @param {string[]} segments
 */
function showDigits(digits, segments) {
  one("#digits").setAttribute("aria-label", `Digits: ${digits.trim() || "dark"}`);
  all("#digits svg").forEach((digit, index) => {
    for (const segment of digit.querySelectorAll("polygon")) {
      segment.classList.toggle("lit", segments[index].includes(segment.dataset.segment ?? ""));
    }
  });
}

/**
 * @param {string[]} text
 * @param {boolean} asleep
 */
function showText(text, asleep) {
  one("#lcd").classList.toggle("dark", asleep);
  all("#lcd div").forEach((line, index) => (line.textContent = text[index]));
}

/** @param {string[]} grid */
function showGrid(grid) {
  const cells = grid.join("");
  all("#matrix i").forEach((cell, index) => (cell.dataset.cell = cells[index]));
  const rows = grid.flatMap((row, y) => {
    const lit = [...row].flatMap((cell, x) => (cell in CELL_NAMES ? [`${x + 1} ${CELL_NAMES[cell]}`] : []));
    return lit.length > 0 ? [`row ${y + 1}: ${lit.join(", ")}`] : [];
  });
  one("#matrix").setAttribute("aria-label", `Matrix: ${rows.join("; ") || "dark"}`);
}

/** @param {?string} name */
function showTone(name) {
  one("#tone").textContent = name ?? "Tone";
  one("#speaker").classList.toggle("lit", name !== null);
}

/**
 * @param {string[]} down
 * @param {boolean[]} switches
 * @param {number} knob
 */
function showControls(down, switches, knob) {
  for (const button of all("[data-button]")) {
    button.classList.toggle("down", down.includes(button.dataset.button ?? ""));
  }
  for (const lever of all("[data-switch]")) {
    lever.setAttribute("aria-checked", `${switches[Number(lever.dataset.switch)]}`);
  }
  for (const mark of all("[data-level]")) mark.setAttribute("aria-pressed", `${Number(mark.dataset.level) === knob}`);
  one("#dial").style.setProperty("--level", `${knob}`);
  one("#dial").setAttribute("aria-label", `Turn the knob, now at level ${knob}`);
}

/**
 * @param {View["about"]} about
 * @param {string} place
 */
function showAbout(about, place) {
  document.title = `${about.title} · icecade`;
  one("#title").textContent = about.title;
  one("#rules").textContent = about.rules;
  const entries = about.controls.flatMap(([control, effect]) => [make("dt", control), make("dd", effect)]);
  one("#controls").replaceChildren(...entries);
  one("#letter-keys").hidden = about.letters === "";
  one("#last-letter").textContent = about.letters.slice(-1);
  one("#place").textContent = `icecade · ${place}`;
}

/**
 * @param {string[]} games
 * @param {string[]} offered
 * @param {string} showing
 */
function showPicker(games, offered, showing) {
  const picker = one("#games");
  // The buttons are kept where they can be, or the one just pressed would lose the focus.
  if (picker.textContent !== games.join("")) {
    picker.replaceChildren(...games.map((name) => make("button", name, { type: "button", "data-game": name })));
  }
  picker.title = offered.length < games.length ? "A recording or a board holds one design. The arcade has every game." : "";
  for (const button of all("[data-game]")) {
    button.setAttribute("aria-current", `${button.dataset.game === showing}`);
    button.toggleAttribute("disabled", !offered.includes(button.dataset.game ?? ""));
  }
}

/**
 * @param {string} caption
 * @param {string[]} readouts
 * @param {string} note
 */
function showScreenText(caption, readouts, note) {
  one("#screen").setAttribute("aria-label", ["VGA screen", caption, ...readouts].filter(Boolean).join(". "));
  one("#screen-note").textContent = note;
}

/** @param {?string} hint */
function showHint(hint) {
  one("#hint").textContent = hint;
}

/** @param {string} notice */
function showNotice(notice) {
  one("#notice").textContent = notice;
}
