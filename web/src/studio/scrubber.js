// A slider that moves through the story's events, for the views that show how things stood.

import { h } from "../player/dom.js";
import { link } from "./parts.js";

/** @import { Store } from "./store.js" */
/** @import { Series, Tick } from "../../types/studio.js" */

/**
 * @param {Series["steps"]} steps
 * @param {number} tick
 */
export function valueAt(steps, tick) {
  return steps.findLast(([from]) => from <= tick)?.[1] ?? null;
}

/**
 * It stops at every event. A long story comes a stretch at a time, and `reload` asks for the one `around` a page.
 * @param {Store} store
 * @param {(tick: number) => void} moved
 * @param {() => void} reload
 */
export function createScrubber(store, moved, reload) {
  /** @type {Tick[]} */
  let ticks = [];
  /** @type {number | undefined} */
  let around;
  /** @type {number | undefined} The page to go to once its stretch has come. */
  let goal;
  /** @type {Store["topic"]} */
  let topic;
  const input = h("input", { type: "range", min: 0, max: 0, "aria-label": "Point in the story", oninput: show });
  const pageAt = (/** @type {number} */ tick) => ticks.at(tick)?.page ?? -1;
  const explain = link("", () => store.explain({ page: pageAt(input.valueAsNumber) }), { title: "Explain this event" });
  const earlier = link("Earlier", () => turnTo(pageAt(0) - 1), { hidden: true });
  const later = link("Later", () => turnTo(pageAt(-1) + 1), { hidden: true });
  const words = h("span");

  /** @param {number} page */
  function turnTo(page) {
    around = goal = page;
    reload();
  }

  function show() {
    const [page, minute] = [pageAt(input.valueAsNumber), ticks[input.valueAsNumber]?.minute];
    words.textContent = page < 0 ? "At the start" : `${store.timeOf(minute ?? 0)}, after `;
    [explain.textContent, explain.hidden] = [page < 0 ? "" : `page ${page}`, page < 0];
    input.ariaValueText = words.textContent + explain.textContent;
    moved(input.valueAsNumber);
  }

  return {
    element: h("div", { class: "scrubber" }, earlier, input, later, h("p", {}, words, explain)),
    around: () => around,
    /**
     * Goes to an event that has just been picked. Otherwise it stays where it is, or at the end if it was there.
     * @param {Tick[]} latest
     */
    span(latest = ticks) {
      if (latest.length === 0) return;
      const pages = store.status.story?.pages ?? 0;
      if (store.topic !== topic) [topic, goal] = [store.topic, store.topic?.page];
      const page = goal ?? (input.value === input.max ? Infinity : pageAt(input.valueAsNumber));
      [ticks, input.max] = [latest, String(latest.length - 1)];
      input.valueAsNumber = Math.max(
        0,
        ticks.findLastIndex((tick) => (tick.page ?? -1) <= page),
      );
      if (goal !== undefined && goal < pages && pageAt(input.valueAsNumber) !== goal) around = goal;
      else goal = undefined;
      [earlier.hidden, later.hidden] = [pageAt(0) < 0, around === undefined || pageAt(-1) + 1 >= pages];
      show();
      if (goal !== undefined) reload();
    },
  };
}
