// The studio's pane. It does for the studio what `dramaturg studio` does: hands its core each draft, keeps its
// tellings and lends it time to rehearse. The core is in a worker, and the views are in a frame.

import { button, fill, h } from "../../../web/src/player/dom.js";
import { oneAtATime } from "../../../web/src/studio/api.js";
import { dataUrl, pictureType } from "../projects/contents.js";
import { download } from "../projects/sharing.js";
import { Refusal, Toolchain } from "../toolchain.js";

/** @import { Store } from "../../../web/src/studio/store.js" */
/** @import { Files, Project } from "../projects/project.js" */
/** @typedef {{file: string, line: number, column?: number}} Place */

/** An edit is replayed at once, unless it follows another within so many milliseconds. Then it waits for such a pause. */
const PAUSE = 150;
/** Errors wait for a longer one, so that a word is not at fault while it is typed. */
const PAUSE_FOR_ERRORS = 500;
/** After so long at one request, the core can be stopped, and an edit does not wait for it. */
const PATIENCE = 4000;
/** How long a slice of a rehearsal should take. Other requests are answered between slices. */
const SLICE = 50;

export class StudioHost {
  #toolchain = new Toolchain();
  #frame = Object.assign(h("iframe", { title: "The studio", src: "studio.html" }), { host: this });
  #news = h("div", { class: "notice", role: "status", hidden: true });
  element = h("div", { class: "column" }, this.#news, this.#frame);
  /** @type {Files | undefined} What the core was last given. */
  #drafted;
  /** @type {{files: Files, style: string | null}} Of the last draft that compiled. */
  #assets = { files: new Map(), style: null };
  /** Why the core is not to be started again until she edits or asks. */
  #halted = "";
  #timer = 0;
  #editedAt = -Infinity;
  #hasErrors = false;
  #watch = setInterval(() => this.#showNews(), 500);
  /** @type {(store: Store) => void} */
  #announce = () => {};
  /** @type {Promise<Store>} */
  #store = new Promise((resolve) => (this.#announce = resolve));
  #project;

  /**
   * @param {Project} project
   * @param {(place: Place) => void} showInEditor
   */
  constructor(project, showInEditor) {
    this.#project = project;
    this.showInEditor = showInEditor;
    project.addEventListener("files", () => {
      clearTimeout(this.#timer);
      const isTyping = performance.now() - this.#editedAt < PAUSE;
      this.#editedAt = performance.now();
      this.#timer = setTimeout(() => this.replayed().catch(() => {}), isTyping ? PAUSE : 0);
    });
  }

  /** Brings the studio up to date with the project, and gives what its views share. */
  async replayed() {
    if (this.#toolchain.busyFor > PATIENCE && this.#drafted !== this.#project.files) {
      this.#toolchain.stop();
      this.#restart();
    } else if (this.#halted) this.#restart();
    await this.#sendDraft();
    const store = await this.#store;
    await store.poll();
    return store;
  }

  close() {
    clearTimeout(this.#timer);
    clearInterval(this.#watch);
    this.#halt("the project was closed");
  }

  /** @param {Store} store Of the frame that has just loaded. */
  adopt(store) {
    this.#announce(store);
    this.#store = Promise.resolve(store);
  }

  /**
   * @param {string} request
   * @param {string} body
   * @returns {Promise<{answer: string} | {refusal: string}>}
   */
  async call(request, body) {
    try {
      if (!this.#toolchain.isRunning) await this.#sendDraft();
      const answer = await this.#ask({ op: "ask", request, body });
      const wait = this.#editedAt + PAUSE_FOR_ERRORS - performance.now();
      if (request === "status" && this.#hasErrors && wait > 0) {
        await new Promise((resolve) => setTimeout(resolve, Math.min(wait, PAUSE)));
        return await this.call(request, body);
      }
      if (request === "rehearse") this.#rehearse().catch(() => {});
      return { answer };
    } catch (error) {
      if (error instanceof Refusal) return { refusal: error.message };
      throw error;
    }
  }

  /** @param {string} path As the world names it. */
  pictureUrl(path) {
    const [file, type] = [this.#asset(path), pictureType(path)];
    return file && type ? dataUrl(file, type) : "";
  }

  styleUrl() {
    const file = this.#asset(this.#assets.style ?? "");
    return file && dataUrl(file, "text/css;charset=utf-8");
  }

  async downloadReport() {
    const reply = await this.call("report", "null");
    if ("answer" in reply) download(`${this.#project.name} rehearsal`, "html", JSON.parse(reply.answer));
  }

  /** @param {string} path */
  #asset(path) {
    const parts = path.normalize().split("/");
    return this.#assets.files.get(parts.filter((part) => part && part !== ".").join("/"));
  }

  #sendDraft = oneAtATime(async () => {
    const { files, name, tellings } = this.#project;
    const isRunning = this.#toolchain.isRunning;
    if (this.#halted || (isRunning && files === this.#drafted)) return;
    this.#drafted = files;
    this.#toolchain.hold(files);
    const assets = [...files].filter(([path]) => !/\.(drama|po)$/i.test(path)).map(([path, { key }]) => path + key);
    const version = { name, assets: assets.join() };
    const run = crypto.getRandomValues(new Uint32Array(1))[0];
    const compiled = await this.#ask(
      isRunning ? { op: "edit", version } : { op: "start", version, run, tellings: [...tellings] },
    );
    this.#hasErrors = !compiled;
    if (compiled) this.#assets = { files, style: compiled.style };
  });

  /** @param {{op: string} & Record<string, unknown>} request */
  async #ask(request) {
    if (this.#halted) throw new Error(this.#halted);
    const { value } = await this.#toolchain.call({ op: "studio", now: Date.now(), request }).catch((error) => {
      // One that was stopped for a newer draft starts again with that.
      if (!(error instanceof Refusal) && this.#drafted === this.#project.files) this.#halt(error.message);
      throw error;
    });
    if (value.tellings.length > 0) {
      const tellings = new Map(this.#project.tellings);
      for (const [key, telling] of value.tellings) telling ? tellings.set(key, telling) : tellings.delete(key);
      this.#project.setTellings(tellings);
    }
    return value.answer;
  }

  #rehearse = oneAtATime(async () => {
    for (let steps = 1, hasMore = true; hasMore;) {
      const start = performance.now();
      hasMore = await this.#ask({ op: "rehearse", steps });
      steps = Math.ceil(steps * Math.min(2, SLICE / (performance.now() - start + 1)));
    }
  });

  /** @param {string} reason */
  #halt(reason) {
    this.#halted ||= reason;
    this.#toolchain.stop(reason);
    this.#showNews();
  }

  #restart() {
    this.#halted = "";
    this.#store = new Promise((resolve) => (this.#announce = resolve));
    this.#frame.contentWindow?.location.reload();
    this.#showNews();
  }

  #showNews() {
    const isSlow = this.#toolchain.busyFor > PATIENCE;
    const words = this.#halted
      ? `The studio has stopped: ${this.#halted}. Your files are safe, and an edit starts it again.`
      : isSlow && "The story is taking a long time. You can go on editing, or stop it.";
    [this.#news.hidden, this.#frame.hidden] = [!words, !!this.#halted];
    if (!words || this.#news.firstChild?.textContent === words) return;
    const hadFocus = this.#news.contains(document.activeElement);
    const action = this.#halted
      ? button("Start again", () => this.#restart())
      : button("Stop", () => this.#halt("you stopped the story"));
    fill(this.#news, h("p", {}, words), action);
    if (hadFocus) action.focus();
  }
}
