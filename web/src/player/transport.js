// How the player reaches a sitting. The shapes themselves are generated from the Rust ones.

/** @import * as Sitting from "../../types/sitting.js" */

/**
 * The reply to each request that is not answered with a `Reading`.
 * @typedef {object} Replies
 * @property {Sitting.Cover} cover
 * @property {Sitting.Cover} language
 * @property {Sitting.Storybook} storybook
 * @property {Sitting.NotebookPage} notebook
 * @property {Sitting.Relationships} relationships
 * @property {string} export
 * @property {Sitting.Write | null} next_write
 * @property {null} written
 * @property {Sitting.Write} save
 * @property {Sitting.Listing} shelf
 */

/**
 * @template {string} Op
 * @typedef {Op extends keyof Replies ? Replies[Op] : Sitting.Reading} Reply
 */

/**
 * @typedef {object} Transport
 * @property {<R extends Sitting.Request>(request: R) => Promise<Reply<R["op"]>>} call
 *   Rejects with a `DramaturgError` if the request is refused, and otherwise with `OutOfReach`.
 * @property {(path: string) => string | undefined} pictureUrl
 */

/** The server or the engine has stopped, and only a reload can help. */
export class OutOfReach extends Error {}
