// The project's text files as CodeMirror views, and as the workspace of its language client.

import {
  LSPClient,
  LSPPlugin,
  Workspace,
  hoverTooltips,
  serverCompletion,
  signatureHelp,
} from "@codemirror/lsp-client";
import { EditorState, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

import { isSource } from "../projects/contents.js";
import { basics, drama } from "./extensions.js";

/** @import { WorkspaceFile } from "@codemirror/lsp-client" */
/** @import { Project } from "../projects/project.js" */
/** @import { Toolchain } from "../toolchain.js" */

/** An edit that removes so many characters leaves a version behind. */
const LARGE_DELETION = 500;

/** @param {string} content */
const textOf = (content) => Text.of(content.split(/\r\n?|\n/));

/**
 * A file goes by its path, and a library by its name in angle brackets. Its view is made when first needed.
 * @implements {WorkspaceFile}
 */
class Document {
  languageId = "drama";
  version = 0;
  /** @type {EditorView | undefined} */
  view;
  #makeView;

  /**
   * @param {string} uri
   * @param {string} content
   * @param {(document: Document) => EditorView} makeView
   */
  constructor(uri, content, makeView) {
    this.uri = uri;
    /** As the project has it. */
    this.content = content;
    this.doc = textOf(content);
    this.#makeView = makeView;
  }

  getView() {
    return (this.view ??= this.#makeView(this));
  }
}

export class Documents extends Workspace {
  /** @type {Document[]} */
  files = [];
  #project;
  #toolchain;
  #display;

  /**
   * @param {LSPClient} client
   * @param {Project} project
   * @param {Toolchain} toolchain
   * @param {(uri: string) => void} display
   */
  constructor(client, project, toolchain, display) {
    super(client);
    this.#project = project;
    this.#toolchain = toolchain;
    this.#display = display;
    this.follow();
  }

  /** Takes in the changes to the project that were not made in a view. */
  follow() {
    const { files } = this.#project;
    this.files = this.files.filter((document) => {
      const content = document.uri.startsWith("<") ? document.content : files.get(document.uri)?.content;
      if (typeof content !== "string") return void document.view?.destroy();
      if (content !== document.content) replaceText(document, content);
      return true;
    });
    const known = new Set(this.files.map(({ uri }) => uri));
    for (const [path, { content }] of files)
      if (typeof content === "string" && !known.has(path)) this.#add(path, content);
  }

  /**
   * @param {string} uri
   * @param {string} content
   */
  #add(uri, content) {
    this.files.push(new Document(uri, content, (document) => this.#makeView(document)));
  }

  /** @param {Document} document */
  #makeView(document) {
    const { uri, doc } = document;
    const isLibrary = uri.startsWith("<");
    const keepUp = EditorView.updateListener.of(({ docChanged, state, startState, transactions }) => {
      if (!docChanged || transactions.every((each) => each.isUserEvent("outside"))) return;
      const isLarge = startState.doc.length - state.doc.length >= LARGE_DELETION;
      document.content = state.doc.toString();
      this.#project.edit([[uri, document.content]], isLarge ? `Before a deletion in ${uri}` : undefined);
    });
    const language = isLibrary || isSource(uri) ? [drama, this.client.plugin(uri, "drama")] : [];
    const label = EditorView.contentAttributes.of({ "aria-label": uri, tabindex: "0" });
    return new EditorView({ doc, extensions: [basics, language, label, keepUp, EditorState.readOnly.of(isLibrary)] });
  }

  /** The toolchain is given whole files. The client uses these changes to place answers that come late. */
  syncFiles() {
    return this.files.flatMap((file) => {
      const plugin = file.view && LSPPlugin.get(file.view);
      if (!plugin || plugin.unsyncedChanges.empty) return [];
      const update = { file, prevDoc: file.doc, changes: plugin.unsyncedChanges };
      [file.doc, file.version] = [plugin.view.state.doc, file.version + 1];
      plugin.clear();
      return [update];
    });
  }

  /** @param {string} uri */
  async requestFile(uri) {
    if (uri.startsWith("<") && !this.getFile(uri)) {
      const { value } = await this.#toolchain.call({ op: "library", name: uri });
      if (value !== null && !this.getFile(uri)) this.#add(uri, value);
    }
    return this.getFile(uri);
  }

  /** @param {string} uri */
  async displayFile(uri) {
    const view = (await this.requestFile(uri))?.getView() ?? null;
    if (view) this.#display(uri);
    view?.focus();
    return view;
  }

  // The toolchain has every file all the time, so it is not told of views.
  openFile() {}
  closeFile() {}
  connected() {}
}

/**
 * Changes only the stretch that differs, so that the cursor stays where it was.
 * @param {Document} document
 * @param {string} content
 */
function replaceText(document, content) {
  document.content = content;
  if (!document.view) return void (document.doc = textOf(content));
  const [old, next] = [document.view.state.doc.toString(), textOf(content).toString()];
  const shorter = Math.min(old.length, next.length);
  let [from, tail] = [0, 0];
  while (from < shorter && old[from] === next[from]) from += 1;
  while (from + tail < shorter && old.at(-1 - tail) === next.at(-1 - tail)) tail += 1;
  const changes = { from, to: old.length - tail, insert: next.slice(from, next.length - tail) };
  document.view.dispatch({ changes, userEvent: "outside" });
}

/**
 * Connects a language client to the language server's analysis in a worker.
 * @param {Project} project
 * @param {Toolchain} toolchain
 * @param {(uri: string) => void} display
 */
export function openDocuments(project, toolchain, display) {
  const client = new LSPClient({
    workspace: (client) => new Documents(client, project, toolchain, display),
    extensions: [serverCompletion(), hoverTooltips(), signatureHelp()],
    // The first answer waits for the toolchain to be downloaded.
    timeout: 600_000,
  });
  /** @type {(message: string) => void} */
  let receive;
  client.connect({
    subscribe: (handler) => (receive = handler),
    unsubscribe() {},
    async send(message) {
      const { id, method, params } = JSON.parse(message);
      if (id === undefined) return;
      const asked = toolchain.hold(project.files).call({ op: "language", method, params });
      const answer = await asked.then(
        ({ value }) => ({ result: value }),
        (error) => ({ error: { message: error.message } }),
      );
      receive(JSON.stringify({ id, ...answer }));
    },
  });
  // The editor reports a toolchain that does not start.
  client.initializing.catch(() => {});
  return /** @type {Documents} */ (client.workspace);
}
