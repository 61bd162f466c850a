// The small pieces that the views are made of.

import { fill, h } from "../player/dom.js";
import { capitalised } from "../player/words.js";
import { RETRY, Refusal, oneAtATime } from "./api.js";

/** @import { Attributes, Content } from "../player/dom.js" */
/** @import { Span } from "../../types/engine.js" */

/**
 * Like `fill`, but the focus stays with whatever has the same `data-key` afterwards.
 * @param {HTMLElement} element
 * @param {Content[]} content
 */
export function refill(element, ...content) {
  const hadFocus = element.contains(document.activeElement);
  const key = document.activeElement?.getAttribute("data-key");
  fill(element, ...content);
  if (!hadFocus || element.contains(document.activeElement)) return;
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!heir && !element.hasAttribute("tabindex")) element.tabIndex = -1;
  (heir instanceof HTMLElement ? heir : element).focus({ preventScroll: true });
}

/**
 * Keeps an element showing the answer to a question that may change. Call the result whenever it might have.
 * @template Answer
 * @param {HTMLElement} element
 * @param {() => unknown} question Nothing is fetched while this stays the same.
 * @param {() => Promise<Answer>} load
 * @param {(answer: Answer) => void} render
 */
export function follow(element, question, load, render) {
  let answered = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const retry = () => ((answered = ""), refresh());
  const asked = () => JSON.stringify(question());
  /** @type {() => Promise<void>} */
  const refresh = oneAtATime(async () => {
    const key = asked();
    try {
      if (key !== answered) render(await load());
      answered = key;
    } catch (error) {
      const reason = error instanceof Error ? error.message : String(error);
      refill(
        element,
        h("p", { class: "nothing failure" }, withCode(`${capitalised(reason)}. `), link("Try again", retry)),
      );
      // A refusal stands until the question changes. Any other failure may pass.
      answered = error instanceof Refusal ? key : "";
      clearTimeout(timer);
      if (!answered) timer = setTimeout(() => element.checkVisibility() && refresh(), RETRY);
    }
    if (key === asked()) element.removeAttribute("aria-busy");
  });
  return () => {
    if (asked() !== answered) element.setAttribute("aria-busy", "true");
    return refresh();
  };
}

/**
 * A message, with what is between backticks set as code.
 * @param {string} message
 */
export function withCode(message) {
  return message.split("`").map((part, at) => (at % 2 ? h("code", {}, part) : part));
}

/**
 * An event's text, with its speech and emphasis.
 * @param {Span[]} spans
 */
export function worded(spans) {
  return spans.map(({ text, speaker, emphasis }) => {
    const italic = emphasis?.includes("italic") ? h("em", {}, text) : text;
    const words = emphasis?.includes("bold") ? h("strong", {}, italic) : italic;
    return speaker ? h("span", { class: "speech", title: `Said by ${speaker}` }, words) : words;
  });
}

/**
 * @param {Content} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function link(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "link", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function labelled(label, control) {
  return h("label", { class: "control" }, h("span", {}, label), control);
}

/**
 * Gives a select these values and labels, and keeps its choice if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices
 */
export function offer(select, choices, chosen = select.value) {
  const offered = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(offered) !== JSON.stringify(choices)) {
    select.replaceChildren(...choices.map(([value, label]) => h("option", { value }, label)));
  }
  select.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === chosen),
  );
  return select;
}

/**
 * A disclosure whose content is made only when it is first opened.
 * @param {Content} summary
 * @param {() => Content} content
 * @param {Attributes} attributes
 */
export function fold(summary, content, attributes = {}) {
  const body = h("div", { class: "folded" });
  const unfold = () => details.open && !body.hasChildNodes() && fill(body, content());
  const details = h("details", { ontoggle: unfold, ...attributes }, h("summary", {}, summary), body);
  unfold();
  return details;
}

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en-GB");

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${grouped(count)} ${count === 1 ? noun : `${noun.replace(/ry$/, "rie")}s`}`;
}

/** @param {number | null} value */
export function decimal(value, places = 2) {
  return value === null ? "none" : String(Number(fixed(value, places))).replace("-", "−");
}

/**
 * Always with its sign and three decimals, so that a column of them lines up.
 * @param {number} value
 */
export function signed(value) {
  return `${value <= -0.0005 ? "−" : "+"}${fixed(Math.abs(value), 3)}`;
}

/**
 * Like `toFixed`, but a half goes to the even digit, as in the figures that the core has written beside it.
 * @param {number} value
 * @param {number} places
 */
function fixed(value, places) {
  const digits = { minimumFractionDigits: places, maximumFractionDigits: places };
  return value.toLocaleString("en", { ...digits, roundingMode: "halfEven", useGrouping: false });
}
