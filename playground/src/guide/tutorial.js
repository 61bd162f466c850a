// Makes the tutorial something to do: each block of source goes into the editor, and each command runs in the studio.

import { button, h } from "../../../web/src/player/dom.js";
import { attempt } from "../controls.js";
import { loadProject } from "../projects/database.js";
import { Project, filesOf } from "../projects/project.js";
import { publish } from "../projects/sharing.js";
import { applied } from "./steps.js";

/** @import { Store } from "../../../web/src/studio/store.js" */
/** @import { Manual } from "./manual.js" */
/** @import { Open, Workbench } from "../workbench.js" */
/** @import { Block } from "./steps.js" */

/** Both the page of the manual, and the id of the project in which she follows it. */
export const TUTORIAL = "tutorial";
const FILE = "ferry.drama";

const NOTE =
  "In the playground you need nothing installed. The editor has the first step already, and the button under each " +
  "block below does what that block says. Change anything: the story is told again as you type.";

/** @typedef {(store: Store, options: Record<string, string | undefined>, open: Open) => unknown} Run */

/** @type {(store: Store, options: Record<string, string | undefined>) => Promise<boolean>} */
const watch = (store, { seed = "1", player = "auto", minutes }) =>
  store.command("start", { seed, player, minutes: minutes && Number(minutes) });

/** @type {Record<string, [label: string, run: Run] | undefined>} What stands in for each of the program's commands. */
const COMMANDS = {
  run: ["Run it", async (store, options) => (await watch(store, options)) && store.show("Timeline")],
  play: ["Play it", async (store, { seed = "1" }) => (await store.command("start", { seed })) && store.show("Game")],
  why: [
    "Ask why",
    async (store, { page, minute, actor, scene, ...options }) => {
      const number = (/** @type {string | undefined} */ text) => (text === undefined ? undefined : Number(text));
      if (await watch(store, options)) store.explain({ page: number(page), minute: number(minute), actor, scene });
    },
  ],
  check: ["Check it", () => {}],
  map: ["Show the map", (store) => store.show("Verbs")],
  rehearse: [
    "Rehearse it",
    (store, { runs = "1000", seed = "1", minutes = "10080", player = "auto" }) => {
      store.show("Rehearsal");
      return store.command("rehearse", { runs: Number(runs), seed: Number(seed), minutes: Number(minutes), player });
    },
  ],
  test: ["Run the tests", (store) => store.show("Tests")],
  publish: ["Publish it", (_, __, { project }) => publish(project)],
};

/**
 * Opens the tutorial's project, as she left it.
 * @param {Manual} manual
 * @param {Workbench} workbench
 */
export async function openTutorial({ tutorial }, workbench) {
  if (workbench.current?.project.id !== TUTORIAL) {
    // Storage that cannot be read is reported at the first save.
    const stored = await loadProject(TUTORIAL).catch(() => undefined);
    const fresh = () => new Project("Tutorial", filesOf([[FILE, tutorial[0]?.text ?? ""]]), TUTORIAL);
    if (!(await workbench.open(stored ?? fresh()))) return undefined;
  }
  return workbench.current;
}

/**
 * @param {HTMLElement} article
 * @param {Manual} manual
 * @param {Workbench} workbench
 */
export function addTutorialButtons(article, manual, workbench) {
  /** @type {(label: string, act: (open: Open) => unknown, className?: string) => HTMLElement} */
  function control(label, act, className = "button primary") {
    const work = async () => {
      const open = await openTutorial(manual, workbench);
      if (open) await act(open);
    };
    return button(label, () => attempt("That could not be done", work), { class: className });
  }

  /** @type {(open: Open, source: string, line: number, reason?: string) => Promise<void>} */
  function write({ project, editor }, source, line, reason) {
    if (source !== project.files.get(FILE)?.content) project.edit([[FILE, source]], reason);
    workbench.panes.show("Editor", "Guide");
    return editor.reveal({ file: FILE, line }, false);
  }

  /** @param {Block} block */
  function controlFor(block) {
    const label = { drama: "Put it in the editor", "drama fragment": "Add it", diff: "Make this change" }[block.kind];
    if (label) {
      return control(label, (open) => {
        const content = open.project.files.get(FILE)?.content;
        const { source, line } = applied(typeof content === "string" ? content : "", block);
        return write(open, source, line, block.kind === "drama" ? "Before starting the tutorial again" : undefined);
      });
    }
    const line = /^(?:\$ )?dramaturg (\w+)(.*)/.exec(block.text);
    const command = COMMANDS[line?.[1] ?? ""];
    if (!command) return undefined;
    const options = Object.fromEntries(
      [...(line?.[2] ?? "").matchAll(/--(\w+) ([^-\s]\S*)/g)].map((found) => found.slice(1)),
    );
    return control(command[0], async (open) => {
      workbench.panes.show("Studio", "Guide");
      await command[1](await open.studio.replayed(), options, open);
    });
  }

  article.querySelector("h2")?.after(h("p", { class: "aside" }, NOTE));
  let source = "";
  const started = new Set();
  for (const [at, listing] of [...article.querySelectorAll("pre")].entries()) {
    const [block, step, before] = [manual.tutorial[at], listing.closest("section"), source];
    if (!block) continue;
    if (before && !started.has(step)) {
      const restart = (/** @type {Open} */ open) => write(open, before, 1, "Before starting a step of the tutorial");
      step?.firstElementChild?.after(h("p", {}, control("Start from this step", restart, "link")));
    }
    started.add(step);
    source = applied(source, block).source;
    const made = controlFor(block);
    if (made) listing.after(h("p", { class: "step" }, made));
  }
}
