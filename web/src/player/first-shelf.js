// The saves that release 0.1 left in a browser. They are read where they lie, so an old edition still has them
// and a full storage cannot spoil a move.

import { Database, keysUnder, resultOf } from "#web/player/database.js";

/** @import { Slot, SlotId } from "../../types/sitting.js" */
/** @typedef {{world: string, key: string, name: string, savedAt: number, excerpt: string, save: string}} Row */

const database = new Database("dramaturg", { saves: ["world", "key"] });

/** Starts the key of each of these slots, and of no other. */
const PREFIX = "first ";
const AUTOSAVES = ["bookmark", "earlier bookmark"];

/**
 * @param {Row} row
 * @returns {Slot}
 */
function slotOf({ key, name, savedAt, excerpt }) {
  const given = AUTOSAVES.includes(key) ? null : name;
  return { key: PREFIX + key, version: String(savedAt), name: given, saved_at: savedAt, summary: { excerpt } };
}

export class FirstShelf {
  #world;

  /** @param {string} world */
  constructor(world) {
    this.#world = world;
  }

  /** @param {string} key */
  static owns(key) {
    return key.startsWith(PREFIX);
  }

  async slots() {
    /** @type {Row[]} */
    const rows = await this.#use("readonly", (saves) => resultOf(saves.getAll(keysUnder(this.#world))));
    return rows.map(slotOf);
  }

  /** @param {string} key */
  async read(key) {
    /** @type {Row | undefined} */
    const row = await this.#use("readonly", (saves) => resultOf(saves.get(this.#storedKey(key))));
    return row && { slot: slotOf(row), save: row.save };
  }

  /** @param {SlotId} id */
  remove({ key, version }) {
    return this.#use("readwrite", async (saves) => {
      /** @type {Row | undefined} */
      const row = await resultOf(saves.get(this.#storedKey(key)));
      if (row && slotOf(row).version !== version) return false;
      saves.delete(this.#storedKey(key));
      return true;
    });
  }

  /** @param {string} key */
  #storedKey(key) {
    return [this.#world, key.slice(PREFIX.length)];
  }

  /**
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(saves: IDBObjectStore) => Promise<Result>} work
   */
  #use(mode, work) {
    return database.transact(mode, (transaction) => work(transaction.objectStore("saves")));
  }
}
