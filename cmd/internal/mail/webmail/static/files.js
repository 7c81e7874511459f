/** @param {number} bytes @returns {string} */
function size(bytes) {
  return bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;
}

/**
 * listFiles lets files be added to a form a few at a time, and taken off. It refuses any that would pass the limits.
 * @param {HTMLInputElement} input
 */
export function listFiles(input) {
  const { bytes, count, limit } = input.dataset;
  const list = input.form.querySelector(".attached");
  const error = input.form.querySelector(".error");
  /** @type {File[]} */
  let files = [];

  /** @param {File[]} kept */
  const keep = (kept) => {
    files = kept;
    const transfer = new DataTransfer();
    files.forEach((file) => transfer.items.add(file));
    input.files = transfer.files;
    list.replaceChildren(...files.map(entry));
    input.form.classList.toggle("has-files", files.length > 0);
  };
  /** @param {File} file @returns {HTMLButtonElement} */
  const entry = (file) => {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: `${file.name} (${size(file.size)})` });
    button.ariaLabel = `Take off ${file.name}`;
    button.addEventListener("click", () => {
      keep(files.filter((other) => other !== file));
      input.focus();
    });
    return button;
  };

  input.addEventListener("change", () => {
    const all = [...files, ...input.files];
    const total = all.reduce((sum, file) => sum + file.size, 0);
    const fits = total <= Number(bytes) && all.length <= Number(count);
    const asked = all.length === 1 ? `That file is ${size(total)}` : `That would make ${all.length} files, of ${size(total)}`;
    error.textContent = `Not attached. ${asked}, and a letter can carry ${limit}.`;
    error.hidden = fits;
    keep(fits ? all : files);
  });
  input.form.addEventListener("reset", () => keep([]));
}
