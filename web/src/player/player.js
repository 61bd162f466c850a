// The player: it draws a sitting, over any transport. `play --web`, published pages and the studio all mount it.

import { button, fill, h } from "#web/player/dom.js";
import { Game } from "#web/player/game.js";
import { Keeper, storageFailure } from "#web/player/keeper.js";
import { languageField, preferredLanguage } from "#web/player/languages.js";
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
import { language, say, setWording } from "#web/player/wording.js";
import { messageOf } from "#web/player/words.js";

/** @import { Cover, Reading } from "../../types/sitting.js" */
/** @import { Opening } from "./title.js" */
/** @import { Transport } from "./transport.js" */
/** @typedef {keyof typeof PAGES} PageName */

const PAGES = { story: "notebook.story", notebook: "page.notebook", storybook: "page.storybook", saves: "page.saves" };

/**
 * @typedef {object} PlayerOptions
 * @property {Opening} [opening]
 * @property {string} [catalogue] The address of a list of stories to go back to.
 * @property {boolean} [isLanguageChosen] Whether the transport's language was asked for, and so comes before her own.
 * @property {boolean} [embedded] As part of another page: no title page, `main` landmark, saves or choice of language.
 * @property {() => void} [onSettled] Called each time the story has come to a prompt.
 */

/**
 * Says that there is no story to show.
 * @param {Element} parent
 * @param {unknown} error
 */
export function showFailure(parent, error) {
  const column = h("div", { class: "column" }, h("h1", {}, say("page.cannot_open")), h("p", {}, messageOf(error)));
  fill(parent, h("div", { class: "dramaturg" }, h("main", { class: "title-page" }, column)));
}

/** Its words are set when it is made, so another takes its place when the language changes. */
class Player {
  element = h("div", { class: "dramaturg" });
  #notice = createNotice("status");
  /** About her saves. Unlike a notice, it stays while she plays. */
  #warning = createNotice("alert");
  #warned = "";
  #speech = h("div", { class: "unseen", "aria-live": "polite" });
  #undo = button(say("page.undo"), () => this.#game.reply({ op: "undo" }), { class: "tab undo" });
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
  #languageField;
  #lifetime = new AbortController();

  /**
   * @param {Transport} transport
   * @param {Cover} cover
   * @param {Keeper | undefined} keeper
   * @param {PlayerOptions & {pickLanguage: (tag: string) => Promise<void>}} options
   */
  constructor(transport, { title, languages }, keeper, { embedded, catalogue, onSettled, pickLanguage }) {
    this.#languageField = () =>
      languageField(embedded ? [] : languages, (tag) => pickLanguage(tag).catch((error) => this.#report(error)));
    const host = {
      languageField: this.#languageField,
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
      names.map((name) => [name, button(say(PAGES[name]), () => this.#turnTo(name), { class: "tab" })]),
    );
    this.#book = [
      h(
        embedded ? "div" : "header",
        { class: "running-head" },
        catalogueLink(catalogue),
        h(embedded ? "p" : "h1", { class: "running-title" }, title),
        h("nav", { "aria-label": say("page.book") }, [...this.#tabs.values()], this.#undo),
        this.#languageField(),
      ),
      h(embedded ? "div" : "main", { class: "pages" }, this.#story.element, this.#leaf),
    ];
    screenPresses(this.element);
    // On the window, since the focus may be on nothing at all.
    const { signal } = this.#lifetime;
    addEventListener("keydown", (event) => this.#pressKey(event), { signal });
    const isAtRisk = () => keeper && (keeper.isAtRisk || game.isBusy);
    addEventListener("beforeunload", (event) => isAtRisk() && event.preventDefault(), { signal });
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
      languageField: this.#languageField(),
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

  /** Resolves once the story has come to a prompt. */
  settled() {
    return this.#game.settled();
  }

  /**
   * Takes another's place, at the page that she had open and with the focus on the same choice of language.
   * @param {Player} old
   * @param {() => Promise<void>} showTitlePage
   */
  async replace(old, showTitlePage) {
    const focused = old.#languageChoosers().findIndex((each) => each.matches(":focus"));
    this.#openAt = old.#openAt;
    old.#lifetime.abort();
    old.element.replaceWith(this.element);
    await (old.#game.reading ? this.refresh() : showTitlePage());
    this.#languageChoosers()[focused]?.focus();
  }

  #languageChoosers() {
    return [...this.element.querySelectorAll("select")].filter((select) => select.closest(".language"));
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
    if (warning) this.#warning.show(warning, button(say("page.export"), exportStory));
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
    this.#leaf.setAttribute("aria-label", say(PAGES[name]));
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
    const actions = error instanceof OutOfReach ? [button(say("page.reload"), () => location.reload())] : [];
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
  const { embedded, isLanguageChosen = false } = options;
  let cover = await transport.call({ op: "cover" });
  const preferred = embedded ? undefined : preferredLanguage(cover.languages, isLanguageChosen);
  if (preferred) cover = await transport.call({ op: "language", language: preferred });
  const keeper = embedded ? undefined : new Keeper(transport, await openShelf(cover.id));

  function create() {
    setWording(cover.wording);
    if (!embedded) document.title = cover.title;
    return new Player(transport, cover, keeper, { ...options, pickLanguage });
  }

  /** One change at a time, since each replaces the player that the last one made. */
  let changes = Promise.resolve();

  /** @param {() => Promise<Cover>} ask */
  function follow(ask) {
    const change = changes.then(async () => {
      const old = player;
      cover = await ask();
      if (cover.wording.language === language()) return;
      await old.settled();
      player = create();
      await player.replace(old, () => player.showTitlePage(cover, options));
    });
    changes = change.catch(() => {});
    return change;
  }

  /** @param {string} tag */
  async function pickLanguage(tag) {
    await follow(() => transport.call({ op: "language", language: tag }));
  }

  let player = create();
  parent.append(player.element);
  await (embedded ? player.refresh() : player.showTitlePage(cover, options));
  return { refresh: () => follow(() => transport.call({ op: "cover" })).then(() => player.refresh()) };
}
