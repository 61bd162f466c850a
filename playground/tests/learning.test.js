// A newcomer's first hour: the tutorial, the manual, the examples and the editor.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import * as site from "./harness.js";
import { SITE } from "./site.js";

const { INN, arrive, assertAccessible, click, downloaded, dramaturg, photograph, press, saved, says, sourceOf } = site;
const manual = JSON.parse(fs.readFileSync(path.join(SITE, "manual.json"), "utf8"));

/** What the studio shows once each of the tutorial's commands has run. */
const OUTCOMES = {
  "Run it": (studio) => studio.locator(".event").first().waitFor(),
  "Play it": (studio) => studio.frameLocator("iframe").locator(".asking button").first().waitFor(),
  "Ask why": (studio) => says(studio, ".why", /How it came about.*Osric/is),
  "Rehearse it": (studio) => says(studio, ".rehearsal .sheet", /The rehearsal is done.*aboard/s),
  "Run the tests": (studio) => says(studio, ".tests", /\d passed, 0 failed/),
};

test("from an empty browser: the tutorial, an error mended, a reload offline, a zip and a published page", async (t) => {
  const { page, studio, site: server } = await arrive(t);
  await says(studio, ".verdict", "The world compiles.");
  await says(page, ".token-keyword", "world");
  await says(studio.frameLocator("iframe"), ".prose", "Thunder, out over the sound.");
  await assertAccessible(page, "the first page");
  await photograph(page, "first");

  const done = new Set();
  for (const step of await page.locator(".step button").all()) {
    const label = await step.textContent();
    if (label === "Publish it") continue;
    await step.click();
    await page.locator("body:not(.working)").waitFor();
    await OUTCOMES[label]?.(studio);
    if (!done.has(label)) await photograph(page, `tutorial-${label.replaceAll(" ", "-")}`);
    done.add(label);
    if (label !== "Check it" || !(await sourceOf(page)).includes("Wern")) continue;
    await says(studio, ".verdict", "1 error");
    await page.locator(".cm-lintRange-error").hover();
    await says(page, ".cm-diagnostic", "there is no actor called Wern");
    await photograph(page, "error");
    await click(page, /Change to Wren/);
    await says(studio, ".verdict", "The world compiles.");
    done.add("mended");
  }
  for (const label of [...Object.keys(OUTCOMES), "mended"]) assert.ok(done.has(label), label);
  assert.deepEqual(await page.locator(".notices .notice").allTextContents(), []);

  await saved(page);
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  server.stop();
  await page.reload();
  await says(studio, ".verdict", "The world compiles.");

  const zip = await downloaded(page, "Download");
  assert.match(dramaturg(["test", zip]), /[1-9]\d* passed, 0 failed/);
  const published = await downloaded(page, "Publish");
  assert.ok(fs.readFileSync(published).equals(fs.readFileSync(site.publish(zip).file)), "it is what `publish` writes");
  const reader = await site.visit(t, pathToFileURL(published).href);
  await press(reader, "Begin");
  await says(reader, ".prose", "Thunder, out over the sound.");
});

test("on a tablet, the manual is searched and the examples are played", async (t) => {
  const { page, studio, game } = await arrive(t, { viewport: { width: 1024, height: 768 }, hasTouch: true });
  await page.getByLabel("Search the manual").fill("inclinaton");
  await photograph(page, "search");
  await page.locator(".found a").first().tap();
  await says(page, "article section:focus", /inclination/i);
  await assertAccessible(page, "the manual");
  await photograph(page, "manual");

  await click(page, "Projects");
  await says(page, "dialog", "You have none yet.");
  await assertAccessible(page, "the projects");
  await photograph(page, "projects");
  await click(page, manual.worlds[0].title);
  await game.locator('img[src^="data:image/svg"]').first().waitFor();
  await photograph(page, "tablet");
  for (const tab of await studio.locator("nav .tab:not([hidden])").all()) {
    const view = await tab.textContent();
    if (view === "Tests") continue;
    await tab.tap();
    await studio.locator("body:not(:has([aria-busy]))").waitFor();
    assert.deepEqual(await studio.locator(".failure").allTextContents(), [], view);
    await photograph(page, `view-${view}`);
  }
  await page.setViewportSize({ width: 768, height: 1024 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 768);
  await photograph(page, "tablet-upright");
});

test("each of the cookbook's recipes is a world, and each link in the manual leads somewhere", () => {
  assert.equal(
    manual.recipes.length > 0,
    manual.pages.some(({ name }) => name === "cookbook"),
  );
  for (const { source } of manual.recipes) dramaturg(["check", site.folderOf({ "world.drama": source })]);
  const places = manual.pages.flatMap(({ name, sections }) => [
    name,
    ...sections.map(({ anchor }) => `${name}/${anchor}`),
  ]);
  const html = manual.pages.flatMap(({ sections }) => sections.map((section) => section.html)).join("");
  const links = [...html.matchAll(/href="#manual=([^"]*)"/g)].map(([, place]) => decodeURI(place));
  assert.ok(links.length > 50);
  assert.deepEqual(
    links.filter((place) => !places.includes(place)),
    [],
  );
});

test("the editor explains, completes, renames and formats across files, by keyboard alone", async (t) => {
  const { page, studio, game } = await arrive(t);
  const keys = async (...pressed) => {
    for (const key of pressed) await page.keyboard.press(key);
  };
  await site.openWorld(page, { "world.drama": INN, "more.drama": "on serve { }\n" });
  await press(game, "Drink");
  await page.getByLabel("File", { exact: true }).selectOption("more.drama");
  await page.getByLabel("File", { exact: true }).focus();
  await keys("Tab", "Tab", "Tab", "Control+End");
  await page.keyboard.type("on drink {\nrole nosy when me == To");
  await says(page, ".cm-tooltip-autocomplete [aria-selected]", "Tom");
  await photograph(page, "completion");
  // The list takes no key for a moment after it opens.
  await page.waitForTimeout(150);
  await keys("Enter", "ArrowLeft", "F1");
  await says(page, ".cm-lsp-hover-tooltip", "The landlord.");
  await photograph(page, "hover");
  await keys("End");
  await page.keyboard.type("   {option leave}");
  assert.match(await sourceOf(page), /\n {2}role nosy when me == Tom {3}\{option leave\}\n\}/);
  await keys("Shift+Alt+F");
  await says(page, ".cm-line", /^ {2}role nosy when me == Tom \{ option leave \}$/);

  await keys("Control+Home", ...Array(4).fill("ArrowRight"), "F2");
  await page.keyboard.type("pour\n");
  await says(page, ".cm-line", "on pour");
  await keys("Control+Home", ...Array(4).fill("ArrowRight"), "F12");
  await says(page, ".cm-line", "verb pour(guest: actor)");
  assert.equal(await page.evaluate(() => getSelection().focusNode.textContent), "pour");
  await says(studio, ".verdict", /The world compiles. Replayed 1 choice/);

  await site.typeAtEnd(page, "on leave { role host when me == Tomm { } }");
  await page.locator(".cm-lintRange-error").waitFor();
  await keys("Control+Shift+M");
  await says(page, ".cm-panel-lint", "Change to Tom");
  await photograph(page, "problems");
  await keys("c");
  await says(page, ".cm-line", "me == Tom { } }");
  await keys("Tab");
  assert.ok(!(await page.evaluate(() => document.activeElement.matches(".cm-content"))), "Tab leaves the editor");
});
