// IndexedDB, with promises.

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/**
 * Every key that is an array with this start.
 * @param {string[]} start
 */
export function keysUnder(...start) {
  // An array sorts after every string and number.
  return IDBKeyRange.bound(start, [...start, []]);
}

/**
 * Version 1 of a database. Its version is never raised, since that would lock out the pages of earlier releases,
 * which may share a site with this one.
 */
export class Database {
  #name;
  #keyPaths;
  /** @type {IDBDatabase | undefined} */
  #connection;

  /**
   * @param {string} name
   * @param {Record<string, string[]>} keyPaths Of each of its stores.
   */
  constructor(name, keyPaths) {
    this.#name = name;
    this.#keyPaths = keyPaths;
  }

  async #connect() {
    const request = indexedDB.open(this.#name, 1);
    request.onupgradeneeded = () => {
      for (const [store, keyPath] of Object.entries(this.#keyPaths))
        request.result.createObjectStore(store, { keyPath });
    };
    const connection = await resultOf(request);
    // As when she clears the site's data. The next transaction connects again.
    connection.onclose = connection.onversionchange = () => {
      connection.close();
      this.#connection = undefined;
    };
    return connection;
  }

  /**
   * Does the work wholly or not at all, and gives its result once that is safely stored.
   * @template Result
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Promise<Result>} work It may wait for nothing but its own requests.
   */
  async transact(mode, work) {
    this.#connection ??= await this.#connect();
    const transaction = this.#connection.transaction(Object.keys(this.#keyPaths), mode);
    const finished = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction).catch((error) => {
      if (transaction.error) throw transaction.error;
      transaction.abort();
      throw error;
    });
    return (await Promise.all([working, finished]))[0];
  }
}
