// A page beside the story's, whose content is asked of the sitting when she turns to it.

import { fill, h } from "#web/player/dom.js";

/** @import { Content } from "./dom.js" */

/** @param {(error: unknown) => void} report */
export function createLeaf(report) {
  const heading = h("h2", { tabindex: -1 });
  const body = h("div");
  let turns = 0;

  /**
   * Puts up the title at once, and the content when it comes, unless she has turned again by then.
   * @param {string} title
   * @param {() => Promise<Content[]>} content
   */
  async function show(title, content) {
    const turn = ++turns;
    fill(heading, title);
    fill(body).ariaBusy = "true";
    const parts = await content().catch(report);
    if (turn === turns) fill(body, ...(parts ?? [])).ariaBusy = null;
  }
  return { heading, body, show };
}
