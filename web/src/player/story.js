// The page on which the story is read and answered.

import { block, button, fill, h } from "#web/player/dom.js";
import { createKeys } from "#web/player/keys.js";
import { hold, release } from "#web/player/presses.js";
import { passageElements } from "#web/player/prose.js";
import { replyFor } from "#web/player/reply.js";
import { createStage } from "#web/player/stage.js";
import { say } from "#web/player/wording.js";

/** @import { Figure, Passage, Reading } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */
/** @import { WaysOn } from "./reply.js" */

/**
 * @param {Game} game
 * @param {WaysOn & {lookUp: (person: Figure) => void, announce: (text: string) => void}} player
 */
export function createStory(game, player) {
  const stage = createStage(game, player.lookUp);
  const earlier = button(say("page.earlier_pages"), player.showStorybook, { class: "button earlier", hidden: true });
  const prose = h("div", { class: "prose" });
  const asking = h("div", { class: "asking" });
  const waiting = h("p", { class: "waiting", "aria-hidden": "true" }, say("time.passes"));
  const hint = h("p", { class: "hint", "aria-live": "polite" });
  const heading = h("h2", { class: "unseen" }, say("page.story"));
  const column = h("div", { class: "column" }, heading, earlier, prose, asking, waiting, hint);
  const page = h("section", { class: "page", "aria-label": say("page.story"), tabindex: 0 }, column);
  const element = h("div", { class: "spread" }, stage.element, page);
  const keys = createKeys(asking, hint);

  /** @type {{passages?: Passage[], first: number}} What `prose` was made from. */
  let drawn = { first: 0 };

  /**
   * Adds the new passages and drops the oldest. The others are left as they are.
   * @param {number} fresh
   */
  function setPassages(fresh) {
    const { passages, first } = game;
    if (drawn.passages !== passages) prose.replaceChildren();
    else for (let gone = drawn.first; gone < first; gone++) prose.firstElementChild?.remove();
    drawn = { passages, first };
    prose.append(...passageElements(game, passages, first, prose.childElementCount));
    earlier.hidden = first === 0;
    [...prose.children].forEach((passage, at) => passage.classList.toggle("fresh", first + at >= fresh));
  }

  /**
   * Puts the reader at the first new words. A screen reader says those, and is then told the rest.
   * @param {boolean} moved
   * @param {boolean} takesFocus
   */
  function leadTheEye(moved, takesFocus) {
    const lines = [
      moved ? [...prose.querySelectorAll(".fresh p")] : [],
      [...asking.querySelectorAll(".note, .lull, .sentence, .prompt")],
    ];
    const [start, ...rest] = lines.flat();
    if (!(start instanceof HTMLElement)) return;
    const holder = start.closest(".passage, .asking") ?? start;
    const top = holder.getBoundingClientRect().top - page.getBoundingClientRect().top + page.scrollTop;
    const margin = page.clientHeight / 12;
    // Between two words the page moves only as far as it must to show the menu.
    const bottom = top + (asking.lastElementChild?.clientHeight ?? 0);
    const least = moved ? Infinity : Math.max(page.scrollTop, bottom + margin - page.clientHeight);
    page.scrollTo({ top: Math.min(top - margin, least) });
    if (!takesFocus) return;
    const input = moved ? null : asking.querySelector("input[type=text]");
    start.tabIndex = -1;
    (input instanceof HTMLElement ? input : start).focus({ preventScroll: true });
    player.announce(rest.map((line) => line.textContent).join("\n"));
  }

  return {
    element,
    /** @param {KeyboardEvent} event */
    pressKey(event) {
      // The stage and a list of options have their own use for the arrows.
      if (event.target !== stage.element && !(event.target instanceof HTMLSelectElement)) keys.press(event);
    },
    /** @param {boolean} isBusy */
    setBusy(isBusy) {
      element.ariaBusy = isBusy ? "true" : null;
      (isBusy ? hold : release)(asking);
    },
    /** She has turned back to this page. */
    resume() {
      if (!game.isBusy) release(asking);
      asking.querySelector("h3")?.focus({ preventScroll: true });
    },
    /**
     * @param {Reading} reading
     * @param {boolean} takesFocus
     */
    render(reading, takesFocus) {
      const { moved, lull, notes } = reading;
      stage.render(reading);
      setPassages(reading.fresh);
      keys.forget();
      // Between two words the page must not shrink, or the story would jump about under the reader's hand.
      asking.style.minHeight = moved ? "" : `${Math.min(asking.offsetHeight, page.clientHeight * 0.9)}px`;
      fill(
        asking,
        notes.map((note) => block("p", { class: "note warning" }, note)),
        lull && h("p", { class: "aside lull" }, lull),
        replyFor(game, reading, player),
      );
      leadTheEye(moved, takesFocus);
    },
  };
}
