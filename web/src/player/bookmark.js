// The save that is written after every choice, so that closing the page loses nothing.

/** @import { Game } from "./game.js" */
/** @import { Shelf } from "./shelf.js" */

export const BOOKMARK = "bookmark";

/**
 * The story as it stands, ready for the shelf.
 * @param {Game} game
 * @param {string} key
 * @param {string} name
 */
export async function slotFor(game, key, name) {
  const last = [...(game.passages.at(-1)?.text.trim() ?? "")];
  const excerpt =
    last.length > 140
      ? `${last
          .slice(0, 140)
          .join("")
          .replace(/\s+\S*$/, "")} …`
      : last.join("");
  return { key, name, savedAt: Date.now(), excerpt, save: await game.save() };
}

export class Bookmark {
  #shelf;
  /** @type {number | undefined} When this story last wrote it, if it has. */
  #writtenAt;
  /** @type {Promise<unknown>} */
  #writing = Promise.resolve();

  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.#shelf = shelf;
  }

  /**
   * Says which bookmark the story on the page goes on from, if any.
   * @param {number} [savedAt]
   */
  follow(savedAt) {
    this.#writing = this.#writing.then(() => (this.#writtenAt = savedAt));
  }

  /**
   * The bookmark of another story, or of another tab, is set aside rather than lost.
   * @param {Game} game
   */
  move(game) {
    const written = Promise.all([slotFor(game, BOOKMARK, "Where you left off"), this.#writing]).then(async ([slot]) => {
      const old = await this.#shelf.find(BOOKMARK);
      if (old && old.savedAt !== this.#writtenAt) {
        await this.#shelf.put({ ...old, key: "earlier bookmark", name: "The story before" });
      }
      await this.#shelf.put(slot);
      this.#writtenAt = slot.savedAt;
    });
    // Its caller reports a failure. The next write need only come after it.
    this.#writing = written.catch(() => {});
    return written;
  }
}
