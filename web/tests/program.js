// The real program, which is $DRAMATURG, in a scratch folder.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath, pathToFileURL } from "node:url";

export const inCheckout = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const FERRY = inCheckout("crates/server/tests/ferry");

const program = process.env.DRAMATURG ?? inCheckout("target/release/dramaturg");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "dramaturg-"));
const env = { ...process.env, DRAMATURG_SAVES: path.join(scratch, "saves") };
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));

/** The file that the PATH has under this name. */
export function onPath(name) {
  const files = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, name));
  return files.find((file) => fs.existsSync(file)) ?? assert.fail(`${name} is not on the PATH. Run .ci/setup/web.`);
}

/** A new folder that holds these files. */
export function folderOf(files = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, "folder-"));
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  return folder;
}

/** Runs the program to its end, and gives what it printed. */
export function dramaturg(args, input = "") {
  return execFileSync(program, args, { env, input, encoding: "utf8", stdio: "pipe" });
}

/** Starts a command that serves pages, on a free port, for as long as the test lasts. */
export async function serve(t, args) {
  const server = spawn(program, [...args, "--port", "0"], { env });
  t.after(() => server.kill());
  let complaints = "";
  server.stderr.on("data", (text) => (complaints += text));
  for await (const line of createInterface(server.stdout)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return { url, stop: () => server.kill() && once(server, "exit") };
  }
  assert.fail(`the server did not start: ${complaints}`);
}

export function publish(world) {
  const file = path.join(folderOf(), "index.html");
  dramaturg(["publish", world, "--out", file]);
  return { file, url: pathToFileURL(file).href };
}
