// Published pages, from `file://` with the network off.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import {
  FERRY,
  assertAccessible,
  dramaturg,
  exportStory,
  folderOf,
  importSave,
  inCheckout,
  offerThePear,
  press,
  publish,
  ready,
  serve,
  settled,
  storyText,
  visit,
} from "./harness.js";

const ferry = publish(FERRY);

test("it plays to an ending with its pictures and style sheet, and keeps its place", async (t) => {
  const page = await visit(t, ferry.url);
  await press(page, "Begin");
  assert.equal(
    await page.locator(".stage > .plate img").evaluate((img) => img.decode().then(() => img.naturalWidth > 0)),
    true,
  );
  assert.equal(await page.locator(".prompt").evaluate((prompt) => getComputedStyle(prompt).color), "rgb(20, 80, 120)");
  await offerThePear(page);

  await page.reload();
  await press(page, "Go on where you left off");
  await press(page, "Swim for it");
  assert.equal((await storyText(page))[2], "You offer Oren the pear.");
  await page.getByRole("heading", { name: "The end" }).waitFor();

  await page.goto(publish(folderOf({ "w.drama": 'world "Other" { protagonist A }\nactor A { }' })).url);
  await page.getByRole("heading", { name: "Other" }).waitFor();
  assert.deepEqual(await page.getByRole("button").allTextContents(), ["Begin"]);
});

test("a save goes to the terminal and comes back", async (t) => {
  const page = await visit(t, ferry.url);
  await press(page, "Begin");
  await press(page, /^Shout/);
  await page.getByLabel("Your own words").fill("Ahoy, Zoë!");
  await press(page, "Say it");
  const exported = await exportStory(page);
  assert.match(dramaturg(["play", FERRY, "--plain", "--load", exported], "3\n"), /Ahoy, Zoë!.*colder than the river/s);

  const folder = folderOf({ "torn.save": fs.readFileSync(exported).subarray(0, 500) });
  await importSave(page, path.join(folder, "torn.save"));
  await page.getByText("The save is damaged").waitFor();
  dramaturg(["run", FERRY, "--seed", "41", "--minutes", "2", "--save", path.join(folder, "run.save")]);
  // As Windows PowerShell would have copied it.
  const copy = `\ufeff${fs.readFileSync(path.join(folder, "run.save"), "utf8").trim()}\r\n`;
  await importSave(page, path.join(folderOf({ "copy.save": Buffer.from(copy, "utf16le") }), "copy.save"));
  await page.locator(".leaf").waitFor({ state: "hidden" });
  await press(page, "Saves");
  await page.getByText("This is seed 41.").waitFor();
});

const MARKUP = "</script></title><img src=x onerror=window.ran=1><b>&amp;";
const marked = folderOf({
  "w.drama": `world "${MARKUP}" { protagonist A; about "${MARKUP}"; picture "p.svg"; style "s.css" }
    stage S { name "${MARKUP}"; about "${MARKUP}"; picture "p.svg" }
    actor A { location S }
    actor B { name "${MARKUP}"; about "${MARKUP}"; location S }
    on once_upon_a_time { role r when me == A { option say(ask "${MARKUP}" otherwise "no"); option nothing } }
    verb say(words: text) { choice "Say ${MARKUP}"; text "{words}"; do { end "${MARKUP}" } }`,
  "p.svg": '<svg xmlns="http://www.w3.org/2000/svg" onload="top.ran=1"><script>top.ran=1</script></svg>',
  "s.css": "/* </style><b><script>window.ran=1</script> */",
});
for (const how of ["published", "served"]) {
  test(`markup from a world or a player stays text: ${how}`, async (t) => {
    const { url } = how === "published" ? publish(marked) : await serve(t, ["play", "--web", marked]);
    const page = await visit(t, url);
    assert.equal(await page.locator("h1").textContent(), MARKUP);
    assert.equal(await page.title(), MARKUP);
    await press(page, "Begin");
    await press(page, /^Say/);
    await page.getByLabel("Your own words").fill(MARKUP);
    for (const name of ["Say it", "Notebook", "Places", "Relationships", "Storybook", "Saves"]) {
      await press(page, name);
      assert.equal(await page.locator("b, img[src=x]").count(), 0, name);
    }
    assert.equal((await storyText(page))[0], MARKUP);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  });
}

