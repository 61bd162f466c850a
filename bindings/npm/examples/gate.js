// A game's loop around a story: it shows events, answers menus, hears notices and vetoes an action.
// Give it the path of what `dramaturg build` makes of gate.drama.

import { readFile } from "node:fs/promises";
import { Story, World } from "dramaturg";

const TOLL = 2;

const world = await World.fromBytes(await readFile(process.argv[2] ?? "gate.world"));
const story = new Story(world, 7);
story.subscribe({ verb: "pass_the_gate" });

for (let over = false; !over;) {
  // A game would do this in each frame until the story pauses, with a budget that suits its clock.
  const step = story.advance({ minutes: 60 });
  switch (step.step) {
    case "witnessed":
      console.log(step.text);
      break;
    case "decision":
      console.log(`  > ${step.entries[0].label}`);
      story.choose(0);
      break;
    case "notice":
      if (step.phase === "pending" && Number(story.get("coins")) < TOLL) story.veto("The toll is two coins.", "Keeper");
      if (step.phase === "cancelled") console.log("  (the game rattles the bar)");
      if (step.phase === "committed") console.log("  (the game raises the bar)");
      break;
    case "ended":
      console.log(`The end: ${step.reason}.`);
      over = true;
  }
}
