// A map's tag may carry a guide: a tree of choices whose leaves are orders, with the places to point at.
// Package templates/guide writes it. It comes in a letter, so nothing in it is trusted: each value is checked
// here, and its words are only ever used as text.

/**
 * @typedef {[number, number]} Point In the picture's own pixels.
 * @typedef {{middle: Point, outlines: Point[][]}} Place
 * @typedef {object} Choice
 * @property {string} label
 * @property {Place} [place]
 * @property {Point[]} counter The two corners of a unit's symbol, or none.
 * @property {string} order Empty unless this is a leaf.
 * @property {boolean} extra True of an order that stands beside its unit's other one.
 * @property {string} ask
 * @property {Choice[]} then
 */

const deepest = 6;
const longestText = 200;

/** @param {unknown} value @returns {string} */
function readText(value = "") {
  if (typeof value !== "string" || value.length > longestText || /[\p{Cc}\p{Zl}\p{Zp}]/u.test(value)) throw new TypeError("not one short line");
  return value;
}

/** @param {any} value @returns {Point} */
function readPoint([x, y]) {
  if (!Number.isFinite(x) || !Number.isFinite(y)) throw new TypeError("not a point");
  return [x, y];
}

/** @param {any} raw @param {Map<string, Place>} places @param {number} depth @returns {Choice} */
function readChoice(raw, places, depth) {
  if (depth > deepest) throw new RangeError("too deep");
  const choice = {
    label: readText(raw.label),
    place: places.get(raw.place),
    counter: (raw.counter ?? []).map(readPoint),
    order: readText(raw.order),
    extra: raw.extra === true,
    ask: readText(raw.ask),
    then: (raw.then ?? []).map((/** @type {any} */ next) => readChoice(next, places, depth + 1)),
  };
  if (Boolean(choice.order) === choice.then.length > 0) throw new TypeError("neither an order nor a question");
  return choice;
}

/**
 * readGuide returns the first question, whose answers are the units, or null if there is no sound guide.
 * @param {string | undefined} json @returns {Choice | null}
 */
export function readGuide(json) {
  try {
    const raw = JSON.parse(json ?? "");
    const places = new Map();
    for (const [name, { middle, outlines }] of Object.entries(raw.places)) {
      places.set(name, { middle: readPoint(middle), outlines: outlines.map((/** @type {any[]} */ points) => points.map(readPoint)) });
    }
    return readChoice({ ask: raw.ask, then: raw.units }, places, 0);
  } catch {
    return null;
  }
}

/** @param {Place} place @returns {string} SVG path data. */
export function outlineOf(place) {
  return place.outlines.map((points) => `M${points.join(" ")}Z`).join("");
}

const measure = document.createElement("canvas").getContext("2d");

/**
 * choicesAt returns those that a tap could mean. A unit's own symbol wins over the ground under it.
 * @param {Choice[]} choices @param {Point} point @returns {Choice[]}
 */
export function choicesAt(choices, [x, y]) {
  const onCounter = choices.filter(({ counter: [first, last] }) => last && first[0] <= x && x <= last[0] && first[1] <= y && y <= last[1]);
  if (onCounter.length > 0) return onCounter;
  return choices.filter(({ place }) => place && measure.isPointInPath(new Path2D(outlineOf(place)), x, y, "evenodd"));
}

/**
 * routesFrom lists every way from a choice to an order.
 * @param {Choice} choice @returns {Choice[][]}
 */
export function routesFrom(choice) {
  if (choice.order) return [[choice]];
  return choice.then.flatMap(routesFrom).map((route) => [choice, ...route]);
}
