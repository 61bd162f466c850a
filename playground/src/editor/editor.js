// The editor's pane: the list of files, the menus, and one file at a time.

import { EditorView } from "@codemirror/view";

import { fill, h } from "../../../web/src/player/dom.js";
import { oneAtATime } from "../../../web/src/studio/api.js";
import { counted } from "../../../web/src/studio/parts.js";
import { menu, tell } from "../controls.js";
import { dataUrl, isSource, pictureType } from "../projects/contents.js";
import { Toolchain } from "../toolchain.js";
import { openDocuments } from "./documents.js";
import { COMMANDS } from "./extensions.js";
import { fileCommands } from "./files.js";
import { offset, showColours, showProblems } from "./marks.js";

/** @import * as lsp from "vscode-languageserver-protocol" */
/** @import { Project } from "../projects/project.js" */

/** Milliseconds without an edit before errors are marked, so that a word is not at fault while it is typed. */
const PAUSE = 400;

/** @param {string} key As CodeMirror names it. */
function keyLabel(key) {
  const parts = key.replace("Mod", /Mac|iP/.test(navigator.platform) ? "⌘" : "Ctrl").split("-");
  return parts.map((part) => (part.length === 1 ? part.toUpperCase() : part)).join("+");
}

export class Editor {
  /** @type {HTMLSelectElement} */
  #list = h("select", { "aria-label": "File", onchange: () => this.show(this.#list.value) });
  #sheet = h("div", { class: "file" });
  #toolchain = new Toolchain();
  #path = "";
  /** @type {Map<string, lsp.Diagnostic[]>} */
  #problems = new Map();
  #editedAt = -PAUSE;
  #timer = 0;
  #isClosed = false;
  #project;
  #documents;

  /** @param {Project} project */
  constructor(project) {
    this.#project = project;
    this.#documents = openDocuments(project, this.#toolchain, (uri) => this.show(uri));
    /** @param {string} path */
    const goTo = (path) => (this.show(path), this.#view?.focus());
    const files = fileCommands(project, () => this.#path, goTo);
    /** @type {[string, () => unknown, string][]} */
    const edits = COMMANDS.map(([label, run, key]) => [
      label,
      () => this.#view && (this.#view.focus(), run(this.#view)),
      keyLabel(key),
    ]);
    const bar = h("div", { class: "bar" }, this.#list, menu("Files", files), menu("Edit", edits));
    this.element = h("div", { class: "column" }, bar, this.#sheet);
    project.addEventListener("files", () => {
      this.#editedAt = performance.now();
      this.#documents.follow();
      this.show(this.#path);
    });
    this.show("");
  }

  get #view() {
    return this.#documents.getFile(this.#path)?.getView() ?? undefined;
  }

  /** @param {string} path If the project has no such file, it shows the one that declares the world. */
  show(path) {
    const { files } = this.#project;
    const declaresWorld = (/** @type {string} */ each) => /^world\s/m.test(String(files.get(each)?.content));
    const sources = () => [...files.keys()].filter(isSource);
    const isKnown = files.has(path) || this.#documents.getFile(path);
    this.#path = isKnown ? path : (sources().find(declaresWorld) ?? sources()[0] ?? "");
    const shown = this.#view?.dom ?? this.#preview();
    if (this.#sheet.firstChild !== shown) fill(this.#sheet, shown);
    this.#listFiles();
    this.#analyse();
  }

  /**
   * Puts the cursor at a place in one of her files or in a library.
   * @param {{file: string, line: number, column?: number}} place
   */
  async reveal({ file, line, column = 1 }, takesFocus = true) {
    const view = (await this.#documents.requestFile(file))?.getView();
    if (view || this.#project.files.has(file)) this.show(file);
    if (!view) return;
    const { from, text } = view.state.doc.lineAt(offset(view.state.doc, { line: Math.max(0, line - 1), character: 0 }));
    // The compiler counts characters, and the editor UTF-16 code units.
    const anchor = from + [...text].slice(0, column - 1).join("").length;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    if (takesFocus) view.focus();
  }

  close() {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#toolchain.stop();
    for (const { view } of this.#documents.files) view?.destroy();
  }

  #preview() {
    const [file, type] = [this.#project.files.get(this.#path), pictureType(this.#path)];
    if (!file) return h("p", { class: "nothing" }, "This project has no source. Start a file from the Files menu.");
    if (!type) return h("p", { class: "nothing" }, "This file is not text in UTF-8, so it cannot be edited here.");
    const use = h("figcaption", {}, "To show it in the story, write ", h("code", {}, `picture "${this.#path}"`));
    return h("figure", {}, h("img", { src: dataUrl(file, type), alt: this.#path }), use);
  }

  #listFiles() {
    const paths = [...new Set([...this.#project.files.keys(), this.#path])].filter(Boolean);
    paths.sort((one, other) => Number(isSource(other)) - Number(isSource(one)) || one.localeCompare(other));
    const labels = paths.map((path) => {
      const count = this.#problems.get(path)?.length;
      return path.startsWith("<") ? `${path} (read only)` : count ? `${path} (${counted(count, "problem")})` : path;
    });
    // Refilling a list that is open would close it.
    if (labels.join() !== [...this.#list.options].map((option) => option.textContent).join()) {
      const options = paths.map((value, at) => h("option", { value }, labels[at]));
      fill(this.#list, options);
    }
    this.#list.value = this.#path;
  }

  #analyse = oneAtATime(async () => {
    const [{ files }, path, view] = [this.#project, this.#path, this.#view];
    const isStale = () => this.#isClosed || files !== this.#project.files;
    /** @type {(method: string, params?: object) => Promise<any>} */
    const ask = (method, params) => this.#documents.client.request(method, { textDocument: { uri: path }, ...params });
    if (isStale()) return;
    try {
      /** @type {lsp.SemanticTokens | null} */
      const tokens = await ask("textDocument/semanticTokens/full");
      if (isStale()) return;
      const types = this.#documents.client.serverCapabilities?.semanticTokensProvider?.legend.tokenTypes ?? [];
      if (view && tokens) showColours(view, tokens.data, types);

      clearTimeout(this.#timer);
      const wait = this.#editedAt + PAUSE - performance.now();
      if (wait > 0) return void (this.#timer = setTimeout(this.#analyse, wait));
      const range = { start: { line: 0, character: 0 }, end: { line: view?.state.doc.lines ?? 0, character: 0 } };
      /** @type {[lsp.PublishDiagnosticsParams[], lsp.CodeAction[] | null]} */
      const [reports, fixes] = await Promise.all([
        ask("dramaturg/diagnostics"),
        ask("textDocument/codeAction", { range, context: { diagnostics: [] } }),
      ]);
      if (isStale()) return;
      this.#problems = new Map(reports.map(({ uri, diagnostics }) => [uri, diagnostics]));
      if (view) showProblems(view, this.#problems.get(path) ?? [], fixes ?? []);
      this.#listFiles();
    } catch (error) {
      if (!isStale()) tell(`The editor cannot check the world: ${/** @type {Error} */ (error).message}.`);
    }
  });
}
