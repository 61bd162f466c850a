// The frame that holds the game, and keeps it up with the story.

import { h } from "../player/dom.js";
import { gameUrl } from "./transport.js";

/** @import { Store } from "./store.js" */

/** @param {Store} store */
export function createFrame(store) {
  const page = Math.floor(Math.random() * 2 ** 32);
  const frame = h("iframe", { title: "The game", hidden: true });
  const waiting = h("p", { class: "nothing" }, "The game starts here once the world has no errors.");
  let [cover, revision, isListening, isBehind] = ["", 0, false, false];

  function catchUp() {
    if (!isListening || !isBehind) return;
    isBehind = false;
    frame.contentWindow?.postMessage("refresh", location.origin);
  }

  addEventListener("message", ({ source, data }) => {
    if (source !== frame.contentWindow || data !== "settled") return;
    isListening = true;
    catchUp();
    store.poll();
  });

  return {
    element: h("section", { class: "game", "aria-label": "The game" }, frame, waiting),
    update() {
      const { draft, status } = store;
      [frame.hidden, waiting.hidden] = [!draft.world, !!draft.world];
      // These are read once, as the player is mounted.
      const latest = JSON.stringify([draft.world?.title, status.story?.protagonist, draft.world?.assets]);
      if (draft.world && cover !== latest) {
        [cover, isListening, isBehind] = [latest, false, false];
        frame.contentWindow?.location.replace(gameUrl(page));
      } else if (revision !== status.revision.number && status.revision.by !== page) isBehind = true;
      revision = status.revision.number;
      catchUp();
    },
  };
}
