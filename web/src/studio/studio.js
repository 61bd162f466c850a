// The studio's page: the game on one side, and a view into it on the other.

import { button, fill, h } from "../player/dom.js";
import { RETRY, get } from "./api.js";
import { createCast } from "./cast.js";
import { createFrame } from "./frame.js";
import { createMasthead } from "./masthead.js";
import { createProblems } from "./problems.js";
import { createRehearsal } from "./rehearsal.js";
import { createRelationships } from "./relationships.js";
import { Store } from "./store.js";
import { createTellings } from "./tellings.js";
import { createTests } from "./tests.js";
import { createThreads } from "./threads.js";
import { createTimeline } from "./timeline.js";
import { createVerbs } from "./verbs.js";

/** @import { ViewName } from "./store.js" */

/** As in layout.css. Any narrower, and the game is one of the views. */
const wide = matchMedia("(width >= 56rem)");

/** @param {Store} store */
function mountStudio(store) {
  const [masthead, problems, frame] = [createMasthead(store), createProblems(store), createFrame(store)];
  const views = {
    Timeline: createTimeline(store),
    Cast: createCast(store),
    Relationships: createRelationships(store),
    Threads: createThreads(store),
    Verbs: createVerbs(store),
    Rehearsal: createRehearsal(store),
    Tests: createTests(store),
    Tellings: createTellings(store),
  };
  const names = /** @type {ViewName[]} */ (["Game", ...Object.keys(views)]);
  const tabs = names.map((name) => button(name, () => store.show(name), { class: "tab", "data-view": name }));
  const nav = h("nav", { "aria-label": "Views" }, tabs);
  const shown = Object.values(views).map((view) => view.element);
  const main = h("main", {}, problems.element, frame.element, nav, h("div", { class: "views" }, shown));
  fill(document.body, masthead.element, main);

  function update() {
    if (wide.matches && store.view === "Game") store.view = "Timeline";
    const hasThreads = !!store.draft.world?.has_threads_or_acts;
    if (store.view === "Threads" && store.draft.world && !hasThreads) store.view = "Timeline";
    const isFocusLeftBehind = shown.some((view) => view.contains(document.activeElement));
    const isAnother = main.dataset.view !== store.view;
    main.dataset.view = store.view;
    main.classList.toggle("unplayable", !store.draft.world);
    for (const part of [masthead, problems, frame]) part.update();
    for (const tab of tabs) {
      tab.ariaCurrent = String(tab.dataset.view === store.view);
      tab.hidden = tab.dataset.view === "Threads" && !hasThreads;
    }
    for (const [name, view] of Object.entries(views)) {
      view.element.hidden = name !== store.view || !store.draft.world;
      if (!view.element.hidden) view.update();
    }
    if (!isAnother) return;
    history.replaceState(null, "", `#${store.view.toLowerCase()}`);
    if (isFocusLeftBehind) tabs[names.indexOf(store.view)]?.focus();
  }

  store.view = names.find((name) => location.hash === `#${name.toLowerCase()}`) ?? "Game";
  store.addEventListener("change", update);
  wide.addEventListener("change", update);
  update();
}

/** @returns {Promise<Store>} */
async function open() {
  try {
    return new Store(await get("status"), await get("draft"));
  } catch (error) {
    fill(document.body, h("main", {}, h("h1", { class: "nothing" }, `The studio cannot be opened. ${error}`)));
    return new Promise((resolve) => setTimeout(() => resolve(open()), RETRY));
  }
}

export const store = await open();
mountStudio(store);
store.watch();