test("a story that never asks anything rests, and one that runs away is stopped while the page still answers", async (t) => {
  const world = folderOf({
    "w.drama": `world "Drip" { protagonist A }
      stage Cave { }
      actor A { location Cave }
      var n: number
      plotpoint drip every 1 { audience everybody; text "Drip." }
      plotpoint flood at 200 { do { for a in history { for b in history { for c in history { for d in history { set n = n + 1 } } } } } }`,
  });
  const page = await visit(t, publish(world).url);
  await press(page, "Begin");
  await assertAccessible(page, "a rest");
  await ready(page);
  // Both presses in one go: the second is answered while the engine is still at work.
  const whileBusy = await page.evaluate(async () => {
    document.querySelector(".choice").click();
    await new Promise((resolve) => setTimeout(resolve));
    [...document.querySelectorAll(".tab")].find((tab) => tab.textContent === "Notebook").click();
    return [document.querySelector(".spread").ariaBusy, document.querySelector(".leaf h2").textContent];
  });
  assert.deepEqual(whileBusy, ["true", "People"]);
  await settled(page);
  await press(page, "Story");
  assert.match(await page.locator(".failure").textContent(), /cannot go on.*steps in one minute/s);
  await assertAccessible(page, "a runaway");
});

/** Makes the same choices in any page, and gives all that it showed, and the save at the end. */
async function playThrough(page) {
  await press(page, "Begin");
  await ready(page);
  const shown = await page.evaluate(async () => {
    const [spread, shown] = [document.querySelector(".spread"), []];
    for (let turn = 0; turn < 80 && !spread.querySelector(".ending, .failure"); turn++) {
      shown.push(spread.textContent);
      const choices = spread.querySelectorAll(".asking button:not(.back)");
      choices[(turn * 7) % choices.length].click();
      while (spread.querySelector(".asking").ariaDisabled) await new Promise((resolve) => setTimeout(resolve));
    }
    return [...shown, spread.textContent];
  });
  return { shown, save: fs.readFileSync(await exportStory(page), "utf8") };
}

// The Storytron worlds are not ours to ship. They are tried if $STORYTRON_WORLDS names a folder that has them.
const shelf = process.env.STORYTRON_WORLDS ?? folderOf();
const storytron = ["BoP2K.stw", "ChitChat.stw"].map((name) => path.join(shelf, name));
const bundled = fs
  .readdirSync(inCheckout("worlds"), { withFileTypes: true })
  .filter((each) => each.isDirectory() && each.name !== "starter");

for (const world of [...bundled.map(({ name }) => name), ...storytron]) {
  const skip = storytron.includes(world) && !fs.existsSync(world);
  test(
    `${path.basename(world)} is at most 1.5 MB, and tells the story that the native engine does`,
    { skip },
    async (t) => {
      const { file, url } = publish(world);
      const withoutPictures = fs.readFileSync(file, "latin1").replaceAll(/"data:image[^"]*"/g, "");
      assert.ok(withoutPictures.length <= 1_500_000, `${withoutPictures.length} bytes`);

      const server = await serve(t, ["play", "--web", world, "--seed", "11"]);
      const pages = [
        await visit(t, `${url}?seed=11`, { hurried: true }),
        await visit(t, server.url, { hurried: true }),
      ];
      const [wasm, native] = await Promise.all(pages.map(playThrough));
      assert.ok(native.shown.length > 3);
      assert.deepEqual(wasm.shown, native.shown);
      assert.ok(wasm.save === native.save, "the saves differ");
    },
  );
}

test("its policy refuses a script that is written into the page, and any request", async (t) => {
  const planted = '<script src="data:text/javascript,window.ran=1"></script><script>window.ran=2</script>';
  const html = fs.readFileSync(ferry.file, "utf8").replace("<body>", `<body>${planted}`);
  const folder = folderOf({ "index.html": html, "beside.js": "window.ran=3" });
  const page = await visit(t, pathToFileURL(path.join(folder, "index.html")).href);
  await press(page, "Begin");
  const refusals = await page.evaluate(async () => {
    const refusal = () => new Promise((resolve) => (document.onsecuritypolicyviolation = resolve));
    document.head.append(Object.assign(document.createElement("script"), { src: "beside.js" }));
    const script = await refusal();
    fetch("beside.js").catch(() => {});
    return [script, await refusal()].map((event) => event.effectiveDirective);
  });
  assert.deepEqual(refusals, ["script-src-elem", "connect-src"]);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});
