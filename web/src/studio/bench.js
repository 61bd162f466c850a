// What all the views share: how things stand on the server, and what the author has picked out.

import { Refusal, get, oneAtATime, send } from "./api.js";

/** @import { Draft, Status, Topic } from "./types.js" */
/** @typedef {"Game" | "Timeline" | "Cast" | "Relationships" | "Verbs" | "Rehearsal"} ViewName */

/** Milliseconds between two looks at the server, and so at the world's files. */
const POLL = 300;

export class Bench extends EventTarget {
  /** @type {ViewName} */
  view = "Timeline";
  /** @type {Topic | undefined} What is being explained. */
  topic;
  isConnected = true;
  /** Why the last thing that was asked for could not be done. */
  refusal = "";

  /**
   * @param {Status} status
   * @param {Draft} draft
   */
  constructor(status, draft) {
    super();
    this.status = status;
    this.draft = draft;
  }

  /** Differs whenever the story does. */
  get storyKey() {
    const { turn, story } = this.status;
    return [turn.number, story?.pages, story?.minute].join();
  }

  poll = oneAtATime(async () => {
    const before = JSON.stringify([this.status, this.isConnected]);
    try {
      /** @type {Status} */
      const status = await get("/status");
      if (status.run !== this.status.run) return location.reload();
      if (status.draft !== this.status.draft) this.draft = await get("/draft");
      this.#dropLostTopic(this.status, status);
      [this.status, this.isConnected] = [status, true];
    } catch (error) {
      this.isConnected = error instanceof Refusal;
    }
    if (JSON.stringify([this.status, this.isConnected]) !== before) this.#announce();
  });

  /**
   * An edit keeps the topic, so that the author sees what it has made of the same page.
   * @param {Status} old
   * @param {Status} status
   */
  #dropLostTopic({ story: was, draft }, { story, draft: latest }) {
    if (!was || !story) return;
    const isUndone = draft === latest && (this.topic?.page ?? -1) >= story.pages;
    if (story.seed !== was.seed || isUndone) this.topic = undefined;
  }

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
    this.topic = topic;
    this.show("Timeline");
  }

  /**
   * Asks the server for a change, and gives whether it was made.
   * @param {string} path
   * @param {unknown} [body]
   * @param {string} [method]
   */
  async command(path, body, method) {
    document.body.classList.add("working");
    const refusal = await send(path, body, method).then(
      () => "",
      (error) => error.message,
    );
    document.body.classList.remove("working");
    if (!refusal && path.startsWith("/story")) this.topic = undefined;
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
