// Stores the open project at each change, and follows what other tabs store.

import { deleteProject, loadProject, saveProject, saveTellings } from "./database.js";
import { newKey } from "./project.js";
import { recall, remember } from "./remembered.js";

/** @import { Project } from "./project.js" */

/** Carries the id of each project that is stored or deleted. */
const otherTabs = new BroadcastChannel("dramaturg-playground");

/** @param {string} id */
export async function deleteEverywhere(id) {
  await deleteProject(id);
  remember(`unsaved.${id}`, undefined);
  otherTabs.postMessage(id);
}

/** @param {unknown} error */
export function storageFault(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  return isFull ? "the browser's storage is full" : `the browser's storage cannot be used (${error})`;
}

/** Sends `change` whenever its state does. */
export class Autosave extends EventTarget {
  /** Why the last save failed. */
  failure = "";
  #project;
  /** What is stored, or for a project that is not, what was opened. */
  #saved;
  #tell;
  #isWanted = false;
  #isSaving = false;
  /** Saves and catching up go one after another. */
  #queue = Promise.resolve();
  #listening = new AbortController();

  /**
   * @param {Project} project
   * @param {(message: string) => void} tell
   */
  constructor(project, tell) {
    super();
    this.#project = project;
    this.#saved = { name: project.name, files: project.files, tellings: project.tellings };
    this.#tell = tell;
    const options = { signal: this.#listening.signal };
    project.addEventListener("change", () => this.#save(), options);
    otherTabs.addEventListener("message", ({ data }) => data === project.id && this.catchUp(), options);
    // A tab that is asleep hears nothing.
    document.addEventListener("visibilitychange", () => document.hidden || this.catchUp(), options);
    addEventListener("beforeunload", (event) => this.isBehind && event.preventDefault(), options);
    if (recall(`unsaved.${project.id}`)) {
      tell(`“${project.name}” was closed before its last changes were saved. This is how it was at the last save.`);
      remember(`unsaved.${project.id}`, undefined);
    }
  }

  get #isEdited() {
    return this.#project.files !== this.#saved.files || this.#project.name !== this.#saved.name;
  }

  /** Whether closing the page now would lose anything. */
  get isBehind() {
    const { revision, link, tellings } = this.#project;
    return this.#isWanted || this.#isEdited || (tellings !== this.#saved.tellings && (revision > 0 || !link));
  }

  /** Stores the project even if it is unchanged. */
  keep() {
    this.#isWanted = true;
    return this.#save();
  }

  /** Waits for the saves that are under way. */
  settled() {
    return this.#queue;
  }

  close() {
    this.#listening.abort();
    remember(`unsaved.${this.#project.id}`, undefined);
  }

  #save() {
    if (this.#isEdited) remember(`unsaved.${this.#project.id}`, "yes");
    if (this.#isSaving || !this.isBehind) return this.#queue;
    this.#isSaving = true;
    this.dispatchEvent(new Event("change"));
    return (this.#queue = this.#queue.then(async () => {
      try {
        while (this.isBehind) await this.#saveOnce();
        remember(`unsaved.${this.#project.id}`, undefined);
        this.failure = "";
      } catch (error) {
        this.failure = storageFault(error);
      }
      this.#isSaving = false;
      this.dispatchEvent(new Event("change"));
    }));
  }

  async #saveOnce() {
    const project = this.#project;
    const { id, name, revision, files, tellings } = project;
    if (this.#isEdited || this.#isWanted || revision === 0) {
      const first = { time: Date.now(), reason: "As it was opened", files: this.#saved.files };
      const pending = [...project.versions];
      const versions = revision === 0 && pending[0]?.files !== first.files ? [first, ...pending] : pending;
      if (!(await saveProject({ id, name, revision, files, versions }))) return this.#giveWay();
      project.revision = revision + 1;
      project.versions.splice(0, pending.length);
      [this.#saved.name, this.#saved.files, this.#isWanted] = [name, files, false];
      otherTabs.postMessage(id);
      // Asks the browser not to clear the site's storage when the disk runs low.
      if (revision === 0) navigator.storage?.persist?.().catch(() => {});
    }
    if (tellings === this.#saved.tellings) return;
    await saveTellings(id, this.#saved.tellings, tellings);
    this.#saved.tellings = tellings;
  }

  /** Another tab has stored first. If both have changes, each keeps its own. */
  async #giveWay() {
    const project = this.#project;
    this.#isWanted = false;
    if (!this.#isEdited) return this.#load();
    remember(`unsaved.${project.id}`, undefined);
    const name = `${project.name} (copy)`;
    this.#tell(`Another tab changed “${project.name}” at the same time. This tab's work is kept as “${name}”.`);
    Object.assign(project, { id: newKey(), name, revision: 0 });
    this.#saved.tellings = new Map();
  }

  /** Takes in what has been stored or deleted elsewhere. */
  catchUp() {
    // If this fails, the next save finds out that it is behind.
    return (this.#queue = this.#queue.then(() => this.#load()).catch(() => {}));
  }

  async #load() {
    const project = this.#project;
    const stored = await loadProject(project.id);
    if (this.#isEdited || project.revision === (stored?.revision ?? 0)) return;
    project.revision = stored?.revision ?? 0;
    if (stored) {
      project.name = this.#saved.name = stored.name;
      project.replace((this.#saved.files = stored.files));
    } else this.#tell(`“${project.name}” is no longer in this browser's storage. Press Keep to store it again.`);
    this.dispatchEvent(new Event("change"));
  }
}
