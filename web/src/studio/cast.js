// One actor through the story: his wants and schemes, moods, traits, plans, beliefs, and how he stands toward the others.

import { fill, h, longList, withProperties } from "../player/dom.js";
import { get } from "./api.js";
import { sparkline } from "./charts.js";
import { counted, decimal, fold, follow, labelled, offer, refill } from "./parts.js";
import { outcomeOf, provenance } from "./plans.js";
import { wantsOf } from "./schemes.js";
import { createScrubber, valueAt } from "./scrubber.js";

/** @import { Store } from "./store.js" */
/** @import { Chronicle, PlanHistory, Series } from "../../types/studio.js" */

/** Of more than this, the older plans and the values that never change are folded away. */
const FEW = 8;

/**
 * @param {PlanHistory[]} plans
 * @param {number} minutes How long the story is.
 * @param {Store} store
 */
function plansOf(plans, minutes, store) {
  const row = (/** @type {PlanHistory} */ { sentence, made, outcome }) => {
    const span = withProperties(h("span", { class: `span ${outcome.kind}` }), {
      from: made / (minutes + 1),
      to: (outcome.minute + 1) / (minutes + 1),
    });
    const account = h("span", { class: "quiet" }, ` planned in minute ${made}, `, outcomeOf(outcome, store));
    return h("li", {}, h("p", {}, h("b", { dir: "auto" }, sentence), account), span);
  };
  const list = (/** @type {PlanHistory[]} */ some) => h("ol", { class: "plans", role: "list" }, some.map(row));
  const earlier = plans.slice(0, -FEW);
  return h(
    "section",
    {},
    h("h3", {}, "Plans"),
    earlier.length > 0 && fold(counted(earlier.length, "earlier plan"), () => list(earlier)),
    plans.length > 0 ? list(plans.slice(-FEW)) : h("p", { class: "quiet" }, "None so far."),
  );
}

/** @param {Store} store */
export function createCast(store) {
  const actor = h("select");
  const body = h("div", { class: "sheet", role: "region", "aria-label": "Over time", tabindex: 0 });
  /** @type {{figure: HTMLElement, series: Series}[]} */
  let figures = [];
  let [tick, ticks] = [0, 1];
  const wants = h("section");
  /** @type {Pick<Chronicle, "schemes" | "ticks">} */
  let log = { schemes: [], ticks: [] };
  /** How many of the log's entries are shown. */
  let told = -1;

  function showWants() {
    // She thinks between two events, so what is shown after one is what she does next.
    const pages = (log.ticks[tick]?.page ?? -1) + 1;
    const entries = log.schemes.filter((entry) => entry.pages <= pages);
    if (told === entries.length) return;
    [told, wants.hidden] = [entries.length, log.schemes.length === 0];
    const cards = h("div", { class: "pursuits" }, wantsOf(entries, store));
    fill(wants, h("h3", {}, "Wants"), told > 0 ? cards : h("p", { class: "quiet" }, "None so far."));
  }
  const scrubber = createScrubber(
    store,
    (at) => {
      tick = at;
      showWants();
      withProperties(body, { at: (tick + 0.5) / ticks });
      for (const { figure, series } of figures) figure.textContent = decimal(valueAt(series.steps, tick));
    },
    () => refresh(),
  );

  const nameOf = (/** @type {Series} */ { name, toward }) => (toward ? `${name} (${toward})` : name);

  /** @param {Series} series */
  function card(series) {
    const figure = h("span", { class: "figure" }, decimal(valueAt(series.steps, tick)));
    figures.push({ figure, series });
    return [
      h("p", { class: "caption" }, h("span", { dir: "auto" }, nameOf(series)), " ", figure),
      sparkline(series.steps, ticks, series.bounded),
      series.tale && h("p", { class: "quiet" }, "It is ", provenance(series.tale, store), "."),
    ];
  }

  /**
   * @param {string} title
   * @param {Series[]} all
   */
  function group(title, all) {
    const moving = all.filter(({ steps }) => steps.length > 1);
    // Most actors have nothing to do with most others.
    const steady = all.filter(({ steps, toward }) => steps.length === 1 && (!toward || valueAt(steps, 0)));
    const item = (/** @type {Series} */ each) => [`${nameOf(each)} `, h("b", {}, decimal(valueAt(each.steps, 0)))];
    const list = () => longList("inputs", steady, item);
    if (moving.length + steady.length === 0) return undefined;
    return h(
      "section",
      {},
      h("h3", {}, title),
      moving.length > 0 && longList("cards", moving, card),
      steady.length > FEW ? fold(`${steady.length} that never changed`, list) : steady.length > 0 && list(),
    );
  }

  /** @param {Chronicle} chronicle */
  function render(chronicle) {
    const of = (/** @type {string} */ kind) => chronicle.series.filter((series) => series.kind === kind);
    [figures, ticks, log, told] = [[], chronicle.ticks.length, chronicle, -1];
    refill(
      body,
      wants,
      group("Variables", of("variable")),
      group("Moods", of("mood")),
      group("Traits", of("trait")),
      plansOf(chronicle.plans, store.status.story?.minute ?? 0, store),
      group("Beliefs", of("belief")),
      group("Relations", of("relation")),
      group("Views of others", of("perception")),
    );
    scrubber.span(chronicle.ticks);
  }

  /** @type {() => Promise<void>} */
  const refresh = follow(
    body,
    () => [store.storyKey, actor.value, scrubber.around()],
    () => get("chronicle", { of: actor.value, around: scrubber.around() }),
    render,
  );
  actor.addEventListener("input", refresh);
  const controls = h("div", { class: "controls" }, labelled("Actor", actor), scrubber.element);
  return {
    element: h("section", { class: "view cast" }, h("h2", { class: "unseen" }, "Cast"), controls, body),
    update() {
      const actors = store.draft.world?.actors ?? [];
      offer(
        actor,
        [...actors.map(({ id, name }) => [id, name]), ["", "Fate and the variables"]],
        actor.options.length > 0 ? actor.value : store.status.story?.protagonist,
      );
      scrubber.span();
      refresh();
    },
  };
}
