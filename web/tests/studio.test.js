// The studio, beside an author who edits.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import {
  DESKTOP,
  PHONE,
  assertAccessible,
  folderOf,
  inCheckout,
  press,
  serve,
  settled,
  storyText,
  visit,
} from "./harness.js";

const INN = `world "The Inn" { protagonist Mara }
relation Liking
stage Taproom { }
stage Yard { at 2, 0 }
actor Mara { male false; location Taproom; dont_move_me }
actor Tom { location Taproom; dont_move_me; Liking Mara 0.6 }
actor Ned { location Yard; dont_move_me }
on once_upon_a_time {
  do { have Ned do sweep }
  role host when me == Tom { option serve(Mara) }
}
verb sweep { text "Ned sweeps." }
verb serve(guest: actor) {
  text "Tom brings a mug."
  role served when me == guest { option insult(subject) { inclination 0.5 }; option leave }
}
verb insult(victim: actor) {
  choice "Insult him"
  text "You call it ditchwater."
  role stung when me == victim {
    feel Angry 0.3
    adjust me.Liking(subject) by -0.1
    option serve(subject) { inclination me.Liking(subject) because "a guest is a guest" }
    option throw_out(subject) { inclination 0.2 }
  }
}
verb leave { choice "Leave"; text "You go."; do { end "sober" } }
verb throw_out(guest: actor) { text "Tom shows you the door."; do { end "thrown out" } }
`;

async function open(t, source = INN, options = {}) {
  const file = path.join(folderOf({ "inn.drama": source }), "inn.drama");
  const server = await serve(t, ["studio", file]);
  const page = await visit(t, server.url, options);
  return { page, server, file, game: page.frameLocator("iframe"), save: (text) => fs.writeFileSync(file, text) };
}

/** Presses one of the studio's own buttons, and waits for whatever that asks of the server. */
async function click(page, name) {
  await page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
  await page.waitForFunction(() => !document.querySelector("[aria-busy], .working"));
}

const says = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

test("a save is picked up: errors show in place, and the choices are replayed as far as they fit", async (t) => {
  const { page, game, save } = await open(t, INN.replace("serve(Mara)", "serve(Marra)"));
  await says(page, ".verdict", "The world has 1 error.");
  assert.equal(await page.locator(".faults mark").textContent(), "Marra");
  await click(page, "inn.drama:10");
  await says(page, ".listing [aria-current]", /option serve\(Marra\).*did you mean Mara/);
  await assertAccessible(page, "an error in the source");
  await page.keyboard.press("Escape");
  await assertAccessible(page, "a world that has never compiled");

  save(INN);
  await press(game, "Insult him");
  await press(game, "Insult him");
  save(INN.replace("ditchwater", "bilge"));
  await says(page, ".verdict", "Replayed 2 choices.");
  await says(game, ".prose", "bilge");
  assert.equal((await storyText(game)).filter((line) => line === "You call it bilge.").length, 2);

  save(INN.replace("by -0.1", "by -0.9"));
  await says(page, ".verdict", "Replayed 1 of 2 choices, and stopped: “Insult him” comes after the story has ended.");
  await says(game, ".ending", "Thrown out");

  save(`${INN}verb {`);
  await says(page, ".verdict", "still that of the last version that compiled");
  save(INN.replace("The Inn", "The Tavern"));
  await says(page, ".verdict", "Replayed 2 choices.");
  await says(page, "h1", "The Tavern");
  await game.getByRole("button", { name: "Insult him" }).waitFor();
});

test("an event is explained, its sliders change the choice, and the story is rewound, all by keyboard", async (t) => {
  const { page, game } = await open(t);
  await press(game, "Insult him");
  await says(page, ".event", /Ned sweep.*Yard · unseen/);
  await page.locator(".event", { hasText: "Tom serve" }).nth(1).waitFor();

  await page.getByLabel("Find").focus();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await says(page, ".why h3:focus", "Tom: serve (Mara)");
  await says(page, ".option.taken", /because a guest is a guest.*Tom\.Liking\(Mara\) = 0\.5/);
  await page.locator(".option.taken .place").first().press("Enter");
  await says(page, ".listing [aria-current]", "a guest is a guest");
  await page.keyboard.press("Escape");

  await page.getByText("What if").press("Enter");
  await says(page, ".sliders", "Tom would choose serve (Mara).");
  const rising = await page
    .locator(".plot .line")
    .last()
    .evaluate((line) => line.getBBox().height);
  assert.ok(rising > 80, "the curve of the option that reads the input spans the chart");
  await page.getByRole("slider", { name: "Tom.Liking(Mara)" }).press("Home");
  await says(page, ".sliders", "Tom would choose throw out (Mara).");
  assert.equal((await storyText(game)).at(-1), "Tom brings a mug.");

  await page.keyboard.press("Escape");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await game.getByText("ditchwater").waitFor({ state: "detached" });
  await settled(game);
  assert.deepEqual(await storyText(game), ["Tom brings a mug."]);
  await page.locator(".choice").waitFor({ state: "detached" });
});

