// Draws a view.
/* exported Display */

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

const DIGIT_COUNT = 6;
const SWITCH_COUNT = 10;
const STATUS_FULL = 255;
const LOG_LINES = 200;
const LAMP_NAMES = ["Lamp 1, red", "Lamp 2, yellow", "Lamp 3, green", "Lamp 4, blue"];

/** @param {number} index */
function makeSwitch(index) {
  const attributes = { type: "button", role: "switch", "aria-label": `Switch ${index}`, "data-switch": `${index}` };
  return make("button", `${index}`, attributes);
}

class Display {
  /** How many of the serial lines are on the page. */
  #logTotal = 0;

  constructor() {
    one("#digits").append(...Array.from({ length: DIGIT_COUNT }, makeDigit));
    one("#lcd").append(make("div"), make("div"));
    makeGrid();
    one("#switches").append(...Array.from({ length: SWITCH_COUNT }, (_, index) => makeSwitch(index)).reverse());
  }

  /** @param {View} view */
  show(view) {
    update(showLamps, view.lamps);
    update(showStatus, view.status);
    update(showDigits, view.digits, view.segments);
    update(showText, view.text, view.asleep);
    update(showGrid, view.grid);
    update(showTone, view.toneName);
    update(showControls, view.down, view.switches, view.knob);
    update(showAbout, view.about, view.place);
    update(showPicker, view.games, view.offered, view.about.name);
    update(showResetKey, view.offered.length > 0);
    update(showScreenText, view.caption, view.readouts, view.screenNote);
    update(showHint, view.hint);
    update(showNotice, "");
    this.#extendLog(view.log, view.logTotal);
  }

  showLost() {
    update(showNotice, "The game is not answering: see the terminal that runs icecade. Trying again…");
    this.#logTotal = 0;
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
  all("#digits svg").forEach((digit, index) => lightSegments(digit, segments[index]));
}

/**
 * @param {string[]} text
 * @param {boolean} asleep
 */
function showText(text, asleep) {
  one("#lcd").classList.toggle("dark", asleep);
  all("#lcd div").forEach((line, index) => (line.textContent = text[index]));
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
  for (const keys of all(".letter-keys")) keys.hidden = about.letters === "";
  for (const key of all(".letter-keys kbd + kbd")) key.textContent = about.letters.slice(-1);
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

/** @param {boolean} hasMenu */
function showResetKey(hasMenu) {
  for (const label of all(".reset-does")) label.textContent = hasMenu ? "menu" : "reset";
}

/** @param {?string} hint */
function showHint(hint) {
  one("#hint").textContent = hint;
}
