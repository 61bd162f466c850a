// The page's own words, and the language and direction that it is in. The sitting has the words; the page starts
// with those that were written into it.

/** @import { Wording } from "../../types/sitting.js" */

/** @type {Wording} */
let wording = JSON.parse(document.getElementById("wording")?.textContent ?? "");

/** @param {Wording} another */
export function setWording(another) {
  wording = another;
  Object.assign(document.documentElement, { lang: wording.language, dir: wording.right_to_left ? "rtl" : "ltr" });
}

export const language = () => wording.language;

/** The locale for `Intl`, which refuses a tag that it cannot read. */
export function locale(tag = wording.language) {
  try {
    return Intl.getCanonicalLocales(tag);
  } catch {
    return [];
  }
}

/**
 * The first of `one=…|other=…` that fits.
 * @param {string} forms
 * @param {string | number | undefined} value
 */
function formFor(forms, value) {
  const fitting = [String(value), typeof value === "number" && new Intl.PluralRules(locale()).select(value), "other"];
  const keyed = forms.split(/(?<!\\)\|/).map((form) => /^\s*([^=]*?)\s*=(.*)$/s.exec(form) ?? []);
  return keyed.find(([, key]) => key !== undefined && fitting.includes(key))?.[2] ?? "";
}

/**
 * The words with this key in `crates/sitting/words`, with their placeholders filled.
 * @param {string} key
 * @param {Record<string, string | number>} fillers
 */
export function say(key, fillers = {}) {
  const text = wording.words[key];
  if (text === undefined) throw new Error(`no words have the key ${key}`);
  return text
    .replace(/(?<!\\)\{\s*(\w+)\s*:((?:[^{}]|\{[^{}]*\})*)\}/g, (_, name, forms) => formFor(forms, fillers[name]))
    .replace(/\\([{}|*\\])|\{\s*(\w+)[^{}]*\}/g, (_, escaped, name) => escaped ?? String(fillers[name] ?? ""));
}

const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Syrc}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Adlm}]/u;

/**
 * The `dir` of a text. It has the page's, unless it is plainly in another script, as a line is that has no translation.
 * `dir="auto"` would go by the first letter, which may be that of a foreign name.
 * @param {string} text
 */
export function directionOf(text) {
  const letters = text.match(/\p{L}/gu) ?? [];
  const leftward = letters.filter((letter) => RIGHT_TO_LEFT.test(letter)).length;
  if (wording.right_to_left) return letters.length > 0 && leftward === 0 ? "ltr" : undefined;
  return leftward > letters.length / 2 ? "rtl" : undefined;
}

/**
 * Digits from an Arabic, Persian or full-width keyboard, as ASCII.
 * @param {string} text
 */
export function withPlainDigits(text) {
  return text.normalize("NFKC").replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16));
}
