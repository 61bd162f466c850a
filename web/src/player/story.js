// The page on which the story is read and answered.

import { button, fill, h } from "#web/player/dom.js";
import { passagesBetween } from "#web/player/prose.js";
import { replyFor } from "#web/player/reply.js";
import { createStage } from "#web/player/stage.js";
import { duration } from "#web/player/words.js";

/** @import { Game } from "./game.js" */
/** @import { WaysOn } from "./reply.js" */
/** @import { Card } from "./types.js" */

/** How many passages stay on the page above the fresh ones. The storybook has the rest. */
const PASSAGES_KEPT = 60;

/**
 * A number picks a choice, the arrows move among them, and Backspace steps back.
 * @param {KeyboardEvent} event
 * @param {HTMLElement} page
 */
function pressKey(event, page) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const isTyping = event.target instanceof HTMLInputElement;
  const choices = [...page.querySelectorAll("button")].filter((each) => each.matches(".choice"));
  const at = choices.findIndex((choice) => choice === event.target);
  const back = page.querySelector("button.back");
  if (/^[1-9]$/.test(event.key) && !isTyping && !event.repeat) choices[Number(event.key) - 1]?.click();
  else if (event.key === "Backspace" && !isTyping && back instanceof HTMLElement) back.click();
  else if (event.key === "ArrowDown" && (at >= 0 || isTyping)) choices[(at + 1) % choices.length]?.focus();
  else if (event.key === "ArrowUp" && at >= 0) choices.at(at - 1)?.focus();
  else return;
  event.preventDefault();
}

/**
 * @param {Game} game
 * @param {WaysOn & {lookUp: (actor: Card) => void, announce: (text: string) => void}} player
 */
export function createStory(game, player) {
  const stage = createStage(game, player.lookUp);
  const earlier = button("Earlier pages", player.showStorybook, { class: "button earlier", hidden: true });
  const prose = h("div", { class: "prose" });
  const asking = h("div", { class: "asking" });
  const waiting = h("p", { class: "waiting", "aria-hidden": "true" }, "Time passes …");
  const column = h(
    "div",
    { class: "column" },
    h("h2", { class: "unseen" }, "The story"),
    earlier,
    prose,
    asking,
    waiting,
  );
  const page = h("section", { class: "page", "aria-label": "The story", tabindex: 0 }, column);
  const element = h("div", { class: "spread" }, stage.element, page);
  element.addEventListener("keydown", (event) => pressKey(event, page));

  /** The passages from `first` up to `end` are on the page. */
  let [revision, first, end] = [-1, 0, 0];

  function setPassages() {
    const keepFrom = Math.max(0, game.fresh - PASSAGES_KEPT);
    if (revision !== game.revision) {
      prose.replaceChildren();
      [revision, first, end] = [game.revision, keepFrom, keepFrom];
    }
    prose.append(...passagesBetween(game, end, game.passages.length));
    end = game.passages.length;
    for (; first < keepFrom; first++) prose.firstElementChild?.remove();
    earlier.hidden = first === 0;
    [...prose.children].forEach((passage, at) => passage.classList.toggle("fresh", first + at >= game.fresh));
  }

  /**
   * Puts the reader at the first new words. A screen reader says those, and is then told the rest.
   * @param {boolean} moved
   * @param {boolean} takesFocus
   */
  function leadTheEye(moved, takesFocus) {
    const lines = [
      moved ? [...prose.querySelectorAll(".fresh p")] : [],
      [...asking.querySelectorAll(".lull, .sentence, .prompt")],
    ];
    const [start, ...rest] = lines.flat();
    if (!(start instanceof HTMLElement)) return;
    const block = start.closest(".passage, .asking") ?? start;
    const top = block.getBoundingClientRect().top - page.getBoundingClientRect().top + page.scrollTop;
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
    /**
     * @param {boolean} moved Whether the story has moved on, rather than the reply.
     * @param {boolean} takesFocus
     */
    render(moved, takesFocus) {
      stage.render();
      stage.unfold(false);
      setPassages();
      // Between two words the page must not shrink, or the story would jump about under the reader's hand.
      asking.style.minHeight = moved ? "" : `${Math.min(asking.offsetHeight, page.clientHeight * 0.9)}px`;
      const isLull = game.lapse > 0 && game.fresh === game.passages.length;
      const lull = `Nothing happens for ${duration(game.lapse)}.`;
      fill(asking, isLull && h("p", { class: "aside lull" }, lull), replyFor(game, player));
      leadTheEye(moved, takesFocus);
    },
  };
}