test("moods and relationships are shown over time, and a finding opens its story", async (t) => {
  const { page, game } = await open(t);
  await press(game, "Insult him");
  await says(page, ".choice", "Insult him");
  await click(page, "Cast");
  await page.getByRole("combobox", { name: "Actor" }).selectOption("Tom");
  await says(page, ".cards li", /Fearful_Angry 0\.\d/);
  await says(page, ".plans", /serve \(Mara\) planned in minute 0/);
  await page.getByRole("slider").press("Home");
  await says(page, ".cards li", /^Liking \(Mara\) 0\.6$/);

  await click(page, "Relationships");
  const toms = page.getByRole("row", { name: /^Tom/ }).getByRole("cell").first();
  assert.match(await toms.textContent(), /^0\.5\d$/);
  await page.getByRole("slider").press("Home");
  assert.equal(await toms.textContent(), "0.6");

  await click(page, "Rehearsal");
  await page.getByRole("spinbutton", { name: "Stories" }).fill("20");
  await click(page, "Rehearse");
  await says(page, ".ranking li", "thrown out 100%");
  await click(page, "Verbs");
  await page.locator(".node", { hasText: "throw_out" }).click();
  await says(page, ".neighbours", /Comes of.*insult.*taken 20 times/);

  await click(page, "Rehearsal");
  await click(page, /^leave never happened/);
  await says(page, ".why", /Mara’s part.*insult \(Tom\).*leave/);
  await says(game, ".ending", "Thrown out");
  await click(page, "Back to your story");
  await game.getByRole("button", { name: "Leave" }).waitFor();
});

