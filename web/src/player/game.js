// The story as far as the page has read it, and the requests that move it on.

import { DramaturgError } from "#web/runtime.js";

/** @import { Card, Next, Passage, Reading, Transport, View } from "./types.js" */

/** With nothing to decide, the page waits for its reader after this many passages, or storyminutes. */
const REST_AFTER_PASSAGES = 100;
const REST_AFTER_MINUTES = 10_080;

/** How many passages remind a player where a story stands when she comes back to it. */
const RECAP = 3;

/**
 * @typedef {object} Listener
 * @property {() => void} waiting A request is under way.
 * @property {(moved: boolean) => void} settled There is a menu, an ending or a rest. `moved` is false between two words of a reply.
 * @property {(error: unknown) => void} refused
 * @property {(error: unknown) => void} lost The story is out of reach.
 */

export class Game {
  /** @type {Passage[]} */
  passages = [];
  /** The position of the first passage since the last choice. */
  fresh = 0;
  /** Changes whenever passages are taken away, rather than added. */
  revision = 0;
  /** @type {View | undefined} */
  view;
  /** @type {Next} A pause is a rest. */
  next = { step: "paused" };
  seed = "";
  canUndo = false;
  busy = false;
  /** Whether she has moved this story on since it was begun or loaded. */
  isPlayed = false;
  /** The storyminutes between her last choice and now. */
  lapse = 0;

  #transport;
  #listener;
  /** Counts the changes asked for, so that reading on from one stops when another comes. */
  #turn = 0;

  /**
   * @param {Transport} transport
   * @param {Listener} listener
   */
  constructor(transport, listener) {
    this.#transport = transport;
    this.#listener = listener;
  }

  /** @param {{picture: string | null}} card */
  pictureOf({ picture }) {
    return picture ? this.#transport.pictureUrl(picture) : undefined;
  }

  /** @param {number} index */
  choose(index) {
    return this.#reply({ op: "choose", index });
  }

  /** @param {string} text */
  answer(text) {
    return this.#reply({ op: "answer", text });
  }

  back() {
    return this.#reply({ op: "back" });
  }

  readOn() {
    return this.#reply();
  }

  undo() {
    return this.#change({ op: "undo" }, "recap");
  }

  /** @param {string} seed */
  restart(seed) {
    return this.#change({ op: "restart", seed }, "start");
  }

  /**
   * Reads the transport's story from its first passage.
   * @param {"start" | "recap"} from
   */
  open(from) {
    return this.#change(undefined, from);
  }

  /**
   * @param {string} save
   * @returns {Promise<string[] | undefined>} What it has lost to edits of the world, unless it is refused.
   */
  load(save) {
    return this.#change({ op: "load", save }, "recap");
  }

  /** @returns {Promise<string>} */
  save() {
    return this.#transport.call({ op: "save" });
  }

  /**
   * A second click on a menu that has been answered must not pick from the next one.
   * @param {Parameters<Transport["call"]>[0]} [request]
   */
  async #reply(request) {
    if (!this.busy) await this.#change(request, "onward");
  }

  /**
   * @param {Parameters<Transport["call"]>[0] | undefined} request
   * @param {"start" | "recap" | "onward"} reading
   */
  async #change(request, reading) {
    const turn = ++this.#turn;
    const wasReading = this.busy;
    this.busy = true;
    this.#listener.waiting();
    try {
      const result = request && (await this.#transport.call(request));
      this.isPlayed = reading === "onward" || request?.op === "undo";
      if (reading !== "onward") this.#forget();
      const start = { passage: this.passages.length, minute: this.view?.minute ?? 0 };
      if (await this.#read(turn)) this.#settle(reading, start, request?.op === "back");
      return result;
    } catch (error) {
      this.busy = false;
      if (!(error instanceof DramaturgError)) return this.#listener.lost(error);
      this.#listener.refused(error);
      if (wasReading) await this.readOn();
    }
  }

  #forget() {
    this.passages = [];
    this.revision++;
  }

  /**
   * Gives false if another change has been asked for meanwhile.
   * @param {number} turn
   */
  async #read(turn) {
    const lastPassage = this.passages.length + REST_AFTER_PASSAGES;
    let lastMinute;
    for (;;) {
      /** @type {Reading} */
      const reading = await this.#transport.call({ op: "read", from: this.passages.length });
      if (turn !== this.#turn) return false;
      this.#take(reading);
      lastMinute ??= reading.view.minute + REST_AFTER_MINUTES;
      const isLong = this.passages.length >= lastPassage || reading.view.minute >= lastMinute;
      if (reading.next.step !== "paused" || isLong || reading.rests) return true;
    }
  }

  /** @param {Reading} reading */
  #take({ from, passages, view, next, can_undo, seed }) {
    /** @type {Map<string | null, Card>} */
    const cast = new Map([view.you, ...view.people].map((actor) => [actor.id, actor]));
    if (from < this.passages.length) this.revision++;
    this.passages.length = from;
    for (const passage of passages) {
      const speaker = cast.get(passage.subject);
      // How he looks now says nothing of how he looked long ago.
      const isRecent = passage.minute >= view.minute - 5;
      this.passages.push({ ...passage, speaker: speaker && (isRecent ? speaker : { ...speaker, mood: null }) });
    }
    Object.assign(this, { view, next, seed, canUndo: can_undo });
  }

  /**
   * @param {"start" | "recap" | "onward"} reading
   * @param {{passage: number, minute: number}} start
   * @param {boolean} wentBack
   */
  #settle(reading, start, wentBack) {
    const inReply = reading === "onward" && (wentBack || (this.next.step === "decision" && this.next.can_go_back));
    if (reading === "recap") this.fresh = Math.max(0, this.passages.length - RECAP);
    else if (!inReply) this.fresh = start.passage;
    this.lapse = reading === "onward" ? (this.view?.minute ?? 0) - start.minute : 0;
    this.busy = false;
    this.#listener.settled(!inReply);
  }
}
