// How long an edit to the starter world takes to be replayed, in `dramaturg studio` and on the site.
// $DRAMATURG should be a release build, and $SITE built without `--quick`.

import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import * as site from "./harness.js";

const [EDITS, CHOICES] = [21, 20];

const median = (times) => times.sort((one, other) => one - other)[times.length >> 1];

/** Runs in the studio's page. Resolves with the time at which it has shown this title, and the replayed choices. */
const shown = (_, title) =>
  new Promise((resolve) => {
    const isShown = () =>
      document.querySelector("h1").textContent === title && /Replayed/.test(document.body.innerText);
    const look = () => isShown() && resolve(Date.now());
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true });
  });

async function play(game) {
  for (let choice = 0; choice < CHOICES; choice += 1) {
    await game.locator(".asking:not([aria-disabled]) button").first().click();
    await site.settled(game);
  }
}

/** The medians of the work alone, and of the whole time from the edit to the page. */
async function measure(studio, { edit, afterEdit, work }) {
  const [working, whole] = [[], []];
  for (let count = 0; count < EDITS; count += 1) {
    const showing = studio.locator("body").evaluate(shown, `Edit ${count}`);
    // Not in step with the studio's polling.
    await new Promise((resolve) => setTimeout(resolve, 1000 + count * 15));
    const start = Date.now();
    await edit(`Edit ${count}`);
    whole.push((await showing) - start);
    await afterEdit?.(`Edit ${count}`);
  }
  for (let count = 0; count < EDITS; count += 1) working.push(await work(`Work ${count}`));
  return { "compiled and replayed, ms": median(working), "from the edit to the page, ms": median(whole) };
}

test("an edit to the starter world", async (t) => {
  const folder = path.join(site.folderOf(), "harbour");
  site.dramaturg(["new", folder]);
  const file = path.join(folder, "world.drama");
  const source = fs.readFileSync(file, "utf8");
  const titled = (title) => source.replace('"harbour"', `"${title}"`);

  const server = await site.serve(t, ["studio", folder]);
  const served = await site.visit(t, server.url, { hurried: true });
  await play(served.frameLocator("iframe"));
  const save = (title) => fs.writeFileSync(file, titled(title));
  const fetchStatus = async (title) => {
    await served.close();
    save(title);
    const start = performance.now();
    await (await fetch(new URL("/call/status", server.url), { method: "POST", body: "{}" })).text();
    return Math.round(performance.now() - start);
  };
  const native = await measure(served, { edit: save, work: fetchStatus });

  const { page, studio, game } = await site.arrive(t);
  await site.openWorld(page, { "world.drama": source });
  await play(game);
  const select = async (title) => {
    for (const key of Array(title.length).fill("Shift+ArrowLeft")) await page.keyboard.press(key);
  };
  await page
    .locator(".token-string", { hasText: /^"?harbour"?$/ })
    .first()
    .dblclick();
  const replay = async (title) => {
    await page.evaluate((title) => {
      const { host } = document.querySelector("iframe");
      document.execCommand("insertText", false, title.at(-1));
      const start = performance.now();
      window.timing = new Promise((resolve) => setTimeout(resolve)).then(async () => {
        await host.replayed();
        return Math.round(performance.now() - start);
      });
    }, title);
    const time = await page.evaluate(() => window.timing);
    await page.waitForTimeout(1000);
    return time;
  };
  const edit = (title) => page.keyboard.insertText(title);
  const playground = await measure(studio, { edit, afterEdit: select, work: replay });
  console.table({ "dramaturg studio": native, playground });
});
