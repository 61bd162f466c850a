// The world's own tests. While they are in view, they are run again for each version of the world.

import { h } from "../player/dom.js";
import { capitalised } from "../player/words.js";
import { send } from "./api.js";
import { counted, follow, refill, withCode } from "./parts.js";
import { quote, sourceLink } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { TestResult } from "../../types/studio.js" */

const INTRODUCTION =
  "This world has no tests. A `test` plays some choices and says what must come of them, or makes claims about many stories.";

/** @param {TestResult} result */
function card({ title, line, stories, failures }) {
  const verdict = failures.length > 0 ? "Failed" : "Passed";
  const faults = failures.map(({ line, message, details, seed }) =>
    h(
      "div",
      { class: "fault" },
      quote(line),
      h("p", { dir: "auto" }, withCode(capitalised(message)), h("span", { class: "quiet" }, ` Seed ${seed}`)),
      details.map((detail) => h("p", { class: "quiet", dir: "auto" }, withCode(detail))),
    ),
  );
  const count = stories > 1 && h("span", { class: "quiet" }, counted(stories, "story"));
  const heading = [h("b", {}, verdict), h("h3", { dir: "auto" }, title), count, sourceLink(line)];
  return h("li", { class: verdict.toLowerCase() }, h("div", { class: "controls" }, heading), faults);
}

/** @param {Store} store */
export function createTests(store) {
  const tally = h("p", { role: "status" });
  const list = h("ul", { role: "list" });
  const sheet = h("div", { class: "sheet", role: "region", "aria-label": "Results", tabindex: 0 }, tally, list);
  const version = () => store.draft.world?.draft;
  /** Counts the runs that were given up, so that the next look starts another. */
  let abandoned = 0;

  /** One at a time, so that an edit or another view need not wait for them all. */
  async function run() {
    const tested = version();
    /** @type {number} */
    const count = await send("tests");
    /** @type {TestResult[]} */
    const results = [];
    while (results.length < count && tested === version() && store.view === "Tests") {
      tally.textContent = `Running test ${results.length + 1} of ${count}.`;
      results.push(await send("test", results.length));
    }
    if (results.length === count) return results;
    abandoned += 1;
  }

  /** @param {TestResult[] | undefined} results */
  function render(results) {
    if (!results) return;
    const failed = results.filter(({ failures }) => failures.length > 0).length;
    const outcome = `${counted(results.length, "test")}: ${results.length - failed} passed, ${failed} failed.`;
    refill(tally, withCode(results.length > 0 ? outcome : INTRODUCTION));
    tally.className = results.length > 0 ? "" : "nothing";
    refill(list, results.map(card));
  }

  return {
    element: h("section", { class: "view tests" }, h("h2", { class: "unseen" }, "Tests"), sheet),
    update: follow(list, () => [version(), abandoned], run, render),
  };
}
