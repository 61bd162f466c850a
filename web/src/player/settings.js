// The reader's choice of light and type size, which holds for every story.

import { h } from "#web/player/dom.js";
import { SETTINGS } from "#web/player/english.js";

/** Each becomes a `data-` attribute of the root element, for the style sheets. The first choice is the default. */
const KEYS = /** @type {const} */ (["theme", "type"]);

/**
 * Where storage is denied, a setting lasts as long as the page.
 * @param {(storage: Storage) => void} use
 */
function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function applySettings() {
  for (const key of KEYS) {
    withStorage((storage) => {
      const stored = storage.getItem(`dramaturg.${key}`);
      if (stored) document.documentElement.dataset[key] = stored;
    });
  }
}

export function settingsFields() {
  const { dataset } = document.documentElement;
  const fields = KEYS.map((key) => {
    const { label, choices } = SETTINGS[key];
    const option = (/** @type {string[]} */ [value, text]) =>
      h("option", { value, selected: dataset[key] === value }, text);
    const select = h("select", {}, Object.entries(choices).map(option));
    select.addEventListener("change", () => {
      dataset[key] = select.value;
      withStorage((storage) => storage.setItem(`dramaturg.${key}`, select.value));
    });
    return h("label", {}, h("span", {}, label), select);
  });
  return h("div", { class: "field" }, fields);
}