test("an explanation keeps to its event through edits, past a filter, and after a failed request", async (t) => {
  const { page, game, save } = await open(t);
  await press(game, "Insult him");
  await page.locator(".event", { hasText: "Mara insult" }).click();
  await says(page, ".why", /What it changed.*Tom's role stung.*Tom\.Liking\(Mara\) 0\.6 → 0\.5/);

  save(`${INN}plotpoint bell at 0 { }`);
  await says(page, ".why", /^All eventsMara: insult \(Tom\)Page 4/);
  await says(page, ".event[aria-current]", "Mara insult");
  save(INN.replace("option insult(subject) { inclination 0.5 }; ", ""));
  await says(page, ".why", /Mara: insult \(Tom\).*does not have this/);
  save(INN);
  await says(page, ".why", "Page 3");

  await page.getByLabel("Find").fill("sweep");
  await says(page, ".count", "1 event");
  await page.locator(".why .chain button").first().click();
  await says(page, ".event[aria-current]", "Tom serve");

  await page.route("**/call/chronicle", (route) => route.abort(), { times: 1 });
  await click(page, "Cast");
  await says(page, ".cast .sheet", "Plans");
});

test("a rewound story is kept through a restart, and she can go back to it", async (t) => {
  const { page, game, server, file } = await open(t);
  await press(game, "Insult him");
  await says(page, ".choice", "Insult him");
  await click(page, /^Rewind to choice 1/);
  await press(game, "Leave");
  await server.stop();

  const again = await visit(t, (await serve(t, ["studio", file])).url);
  await says(again.frameLocator("iframe"), ".ending", "Sober");
  await click(again, "Tellings");
  await assertAccessible(again, "the tellings");
  await click(again, /^Go back to it/);
  await says(again.frameLocator("iframe"), ".prose", "ditchwater");
  again.on("dialog", (dialog) => dialog.accept());
  await click(again, "Tellings");
  await click(again, /^Delete/);
  await again.locator(".kept li", { hasText: "Leave" }).waitFor({ state: "detached" });
});

test("a runaway story is stopped and explained while the page answers, and a stopped studio is reported", async (t) => {
  const { page, game, server } = await open(
    t,
    `world "Echo" { protagonist A }
    actor A { }
    var said: text = "ha"
    plotpoint echo every 1 { do { set said = "{said}{said}" } }`,
  );
  await says(game, ".failure", "a text grew past");
  await page.locator(".event", { hasText: "echo" }).last().click();
  await says(page, ".why h3", "Fate: echo");
  await server.stop();
  await says(page, ".verdict", "The studio has stopped");
});

test("markup from a world stays text in every view", async (t) => {
  const markup = "</script><img src=x onerror=window.ran=1><u>&amp;";
  const named = INN.replace(/(actor Tom|stage Taproom) \{/g, `$1 { name "${markup}";`);
  const { page, game } = await open(
    t,
    named.replace(/"(The Inn|a guest is a guest|thrown out|Insult him)"/g, `"${markup}"`),
  );
  await game.locator(".choice").first().click();
  await says(page, ".choice", markup);
  assert.equal(await page.locator("h1").textContent(), markup);
  for (const name of [
    /serve.*Mara/,
    /^inn.drama/,
    "Close",
    "Cast",
    "Relationships",
    "Verbs",
    "Rehearsal",
    "Rehearse",
  ]) {
    await click(page, name);
    assert.equal(await page.locator("u, img").count(), 0, String(name));
  }
  await says(page, ".ranking", markup);
  assert.deepEqual([await page.locator("u, img").count(), await page.evaluate(() => window.ran)], [0, undefined]);
});

test("schemes, threads and the clock are shown, for the protagonist that is picked", async (t) => {
  const source = fs.readFileSync(inCheckout("crates/rehearsal/tests/it/worlds/cellar.drama"), "utf8");
  const { page } = await open(t, source);
  await page.getByRole("combobox", { name: "As", exact: true }).selectOption("Hugo");
  await page.getByRole("combobox", { name: "Player" }).selectOption("auto");
  await click(page, "Start");
  await says(page, ".clock", "18:40");
  await page.locator(".event", { hasText: /Hugo beg Cook for the_key.*You beg Cook/ }).click();
  await says(page, ".why .steps .begun", /Hugo beg Cook.*expecting Cook lend Hugo/);
  await says(page, ".why .mistake", "Hugo wrongly believed that Cook.Mean_Generous was 0.8");
  await assertAccessible(page, "a scheme");

  await click(page, "Cast");
  await page.getByRole("combobox", { name: "Actor" }).selectOption("Hugo");
  await says(page, ".cast .steps", "Hugo beg Cook");
  await page.getByRole("slider").press("End");
  await says(page, ".cast .pursuit.over", /have the key.*the want was met/);
  await assertAccessible(page, "an actor's wants");

  await click(page, "Threads");
  await says(page, ".acts [aria-current]", "storm");
  await says(page, ".threads .pursuit", /rebuke thief: Hugo.*theft Hugo steal Cook/);
  await assertAccessible(page, "the threads");

  await click(page, "Rehearsal");
  await page.getByRole("spinbutton", { name: "Stories" }).fill("3");
  await click(page, "Rehearse");
  await says(page, ".rehearsal .dateline", "player auto as Hugo");
  await says(page, ".ranking li", "steal 100%");
  await click(page, /no search ever found a scheme/);
  await says(page, ".why .thought", "Cook boast");
});

test("the language is switched in mid-story, and speech and emphasis are shown", async (t) => {
  const [english, german] = ["You call it {say subject}*ditchwater*{end}.", "Du nennst es {say subject}*Plörre*{end}."];
  const { page, game, file } = await open(t, INN.replace('"You call it ditchwater."', `"${english}" #insult.a1`));
  await press(game, "Insult him");
  await says(page, ".told .speech em", "ditchwater");
  const locale = path.join(path.dirname(file), "locale");
  fs.mkdirSync(locale);
  fs.writeFileSync(path.join(locale, "de.po"), `msgctxt "insult.a1"\nmsgid "${english}"\nmsgstr "${german}"\n`);
  await page.getByRole("combobox", { name: "Language" }).selectOption("de");
  await says(page, ".told[lang=de] .speech em", "Plörre");
  await says(game, ".prose", "Plörre");
  await press(game, "Insult him");
  await page.locator(".choice").nth(1).waitFor();
});

for (const [size, viewport, colorScheme] of [
  ["desktop", DESKTOP, "light"],
  ["phone", PHONE, "dark"],
]) {
  test(`every view of the studio passes axe-core and fits its width: ${size}, ${colorScheme}`, async (t) => {
    const { page, game } = await open(t, `${INN}trait Unused`, { viewport, colorScheme });
    async function check(view) {
      await assertAccessible(page, view);
      const tooWide = (panes) => panes.filter((pane) => pane.scrollWidth > pane.clientWidth).length;
      assert.equal(await page.locator("html, nav, .events, .why, .sheet").evaluateAll(tooWide), 0, view);
    }
    await press(game, "Insult him");
    if (size === "phone") await click(page, "Seed 1");
    await page.getByRole("textbox", { name: "Seed" }).waitFor();
    await click(page, "Timeline");
    await says(page, ".choice", "Insult him");
    await click(page, "1 warning");
    await check("the timeline");
    await click(page, "1 warning");
    await page.locator(".event", { hasText: "Tom serve" }).nth(1).click();
    await page.getByText("What if").click();
    await says(page, ".sliders", "would choose");
    await check("an explanation");
    for (const view of ["Cast", "Relationships", "Verbs"]) {
      await click(page, view);
      if (view === "Cast") await page.getByRole("combobox", { name: "Actor" }).selectOption("Tom");
      if (view === "Verbs") await page.getByRole("combobox", { name: "Verb" }).selectOption("insult");
      await page.locator(".view:not([hidden]) :is(.cards, .matrix, .neighbours)").first().waitFor();
      await check(view);
    }
    await click(page, "Rehearsal");
    await page.getByRole("spinbutton", { name: "Stories" }).fill("20");
    await click(page, "Rehearse");
    await says(page, ".findings", "never");
    await check("a report");
    await click(page, "Tellings");
    await check("the tellings");
  });
}
