// The player: it draws a sitting, over any transport. `play --web`, published pages and the studio all mount it.

import { button, fill, h } from "#web/player/dom.js";
import { BOOK, FAILURES, SAVES } from "#web/player/english.js";
import { Game } from "#web/player/game.js";
import { Keeper, storageFailure } from "#web/player/keeper.js";
import { createNotebook } from "#web/player/notebook.js";
import { ask, createNotice } from "#web/player/notices.js";
import { hold, release, screenPresses } from "#web/player/presses.js";
import { createSaves } from "#web/player/saves.js";
import { randomSeed } from "#web/player/seeds.js";
import { openShelf } from "#web/player/shelf.js";
import { createStory } from "#web/player/story.js";
import { createStorybook } from "#web/player/storybook.js";
import { catalogueLink, titlePage } from "#web/player/title.js";
import { OutOfReach } from "#web/player/transport.js";
import { messageOf } from "#web/player/words.js";

/** @import { Cover, Reading } from "../../types/sitting.js" */
/** @import { Opening } from "./title.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {keyof typeof BOOK.pages} PageName */

/**
 * @typedef {object} PlayerOptions
 * @property {Opening} [opening]
 * @property {string} [catalogue] The address of a list of stories to go back to.
 * @property {boolean} [embedded] As part of another page: no title page, `main` landmark or saves.
 * @property {() => void} [onSettled] Called each time the story has come to a prompt.
 */

/**
 * Says that there is no story to show.
 * @param {Element} parent
 * @param {unknown} error
 */
export function showFailure(parent, error) {
  const column = h("div", { class: "column" }, h("h1", {}, FAILURES.heading), h("p", {}, messageOf(error)));
  fill(parent, h("div", { class: "dramaturg" }, h("main", { class: "title-page" }, column)));
}

class Player {
  element = h("div", { class: "dramaturg" });
  #notice = createNotice("status");
  /** About her saves. Unlike a notice, it stays while she plays. */
  #warning = createNotice("alert");
  #warned = "";
  #speech = h("div", { class: "unseen", "aria-live": "polite" });
  #undo = button(BOOK.undo, () => this.#game.reply({ op: "undo" }), { class: "tab undo" });
  #leaf = h("div", { class: "leaf", role: "region", tabindex: 0, hidden: true });
  /** How many refreshes are under way. */
  #refreshes = 0;
  /** @type {PageName} */
  #openAt = "story";
  /** @type {number | undefined} */
  #revision;
  #game;
  #keeper;
  #story;
  #leaves;
  #tabs;
  #book;

