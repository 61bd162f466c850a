// Her place among the others, as a picture: one feeling or trait at a time.

import { fill, h, longList, svg, withProperties } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { say } from "#web/player/wording.js";
import { capitalised } from "#web/player/words.js";

/** @import { Game } from "./game.js" */
/** @import { Figure, Measure } from "../../types/sitting.js" */
/** @typedef {{actor: Figure, value: number, words: string}} Tie */

/** More would crowd one another on a phone. The rest are listed below the picture. */
const MOST_IN_RING = 8;

/** @param {Tie} tie */
function toneOf({ value }) {
  return value > 0 ? "high" : value < 0 ? "low" : "level";
}

/**
 * @param {Game} game
 * @param {Figure} you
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

/** @param {Game} game */
export async function relationships(game) {
  const { you, people, measures, note } = await game.transport.call({ op: "relationships" });
  if (note) return [h("p", { class: "nothing" }, note)];
  const picture = h("div");

  /** @param {Measure | undefined} measure */
  function draw(measure) {
    const views = new Map(measure?.ties.map((tie) => [tie.person, tie]));
    const ties = people.map((actor, person) => ({ actor, value: 0, words: "", ...views.get(person) }));
    const strongest = new Set(ties.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value)).slice(0, MOST_IN_RING));
    const inRing = ties.filter((tie) => strongest.has(tie));
    const others = ties.filter((tie) => !strongest.has(tie) && tie.words);
    /** @param {Tie} tie */
    const line = ({ actor, words }) => say("join.label", { label: capitalised(actor.name), text: words });
    fill(
      picture,
      ring(game, you, inRing),
      h("p", { class: "aside key" }, say("page.ring_key")),
      others.length > 0 && longList("others", others, line),
    );
  }

  const options = measures.map(({ label }) => h("option", {}, label));
  const select = h("select", {}, options);
  select.addEventListener("change", () => draw(measures[select.selectedIndex]));
  draw(measures[0]);
  return [h("div", { class: "field" }, h("label", {}, h("span", {}, say("page.measure")), select)), picture];
}
