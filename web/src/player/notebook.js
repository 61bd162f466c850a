// What she knows: people, places, things, relationships, rumours and promises.

import { block, button, h, paragraphs } from "#web/player/dom.js";
import { createLeaf } from "#web/player/leaf.js";
import { plate, portrait } from "#web/player/pictures.js";
import { factList } from "#web/player/prose.js";
import { relationships } from "#web/player/relationships.js";
import { say } from "#web/player/wording.js";

/** @import { Card, Figure, Topic } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */
/** @typedef {keyof typeof TITLES} Section */

const TITLES = {
  people: "notebook.people",
  places: "notebook.places",
  things: "notebook.things",
  relationships: "page.relationships",
  rumours: "notebook.rumours",
  promises: "notebook.promises",
};
const SECTIONS = /** @type {Section[]} */ (Object.keys(TITLES));

/** How many cards are asked for at a time. */
const BATCH = 200;

/**
 * @param {Game} game
 * @param {Topic} topic
 * @param {Card} card
 */
function cardEntry(game, topic, { title, aside, about, facts, figure }) {
  const text = h(
    "div",
    {},
    figure ? block("h3", { "data-id": figure.id, tabindex: -1 }, title) : block("p", {}, title),
    aside && block("p", { class: "aside" }, aside),
    paragraphs(about),
    factList(facts),
  );
  const url = figure && game.pictureOf(figure);
  const picture = figure && (topic === "people" ? portrait(figure, url) : plate(figure.name, url));
  return h("li", { tabindex: -1 }, picture, text);
}

/**
 * @param {Game} game
 * @param {Topic} topic
 * @param {(error: unknown) => void} report
 */
async function cardList(game, topic, report) {
  const list = h("ul", { class: "cards", role: "list" });
  const extend = async () => {
    const from = list.childElementCount;
    more.disabled = true;
    const page = await game.transport.call({ op: "notebook", topic, from, count: BATCH });
    list.append(...page.cards.map((card) => cardEntry(game, topic, card)));
    [more.disabled, more.hidden] = [false, list.childElementCount >= page.total];
    if (from > 0) list.querySelectorAll("li")[from]?.focus();
    return page;
  };
  const more = button(say("page.more"), () => extend().catch(report));
  const { total, when_empty } = await extend();
  return total > 0 ? [list, more] : [h("p", { class: "nothing" }, when_empty)];
}

/**
 * @param {Game} game
 * @param {(error: unknown) => void} report
 */
export function createNotebook(game, report) {
  /** @type {Section} */
  let openAt = "people";
  const { heading, body, show } = createLeaf(report);
  const tabs = SECTIONS.map((section) => button(say(TITLES[section]), () => turnTo(section), { class: "tab" }));
  const element = h(
    "div",
    { class: "column" },
    h("nav", { class: "tabs", "aria-label": say("page.notebook") }, tabs),
    h("div", { class: "topic" }, heading, body),
  );

  function render() {
    const section = openAt;
    tabs.forEach((tab, at) => tab.setAttribute("aria-current", String(SECTIONS[at] === section)));
    const content = () => (section === "relationships" ? relationships(game) : cardList(game, section, report));
    return show(say(TITLES[section]), content);
  }

  /** @param {Section} section */
  function turnTo(section) {
    openAt = section;
    heading.focus({ preventScroll: true });
    return render();
  }

  /** @param {Figure} person */
  async function lookUp(person) {
    await turnTo("people");
    const name = [...body.querySelectorAll("h3")].find((each) => each.dataset.id === person.id);
    name?.closest("li")?.scrollIntoView({ block: "center" });
    name?.focus({ preventScroll: true });
  }
  return { element, render, lookUp };
}
