// The JavaScript player of ../../tests/test_agreement.py, which says what it prints.
// It is checked against the package's types too, so those cannot name a field that is not there.

import { readFileSync, writeFileSync } from "node:fs";
import { Story, World } from "dramaturg";

/** @type {string[]} */
const lines = [];

/** @type {(name: string, ...fields: unknown[]) => void} */
const line = (name, ...fields) => {
  const shown = fields.flat(9).map((it) => (typeof it === "boolean" ? Number(it) : it === null ? "-" : String(it)));
  lines.push(`\n${[name, ...shown].join("|")}`);
};

/** @param {number} x */
const real = (x) => Math.floor(x * 10000 + 0.5);

/** @type {(it: import("dramaturg").Value) => unknown} */
const value = (it) => {
  if (typeof it === "number") return real(it);
  if (Array.isArray(it)) return it.map(value);
  return it && typeof it === "object" ? [it.subject, it.verb, it.negated, value(it.words)] : it;
};

/** @param {import("dramaturg").Passage} it */
const passage = (it) => line("passage", it.viewer, it.page, it.minute, it.stage, it.subject, it.expression, it.text);

/** @type {(name: string, all: import("dramaturg").Card[]) => void} */
const cards = (name, all) => {
  for (const card of all) {
    line(name, card.id, card.name, card.about, card.picture, card.here, card.mood, card.carriedBy, card.yours);
    for (const it of card.impressions) line("impression", it.name, it.words, real(it.value), real(it.confidence));
    for (const it of card.feelings) line("feeling", it.name, it.words, real(it.value), real(it.confidence));
  }
};

/** @type {(story: Story, menus: number) => boolean} */
const play = (story, menus) => {
  for (let left = menus; ;) {
    const it = story.advance({ through: 120 });
    if (it.step === "witnessed") {
      passage(it);
    } else if (it.step === "notice") {
      line("notice", it.phase, it.stage, it.minute, it.page, value(it.deed), it.subscriptions);
      if (it.phase === "pending" && story.minute % 7 === 3) story.veto("Not now ✋");
    } else if (it.step === "decision") {
      if (left-- === 0) return false;
      line("menu", it.actor, it.kind, it.prompt, it.sentence, it.canGoBack);
      for (const e of it.entries) line("entry", e.label, e.about, e.sentence, e.completes, e.verb, e.word);
      if (it.kind === "text") story.answer("Zoë 🎭");
      else story.choose((story.minute + story.pageCount) % it.entries.length);
    } else {
      if (it.step === "ended") line("ending", it.reason, it.minute);
      return true;
    }
  }
};

/** @param {Story} story */
const review = (story) => {
  const { title, id, about, picture, protagonist, actors, props, stages } = story.world;
  line("world", title, id, about, picture, protagonist, actors, props, stages);
  line("seed", story.seed);
  const view = story.view();
  line("view", view.minute);
  cards("you", [view.you]);
  cards("stage", view.stage ? [view.stage] : []);
  cards("person", view.people);
  cards("place", view.places);
  cards("thing", view.things);
  for (const it of view.exits) line("exit", it.direction, it.to);
  for (const it of view.rumours) line("rumour", it.text, it.source, it.minute, real(it.belief));
  for (const it of view.promises) line("promise", it.text, it.yours, it.deadline);
  story.storybook().forEach(passage);
  for (let it = story.page(0); it; it = story.page(it.page + 1)) {
    line("page", it.page, it.minute, it.subject, it.verb, it.words, it.stage, it.cause, it.witnesses, it.text);
  }
};

const [compiled, start, menus, save] = process.argv.slice(2);
const world = await World.fromBytes(readFileSync(compiled));
const isNew = /^\d/.test(start);
const story = isNew ? new Story(world, BigInt(start)) : Story.load(world, readFileSync(start));
if (isNew) story.setNarration("everything");
story.subscribe();
if (play(story, Number(menus))) review(story);
writeFileSync(save, story.save());
process.stdout.write(lines.join(""));
