// A stretch of the timeline at a glance: a lane for each stage, a dot for each event, and a thread to its cause.

import { h, svg } from "../player/dom.js";

/** @import { TimelineEvent } from "../../types/studio.js" */

const MOST_LANES = 7;
/** In pixels, as in timeline.css. */
const LANE = 16;

/**
 * The stages, in the order that they come up. Where there are too many, the quieter ones share the last lane.
 * @param {TimelineEvent[]} events
 */
function laneNames(events) {
  const stages = [...new Set(events.map((event) => event.stage))];
  if (stages.length <= MOST_LANES) return stages;
  const count = (/** @type {string} */ stage) => events.filter((event) => event.stage === stage).length;
  const busiest = [...stages].sort((a, b) => count(b) - count(a)).slice(0, MOST_LANES - 1);
  return [...stages.filter((stage) => busiest.includes(stage)), "elsewhere"];
}

/**
 * The list says all that this does, so it is for the eye and the pointer alone.
 * @param {TimelineEvent[]} events
 * @param {number | undefined} current
 * @param {(page: number) => void} pick
 */
export function lanes(events, current, pick) {
  const names = laneNames(events);
  const dots = new Map(
    events.map((event, at) => {
      const y = LANE * ((names.includes(event.stage) ? names.indexOf(event.stage) : names.length - 1) + 0.5);
      return [event.page, { event, x: `${(100 * (at + 0.5)) / Math.max(events.length, 24)}%`, y }];
    }),
  );
  const chain = new Set();
  for (let page = current; page !== undefined; page = dots.get(page)?.event.cause ?? undefined) {
    if (chain.has(page)) break;
    chain.add(page);
  }
  const rules = names.map((_, at) =>
    svg("line", { class: "lane", x2: "100%", y1: LANE * (at + 0.5), y2: LANE * (at + 0.5) }),
  );
  const threads = [...dots.values()].map(({ event, x, y }) => {
    const cause = dots.get(event.cause ?? -1);
    return (
      cause &&
      svg("line", { class: chain.has(event.page) ? "thread lit" : "thread", x1: cause.x, y1: cause.y, x2: x, y2: y })
    );
  });
  const marks = [...dots.values()].map(({ event: { page, minute, subject, verb, seen, routine }, x, y }) => {
    const classes = [!seen && "offstage", chain.has(page) && "lit"].filter(Boolean).join(" ");
    const r = page === current ? 5.5 : routine ? 2 : 3.25;
    const title = svg("title", {}, `Minute ${minute}: ${subject} ${verb}`);
    return svg("circle", { class: classes, cx: x, cy: y, r, onclick: () => pick(page) }, title);
  });
  return h(
    "div",
    { class: "lanes", "aria-hidden": "true" },
    h(
      "div",
      {},
      names.map((name) => h("div", {}, name)),
    ),
    svg("svg", { height: LANE * names.length }, rules, threads, marks),
  );
}
