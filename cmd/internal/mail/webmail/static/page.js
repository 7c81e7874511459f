import { fitFrame } from "./frame.js";
import { listFiles } from "./files.js";
import { coverMaps } from "./maps.js";
import { keepDraft } from "./drafts.js";
import { sendInPlace } from "./forms.js";
import { watchMail } from "./news.js";
import { recall, remember } from "./storage.js";

const { address } = document.body.dataset;

function offerRecentMailboxes() {
  const others = (recall("mailboxes") ?? []).filter((other) => other !== address).slice(0, 6);
  remember("mailboxes", [address, ...others]);
  for (const other of others) {
    const link = document.createElement("a");
    link.href = "/?" + new URLSearchParams({ name: other });
    link.textContent = other;
    document.getElementById("recent").append(link);
    document.getElementById("known-mailboxes")?.append(new Option(other.split("@")[0]));
  }
  const menu = document.getElementById("switch");
  menu.addEventListener("toggle", () => menu.open && document.getElementById("switch-name").focus());
  menu.addEventListener("keydown", (event) => event.key === "Escape" && (menu.open = false));
  document.addEventListener("click", (event) => menu.contains(event.target) || (menu.open = false));
}

// limitWait replaces the spinner with an explanation when an answer is overdue.
function limitWait(waiting) {
  setTimeout(() => {
    waiting.hidden = true;
    document.getElementById("unanswered").hidden = false;
  }, Number(waiting.dataset.timeout));
}

/**
 * allowDismissal lets the notice of a newer letter be closed, until it is of another one.
 * @param {HTMLElement} notice
 */
function allowDismissal(notice) {
  let dismissed;
  const subject = () => notice.querySelector("a")?.href;
  notice.addEventListener("click", (event) => {
    if (event.target.id !== "dismiss") return;
    dismissed = subject();
    notice.hidden = true;
    document.getElementById("send").focus();
  });
  new MutationObserver(() => (notice.hidden = subject() === dismissed)).observe(notice, { childList: true });
}

for (const form of document.querySelectorAll("form[method=post]")) {
  sendInPlace(form, form.dataset.draft ? keepDraft(form, address) : null);
}
document.querySelectorAll("#waiting").forEach(limitWait);
document.querySelectorAll("iframe").forEach((frame) => fitFrame(frame, coverMaps));
document.querySelectorAll("input[type=file]").forEach(listFiles);
document.querySelectorAll("#newer").forEach(allowDismissal);
document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
offerRecentMailboxes();
watchMail();
