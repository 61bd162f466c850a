// One story's saves in the browser. They go in IndexedDB, since the few megabytes of local storage are
// shared by every game on a site such as itch.io.

/**
 * What is stored. Later releases must go on reading this shape, from version 1 of the database.
 * @typedef {object} Slot
 * @property {string} world The world's `id`.
 * @property {string} key Tells a world's slots apart.
 * @property {string} name
 * @property {number} savedAt Milliseconds since 1970.
 * @property {string} excerpt
 * @property {string} save What a save file holds.
 */

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>} Once its transaction, if it has one, is safely through.
 */
function outcomeOf(request) {
  return new Promise((resolve, reject) => {
    const { transaction } = request;
    if (transaction) transaction.oncomplete = () => resolve(request.result);
    else request.onsuccess = () => resolve(request.result);
    if (transaction) transaction.onabort = () => reject(transaction.error);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open("dramaturg", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("saves", { keyPath: ["world", "key"] });
  return outcomeOf(request);
}

export class Shelf {
  #world;
  #database;
  /** @type {Map<string, Slot>} Holds the saves for as long as the page is open, where storage is denied. */
  #unstored = new Map();

  /**
   * @param {string} world
   * @param {IDBDatabase | undefined} database
   */
  constructor(world, database) {
    this.#world = world;
    this.#database = database;
  }

  /** @param {string} world */
  static async open(world) {
    return new Shelf(world, await openDatabase().catch(() => undefined));
  }

  /** Whether saves outlast the page. */
  get lasts() {
    return this.#database !== undefined;
  }

  /** @returns {Promise<Slot[]>} Newest first. */
  async slots() {
    // An array sorts after every string.
    const ofThisWorld = () => IDBKeyRange.bound([this.#world], [this.#world, []]);
    const store = this.#store("readonly");
    const slots = store ? await outcomeOf(store.getAll(ofThisWorld())) : [...this.#unstored.values()];
    return slots.sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * @param {string} key
   * @returns {Promise<Slot | undefined>}
   */
  async find(key) {
    const store = this.#store("readonly");
    return store ? outcomeOf(store.get([this.#world, key])) : this.#unstored.get(key);
  }

  /** @param {Omit<Slot, "world">} contents */
  async put(contents) {
    const [store, slot] = [this.#store("readwrite"), { ...contents, world: this.#world }];
    if (store) await outcomeOf(store.put(slot));
    else this.#unstored.set(slot.key, slot);
  }

  /** @param {string} key */
  async remove(key) {
    const store = this.#store("readwrite");
    if (store) await outcomeOf(store.delete([this.#world, key]));
    else this.#unstored.delete(key);
  }

  /** @param {IDBTransactionMode} mode */
  #store(mode) {
    return this.#database?.transaction("saves", mode).objectStore("saves");
  }
}
