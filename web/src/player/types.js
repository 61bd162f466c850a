// The shapes that the engine sends. `crates/protocol/src/reader.rs` is their source.

/**
 * How the player reaches a story.
 * @typedef {object} Transport
 * @property {(request: {op: string, [field: string]: unknown}) => Promise<any>} call
 *   Rejects with a `DramaturgError` if the request is refused, and any other error if the story is out of reach.
 * @property {(path: string) => string | undefined} pictureUrl
 */

/** @typedef {"new" | "seeded" | "loaded"} Opening What the transport's story is when the player is mounted. */
/** @typedef {{id: string, title: string, about: string, picture: string | null}} Cover */
/** @typedef {{name: string, words: string, value: number, confidence: number}} Impression */

/**
 * An actor, a prop or a stage.
 * @typedef {object} Card
 * @property {string} id
 * @property {string} name
 * @property {string} about
 * @property {string | null} picture
 * @property {boolean} here
 * @property {string | null} mood
 * @property {string | null} carried_by
 * @property {boolean} yours
 * @property {Impression[]} impressions
 * @property {Impression[]} feelings
 */

/** @typedef {{text: string, source: string, minute: number, belief: number}} Rumour */
/** @typedef {{text: string, yours: boolean, deadline: number | null}} Pledge */

/**
 * What the protagonist knows.
 * @typedef {object} View
 * @property {number} minute
 * @property {Card} you
 * @property {Card | null} stage
 * @property {{direction: string, to: string | null}[]} exits
 * @property {Card[]} people
 * @property {Card[]} places
 * @property {Card[]} things
 * @property {Rumour[]} rumours
 * @property {Pledge[]} promises
 */

/**
 * @typedef {object} Passage
 * @property {number} minute
 * @property {string | null} stage
 * @property {string | null} subject
 * @property {string | null} expression
 * @property {string} text
 * @property {Card} [speaker] Added by the page: the subject as he looked when this was first read.
 */

/** @typedef {{label: string, about: string, sentence: string, completes: boolean, word: string | null}} Entry */

/**
 * @typedef {object} Menu
 * @property {"decision"} step
 * @property {string} kind
 * @property {string} prompt
 * @property {string} sentence
 * @property {Entry[]} entries
 * @property {boolean} can_go_back
 */

/** @typedef {{step: "ended", reason: string, minute: number}} Ending */
/** @typedef {Menu | Ending | {step: "failed", message: string} | {step: "paused"}} Next */

/**
 * The reply to `read`.
 * @typedef {object} Reading
 * @property {number} from
 * @property {Passage[]} passages
 * @property {View} view
 * @property {Next} next
 * @property {boolean} can_undo
 * @property {string} seed
 * @property {boolean} [rests] From the studio: a replay has come to where the story was resting.
 */

export {};
