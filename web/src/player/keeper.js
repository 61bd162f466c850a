// Carries out on the shelf what the sitting says to write and to tidy away.

import { withConsent } from "#web/player/game.js";
import { say } from "#web/player/wording.js";

/** @import { Outcome, Write } from "../../types/sitting.js" */
/** @import { Shelf } from "./shelf.js" */
/** @import { Transport } from "./transport.js" */

const STORAGE_WARNINGS = { framed: "page.storage_framed", denied: "page.storage_denied" };

/**
 * Why the shelf could not be used. A browser's own message may be blank.
 * @param {unknown} error
 */
export function storageFailure(error) {
  const name = error instanceof Error ? error.name : String(error);
  return name === "QuotaExceededError" ? say("page.storage_full") : say("page.storage_failed", { cause: name });
}

export class Keeper {
  /** Why the last autosave was not written, if it was not. */
  failure = "";
  #hasWritten = false;
  #transport;

  /**
   * @param {Transport} transport
   * @param {Shelf} shelf
   */
  constructor(transport, shelf) {
    this.#transport = transport;
    this.shelf = shelf;
  }

  /** Whether there is play that would go with the page. */
  get isAtRisk() {
    return this.failure !== "" || (this.#hasWritten && this.shelf.storage === "denied");
  }

  /** What she must be told about her saves, or nothing. */
  get warning() {
    if (this.failure) return say("page.unsaved", { reason: this.failure });
    return this.shelf.storage === "lasting" ? "" : say(STORAGE_WARNINGS[this.shelf.storage]);
  }

  /** Writes every autosave that is due. */
  async autosave() {
    let hasNewSlot = false;
    for (let write; (write = await this.#transport.call({ op: "next_write" }));) {
      const outcome = await this.#store(write);
      this.failure = outcome.kind === "failed" ? outcome.reason : "";
      hasNewSlot ||= !write.slot && outcome.kind === "done";
      await this.#transport.call({ op: "written", outcome });
    }
    if (hasNewSlot) await this.#tidy();
  }

  /**
   * Gives the name that the save has, unless she would rather not replace its namesake.
   * @param {string} name
   * @param {(question: string) => Promise<boolean>} ask
   */
  async save(name, ask) {
    const slots = await this.shelf.slots();
    const write = await withConsent((anyway) => this.#transport.call({ op: "save", name, slots, anyway }), ask);
    if (!write) return undefined;
    const outcome = await this.#store(write);
    if (outcome.kind !== "done") throw new Error(outcome.kind === "failed" ? outcome.reason : say("saves.changed"));
    return write.name;
  }

  async listing() {
    return this.#transport.call({ op: "shelf", slots: await this.shelf.slots() });
  }

  /**
   * @param {Write} write
   * @returns {Promise<Outcome>}
   */
  async #store(write) {
    try {
      const slot = await this.shelf.write(write);
      this.#hasWritten = true;
      return slot ? { kind: "done", slot } : { kind: "changed" };
    } catch (error) {
      return { kind: "failed", reason: storageFailure(error) };
    }
  }

  async #tidy() {
    try {
      for (const id of (await this.listing()).tidy) await this.shelf.remove(id);
    } catch (error) {
      // It loses nothing, and is tried again with the next new slot.
      if (!(error instanceof DOMException)) throw error;
    }
  }
}
