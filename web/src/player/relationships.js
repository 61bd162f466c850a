// The protagonist among the others, as a picture: one feeling or trait at a time.

import { fill, h, longList, svg, withProperties } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { capitalised, isCount } from "#web/player/words.js";

/** @import { Game } from "./game.js" */
/** @import { Card, Impression, View } from "./types.js" */
/** @typedef {{actor: Card, value: number, words: string}} Tie */

/** More would crowd one another on a phone. The rest are listed below the picture. */
const MOST_IN_RING = 8;

/**
 * Without hidden counts, which are on no scale.
 * @param {Card} actor
 */
function regardFor(actor) {
  return [...actor.feelings, ...actor.impressions].filter((impression) => !isCount(impression));
}

/** @param {Tie} tie */
function toneOf({ value }) {
  return value > 0 ? "high" : value < 0 ? "low" : "level";
}

/**
 * @param {Game} game
 * @param {Card} you
 * @param {Tie[]} ties
 */
function ring(game, you, ties) {
  const placed = ties.map((tie, index) => {
    const angle = (2 * Math.PI * index) / ties.length + (ties.length < 3 ? Math.PI / 2 : 0);
    const reach = 36 - 2 * tie.value;
    return { tie, x: 50 + reach * Math.sin(angle), y: 50 - 0.85 * reach * Math.cos(angle) };
  });
  const lines = placed.map(({ tie, x, y }) =>
    withProperties(svg("line", { class: toneOf(tie), x1: 50, y1: 50, x2: x, y2: y }), { weight: Math.abs(tie.value) }),
  );
  const figures = placed.map(({ tie: { actor, words }, x, y }) => {
    const label = [h("span", { class: "name" }, actor.name), words && h("span", { class: "mood" }, " ", words)];
    // A label goes on the side away from the centre, clear of the line.
    return withProperties(
      h("li", { class: y < 40 ? "figure above" : "figure" }, portrait(actor, game.pictureOf(actor)), label),
      { x, y },
    );
  });
  const centre = h("div", { class: "figure you" }, portrait(you, game.pictureOf(you)));
  const element = h(
    "div",
    { class: "ring" },
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, lines),
    withProperties(centre, { x: 50, y: 50 }),
    h("ul", { role: "list" }, figures),
  );
  return withProperties(element, { count: ties.length });
}

/**
 * @param {View} view
 * @param {Game} game
 */
export function relationships({ you, people }, game) {
  if (people.length === 0) return h("p", { class: "nothing" }, "You know nobody yet.");
  const namesIn = (/** @type {Impression[]} */ impressions) => [...new Set(impressions.map(({ name }) => name))];
  const measures = namesIn([...people.flatMap((actor) => actor.feelings), ...people.flatMap(regardFor)]);
  const picture = h("div");

  /** @param {string | undefined} measure */
  function draw(measure) {
    const ties = people.map((actor) => {
      const { value = 0, words = "" } = regardFor(actor).find(({ name }) => name === measure) ?? {};
      return { actor, value, words };
    });
    const strongest = new Set(ties.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, MOST_IN_RING));
    const others = ties.filter((tie) => !strongest.has(tie) && tie.words);
    fill(
      picture,
      ring(
        game,
        you,
        ties.filter((tie) => strongest.has(tie)),
      ),
      h(
        "p",
        { class: "aside key" },
        measure
          ? "You are at the centre. A heavier line is stronger, and a broken one is the reverse."
          : "You have no view of anyone yet.",
      ),
      others.length > 0 && longList("others", others, ({ actor, words }) => `${capitalised(actor.name)}: ${words}`),
    );
  }

  const options = measures.map((name) => h("option", { value: name }, name.replace("_", " – ").replaceAll("_", " ")));
  const select = h("select", {}, options);
  select.addEventListener("change", () => draw(select.value));
  draw(measures[0]);
  return [measures.length > 0 && h("div", { class: "field" }, h("label", {}, h("span", {}, "Show"), select)), picture];
}
