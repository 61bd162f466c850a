// What the page says for itself: a line that takes room of its own, so that it covers nothing, and a question.

import { block, button, fill, h } from "#web/player/dom.js";
import { release } from "#web/player/presses.js";
import { say } from "#web/player/wording.js";

/** @param {"status" | "alert"} role */
export function createNotice(role) {
  const element = h("div", { class: "notice", role });
  const clear = () => fill(element);
  /**
   * @param {string} text
   * @param {HTMLElement[]} actions
   */
  const show = (text, ...actions) =>
    fill(element, block("p", {}, text), h("div", { class: "actions" }, actions, button(say("page.dismiss"), clear)));
  return { element, show, clear };
}

/**
 * Asks for a yes or a no. No has the focus, so that a key pressed twice loses nothing.
 * @param {Element} parent
 * @param {string} question
 * @returns {Promise<boolean>}
 */
export function ask(parent, question) {
  return new Promise((resolve) => {
    const answers = h(
      "div",
      { class: "actions" },
      button(say("prompt.no"), () => dialog.close(), { autofocus: true }),
      button(say("prompt.yes"), () => dialog.close("yes"), { class: "button primary" }),
    );
    /** @type {HTMLDialogElement} */
    const dialog = h("dialog", { "aria-label": question }, block("p", {}, question), answers);
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
    parent.append(dialog);
    dialog.showModal();
    release(answers);
  });
}
