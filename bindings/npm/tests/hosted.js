// The JavaScript host of ../../tests/test_hosted.py, which says what it prints.

import { readFileSync } from "node:fs";
import { DramaturgError, Story, World } from "dramaturg";

/** @type {(name: string, value: unknown) => void} */
const show = (name, value) => console.log(JSON.stringify([name, value]));

/** @type {(kind: string, call: () => void) => void} */
const refused = (kind, call) => {
  try {
    call();
  } catch (error) {
    if (!(error instanceof DramaturgError && error.kind === kind)) throw error;
    show("refused", error.message);
  }
};

/** @type {(story: Story, minute: number) => void} */
const play = (story, minute) => {
  for (;;) {
    const it = story.advance({ through: minute, steps: 300 });
    const fields = { ...it, step: undefined };
    if (it.step === "witnessed" || it.step === "journey") show(it.step, fields);
    if (it.step === "journey") show("departed", story.depart(it.actor, it.to));
    if (it.step === "notice" && it.phase === "pending") {
      show("vetoed", fields);
      story.vetoSilently();
    }
    if (it.step === "paused" && story.minute === minute && story.isMinuteOver) return;
    if (it.step === "paused") show("paused", story.pageCount);
    if (it.step === "decision" || it.step === "ended") throw new Error(`${it.step} was not expected`);
  }
};

/** @param {Story} story */
const host = (story) => {
  const zoe = story.spawn("Villager", { name: "Zoë 🎭", pronouns: "they", stage: "Mill" });
  show("spawned", story.spawn("coin", { carrier: "Pia" }));
  story.subscribe({ verb: "strike", phase: "pending" });
  play(story, 0);
  const blow = { subject: "Hans", verb: "strike", words: [zoe] };
  show("page", story.page(story.record(blow, { stage: "Inn", witnesses: [zoe, "Greta"] })));
  story.record({ subject: "Hans", verb: "greet", words: ["Pia"] });
  story.givePlan({ subject: "Other_Hans", verb: "strike", words: ["Hans"] });
  play(story, 1);
  const offers = story.offers("Pia", "Hans");
  show("offers", offers);
  story.act(offers[0]);
  refused("offer_withdrawn", () => story.act(offers[0]));
  refused("invalid", () => story.arrive("Pia", "Inn"));
  refused("unknown", () => story.spawn("Dragon"));
  refused("nothing_to_veto", () => story.vetoSilently());
  for (let minute = 3; minute <= 48; minute += 3) {
    play(story, minute);
    for (const it of story.journeys().filter((journey) => journey.isUnderWay)) {
      show("journey", it);
      show("arrived", story.arrive(it.actor, it.to));
    }
  }
  show("offers", story.offers("Pia"));
  show("view", story.view("Pia"));
  show("forgot", story.forgetBefore(30));
  show("actors", story.actors);
  show("props", story.props);
};

const world = await World.fromBytes(readFileSync(process.argv[2]));
show("declarations", world.declarations());
const story = new Story(world, 5);
story.setControl("Pia", "host");
story.setTravel("host");
story.setNarration("speech");
story.startRecording();
host(story);
show("last", story.page(story.pageCount - 1));
const recording = story.stopRecording() ?? "";
show("recording", recording);

const replay = Story.replay(world, recording);
show("until", replay.replaysUntil);
while (replay.replaysUntil !== null) replay.advance();
show("faults", replay.replayFaults);
show("last", replay.page(replay.pageCount - 1));

const loaded = Story.load(world, story.save());
play(loaded, 55);
show("save", loaded.save());
