// Which of a world's languages she reads it in.

import { h } from "#web/player/dom.js";
import { withStorage } from "#web/player/settings.js";
import { language, locale, say } from "#web/player/wording.js";
import { capitalised } from "#web/player/words.js";

/** @import { Language } from "../../types/sitting.js" */

const STORED = "dramaturg.language";

/**
 * The language that the page's address asks for with `?language=`, else the one that she last picked, else her browser's.
 * @param {Language[]} languages
 * @param {boolean} isChosen Whether the present one was asked for, so that only the address comes before it.
 */
export function preferredLanguage(languages, isChosen) {
  const wanted = [new URLSearchParams(location.search).get("language")];
  if (!isChosen) {
    withStorage((storage) => wanted.push(storage.getItem(STORED)));
    wanted.push(...navigator.languages);
  }
  /** @param {string} tag */
  const base = (tag) => tag.toLowerCase().split(/[-_]/)[0];
  /** @param {string} tag */
  const nearest = (tag) =>
    languages.find((each) => each.tag.toLowerCase() === tag.toLowerCase()) ??
    languages.find((each) => base(each.tag) === base(tag));
  return wanted.map((tag) => (tag ? nearest(tag)?.tag : undefined)).find(Boolean);
}

/**
 * A language whose catalogue does not name it has its tag for a name, and the browser may know better.
 * @param {Language} language
 */
function nameOf({ tag, name }) {
  const [known] = name === tag ? locale(tag) : [];
  return known
    ? capitalised(new Intl.DisplayNames(known, { type: "language" }).of(new Intl.Locale(known).baseName) ?? tag)
    : name;
}

/**
 * Gives nothing for a world of one language.
 * @param {Language[]} languages
 * @param {(tag: string) => unknown} pick
 */
export function languageField(languages, pick) {
  if (languages.length < 2) return null;
  const options = languages.map((each) =>
    h("option", { value: each.tag, lang: each.tag, selected: each.tag === language() }, nameOf(each)),
  );
  const select = h("select", {}, options);
  select.addEventListener("change", () => {
    withStorage((storage) => storage.setItem(STORED, select.value));
    pick(select.value);
  });
  return h("label", { class: "language" }, h("span", {}, say("page.language")), select);
}
