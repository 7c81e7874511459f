import { choicesAt, routesFrom } from "./guide.js";

/** @typedef {import("./guide.js").Choice} Choice */

/** @param {string} line @returns {string} */
const plain = (line) => line.trim().replace(/\s+/g, " ").toLowerCase();

// OrderWriter leads its user through a guide's choices, and writes each order into the reply. The reply is its only
// record, so what is typed or deleted there counts too. It sends "change" whenever there is something to redraw.
export class OrderWriter extends EventTarget {
  /** @param {Choice} guide @param {HTMLTextAreaElement} text */
  constructor(guide, text) {
    super();
    this.guide = guide;
    this.text = text;
    /** @type {Choice[]} What has been chosen so far, starting with the unit. */
    this.chosen = [];
    /** @type {Choice[] | null} What a tap could have meant, if that was several things. */
    this.doubt = null;
    this.news = "";
    /** @type {Map<string, Choice[]>} The way to each order. */
    this.routes = new Map(guide.then.flatMap(routesFrom).map((route) => [plain(route.at(-1).order), route]));
    text.addEventListener("input", () => this.#changed(""));
  }

  /** @returns {Choice[]} */
  get offered() {
    return this.doubt ?? (this.chosen.at(-1) ?? this.guide).then;
  }

  /** @returns {string} */
  get question() {
    return this.doubt ? "Which of these?" : (this.chosen.at(-1) ?? this.guide).ask;
  }

  /** @returns {boolean} */
  get idle() {
    return this.chosen.length === 0 && !this.doubt;
  }

  /** @returns {Choice[][]} The way to each order that stands in the reply. */
  get written() {
    return this.text.value.split("\n").map((line) => this.routes.get(plain(line))).filter(Boolean);
  }

  /** tap reports whether the point meant anything. @param {import("./guide.js").Point} point @returns {boolean} */
  tap(point) {
    const step = this.chosen.at(-1) ?? this.guide;
    let meant = choicesAt(step.then, point);
    if (meant.length === 0) {
      meant = choicesAt(this.guide.then, point);
      if (meant.length === 0 && this.idle) return false;
      if (meant.length === 0) {
        this.#changed("Not there.");
        return true;
      }
      // A second tap on a unit lets go of it, and a tap on another takes that one up.
      if (meant.length === 1 && meant[0] === this.chosen[0]) meant = [];
      this.chosen = [];
    }
    if (meant.length === 1) {
      this.choose(meant[0]);
      return true;
    }
    this.doubt = meant.length > 0 ? meant : null;
    this.#changed("");
    return true;
  }

  /** @param {Choice} choice */
  choose(choice) {
    this.doubt = null;
    if (!choice.order) {
      this.chosen.push(choice);
      this.#changed("");
      return;
    }
    const unit = this.chosen[0] ?? choice;
    this.#rewrite((route) => route[0] === unit && (choice.extra ? route.at(-1) === choice : !route.at(-1).extra), choice.order);
    this.cancel(`Wrote ${choice.order}.`);
  }

  // erase takes the chosen unit's orders out of the reply.
  erase() {
    const unit = this.chosen[0];
    this.#rewrite((route) => route[0] === unit, "");
    this.cancel(`${unit.label} has no order now.`);
  }

  /** @param {string} [news] */
  cancel(news = "") {
    this.chosen = [];
    this.doubt = null;
    this.#changed(news);
  }

  /**
   * #rewrite puts an order in the place of those that it replaces, or else last. It touches only lines that are
   * exactly a guide's order, so nothing in the writer's own words can be lost.
   * @param {(route: Choice[]) => boolean} replaces @param {string} order Empty if there is none.
   */
  #rewrite(replaces, order) {
    const lines = this.text.value.trim() ? this.text.value.trimEnd().split("\n") : [];
    /** @param {string} line */
    const isReplaced = (line) => this.routes.has(plain(line)) && replaces(this.routes.get(plain(line)));
    const at = lines.findIndex(isReplaced);
    const kept = lines.filter((line) => !isReplaced(line));
    if (order) kept.splice(at < 0 ? kept.length : at, 0, order);
    this.text.value = kept.join("\n");
    if (at < 0) this.text.scrollTop = this.text.scrollHeight;
    this.text.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {string} news */
  #changed(news) {
    this.news = news;
    this.dispatchEvent(new Event("change"));
  }
}
