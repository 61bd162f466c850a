// The title page.

import { button, h } from "#web/player/dom.js";
import { plate } from "#web/player/pictures.js";
import { blurb } from "#web/player/prose.js";

/** @import { Cover, Opening } from "./types.js" */

/**
 * @param {Cover} cover
 * @param {string | undefined} pictureUrl
 * @param {Opening} opening
 * @param {{begin: () => unknown, resume?: () => unknown}} ways `resume` is there if she has a bookmark.
 */
export function titlePage(cover, pictureUrl, opening, { begin, resume }) {
  const label = opening === "loaded" ? "Open the loaded story" : resume ? "Begin a new story" : "Begin";
  const ways = [button(label, begin), ...(resume ? [button("Go on where you left off", resume)] : [])];
  // A seed or a save that she asked for comes before her bookmark.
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
      h("div", { class: "actions" }, ways),
      h("p", { class: "imprint" }, "Told with Dramaturg"),
    ),
  );
}
