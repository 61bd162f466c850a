// The keys of the story's page: a number picks a choice, the arrows move among them, and Backspace steps back.

import { isHeld, release } from "#web/player/presses.js";
import { say, withPlainDigits } from "#web/player/wording.js";

/**
 * @param {HTMLElement} asking Holds the reply.
 * @param {HTMLElement} hint Says what a half-typed number is waiting for.
 */
export function createKeys(asking, hint) {
  /** The number so far, while another digit could make it another choice's. */
  let typed = 0;

  function forget() {
    typed = 0;
    hint.textContent = "";
  }
  asking.addEventListener("focusout", forget);

  /**
   * No clock ends a number, so a slow hand picks what a quick one does.
   * @param {number} number
   * @param {HTMLButtonElement[]} choices
   */
  function typeNumber(number, choices) {
    const choice = choices[number - 1];
    forget();
    if (!choice) {
      // Or Enter would pick the choice that the first digit stood for.
      asking.querySelector("h3")?.focus({ preventScroll: true });
      hint.textContent = say("page.no_such_choice", { number });
    } else if (number * 10 > choices.length) choice.click();
    else {
      choice.focus();
      typed = number;
      hint.textContent = say("page.type_more", { number });
    }
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const key = withPlainDigits(event.key);
    const isCommand = !(event.target instanceof HTMLInputElement) && !event.repeat && !isHeld(asking);
    const choices = [...asking.querySelectorAll("button")].filter((each) => each.matches(".choice"));
    const at = choices.findIndex((choice) => choice === event.target);
    const back = asking.querySelector("button.back");
    const isDigit = /^\d$/.test(key) && !(event.target instanceof HTMLInputElement) && choices.length > 0;
    if (isDigit && isCommand) typeNumber(typed * 10 + Number(key), choices);
    // A number whose first digit came too soon is dropped whole, or the 2 of 12 would pick the second choice.
    else if (isDigit && isHeld(asking) && choices.length > 9 && !asking.closest("[aria-busy]")) release(asking);
    else if (key === "Backspace" && typed > 0) asking.querySelector("h3")?.focus({ preventScroll: true });
    else if (key === "Backspace" && isCommand && back instanceof HTMLElement) back.click();
    else if (key === "ArrowDown" && choices.length > 0) choices[(at + 1) % choices.length]?.focus();
    else if (key === "ArrowUp" && choices.length > 0) choices.at(Math.max(at, 0) - 1)?.focus();
    else return;
    event.preventDefault();
  }
  return { press, forget };
}
