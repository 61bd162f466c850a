// What the story asks of its reader: a reply to build word by word, or a way on from a rest or the end.

import { button, field, h } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { capitalised, duration } from "#web/player/words.js";

/** @import { Content } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @import { Ending, Entry, Menu } from "./types.js" */
/** @typedef {{restart: () => unknown, showStorybook: () => unknown}} WaysOn */

/** A menu longer than this gets a search box, and one much longer shows only its first matches. */
const SEARCH_FROM = 16;
const MOST_ENTRIES = 200;

/** The engine's own reasons for ending. Any other is the name that the author gave the ending. */
const REASONS = new Map([
  ["the end", ""],
  ["time limit", "Time has run out"],
  ["stalled", "Nothing more happens"],
  ["inactivity", "Nothing more happens"],
  ["event limit", "The story has run its course"],
]);

/** @param {Content} text */
function promptLine(text) {
  return h("h3", { class: "prompt", id: "dramaturg-prompt", tabindex: -1 }, text);
}

/**
 * Her sentence so far, with a rule for each word still to come.
 * @param {string} sentence
 */
function withBlanks(sentence) {
  const blank = () => h("span", { class: "blank" }, h("span", { class: "unseen" }, "blank"));
  return sentence.split("…").flatMap((words, index) => (index > 0 ? [blank(), words] : [words]));
}

/** @param {string} text */
function searchable(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

/**
 * @param {Game} game
 * @param {Menu} menu
 */
function entryList(game, menu) {
  const people = new Map(game.view?.people.map((actor) => [actor.id, actor]));
  /** @param {[number, Entry]} numbered */
  const row = ([index, { label, about, completes, word }]) => {
    const actor = people.get(word ?? "");
    const leadsOn = menu.kind !== "word" && !completes && !label.includes("…");
    const content = [
      actor && portrait(actor, game.pictureOf(actor)),
      h("span", { class: "label", dir: "auto" }, label, leadsOn && " …"),
      about && h("span", { class: "help", dir: "auto" }, " ", about),
    ];
    return h(
      "li",
      {},
      button(content, () => game.choose(index), { class: "choice" }),
    );
  };
  const list = h("ol", { class: "choices", role: "list" });
  const count = h("p", { class: "aside", role: "status" });
  /** @param {string} wanted */
  const narrow = (wanted) => {
    const matches = [...menu.entries.entries()].filter(([, { label }]) => searchable(label).includes(wanted));
    list.replaceChildren(...matches.slice(0, MOST_ENTRIES).map(row));
    const isWhole = list.childElementCount === menu.entries.length;
    count.textContent = isWhole ? "" : `${list.childElementCount} of ${menu.entries.length} shown.`;
  };
  narrow("");
  if (menu.entries.length <= SEARCH_FROM) return [list];
  const search = h("input", { type: "search" });
  search.addEventListener("input", () => narrow(searchable(search.value)));
  return [h("div", { class: "field" }, h("label", {}, h("span", {}, "Find a choice"), search)), list, count];
}

/**
 * @param {Game} game
 * @param {Menu} menu
 */
function menuContent(game, menu) {
  const placeholder = menu.entries[0]?.label;
  return [
    menu.sentence && h("p", { class: "sentence", dir: "auto", tabindex: -1 }, withBlanks(menu.sentence)),
    promptLine(menu.prompt),
    menu.kind === "text"
      ? field("Your own words", "Say it", (text) => game.answer(text), { placeholder })
      : entryList(game, menu),
    menu.can_go_back && button("Back a word", () => game.back(), { class: "back" }),
  ];
}

/**
 * @param {Game} game
 * @param {WaysOn} waysOn
 */
function closingActions(game, { restart, showStorybook }) {
  return h(
    "div",
    { class: "actions" },
    button("Begin again", restart, { class: "button primary" }),
    button("Read the storybook", showStorybook),
    game.canUndo && button("Take back your last choice", () => game.undo()),
  );
}

/**
 * @param {Game} game
 * @param {Ending} ending
 */
function endingContent(game, { reason, minute }) {
  const name = REASONS.get(reason) ?? capitalised(reason);
  return [
    promptLine("The End"),
    name && h("p", { class: "reason", dir: "auto" }, name),
    h("p", { class: "aside" }, `Telling no. ${game.seed}, which lasted ${duration(minute)}.`),
  ];
}

/**
 * @param {Game} game
 * @param {WaysOn} waysOn
 */
export function replyFor(game, waysOn) {
  /** @type {(className: string, ...content: Content[]) => HTMLElement} */
  const group = (className, ...content) =>
    h("div", { class: `reply ${className}`, role: "group", "aria-labelledby": "dramaturg-prompt" }, ...content);
  const { next } = game;
  switch (next.step) {
    case "decision":
      return group("menu", ...menuContent(game, next));
    case "ended":
      return group("ending", endingContent(game, next), closingActions(game, waysOn));
    case "failed": {
      const why = h("p", { dir: "auto" }, capitalised(next.message));
      return group("failure", promptLine("The story cannot go on"), why, closingActions(game, waysOn));
    }
    default:
      return group(
        "rest",
        promptLine("The story goes on"),
        button("Read on", () => game.readOn(), { class: "button primary" }),
      );
  }
}
