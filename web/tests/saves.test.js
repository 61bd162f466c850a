// Nothing that she has played is lost, unless she is told or asked.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  FERRY,
  assertAccessible,
  begin,
  downloadFrom,
  dramaturg,
  exportStory,
  folderOf,
  importSave,
  inCheckout,
  pick,
  press,
  publish,
  serve,
  settled,
  storyText,
  visit,
} from "./harness.js";

const HURRIED = { hurried: true };
const ferry = publish(FERRY);

async function shout(page, ...shouts) {
  for (const words of shouts) {
    await pick(page, /^Shout/);
    await page.getByLabel("Your own words").fill(words);
    await pick(page, "Say it");
  }
}

/** What she has shouted in the story that is on the page. */
async function shouts(page) {
  return (await storyText(page)).flatMap((line) => /^You shout: (.*)/.exec(line)?.[1] ?? []).join(" ");
}

const saves = (page) => page.locator(".saves .notes > li");
const titles = (page) => saves(page).locator("h3").allTextContents();

/** What she has shouted in each listed save, found by exporting it and opening it with the program. */
async function shoutsOnShelf(page) {
  await press(page, "Saves");
  const found = [];
  for (const save of await saves(page).all()) {
    const file = await downloadFrom(save, "Export");
    const whole = path.join(folderOf(), "whole.save");
    dramaturg(["run", FERRY, "--load", file, "--minutes", "0", "--save", whole]);
    found.push([...new Set(fs.readFileSync(whole, "utf8").match(/(?<=You shout: )\w+/g))].join(" "));
  }
  return found.sort();
}

async function resume(page) {
  await page.reload();
  await press(page, "Go on where you left off");
}

async function saveAs(page, name) {
  await page.getByLabel("Name this place").fill(name);
  await page.getByRole("button", { name: "Save", exact: true }).click();
}

/** Whether the page would ask before it is closed. */
const asksToStay = (page) =>
  page.locator("html").evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

test("two tabs on one story each keep their own play", async (t) => {
  const { page, server } = await begin(t, [FERRY], HURRIED);
  await shout(page, "one");
  const other = await page.context().newPage();
  await other.goto(server.url);
  await resume(other);
  await shout(other, "left");
  await shout(page, "right", "again");
  await shout(other, "more");
  assert.deepEqual(await shoutsOnShelf(page), ["one left more", "one right again"]);
  assert.equal(await asksToStay(page), false);
});

test("new starts and an undo each leave the story before them on the shelf", async (t) => {
  const { page } = await begin(t, [FERRY], HURRIED);
  await shout(page, "first", "story");
  for (const words of ["second", "third"]) {
    await press(page, "Saves");
    await press(page, "Begin again");
    await shout(page, words);
  }
  await press(page, "Undo");
  await shout(page, "instead");
  await page.reload();
  await press(page, "Your saves");
  assert.deepEqual(await shoutsOnShelf(page), ["first story", "instead", "second", "third"]);
});

test("a reload after a load or an import finds that story", async (t) => {
  const { page } = await begin(t, [FERRY], HURRIED);
  await shout(page, "early");
  await press(page, "Saves");
  await saveAs(page, "Early");
  await press(page, "Story");
  await shout(page, "late");
  const late = await exportStory(page);

  await press(page.getByRole("group", { name: "Early" }), "Load");
  await resume(page);
  assert.equal(await shouts(page), "early");
  await importSave(page, late);
  await resume(page);
  assert.equal(await shouts(page), "early late");
});

test("a double click saves once and deletes nothing, and a save is replaced or deleted only on a yes", async (t) => {
  const { page } = await begin(t);
  await press(page, "Saves");
  await page.getByLabel("Name this place").fill("Quay");
  await page.getByRole("button", { name: "Save", exact: true }).dblclick({ delay: 70 });
  await settled(page);
  assert.deepEqual(await titles(page), ["Quay"]);

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Delete" }).dblclick({ delay: 70 });
  await assertAccessible(page, "a question");
  await press(dialog, "No");
  await saveAs(page, " QUAY ");
  await press(dialog, "No");
  assert.deepEqual(await titles(page), ["Quay"]);
  await saveAs(page, " QUAY ");
  await press(dialog, "Yes");
  assert.deepEqual(await titles(page), ["QUAY"]);

  await page.getByRole("button", { name: "Delete" }).click();
  await press(dialog, "Yes");
  assert.deepEqual(await titles(page), []);
});

test("the shelf stores only what is appended, and writes nothing to a slot that has changed", async (t) => {
  const page = await visit(t, ferry.url);
  const found = await page.evaluate(async () => {
    const shelf = await (await import("#web/player/shelf.js")).openShelf("world");
    const [{ put }, stored] = [IDBObjectStore.prototype, []];
    IDBObjectStore.prototype.put = function (row) {
      if (row.text) stored.push(row.text);
      return put.call(this, row);
    };
    const write = (slot, append, data) => shelf.write({ slot, name: null, append, data, summary: {} });
    const first = await write(null, false, "0");
    let slot = first;
    for (const data of ["", ..."123456789abc"]) slot = await write(slot, true, data);
    const stale = [await write(first, false, "lost"), await shelf.remove(first)];
    const appended = (await shelf.read(slot.key)).save;
    await write(slot, false, "whole");
    return { stored, stale, appended, replaced: (await shelf.read(slot.key)).save };
  });
  const stored = [..."0123456789abc", "whole"];
  assert.deepEqual(found, { stored, stale: [undefined, false], appended: "0123456789abc", replaced: "whole" });
});

