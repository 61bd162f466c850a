// Projects that come from elsewhere: in a link, a zip or a Storytron file.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";

import * as site from "./harness.js";

const { INN, arrive, click, openFiles, openWorld, photograph, saved, says } = site;

/** Each of these would ask the test's own server for `/leak` if it were ever more than text, a picture or a style. */
const MARKUP = "<img src=/leak onerror=top.leaked=1>";
const untrusted = (leak) => ({
  "world.drama": INN.replace("protagonist Mara", 'protagonist Mara; style "look.css"')
    .replace("Taproom { }", 'Taproom { picture "room.svg" }')
    .replaceAll(/The Inn|The landlord\.|Tom brings a mug\./g, MARKUP),
  "room.svg": `<svg xmlns="http://www.w3.org/2000/svg" onload="top.leaked=1"><image href="${leak}"/></svg>`,
  "look.css": `@import "${leak}"; * { background-image: url(${leak}) } p { color: rgb(1, 2, 3) !important }`,
});

const projectsOf = async (page) => {
  await click(page, "Projects");
  await page.locator("dialog :is(.rows:not(.examples), p:text('none yet'))").waitFor();
  const names = await page.locator(".rows:not(.examples) .link").allTextContents();
  await page.keyboard.press("Escape");
  return names;
};

test("a link carries a world, which stays text, pictures and style, and touches none of her projects", async (t) => {
  const { page, game, site: server } = await arrive(t);
  await openWorld(page, untrusted(new URL("/leak", server.url)));
  await click(page, "Share a link");
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await photograph(page, "link");
  await page.keyboard.press("Escape");
  const before = await projectsOf(page);

  await page.goto(link);
  await says(page, ".notice", "This world came in a link.");
  await says(game, ".prose", MARKUP);
  await site.press(game, "Drink");
  const colour = (element) => getComputedStyle(element).color;
  assert.equal(await game.locator(".prose p").first().evaluate(colour), "rgb(1, 2, 3)");
  assert.notEqual(await page.locator(".notice p").evaluate(colour), "rgb(1, 2, 3)");
  assert.match(await game.locator(".stage img").first().getAttribute("src"), /^data:image\/svg/);
  await page.locator(".token-enumMember", { hasText: "Tom" }).first().hover();
  await says(page, ".cm-lsp-hover-tooltip", MARKUP);
  await photograph(page, "shared");
  assert.deepEqual(await projectsOf(page), before);
  assert.equal(await page.evaluate(() => window.leaked), undefined);
  assert.ok(!server.requests.includes("/leak"));

  await site.typeAtEnd(page, "// mine now");
  await saved(page);
  assert.equal((await projectsOf(page)).length, before.length + 1);
  await page.goto(link.slice(0, -40));
  await says(page, ".notice", "the link is damaged or cut short");
  assert.match(await site.sourceOf(page), /mine now/);
});

test("a zip and a Storytron file open, and a bad zip or a large link is refused", async (t) => {
  const { page, studio } = await arrive(t);
  const windows = Buffer.from(`\ufeff${INN.replace("Inn", "Café").replaceAll("\n", "\r\n")}`, "utf16le");
  await openWorld(page, { "World.DRAMA": windows, "noise.png": randomBytes(60_000) });
  await click(page, "Share a link");
  await says(page, ".notice", "and the limit is 60,000");
  const zip = fs.readFileSync(await site.downloaded(page, "Download"));

  const named = (buffer) => ({ name: "inn.zip", mimeType: "application/zip", buffer });
  const leaving = Buffer.from(zip.toString("latin1").replaceAll("/noise.png", "/../../a.b"), "latin1");
  for (const [bytes, refusal] of [
    [zip.subarray(0, 999), "inn.zip is damaged"],
    [leaving, "which leads out of it"],
  ]) {
    await openFiles(page, named(bytes));
    await says(page, ".notice", refusal);
  }

  await openFiles(page, site.inCheckout("bindings/tests/empty-inn.stw"));
  await says(page, "h1", "empty-inn");
  await says(studio, ".verdict", "The world compiles.");
  await openFiles(page, named(zip));
  await says(studio, "h1", "The Café");
  await saved(page);
  assert.equal((await projectsOf(page)).length, 3);
});
