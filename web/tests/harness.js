// Real Chromium against the real program. $DRAMATURG is the program, and $CHROMIUM the browser if it is not on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium } from "playwright-core";

export const inCheckout = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));
export const FERRY = inCheckout("crates/server/tests/ferry");
export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };

const program = process.env.DRAMATURG ?? inCheckout("target/release/dramaturg");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "dramaturg-"));
const env = { ...process.env, DRAMATURG_SAVES: path.join(scratch, "saves") };

const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)),
  args: ["--disable-gpu", "--disable-quic"],
});
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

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

/** Opens a page in a browser profile of its own. A script's error fails the test, as does a request to anywhere else. */
export async function visit(t, url, options = {}) {
  const offline = url.startsWith("file:");
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", offline, ...options });
  const faults = [];
  context.on("weberror", (fault) => faults.push(fault.error().stack));
  context.on("response", (response) => {
    const { protocol, origin } = new URL(response.url());
    if (protocol.startsWith("http") && origin !== new URL(url).origin) faults.push(`fetched ${response.url()}`);
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** Presses the button of that name in a page, a frame or a part of a page, and waits for the story to settle. */
export async function press(within, name) {
  await within
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
  await settled(within.page?.() ?? within);
}

export async function settled(page) {
  await page.locator(".spread:not([aria-busy])").waitFor({ state: "attached" });
}

export const storyText = (page) => page.locator(".page .prose p").allTextContents();

export async function assertAccessible(page, view) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, iframes: false, resultTypes: ["violations"] }),
  );
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
  assert.deepEqual(found, [], `${view}: ${found}`);
}
