// What the story asks of its reader: a reply to build word by word, or a way on from the end.

import { block, button, field, h } from "#web/player/dom.js";
import { portrait } from "#web/player/pictures.js";
import { say } from "#web/player/wording.js";

/** @import { Entry, Pieces, Reading } from "../../types/sitting.js" */
/** @import { Content } from "./dom.js" */
/** @import { Game } from "./game.js" */
/** @typedef {{restart: () => unknown, showStorybook: () => unknown}} WaysOn */

/** A menu longer than this gets a search box, and one much longer shows only its first matches. */
const SEARCH_FROM = 16;
const MOST_ENTRIES = 200;

/**
 * @param {Pieces} pieces
 * @param {() => Node | string} blank
 */
function withBlanks(pieces, blank) {
  return pieces.flatMap((piece, index) => (index > 0 ? [blank(), piece] : [piece]));
}

const rule = () => h("span", { class: "blank" }, h("span", { class: "unseen" }, say("page.blank")));

/**
 * The words of a text, without regard to case, accents or punctuation.
 * @param {string} text
 */
function wordsOf(text) {
  const plain = text.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * @param {Game} game
 * @param {Entry[]} entries
 */
function entryList(game, entries) {
  /** @param {[number, Entry]} numbered */
  const row = ([index, { label, about, figure }]) => {
    const content = [
      figure && portrait(figure, game.pictureOf(figure)),
      block("span", { class: "label" }, withBlanks(label, rule)),
      about && block("span", { class: "help" }, " ", about),
    ];
    const choice = button(content, () => game.reply({ op: "choose", index }), { class: "choice" });
    return h("li", {}, choice);
  };
  const all = [...entries.entries()];
  const list = h("ol", { class: "choices", role: "list" });
  const count = h("p", { class: "aside", role: "status" });
  /** @param {typeof all} matches */
  const show = (matches) => {
    list.replaceChildren(...matches.slice(0, MOST_ENTRIES).map(row));
    const shown = list.childElementCount;
    count.textContent = shown === entries.length ? "" : say("page.shown", { shown, all: entries.length });
  };
  show(all);
  if (entries.length <= SEARCH_FROM) return [list];

  const texts = entries.map(({ label, about }) => wordsOf([...label, about].join(" ")).join(" "));
  const search = h("input", { type: "search" });
  search.addEventListener("input", () => {
    const wanted = wordsOf(search.value);
    show(all.filter(([index]) => wanted.every((word) => texts[index]?.includes(word))));
  });
  return [h("div", { class: "field" }, h("label", {}, h("span", {}, say("page.find")), search)), list, count];
}

/**
 * @param {Game} game
 * @param {Reading} reading
 * @param {WaysOn} waysOn
 */
export function replyFor(game, { prompt, can_undo }, { restart, showStorybook }) {
  /** @type {(className: string, ...content: Content[]) => HTMLElement} */
  const group = (className, ...content) =>
    h("div", { class: `reply ${className}`, role: "group", "aria-labelledby": "dramaturg-prompt" }, ...content);
  /** @param {string} text */
  const heading = (text) => block("h3", { class: "prompt", id: "dramaturg-prompt", tabindex: -1 }, text);

  if (prompt.kind === "busy") return null;
  if (prompt.kind === "over") {
    return group(
      prompt.failed ? "failure" : "ending",
      heading(prompt.heading),
      block("p", {}, prompt.detail),
      h(
        "div",
        { class: "actions" },
        button(say("page.begin_again"), restart, { class: "button primary" }),
        button(say("page.read_storybook"), showStorybook),
        can_undo && button(say("page.take_back"), () => game.reply({ op: "undo" })),
      ),
    );
  }
  const { sentence } = prompt;
  // A confirmation has a way back among its entries, so there the button is only for Backspace.
  const isConfirming = prompt.kind === "menu" && prompt.purpose === "confirm";
  return group(
    prompt.kind === "menu" && prompt.purpose === "protagonist" ? "menu casting" : "menu",
    sentence.length > 0 && block("p", { class: "sentence", tabindex: -1 }, withBlanks(sentence, rule)),
    heading(prompt.question),
    prompt.kind === "text"
      ? field(say("page.own_words"), say("page.say"), (text) => game.reply({ op: "answer", text }), {
          placeholder: prompt.suggestion,
        })
      : entryList(game, prompt.entries),
    prompt.can_go_back &&
      button(say("page.back"), () => game.reply({ op: "back" }), { class: "back", hidden: isConfirming }),
  );
}
