// One world's saves in the browser. They go in IndexedDB, since the few megabytes of local storage are
// shared by every game on a site such as itch.io.

import { Database, keysUnder, resultOf } from "#web/player/database.js";
import { FirstShelf } from "#web/player/first-shelf.js";

/** @import { Slot, SlotId, Write } from "../../types/sitting.js" */

/**
 * @typedef {object} Shelf
 * @property {"lasting" | "framed" | "denied"} storage How far the browser can be trusted to keep it.
 * @property {() => Promise<Slot[]>} slots
 * @property {(key: string) => Promise<{slot: Slot, save: string} | undefined>} read
 * @property {(write: Write) => Promise<SlotId | undefined>} write Writes nothing if the slot is another version.
 * @property {(id: SlotId) => Promise<boolean>} remove Removes nothing if the slot is another version.
 */

/**
 * What is stored, which later releases must go on reading. A save's text is its pieces in order, so that an
 * append costs only its own size.
 * @typedef {{world: string, key: string, slot: Slot, pieces: number}} SlotRow
 * @typedef {{world: string, key: string, position: number, text: string}} PieceRow
 */
const database = new Database("dramaturg-shelf", { slots: ["world", "key"], pieces: ["world", "key", "position"] });

function randomId() {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}

/**
 * The slot as a write leaves it.
 * @param {Write} write
 * @returns {Slot}
 */
function slotAfter({ slot, name, summary }) {
  return { key: slot?.key ?? randomId(), version: randomId(), name, saved_at: Date.now(), summary };
}

/** Safari, for one, keeps the storage of another site's frame only until it closes. */
function isInForeignFrame() {
  try {
    return top?.location.origin !== location.origin;
  } catch {
    return true;
  }
}

/** @implements {Shelf} */
class StoredShelf {
  /** @type {Shelf["storage"]} */
  storage = isInForeignFrame() ? "framed" : "lasting";
  #world;
  #first;

  /** @param {string} world The world's `id`. */
  constructor(world) {
    this.#world = world;
    this.#first = new FirstShelf(world);
  }

  async slots() {
    /** @type {SlotRow[]} */
    const rows = await database.transact("readonly", (transaction) =>
      resultOf(transaction.objectStore("slots").getAll(keysUnder(this.#world))),
    );
    return [...rows.map((row) => row.slot), ...(await this.#first.slots())];
  }

  /** @param {string} key */
  read(key) {
    if (FirstShelf.owns(key)) return this.#first.read(key);
    return database.transact("readonly", async (transaction) => {
      const row = await this.#row(transaction, key);
      /** @type {PieceRow[]} */
      const pieces = await resultOf(transaction.objectStore("pieces").getAll(keysUnder(this.#world, key)));
      return row && { slot: row.slot, save: pieces.map((piece) => piece.text).join("") };
    });
  }

  /**
   * @param {Write} write
   * @returns {Promise<SlotId | undefined>}
   */
  async write(write) {
    if (write.slot && FirstShelf.owns(write.slot.key)) {
      // She is saving over its name. The old save goes only once the new one is stored.
      const written = await this.write({ ...write, slot: null });
      await this.#first.remove(write.slot);
      return written;
    }
    const [world, slot] = [this.#world, slotAfter(write)];
    const { key, version } = slot;
    return database.transact("readwrite", async (transaction) => {
      const old = await this.#row(transaction, key);
      if (old?.slot.version !== write.slot?.version) return undefined;
      const pieces = transaction.objectStore("pieces");
      if (!write.append) pieces.delete(keysUnder(world, key));
      let position = write.append ? (old?.pieces ?? 0) : 0;
      if (write.data) pieces.put({ world, key, position: position++, text: write.data });
      transaction.objectStore("slots").put({ world, key, slot, pieces: position });
      return { key, version };
    });
  }

  /** @param {SlotId} id */
  remove({ key, version }) {
    if (FirstShelf.owns(key)) return this.#first.remove({ key, version });
    return database.transact("readwrite", async (transaction) => {
      const row = await this.#row(transaction, key);
      if (row && row.slot.version !== version) return false;
      transaction.objectStore("pieces").delete(keysUnder(this.#world, key));
      transaction.objectStore("slots").delete([this.#world, key]);
      return true;
    });
  }

  /**
   * @param {IDBTransaction} transaction
   * @param {string} key
   * @returns {Promise<SlotRow | undefined>}
   */
  #row(transaction, key) {
    return resultOf(transaction.objectStore("slots").get([this.#world, key]));
  }
}

/**
 * Holds saves for as long as the page is open, where storage is denied.
 * @implements {Shelf}
 */
class MemoryShelf {
  /** @type {Shelf["storage"]} */
  storage = "denied";
  /** @type {Map<string, {slot: Slot, save: string}>} */
  #saves = new Map();
  #first;

  /** @param {string} world */
  constructor(world) {
    this.#first = new FirstShelf(world);
  }

  async slots() {
    // A storage that is too full for a new database can still be read.
    const first = await this.#first.slots().catch(() => []);
    return [...[...this.#saves.values()].map(({ slot }) => slot), ...first];
  }

  /** @param {string} key */
  async read(key) {
    return FirstShelf.owns(key) ? this.#first.read(key) : this.#saves.get(key);
  }

  /** @param {Write} write */
  async write(write) {
    const slot = slotAfter(write);
    const old = this.#saves.get(slot.key);
    if (old?.slot.version !== write.slot?.version) return undefined;
    this.#saves.set(slot.key, { slot, save: (write.append ? (old?.save ?? "") : "") + write.data });
    return { key: slot.key, version: slot.version };
  }

  /** @param {SlotId} id */
  async remove(id) {
    return FirstShelf.owns(id.key) ? this.#first.remove(id) : this.#saves.delete(id.key);
  }
}

/**
 * @param {string} world The world's `id`.
 * @returns {Promise<Shelf>}
 */
export function openShelf(world) {
  return database.transact("readonly", async () => new StoredShelf(world)).catch(() => new MemoryShelf(world));
}
