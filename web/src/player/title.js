// The title page.

import { block, button, h } from "#web/player/dom.js";
import { plate } from "#web/player/pictures.js";
import { blurb } from "#web/player/prose.js";
import { say } from "#web/player/wording.js";

/** @import { Cover } from "../../types/sitting.js" */

/** @typedef {"new" | "seeded" | "loaded"} Opening What the transport's story is when the player is mounted. */

/**
 * @typedef {object} WaysIn
 * @property {Opening} opening
 * @property {() => unknown} begin
 * @property {(() => unknown) | false} resume
 * @property {(() => unknown) | false} showSaves
 * @property {HTMLElement | null} languageField
 * @property {string} [catalogue] The address of the list of stories.
 */

/** @param {string | undefined} address */
export function catalogueLink(address) {
  return address && h("a", { class: "tab all-stories", href: address }, h("span", {}, say("page.all_stories")));
}

/**
 * @param {Cover} cover
 * @param {string | undefined} pictureUrl
 * @param {WaysIn} waysIn
 */
export function titlePage(cover, pictureUrl, { opening, begin, resume, showSaves, languageField, catalogue }) {
  const label = opening === "loaded" ? say("page.open_loaded") : resume ? say("start.begin_anew") : say("page.begin");
  const ways = [button(label, begin), ...(resume ? [button(say("start.resume"), resume)] : [])];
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
      block("h1", {}, cover.title),
      blurb(cover.about),
      h("div", { class: "actions" }, ways, showSaves && button(say("page.your_saves"), showSaves)),
      languageField,
      catalogueLink(catalogue),
      h("p", { class: "imprint" }, say("page.imprint")),
    ),
  );
}
