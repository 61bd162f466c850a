// The reader's choice of light and type size, which holds for every story.

import { h } from "#web/player/dom.js";
import { say } from "#web/player/wording.js";

/** Each becomes a `data-` attribute of the root element, for the style sheets. The first choice is the default. */
const SETTINGS = {
  theme: {
    label: "page.theme",
    choices: { auto: "page.theme_auto", light: "page.theme_light", dark: "page.theme_dark" },
  },
  type: {
    label: "page.type",
    choices: { medium: "page.type_medium", small: "page.type_small", large: "page.type_large" },
  },
};

/**
 * Where storage is denied, a setting lasts as long as the page.
 * @param {(storage: Storage) => void} use
 */
export function withStorage(use) {
  try {
    use(localStorage);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function applySettings() {
  for (const key of Object.keys(SETTINGS)) {
    withStorage((storage) => {
      const stored = storage.getItem(`dramaturg.${key}`);
      if (stored) document.documentElement.dataset[key] = stored;
    });
  }
}

/** @param {HTMLElement | null} languageField */
export function settingsFields(languageField) {
  const { dataset } = document.documentElement;
  const fields = Object.entries(SETTINGS).map(([key, { label, choices }]) => {
    const option = (/** @type {string[]} */ [value, words = ""]) =>
      h("option", { value, selected: dataset[key] === value }, say(words));
    const select = h("select", {}, Object.entries(choices).map(option));
    select.addEventListener("change", () => {
      dataset[key] = select.value;
      withStorage((storage) => storage.setItem(`dramaturg.${key}`, select.value));
    });
    return h("label", {}, h("span", {}, say(label)), select);
  });
  return h("div", { class: "field" }, languageField, fields);
}
