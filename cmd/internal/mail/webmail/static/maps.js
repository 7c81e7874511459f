// Nothing may run inside a letter's frame, so each large picture has a cover that lies over it in the page itself.
import { showChoices } from "./chooser.js";
import { readGuide } from "./guide.js";
import { drawMarks } from "./marks.js";
import { OrderWriter } from "./orders.js";
import { enlarge } from "./viewer.js";

// A picture narrower than this, in its own pixels, is taken for an ornament.
const leastWidth = 200;
// This much room is made under a picture for its cover's button.
const barHeight = "56px";

/**
 * takeTaps makes a sheet over a picture show a writer's marks and pass it taps.
 * @param {SVGSVGElement} sheet @param {HTMLImageElement} picture @param {OrderWriter | null} writer
 * @param {() => void} missed Called for a tap that means nothing.
 * @param {AbortSignal} [signal] Ends it.
 */
function takeTaps(sheet, picture, writer, missed, signal) {
  sheet.setAttribute("viewBox", `0 0 ${picture.naturalWidth} ${picture.naturalHeight}`);
  sheet.replaceChildren();
  /** @param {MouseEvent} event */
  const tapped = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(sheet.getScreenCTM().inverse());
    if (!writer?.tap([x, y])) missed();
  };
  sheet.addEventListener("click", tapped, { signal });
  if (!writer) return;
  writer.addEventListener("change", () => drawMarks(sheet, writer), { signal });
  drawMarks(sheet, writer);
}

/** @param {HTMLIFrameElement} frame @param {HTMLImageElement} picture @param {OrderWriter | null} writer */
function cover(frame, picture, writer) {
  const made = document.getElementById("cover").content.firstElementChild.cloneNode(true);
  const open = () => enlarge(picture, writer, (sheet, signal) => takeTaps(sheet, picture, writer, () => {}, signal));
  made.classList.toggle("guided", Boolean(writer));
  made.querySelector("button").addEventListener("click", open);
  takeTaps(made.querySelector("svg"), picture, writer, open);
  picture.style.marginBottom = barHeight;
  const follow = () => {
    const { left, top, width, height } = picture.getBoundingClientRect();
    Object.assign(made.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    made.hidden = width === 0;
  };
  new ResizeObserver(follow).observe(frame);
  follow();
  frame.parentElement.append(made);
}

/**
 * coverMaps lets a loaded letter's pictures be enlarged, and the first that has a guide write orders.
 * @param {HTMLIFrameElement} frame
 */
export function coverMaps(frame) {
  const panel = document.getElementById("chooser");
  const pictures = [...frame.contentDocument.images].filter((picture) => picture.naturalWidth >= leastWidth);
  for (const picture of pictures) {
    const guide = panel?.hidden ? readGuide(picture.dataset.guide) : null;
    const writer = guide && new OrderWriter(guide, document.getElementById("text"));
    if (writer) showChoices(panel, writer);
    cover(frame, picture, writer);
  }
}
