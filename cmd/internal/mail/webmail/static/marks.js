import { outlineOf } from "./guide.js";

/**
 * @typedef {import("./guide.js").Choice} Choice
 * @typedef {import("./guide.js").Point} Point
 */

/** @param {string} kind @param {string} data @returns {SVGPathElement} */
function path(kind, data) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", "path");
  made.setAttribute("class", kind);
  made.setAttribute("d", data);
  return made;
}

/** @param {Choice} choice @returns {Point} */
function middleOf({ counter: [first, last], place }) {
  return last ? [(first[0] + last[0]) / 2, (first[1] + last[1]) / 2] : place.middle;
}

/** @param {Choice} choice @returns {string} */
function ringRound({ counter: [first, last], place }) {
  return last ? `M${first}H${last[0]}V${last[1]}H${first[0]}Z` : outlineOf(place);
}

/** @param {Point} from @param {Point} to @returns {string} */
function arrow(from, to) {
  const [headLength, headAngle, clearance] = [18, 0.5, 14];
  const bearing = Math.atan2(to[1] - from[1], to[0] - from[0]);
  /** @param {Point} point @param {number} length @param {number} angle @returns {Point} */
  const step = ([x, y], length, angle) => [x + length * Math.cos(angle), y + length * Math.sin(angle)];
  const barbs = [headAngle, -headAngle].map((turn) => step(to, -headLength, bearing + turn));
  return `M${step(from, clearance, bearing)}L${to}M${barbs[0]}L${to} ${barbs[1]}`;
}

/**
 * marksOf shows an order: an arrow from its unit, broken if it is about another unit, or a ring if it goes nowhere.
 * @param {Choice[]} route @returns {SVGPathElement[]}
 */
function marksOf(route) {
  const stops = route.filter((choice) => choice.place);
  if (stops.length === 0) return [];
  const data = stops.length === 1 ? ringRound(stops[0]) : arrow(middleOf(stops[0]), middleOf(stops.at(-1)));
  return [path("casing", data), path(stops.length > 2 ? "order aid" : "order", data)];
}

/**
 * spotlight darkens all but the places of some choices, since a tint could be taken for a side's colour.
 * @param {SVGSVGElement} sheet @param {Choice[]} offered @param {Choice[]} chosen @returns {SVGPathElement[]}
 */
function spotlight(sheet, offered, chosen) {
  /** @param {Choice[]} choices @returns {string[]} */
  const outlines = (choices) => [...new Set(choices.map((choice) => choice.place))].filter(Boolean).map(outlineOf);
  const { width, height } = sheet.viewBox.baseVal;
  const veil = path("veil", `M0,0H${width}V${height}H0Z${outlines([...offered, ...chosen]).join("")}`);
  return [veil, ...outlines(offered).map((outline) => path("target", outline))];
}

/**
 * drawMarks shows over a map what may be pointed at, and the orders that are in the reply.
 * @param {SVGSVGElement} sheet @param {import("./orders.js").OrderWriter} writer
 */
export function drawMarks(sheet, writer) {
  const offered = writer.offered.filter((choice) => choice.place);
  const targets = writer.idle ? offered.map((unit) => path("unit", ringRound(unit))) : spotlight(sheet, offered, writer.chosen);
  const chosen = writer.chosen.filter((choice) => choice.place).map((choice) => path("chosen", ringRound(choice)));
  sheet.replaceChildren(...targets, ...writer.written.flatMap(marksOf), ...chosen);
}
