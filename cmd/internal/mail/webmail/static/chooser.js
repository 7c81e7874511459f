/** @typedef {import("./orders.js").OrderWriter} OrderWriter */

/** @param {string} label @param {string} kind @param {() => void} act @returns {HTMLButtonElement} */
function button(label, kind, act) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label, className: kind });
  made.addEventListener("click", act);
  return made;
}

/**
 * showChoices keeps a button for everything that could be pointed at, and for what could not, such as a hold.
 * It is all that a keyboard needs.
 * @param {HTMLElement} panel @param {OrderWriter} writer
 */
export function showChoices(panel, writer) {
  const question = panel.querySelector("#question");
  const row = panel.querySelector("#choices");
  /** @type {import("./guide.js").Choice | undefined} */
  let lastUnit;

  const draw = () => {
    const hadFocus = panel.contains(document.activeElement);
    const ordered = new Set(writer.written.map(([unit]) => unit));
    const buttons = writer.offered.map((choice) => {
      const kind = ordered.has(choice) ? "ordered" : choice.place ? "" : "verb";
      return button(choice.label, kind, () => writer.choose(choice));
    });
    if (writer.chosen.length === 1 && ordered.has(writer.chosen[0])) buttons.push(button("Erase its order", "verb", () => writer.erase()));
    row.replaceChildren(...buttons);
    row.scrollLeft = 0;
    question.textContent = `${writer.news} ${writer.question}`.trim();
    panel.classList.toggle("idle", writer.idle);
    if (hadFocus) buttons[Math.max(0, writer.offered.indexOf(lastUnit))].focus();
    lastUnit = writer.chosen[0] ?? lastUnit;
    for (const [i, each] of buttons.entries()) each.tabIndex = (hadFocus ? each === document.activeElement : i === 0) ? 0 : -1;
  };

  // The row is one stop for Tab, and the arrows move along it.
  row.addEventListener("keydown", (event) => {
    const buttons = [...row.children];
    const at = buttons.indexOf(event.target);
    const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = buttons.at(to % buttons.length);
    event.target.tabIndex = -1;
    next.tabIndex = 0;
    next.focus();
  });
  panel.querySelector("#let-go").addEventListener("click", () => writer.cancel());
  document.addEventListener("keydown", (event) => event.key === "Escape" && !writer.idle && writer.cancel());
  writer.addEventListener("change", draw);
  draw();
  panel.hidden = false;
}
