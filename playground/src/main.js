// Starts the playground, and opens what its address names.

import { fill, h } from "../../web/src/player/dom.js";
import { attempt, tell } from "./controls.js";
import { Guide } from "./guide/guide.js";
import { TUTORIAL, openTutorial } from "./guide/tutorial.js";
import { fetchOwn } from "./own-files.js";
import { loadProject } from "./projects/database.js";
import { fromLink } from "./projects/opening.js";
import { recall } from "./projects/remembered.js";
import { Workbench } from "./workbench.js";

/** @import { Manual } from "./guide/manual.js" */

/** @type {Manual} */
const manual = await fetchOwn("manual.json").then(
  (response) => response.json(),
  (error) => {
    fill(document.body, h("p", { class: "nothing" }, `${error.message}.`));
    throw error;
  },
);
const workbench = new Workbench(manual);
const guide = new Guide(manual, workbench);
fill(workbench.slots.Guide, guide.element);

/** @param {string} id */
async function openStored(id) {
  if (id === workbench.current?.project.id) return;
  const project = await loadProject(id);
  if (!project) throw new Error("this browser does not have it. To pass a project on, use Share a link or Download");
  if ((await workbench.open(project)) && id !== TUTORIAL) workbench.panes.arrange(["Editor", "Studio"]);
}

/** @param {string} payload */
async function openShared(payload) {
  if (!(await workbench.open(await fromLink(payload)))) return;
  workbench.panes.arrange(["Studio", "Editor"]);
  tell("This world came in a link. It becomes one of your projects only if you change it or press Keep.");
}

async function followAddress() {
  const [, kind, value = ""] = /^#(\w+)=(.*)/.exec(location.hash) ?? [];
  const last = recall("last");
  const fallBack = async () => {
    if (!workbench.current && last) await openStored(last).catch(() => {});
    if (!workbench.current) await openTutorial(manual, workbench);
  };
  /** @param {() => Promise<void>} open */
  const orFallBack = (open) => () => open().finally(fallBack);

  if (kind === "world")
    await attempt(
      "The link could not be opened",
      orFallBack(() => openShared(value)),
    );
  else if (kind === "project")
    await attempt(
      "The project could not be opened",
      orFallBack(() => openStored(value)),
    );
  else await fallBack();
  if (kind === "manual") guide.turnTo(value);
}

addEventListener("hashchange", followAddress);
// A file that is dropped on the page would take its place.
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
  event.preventDefault();
  tell("To open a world, use Projects. To add pictures, use the editor's Files menu.");
});
await followAddress();
// Browsers allow it only over HTTPS and on localhost. Elsewhere the site works, but not offline.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
