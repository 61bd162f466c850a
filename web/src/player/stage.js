// Where the protagonist is, and who and what is there.

import { button, fill, h } from "#web/player/dom.js";
import { plate, portrait } from "#web/player/pictures.js";
import { blurb } from "#web/player/prose.js";
import { capitalised, listed } from "#web/player/words.js";

/** @import { Game } from "./game.js" */
/** @import { Card } from "./types.js" */

/** Past this many, the rest of a crowd or a hoard is only counted. */
const MOST_ON_STAGE = 24;

/** @param {Card[]} cards */
function namesOf(cards) {
  const names = cards.slice(0, MOST_ON_STAGE).map((card) => card.name);
  return listed(cards.length > names.length ? [...names, `${cards.length - names.length} more`] : names);
}

/**
 * @param {Game} game
 * @param {(actor: Card) => void} lookUp
 */
export function createStage(game, lookUp) {
  const element = h("section", { class: "stage", "aria-label": "Where you are", tabindex: 0 });
  // On a narrow page the stage is folded to a strip, to leave room for the story.
  const toggle = button("Look around", () => unfold(!element.classList.contains("unfolded")), { class: "look" });
  /** @param {boolean} isUnfolded */
  const unfold = (isUnfolded) => {
    element.classList.toggle("unfolded", isUnfolded);
    toggle.setAttribute("aria-expanded", String(isUnfolded));
  };
  unfold(false);

  /** @param {Card} actor */
  const figure = (actor) => {
    const name = h("span", { class: "name" }, actor.name);
    const mood = actor.mood && h("span", { class: "mood" }, " ", actor.mood);
    const label = [portrait(actor, game.pictureOf(actor)), name, mood];
    return h(
      "li",
      {},
      button(label, () => lookUp(actor), { class: "figure" }),
    );
  };

  let shown = "";
  function render() {
    const { view } = game;
    if (!view) return;
    const people = view.people.filter((actor) => actor.here);
    const things = view.things.filter((prop) => prop.here);
    // Left alone if nothing has changed, so that pictures do not flicker.
    const state = JSON.stringify([view.stage, view.you.mood, view.exits, people, things]);
    if (state === shown) return;
    shown = state;

    const name = view.stage?.name ?? "On the road";
    const facts = {
      "Also here": people.length > MOST_ON_STAGE && `${people.length - MOST_ON_STAGE} others`,
      "You see": namesOf(things.filter((prop) => !prop.yours)),
      "You carry": namesOf(things.filter((prop) => prop.yours)),
      "You feel": view.you.mood,
      "Ways out": listed(view.exits.map(({ direction, to }) => (to ? `${direction} to ${to}` : direction))),
    };
    const rows = Object.entries(facts).map(([term, text]) => (text ? [h("dt", {}, term), h("dd", {}, text)] : []));
    fill(
      element,
      plate(name, view.stage && game.pictureOf(view.stage)),
      h("div", { class: "caption" }, h("h2", {}, capitalised(name)), toggle),
      blurb(view.stage?.about ?? ""),
      people.length > 0 &&
        h(
          "ul",
          { class: "company", role: "list", "aria-label": "Who is here" },
          people.slice(0, MOST_ON_STAGE).map(figure),
        ),
      rows.some((row) => row.length > 0) && h("dl", { class: "facts" }, rows),
    );
  }
  return { element, render, unfold };
}
