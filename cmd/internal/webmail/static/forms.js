import { refresh } from "./news.js";
import { recall, remember } from "./storage.js";

// keepDraft saves what is typed as it is typed. Call its result once the letter has gone.
export function keepDraft(form, key) {
  const fields = [...form.querySelectorAll("textarea, input:not([type=hidden])")];
  const { text } = form.elements;
  const again = form.querySelector("#recall");
  const last = recall(`sent ${key}`);
  const offer = () => again && (again.hidden = !last || text.value !== "");
  let safe = true;
  const save = () => {
    safe = remember(`draft ${key}`, fields.map((field) => field.value));
    offer();
  };

  // Anything typed before this script ran is newer than the draft.
  const draft = recall(`draft ${key}`);
  if (fields.some((field) => field.value !== field.defaultValue)) save();
  else if (draft) fields.forEach((field, i) => (field.value = draft[i]));
  offer();

  form.addEventListener("input", save);
  addEventListener("beforeunload", (event) => safe || event.preventDefault());
  // Orders that were refused for one slip need not be typed again.
  again?.addEventListener("click", () => {
    text.value = last;
    text.focus();
    save();
  });
  return () => {
    if (again) remember(`sent ${key}`, text.value);
    remember(`draft ${key}`, null);
    form.reset();
    safe = true;
  };
}

// sendInPlace leaves the page only once the letter has gone, so a failure loses nothing.
export function sendInPlace(form, onSent) {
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
    const body = new URLSearchParams(new FormData(form, event.submitter));
    setBusy(true);
    error.hidden = true;
    try {
      const response = await fetch(form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
      if (response.ok) {
        onSent();
        location.assign(response.headers.get("Location"));
        return;
      }
      error.textContent = await response.text();
      if (response.status === 409) await refresh().catch(() => {});
    } catch {
      error.textContent = "The post office did not answer. Check that induna serve is running, then try again.";
    }
    error.hidden = false;
    setBusy(false);
  });
}
