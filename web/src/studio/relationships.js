// The web of relationships, one relation or perceived trait at a time, as a picture and as a table.

import { button, fill, h, svg, withProperties } from "../player/dom.js";
import { get } from "./api.js";
import { counted, decimal, follow, labelled, offer, refill } from "./parts.js";
import { createScrubber, valueAt } from "./scrubber.js";

/** @import { Store } from "./store.js" */
/** @import { Web } from "../../types/studio.js" */
/** @typedef {{from: number, to: number, value: number, strength: number}} Strand A tie at one point of the story. */

const MOST_AT_FIRST = 60;

/**
 * Where an actor stands in a square of 100.
 * @param {number} at
 * @param {number} count
 * @returns {[number, number]}
 */
function seat(at, count) {
  const angle = (2 * Math.PI * at) / count - (count === 2 ? Math.PI / 2 : 0);
  return [50 + 37 * Math.sin(angle), 50 - 42 * Math.cos(angle)];
}

/**
 * It bows to its right, clear of the arrow that comes back, and has its head short of the name.
 * @param {Strand} strand
 * @param {number} count
 */
function arrow({ from, to, value, strength }, count) {
  const [[x, y], [endX, endY]] = [seat(from, count), seat(to, count)];
  const [dx, dy] = [endX - x, endY - y];
  const [bowX, bowY] = [(x + endX) / 2 - dy * 0.12, (y + endY) / 2 + dx * 0.12];
  const t = 0.62;
  const along = (/** @type {number[]} */ [a = 0, b = 0, c = 0]) => (1 - t) ** 2 * a + 2 * t * (1 - t) * b + t * t * c;
  const angle = Math.atan2((1 - t) * (bowY - y) + t * (endY - bowY), (1 - t) * (bowX - x) + t * (endX - bowX));
  const transform = `translate(${along([x, bowX, endX])} ${along([y, bowY, endY])}) rotate(${(angle * 180) / Math.PI}) scale(${0.7 + 0.8 * strength})`;
  const parts = [
    svg("path", { d: `M${x} ${y}Q${bowX} ${bowY} ${endX} ${endY}` }),
    svg("polygon", { points: "1.4,0 -1,1.1 -1,-1.1", transform }),
  ];
  return withProperties(svg("g", { class: value < 0 ? "low" : "high" }, parts), { strength });
}

/**
 * @param {Web} web
 * @param {Strand[]} strands
 */
function table({ actors, measure }, strands) {
  const known = new Map(strands.map((strand) => [`${strand.from} ${strand.to}`, strand]));
  const rows = actors.map((name, from) => {
    const cells = actors.map((_, to) => {
      const { value = 0, strength = 0 } = known.get(`${from} ${to}`) ?? {};
      const cell = h("td", { class: value < 0 ? "low" : "high" }, from === to ? "" : decimal(value));
      return withProperties(cell, { strength });
    });
    return h("tr", {}, h("th", { scope: "row" }, name), cells);
  });
  const heads = h(
    "tr",
    {},
    h("td"),
    actors.map((name) => h("th", { scope: "col" }, h("span", {}, name))),
  );
  return h(
    "table",
    {},
    h("caption", {}, `${measure}, from each row toward each column`),
    h("thead", {}, heads),
    h("tbody", {}, rows),
  );
}

/** @param {Store} store */
export function createRelationships(store) {
  const measure = h("select");
  const body = h("div", { class: "sheet" });
  const threads = svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" });
  const matrix = h("div", { class: "matrix", role: "region", "aria-label": "As a table", tabindex: 0 });
  /** @type {Web | undefined} */
  let web;
  /** @type {string | undefined} The actor whose ties alone are drawn. */
  let singledOut;
  let [tick, wanted] = [0, ""];
  /** The value that is drawn at full strength. It holds for the whole story, so that one point can be compared with another. */
  let most = 1;

  function draw() {
    if (!web) return;
    const { actors, ties } = web;
    const strands = ties.map(({ from, to, steps }) => {
      const value = valueAt(steps, tick) ?? 0;
      return { from, to, value, strength: Math.abs(value) / most };
    });
    const centre = actors.indexOf(singledOut ?? "");
    const drawn = strands.filter(
      ({ from, to, strength }) => strength >= 0.02 && (centre < 0 || from === centre || to === centre),
    );
    fill(
      threads,
      drawn.toSorted((a, b) => a.strength - b.strength).map((strand) => arrow(strand, actors.length)),
    );
    fill(matrix, table(web, strands));
    for (const each of body.querySelectorAll(".ring button"))
      each.ariaPressed = String(each.textContent === singledOut);
  }
  const scrubber = createScrubber(
    store,
    (at) => ((tick = at), draw()),
    () => refresh(),
  );

  /** @param {Web} answer */
  function render(answer) {
    // So many arrows at once could not be read.
    if (!web && answer.ties.length > MOST_AT_FIRST) singledOut = store.protagonist?.name;
    const { actors, actors_omitted: omitted, measures, ticks } = (web = answer);
    most = Math.max(
      0.5,
      ...answer.ties.map(({ steps }) => Math.max(...steps.map(([, value]) => Math.abs(value ?? 0)))),
    );
    offer(
      measure,
      measures.map((name) => [name, name]),
      answer.measure,
    );
    const names = actors.map((name, at) => {
      const [x, y] = seat(at, actors.length);
      const toggle = () => ((singledOut = singledOut === name ? undefined : name), draw());
      return withProperties(button(name, toggle, { class: "name", title: name, "data-key": name }), { x, y });
    });
    const key =
      "A heavier arrow is stronger, and a broken one is below 0. Pick a name for only that actor’s ties, and again for all.";
    const ring = h("div", { class: "ring", role: "group", "aria-label": "Actors" }, threads, names);
    const rest = omitted > 0 && ` The ${counted(omitted, "actor")} who did least are left out.`;
    refill(
      body,
      h(
        "div",
        { class: actors.length > 10 ? "web crowded" : "web" },
        h("div", { class: "ring-box" }, ring),
        h("p", { class: "quiet" }, key, rest),
      ),
      matrix,
    );
    scrubber.span(ticks);
  }

  /** @type {() => Promise<void>} */
  const refresh = follow(
    body,
    () => [store.storyKey, wanted, scrubber.around()],
    () => get("relationships", { of: measure.value, around: scrubber.around() }),
    render,
  );
  measure.addEventListener("input", () => ((wanted = measure.value), refresh()));
  const controls = h("div", { class: "controls" }, labelled("Show", measure), scrubber.element);
  return {
    element: h(
      "section",
      { class: "view relationships" },
      h("h2", { class: "unseen" }, "Relationships"),
      controls,
      body,
    ),
    update() {
      scrubber.span();
      refresh();
    },
  };
}
