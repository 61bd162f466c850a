// Her work is not lost: to a reload, a mistake, another tab, full storage, a crash or a world that runs away.

import assert from "node:assert/strict";
import { test } from "node:test";

import { thinned } from "../src/projects/retention.js";
import * as site from "./harness.js";

const { INN, arrive, click, fromMenu, openWorld, partsOf, photograph, saved, says, sourceOf, typeAtEnd } = site;
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><circle r="200" fill="teal"/></svg>';

/** Has every write to the database fail as it does on a full disk, or work again. */
const fillStorage = (page, isFull) =>
  page.evaluate((isFull) => {
    const put = (window.truePut ??= IDBObjectStore.prototype.put);
    IDBObjectStore.prototype.put = function (...given) {
      if (isFull && this.name === "projects") throw new DOMException("", "QuotaExceededError");
      return put.apply(this, given);
    };
  }, isFull);

test("files, pictures and choices outlast a reload, and a deleted file comes back from a version", async (t) => {
  const { page, studio, game } = await arrive(t);
  await openWorld(page, { "world.drama": INN });
  const picture = { name: "tap.svg", mimeType: "image/svg+xml", buffer: Buffer.from(PICTURE) };
  await site.pickWith(page, () => fromMenu(page, "Files", "Add pictures or files"), picture);
  await says(page, "figcaption", 'picture "art/tap.svg"');
  await photograph(page, "picture");
  await fromMenu(page, "Files", "New file");
  await page.keyboard.type("../yard\n");
  await says(page, ".complaint", "Use a name such as");
  await page.getByLabel("Name").fill("yard");
  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "yard.drama" }).fill('stage Yard { picture "art/tap.svg" }');
  await site.press(game, "Drink");
  await saved(page);

  await page.reload();
  await says(game, ".prose", "It is ditchwater.");
  await page.getByLabel("File", { exact: true }).selectOption("art/tap.svg");
  await fromMenu(page, "Files", "Delete file");
  await click(page, "Delete");
  await studio.getByRole("button", { name: /1 (error|warning)/ }).waitFor();
  await click(page, "Versions");
  await says(page, ".rows li", "Before deleting art/tap.svg");
  await site.assertAccessible(page, "the versions");
  await photograph(page, "versions");
  await click(page, "Go back");
  await page.getByLabel("File", { exact: true }).selectOption("art/tap.svg");
  assert.equal(
    await page.locator("figure img").evaluate((image) => image.decode().then(() => image.naturalWidth)),
    200,
  );
});

test("two tabs follow each other; full storage is told; changes in both are both kept; a crash is told", async (t) => {
  const { page } = await arrive(t);
  await openWorld(page, { "world.drama": INN });
  const other = await page.context().newPage();
  await other.goto(page.url());
  await typeAtEnd(other, "// from the second\n");
  await says(page, ".cm-line", "// from the second");

  await fillStorage(page, true);
  await typeAtEnd(page, "// only in the first\n");
  await says(page, ".notice.error", "not being saved, because the browser's storage is full");
  await photograph(page, "full");
  await typeAtEnd(other, "// only in the second\n");
  await saved(other);
  await fillStorage(page, false);
  await click(page, "Try again");
  await says(page, ".notice", "Another tab changed");
  await saved(page);
  for (const [tab, own] of [
    [page, "first"],
    [other, "second"],
  ]) {
    await tab.reload();
    assert.deepEqual((await sourceOf(tab)).match(/only in the \w+/g), [`only in the ${own}`]);
  }

  await fillStorage(other, true);
  await typeAtEnd(other, "// never stored\n");
  await says(other, ".state", "Not saved");
  const address = other.url();
  // Without its `beforeunload`, as in a crash.
  await other.close();
  await page.goto(address);
  await says(page, ".notice", "was closed before its last changes were saved");
  assert.match(await sourceOf(page), /only in the second\s*$/);
});

test("a world that runs away leaves the editor free, and the next edit replaces it", async (t) => {
  const { page, studio } = await arrive(t);
  const loops = "for a in crowd { for b in crowd { for c in crowd { for d in crowd { set count = count + 1 } } } }";
  const crowd = `[${Array(30).fill("Tom")}]`;
  const grind = `var count: number = 0\nverb grind { do { let crowd = ${crowd}; ${loops}; have Tom do grind } }\n`;
  await openWorld(page, { "world.drama": `${INN}${grind}on once_upon_a_time { do { have Tom do grind } }` });
  await studio.getByLabel("Player").selectOption("random");
  await click(studio, "Start");
  await says(page, ".notice", "The story is taking a long time.");
  await photograph(page, "runaway");
  await page.getByRole("textbox", { name: "world.drama" }).fill(INN.replace("a mug", "a jug"));
  await says(partsOf(page).game, ".prose", "Tom brings a jug.");
});

test("of old versions, the last of each day is kept", () => {
  const hour = (count) => ({ time: new Date(2020, 0, 1, count).getTime() });
  const hours = Array.from({ length: 100 }, (_, at) => hour(at));
  assert.deepEqual(thinned(hours), [hour(23), hour(47), ...hours.slice(50)]);
});
