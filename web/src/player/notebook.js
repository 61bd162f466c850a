// What the protagonist knows: people, places, things, relationships, rumours and promises.

import { button, fill, h, longList, paragraphs } from "#web/player/dom.js";
import { plate, portrait } from "#web/player/pictures.js";
import { relationships } from "#web/player/relationships.js";
import { ago, capitalised, credence, duration, listed, opinions } from "#web/player/words.js";

/** @import { Content } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Card, View } from "./types.js" */

/**
 * @param {Card} card
 * @param {HTMLElement} picture
 * @param {(string | false | null)[]} remarks
 */
function cardEntry(card, picture, remarks) {
  const { sure, unsure, counts } = opinions(card.impressions);
  const feelings = listed(card.feelings.map((feeling) => feeling.words));
  const lines = Object.entries({
    "To your mind": sure,
    "At a guess": unsure,
    "By your count": counts,
    "You feel": feelings,
  });
  const rows = lines.filter(([, words]) => words).map(([term, words]) => [h("dt", {}, term), h("dd", {}, words)]);
  const remark = remarks.filter(Boolean).join(", ");
  const text = h(
    "div",
    {},
    h("h3", { dir: "auto", "data-id": card.id, tabindex: -1 }, capitalised(card.name)),
    remark && h("p", { class: "aside" }, capitalised(remark)),
    paragraphs(card.about),
    rows.length > 0 && h("dl", { class: "facts" }, rows),
  );
  return [picture, text];
}

/**
 * @param {Card[]} cards
 * @param {string} ifNone
 * @param {(card: Card) => Content} render
 */
function cardList(cards, ifNone, render) {
  const nearFirst = cards.toSorted((a, b) => Number(b.here) - Number(a.here));
  return cards.length > 0 ? longList("cards", nearFirst, render) : h("p", { class: "nothing" }, ifNone);
}

/** @type {Record<string, (view: View, game: Game) => Content>} */
const TOPICS = {
  People: (view, game) =>
    cardList([view.you, ...view.people], "", (actor) => {
      const whereabouts = actor === view.you ? "you" : actor.here && "here";
      return cardEntry(actor, portrait(actor, game.pictureOf(actor)), [whereabouts, actor.mood]);
    }),
  Places: (view, game) =>
    cardList(view.places, "You know of no places yet.", (stage) =>
      cardEntry(stage, plate(stage.name, game.pictureOf(stage)), [stage.here && "you are here"]),
    ),
  Things: (view, game) =>
    cardList(view.things, "You know of no things yet.", (prop) => {
      const whereabouts = prop.carried_by ? `carried by ${prop.yours ? "you" : prop.carried_by}` : prop.here && "here";
      return cardEntry(prop, plate(prop.name, game.pictureOf(prop)), [whereabouts]);
    }),
  Relationships: relationships,
  Rumours: ({ rumours, minute }) =>
    rumours.length === 0
      ? h("p", { class: "nothing" }, "Nobody has told you anything yet.")
      : longList("notes", rumours.toReversed(), (rumour) => [
          h("p", { dir: "auto" }, capitalised(rumour.text)),
          h(
            "p",
            { class: "aside" },
            `From ${rumour.source}, ${ago(minute - rumour.minute)}. ${credence(rumour.belief)}.`,
          ),
        ]),
  Promises: ({ promises, minute }) =>
    promises.length === 0
      ? h("p", { class: "nothing" }, "No promise stands between you and anyone.")
      : longList("notes", promises, ({ text, yours, deadline }) => {
          const due = deadline === null ? "" : deadline > minute ? `, within ${duration(deadline - minute)}` : ", now";
          const owing = `${yours ? "Yours to keep" : "Owed to you"}${due}.`;
          return [h("p", { dir: "auto" }, text), h("p", { class: "aside" }, owing)];
        }),
};

/** @param {Game} game */
export function createNotebook(game) {
  let topic = "People";
  const tabs = Object.keys(TOPICS).map((name) => button(name, () => turnTo(name), { class: "tab" }));
  const body = h("div", { class: "topic" });
  const element = h("div", { class: "column" }, h("nav", { class: "tabs", "aria-label": "Notebook" }, tabs), body);

  function render() {
    for (const tab of tabs) tab.setAttribute("aria-current", String(tab.textContent === topic));
    fill(body, h("h2", { tabindex: -1 }, topic), game.view && TOPICS[topic]?.(game.view, game));
  }

  /** @param {string} name */
  function turnTo(name) {
    topic = name;
    render();
    body.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @param {Card} actor */
  function lookUp(actor) {
    turnTo("People");
    const heading = [...body.querySelectorAll("h3")].find((each) => each.dataset.id === actor.id);
    heading?.closest("li")?.scrollIntoView({ block: "center" });
    heading?.focus({ preventScroll: true });
  }
  return { element, render, lookUp };
}
