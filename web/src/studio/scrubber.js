// A slider that moves through the story's events, for the views that show how things stood.

import { h } from "../player/dom.js";
import { link } from "./parts.js";

/** @import { Bench } from "./bench.js" */
/** @import { Tick, Values } from "./types.js" */

/**
 * @param {Values} values
 * @param {number} tick
 */
export function valueAt(values, tick) {
  return values[Math.min(tick, values.length - 1)] ?? null;
}

/**
 * @param {Bench} bench
 * @param {(tick: number) => void} moved
 */
export function createScrubber(bench, moved) {
  /** @type {Tick[]} */
  let ticks = [];
  const input = h("input", { type: "range", min: 0, max: 0, "aria-label": "Point in the story", oninput: show });
  const pageNow = () => ticks[input.valueAsNumber]?.page ?? undefined;
  const explain = link("", () => bench.explain({ page: pageNow() }), { title: "Explain this event" });
  const words = h("span");
  /** @type {Bench["topic"]} */
  let topic;

  function show() {
    const [page, minute] = [pageNow(), ticks[input.valueAsNumber]?.minute];
    words.textContent = page === undefined ? "At the start" : `Minute ${minute}, after `;
    [explain.textContent, explain.hidden] = [page === undefined ? "" : `page ${page}`, page === undefined];
    input.ariaValueText = words.textContent + explain.textContent;
    moved(input.valueAsNumber);
  }

  return {
    element: h("div", { class: "scrubber" }, input, h("p", {}, words, explain)),
    /**
     * Goes to an event that has just been picked. Otherwise it stays where it is, or at the end if it was there.
     * @param {Tick[]} latest
     */
    span(latest = ticks) {
      if (latest.length === 0) return;
      const picked = bench.topic === topic ? undefined : bench.topic?.page;
      const page = picked ?? (input.value === input.max ? Infinity : (pageNow() ?? -1));
      [ticks, topic, input.max] = [latest, bench.topic, String(latest.length - 1)];
      input.valueAsNumber = ticks.findLastIndex((tick) => (tick.page ?? -1) <= page);
      show();
    },
  };
}
