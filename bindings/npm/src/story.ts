import { camelCased } from "./keys.js";
import { DramaturgError, type Runtime } from "./runtime.js";
import type {
  Budget,
  Circumstances,
  Control,
  Journey,
  Language,
  Narration,
  NewDeed,
  NewValue,
  Offer,
  Page,
  Passage,
  Spawn,
  Step,
  Subscription,
  Travel,
  Value,
  View,
} from "./types.js";
import type { World } from "./world.js";

const forgotten = new FinalizationRegistry<[Runtime, number]>(([runtime, handle]) => runtime.close(handle));

/** JSON would turn these into `null`, which the story would take for `none`. */
function refuseNonFinite(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`a story cannot hold ${value}`);
  return value;
}

function asText(file: string | Uint8Array): string {
  return typeof file === "string" ? file : new TextDecoder().decode(file);
}

function checkedSeed(seed: number | bigint): bigint {
  const whole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (whole && BigInt.asUintN(64, BigInt(seed)) === BigInt(seed)) return BigInt(seed);
  throw new RangeError("a seed is a whole number from 0 to 2n ** 64n - 1n, and a bigint from 2 ** 53 up");
}

/**
 * One telling of a world, which you pull along with {@link Story.advance}. The same world, seed and
 * choices always give the same story. A request that it cannot carry out throws a {@link DramaturgError}.
 */
export class Story {
  readonly world: World;
  #handle: number | undefined;
  #losses: readonly string[] = [];

  /** A story about to start, with a human as its protagonist. */
  constructor(world: World, seed: number | bigint) {
    this.world = world;
    this.#hold(world.runtime.openStory(world.handle, checkedSeed(seed)));
  }

  /** Goes on from a save, without its subscriptions. */
  static load(world: World, save: string | Uint8Array): Story {
    const story = new Story(world, 0);
    story.#losses = story.#call({ op: "load", save: asText(save) });
    return story;
  }

  /**
   * The story at the start of a recording. As it advances it makes the recorded calls by itself, and pauses once
   * where they end. Any call of yours that changes it ends the replay.
   */
  static replay(world: World, recording: string | Uint8Array): Story {
    const story = new Story(world, 0);
    story.#losses = story.#call({ op: "replay", recording: asText(recording) });
    return story;
  }

  /** For a loaded story, a line for each thing in the save that the world no longer has. */
  get losses(): readonly string[] {
    return this.#losses;
  }

