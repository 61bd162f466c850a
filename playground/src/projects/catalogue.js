// The dialog of projects: hers, the ways to start one, and the bundled worlds.

import { button, fill, h } from "../../../web/src/player/dom.js";
import { askName, attempt, confirm, pickFiles, showDialog } from "../controls.js";
import { deleteEverywhere, storageFault } from "./autosave.js";
import { listProjects, loadProject } from "./database.js";
import { fromBundled, fromFiles, fromRecipe, fromStarter } from "./opening.js";
import { when } from "./versions.js";

/** @import { Manual } from "../guide/manual.js" */
/** @import { Workbench } from "../workbench.js" */
/** @import { StoredProject } from "./database.js" */
/** @import { Project } from "./project.js" */

const WHERE =
  "They are kept in this browser only, and go if its data is cleared. Download a zip of whatever you would miss.";

/**
 * @param {Workbench} workbench
 * @param {Manual} manual
 */
export function showProjects(workbench, manual) {
  /** @param {() => Promise<unknown>} open */
  const opening = (open) => () => (dialog.close(), attempt("That could not be opened", open));
  /** @param {() => Promise<Project> | Project} make */
  const example = (make) =>
    opening(async () => (await workbench.open(await make())) && workbench.panes.arrange(["Studio", "Editor"]));

  async function start() {
    const title = await askName("New project", { label: "Title", action: "Create" });
    if (!title) return;
    await workbench.adopt(await fromStarter(title));
    workbench.panes.arrange(["Editor", "Studio"]);
  }

  /** @param {Record<string, boolean>} attributes */
  async function bring(attributes) {
    const picked = await pickFiles(attributes);
    if (picked.length === 0) return;
    await workbench.adopt(await fromFiles(picked));
    workbench.panes.arrange(["Editor", "Studio"]);
  }

  /** @param {StoredProject} stored */
  function row({ id, name, time }) {
    const isOpen = id === workbench.current?.project.id;
    async function open() {
      if (isOpen) return;
      const project = await loadProject(id);
      if (!project) throw new Error("it has been deleted");
      await workbench.open(project);
    }
    async function remove() {
      const question = `Delete “${name}” with all its versions? That cannot be undone.`;
      if (!(await confirm("Delete project", question, "Delete"))) return;
      await deleteEverywhere(id);
      if (isOpen) await workbench.current?.autosave.catchUp();
      await list();
      dialog.querySelector("button")?.focus();
    }
    return h(
      "li",
      {},
      button(name, opening(open), { class: "link", dir: "auto" }),
      h("span", { class: "quiet" }, isOpen ? "open now" : when(time)),
      button("Delete", () => attempt("It could not be deleted", remove), { "aria-label": `Delete ${name}` }),
    );
  }

  const own = h("div");
  async function list() {
    try {
      const rows = (await listProjects()).map(row);
      fill(own, rows.length > 0 ? h("ul", { class: "rows" }, rows) : h("p", {}, "You have none yet."));
    } catch (error) {
      fill(own, h("p", { class: "complaint" }, `They cannot be listed, because ${storageFault(error)}.`));
    }
  }

  /** @type {(title: string, about: string, make: () => Promise<Project> | Project) => HTMLElement} */
  const offer = (title, about, make) =>
    h("li", {}, button(title, example(make), { class: "link" }), h("span", { class: "quiet" }, about));
  const worlds = manual.worlds.map(({ name, title, about }) => offer(title, about, () => fromBundled(name)));
  const recipes = manual.recipes.map((recipe) => offer(recipe.title, "", () => fromRecipe(recipe)));
  const ways = [
    button("New project", opening(start), { class: "button primary" }),
    button(
      "Open a zip or file",
      opening(() => bring({})),
    ),
    button(
      "Open a folder",
      opening(() => bring({ webkitdirectory: true })),
    ),
  ];
  const dialog = showDialog(
    "Projects",
    h("div", { class: "controls" }, ways),
    h("section", {}, h("h3", {}, "Your projects"), own, h("p", { class: "quiet" }, WHERE)),
    h("section", {}, h("h3", {}, "Worlds to play and change"), h("ul", { class: "rows examples" }, worlds)),
    recipes.length > 0 && h("section", {}, h("h3", {}, "From the cookbook"), h("ul", { class: "controls" }, recipes)),
  );
  list();
}