  /**
   * @param {Transport} transport
   * @param {Cover} cover
   * @param {Keeper | undefined} keeper
   * @param {PlayerOptions} options
   */
  constructor(transport, { title }, keeper, { embedded, catalogue, onSettled }) {
    const host = {
      /** @param {unknown} error */
      report: (error) => this.#report(error),
      /** @param {string} question */
      ask: (question) => ask(this.element, question),
    };
    this.#keeper = keeper;
    const game = (this.#game = new Game(transport, {
      ...host,
      busy: (isBusy) => {
        if (isBusy) this.#notice.clear();
        this.#story.setBusy(isBusy);
      },
      keep: async () => keeper?.autosave(),
      draw: (reading) => {
        this.#draw(reading);
        onSettled?.();
      },
    }));
    this.#story = createStory(game, {
      restart: () => game.restart(randomSeed()),
      showStorybook: () => this.#turnTo("storybook"),
      announce: (text) => fill(this.#speech, text),
      lookUp: (person) => {
        this.#show("notebook");
        this.#leaves.notebook.lookUp(person);
      },
    });
    this.#leaves = {
      notebook: createNotebook(game, host.report),
      storybook: createStorybook(game, title, host.report),
      saves: keeper && createSaves(game, keeper, { ...host, title, notify: this.#notice.show }),
    };
    /** @type {PageName[]} */
    const names = ["story", "notebook", "storybook"];
    if (keeper) names.push("saves");
    this.#tabs = new Map(
      names.map((name) => [name, button(BOOK.pages[name], () => this.#turnTo(name), { class: "tab" })]),
    );
    this.#book = [
      h(
        embedded ? "div" : "header",
        { class: "running-head" },
        catalogueLink(catalogue),
        h(embedded ? "p" : "h1", { class: "running-title", dir: "auto" }, title),
        h("nav", { "aria-label": BOOK.label }, [...this.#tabs.values()], this.#undo),
      ),
      h(embedded ? "div" : "main", { class: "pages" }, this.#story.element, this.#leaf),
    ];
    screenPresses(this.element);
    // On the window, since the focus may be on nothing at all.
    addEventListener("keydown", (event) => this.#pressKey(event));
    addEventListener("beforeunload", (event) => keeper && (keeper.isAtRisk || game.isBusy) && event.preventDefault());
  }

  /**
   * @param {Cover} cover
   * @param {PlayerOptions} options
   */
  async showTitlePage(cover, { opening = "new", catalogue }) {
    const listing = await this.#keeper?.listing().catch((error) => this.#report(error));
    const resume = listing?.resume;
    /** @param {() => unknown} work */
    const wayIn = (work) => async () => {
      hold(page);
      await (async () => work())().catch((error) => this.#report(error));
      release(page);
    };
    const page = titlePage(cover, this.#game.pictureOf(cover), {
      opening,
      catalogue,
      begin: wayIn(() => this.#game.open()),
      resume: !!resume && wayIn(() => this.#leaves.saves?.load(resume)),
      showSaves: !!listing?.saves.length && wayIn(() => this.#game.open().then(() => this.#turnTo("saves"))),
    });
    this.#lay([page]);
  }

  /** Reads the story afresh, after something other than the player has changed it. The focus stays where it is. */
  async refresh() {
    this.#refreshes++;
    await this.#game.open();
    this.#refreshes--;
  }

  /** @param {HTMLElement[]} parts */
  #lay(parts) {
    fill(this.element, parts, this.#warning.element, this.#notice.element, this.#speech);
  }

  /** @param {Reading} reading */
  #draw(reading) {
    if (!this.element.contains(this.#leaf)) this.#lay(this.#book);
    this.#undo.classList.toggle("idle", !reading.can_undo);
    (reading.can_undo ? release : hold)(this.#undo);
    this.#warn();
    // Undoing, loading and beginning again turn to the story. If it has only gone on, she is left where she is.
    const isHers = this.#refreshes === 0;
    const isAnother = this.#revision !== reading.revision;
    this.#revision = reading.revision;
    this.#show(isAnother && isHers ? "story" : this.#openAt);
    this.#story.render(reading, isHers);
  }

  /** Once she has dismissed a warning it stays away, unless it is of a write that has failed. */
  #warn() {
    const { warning = "", failure } = this.#keeper ?? {};
    if (warning === this.#warned && (!failure || this.#warning.element.hasChildNodes())) return;
    this.#warned = warning;
    const exportStory = () => this.#leaves.saves?.exportStory().catch((error) => this.#report(error));
    if (warning) this.#warning.show(warning, button(SAVES.export, exportStory));
    else this.#warning.clear();
  }

  /** @param {PageName} name */
  #show(name) {
    this.#openAt = name;
    for (const [each, tab] of this.#tabs) tab.setAttribute("aria-current", each === name ? "page" : "false");
    // Hidden by `inert` and style, which unlike `hidden` keep its scroll position.
    this.#story.element.inert = name !== "story";
    const leaf = name === "story" ? undefined : this.#leaves[name];
    this.#leaf.hidden = !leaf;
    this.#leaf.setAttribute("aria-label", BOOK.pages[name]);
    fill(this.#leaf, leaf?.element).scrollTo(0, 0);
    leaf?.render();
  }

  /** @param {PageName} name */
  #turnTo(name) {
    this.#notice.clear();
    this.#show(name);
    if (name === "story") this.#story.resume();
    else this.#leaf.querySelector("h2")?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    if (!this.#game.reading || this.element.querySelector("dialog")) return;
    if (this.#openAt === "story") this.#story.pressKey(event);
    else if (event.key === "Escape") this.#turnTo("story");
  }

  /** @param {unknown} error */
  #report(error) {
    const actions = error instanceof OutOfReach ? [button(BOOK.reload, () => location.reload())] : [];
    this.#notice.show(error instanceof DOMException ? storageFailure(error) : messageOf(error), ...actions);
  }
}

/**
 * Puts a player into `parent`, which gives it its size. It needs `page.css`, and takes the window's keys.
 * @param {Element} parent
 * @param {Transport} transport
 * @param {PlayerOptions} options
 * @returns {Promise<{refresh: () => Promise<void>}>}
 */
export async function mountPlayer(parent, transport, options = {}) {
  const cover = await transport.call({ op: "cover" });
  const keeper = options.embedded ? undefined : new Keeper(transport, await openShelf(cover.id));
  const player = new Player(transport, cover, keeper, options);
  parent.append(player.element);
  await (options.embedded ? player.refresh() : player.showTitlePage(cover, options));
  return player;
}
