// Builds elements. A string is always put in as text, so nothing in the player is ever parsed as HTML.

import { directionOf, say } from "#web/player/wording.js";

/** @typedef {Node | string | false | null | undefined} Part */
/** @typedef {Part | (Part | Part[])[]} Content */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` and the like is a listener.
 * @param {Content[]} content
 */
function furnish(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  return fill(element, ...content);
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {Content[]} content
 */
export function fill(element, ...content) {
  element.replaceChildren();
  for (const part of content.flat(2)) if (part) element.append(part);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  return furnish(document.createElement(tag), attributes, content);
}

/**
 * An element of a world's text, which runs in the direction that its words need.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function block(tag, attributes = {}, ...content) {
  const element = h(tag, attributes, ...content);
  const direction = directionOf(element.textContent ?? "");
  if (direction) element.dir = direction;
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes = {}, ...content) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/**
 * Sets custom properties. A `style` attribute would be against the content security policy.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string | number>} properties
 */
export function withProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) element.style.setProperty(`--${name}`, String(value));
  return element;
}

/**
 * @param {Content} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * A line to type in, with its button. It is no form, because a sandboxed frame may forbid those.
 * @param {string} label
 * @param {string} action
 * @param {(text: string) => unknown} submit
 * @param {Attributes} attributes For the input.
 */
export function field(label, action, submit, attributes = {}) {
  /** @type {(event: KeyboardEvent) => unknown} */
  const onkeydown = (event) => event.key === "Enter" && !event.isComposing && submit(input.value);
  const input = h("input", { type: "text", autocomplete: "off", dir: "auto", onkeydown, ...attributes });
  const go = button(action, () => submit(input.value));
  return h("div", { class: "field" }, h("label", {}, h("span", {}, label), input), go);
}

/**
 * An author's text, with a paragraph for each stretch between blank lines.
 * @param {string} text
 */
export function paragraphs(text) {
  const stretches = text.split(/\n\s*\n/).map((stretch) => stretch.trim());
  return stretches.filter(Boolean).map((stretch) => block("p", {}, stretch));
}

/** How many items of a long list are laid out at a time. */
const BATCH = 200;

/**
 * A list that stays quick however long it is, by showing the rest only when asked.
 * @template Item
 * @param {string} className
 * @param {Item[]} items
 * @param {(item: Item) => Content} render
 */
export function longList(className, items, render) {
  const list = h("ul", { class: className, role: "list" });
  const extend = () => {
    const added = items.slice(list.childElementCount, list.childElementCount + BATCH);
    const rows = added.map((item) => h("li", { tabindex: -1 }, render(item)));
    list.append(...rows);
    more.hidden = list.childElementCount === items.length;
    return rows[0];
  };
  const more = button(say("page.more"), () => extend()?.focus());
  extend();
  return [list, more];
}
