import { fitFrame } from "./frame.js";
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

for (const form of document.querySelectorAll("form[method=post]")) {
  sendInPlace(form, form.dataset.draft ? keepDraft(form, address) : null);
}
document.querySelectorAll("#waiting").forEach(limitWait);
document.querySelectorAll("iframe").forEach(fitFrame);
document.querySelector(".row[aria-current]")?.scrollIntoView({ block: "nearest" });
offerRecentMailboxes();
watchMail();
