// The guide's pane: the manual, with its search, and the tutorial as one of its pages.

import { button, fill, h } from "../../../web/src/player/dom.js";
import { counted } from "../../../web/src/studio/parts.js";
import { attempt } from "../controls.js";
import { fromRecipe } from "../projects/opening.js";
import { recall, remember } from "../projects/remembered.js";
import { indexOf } from "./manual.js";
import { TUTORIAL, addTutorialButtons } from "./tutorial.js";

/** @import { Manual, Section } from "./manual.js" */
/** @import { Workbench } from "../workbench.js" */

const MOST_RESULTS = 30;

/**
 * The only HTML that the playground parses. It was made from docs/ when the site was built.
 * @param {Section} section
 */
function rendered({ anchor, html }) {
  return Object.assign(h("section", { "data-anchor": anchor, tabindex: -1 }), { innerHTML: html });
}

export class Guide {
  /** @type {HTMLSelectElement} */
  #pages = h("select", { "aria-label": "Page of the manual", onchange: () => this.#show(this.#pages.value) });
  #query = h("input", { type: "search", "aria-label": "Search the manual", placeholder: "Search the manual" });
  #article = h("article", { class: "prose", tabindex: 0 });
  #results = h("div", { class: "prose", hidden: true });
  #count = h("p", { class: "unseen", role: "status" });
  /** @type {ReturnType<typeof indexOf> | undefined} */
  #index;
  #manual;
  #workbench;

  /**
   * @param {Manual} manual
   * @param {Workbench} workbench
   */
  constructor(manual, workbench) {
    this.#manual = manual;
    this.#workbench = workbench;
    this.#pages.append(...manual.pages.map(({ name, title }) => h("option", { value: name }, title)));
    this.#query.addEventListener("input", () => this.#search());
    const bar = h("div", { class: "bar" }, this.#pages, this.#query, this.#count);
    this.element = h("div", { class: "column" }, bar, this.#results, this.#article);
    this.element.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest('a[href^="#manual="]');
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.turnTo(link.getAttribute("href")?.slice("#manual=".length) ?? "");
    });
    this.#show(recall("page") ?? TUTORIAL);
  }

  /** @param {string} place `PAGE` or `PAGE/ANCHOR`. */
  turnTo(place) {
    const [name = "", anchor] = place.split("/");
    this.#workbench.panes.show("Guide");
    this.#show(name);
    const sections = [...this.#article.querySelectorAll("section")];
    const section = sections.find(({ dataset }) => encodeURI(dataset.anchor ?? "") === anchor) ?? sections[0];
    section?.scrollIntoView();
    section?.focus({ preventScroll: true });
  }

  /** @param {string} name */
  #show(name) {
    const { pages, recipes } = this.#manual;
    const page = pages.find((each) => each.name === name) ?? pages[0];
    if (!page) return;
    remember("page", page.name);
    [this.#pages.value, this.#query.value, this.#article.ariaLabel] = [page.name, "", page.title];
    this.#search();
    fill(this.#article, page.sections.map(rendered)).scrollTo(0, 0);
    if (page.name === TUTORIAL) addTutorialButtons(this.#article, this.#manual, this.#workbench);
    for (const recipe of page.name === "cookbook" ? recipes : []) {
      const open = () => attempt("That could not be opened", () => this.#workbench.open(fromRecipe(recipe)));
      const heading = this.#article.querySelector(`[data-anchor="${CSS.escape(recipe.anchor)}"] > :first-child`);
      heading?.after(h("p", {}, button("Open as a project", open)));
    }
  }

  #search() {
    const query = this.#query.value.trim();
    [this.#article.hidden, this.#results.hidden] = [!!query, !query];
    if (!query) return void (this.#count.textContent = "");
    this.#index ??= indexOf(this.#manual);
    const found = this.#index.search(query).slice(0, MOST_RESULTS);
    const rows = found.map(({ id, page, heading, text, terms }) => {
      const start = Math.max(0, text.lastIndexOf(" ", text.toLowerCase().indexOf(terms[0]) - 40));
      const excerpt = `${start > 0 ? "…" : ""}${text.slice(start, start + 160)} …`;
      const link = h("a", { href: `#manual=${id}` }, heading === page ? page : `${page}: ${heading}`);
      return h("li", {}, link, h("p", { class: "quiet" }, excerpt));
    });
    this.#count.textContent = counted(rows.length, "result");
    fill(
      this.#results,
      rows.length > 0 ? h("ul", { class: "found" }, rows) : h("p", {}, "The manual has nothing on that."),
    );
  }
}
