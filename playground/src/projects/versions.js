// The dialog of a project's earlier versions.

import { button, h } from "../../../web/src/player/dom.js";
import { attempt, showDialog } from "../controls.js";
import { listVersions, loadVersion } from "./database.js";
import { downloadZip } from "./sharing.js";

/** @import { StoredVersion } from "./database.js" */
/** @import { Project } from "./project.js" */

const HOW =
  "A version is kept every five minutes while you write, and before anything is deleted or replaced. " +
  "Going back keeps the present one too.";

/** @param {number} time */
export const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Project} project */
export async function showVersions(project) {
  /** @param {StoredVersion} version */
  function row(version) {
    const read = () => loadVersion(project.id, version);
    /** @param {() => Promise<unknown>} work */
    const doing = (work) => () => (dialog.close(), attempt("That version cannot be read", work));
    const restore = doing(async () => project.replace(await read(), "Before going back to an earlier version"));
    const save = doing(async () => downloadZip({ name: project.name, files: await read() }));
    const reason = h("span", { class: "quiet" }, version.reason);
    return h("li", {}, when(version.time), reason, button("Download", save), button("Go back", restore));
  }
  const rows = (await listVersions(project.id)).map(row);
  const list = rows.length > 0 ? h("ul", { class: "rows" }, rows) : h("p", {}, "There are none yet.");
  const dialog = showDialog("Versions", h("p", { class: "quiet" }, HOW), list);
}
