// Real Chromium against the real program. $CHROMIUM is the browser, if it is not on the PATH,
// and $PATIENCE_MS is how long to wait for anything.

import assert from "node:assert/strict";
import path from "node:path";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { FERRY, folderOf, onPath, serve } from "./program.js";

export * from "./program.js";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Runs in the page, and does away with the moment for which the player's new controls take no press. */
function skipPauses() {
  const { setTimeout } = window;
  window.setTimeout = (work, delay) => setTimeout(work, delay < 1000 ? 0 : delay);
}

/**
 * Opens a page in a browser profile of its own. A script's error fails the test, as does a request to anywhere else.
 * `hurried` is for a long test that presses nothing twice.
 */
export async function visit(t, url, { hurried, ...options } = {}) {
  const offline = url.startsWith("file:");
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", offline, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
  if (hurried) await context.addInitScript(skipPauses);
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
  await page.locator(".dramaturg:has(.spread):not(:has([aria-busy]))").waitFor();
}

/** Waits until the story's page takes keys again. */
export async function ready(page) {
  await page.locator(".asking:not([aria-disabled])").waitFor();
}

/** Serves a world, and begins a story of it. */
export async function begin(t, args = [FERRY], options = {}) {
  const server = await serve(t, ["play", "--web", ...args]);
  const page = await visit(t, server.url, options);
  await press(page, "Begin");
  return { page, server };
}

/** Presses each of these on the story's page. */
export async function pick(page, ...names) {
  for (const name of names) await press(page.locator(".page"), name);
}

export const offerThePear = (page) => pick(page, /^Offer/, "Oren", "Pear", /^Yes/);

/** Presses a button that hands over a file, and gives the file's path. */
export async function downloadFrom(within, name) {
  const [download] = await Promise.all([(within.page?.() ?? within).waitForEvent("download"), press(within, name)]);
  const file = path.join(folderOf(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

export async function exportStory(page) {
  await press(page, "Saves");
  return downloadFrom(page.locator(".saves"), "Export this story");
}

export async function importSave(page, file) {
  await press(page, "Saves");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Import a save")]);
  await chooser.setFiles(file);
  await settled(page);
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
