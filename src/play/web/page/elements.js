// What every page draws with. Text only ever goes into `textContent` and attributes, so it stays text.
// A page's scripts are joined into one module, in which this is first.
/* exported all, one, make, makeDigit, lightSegments, makeGrid, showGrid, showNotice, update */

const GRID_CELLS = 64;

/** @type {Record<string, string>} */
const CELL_NAMES = { r: "red", g: "green", b: "blue", c: "cyan", m: "magenta", y: "yellow", w: "white" };

/** Each segment's outline, in a box of 52 by 92, and the point beside it. */
const SEGMENT_SHAPES = {
  a: "6,5 11,0 41,0 46,5 41,10 11,10",
  b: "47,6 52,11 52,40 47,45 42,40 42,11",
  c: "47,47 52,52 52,81 47,86 42,81 42,52",
  d: "6,87 11,82 41,82 46,87 41,92 11,92",
  e: "5,47 10,52 10,81 5,86 0,81 0,52",
  f: "5,6 10,11 10,40 5,45 0,40 0,11",
  g: "6,46 11,41 41,41 46,46 41,51 11,51",
  p: "55,83 64,83 64,92 55,92",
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

/**
 * @param {Element} digit
 * @param {string} letters those of the lit segments
 */
function lightSegments(digit, letters) {
  for (const segment of digit.querySelectorAll("polygon")) {
    segment.classList.toggle("lit", letters.includes(segment.dataset.segment ?? ""));
  }
}

function makeGrid() {
  one("#matrix").append(...Array.from({ length: GRID_CELLS }, () => make("i", "", { "data-cell": "." })));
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

/** @param {string} notice */
function showNotice(notice) {
  one("#notice").textContent = notice;
}

/** What each part last showed, as JSON. @type {Map<Function, string>} */
const shown = new Map();

/**
 * Redraws a part only when it has changed, which also keeps a screen reader from repeating it.
 * @template {unknown[]} Values
 * @param {(...values: Values) => void} showPart
 * @param {Values} values
 */
function update(showPart, ...values) {
  const json = JSON.stringify(values);
  if (shown.get(showPart) !== json) showPart(...values);
  shown.set(showPart, json);
}
