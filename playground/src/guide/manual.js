// The manual, as the build writes it into manual.json, and its index.

import MiniSearch from "minisearch";

/** @import { Block } from "./steps.js" */

/** @typedef {{anchor: string, heading: string, html: string, text: string}} Section */
/**
 * @typedef {object} Manual
 * @property {{name: string, title: string, sections: Section[]}[]} pages
 * @property {Block[]} tutorial
 * @property {{anchor: string, title: string, source: string}[]} recipes
 * @property {{name: string, title: string, about: string}[]} worlds
 */

/** @param {Manual} manual */
export function indexOf({ pages }) {
  const index = new MiniSearch({
    fields: ["heading", "text"],
    storeFields: ["page", "heading", "text"],
    searchOptions: { boost: { heading: 4 }, prefix: true, fuzzy: 0.15, combineWith: "AND" },
  });
  for (const { name, title, sections } of pages) {
    index.addAll(sections.map((section) => ({ ...section, id: `${name}/${encodeURI(section.anchor)}`, page: title })));
  }
  return index;
}
