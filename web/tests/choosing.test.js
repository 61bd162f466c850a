// What she picked is what happens, however she presses.

import assert from "node:assert/strict";
import { test } from "node:test";

import { begin, folderOf, inCheckout, pick, press, ready, serve, settled, storyText, visit } from "./harness.js";

/** A world that offers the same numbered deeds again and again, and then these. */
function worldOf(count, options = "", verbs = "") {
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  const source = `world "Menu" { protagonist Ann }
    stage Hall { }
    actor Ann { location Hall; dont_move_me }
    actor Bob { location Hall; dont_move_me }
    actor Cy { location Hall; dont_move_me }
    on once_upon_a_time { do { have Bob do invite } }
    verb invite {
      text "Well?"
      role asked when me == Ann { ${numbers.map((number) => `option deed${number}`).join("\n")}\n${options} }
    }
    ${numbers.map((n) => `verb deed${n} { choice "Deed ${n}"; text "Did ${n}."; do { have Bob do invite } }`).join("\n")}
    ${verbs}`;
  return folderOf({ "w.drama": source });
}

const deeds = async (page) => (await storyText(page)).filter((line) => line.startsWith("Did"));

/** Stops the page's clock, so that the second press comes 140 ms after the first however slow this machine is. */
async function twice(page, once) {
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  await once();
  await settled(page);
  await page.clock.runFor(140);
  await once();
  await settled(page);
  await page.clock.resume();
}

async function beginWithClock(t, world, options) {
  const page = await visit(t, (await serve(t, ["play", "--web", world])).url, options);
  await page.clock.install();
  await press(page, "Begin");
  await ready(page);
  return page;
}

test("a second tap, click or key that comes at once picks nothing from the next menu", async (t) => {
  const page = await beginWithClock(t, worldOf(5), { hasTouch: true });
  const centre = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).first().boundingBox();
    return [x + width / 2, y + height / 2];
  };
  await twice(page, async () => page.touchscreen.tap(...(await centre(".choice"))));
  await twice(page, async () => page.mouse.click(...(await centre(".choice"))));
  await twice(page, () => page.keyboard.press("2"));
  assert.deepEqual(await deeds(page), ["Did 1.", "Did 1.", "Did 2."]);

  await twice(page, async () => page.mouse.click(...(await centre(".undo"))));
  assert.deepEqual(await deeds(page), ["Did 1.", "Did 1."]);

  // The system's own double click counts as one, even if it is slow.
  await ready(page);
  await page.mouse.move(...(await centre(".choice")));
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await settled(page);
  assert.equal((await deeds(page)).length, 2);
});

test("Enter pressed twice does not say the suggested words", async (t) => {
  const world = worldOf(1, 'option say(ask "What?" otherwise "Oops")', 'verb say(words: text) { choice "Say" }');
  const page = await beginWithClock(t, world);
  await page.keyboard.press("ArrowUp");
  await twice(page, () => page.keyboard.press("Enter"));
  assert.equal(await page.getByLabel("Your own words").count(), 1);
});

test("a number that is begun too soon picks nothing by its second digit", async (t) => {
  const page = await beginWithClock(t, worldOf(12));
  await page.clock.pauseAt(await page.evaluate(() => Date.now() + 60_000));
  for (const key of ["5", "1", "2"]) {
    await page.keyboard.press(key);
    await settled(page);
    await page.clock.runFor(300);
  }
  assert.deepEqual(await deeds(page), ["Did 5."]);
});

test("a number of two digits picks that entry, and the arrows work after it", async (t) => {
  const { page } = await begin(t, [worldOf(11)]);
  async function type(...keys) {
    await ready(page);
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
  }
  await type("1");
  assert.equal(await page.locator(".hint").textContent(), "Press Enter for 1, or type another digit.");
  await type("1");
  await type("1", "Enter");
  await type("7");
  await type("1", "5", "Enter");
  assert.equal(await page.locator(".hint").textContent(), "There is no choice 15.");
  await type("1", "Backspace", "2");
  await type("ArrowDown", "ArrowDown", "ArrowDown", "Enter");
  await page.evaluate(() => document.activeElement.blur());
  await type("ArrowUp", "ArrowUp", "Enter");
  assert.deepEqual(
    await deeds(page),
    [11, 1, 7, 2, 3, 10].map((number) => `Did ${number}.`),
  );
});

