// Real Chromium against the real program. $CHROMIUM is the browser, if it is not on the PATH.

import assert from "node:assert/strict";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

import { onPath } from "./program.js";

export * from "./program.js";

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 375, height: 700 };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
});
after(() => browser.close());

/** Opens a page in a browser profile of its own. A script's error fails the test, as does a request to anywhere else. */
export async function visit(t, url, options = {}) {
  const offline = url.startsWith("file:");
  const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: "reduce", offline, ...options });
  context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 30_000));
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
