// Dialogs, menus, notices and the file picker.

import { button, fill, h } from "../../web/src/player/dom.js";
import { withCode } from "../../web/src/studio/parts.js";

/** @import { Content } from "../../web/src/player/dom.js" */

/**
 * @param {string} title
 * @param {Content[]} content
 */
export function showDialog(title, ...content) {
  const close = button("Close", () => dialog.close());
  const head = h("div", { class: "dialog-head" }, h("h2", { dir: "auto" }, title), close);
  const dialog = h("dialog", { "aria-label": title }, head, h("div", { class: "dialog-body" }, ...content));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} title
 * @param {string} question
 * @param {string} action
 * @returns {Promise<boolean>}
 */
export function confirm(title, question, action) {
  const yes = button(action, () => dialog.close("yes"), { class: "button primary" });
  const dialog = showDialog(title, h("p", {}, withCode(question)), h("div", { class: "controls" }, yes));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/**
 * Asks for a name. It gives an empty one if she closes the dialog.
 * @param {string} title
 * @param {{label: string, action: string, value?: string, fault?: (name: string) => string | undefined}} options
 * @returns {Promise<string>}
 */
export function askName(title, { label, action, value = "", fault }) {
  const input = h("input", {
    value,
    required: true,
    maxlength: 200,
    autofocus: true,
    autocapitalize: "off",
    dir: "auto",
  });
  const complaint = h("p", { class: "complaint", role: "alert" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const name = input.value.trim().normalize();
    const found = name ? fault?.(name) : "Type a name.";
    if (found) fill(complaint, withCode(found));
    else dialog.close(name);
  }
  const field = h("label", { class: "control" }, h("span", {}, label), input);
  const form = h("form", { class: "controls", onsubmit }, field, h("button", { class: "button primary" }, action));
  const dialog = showDialog(title, form, complaint);
  input.select();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}

/**
 * @param {string} label
 * @param {[label: string, act: () => unknown, keys?: string][]} items
 */
export function menu(label, items) {
  const summary = h("summary", { class: "button" }, label);
  const close = () => void (element.open = false);
  const buttons = items.map(([name, act, keys]) => {
    const press = () => (close(), summary.focus(), act());
    return button([name, keys && h("kbd", { "aria-hidden": "true" }, keys)], press, { class: "item" });
  });
  const element = h("details", { class: "menu" }, summary, h("div", {}, buttons));
  element.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") (close(), summary.focus());
    if (!step) return;
    event.preventDefault();
    element.open = true;
    buttons.at((buttons.findIndex((each) => each === event.target) + step) % buttons.length)?.focus();
  });
  // Safari does not focus a button that is clicked, so the focus going nowhere must not close the menu.
  element.addEventListener("focusout", ({ relatedTarget: next }) => {
    if (next instanceof Node && !element.contains(next)) close();
  });
  return element;
}

addEventListener("pointerdown", ({ target }) => {
  for (const open of document.querySelectorAll(".menu[open]")) {
    if (target instanceof Node && !open.contains(target)) open.removeAttribute("open");
  }
});

/**
 * @param {import("../../web/src/player/dom.js").Attributes} attributes For the input.
 * @returns {Promise<File[]>}
 */
export function pickFiles(attributes) {
  const input = h("input", { type: "file", multiple: true, hidden: true, ...attributes });
  // Safari forgets an input that is not in the page.
  document.body.append(input);
  input.click();
  return new Promise((resolve) => {
    for (const type of ["change", "cancel"]) {
      input.addEventListener(type, () => (input.remove(), resolve([...(input.files ?? [])])));
    }
  });
}

export const notices = h("div", { class: "notices", role: "alert" });

/**
 * Shows a message until she dismisses it.
 * @param {string} message
 */
export function tell(message) {
  for (const shown of [...notices.children]) if (shown.getAttribute("data-message") === message) shown.remove();
  const dismiss = button("Dismiss", () => notice.remove());
  const notice = h("div", { class: "notice", "data-message": message }, h("p", {}, withCode(message)), dismiss);
  notices.append(notice);
}

/**
 * Does something that she asked for, and tells her if it fails.
 * @param {string} failure Such as "It could not be opened".
 * @param {() => Promise<unknown>} work
 */
export async function attempt(failure, work) {
  document.body.classList.add("working");
  try {
    await work();
  } catch (error) {
    tell(`${failure}: ${error instanceof Error ? error.message : error}.`.replace(/([.?])\.$/, "$1"));
  }
  document.body.classList.remove("working");
}
