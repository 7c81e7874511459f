// A draft belongs to the letter that it was typed under, which the form's data-draft names.
//
// Orders alone may follow their writer to a later letter of the same game. The form of such a letter
// has data-game, the letter's number in data-letter, its subject in data-topic and its key in data-key.
// They stay where they are if the key is the same, since they can still be sent from there.
// Forms with the same data-series share their "last reply".
import { recall, remember } from "./storage.js";

// A line like these answers one letter's question, and under another letter would agree to something else.
const answersAQuestion = /^\W*(i\s+)?(y|n|yes|no|ok|okay|confirm(ed)?|cancel|accept|decline|agree|refuse|(set\s+)?(no\s*)?draw)\b/im;

// A reply that only asks for something is not worth bringing back, and must not push out the orders before it.
const asks = /^\s*((help|rules|status|hint|review|history|summary|map|list|record|odds|skip|back|repeat)\b.*)?$/i;

/** @param {string} text @returns {boolean} */
const onlyAsks = (text) => text.split("\n").every((line) => asks.test(line));

// takeEarlierOrders removes and returns the draft under an earlier letter of the form's game, if it is safe to move.
function takeEarlierOrders(form, address) {
  const { game, letter, key } = form.dataset;
  const place = game && recall(`orders ${address} ${game}`);
  if (!place || place.letter >= Number(letter) || place.replyKey === key) return null;
  const draft = recall(place.key);
  const text = draft?.values.text;
  if (!text || draft.inDoubt || answersAQuestion.test(text)) return null;
  remember(place.key, null);
  return { ...draft, typedUnder: draft.typedUnder ?? place.topic };
}

// keepDraft saves what is typed as it is typed, with the form's ticket.
export function keepDraft(form, address) {
  const { game, letter, topic, series } = form.dataset;
  const key = `unsent ${address} ${form.dataset.draft}`;
  const lastKey = `sent ${address} ${series}`;
  const fields = [...form.querySelectorAll("textarea, input:not([type=hidden], [type=file])")];
  const { text, ticket } = form.elements;
  const again = form.querySelector("#recall");
  const last = recall(lastKey);
  const offer = () => again && (again.hidden = !last || text.value !== "");

  // inDoubt is true once the draft has been sent with no word of whether it went.
  let inDoubt = false;
  let typedUnder;
  let safe = true;
  const save = () => {
    const values = Object.fromEntries([...fields, ticket].map((field) => [field.name, field.value]));
    const blank = fields.every((field) => field.value === field.defaultValue);
    safe = remember(key, blank ? null : { values, inDoubt, typedUnder });
    if (game) remember(`orders ${address} ${game}`, { key, letter: Number(letter), topic, replyKey: form.dataset.key });
    offer();
  };

  // Anything typed before this script ran is newer than the draft.
  const typedAlready = fields.some((field) => field.value !== field.defaultValue);
  const stored = recall(key) ?? (typedAlready ? null : takeEarlierOrders(form, address));
  if (stored) {
    inDoubt = stored.inDoubt;
    typedUnder = stored.typedUnder;
    ticket.value = stored.values.ticket;
    if (!typedAlready) fields.forEach((field) => (field.value = stored.values[field.name]));
  }
  if (stored || typedAlready) save();
  if (typedUnder) {
    const notice = form.querySelector("#carried");
    notice.textContent = `You typed this under “${typedUnder}”, and have not sent it. Check that it still fits.`;
    notice.hidden = false;
  }
  offer();

  form.addEventListener("input", save);
  addEventListener("beforeunload", (event) => safe || event.preventDefault());
  // Orders that were refused for one slip need not be typed again.
  again?.addEventListener("click", () => {
    text.value = last;
    text.focus();
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return {
    get inDoubt() {
      return inDoubt;
    },
    setInDoubt(value) {
      inDoubt = value;
      save();
    },
    sent() {
      if (again && !onlyAsks(text.value)) remember(lastKey, text.value);
      remember(key, null);
      form.reset();
      inDoubt = false;
      typedUnder = undefined;
      safe = true;
    },
  };
}
