// The village example: its game without a screen, and its page in a real browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Story, World } from "dramaturg";
import { Village } from "../examples/village/village.js";
import { newPage } from "./chromium.js";

const compiled = `${process.env.WORLDS}/village.world`;
const world = await World.fromBytes(readFileSync(compiled));

test("a blow becomes gossip, among births and deaths", () => {
  const village = new Village(world, 1);
  while (village.minute < 2) village.update(0.1);
  const tale = village.strike(village.player, village.nearest());
  while (village.minute < 30) village.update(0.1);
  assert.deepEqual([village.villagers.size, village.births, village.deaths], [200, 1, 1]);
  while (tale.told.size === 0 && village.minute < 180) village.update(0.1);
  assert.ok(tale.told.size > 0 && village.heard.some((line) => line.speaker));
  for (const hearer of tale.told) assert.match(JSON.stringify(village.story.view(hearer).rumours), /stranger struck/i);
});

test("a player talks, strikes, and takes the recording away", async (t) => {
  const server = spawn(process.execPath, [
    fileURLToPath(import.meta.resolve("../examples/village/serve.js")),
    compiled,
    "0",
  ]);
  t.after(() => server.kill());
  const [address] = await once(server.stdout, "data");
  const [page, errors] = [await newPage(t), []];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(`${String(address).trim()}?seed=1`);
  await page.getByText(/07:0[1-9] · 200 villagers/).waitFor();
  await page.getByRole("button", { name: "Talk to" }).click();
  await page.locator("#offers button").first().click();
  await page.locator("#heard").getByText("You: ").waitFor();
  await page.getByRole("button", { name: "Strike" }).click();
  await page.getByRole("button", { name: "The stranger struck" }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download").click()]);

  const replay = Story.replay(world, readFileSync(await download.path()));
  await page.close();
  while (replay.replaysUntil !== null) replay.advance();
  const deeds = Array.from({ length: replay.pageCount }, (_, number) => replay.page(number).ids.deed);
  assert.ok(deeds.some((deed) => deed.subject === "Stranger" && deed.verb === "strike"));
  assert.deepEqual([replay.replayFaults, errors], [[], []]);
});
