// The world's title, and the controls that start another story.

import { button, h } from "../player/dom.js";
import { isSeed } from "../player/seeds.js";
import { labelled, offer } from "./parts.js";

/** @import { Store } from "./store.js" */

export const STAND_INS = [
  ["auto", "Auto"],
  ["random", "Random"],
];

/** @param {Store} store */
export function createMasthead(store) {
  const title = h("h1", { dir: "auto" });
  const seed = h("input", { inputmode: "numeric", autocomplete: "off", size: 7 });
  const player = offer(h("select"), [["", "You"], ...STAND_INS]);
  const protagonist = h("select");
  const asWhom = labelled("As", protagonist);
  const clock = h("p", { class: "clock" });
  const language = h("select");
  language.addEventListener("change", () => store.command("language", language.value));
  const inLanguage = labelled("Language", language);
  // Only a narrow page shows this, and folds the form away behind it.
  const toggle = button("", () => unfold(toggle.ariaExpanded !== "true"), { class: "button toggle" });
  const unfold = (/** @type {boolean} */ isOpen) => void (toggle.ariaExpanded = String(isOpen));
  unfold(false);

  /** @param {SubmitEvent} event */
  function start(event) {
    event.preventDefault();
    if (!isSeed(seed.value.trim())) return store.refuse(`a seed is a whole number from 0 to ${2n ** 64n - 1n}`);
    if (toggle.checkVisibility()) toggle.focus();
    unfold(false);
    store.command("start", { seed: seed.value.trim(), player: player.value || null, protagonist: protagonist.value });
  }
  const form = h(
    "form",
    { class: "controls", "aria-label": "Start another story", onsubmit: start },
    labelled("Seed", seed),
    labelled("Player", player),
    asWhom,
    h("button", { class: "button" }, "Start"),
  );
  let shown = "";

  return {
    element: h(
      "header",
      {},
      h("div", { class: "masthead" }, title, h("p", {}, "Dramaturg studio"), clock),
      inLanguage,
      toggle,
      form,
    ),
    update() {
      const [{ world, name }, { story }] = [store.draft, store.status];
      title.textContent = world?.title ?? name;
      document.title = `${title.textContent} · Dramaturg studio`;
      [form.hidden, toggle.hidden, toggle.textContent] = [!story, !story, `Seed ${story?.seed}`];
      const now = [
        story?.seed ?? "",
        story?.stand_in?.handover === null ? story.stand_in.player : "",
        story?.protagonist ?? "",
      ];
      offer(
        protagonist,
        (world?.protagonists ?? []).map(({ id, name }) => [id, name]),
      );
      offer(
        language,
        (world?.languages ?? []).map(({ id, name }) => [id, name]),
        story?.language,
      );
      inLanguage.hidden = language.length < 2;
      asWhom.hidden = protagonist.length < 2;
      const time = story && store.clockAt(story.minute) && store.timeOf(story.minute);
      [clock.hidden, clock.textContent] = [!time, time || ""];
      // What the author is typing is left alone while the story stays the same.
      if (shown !== String(now)) [seed.value = "", player.value = "", protagonist.value = ""] = now;
      shown = String(now);
    },
  };
}
