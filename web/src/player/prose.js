// Passages, descriptions and facts, set as the pages of a book.

import { block, h, paragraphs } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { say } from "#web/player/wording.js";

/** @import { Fact, Figure, Passage, Span } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */

/** The scripts that have drop capitals. In one whose letters join, a drop capital would cut the word. */
const TAKES_A_DROP_CAPITAL = /^\p{P}*[\p{sc=Latn}\p{sc=Grek}\p{sc=Cyrl}\p{sc=Armn}]/u;

/**
 * The spans of each stretch between blank lines.
 * @param {Span[]} spans
 */
function byParagraph(spans) {
  /** @type {Span[][]} */
  const stretches = [[]];
  for (const span of spans) {
    let { next_speaker } = span;
    span.text.split(/[^\S\n]*\n\s*\n\s*/).forEach((text, at) => {
      if (at > 0) stretches.push([]);
      if (!text) return;
      stretches.at(-1)?.push({ ...span, text, next_speaker });
      next_speaker = null;
    });
  }
  return stretches.filter((stretch) => stretch.length > 0);
}

/**
 * @param {Game} game
 * @param {Span} span
 */
function spanElements(game, { text, kind, italic, bold, next_speaker }) {
  const slanted = italic ? h("em", {}, text) : text;
  const stressed = bold ? h("strong", {}, slanted) : slanted;
  return [
    next_speaker && portrait(next_speaker, game.pictureOf(next_speaker)),
    kind === "narration" ? stressed : h("span", { class: kind === "name" ? "speaker" : "speech" }, stressed),
  ];
}

/**
 * Whose portrait was the last beside a passage.
 * @param {Passage | undefined} passage
 * @returns {Figure | null | undefined}
 */
const lastSpeaker = (passage) => passage?.spans.findLast((span) => span.next_speaker)?.next_speaker ?? passage?.speaker;

/**
 * Each passage goes under a heading if it is the first in its place, and beside a portrait if someone new has the floor.
 * @param {Game} game
 * @param {Passage[]} passages
 * @param {number} first The position in the storybook of the first of them.
 * @param {number} drawn How many of them are on the page already.
 */
export function passageElements(game, passages, first, drawn = 0) {
  return passages.slice(drawn).map(({ text, spans, place, clock, speaker, yours }, offset) => {
    const at = drawn + offset;
    const before = passages[at - 1];
    const opensScene = place !== null && place !== before?.place;
    const last = lastSpeaker(before);
    const hasNewFace = opensScene || speaker?.id !== last?.id || speaker?.face !== last?.face;
    const hasDropCapital = first + at === 0 && TAKES_A_DROP_CAPITAL.test(text);
    const isDialogue = spans[0]?.kind === "name";
    const classes = ["passage", yours && "yours", !speaker && "narration", isDialogue && "dialogue"];
    /** @param {Span[]} stretch */
    const paragraph = (stretch) => block("p", {}, ...stretch.map((span) => spanElements(game, span)));
    return h(
      "div",
      { class: [...classes, hasDropCapital && !isDialogue && "opening"].filter(Boolean).join(" ") },
      opensScene && h("h3", { class: "scene" }, clock ? say("join.remarks", { first: place, second: clock }) : place),
      speaker && hasNewFace && portrait(speaker, game.pictureOf(speaker)),
      byParagraph(spans).map(paragraph),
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
  const rows = facts.map(({ heading, text }) => [h("dt", {}, heading), block("dd", {}, text)]);
  return rows.length > 0 && h("dl", { class: "facts" }, rows);
}
