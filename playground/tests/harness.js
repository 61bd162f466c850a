// The site in Chromium, and what a writer does there.

import fs from "node:fs";
import path from "node:path";

import { folderOf, visit } from "../../web/tests/harness.js";
import { hostSite } from "./site.js";

export * from "../../web/tests/harness.js";

export const INN = `world "The Inn" { protagonist Mara }
stage Taproom { }
actor Mara { location Taproom; dont_move_me }
actor Tom { about "The landlord."; location Taproom; dont_move_me }
on once_upon_a_time { role host when me == Tom { option serve(Mara) } }
verb serve(guest: actor) {
  text "Tom brings a mug."
  role served when me == guest { option drink; option leave }
}
verb drink { choice "Drink"; text "It is ditchwater."; role host when me == Tom { option serve(subject) } }
verb leave { choice "Leave"; text "You go."; do { end "sober" } }
`;

/** Opens the site in an empty browser. */
export async function arrive(t, options = {}) {
  const site = await hostSite();
  t.after(site.stop);
  const page = await visit(t, site.url, { viewport: { width: 1440, height: 900 }, ...options });
  return { site, ...partsOf(page) };
}

export function partsOf(page) {
  const studio = page.frameLocator('iframe[title="The studio"]');
  return { page, studio, game: studio.frameLocator("iframe") };
}

export const click = (within, name) =>
  within
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();

export const says = (within, selector, hasText) => within.locator(selector, { hasText }).first().waitFor();

export const saved = (page) => says(page, ".state", "Saved in this browser");

export const sourceOf = (page) => page.locator(".cm-content").innerText();

export async function fromMenu(page, menu, item) {
  await page.locator("summary", { hasText: menu }).click();
  await click(page, item);
}

/** Presses something that opens the file picker, and picks these files or this folder. */
export async function pickWith(page, press, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press()]);
  await chooser.setFiles(files);
}

export async function openFiles(page, files, way = "Open a zip or file") {
  await click(page, "Projects");
  await pickWith(page, () => click(page, way), files);
}

/** Opens a folder with these files, and waits until it is stored and shown. */
export async function openWorld(page, files) {
  const folder = folderOf(files);
  await openFiles(page, folder, "Open a folder");
  await says(page, "h1", path.basename(folder));
  await saved(page);
  return folder;
}

export async function typeAtEnd(page, text) {
  await page.locator(".cm-content").press("Control+End");
  await page.keyboard.insertText(text);
}

export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  const file = path.join(folderOf(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

/** With $SCREENSHOTS, a picture of the page goes into that folder. */
export async function photograph(page, name) {
  if (!process.env.SCREENSHOTS) return;
  fs.mkdirSync(process.env.SCREENSHOTS, { recursive: true });
  await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
}
