// Passages, set as the pages of a book.

import { h, paragraphs } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { capitalised } from "#web/player/words.js";

/** @import { Game } from "./game.js" */

/**
 * One passage, under a heading if it is the first on its stage, and beside a portrait if someone new has the floor.
 * @param {Game} game
 * @param {number} index
 */
export function passageAt(game, index) {
  const [passage, before] = [game.passages[index], game.passages[index - 1]];
  if (!passage) return h("div");
  const { speaker, stage, expression } = passage;
  const opensScene = stage !== null && stage !== before?.stage;
  const isYours = speaker?.id === game.view?.you.id;
  const hasNewFace = opensScene || passage.subject !== before?.subject || expression !== before.expression;
  const classes = ["passage", isYours && "yours", !speaker && "narration", index === 0 && "opening"];
  return h(
    "div",
    { class: classes.filter(Boolean).join(" ") },
    opensScene && h("h3", { class: "scene" }, capitalised(stage)),
    speaker && hasNewFace && portrait(speaker, game.pictureOf(speaker), expression),
    paragraphs(passage.text),
  );
}

/**
 * @param {Game} game
 * @param {number} start
 * @param {number} end
 */
export function passagesBetween(game, start, end) {
  return Array.from({ length: end - start }, (_, offset) => passageAt(game, start + offset));
}

/** Characters in a description that is better set as text than as a caption. */
const LONG_BLURB = 240;

/** @param {string} about */
export function blurb(about) {
  return h("div", { class: about.length > LONG_BLURB ? "about long" : "about" }, paragraphs(about));
}
