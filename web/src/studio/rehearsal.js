// Starting a rehearsal, and following it.

import { button, h } from "../player/dom.js";
import { get } from "./api.js";
import { STAND_INS } from "./masthead.js";
import { counted, follow, grouped, labelled, offer, refill } from "./parts.js";
import { reportOf } from "./report.js";

/** @import { Store } from "./store.js" */

const INTRODUCTION =
  "A rehearsal plays many stories with a stand-in for the player, and finds how they end, what never happens, and what goes wrong.";

/** @param {Store} store */
export function createRehearsal(store) {
  /** @type {(value: number, min: number, max: number) => HTMLInputElement} */
  const number = (value, min, max) => h("input", { type: "number", required: true, value, min, max });
  const [runs, seed, minutes] = [number(1000, 1, 1e6), number(1, 0, 1e15), number(10_080, 0, 525_600)];
  const player = offer(h("select"), STAND_INS);
  const go = h("button", { class: "button primary" }, "Rehearse");

  /** @param {SubmitEvent} event */
  function start(event) {
    event.preventDefault();
    const numbers = { runs: runs.valueAsNumber, seed: seed.valueAsNumber, minutes: minutes.valueAsNumber };
    store.command("rehearse", { ...numbers, player: player.value });
  }
  const fields = [
    labelled("Stories", runs),
    labelled("First seed", seed),
    labelled("Minutes", minutes),
    labelled("Stand-in", player),
  ];
  const form = h("form", { class: "controls", "aria-label": "Rehearsal", onsubmit: start }, fields, go);

  const [meter, tally] = [h("progress", { "aria-label": "Stories played" }), h("span", { class: "figure" })];
  const stop = button("Stop", () => (go.focus(), store.command("stop_rehearsal")));
  const progress = h("div", { class: "controls progress" }, meter, tally, stop);
  const news = h("p", { role: "status" });
  const report = h("div");
  const refresh = follow(
    report,
    () => store.status.rehearsal.last,
    async () => store.status.rehearsal.last && get("rehearsal"),
    (answer) => {
      // Another page, or the tutorial, may have started it.
      if (answer)
        [runs.valueAsNumber, minutes.valueAsNumber, player.value] = [answer.runs, answer.minutes, answer.player];
      refill(report, answer ? reportOf(answer, store) : h("p", { class: "nothing" }, INTRODUCTION));
    },
  );
  const sheet = h("div", { class: "sheet", role: "region", "aria-label": "Report", tabindex: 0 }, news, report);

  return {
    element: h(
      "section",
      { class: "view rehearsal" },
      h("h2", { class: "unseen" }, "Rehearsal"),
      form,
      progress,
      sheet,
    ),
    update() {
      const { progress: underWay, failure, last } = store.status.rehearsal;
      const [done, all] = underWay ?? [0, 1];
      Object.assign(meter, { max: all, value: done });
      [progress.hidden, tally.textContent] = [!underWay, `${grouped(done)} of ${counted(all, "story")}`];
      const isStale = !!last && last.draft !== store.draft.world?.draft;
      const outcome = isStale ? "The world has changed since this rehearsal, so its stories may now go otherwise." : "";
      const words = underWay ? "Rehearsing." : (failure ?? (outcome || (last ? "The rehearsal is done." : "")));
      if (news.textContent !== words) news.textContent = words;
      news.className = !underWay && (failure || isStale) ? "note warning" : "unseen";
      refresh();
    },
  };
}
