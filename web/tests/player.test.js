// The player, as `play --web` serves it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  FERRY,
  assertAccessible,
  begin,
  downloadFrom,
  dramaturg,
  folderOf,
  offerThePear,
  pick,
  press,
  ready,
  serve,
  storyText,
  visit,
} from "./harness.js";

test("a reply is built word by word, stepped back, undone, and leads to an ending", async (t) => {
  const { page } = await begin(t);
  const opening = ["Pia whispers that the boat leaks.", "Oren holds out a hand for the fare."];
  assert.deepEqual(await storyText(page), opening);

  await press(page, /^Offer/);
  await press(page.locator(".page"), "Pia");
  assert.equal(await page.locator(".sentence").textContent(), "Offer Pia the blank");
  await press(page, "Back a word");
  await press(page.locator(".page"), "Oren");
  await pick(page, "Ring", /^Yes/);
  assert.equal(await page.locator(".passage.yours").count(), 1);
  assert.equal((await storyText(page))[2], "You offer Oren the ring.");

  await press(page, "Undo");
  assert.deepEqual(await storyText(page), opening);
  await press(page, "Swim for it");
  assert.equal((await storyText(page)).at(-1), "The far bank is colder than the river.");
  assert.match(await page.getByRole("group", { name: "The end" }).textContent(), /across/);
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
      if (key !== "Tab") await ready(page);
    }
  }
  await page.getByRole("button", { name: "Begin" }).waitFor();
  await type("Tab", "Enter");
  assert.equal(await focused(), "Pia whispers that the boat leaks.");
  assert.match(await page.locator(".unseen[aria-live]").textContent(), /^Oren holds out a hand for the fare\.\n./);

  await type("1", "Backspace", "ArrowDown", "ArrowDown", "Enter");
  await page.keyboard.type("1 penny!");
  await type("Enter");
  assert.equal(await focused(), "You shout: 1 penny!");
  await type("ArrowUp", "Enter");
  await page.getByRole("heading", { name: "The end" }).waitFor();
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
    Places: /Quay.*Here.*Shed/s,
    Things: /Pear.*With Oren.*Ring.*With you/s,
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

test("a long story is drawn a few passages at a time, and the storybook has them all", async (t) => {
  const world = folderOf({
    "w.drama": `world "Drip" { protagonist A }
      stage Cave { }
      actor A { location Cave; dont_move_me }
      var n: number
      plotpoint drip every 1 { audience everybody; do { set n = n + 1 }; text "Drip {n}." }`,
  });
  const { page } = await begin(t, [world], { hurried: true });
  await pick(page, "Go on");
  const kept = await page.locator(".page .passage").last().elementHandle();
  const asked = [];
  page.on("request", (request) => request.method() === "POST" && asked.push(request.postDataJSON().op));
  await pick(page, "Go on");
  assert.equal(await kept.evaluate((passage) => passage.isConnected), true);
  assert.deepEqual(new Set(asked).add("read"), new Set(["choose", "read", "next_write", "written"]));
  await pick(page, "Go on");
  const shown = await storyText(page);
  assert.equal(shown.length, 160);

  await press(page, "Earlier pages");
  await press(page, "Later");
  await page.getByRole("heading", { name: "Storybook, part 2 of 2" }).waitFor();
  const lines = fs
    .readFileSync(await downloadFrom(page, "Download as text"), "utf8")
    .trim()
    .split("\n\n");
  assert.equal(new Set(lines).size, 401);
  assert.deepEqual(lines.slice(-160), shown);
});

test("--seed and --load are honoured", async (t) => {
  const { page } = await begin(t, [FERRY, "--seed", "18446744073709551615"]);
  await press(page, "Saves");
  await page.getByText("This is seed 18446744073709551615.").waitFor();

  const save = path.join(folderOf(), "ferry.save");
  dramaturg(["run", FERRY, "--seed", "41", "--minutes", "2", "--save", save]);
  const loaded = await visit(t, (await serve(t, ["play", "--web", FERRY, "--load", save])).url);
  await press(loaded, "Open the loaded story");
  await press(loaded, "Saves");
  await loaded.getByText("This is seed 41.").waitFor();
});

test("with no world, the bundled ones are offered, and each leads back to the list", async (t) => {
  const page = await visit(t, (await serve(t, ["play", "--web"])).url, { viewport: { width: 320, height: 568 } });
  const link = page.getByRole("link").first();
  const title = await link.textContent();
  await assertAccessible(page, "the catalogue");
  await link.click();
  const back = page.getByRole("link", { name: "All stories" });
  await back.click();
  await link.click();
  await press(page, "Begin");
  assert.equal(await page.title(), title);
  await back.click();
  await page.getByText("Choose a story.").waitFor();
});

test("she picks a protagonist, and sees the clock and what she wants", async (t) => {
  const source = `world "House" { protagonist Cecily, Edmund; starts 18:00; turns open }
    stage Hall { }
    actor Cecily { location Hall }
    actor Edmund { location Hall; about "The nephew." }
    var rung: bool
    verb ring { choice "Ring"; text "{subject} rang."; do { set rung = true } }
    want noise when me == Edmund { until rung; inclination 0.5; report "wake the house"; option ring }`;
  const world = folderOf({ "w.drama": source });
  const { page } = await begin(t, [world]);
  await assertAccessible(page, "the choice of protagonist");
  await pick(page, /^Edmund The nephew/);
  assert.match(await page.locator(".stage .clock").textContent(), /^18:0\d$/);
  await press(page, "Notebook");
  assert.match(await page.locator(".cards > li").first().textContent(), /Edmund \(you\).*You want towake the house/);

  const named = await begin(t, [world, "--as", "Edmund"]);
  await pick(named.page, "Ring");
});

test("a server that has stopped is reported", async (t) => {
  const { page, server } = await begin(t);
  await server.stop();
  await press(page, "Swim for it");
  assert.match(await page.getByRole("status").textContent(), /The server has stopped/);
});
