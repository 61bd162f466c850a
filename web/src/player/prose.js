// Passages, descriptions and facts, set as the pages of a book.

import { h, paragraphs } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";

/** @import { Fact, Passage } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */

/**
 * Each passage goes under a heading if it is the first in its place, and beside a portrait if someone new has the floor.
 * @param {Game} game
 * @param {Passage[]} passages
 * @param {number} first The position in the storybook of the first of them.
 * @param {number} drawn How many of them are on the page already.
 */
export function passageElements(game, passages, first, drawn = 0) {
  return passages.slice(drawn).map(({ text, place, speaker, expression, yours }, offset) => {
    const at = drawn + offset;
    const before = passages[at - 1];
    const opensScene = place !== null && place !== before?.place;
    const hasNewFace = opensScene || speaker?.id !== before?.speaker?.id || expression !== before?.expression;
    const classes = ["passage", yours && "yours", !speaker && "narration", first + at === 0 && "opening"];
    return h(
      "div",
      { class: classes.filter(Boolean).join(" ") },
      opensScene && h("h3", { class: "scene" }, place),
      speaker && hasNewFace && portrait(speaker, game.pictureOf(speaker), expression),
      paragraphs(text),
    );
  });
}

/** Characters in a description that is better set as text than as a caption. */
const LONG_BLURB = 240;

/** @param {string} about */
export function blurb(about) {
  return h("div", { class: about.length > LONG_BLURB ? "about long" : "about" }, paragraphs(about));
}

/** @param {Fact[]} facts */
export function factList(facts) {
  const rows = facts.map(({ heading, text }) => [h("dt", {}, heading), h("dd", { dir: "auto" }, text)]);
  return rows.length > 0 && h("dl", { class: "facts" }, rows);
}
