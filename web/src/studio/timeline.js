// Every event on every stage, with the author's choices between them.

import { button, fill, h } from "../player/dom.js";
import { get } from "./api.js";
import { lanes } from "./lanes.js";
import { counted, follow, grouped, labelled, link, offer, refill, worded } from "./parts.js";
import { createWhy } from "./why.js";

/** @import { Store } from "./store.js" */
/** @import { Named, Reply, Rewind, Timeline, TimelineEvent } from "../../types/studio.js" */

/**
 * @param {TimelineEvent} event
 * @param {Store} store
 * @param {boolean} startsMinute
 */
function eventRow({ page, minute, stage, subject, verb, words, spans, seen, routine, want }, store, startsMinute) {
  const clock = store.clockAt(minute);
  const content = [
    h(
      "span",
      { class: startsMinute ? "minute" : "minute again" },
      !clock && h("span", { class: "unseen" }, "Minute "),
      `${clock ?? minute} `,
    ),
    h(
      "span",
      { class: "deed" },
      h("b", {}, subject),
      " ",
      h("span", { class: "verb" }, verb),
      words && ` ${words}`,
      want && [" ", h("span", { class: "want" }, `for ${want}`)],
    ),
    h("span", { class: "where" }, ` ${stage}`, !seen && h("i", {}, " · unseen")),
    spans.length > 0 &&
      h("span", { class: "told", dir: "auto", lang: store.status.story?.language }, " ", worded(spans)),
  ];
  const attributes = { class: routine ? "event routine" : "event", "data-page": page, "data-key": `page ${page}` };
  return h(
    "li",
    {},
    button(content, () => store.explain({ page }), { ...attributes, tabindex: -1 }),
  );
}

/**
 * @param {Reply} reply
 * @param {Store} store
 */
function replyRow({ number, sentence }, store) {
  const rewind = link("Rewind", () => rewindTo(store, { reply: number }), {
    "aria-label": `Rewind to choice ${number + 1}: ${sentence}`,
    tabindex: -1,
  });
  return h("li", { class: "choice" }, h("span", { dir: "auto" }, h("b", {}, "You chose"), ` ${sentence}`), rewind);
}

/**
 * @param {Store} store
 * @param {Rewind} point
 */
async function rewindTo(store, point) {
  if (await store.command("rewind", point)) store.show("Game");
}

/**
 * The list is one stop for Tab, and these keys move within it.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} list
 */
function moveFocus(event, list) {
  const stops = [...list.querySelectorAll("button")];
  const at = stops.findIndex((stop) => stop === event.target);
  const to = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: stops.length - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  stops[to]?.focus();
}

/** @param {Store} store */
export function createTimeline(store) {
  const [stage, actor] = [h("select"), h("select")];
  const find = h("input", { type: "search", size: 10 });
  const count = h("p", { class: "count" });
  const overview = h("div", { class: "overview" });
  const list = h("div", { class: "events" });
  list.addEventListener("keydown", (event) => moveFocus(event, list));
  const why = createWhy(store, { rewind: (point) => rewindTo(store, point), reveal, leave });
  const filters = [labelled("Stage", stage), labelled("Actor", actor), labelled("Find", find)];
  const controls = h("div", { class: "controls", oninput: () => turnTo(store.topic?.page) }, filters, count);
  const heading = h("h2", { class: "unseen" }, "Timeline");
  const element = h("section", { class: "view timeline" }, heading, controls, overview, list, why.element);
  /** @type {number | undefined} The page in the middle of the window. Without one, the list follows the story. */
  let around;
  /** @type {TimelineEvent[]} */
  let shown = [];

  /** @param {number | undefined} page */
  const rowOf = (page) => /** @type {HTMLElement | null} */ (list.querySelector(`[data-page="${page}"]`));

  /** @param {Element | null | undefined} stop */
  function letTabStopAt(stop) {
    for (const each of list.querySelectorAll("button")) each.tabIndex = each === stop ? 0 : -1;
  }
  list.addEventListener("focusin", ({ target }) => target instanceof HTMLButtonElement && letTabStopAt(target));

  function markTopic() {
    const row = rowOf(store.topic?.page);
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    if (!list.contains(document.activeElement)) letTabStopAt(row ?? [...list.querySelectorAll("button")].at(-1));
    fill(
      overview,
      lanes(shown, store.topic?.page, (page) => store.explain({ page })),
    );
  }

  /** @param {Timeline} timeline */
  function render({ total, start, events, replies, earlier, later }) {
    const before = (/** @type {number} */ page) => replies.filter((reply) => reply.pages === page);
    const rows = events.flatMap((event, at) => [
      ...before(event.page).map((reply) => replyRow(reply, store)),
      eventRow(event, store, event.minute !== events[at - 1]?.minute),
    ]);
    const last = before((events.at(-1)?.page ?? -1) + 1).map((reply) => replyRow(reply, store));
    refill(
      list,
      earlier !== null && button("Earlier events", () => turnTo(earlier), { "data-key": "earlier" }),
      total === 0 ? h("p", { class: "nothing" }, "No events.") : h("ol", { role: "list" }, rows, last),
      later !== null && button("Later events", () => turnTo(later), { "data-key": "later" }),
    );
    const part = events.length < total ? `${grouped(start + 1)}–${grouped(start + events.length)} of ` : "";
    [count.textContent, shown] = [part + counted(total, "event"), events];
    markTopic();
    const row = rowOf(around);
    list.scrollTop = row ? row.offsetTop - list.clientHeight / 2 : list.scrollHeight;
  }

  const query = () => ({ around, stage: stage.value, actor: actor.value, find: find.value.trim() });
  const refresh = follow(
    list,
    () => [store.storyKey, query()],
    () => get("timeline", query()),
    render,
  );

  /** @param {number | undefined} page */
  function turnTo(page) {
    around = page;
    return refresh();
  }

  /** @param {number | undefined} page */
  async function reveal(page) {
    markTopic();
    if (page === undefined || rowOf(page)) return rowOf(page)?.scrollIntoView({ block: "nearest" });
    await turnTo(page);
    if (rowOf(page)) return;
    // A filter from an earlier search gives way to the event that she has asked about since.
    [stage.value, actor.value, find.value] = ["", "", ""];
    await refresh();
  }

  function leave() {
    const page = store.topic?.page;
    store.explain(undefined);
    rowOf(page)?.focus();
  }

  let [storyKey, draft] = ["", 0];
  return {
    element,
    update() {
      /** @type {(all: string, things?: Named[]) => string[][]} */
      const choices = (all, things = []) => [["", all], ...things.map(({ id, name }) => [id, name])];
      offer(stage, choices("Everywhere", store.draft.world?.stages));
      offer(actor, choices("Everyone", store.draft.world?.actors));
      // After an edit the list stays with the event being explained. After a choice it goes to what is new.
      if (storyKey !== store.storyKey) around = draft === store.status.draft ? undefined : store.topic?.page;
      [storyKey, draft] = [store.storyKey, store.status.draft];
      element.classList.toggle("explaining", !!store.topic);
      markTopic();
      refresh();
      why.update();
    },
  };
}