test("an autosave is appended to, and is written whole again if the site's data is cleared under it", async (t) => {
  const { page } = await begin(t, [FERRY], HURRIED);
  const replies = [];
  page.on("response", (response) => replies.push(response.text().catch(() => "")));
  await shout(page, "marker", "b");
  const writes = (await Promise.all(replies)).filter((reply) => reply.includes('"append":'));
  assert.deepEqual(
    writes.map((write) => JSON.parse(write).ok.append),
    [false, true],
  );
  await page.evaluate(() => new Promise((done) => (indexedDB.deleteDatabase("dramaturg-shelf").onsuccess = done)));
  await shout(page, "c");
  await resume(page);
  assert.equal(await shouts(page), "marker b c");
});

test("a full storage is named at once, she is asked before she leaves, and saving goes on when there is room", async (t) => {
  const page = await visit(t, (await serve(t, ["play", "--web", FERRY])).url, HURRIED);
  const devtools = await page.context().newCDPSession(page);
  const origin = new URL(page.url()).origin;
  await page.getByRole("button", { name: "Begin" }).waitFor();
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await press(page, "Begin");
  await shout(page, "one");
  assert.match(await page.getByRole("alert").textContent(), /Your place is not saved\. The browser's storage is full/);
  assert.equal(await asksToStay(page), true);
  await assertAccessible(page, "a warning");

  await press(page, "Saves");
  await saveAs(page, "Quay");
  await page.getByRole("status").getByText("storage is full").waitFor();
  await page.getByRole("button", { name: "Begin again" }).click();
  await press(page.getByRole("dialog"), "No");
  await press(page, "Story");

  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await shout(page, "two");
  assert.equal(await page.locator(".notice:not(:empty)").count(), 0);
  await resume(page);
  assert.equal(await shouts(page), "one two");
});

async function inFrame(t, attributes) {
  const host = `<iframe ${attributes} src="index.html" width="960" height="600"></iframe>`;
  const folder = folderOf({ "host.html": host, "index.html": fs.readFileSync(ferry.file) });
  const page = await visit(t, pathToFileURL(path.join(folder, "host.html")).href, HURRIED);
  const frame = page.frames()[1];
  await frame.getByRole("button", { name: "Begin" }).click();
  return frame;
}

test("where storage is denied the story's page says so, and saves last while it is open", async (t) => {
  const frame = await inFrame(t, 'sandbox="allow-scripts"');
  await frame.getByRole("alert").getByText("will not store saves").waitFor();
  const click = (name) => frame.getByRole("button", { name, exact: true }).click();
  for (const name of ["Dismiss", "Swim for it", "Begin again", "Saves"]) await click(name);
  await frame.getByLabel("Light").selectOption("Night");
  await click("Load");
  await frame.getByRole("heading", { name: "The end" }).waitFor();
  assert.equal(await asksToStay(frame), true);
});

test("in another site's frame it does not say that her place is kept", async (t) => {
  const frame = await inFrame(t, "");
  await frame.getByRole("alert").getByText("some browsers erase saves").waitFor();
  await frame.getByRole("button", { name: "Saves" }).click();
  assert.doesNotMatch(await frame.locator(".saves").textContent(), /Your place is kept/);
});

test("a large save is imported, and a file that could be none is refused unread", async (t) => {
  const page = await visit(t, ferry.url, HURRIED);
  await press(page, "Begin");
  await shout(page, "big");
  const file = await exportStory(page);
  fs.appendFileSync(file, " ".repeat(33_000_000));
  await press(page, "Begin again");
  await importSave(page, file);
  assert.equal(await shouts(page), "big");

  fs.truncateSync(file, 600_000_000);
  await importSave(page, file);
  await page.getByText("too large to be a save").waitFor();
});

test("all that release 0.1 left in a browser is listed, opens, and stays as that release can read it", async (t) => {
  const rows = JSON.parse(fs.readFileSync(inCheckout("web/tests/fixtures/storage-0.1.json"), "utf8"));
  const page = await visit(t, pathToFileURL(path.join(folderOf({ "blank.html": "" }), "blank.html")).href, HURRIED);
  /** Stores these rows as that release does, and gives all that there are. */
  const store = (rows) =>
    new Promise((resolve, reject) => {
      const opening = indexedDB.open("dramaturg", 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore("saves", { keyPath: ["world", "key"] });
      opening.onerror = reject;
      opening.onsuccess = () => {
        const saves = opening.result.transaction("saves", "readwrite").objectStore("saves");
        for (const row of rows) saves.put(row);
        const all = saves.getAll();
        saves.transaction.oncomplete = () => resolve(all.result);
      };
    });
  await page.evaluate(store, rows);
  await page.goto(ferry.url);
  await press(page, "Go on where you left off");
  assert.equal(await shouts(page), "latest");
  await shout(page, "now");
  assert.deepEqual(await shoutsOnShelf(page), ["latest", "latest now", "named", "named before", "named before"]);
  await press(page.getByRole("group", { name: "On the quay" }), "Load");
  assert.equal(await shouts(page), "named");
  assert.deepEqual(await page.evaluate(store, []), rows);

  await press(page, "Saves");
  await saveAs(page, "on the quay");
  await press(page.getByRole("dialog"), "Yes");
  assert.deepEqual(
    (await titles(page)).filter((title) => /on the quay/i.test(title)),
    ["on the quay"],
  );
});
