// What the extension starts, with stand-ins for the editor and its client.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import { compileFunction } from "node:vm";

const require = createRequire(import.meta.url);

/** Activates the extension with `path` as its setting. What it does is added to `log`. */
async function activate(path) {
  const editor = { path, log: [], extension: {} };
  class LanguageClient {
    constructor(id, name, server) {
      this.line = [server.command, ...server.args].join(" ");
    }
    start = async () => editor.log.push(`start ${this.line}`);
    dispose = async () => editor.log.push("stop");
    isRunning = () => true;
  }
  const vscode = {
    commands: { registerCommand: (name, run) => (editor[name] = run) },
    window: { showErrorMessage: async (message) => void editor.log.push(message) },
    workspace: {
      getConfiguration: () => ({ get: () => editor.path }),
      onDidChangeConfiguration: (listen) => (editor.changed = () => listen({ affectsConfiguration: () => true })),
    },
  };
  const standIns = { vscode, "vscode-languageclient/node": { LanguageClient } };
  const source = readFileSync(require.resolve("../src/extension.js"), "utf8");
  compileFunction(source, ["require", "exports"])((name) => standIns[name] ?? require(name), editor.extension);
  await editor.extension.activate({ subscriptions: [] });
  return editor;
}

// Any program that answers `--version` will do.
const PROGRAM = process.execPath;
const START = `start ${PROGRAM} lsp`;

test("one server runs at a time, however fast it is restarted", async () => {
  const editor = await activate(PROGRAM);
  editor["dramaturg.restart"]();
  editor["dramaturg.restart"]();
  await editor.extension.deactivate();
  assert.deepEqual(editor.log, [START, "stop", START, "stop", START, "stop"]);
});

test("a missing program is named, and mending the setting starts it", async () => {
  const editor = await activate("no-such-dramaturg");
  assert.match(editor.log.pop(), /could not run "no-such-dramaturg"/);
  editor.path = PROGRAM;
  await editor.changed();
  assert.deepEqual(editor.log, [START]);
});
