// Starts `dramaturg lsp`, and starts it afresh when asked or when its path is changed.

const { execFile } = require("node:child_process");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const PATH_SETTING = "dramaturg.path";

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops take turns, so that two servers never run at once. */
let turn = Promise.resolve();

/**
 * Says how to mend a program that cannot be run, which the client would report as a failed connection.
 * @param {string} command
 * @returns {Promise<void>}
 */
async function explainMissing(command) {
  const message = `Dramaturg could not run "${command}". Install it, or give its full path in the settings.`;
  if (await vscode.window.showErrorMessage(message, "Open Settings")) {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  }
}

/** @returns {Promise<void>} */
async function start() {
  /** @type {string} */
  const command = vscode.workspace.getConfiguration().get(PATH_SETTING) || "dramaturg";
  try {
    await promisify(execFile)(command, ["--version"], { timeout: 30_000 });
  } catch {
    return void explainMissing(command);
  }
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "drama" }));
  client = new LanguageClient("dramaturg", "Dramaturg", { command, args: ["lsp"] }, { documentSelector });
  await client.start();
}

/** @returns {Promise<void>} */
async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) await old.dispose();
}

/** @returns {Promise<void>} */
function restart() {
  turn = turn.then(stop, stop).then(start, start);
  return turn;
}

/**
 * @param {vscode.ExtensionContext} context
 * @returns {Promise<void>}
 */
exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("dramaturg.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration(PATH_SETTING) && restart()),
  );
  return restart();
};

/** @returns {Promise<void>} */
exports.deactivate = () => turn.then(stop, stop);
