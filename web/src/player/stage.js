// Where she is, and who and what is there.

import { button, fill, h } from "#web/player/dom.js";
import { STAGE } from "#web/player/english.js";
import { plate, portrait } from "#web/player/pictures.js";
import { blurb, factList } from "#web/player/prose.js";

/** @import { Figure, Here } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */

/**
 * @param {Game} game
 * @param {(person: Figure) => void} lookUp
 */
export function createStage(game, lookUp) {
  const element = h("section", { class: "stage", "aria-label": STAGE.label, tabindex: 0 });
  // On a narrow page the stage is folded to a strip, to leave room for the story.
  const toggle = button(STAGE.look, () => unfold(!element.classList.contains("unfolded")), { class: "look" });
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
  /** @param {Here} here */
  function render(here) {
    unfold(false);
    // Left alone if nothing has changed, so that pictures do not flicker.
    const state = JSON.stringify(here);
    if (state === shown) return;
    shown = state;

    const { title, about, people, others, facts } = here;
    fill(
      element,
      plate(title, game.pictureOf(here)),
      h("div", { class: "caption" }, h("h2", { dir: "auto" }, title), toggle),
      blurb(about),
      people.length > 0 && h("ul", { class: "company", role: "list", "aria-label": STAGE.company }, people.map(figure)),
      factList(others ? [others, ...facts] : facts),
    );
  }
  return { element, render };
}
