// Everything that the protagonist has read, from the first word.

import { button, fill, h } from "#web/player/dom.js";
import { download } from "#web/player/download.js";
import { passagesBetween } from "#web/player/prose.js";

/** @import { Game } from "./game.js" */

/** Passages on one leaf. */
const LEAF = 300;

/**
 * @param {Game} game
 * @param {string} title
 */
export function createStorybook(game, title) {
  const element = h("div", { class: "column" });
  const asText = () => [title, ...game.passages.map(({ text }) => text.trim())].join("\n\n") + "\n";

  function render(leaf = 0) {
    const leaves = Math.ceil(game.passages.length / LEAF);
    /** @param {number} other */
    const turnTo = (other) => {
      render(other);
      element.querySelector("h2")?.focus();
    };
    const end = Math.min((leaf + 1) * LEAF, game.passages.length);
    fill(
      element,
      h("h2", { tabindex: -1 }, leaves > 1 ? `Storybook, part ${leaf + 1} of ${leaves}` : "Storybook"),
      leaves === 0 && h("p", { class: "nothing" }, "Nothing has happened yet."),
      h("div", { class: "prose" }, passagesBetween(game, leaf * LEAF, end)),
      h(
        "div",
        { class: "actions" },
        leaf > 0 && button("Earlier", () => turnTo(leaf - 1)),
        leaf + 1 < leaves && button("Later", () => turnTo(leaf + 1)),
        leaves > 0 && button("Download as text", () => download(title, "txt", asText())),
      ),
    );
  }
  return { element, render: () => render() };
}
