// The player: one component over any transport. `play --web`, published pages and the studio all mount it.

import { BOOKMARK, Bookmark } from "#web/player/bookmark.js";
import { button, fill, h } from "#web/player/dom.js";
import { Game } from "#web/player/game.js";
import { createNotebook } from "#web/player/notebook.js";
import { createSaves } from "#web/player/saves.js";
import { randomSeed } from "#web/player/seeds.js";
import { Shelf } from "#web/player/shelf.js";
import { createStory } from "#web/player/story.js";
import { createStorybook } from "#web/player/storybook.js";
import { titlePage } from "#web/player/title.js";
import { capitalised } from "#web/player/words.js";

/** @import { Slot } from "./shelf.js" */
/** @import { Cover, Opening, Transport } from "./types.js" */
/** @typedef {"Story" | "Notebook" | "Storybook" | "Saves"} PageName */

/**
 * @typedef {object} PlayerOptions
 * @property {Opening} [opening]
 * @property {boolean} [embedded] As part of another page: no title page, `main` landmark, bookmark or saves.
 * @property {(game: Game) => void} [onSettled] Called each time the story has come to a menu, a rest or its end.
 */

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * Says that there is no story to show.
 * @param {Element} parent
 * @param {unknown} error
 */
export function showFailure(parent, error) {
  const column = h(
    "div",
    { class: "column" },
    h("h1", {}, "The story cannot be opened"),
    h("p", {}, capitalised(messageOf(error))),
  );
  fill(parent, h("div", { class: "dramaturg" }, h("main", { class: "title-page" }, column)));
}

class Player {
  element = h("div", { class: "dramaturg" });
  #notice = h("div", { class: "notice", role: "status" });
  #speech = h("div", { class: "unseen", "aria-live": "polite" });
  #undo = button("Undo", () => this.#game.canUndo && this.#game.undo(), { class: "tab undo" });
  #leaf = h("div", { class: "leaf", role: "region", tabindex: 0, hidden: true });
  #takesFocus = true;
  /** @type {PageName} */
  #openAt = "Story";
  #revision = 0;
  #game;
  #bookmark;
  #story;
  #leaves;
  #tabs;
  #book;

