// Where she is, and who and what is there.

import { block, button, fill, h } from "#web/player/dom.js";
import { plate, portrait } from "#web/player/pictures.js";
import { blurb, factList } from "#web/player/prose.js";
import { say } from "#web/player/wording.js";

/** @import { Figure, Reading } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {(person: Figure) => void} lookUp
 */
export function createStage(game, lookUp) {
  const element = h("section", { class: "stage", "aria-label": say("page.stage"), tabindex: 0 });
  const clock = h("time", { class: "clock" });
  // On a narrow page the stage is folded to a strip, to leave room for the story.
  const toggle = button(say("page.look"), () => unfold(!element.classList.contains("unfolded")), { class: "look" });
  /** @param {boolean} isUnfolded */
  const unfold = (isUnfolded) => {
    element.classList.toggle("unfolded", isUnfolded);
    toggle.setAttribute("aria-expanded", String(isUnfolded));
  };

  /** @param {Figure} person */
  const figure = (person) => {
    const name = h("span", { class: "name" }, person.name);
    const mood = person.mood && h("span", { class: "mood" }, " ", person.mood);
    const label = [portrait(person, game.pictureOf(person)), name, mood];
    return h(
      "li",
      {},
      button(label, () => lookUp(person), { class: "figure" }),
    );
  };

  let shown = "";
  /** @param {Reading} reading */
  function render({ here, clock: time }) {
    unfold(false);
    fill(clock, time).hidden = !time;
    // Left alone if nothing has changed, so that pictures do not flicker.
    const state = JSON.stringify(here);
    if (state === shown) return;
    shown = state;

    const { title, about, people, others, facts } = here;
    fill(
      element,
      plate(title, game.pictureOf(here)),
      h("div", { class: "caption" }, block("h2", {}, title), clock, toggle),
      blurb(about),
      people.length > 0 &&
        h("ul", { class: "company", role: "list", "aria-label": say("page.company") }, people.map(figure)),
      factList(others ? [others, ...facts] : facts),
    );
  }
  return { element, render };
}
