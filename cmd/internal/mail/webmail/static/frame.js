// A letter sized by its viewport would grow with its frame for ever. Past this height it scrolls.
const tallest = 30000;

/**
 * fitFrame keeps a frame as tall as the letter in it.
 * @param {HTMLIFrameElement} frame @param {(frame: HTMLIFrameElement) => void} loaded Called once the letter is there.
 */
export function fitFrame(frame, loaded) {
  let watched;
  const watch = () => {
    const inner = frame.contentDocument;
    if (!inner?.body || inner.URL === "about:blank" || inner === watched) return;
    watched = inner;
    const root = inner.documentElement;
    const fit = () => {
      const scrollBar = frame.contentWindow.innerHeight - root.clientHeight;
      const overflow = root.scrollHeight > root.clientHeight ? root.scrollHeight : 0;
      const height = Math.max(Math.ceil(root.getBoundingClientRect().height), overflow) + scrollBar;
      frame.style.height = `${Math.min(height, tallest)}px`;
    };
    new ResizeObserver(fit).observe(root);
    fit();
    loaded(frame);
  };
  frame.addEventListener("load", watch);
  if (frame.contentDocument?.readyState === "complete") watch();
}
