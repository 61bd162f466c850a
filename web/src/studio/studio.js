// The studio's page: the game on one side, and a view into it on the other.

import { button, fill, h } from "../player/dom.js";
import { get } from "./api.js";
import { Bench } from "./bench.js";
import { createCast } from "./cast.js";
import { createFrame } from "./frame.js";
import { createMasthead } from "./masthead.js";
import { createProblems } from "./problems.js";
import { createRehearsal } from "./rehearsal.js";
import { createRelationships } from "./relationships.js";
import { createTimeline } from "./timeline.js";
import { createVerbs } from "./verbs.js";

/** @import { ViewName } from "./bench.js" */

/** As in layout.css. Any narrower, and the game is one of the views. */
const wide = matchMedia("(width >= 56rem)");

/** @param {Bench} bench */
function mountStudio(bench) {
  const [masthead, problems, frame] = [createMasthead(bench), createProblems(bench), createFrame(bench)];
  const views = {
    Timeline: createTimeline(bench),
    Cast: createCast(bench),
    Relationships: createRelationships(bench),
    Verbs: createVerbs(bench),
    Rehearsal: createRehearsal(bench),
  };
  const names = /** @type {ViewName[]} */ (["Game", ...Object.keys(views)]);
  const tabs = names.map((name) => button(name, () => bench.show(name), { class: "tab", "data-view": name }));
  const nav = h("nav", { "aria-label": "Views" }, tabs);
  const shown = Object.values(views).map((view) => view.element);
  const main = h("main", {}, problems.element, frame.element, nav, h("div", { class: "views" }, shown));
  fill(document.body, masthead.element, main);

  function update() {
    if (wide.matches && bench.view === "Game") bench.view = "Timeline";
    const isFocusLeftBehind = shown.some((view) => view.contains(document.activeElement));
    const isAnother = main.dataset.view !== bench.view;
    main.dataset.view = bench.view;
    main.classList.toggle("unplayable", !bench.draft.world);
    for (const part of [masthead, problems, frame]) part.update();
    for (const tab of tabs) tab.ariaCurrent = String(tab.dataset.view === bench.view);
    for (const [name, view] of Object.entries(views)) {
      view.element.hidden = name !== bench.view || !bench.draft.world;
      if (!view.element.hidden) view.update();
    }
    if (!isAnother) return;
    history.replaceState(null, "", `#${bench.view.toLowerCase()}`);
    if (isFocusLeftBehind) tabs[names.indexOf(bench.view)]?.focus();
  }

  bench.view = names.find((name) => location.hash === `#${name.toLowerCase()}`) ?? "Game";
  bench.addEventListener("change", update);
  wide.addEventListener("change", update);
  update();
}

try {
  const bench = new Bench(await get("/status"), await get("/draft"));
  mountStudio(bench);
  bench.watch();
} catch (error) {
  fill(document.body, h("main", {}, h("h1", { class: "nothing" }, `The studio cannot be opened. ${error}`)));
}
