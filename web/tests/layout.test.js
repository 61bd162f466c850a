// Every page of the player, at each shape of screen.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { DESKTOP, FERRY, assertAccessible, folderOf, offerThePear, press, serve, visit } from "./harness.js";

/** The ferry, with a crowd on the quay and long names. */
function crowdedFerry() {
  const folder = folderOf();
  fs.cpSync(FERRY, folder, { recursive: true });
  const file = path.join(folder, "world.drama");
  const crowd = Array.from(
    { length: 9 },
    (_, index) => `actor Extra${index} { name "Passenger Bartholomew ${index}"; location Quay; dont_move_me }\n`,
  );
  const source = fs
    .readFileSync(file, "utf8")
    .replace("stage Quay {", 'stage Quay { name "the quay below the old customs house";');
  fs.writeFileSync(file, source + crowd.join(""));
  return folder;
}

/** Runs in the page. Names what is too wide, and each control that cannot be scrolled clear of everything else. */
function faults() {
  const panes = [...document.querySelectorAll("html, .page, .stage, .leaf, .title-page, .running-head")];
  const found = panes
    .filter((pane) => pane.scrollWidth > pane.clientWidth)
    .map((pane) => `too wide: ${pane.className}`);
  if (document.documentElement.scrollHeight > innerHeight) found.push("too tall");
  for (const control of document.querySelectorAll("button, a, input, select")) {
    if (!control.checkVisibility({ visibilityProperty: true })) continue;
    control.scrollIntoView({ block: "center" });
    const { left, top, width, height } = control.getBoundingClientRect();
    const spots = [0.1, 0.5, 0.9].flatMap((x) => [0.2, 0.8].map((y) => [left + x * width, top + y * height]));
    const isClear = spots.every((spot) => control.contains(document.elementFromPoint(...spot)));
    if (!isClear) found.push(`covered: ${control.textContent || control.tagName}`);
  }
  for (const pane of panes) pane.scrollTo(0, 0);
  return found;
}

const world = crowdedFerry();
const SCREENS = {
  desktop: { viewport: DESKTOP, colorScheme: "light" },
  "320 px, dark": { viewport: { width: 320, height: 568 }, colorScheme: "dark" },
  "320 px, large type": { viewport: { width: 320, height: 568 }, type: "large" },
  landscape: { viewport: { width: 568, height: 320 } },
  "wide landscape": { viewport: { width: 844, height: 340 } },
};

for (const [screen, { type, ...options }] of Object.entries(SCREENS)) {
  test(`every page fits, is accessible and covers no control: ${screen}`, async (t) => {
    const page = await visit(t, (await serve(t, ["play", "--web", world])).url, { ...options, hurried: true });
    let views = 0;
    async function check(view) {
      // $SCREENSHOTS is a folder for a picture of each view.
      const file = `${screen}-${String(views++).padStart(2, "0")}.png`;
      if (process.env.SCREENSHOTS) await page.screenshot({ path: path.join(process.env.SCREENSHOTS, file) });
      assert.deepEqual(await page.evaluate(faults), [], view);
      // Its findings depend on the colours and on the two layouts, and it is slow.
      if (options.colorScheme) await assertAccessible(page, view);
    }
    await page.getByRole("heading", { name: "The Last Ferry" }).waitFor();
    if (type) await page.evaluate((type) => (document.documentElement.dataset.type = type), type);
    await check("the title page");
    await press(page, "Begin");
    await offerThePear(page);
    const folded = (await page.getByRole("button", { name: "Look around" }).count())
      ? ["Look around", "Look around"]
      : [];
    const reply = [/^Offer/, "Back a word", /^Shout/, "Say it"];
    const notebook = ["Notebook", "Places", "Things", "Relationships", "Rumours", "Promises"];
    for (const name of [...folded, ...reply, ...notebook, "Storybook", "Saves", "Save", "Story", "Swim for it"]) {
      await press(page, name);
      await check(`after pressing ${name}`);
    }
  });
}
