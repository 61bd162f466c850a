// The shapes that the server sends, as far as the pages use them. Their sources are `crates/server/src/studio`
// and `crates/rehearsal/src`.

/** @typedef {"auto" | "random"} StandIn */
/** @typedef {{id: string, name: string}} Named */
/** @typedef {{file: string, line: number, column?: number, text?: string}} Line */
/** @typedef {{page?: number, minute?: number, actor?: string}} Topic A page or a minute, and whose part in it. */

/**
 * @typedef {object} Story
 * @property {string} seed
 * @property {{player: StandIn, handover: number | null} | null} stand_in
 * @property {number} minute
 * @property {number} pages
 * @property {number} replies
 * @property {{reason: "not_offered" | "not_asked" | "ended" | "failed", sentence: string, fitted: number, of: number} | null} misfit
 */

/**
 * @typedef {object} Status
 * @property {number} run
 * @property {number} draft
 * @property {{number: number, by: number | null}} turn
 * @property {Story | null} story
 * @property {boolean} can_resume
 * @property {{progress: [number, number] | null, failure: string | null, last: {number: number, draft: number} | null}} rehearsal
 */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string | null} help
 * @property {string} file
 * @property {number} line
 * @property {number} column
 * @property {number} length
 * @property {string | null} text
 */

/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {number} errors
 * @property {number} warnings
 * @property {Problem[]} problems
 * @property {{draft: number, title: string, protagonist: Named, actors: Named[], stages: Named[]} | null} world
 * @property {string} dressing
 */

/**
 * @typedef {object} TimelineEvent
 * @property {number} page
 * @property {number} minute
 * @property {string} stage
 * @property {string} subject
 * @property {string} verb
 * @property {string} words
 * @property {string | null} text
 * @property {number | null} cause
 * @property {boolean} seen
 * @property {boolean} routine
 */

/** @typedef {{number: number, sentence: string, minute: number, pages: number}} Reply */
/** @typedef {{total: number, start: number, events: TimelineEvent[], replies: Reply[], earlier: number | null, later: number | null}} Timeline */

/** @typedef {{path: string, shown: string, value: number | null, bounded: boolean}} Input */
/** @typedef {{page: number, minute: number, sentence: string, stage: string, text: string | null, by_way_of: string | null}} Happening */
/** @typedef {{sentence: string, page: number | null, inventor: string | null, tellers: string[], belief: number | null}} Tale */
/** @typedef {{kind: string, minute: number, page?: number, by?: string, reason?: string}} Outcome */
/** @typedef {{actor: string, sentence: string, made: number, due: number, delays: {from: number, to: number, reason: string}[], outcome: Outcome}} Plan */
/** @typedef {{amount: number | null, because: string | null, line: Line, inputs: Input[]}} Term */
/** @typedef {{word: string, score: number | null, chosen: boolean, failure: string | null}} Candidate */
/** @typedef {{socket: string, candidates: Candidate[], candidates_omitted: number, unacceptable: string[], unacceptable_omitted: number}} Contest */

/**
 * @typedef {object} Option
 * @property {number} option
 * @property {string} sentence
 * @property {Line} line
 * @property {boolean} taken
 * @property {number | null} inclination
 * @property {Term[]} terms
 * @property {Contest[]} words
 * @property {{reason: string, line: Line, inputs: Input[]} | null} withdrawn
 */

/**
 * @typedef {object} Role
 * @property {string} name
 * @property {string} kind
 * @property {Line} line
 * @property {string} outcome
 * @property {Input[]} inputs
 * @property {string | null} none
 * @property {{path: string, before: string, after: string}[]} changes
 * @property {Option[]} options
 */

/**
 * @typedef {object} Deliberation
 * @property {number} id
 * @property {string} actor
 * @property {number} minute
 * @property {"reaction" | "hearsay" | "initiative" | "open_turn" | "reply"} occasion
 * @property {"inclination" | "menu"} method
 * @property {number | null} page
 * @property {string | null} prompt
 * @property {Tale | null} tale
 * @property {Role[]} roles
 * @property {Line[]} nones
 * @property {Plan[]} plans
 * @property {string | null} idleness
 */

/**
 * @typedef {object} Explanation
 * @property {number} minute
 * @property {string | null} actor
 * @property {Happening | null} event
 * @property {Happening[]} causes
 * @property {number} causes_omitted
 * @property {Tale[]} tales
 * @property {{kind: string, account: string, line: Line | null, inputs: Input[], deliberation: Deliberation | null, plan: Plan | null} | null} origin
 * @property {Happening[]} events
 * @property {Deliberation[]} deliberations
 * @property {number} deliberations_omitted
 * @property {string | null} absence
 * @property {Line[]} nones
 * @property {Plan[]} waiting
 */

/** @typedef {{page: number | null, minute: number}} Tick */
/** @typedef {(number | null)[]} Values One for each tick, as far as the last change. */
/** @typedef {{kind: string, name: string, toward: string | null, tale: Tale | null, bounded: boolean, values: Values}} Series */
/** @typedef {{ticks: Tick[], series: Series[], plans: Plan[]}} Chronicle */
/** @typedef {{from: number, to: number, values: Values}} Tie */
/** @typedef {{ticks: Tick[], actors: string[], actors_omitted: number, measure: string, measures: string[], ties: Tie[]}} Web */

/** @typedef {{name: string, label: string, kind: string, own: boolean, can_end: boolean, line: Line, times: number | null}} VerbNode */
/** @typedef {{from: number, to: number, ways: string[], is_option: boolean, times: number | null}} VerbLink */
/** @typedef {{runs: number | null, nodes: VerbNode[], links: VerbLink[], focus: number | null}} VerbMap */
/** @typedef {{x: number, y: number, width: number, height: number, caption: string, figure: string | null, tooltip: string}} Shape */
/** @typedef {{path: string, thickness: number, opacity: number, tooltip: string}} Stroke */
/** @typedef {{width: number, height: number, shapes: Shape[], strokes: Stroke[]}} Drawing */

/** @typedef {{seed: number, minute?: number, page?: number, actor?: string}} Moment */
/** @typedef {Moment & {message: string, line: Line | null}} Finding */
/** @typedef {{length: number, seed: number}} Extreme */
/** @typedef {{total: number, shortest: Extreme, longest: Extreme, histogram: Record<string, number>}} Lengths */

/**
 * @typedef {object} Report
 * @property {string} headline
 * @property {number} runs
 * @property {StandIn} player
 * @property {number} minutes
 * @property {{what: string, used: number, all: number}[]} coverage
 * @property {{name: string, count: number, seed: number}[]} endings
 * @property {{events: Lengths, minutes: Lengths}} lengths
 * @property {{name: string, performed: {times: number, first: Moment}}[]} verbs
 * @property {{kind: string, title: string, count: number, findings: Finding[]}[]} groups
 */

export {};
