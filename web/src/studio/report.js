// What a rehearsal found. Whatever has a story behind it opens that story.

import { button, h } from "../player/dom.js";
import { bar, histogram } from "./charts.js";
import { counted, decimal, fold, grouped, link, withCode } from "./parts.js";
import { quote } from "./source.js";
import { openReport } from "./transport.js";

/** @import { Content } from "../player/dom.js" */
/** @import { Store } from "./store.js" */
/** @import { Finding, Lengths, Moment, RehearsalSummary, Topic } from "../../types/studio.js" */
/** @typedef {(label: Content, seed: number, topic?: Topic) => HTMLElement} StoryLink */

const SERIOUS = [
  "runaway",
  "runaway_want",
  "hopeless_want",
  "stall",
  "loop",
  "rut",
  "pacing",
  "cut_off",
  "none",
  "stuck_plan",
];
/** These are about a whole story, rather than a moment of it. */
const OF_THE_WHOLE = ["runaway", "cut_off", "extreme"];
/** Of each kind. The rest are folded away. */
const FIRST_FINDINGS = 3;

/**
 * @param {Moment} moment
 * @returns {Topic}
 */
function topicAt({ page, minute, actor }) {
  return page == null ? { minute, actor: actor ?? undefined } : { page, actor: actor ?? undefined };
}

/**
 * @param {string} title
 * @param {{name: HTMLElement, count: number, figure: string}[]} rows
 * @param {Content} [preface]
 */
function ranking(title, rows, preface) {
  const most = Math.max(...rows.map(({ count }) => count));
  const sorted = rows.toSorted((a, b) => b.count - a.count);
  const items = sorted.map(({ name, count, figure }) =>
    h("li", {}, name, bar(count / most), h("span", { class: "figure" }, ` ${figure}`)),
  );
  return h("section", {}, h("h3", {}, title), preface, h("ul", { class: "ranking", role: "list" }, items));
}

/**
 * @param {string} unit
 * @param {Lengths} lengths
 * @param {number} runs
 * @param {StoryLink} story
 */
function lengthsIn(unit, { total, shortest, longest, histogram: bins }, runs, story) {
  const [low, high] = [shortest, longest].map(({ length, seed }, at) =>
    story(`${at ? "longest" : "shortest"} ${grouped(length)}`, seed),
  );
  const facts = h("p", { class: "quiet" }, `Mean ${grouped(Math.round(total / runs))}, `, low, ", ", high);
  return h(
    "section",
    {},
    h("h3", {}, `Length in ${unit}`),
    histogram(bins, `Stories by their length in ${unit}`),
    facts,
  );
}

/**
 * @param {RehearsalSummary["groups"][number]} group
 * @param {StoryLink} story
 */
function findingsOf({ kind, title, count, findings }, story) {
  const item = (/** @type {Finding} */ finding) => {
    // What no story came near has no moment either.
    const isNowhere = finding.minute === 0 && finding.page === undefined && finding.actor === undefined;
    const moment = OF_THE_WHOLE.includes(kind) || isNowhere ? undefined : topicAt(finding);
    const topic = finding.scene ? { scene: finding.scene } : moment;
    const label = [...withCode(finding.message), " ", h("span", { class: "go" }, `Open story ${finding.seed}`)];
    return h("li", {}, story(label, finding.seed, topic), finding.line && quote(finding.line));
  };
  const list = (/** @type {Finding[]} */ some) => h("ul", { role: "list" }, some.map(item));
  const omitted =
    count > findings.length && h("p", { class: "quiet" }, `The full report has ${count - findings.length} more.`);
  return h(
    "section",
    { class: SERIOUS.includes(kind) ? "findings serious" : "findings" },
    h("h4", {}, withCode(title), " ", h("span", { class: "badge" }, grouped(count))),
    list(findings.slice(0, FIRST_FINDINGS)),
    count > FIRST_FINDINGS &&
      fold(`${count - FIRST_FINDINGS} more`, () => [list(findings.slice(FIRST_FINDINGS)), omitted]),
  );
}

/**
 * @param {RehearsalSummary} report
 * @param {Store} store
 */
export function reportOf(report, store) {
  const { headline, runs, player, protagonist, minutes, coverage, endings, verbs, groups } = report;
  /** @type {StoryLink} */
  const story = (label, seed, topic) =>
    link(label, async () => {
      if (await store.command("start", { seed, player, protagonist, minutes })) store.explain(topic && { ...topic });
    });
  const tiles = coverage.map(({ what, used, all }) =>
    h(
      "li",
      {},
      h("p", {}, h("b", {}, grouped(used)), ` of ${grouped(all)} `),
      h("p", {}, `${what} used`),
      bar(used / all),
    ),
  );
  const share = (/** @type {number} */ count, all = runs) =>
    count > 0 && count < all / 1000 ? "<0.1%" : `${decimal((100 * count) / all, 1)}%`;
  const endingRows = endings.map(({ name, count, seed }) => ({
    name: story(name, seed),
    count,
    figure: share(count),
  }));
  const verbRows = verbs.map(({ name, count, first }) => ({
    name: story(name, first.seed, topicAt(first)),
    count,
    figure: decimal(count / runs),
  }));
  /** @type {(counts: RehearsalSummary["verbs"], all: number) => Parameters<typeof ranking>[1]} */
  const shares = (counts, all) =>
    counts.map(({ name, count, first }) => ({
      name: story(name, first.seed, topicAt(first)),
      count,
      figure: share(count, all),
    }));
  const wants = report.wants.map(({ name, arose, met, searches, imagined, routes }) => {
    const facts = `Arose ${counted(arose, "time")}, and was met in ${share(met, arose)}. Searches: ${grouped(searches)}, imagining ${counted(imagined, "event")}.`;
    return ranking(`Want ${name}`, shares(routes, met), h("p", { class: "quiet" }, facts));
  });
  const shapes = [
    report.threads.length > 0 && ranking("Stories in which a thread finished", shares(report.threads, runs)),
    report.acts.length > 0 && ranking("Stories in which an act began", shares(report.acts, runs)),
  ];
  const found = groups.reduce((sum, { count }) => sum + count, 0);
  return [
    h("div", { class: "dateline" }, h("p", {}, headline), button("Full report", openReport)),
    h("ul", { class: "tiles", role: "list" }, tiles),
    h(
      "div",
      { class: "pair" },
      h("div", {}, ranking("Endings", endingRows), lengthsIn("events", report.length_in_events, runs, story)),
      h(
        "div",
        {},
        ranking("Commonest verbs, per story", verbRows),
        lengthsIn("minutes", report.length_in_minutes, runs, story),
      ),
    ),
    [...wants, ...shapes].some(Boolean) && h("div", { class: "pair" }, wants, shapes),
    h(
      "section",
      {},
      h("h3", {}, counted(found, "finding")),
      groups.map((group) => findingsOf(group, story)),
    ),
  ];
}
