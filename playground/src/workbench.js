// The page around the open project: its header, its panes, and how far it is saved.

import { button, fill, h } from "../../web/src/player/dom.js";
import { askName, attempt, confirm, notices, showDialog, tell } from "./controls.js";
import { Editor } from "./editor/editor.js";
import { createPanes } from "./panes.js";
import { Autosave } from "./projects/autosave.js";
import { showProjects } from "./projects/catalogue.js";
import { remember } from "./projects/remembered.js";
import { downloadZip, linkTo, publish } from "./projects/sharing.js";
import { showVersions } from "./projects/versions.js";
import { StudioHost } from "./studio/host.js";

/** @import { Project } from "./projects/project.js" */
/** @import { Manual } from "./guide/manual.js" */
/** @typedef {{project: Project, autosave: Autosave, editor: Editor, studio: StudioHost}} Open */

export class Workbench {
  /** @type {Open | undefined} */
  current;
  slots = { Guide: h("div"), Editor: h("div"), Studio: h("div") };
  panes = createPanes(this.slots);
  #name = button("", () => this.#rename(), { class: "name", title: "Rename this project", dir: "auto" });
  #state = h("span", { class: "quiet state" });
  #keep = button("Keep", () => this.current?.autosave.keep());
  #warning = h("div", { role: "alert" });

  /** @param {Manual} manual */
  constructor(manual) {
    /** @type {(label: string, failure: string, act: (project: Project) => Promise<unknown>) => HTMLElement} */
    const action = (label, failure, act) =>
      button(label, () => attempt(failure, async () => this.current && act(this.current.project)));
    const header = h(
      "header",
      {},
      button("Projects", () => showProjects(this, manual)),
      h("div", { class: "masthead" }, h("h1", {}, this.#name), this.#state, this.#keep),
      this.panes.toggles,
      h(
        "div",
        { class: "actions" },
        action("Versions", "The versions cannot be read", showVersions),
        action("Download", "The zip could not be made", downloadZip),
        action("Share a link", "This project cannot be shared as a link", shareLink),
        action("Publish", "This project cannot be published", publishPage),
      ),
    );
    fill(document.body, header, this.#warning, notices, this.panes.element);
  }

  /**
   * Gives whether it did, since she may prefer to stay with work that is not saved.
   * @param {Project} project
   */
  async open(project) {
    await this.current?.autosave.settled();
    if (this.current?.autosave.isBehind) {
      const question = `The last changes to “${this.current.project.name}” are not saved. To keep them, close this and press Download.`;
      if (!(await confirm("Lose your changes?", question, "Lose them"))) return false;
    }
    if (this.current)
      for (const part of [this.current.autosave, this.current.editor, this.current.studio]) part.close();
    notices.replaceChildren();
    const [autosave, editor] = [new Autosave(project, tell), new Editor(project)];
    const studio = new StudioHost(project, (place) => {
      this.panes.show("Editor", "Studio");
      editor.reveal(place);
    });
    this.current = { project, autosave, editor, studio };
    fill(this.slots.Editor, editor.element);
    fill(this.slots.Studio, studio.element);
    autosave.addEventListener("change", () => this.#showState());
    this.#showState();
    return true;
  }

  /**
   * Opens a project that she has made or brought, and stores it at once.
   * @param {Project} project
   */
  async adopt(project) {
    if (await this.open(project)) await this.current?.autosave.keep();
  }

  async #rename() {
    const project = this.current?.project;
    const name = await askName("Rename project", { label: "Name", action: "Rename", value: project?.name });
    if (name) project?.rename(name);
  }

  #showState() {
    if (!this.current) return;
    const { project, autosave } = this.current;
    const isUnkept = project.revision === 0 && !autosave.isBehind;
    const state = autosave.failure ? "Not saved" : autosave.isBehind ? "Saving …" : "Saved in this browser";
    this.#state.textContent = isUnkept ? "Not among your projects" : state;
    this.#keep.hidden = !isUnkept;
    this.#name.textContent = project.name;
    document.title = `${project.name} · Dramaturg playground`;

    // Until a link's world is kept, the address stays that link.
    const hash = project.revision > 0 ? `#project=${project.id}` : (project.link ?? "");
    if (location.hash !== hash) history.replaceState(null, "", hash || location.pathname + location.search);
    if (project.revision > 0) remember("last", project.id);

    const words = autosave.failure && `Your changes are not being saved, because ${autosave.failure}.`;
    if (words === (this.#warning.querySelector("b")?.textContent ?? "")) return;
    const advice = h("p", {}, h("b", {}, words), " Press Download to keep them, or delete a project to make room.");
    const retry = button("Try again", () => autosave.keep());
    fill(this.#warning, words && h("div", { class: "notice error" }, advice, retry));
  }
}

/** @param {Project} project */
async function publishPage(project) {
  const leftOut = (await publish(project)).map((path) => `\`${path}\``).join(", ");
  if (leftOut) tell(`The page lacks these files, which are missing or of no use to a browser: ${leftOut}.`);
}

/** @param {Project} project */
async function shareLink(project) {
  const value = await linkTo(project);
  /** @type {HTMLInputElement} */
  const input = h("input", { value, readonly: true, autofocus: true, onfocus: () => input.select() });
  const outcome = h("span", { role: "status" });
  async function copy() {
    try {
      await navigator.clipboard.writeText(value);
      outcome.textContent = "Copied.";
    } catch {
      input.focus();
      outcome.textContent = "The browser did not allow that. Copy the selected link yourself.";
    }
  }
  const field = h("label", { class: "control" }, h("span", {}, "Link"), input);
  showDialog(
    "Share a link",
    h("p", {}, "The link holds the whole project as it is now, with its source. Whoever opens it gets a copy."),
    h("div", { class: "controls" }, field, button("Copy", copy, { class: "button primary" })),
    outcome,
  );
}
