// The viewer shows one picture over the whole window. A finger or the arrow keys pan it as they would any page.

const zoomStep = 1.4;
// A mouse that moves further than this while it is down is panning, and not pointing.
const steadyHand = 5;

/** @param {string} id @returns {HTMLElement} */
const byID = (id) => document.getElementById(id);

/** @param {HTMLElement} pane @param {AbortSignal} signal */
function panByMouse(pane, signal) {
  let travelled = 0;
  pane.addEventListener("pointerdown", () => (travelled = 0), { signal });
  /** @param {PointerEvent} event */
  const drag = (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    travelled += Math.hypot(event.movementX, event.movementY);
    pane.scrollBy(-event.movementX, -event.movementY);
  };
  pane.addEventListener("pointermove", drag, { signal });
  pane.addEventListener("click", (event) => travelled > steadyHand && event.stopPropagation(), { signal, capture: true });
}

/**
 * borrowChooser moves the reply's buttons into the viewer until it closes, and shows the reply beside them.
 * @param {import("./orders.js").OrderWriter} writer @param {AbortSignal} signal
 */
function borrowChooser(writer, signal) {
  const panel = byID("chooser");
  const after = panel.nextElementSibling;
  const echo = () => (byID("so-far").textContent = writer.text.value);
  byID("so-far").before(panel);
  writer.addEventListener("change", echo, { signal });
  echo();
  signal.addEventListener("abort", () => after.before(panel));
}

/**
 * @param {HTMLImageElement} picture
 * @param {import("./orders.js").OrderWriter | null} writer
 * @param {(sheet: SVGSVGElement, closed: AbortSignal) => void} prepare Is given the sheet that lies over the picture.
 */
export function enlarge(picture, writer, prepare) {
  const viewer = byID("viewer");
  const pane = byID("pane");
  const large = pane.querySelector("img");
  const closed = new AbortController();
  const { signal } = closed;
  const { naturalWidth, naturalHeight } = picture;

  Object.assign(large, { src: picture.currentSrc, alt: picture.alt, width: naturalWidth, height: naturalHeight });
  byID("viewer-orders").hidden = !writer;
  if (writer) borrowChooser(writer, signal);
  prepare(pane.querySelector("svg"), signal);
  viewer.addEventListener("close", () => closed.abort(), { signal });
  viewer.showModal();

  let scale = 1;
  /** @param {number} wanted @param {number[]} [middle] The point of the picture that is to be in the middle. */
  const zoom = (wanted, middle) => {
    const box = large.getBoundingClientRect();
    const seen = pane.getBoundingClientRect();
    const [x, y] = middle ?? [(seen.x + pane.clientWidth / 2 - box.x) / scale, (seen.y + pane.clientHeight / 2 - box.y) / scale];
    const whole = Math.min(pane.clientWidth / naturalWidth, pane.clientHeight / naturalHeight);
    scale = Math.min(Math.max(wanted, whole), Math.max(3, whole));
    large.style.width = `${naturalWidth * scale}px`;
    pane.scrollTo(x * scale - pane.clientWidth / 2, y * scale - pane.clientHeight / 2);
  };
  // It opens at the reader's own units, and twice as wide as a phone showed it.
  const ownUnits = (writer?.chosen.length ? writer.chosen : (writer?.guide.then ?? [])).filter((unit) => unit.place);
  const mean = (/** @type {number} */ axis) => ownUnits.reduce((sum, unit) => sum + unit.place.middle[axis], 0) / ownUnits.length;
  const first = Math.max(Math.min(pane.clientWidth / naturalWidth, 1.5), Math.min((2 * picture.width) / naturalWidth, 1));
  zoom(first, ownUnits.length > 0 ? [mean(0), mean(1)] : [naturalWidth / 2, 0]);

  byID("zoom-in").addEventListener("click", () => zoom(scale * zoomStep), { signal });
  byID("zoom-out").addEventListener("click", () => zoom(scale / zoomStep), { signal });
  byID("close-viewer").addEventListener("click", () => viewer.close(), { signal });
  panByMouse(pane, signal);
}