  /**
   * @param {Transport} transport
   * @param {Cover} cover
   * @param {Shelf} shelf
   * @param {PlayerOptions} options
   */
  constructor(transport, cover, shelf, { embedded, onSettled }) {
    this.#bookmark = embedded ? undefined : new Bookmark(shelf);
    this.#game = new Game(transport, {
      waiting: () => this.#story.element.setAttribute("aria-busy", "true"),
      settled: (moved) => {
        this.#settle(moved);
        onSettled?.(this.#game);
      },
      refused: (error) => this.#notify(`That will not do: ${messageOf(error)}.`),
      lost: (error) =>
        this.#notify(
          messageOf(error),
          button("Reload", () => location.reload()),
        ),
    });
    this.#story = createStory(this.#game, {
      restart: () => this.#restart(randomSeed()),
      showStorybook: () => this.#turnTo("Storybook"),
      announce: (text) => fill(this.#speech, text),
      lookUp: (actor) => {
        this.#turnTo("Notebook");
        this.#leaves.Notebook.lookUp(actor);
      },
    });
    this.#leaves = {
      Notebook: createNotebook(this.#game),
      Storybook: createStorybook(this.#game, cover.title),
      Saves: createSaves(this.#game, shelf, {
        title: cover.title,
        load: (save) => this.#load(save),
        restart: (seed) => this.#restart(seed),
        notify: (text) => this.#notify(text),
        attempt: (failure, work) => this.#attempt(failure, work),
      }),
    };
    const names = /** @type {const} */ (["Story", "Notebook", "Storybook", "Saves"]).slice(
      0,
      embedded ? -1 : undefined,
    );
    this.#tabs = names.map((name) => button(name, () => this.#turnTo(name), { class: "tab" }));
    const title = h(embedded ? "p" : "h1", { class: "running-title", dir: "auto" }, cover.title);
    this.#book = [
      h(
        embedded ? "div" : "header",
        { class: "running-head" },
        title,
        h("nav", { "aria-label": "Book" }, this.#tabs, this.#undo),
      ),
      h(embedded ? "div" : "main", { class: "pages" }, this.#story.element, this.#leaf),
    ];
    this.#leaf.addEventListener("keydown", ({ key }) => key === "Escape" && this.#turnTo("Story"));
  }

  /**
   * @param {Cover} cover
   * @param {Opening} opening
   * @param {Slot | undefined} bookmark
   */
  showTitlePage(cover, opening, bookmark) {
    const begin = () => this.#game.open(opening === "loaded" ? "recap" : "start");
    const resume = bookmark && (() => this.#load(bookmark.save, bookmark.savedAt));
    fill(this.element, titlePage(cover, this.#game.pictureOf(cover), opening, { begin, resume }), this.#notice);
  }

  /** Reads the story afresh, after something other than the player has changed it. The focus stays where it is. */
  async refresh() {
    this.#takesFocus = false;
    await this.#game.open("recap");
    this.#takesFocus = true;
  }

  /** @param {boolean} moved */
  #settle(moved) {
    if (!this.element.contains(this.#leaf)) fill(this.element, this.#book, this.#notice, this.#speech);
    this.#notify("");
    this.#undo.setAttribute("aria-disabled", String(!this.#game.canUndo));
    // Undoing, loading and beginning again turn to the story. If it has only gone on, she is left where she is.
    const isAnother = this.#revision !== this.#game.revision;
    this.#revision = this.#game.revision;
    this.#show(isAnother && this.#takesFocus ? "Story" : this.#openAt);
    this.#story.render(moved, this.#takesFocus);
    // A story that has failed cannot go on, but the bookmark before it can once the world is mended.
    if (moved && this.#game.isPlayed && this.#game.next.step !== "failed") {
      this.#attempt("Your place was not saved", async () => this.#bookmark?.move(this.#game));
    }
  }

  /** @param {PageName} name */
  #show(name) {
    this.#openAt = name;
    for (const tab of this.#tabs) tab.setAttribute("aria-current", tab.textContent === name ? "page" : "false");
    // Hidden by `inert` and style, which unlike `hidden` keep its scroll position.
    this.#story.element.inert = name !== "Story";
    this.#leaf.hidden = name === "Story";
    if (name === "Story") return fill(this.#leaf);
    this.#leaves[name].render();
    this.#leaf.setAttribute("aria-label", name);
    fill(this.#leaf, this.#leaves[name].element).scrollTo(0, 0);
  }

  /** @param {PageName} name */
  #turnTo(name) {
    this.#show(name);
    fill(this.#notice);
    const start = name === "Story" ? this.#story.element.querySelector(".prompt") : this.#leaf.querySelector("h2");
    if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  }

  /** @param {string} seed */
  async #restart(seed) {
    this.#bookmark?.follow();
    await this.#game.restart(seed);
  }

  /**
   * @param {string} save
   * @param {number} [bookmarkedAt]
   */
  async #load(save, bookmarkedAt) {
    const losses = await this.#game.load(save);
    // One that has lost something to an edit is set aside as it was, in case the edit is undone.
    if (losses) this.#bookmark?.follow(losses.length === 0 ? bookmarkedAt : undefined);
    if (losses?.length) this.#notify(`The world has changed since this was saved: ${losses.join("; ")}.`);
  }

  /**
   * @param {string} failure
   * @param {() => Promise<unknown>} work
   */
  async #attempt(failure, work) {
    await work().catch((error) => this.#notify(`${failure}: ${messageOf(error)}`));
  }

  /**
   * @param {string} text
   * @param {HTMLElement} action
   */
  #notify(text, action = button("Dismiss", () => fill(this.#notice))) {
    if (!this.#game.busy) this.#story.element.removeAttribute("aria-busy");
    fill(this.#notice, text && [h("p", { dir: "auto" }, text), action]);
  }
}

/**
 * Puts a player into `parent`, which gives it its size. It needs `page.css`.
 * @param {Element} parent
 * @param {Transport} transport
 * @param {PlayerOptions} options
 * @returns {Promise<{refresh: () => Promise<void>}>}
 */
export async function mountPlayer(parent, transport, options = {}) {
  /** @type {Cover} */
  const cover = await transport.call({ op: "cover" });
  const shelf = await Shelf.open(cover.id);
  const player = new Player(transport, cover, shelf, options);
  parent.append(player.element);
  if (options.embedded) await player.refresh();
  else player.showTitlePage(cover, options.opening ?? "new", await shelf.find(BOOKMARK));
  return player;
}
