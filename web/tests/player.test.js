// The player, as `play --web` serves it.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";

import {
  DESKTOP,
  FERRY,
  PHONE,
  assertAccessible,
  dramaturg,
  folderOf,
  press,
  serve,
  settled,
  storyText,
  visit,
} from "./harness.js";

async function begin(t, args = [FERRY], options = {}) {
  const server = await serve(t, ["play", "--web", ...args]);
  const page = await visit(t, server.url, options);
  await press(page, "Begin");
  return { page, server };
}

async function offerThePear(page) {
  for (const word of [/^Offer/, "Oren", "Pear"]) await press(page.locator(".page"), word);
}

test("a reply is built word by word, stepped back, undone, and leads to an ending", async (t) => {
  const { page } = await begin(t);
  const opening = ["Pia whispers that the boat leaks.", "Oren holds out a hand for the fare."];
  assert.deepEqual(await storyText(page), opening);

  await press(page, /^Offer/);
  await press(page.locator(".page"), "Pia");
  assert.equal(await page.locator(".sentence").textContent(), "Offer Pia the blank");
  await press(page, "Back a word");
  await press(page.locator(".page"), "Oren");
  await press(page, "Ring");
  assert.equal((await storyText(page))[2], "You offer Oren the ring.");

  await press(page, "Undo");
  assert.deepEqual(await storyText(page), opening);
  await press(page, "Swim for it");
  assert.equal((await storyText(page)).at(-1), "The far bank is colder than the river.");
  assert.match(await page.getByRole("group", { name: "The End" }).textContent(), /Across/);
  await press(page, "Begin again");
  assert.deepEqual(await storyText(page), opening);
});

test("the keyboard alone will do, and the focus follows the story", async (t) => {
  const server = await serve(t, ["play", "--web", FERRY]);
  const page = await visit(t, server.url);
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  async function type(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
      if (key !== "Tab") await settled(page);
    }
  }
  await page.getByRole("button", { name: "Begin" }).waitFor();
  await type("Tab", "Enter");
  assert.equal(await focused(), "Pia whispers that the boat leaks.");
  assert.match(await page.locator("[aria-live]").textContent(), /^Oren holds out a hand for the fare\.\n./);

  await type("1", "Backspace", "Tab", "ArrowDown", "Enter");
  await page.keyboard.type("1 penny!");
  await type("Enter");
  assert.equal(await focused(), "You shout: 1 penny!");
  await type("Tab", "ArrowUp", "Enter");
  await page.getByRole("heading", { name: "The End" }).waitFor();
});

test("the stage and the notebook show what she knows, and nothing else", async (t) => {
  const { page } = await begin(t);
  await offerThePear(page);
  await press(page, /^Shout/);
  await press(page, "Say it");
  const oren = page.getByRole("button", { name: "Oren angry" });
  assert.match(await oren.locator("img").getAttribute("src"), /oren-angry\.svg$/);
  assert.equal(await oren.locator("img").evaluate((img) => img.decode().then(() => img.complete)), true);
  assert.equal(await page.locator(".stage").getByRole("button", { name: "Pia" }).locator("svg.face").count(), 1);

  await oren.click();
  const topics = {
    People: /forty years.*quite generous.*liking/s,
    Places: /Quay.*You are here.*Shed/s,
    Things: /Pear.*Carried by Oren.*Ring.*Carried by you/s,
    Relationships: /Oren \w+ liking.*Pia the opposite of liking/s,
    Rumours: /From Pia/,
    Promises: /Oren has promised you.*Owed to you, within 1 hour/s,
  };
  for (const [topic, expected] of Object.entries(topics)) {
    await press(page, topic);
    assert.match(await page.locator(".topic").textContent(), expected);
    assert.doesNotMatch(await page.content(), /smuggler/i);
  }
});

test("a reload goes on from the bookmark, and a named save is loaded and deleted", async (t) => {
  const { page } = await begin(t);
  await offerThePear(page);
  const story = await storyText(page);
  await press(page, "Saves");
  await page.getByLabel("Name this place").fill("After the pear");
  await press(page, "Save");
  await page.getByRole("heading", { name: "After the pear" }).waitFor();

  await page.reload();
  await press(page, "Go on where you left off");
  assert.deepEqual(await storyText(page), story);

  await press(page, "Saves");
  await press(page, "Begin again");
  await press(page, "Swim for it");
  await press(page, "Saves");
  await page.getByRole("heading", { name: "The story before" }).waitFor();
  await press(page.getByRole("group", { name: "After the pear" }), "Load");
  assert.deepEqual(await storyText(page), story);

  await press(page, "Saves");
  for (const step of ["Delete", "Delete for good"])
    await press(page.getByRole("group", { name: "After the pear" }), step);
  await page.getByRole("heading", { name: "After the pear" }).waitFor({ state: "detached" });
});

test("--seed and --load are honoured", async (t) => {
  const { page } = await begin(t, [FERRY, "--seed", "18446744073709551615"]);
  await press(page, "Saves");
  await page.getByText("This is no. 18446744073709551615.").waitFor();

  const save = path.join(folderOf(), "ferry.save");
  dramaturg(["run", FERRY, "--seed", "41", "--minutes", "2", "--save", save]);
  const loaded = await visit(t, (await serve(t, ["play", "--web", FERRY, "--load", save])).url);
  await press(loaded, "Open the loaded story");
  await press(loaded, "Saves");
  await loaded.getByText("This is no. 41.").waitFor();
});

test("with no world, the bundled ones are offered", async (t) => {
  const page = await visit(t, (await serve(t, ["play", "--web"])).url);
  const link = page.getByRole("link").first();
  const title = await link.textContent();
  await assertAccessible(page, "the catalogue");
  await link.click();
  await press(page, "Begin");
  assert.equal(await page.title(), title);
});

test("a server that has stopped is reported", async (t) => {
  const { page, server } = await begin(t);
  await server.stop();
  await press(page, "Swim for it");
  assert.match(await page.getByRole("status").textContent(), /The server has stopped/);
});

for (const [size, viewport, colorScheme] of [
  ["desktop", DESKTOP, "light"],
  ["phone", PHONE, "dark"],
]) {
  test(`every view passes axe-core and fits its width: ${size}, ${colorScheme}`, async (t) => {
    const page = await visit(t, (await serve(t, ["play", "--web", FERRY])).url, { viewport, colorScheme });
    async function check(view) {
      await assertAccessible(page, view);
      const tooWide = (panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).length;
      assert.equal(await page.locator("html, .page, .stage, .leaf, .title-page").evaluateAll(tooWide), 0, view);
    }
    await page.getByRole("heading", { name: "The Last Ferry" }).waitFor();
    await check("the title page");
    await press(page, "Begin");
    await offerThePear(page);
    const folded = size === "phone" ? ["Look around", "Look around"] : [];
    const notebook = ["Notebook", "Places", "Things", "Relationships", "Rumours", "Promises"];
    for (const name of [
      ...folded,
      /^Offer/,
      "Back a word",
      /^Shout/,
      "Say it",
      ...notebook,
      "Storybook",
      "Saves",
      "Save",
      "Story",
      "Swim for it",
    ]) {
      await press(page, name);
      await check(`after pressing ${name}`);
    }
  });
}
