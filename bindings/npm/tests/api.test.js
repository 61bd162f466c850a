// What a transcript cannot show. WORLDS names the folder of the compiled test worlds.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DramaturgError, Story, World } from "dramaturg";

const compiled = (name) => readFileSync(`${process.env.WORLDS}/${name}.world`);
const ferry = await World.fromBytes(compiled("ferry"));

function next(story, kind, budget) {
  for (let steps = 0; steps < 1000; steps++) {
    const step = story.advance(budget);
    if (step.step === kind) return step;
  }
  assert.fail(`no ${kind} step came`);
}

const fails = (action, kind) =>
  assert.throws(action, (error) => error instanceof DramaturgError && error.kind === kind);

test("the language changes in mid-story", () => {
  const story = new Story(ferry, 1);
  next(story, "decision");
  fails(() => story.setLanguage("ja"), "invalid");
  story.setLanguage(ferry.languages[1]);
  assert.deepEqual([story.language.tag, story.language.title, story.name("Cato")], ["fr", "Le dernier bac", "Caton"]);
  assert.deepEqual(story.storybook()[0].spans[1], { text: "Toujours", speaker: "Cato", emphasis: "italic" });
});

test("another protagonist is picked", () => {
  const story = new Story(ferry, 1);
  story.setProtagonist(ferry.protagonists[1]);
  assert.equal(story.advance({ steps: 100000 }).viewer, "Cato");
  assert.deepEqual([story.protagonist, story.view().you.id, story.clock(5)], ["Cato", "Cato", "18:05"]);
});

test("mistakes throw errors with kinds", async () => {
  const story = new Story(ferry, 1);
  await assert.rejects(World.fromBytes(new ArrayBuffer(9)), { kind: "unreadable" });
  await assert.rejects(World.fromBytes("ferry.world"), TypeError);
  fails(() => Story.load(ferry, "{}"), "unreadable");
  fails(() => story.view("Ève"), "unknown");
  fails(() => story.set("fare", "cheap"), "invalid");
  fails(() => story.choose(0), "no_decision");
  fails(() => story.veto(""), "nothing_to_veto");
  fails(() => story.subscribe({ verbs: "ring" }), "bad_request");
  next(story, "decision");
  fails(() => story.choose(99), "no_such_entry");
  story.choose(0);
  fails(() => story.choose(0), "menu_changed");
});

test("what JSON or WebAssembly would quietly change is refused", () => {
  const story = new Story(ferry, 2n ** 64n - 1n);
  for (const seed of [-1, 0.5, 2 ** 53, 2n ** 64n, "7", undefined])
    assert.throws(() => new Story(ferry, seed), RangeError);
  assert.throws(() => story.set("fare", Number.NaN), RangeError);
  assert.throws(() => story.set("fare", undefined), TypeError);
  assert.deepEqual([story.get("fare"), story.seed], [2, 2n ** 64n - 1n]);
});

test("values go in and come out", () => {
  const story = new Story(ferry, 1);
  const vow = { subject: null, verb: "greet", words: ["Björn"], negated: true };
  const values = { fare: 20240229.000001, "Ada.Angry": 0.1, fog: true, aboard: ["Björn", "Ada"], vow };
  for (const [path, value] of Object.entries(values)) {
    story.set(path, value);
    assert.deepEqual(story.get(path), value);
  }
});

test("a number keeps its last bit on the way through JSON", () => {
  const story = new Story(ferry, 1);
  for (let i = 1; i <= 200; i++) {
    story.set("fare", Math.sqrt(i) * 1000);
    assert.equal(story.get("fare"), Math.sqrt(i) * 1000);
  }
});

test("a plan is noticed and vetoed", () => {
  const story = new Story(ferry, 1);
  story.setControl("Ada", "auto");
  const id = story.subscribe({ tag: "loud", stage: "Jetty", phase: "pending" });
  story.givePlan({ subject: "Björn", verb: "ring" });
  assert.deepEqual(next(story, "notice").subscriptions, [id]);
  story.veto("Hush.", "Cato");
  assert.equal(next(story, "notice").phase, "cancelled");
  assert.match(next(story, "witnessed").text, /Cato.*Hush/);
  assert.deepEqual([story.unsubscribe(id), story.unsubscribe(id)], [true, false]);
});

test("a clone goes its own way, within its budget", () => {
  const story = new Story(ferry, 1);
  next(story, "decision");
  story.choose(0);
  const clone = story.clone();
  assert.deepEqual([story.back(), story.back(), clone.back()], [true, false, true]);
  clone.setControl("Ada", "engine");
  next(clone, "paused", { events: 2 });
  assert.equal(clone.pageCount, story.pageCount + 2);
});

test("a runaway throws, and other stories go on", () => {
  const story = new Story(ferry, 1);
  story.setControl("Ada", "engine");
  story.givePlan({ subject: "Björn", verb: "count_the_waves" });
  fails(() => story.advance(), "runaway");
  assert.equal(new Story(ferry, 1).advance().text, "“Still no boat.”");
});

test("a closed story cannot reach the one that follows it", () => {
  const closed = new Story(ferry, 1);
  closed.close();
  const open = new Story(ferry, 2);
  closed.close();
  assert.throws(() => closed.advance(), /closed/);
  assert.equal(open.seed, 2n);
});

test("a save reports what a later edition lacks", async () => {
  const story = new Story(ferry, 1);
  story.set("fare", 9);
  const wasm = readFileSync(new URL(import.meta.resolve("dramaturg/dramaturg.wasm")));
  const later = await World.fromBytes(compiled("ferry-later"), { wasm });
  assert.match(Story.load(later, story.save()).losses.join(), /fare/);
});

test("a game's mistakes change nothing, and an offer outlives JSON", async () => {
  const story = new Story(await World.fromBytes(compiled("game")), 1);
  story.setControl("Pia", "host");
  next(story, "paused", { through: 0 });
  const [save, first, greeting] = [story.save(), story.pageCount, { subject: "Hans", verb: "greet", words: ["Pia"] }];
  fails(() => story.record(greeting, { witness: ["Pia"] }), "bad_request");
  fails(() => story.spawn("Villager", { pronouns: "them" }), "bad_request");
  fails(() => story.act(greeting), "bad_request");
  fails(() => Story.replay(story.world, save), "unreadable");
  assert.deepEqual([story.save(), story.recording(), story.replaysUntil], [save, null, null]);

  const [offer] = story.offers("Pia", "Hans");
  story.act(JSON.parse(JSON.stringify(offer)));
  next(story, "paused", { through: 0 });
  assert.deepEqual(story.page(first).ids.deed, offer.deed);
  assert.deepEqual(story.page(story.record(greeting, { witnesses: [] })).ids.witnesses, ["Hans"]);
});