const SPEECH = worldOf(
  16,
  `option hedge(choose a in here.actors where a != me)
   option fib(choose a in here.actors where a != me)
   option pay(choose a in here.actors where a != me, 40)`,
  `verb hedge(who: actor) { choice "Say “Well… maybe” to {who}"; text "Did hedge." }
   verb fib(who: actor) { choice "Tell {who} a lie, à la Zoë"; text "Did fib." }
   verb pay(who: actor, coins: number) { choice "Pay {who} {coins} coins"; text "Did pay." }`,
);

test("a blank is not an ellipsis, a search skips blanks, and she sees a whole sentence before it binds her", async (t) => {
  const { page } = await begin(t, [SPEECH]);
  for (const wanted of ["tell a lie", "  LIE  tell ", "a la zoe"]) {
    await page.getByLabel("Find a choice").fill(wanted);
    assert.deepEqual(await page.locator(".choice").allTextContents(), ["Tell blank a lie, à la Zoë"]);
  }
  await page.getByLabel("Find a choice").fill("");
  await pick(page, /^Say/);
  assert.equal(await page.locator(".sentence").textContent(), "Say “Well… maybe” to blank");
  assert.equal(await page.locator(".blank").count(), 1);

  await pick(page, "Back a word", /^Pay/, "Cy");
  assert.equal(await page.locator(".sentence").textContent(), "Pay Cy 40 coins");
  await pick(page, /^No/, "Bob");
  assert.deepEqual(await deeds(page), []);
  await pick(page, /^Yes/);
  assert.deepEqual(await deeds(page), ["Did pay."]);
});

test("a pick from a menu that has since been answered does nothing", async (t) => {
  const { page } = await begin(t, [worldOf(3)]);
  const [request] = await Promise.all([page.waitForRequest((each) => each.method() === "POST"), pick(page, "Deed 1")]);
  await page.evaluate(async (seat) => {
    const call = async (body) => (await fetch(seat, { method: "POST", body: JSON.stringify(body) })).json();
    await call({ op: "choose", serial: (await call({ op: "read" })).ok.serial, index: 1 });
  }, request.url());
  await pick(page, "Deed 3");
  assert.deepEqual(await deeds(page), ["Did 1.", "Did 2."]);
  await page.getByText("nothing was done").waitFor();
});

test("with the society libraries a lie is told, a bargain shows its price, and no two entries read alike", async (t) => {
  const { page } = await begin(t, [inCheckout("libraries/tests/afternoon.drama"), "--seed", "7"], { hurried: true });
  /** Gives the question that follows each pick. */
  async function pickAndCheck(...names) {
    const questions = [];
    for (const name of names) {
      await pick(page, name);
      const labels = await page.locator(".choice .label").allTextContents();
      assert.deepEqual(labels, [...new Set(labels)]);
      questions.push(await page.locator(".prompt").textContent());
    }
    return questions;
  }
  const questions = await pickAndCheck(/^Tell .* a lie$/, "Agnes", "Felix", "Bram", "A bore", /^Yes/);
  assert.deepEqual(questions, [...new Set(questions)]);
  assert.match((await page.locator(".fresh").allTextContents()).join(), /a bore/);

  await press(page, "Undo");
  for (const name of ["Agnes", "Felix"]) {
    await pickAndCheck(/^Offer .* bargain/, name, /^Help/);
    assert.match(await page.locator(".sentence").textContent(), /will help.*you will lend/);
    await pickAndCheck(/^Yes/);
  }
  await pickAndCheck(/^Insult/, "Pilar", /^Yes/);
  assert.match((await page.locator(".fresh").allTextContents()).join(), /Pilar/);
  await pickAndCheck("Wait until something happens", "Wait until something happens");
});
