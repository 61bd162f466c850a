// Everything that she has read, from the first word.

import { button, fill, h } from "#web/player/dom.js";
import { download } from "#web/player/download.js";
import { createLeaf } from "#web/player/leaf.js";
import { passageElements } from "#web/player/prose.js";
import { say } from "#web/player/wording.js";

/** @import { Game } from "./game.js" */

/** Passages in one part. */
const PART = 300;

/**
 * @param {Game} game
 * @param {string} title
 * @param {(error: unknown) => void} report
 */
export function createStorybook(game, title, report) {
  const { heading, body, show } = createLeaf(report);

  async function downloadText() {
    /** @type {string[]} */
    const texts = [];
    for (let total = 1; texts.length < total;) {
      const stretch = await game.transport.call({ op: "storybook", from: texts.length, count: 2 ** 16 });
      texts.push(...stretch.passages.map(({ text }) => text));
      total = stretch.total;
    }
    download(title, "txt", [title, ...texts].join("\n\n") + "\n");
  }

  /** @param {number} part */
  function turnTo(part) {
    heading.focus();
    render(part);
  }

  const render = (part = 0) =>
    show(say("page.storybook"), async () => {
      const { total, passages } = await game.transport.call({ op: "storybook", from: part * PART, count: PART });
      const parts = Math.ceil(total / PART);
      if (parts > 1) fill(heading, say("page.storybook_part", { part: part + 1, parts }));
      return [
        total === 0 && h("p", { class: "nothing" }, say("note.nothing_yet")),
        h("div", { class: "prose" }, passageElements(game, passages, part * PART)),
        h(
          "div",
          { class: "actions" },
          part > 0 && button(say("page.earlier"), () => turnTo(part - 1)),
          part + 1 < parts && button(say("page.later"), () => turnTo(part + 1)),
          total > 0 && button(say("page.download"), () => downloadText().catch(report)),
        ),
      ];
    });
  return { element: h("div", { class: "column storybook" }, heading, body), render };
}
