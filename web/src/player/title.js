// The title page.

import { button, h } from "#web/player/dom.js";
import { CATALOGUE, TITLE_PAGE } from "#web/player/english.js";
import { plate } from "#web/player/pictures.js";
import { blurb } from "#web/player/prose.js";

/** @import { Cover } from "../../types/sitting.js" */

/** @typedef {"new" | "seeded" | "loaded"} Opening What the transport's story is when the player is mounted. */

/**
 * @typedef {object} WaysIn
 * @property {Opening} opening
 * @property {() => unknown} begin
 * @property {(() => unknown) | false} resume
 * @property {(() => unknown) | false} showSaves
 * @property {string} [catalogue] The address of the list of stories.
 */

/** @param {string | undefined} address */
export function catalogueLink(address) {
  return address && h("a", { class: "tab all-stories", href: address }, h("span", {}, CATALOGUE.link));
}

/**
 * @param {Cover} cover
 * @param {string | undefined} pictureUrl
 * @param {WaysIn} waysIn
 */
export function titlePage(cover, pictureUrl, { opening, begin, resume, showSaves, catalogue }) {
  const label = opening === "loaded" ? TITLE_PAGE.openLoaded : resume ? TITLE_PAGE.beginAnew : TITLE_PAGE.begin;
  const ways = [button(label, begin), ...(resume ? [button(TITLE_PAGE.resume, resume)] : [])];
  // A seed or a save that she asked for comes before her autosave.
  if (opening === "new") ways.reverse();
  ways[0]?.classList.add("primary");
  return h(
    "main",
    { class: "title-page", tabindex: -1 },
    h(
      "div",
      { class: "column" },
      plate(cover.title, pictureUrl),
      h("h1", { dir: "auto" }, cover.title),
      blurb(cover.about),
      h("div", { class: "actions" }, ways, showSaves && button(TITLE_PAGE.saves, showSaves)),
      catalogueLink(catalogue),
      h("p", { class: "imprint" }, TITLE_PAGE.imprint),
    ),
  );
}
