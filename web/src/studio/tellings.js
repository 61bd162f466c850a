// Every telling in which the author has made a choice, to go back to or to delete.

import { button, h, longList } from "../player/dom.js";
import { get } from "./api.js";
import { counted, follow, grouped, refill } from "./parts.js";

/** @import { Store } from "./store.js" */
/** @import { KeptTelling, TellingList } from "../../types/studio.js" */

const RULE =
  "A telling is kept from your first choice in it. Rewinding, undoing, another story and a choice after a stopped replay each begin a new one. One goes only when another holds all its choices, or when you delete it.";

/** @param {KeptTelling} telling */
function titleOf({ seed, protagonist, stand_in, replies }) {
  const start = stand_in ? `, taken over from ${stand_in.player} in minute ${(stand_in.handover ?? 0) + 1}` : "";
  return `Seed ${seed}${protagonist ? ` as ${protagonist}` : ""}${start}: ${counted(replies, "choice")}`;
}

/**
 * @param {KeptTelling} telling
 * @param {Store} store
 */
function card(telling, store) {
  const { id, replies, minute, latest, saved_at, is_current } = telling;
  const title = titleOf(telling);
  const time =
    saved_at === null
      ? "not stored"
      : new Date(saved_at).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const resume = async () => (await store.command("resume", id)) && store.show("Game");
  const remove = () => confirm(`Delete this telling for good?\n\n${title}`) && store.command("delete", id);
  const actions = is_current
    ? h("span", { class: "badge" }, "Being played")
    : [
        button("Go back to it", resume, { "aria-label": `Go back to it: ${title}` }),
        button("Delete", remove, { "aria-label": `Delete: ${title}` }),
      ];
  return [
    h(
      "div",
      {},
      h("h3", {}, title),
      h("p", { dir: "auto" }, replies > latest.length && "… ", latest.join(" → ")),
      h("p", { class: "quiet" }, `Minute ${grouped(minute)} · ${time}`),
    ),
    h("div", { class: "actions" }, actions),
  ];
}

/** @param {Store} store */
export function createTellings(store) {
  const body = h("div", { class: "sheet", role: "region", "aria-label": "Kept tellings", tabindex: 0 });

  /** @param {TellingList} list */
  function render({ tellings, unreadable }) {
    refill(
      body,
      tellings.length > 0
        ? longList("kept", tellings, (telling) => card(telling, store))
        : h("p", { class: "nothing" }, "You have made no choice yet."),
      unreadable > 0 &&
        h(
          "p",
          { class: "note warning" },
          `Left alone, as damaged or from a later Dramaturg: ${counted(unreadable, "telling")}.`,
        ),
      h("p", { class: "quiet" }, RULE),
    );
  }

  const question = () => [store.status.tellings, store.status.revision];
  return {
    element: h("section", { class: "view tellings" }, h("h2", { class: "unseen" }, "Tellings"), body),
    update: follow(body, question, () => get("tellings"), render),
  };
}
