// What all the views share: how things stand in the core, and what the author has picked out.

import { get, oneAtATime, send } from "./api.js";

/** @import { DraftSummary, Status, Topic } from "../../types/studio.js" */
/** @typedef {"Game" | "Timeline" | "Cast" | "Relationships" | "Threads" | "Verbs" | "Rehearsal" | "Tests" | "Tellings"} ViewName */

/** Milliseconds between two looks at the status, and so at the world's files. */
const POLL = 300;
const DAY = 24 * 60;

export class Store extends EventTarget {
  /** @type {ViewName} */
  view = "Timeline";
  /** @type {Topic | undefined} What is being explained. An edit keeps it, so that she sees what has become of it. */
  topic;
  /** Counts the topics, as the page of one can change. */
  topicNumber = 0;
  isConnected = true;
  /** Why the last thing that was asked for could not be done. */
  refusal = "";

  /**
   * @param {Status} status
   * @param {DraftSummary} draft
   */
  constructor(status, draft) {
    super();
    this.status = status;
    this.draft = draft;
  }

  /** Differs whenever the story does. */
  get storyKey() {
    const { revision, story } = this.status;
    return [revision.number, story?.pages, story?.minute].join();
  }

  /** The actor who is played. */
  get protagonist() {
    return this.draft.world?.protagonists.find(({ id }) => id === this.status.story?.protagonist);
  }

  /**
   * The time of day in a minute of the story, if the world has a clock.
   * @param {number} minute
   */
  clockAt(minute) {
    const starts = this.draft.world?.starts ?? null;
    return starts === null ? undefined : new Date((starts + minute) * 60_000).toISOString().slice(11, 16);
  }

  /**
   * "18:05", or "Minute 5". After the first day it has both.
   * @param {number} minute
   */
  timeOf(minute) {
    const clock = this.clockAt(minute);
    return clock && minute < DAY ? clock : `Minute ${minute}${clock ? ` (${clock})` : ""}`;
  }

  poll = oneAtATime(async () => {
    const before = JSON.stringify([this.status, this.isConnected]);
    try {
      /** @type {Status} */
      const status = await get("status");
      if (status.run !== this.status.run) return location.reload();
      const hasNewCast = status.story?.actors !== this.status.story?.actors;
      if (status.draft !== this.status.draft || hasNewCast) this.draft = await get("draft");
      const [now, then] = [status, this.status].map(({ story }) => `${story?.seed} ${story?.protagonist}`);
      if (now !== then) this.topic = undefined;
      [this.status, this.isConnected] = [status, true];
    } catch {
      this.isConnected = false;
    }
    if (JSON.stringify([this.status, this.isConnected]) !== before) this.#announce();
  });

  async watch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, POLL));
      if (!document.hidden) await this.poll();
    }
  }

  /** @param {ViewName} view */
  show(view) {
    this.view = view;
    this.#announce();
  }

  /** @param {Topic | undefined} topic */
  explain(topic) {
    [this.topic, this.topicNumber] = [topic, this.topicNumber + 1];
    this.show("Timeline");
  }

  /**
   * Asks for a change, and gives whether it was made.
   * @param {string} request
   * @param {unknown} [body]
   */
  async command(request, body) {
    document.body.classList.add("working");
    const refusal = await send(request, body).then(
      () => "",
      (error) => error.message,
    );
    document.body.classList.remove("working");
    if (!refusal && ["start", "resume", "rewind"].includes(request)) this.topic = undefined;
    await this.poll();
    this.refuse(refusal);
    return !refusal;
  }

  /** @param {string} refusal */
  refuse(refusal) {
    this.refusal = refusal;
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
