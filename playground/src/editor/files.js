// Adding, renaming and deleting a project's files.

import { askName, attempt, confirm, pickFiles } from "../controls.js";
import { decoded, isText, pathFault, pictureType } from "../projects/contents.js";
import { readPicked } from "../projects/opening.js";
import { Refusal } from "../toolchain.js";

/** @import { Content, Project } from "../projects/project.js" */

/**
 * @param {Project} project
 * @param {() => string} shown The path of the file in the editor.
 * @param {(path: string) => void} show
 * @returns {[string, () => unknown][]}
 */
export function fileCommands(project, shown, show) {
  const withExtension = (/** @type {string} */ name) => (isText(name) ? name : `${name}.drama`);

  async function create() {
    const fault = (/** @type {string} */ name) => pathFault(withExtension(name), project.files.keys());
    const name = await askName("New file", { label: "Name", action: "Create", fault });
    if (!name) return;
    project.edit([[withExtension(name), ""]]);
    show(withExtension(name));
  }

  async function add() {
    const picked = await readPicked(await pickFiles({}));
    const placed = picked.map(decoded).map(([name, content]) => {
      const path = pictureType(name) ? `art/${name}` : /\.po$/i.test(name) ? `locale/${name}` : name;
      const fault = !project.files.has(path) && pathFault(path, project.files.keys());
      if (fault) throw new Refusal(`\`${name}\` needs another name. ${fault}`);
      return /** @type {[string, Content]} */ ([path, content]);
    });
    if (!placed[0]) return;
    const replaced = placed.find(([path]) => project.files.has(path));
    project.edit(placed, replaced && `Before replacing ${replaced[0]}`);
    show(placed[0][0]);
  }

  async function rename() {
    const old = shown();
    const others = () => [...project.files.keys()].filter((path) => path !== old);
    const fault = (/** @type {string} */ path) => pathFault(path, others());
    const path =
      project.files.has(old) && (await askName("Rename file", { label: "Name", action: "Rename", value: old, fault }));
    const file = project.files.get(old);
    if (!path || !file || path === old) return;
    const { content } = file;
    project.edit([[old, null], typeof content === "string" ? [path, content] : decoded([path, content])]);
    show(path);
  }

  async function remove() {
    const path = shown();
    const question = `Delete \`${path}\`? You can get it back from Versions.`;
    if (!project.files.has(path) || !(await confirm("Delete file", question, "Delete"))) return;
    project.edit([[path, null]], `Before deleting ${path}`);
  }

  return [
    ["New file", create],
    ["Add pictures or files", () => attempt("Nothing was added", add)],
    ["Rename file", rename],
    ["Delete file", remove],
  ];
}
