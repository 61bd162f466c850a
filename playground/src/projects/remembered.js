// Small notes in `localStorage`, which unlike the database is written at once. Where it is denied, there are none.

/**
 * @template Result
 * @param {(storage: Storage) => Result} use
 */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}

/** @param {string} name */
export const recall = (name) => withStorage((storage) => storage.getItem(`dramaturg.playground.${name}`)) ?? undefined;

/**
 * @param {string} name
 * @param {string | undefined} value
 */
export function remember(name, value) {
  const key = `dramaturg.playground.${name}`;
  withStorage((storage) => (value === undefined ? storage.removeItem(key) : storage.setItem(key, value)));
}
