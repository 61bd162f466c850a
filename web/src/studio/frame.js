// The frame that holds the game, and keeps it up with the story.

import { h } from "../player/dom.js";

/** @import { Bench } from "./bench.js" */

/** @param {Bench} bench */
export function createFrame(bench) {
  const page = Math.floor(Math.random() * 2 ** 32);
  const frame = h("iframe", { title: "The game", hidden: true });
  const waiting = h("p", { class: "nothing" }, "The game starts here once the world has no errors.");
  let [dressing, turn, isListening, isBehind] = ["", 0, false, false];

  function catchUp() {
    if (!isListening || !isBehind) return;
    isBehind = false;
    frame.contentWindow?.postMessage("refresh", location.origin);
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || data !== "settled") return;
    isListening = true;
    catchUp();
    bench.poll();
  });

  return {
    element: h("section", { class: "game", "aria-label": "The game" }, frame, waiting),
    update() {
      const { draft, status } = bench;
      [frame.hidden, waiting.hidden] = [!draft.world, !!draft.world];
      if (draft.world && dressing !== draft.dressing) {
        [dressing, isListening, isBehind] = [draft.dressing, false, false];
        frame.contentWindow?.location.replace(`/game?page=${page}`);
      } else if (turn !== status.turn.number && status.turn.by !== page) isBehind = true;
      turn = status.turn.number;
      catchUp();
    },
  };
}
