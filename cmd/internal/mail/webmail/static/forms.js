import { refresh } from "./news.js";

// The server sends one letter at most for each ticket, so a form that is sent again does no harm.
const ticketSpent = 412;
const newerLetter = 409;

function renewTicket(form) {
  form.elements.ticket.value = crypto.randomUUID();
}

// sendInPlace leaves the page only once the letter has gone, so a failure loses nothing.
// The draft is null for a form that keeps none.
export function sendInPlace(form, draft) {
  const error = form.querySelector(".error");
  let busy = false;
  const setBusy = (value) => {
    busy = value;
    form.querySelectorAll("button").forEach((button) => (button.disabled = value));
  };

  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
  addEventListener("pageshow", () => setBusy(false));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    const fields = new FormData(form, event.submitter);
    const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
    setBusy(true);
    error.hidden = true;
    const wasInDoubt = draft?.inDoubt;
    // This is stored first, since the page may be closed before any response comes.
    draft?.setInDoubt(true);
    try {
      const response = await fetch(form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
      if (response.ok) {
        draft?.sent();
        renewTicket(form);
        location.assign(response.headers.get("Location"));
        return;
      }
      error.textContent = await response.text();
      if (response.status === ticketSpent) renewTicket(form);
      // A refusal shows that this try sent nothing. It says nothing of an earlier one.
      if (response.status < 500) draft?.setInDoubt(wasInDoubt);
      if (response.status === newerLetter) await refresh().catch(() => {});
    } catch {
      error.textContent =
        "The post office did not answer, so your letter may or may not have gone. " +
        "Check that induna serve is running, then try again here. It will not be sent twice.";
    }
    error.hidden = false;
    setBusy(false);
  });
}
