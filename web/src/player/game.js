// The page's copy of what the sitting last said, and the requests that move the story on.

import { DramaturgError } from "#web/runtime.js";

/** @import { Passage, Reading, Request, Slot } from "../../types/sitting.js" */
/** @import { Replies, Transport } from "./transport.js" */
/** @typedef {Exclude<Request, {op: keyof Replies}>} Move A request that is answered with a reading. */

/** How many passages are held above the fresh ones. The storybook has the rest. */
const PASSAGES_HELD = 60;

/**
 * @typedef {object} Host
 * @property {(isBusy: boolean) => void} busy
 * @property {() => Promise<void>} keep Writes the autosaves that are due.
 * @property {(reading: Reading) => void} draw
 * @property {(question: string) => Promise<boolean>} ask
 * @property {(error: unknown) => void} report
 */

/**
 * Sends a request. If the sitting wants her consent, it asks her, and gives nothing unless she agrees.
 * @template Result
 * @param {(anyway: boolean) => Promise<Result>} send
 * @param {Host["ask"]} ask
 */
export async function withConsent(send, ask) {
  try {
    return await send(false);
  } catch (error) {
    if (!(error instanceof DramaturgError && error.kind === "needs_consent")) throw error;
    return (await ask(error.message)) ? send(true) : undefined;
  }
}

export class Game {
  /** @type {Reading | undefined} What is on the page. */
  reading;
  /** @type {Passage[]} The latest passages. It is another array whenever they do not follow on from the last. */
  passages = [];
  /** The position in the storybook of the first of them. */
  first = 0;
  isBusy = false;

  #host;
  /** Counts the moves asked for, so that playing on from one stops when another comes. */
  #moves = 0;
  /** Whether the sitting has got ahead of the page. */
  #isBehind = false;
  #lastMove = Promise.resolve();

  /**
   * @param {Transport} transport
   * @param {Host} host
   */
  constructor(transport, host) {
    this.transport = transport;
    this.#host = host;
  }

  /** @param {{picture: string | null}} pictured */
  pictureOf({ picture }) {
    return picture ? this.transport.pictureUrl(picture) : undefined;
  }

  /**
   * Answers the prompt that is on the page, unless that has been answered already.
   * @param {{op: "choose", index: number} | {op: "answer", text: string} | {op: "back"} | {op: "undo"}} answer
   */
  async reply(answer) {
    const serial = this.reading?.serial;
    if (serial !== undefined && !this.isBusy) await this.#move(() => ({ ...answer, serial }));
  }

  /** Resolves once the moves that have been asked for are over. */
  settled() {
    return this.#lastMove;
  }

  /** Reads the story as it stands, whatever the page has held of it. */
  open() {
    return this.#move(() => {
      this.passages = [];
      return { op: "read" };
    });
  }

  /** @param {string} seed */
  restart(seed) {
    return this.#move((anyway) => ({ op: "restart", seed, anyway }));
  }

  /** @param {{save: string, slot?: Slot}} saved */
  load(saved) {
    return this.#move((anyway) => ({ op: "load", ...saved, anyway }));
  }

  /** @param {(anyway: boolean) => Move} request */
  #move(request) {
    const move = ++this.#moves;
    const isLatest = () => move === this.#moves;
    this.#setBusy(true);
    return (this.#lastMove = this.#lastMove
      .then(() => this.#play(request, isLatest))
      .catch(this.#host.report)
      .finally(() => isLatest() && this.#setBusy(false)));
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.isBusy = isBusy;
    this.#host.busy(isBusy);
  }

  /**
   * @param {(anyway: boolean) => Move} request
   * @param {() => boolean} isLatest
   */
  async #play(request, isLatest) {
    let reading = await this.#send(request);
    if (!reading && !this.#isBehind) return;
    this.#isBehind = true;
    const notes = [...(reading?.notes ?? [])];
    while (!reading || reading.prompt.kind === "busy") {
      if (!isLatest()) return;
      reading = await this.transport.call({ op: "read" });
      notes.push(...reading.notes);
    }
    // Before it is drawn, so that whatever she has read is there after a reload.
    await this.#host.keep();
    await this.#hold(reading);
    this.reading = { ...reading, notes };
    this.#isBehind = false;
    this.#host.draw(this.reading);
  }

  /**
   * Gives nothing if the request is refused.
   * @param {(anyway: boolean) => Move} request
   */
  async #send(request) {
    try {
      return await withConsent((anyway) => this.transport.call(request(anyway)), this.#host.ask);
    } catch (error) {
      if (!(error instanceof DramaturgError)) throw error;
      this.#isBehind ||= error.kind === "stale";
      this.#host.report(error);
    }
  }

  /** @param {Reading} reading */
  async #hold({ revision, fresh, passages }) {
    const from = Math.max(0, fresh - PASSAGES_HELD);
    const end = this.first + this.passages.length;
    if (revision === this.reading?.revision && this.passages.length > 0 && this.first <= fresh && fresh <= end) {
      this.passages.push(...passages.slice(end - fresh));
      this.first += this.passages.splice(0, Math.max(0, from - this.first)).length;
    } else {
      const earlier = from < fresh ? await this.transport.call({ op: "storybook", from, count: fresh - from }) : null;
      [this.first, this.passages] = [from, [...(earlier?.passages ?? []), ...passages]];
    }
  }
}
