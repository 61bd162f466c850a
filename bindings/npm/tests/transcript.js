// The JavaScript player of ../../tests/test_agreement.py, which says what it prints.

import { readFileSync, writeFileSync } from "node:fs";
import { Story, World } from "dramaturg";

/** @type {string[]} */
const lines = [];

/** @type {(name: string, value: unknown) => void} */
const show = (name, value) => void lines.push(`${JSON.stringify([name, value])}\n`);

/** @type {(story: Story, menus: number) => boolean} */
const play = (story, menus) => {
  for (let left = menus; ;) {
    const it = story.advance({ through: 120 });
    if (it.step === "paused") return true;
    if (it.step === "decision" && left-- === 0) return false;
    show(it.step, { ...it, step: undefined });
    if (it.step === "ended") return true;
    if (it.step === "notice" && it.phase === "pending" && story.minute % 7 === 3) story.veto("Not now ✋");
    if (it.step === "decision" && it.kind === "text") story.answer("Zoë 🎭");
    else if (it.step === "decision") story.choose((story.minute + story.pageCount) % it.entries.length);
  }
};

/** @param {Story} story */
const review = (story) => {
  const { title, id, about, picture, protagonist, actors, props, stages } = story.world;
  show("world", [title, id, about, picture, protagonist, [actors, props, stages]]);
  show("seed", String(story.seed));
  show("view", story.view());
  show("glance", story.glance());
  for (const it of story.storybook()) show("witnessed", it);
  for (let it = story.page(0); it; it = story.page(it.page + 1)) show("page", it);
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