  get seed(): bigint {
    return BigInt(this.#status().seed);
  }

  /** The present storyminute. The first is 0. */
  get minute(): number {
    return this.#status().minute;
  }

  /** How many pages the history book has. */
  get pageCount(): number {
    return this.#status().pages;
  }

  /** The actor whose story it is. */
  get protagonist(): string {
    return this.#status().protagonist;
  }

  /** Picks one of the world's `protagonists`, before the story starts. */
  setProtagonist(actor: string): void {
    this.#call({ op: "protagonist", actor });
  }

  /** The time of day in a minute of the story, such as "18:05", if the world has a clock. */
  clock(minute: number): string | null {
    return this.#call({ op: "clock", minute });
  }

  /** The language that it is read in. */
  get language(): Language {
    type Facts = Omit<Language, "tag" | "name"> & { language: string; languageName: string };
    const { language, languageName, rightToLeft, title, about } = this.#call<Facts>({ op: "world" });
    return { tag: language, name: languageName, rightToLeft, title, about };
  }

  /**
   * Goes on in the nearest of the world's `languages`. The storybook and a pending menu are worded anew.
   * Nothing that happens depends on it, and no save holds it.
   */
  setLanguage(tag: string): void {
    this.#call({ op: "language", language: tag });
  }

  /** What an actor is called in that language, as for a span's speaker. */
  name(actor: string): string {
    return this.#call({ op: "name", actor });
  }

  /**
   * Plays on until there is something for you, or the budget is spent. A story that exceeds one of
   * the engine's limits throws an error of the kind `runaway` from then on.
   */
  advance(budget: Budget = { minutes: 60 }): Step {
    const step = this.#call<Step | { step: "failed"; message: string }>({ ...budget, op: "advance" });
    if (step.step === "failed") throw new DramaturgError({ kind: "runaway", message: step.message });
    return step;
  }

  /** Picks an entry of the last menu, counting from 0. */
  choose(index: number): void {
    this.#call({ op: "choose", index });
  }

  /** Answers a `text` menu in the player's own words. */
  answer(words: string): void {
    this.#call({ op: "answer", text: words });
  }

  /** Takes back the last pick of an unfinished decision. Gives whether there was one. */
  back(): boolean {
    return this.#call({ op: "back" });
  }

  /** Asks for a notice of each action that matches, and gives the subscription's number. */
  subscribe(subscription: Subscription = {}): number {
    return this.#call({ op: "subscribe", to: subscription });
  }

  /** Ends a subscription. Gives whether there was one. */
  unsubscribe(id: number): boolean {
    return this.#call({ op: "unsubscribe", id });
  }

  /** Prevents the action whose `pending` notice has just come, as an actor or else as Fate. */
  veto(reason: string, blocker?: string): void {
    this.#call({ op: "veto", reason, blocker });
  }

  /** Reads story state by a path such as `score` or `Tom.Fondness(Mara)`. */
  get(path: string): Value {
    return this.#call({ op: "get", path });
  }

  /** Writes story state. Writing an actor's `location` moves him. */
  set(path: string, value: NewValue): void {
    if (value === undefined) throw new TypeError("a story cannot hold undefined; `none` is null");
    this.#call({ op: "set", path, value });
  }

  /** Hands the deed's subject a plan, due at once and ahead of his others. */
  givePlan(deed: NewDeed): void {
    this.#call({ op: "give_plan", deed });
  }

  /** Says who decides for an actor from now on, a pending decision included. */
  setControl(actor: string, control: Control): void {
    this.#call({ op: "control", actor, control });
  }

  /** Says for whom text is rendered from now on. */
  setNarration(narration: Narration): void {
    this.#call({ op: "narration", narration });
  }

  /** What an actor knows now. By default, the protagonist. */
  view(actor?: string): View {
    return this.#call({ op: "view", actor });
  }

  /** A view of only the people and things in sight, at a cost that does not grow with the story. */
  glance(actor?: string): View {
    return this.#call({ op: "glance", actor });
  }

  /** All that a player's actor has been shown, oldest first. By default, the protagonist. */
  storybook(actor?: string): Passage[] {
    return this.#call({ op: "storybook", actor });
  }

  /** A page of the history book, or `null` if it is past the last or forgotten. The first is 0. */
  page(number: number): Page | null {
    return this.#call({ op: "page", page: number });
  }

  /** Whether all of the present minute has been played. `steps` or `events` can pause before that. */
  get isMinuteOver(): boolean {
    return this.#call({ op: "is_minute_over" });
  }

  /** Enters a deed that has been done in the game, and gives its page. Nobody can prevent it. */
  record(deed: NewDeed, circumstances: Circumstances = {}): number {
    return this.#call({ op: "record", happening: { ...circumstances, deed } });
  }

  /**
   * What an actor under `host` control could do now: replies, newest first, and then initiatives. With `toward`,
   * they are only those that are done to that actor, prop or stage, or that answer him.
   */
  offers(actor: string, toward?: string): Offer[] {
    return this.#call({ op: "offers", actor, toward });
  }

  /** Has its subject do what was offered, when the story next advances, or throws an `offer_withdrawn`. */
  act({ isReply, ...offer }: Offer): void {
    this.#call({ op: "act", offer: { ...offer, is_reply: isReply } });
  }

  /** Says who takes actors from stage to stage from now on. A save keeps it. */
  setTravel(travel: Travel): void {
    this.#call({ op: "travel", travel });
  }

  /** Everyone who is waiting to set out or is on the road, as a game needs after a load. */
  journeys(): Journey[] {
    return this.#call({ op: "journeys" });
  }

  /** Records that an actor has left his stage for another, and gives the page. */
  depart(actor: string, to: string): number {
    return this.#call({ op: "depart", actor, to });
  }

  /** Records that an actor who was on the road has come to a stage, and gives the page. */
  arrive(actor: string, at: string): number {
    return this.#call({ op: "arrive", actor, at });
  }

  /** Makes an actor of a kind, or an actor or a prop like one that the world declares. Gives its identifier. */
  spawn(kind: string, details: Omit<Spawn, "kind"> = {}): string {
    return this.#call({ op: "spawn", spawn: { ...details, kind } });
  }

  /** Every actor but Fate: the world's, and then those that were spawned. */
  get actors(): string[] {
    return this.#call({ op: "actors" });
  }

  /** Every prop: the world's, and then those that were spawned. */
  get props(): string[] {
    return this.#call({ op: "props" });
  }

  /** Like {@link Story.veto}, with no event: nobody reads of it or reacts to it. */
  vetoSilently(): void {
    this.#call({ op: "veto_silently" });
  }

  /** Drops the pages and passages from before a minute that nothing refers to, and gives how many pages went. */
  forgetBefore(minute: number): number {
    return this.#call({ op: "forget_before", minute });
  }

  /** Keeps a save, and from now on every call that can change what happens. */
  startRecording(): void {
    this.#call({ op: "start_recording" });
  }

  /** All that has been recorded so far, or `null` if nothing is being recorded. */
  recording(): string | null {
    return this.#call({ op: "recording" });
  }

  /** Ends the recording, and gives it. */
  stopRecording(): string | null {
    return this.#call({ op: "stop_recording" });
  }

  /** The minute in which the recording ends, if it is being replayed and has not ended. */
  get replaysUntil(): number | null {
    return this.#call<{ until: number | null }>({ op: "replay_status" }).until;
  }

  /** Why recorded calls have failed in this replay, as they can in an edited world. */
  get replayFaults(): string[] {
    return this.#call<{ faults: string[] }>({ op: "replay_status" }).faults;
  }

  /** Saves the story at any point, in the middle of a decision too. */
  save(): string {
    return this.#call({ op: "save" });
  }

  /** A story that goes its own way from here, with the same subscriptions. Keep one to undo. */
  clone(): Story {
    const clone = new Story(this.world, 0);
    clone.close();
    clone.#hold(this.world.runtime.clone(this.#open()));
    return clone;
  }

  /** Frees the story's memory now, rather than when the garbage collector gets to it. */
  close(): void {
    if (this.#handle === undefined) return;
    forgotten.unregister(this);
    this.world.runtime.close(this.#handle);
    this.#handle = undefined;
  }

  #hold(handle: number): void {
    this.#handle = handle;
    forgotten.register(this, [this.world.runtime, handle], this);
  }

  #open(): number {
    if (this.#handle === undefined) throw new TypeError("the story has been closed");
    return this.#handle;
  }

  #status(): { seed: string; minute: number; pages: number; protagonist: string } {
    return this.#call({ op: "status" });
  }

  #call<Reply>(request: object): Reply {
    JSON.stringify(request, refuseNonFinite);
    return camelCased(this.world.runtime.call(this.#open(), request)) as Reply;
  }
}
