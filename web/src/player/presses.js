// Keeps one press from counting twice. Controls take no press while the last is being answered, nor for a moment
// after they appear, when a press can only have been meant for what was there before.

/** In milliseconds: longer than a bounced tap, and shorter than it takes to read a choice and reach for it. */
const SETTLING = 350;

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/**
 * Shuts the controls inside an element, until `release`.
 * @param {Element} element
 */
export function hold(element) {
  clearTimeout(timers.get(element));
  element.setAttribute("aria-disabled", "true");
}

/**
 * Opens the controls inside an element, a moment from now.
 * @param {Element} element
 */
export function release(element) {
  hold(element);
  const timer = setTimeout(() => element.removeAttribute("aria-disabled"), SETTLING);
  timers.set(element, timer);
}

/** @param {EventTarget | null} target */
export function isHeld(target) {
  return target instanceof Element && target.closest('[aria-disabled="true"]') !== null;
}

/**
 * Drops each press on a held control, the second click of a double click, and the repeats of a held Enter.
 * @param {HTMLElement} root
 */
export function screenPresses(root) {
  /** @type {(event: Event, isRepeat: boolean) => void} */
  const screen = (event, isRepeat) => {
    const isControl = event.target instanceof Element && event.target.closest("button, a, input[type=text]");
    if (!isControl || !(isRepeat || isHeld(event.target))) return;
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("click", (event) => screen(event, event.detail === 2), { capture: true });
  root.addEventListener("keydown", (event) => event.key === "Enter" && screen(event, event.repeat), { capture: true });
}
