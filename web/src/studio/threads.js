// The shape of the story so far: its acts, and its threads, open and finished.

import { h } from "../player/dom.js";
import { get } from "./api.js";
import { follow, grouped, link, refill } from "./parts.js";

/** @import { Store } from "./store.js" */
/** @import { ActStatus, BeatStatus, ThreadStatus, Threads } from "../../types/studio.js" */

/**
 * @param {ActStatus[]} acts
 * @param {Store} store
 */
function actsOf(acts, store) {
  const present = acts.findLast(({ began }) => began);
  const item = (/** @type {ActStatus} */ act) => {
    const { name, began } = act;
    const when = began ? link(store.timeOf(began.minute), () => store.explain({ page: began.page })) : "to come";
    return h("li", { "aria-current": act === present ? "step" : undefined }, h("b", {}, name), " ", when);
  };
  return h("section", {}, h("h3", {}, "Acts"), h("ol", { class: "acts", role: "list" }, acts.map(item)));
}

/**
 * @param {ThreadStatus} thread
 * @param {Store} store
 */
function threadOf({ name, cast, beats, deadline, page }, store) {
  const next = beats.find(({ event }) => !event);
  const item = (/** @type {BeatStatus} */ beat) => {
    const { name, verb, event } = beat;
    const until = beat === next && deadline !== null && `, until ${store.timeOf(deadline).toLowerCase()}`;
    const words = event
      ? [
          link(event.sentence, () => store.explain({ page: event.page })),
          ` ${store.timeOf(event.minute).toLowerCase()}`,
        ]
      : ["waits for ", h("code", {}, verb), until];
    return h("li", { class: event ? "begun" : undefined }, h("b", {}, name), " ", h("span", { class: "quiet" }, words));
  };
  const title = page === null ? name : link(name, () => store.explain({ page }));
  const parts = cast.map(([part, value]) => `${part}: ${value}`).join(" · ");
  return h(
    "li",
    { class: "pursuit" },
    h("p", {}, h("b", {}, title), " ", h("span", { dir: "auto" }, parts)),
    h("ol", { class: "steps" }, beats.map(item)),
  );
}

/**
 * @param {string} title
 * @param {Threads["open"]} threads
 * @param {Store} store
 */
function listOf(title, [threads, count], store) {
  const cards = threads.map((thread) => threadOf(thread, store));
  return h(
    "section",
    {},
    h("h3", {}, title, " ", h("span", { class: "badge" }, grouped(count))),
    count > 0 ? h("ul", { class: "pursuits", role: "list" }, cards) : h("p", { class: "quiet" }, "None."),
    count > threads.length && h("p", { class: "quiet" }, `Only the newest ${threads.length} are shown.`),
  );
}

/** @param {Store} store */
export function createThreads(store) {
  const body = h("div", { class: "sheet", role: "region", "aria-label": "Acts and threads", tabindex: 0 });
  /** @param {Threads} answer */
  const render = ({ acts, open, finished }) =>
    refill(
      body,
      acts.length > 0 && actsOf(acts, store),
      listOf("Open threads", open, store),
      listOf("Finished threads", finished, store),
    );
  return {
    element: h("section", { class: "view threads" }, h("h2", { class: "unseen" }, "Threads"), body),
    update: follow(
      body,
      () => store.storyKey,
      () => get("threads"),
      render,
    ),
  };
}
