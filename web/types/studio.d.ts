// Generated from the Rust types by `cargo xtask types`. Do not edit.
import type { Span } from "./engine.js";

export type ActStatus = { name: string,
  /** Nothing until it has begun. */
  began: EventLink | null,
};

export type Answer = { "kind": "explained", explanation: Explanation,
  /** The event's text as the game shows it: in its language, with speech and emphasis. */
  spans: Array<Span>, reply: Reply | null, landmark: Landmark | null, } | { "kind": "scene", account: SceneAccount, } | { "kind": "gone", minute: number | null,
};

export type Attempt = { deeds: Array<string>,
  /** Those that she expected to the last deed. */
  replies: Array<string>,
};

export type BeatStatus = { name: string,
  /** The verb or tag that it waits for. */
  verb: string, event: EventLink | null,
};

export type Candidate = { word: string,
  /** Nothing if it was `none`. */
  score: number | null, chosen: boolean,
  /** Why it was given up after it was tried. */
  failure: string | null,
};

export type Change = {
  /** Such as `Tom.Fondness(Mara)`, or "Tom's plan" for what comes from or goes to `none`. */
  path: string, before: string, after: string,
};

/** One actor through a story, or the world's variables. */
export type Chronicle = {
  /** One for every event of a stretch of the story. */
  ticks: Array<Tick>, series: Array<Series>, plans: Array<PlanHistory>,
  /** The latest of what he has made of his wants, up to the end of the stretch. */
  schemes: Array<Scheming>,
};

/** What one script changed, or the rules between two scripts. */
export type Consequence = { source: Source,
  /** "Tom's role `insulted`". */
  title: string,
  /** The event that it is part of. There is none for an action that was given up. */
  page: number | null, minute: number,
  /** Whether it is the reaction of one who learned of the event afterwards. */
  later: boolean,
  /** The `me` of a role or a notice. */
  actor: string | null, role: string | null, teller: string | null, line: Line | null, changes: Array<Change>,
};

/** How much of one part of a world was used. */
export type Coverage = { what: string, used: number, all: number, };

export type Delay = { from: number, to: number, reason: string, };

/** One actor making up his mind, once. */
export type Deliberation = {
  /** Its number in the story, for `reconsider`. */
  id: number, actor: string, minute: number, occasion: Occasion, method: Method,
  /** The page that prompted it, and that page's sentence. */
  page: number | null, prompt: string | null,
  /** For hearsay, what was heard. */
  tale: Tale | null,
  /** In the order tested. */
  roles: Array<RoleTrial>,
  /** Lines that did nothing because of `none`. */
  nones: Array<Line>,
  /** Only Fate makes more than one. */
  plans: Array<PlanHistory>,
  /** The want whose scheme she followed instead of an initiative. */
  pursued: string | null,
  /** Why it came to nothing, if it did. */
  idleness: string | null,
};

export type DraftSummary = { name: string, errors: number, warnings: number, problems: Array<Problem>,
  /** The last version that compiled. */
  world: Outline | null,
};

/**
 * A shape for each node and a stroke for each link, in the map's order. Captions are set in a
 * monospaced font of size 13, and figures of size 11.
 */
export type Drawing = { width: number, height: number, shapes: Array<Shape>, strokes: Array<Stroke>, };

export type EndingCount = { name: string, count: number, seed: number, };

export type EventLink = { page: number, minute: number, sentence: string, };

export type Excerpt = {
  /** The number of its first line, and how many the file has. */
  first: number, count: number, lines: Array<string>, problems: Array<Problem>,
  /** Where an editor can open it. */
  path: string | null,
};

export type Explanation = { seed: number, minute: number,
  /** The time of day then, in a world with `starts`. */
  clock: string | null,
  /** Whose part was asked about. */
  actor: string | null,
  /** The event that was asked about. */
  event: Happening | null,
  /** Its causes, nearest first. Of a long chain, the nearest and then the very first. */
  causes: Array<Happening>,
  /** How many are left out before the very first. */
  causes_omitted: number,
  /** The events that are among its words. */
  tales: Array<Tale>,
  /** How it came about. */
  origin: Origin | null,
  /** The scheme that the event served. For a minute, how the actor's wants stood, or what anyone thought in it. */
  schemes: Array<Scheming>,
  /** For a minute, a sentence each: time being skipped, a routine, or being held by attention. */
  circumstances: Array<string>,
  /** All that the event changed, or that events changed in the minute, in order. */
  consequences: Array<Consequence>,
  /** For a question about a minute, the first events in it. */
  events: Array<Happening>,
  /**
   * The reactions to the event, later ones too, and to the tales that it tells; or the
   * deliberations in the minute.
   */
  deliberations: Array<Deliberation>, deliberations_omitted: number,
  /** Why the actor did not react as it happened, or did not deliberate in the minute. */
  absence: string | null,
  /** Lines outside any role that did nothing because of `none`. */
  nones: Array<Line>,
  /** The other plans that were waiting at the time: the actor's, or else everyone's overdue ones. */
  waiting: Array<PlanHistory>,
};

/** One thing to look into, with a story that shows it. */
export type Finding = { kind: FindingKind,
  /** The name of what it is about. */
  subject: string, message: string, line: Line | null,
  /** A scene that never played, which `why` explains by its name. */
  scene?: string | null,
  /** The command that shows it, quoted for a POSIX shell. */
  replay: string, seed: number, minute: number,
  /** The event that it is about, if there is one. */
  page?: number | null,
  /** Who was deciding, by identifier. */
  actor?: string | null,
};

export type FindingGroup = { kind: FindingKind, title: string, count: number, findings: Array<Finding>, };

/** From the most serious to the least. */
export type FindingKind = "runaway" | "runaway_want" | "stall" | "loop" | "rut" | "pacing" | "cut_off" | "none" | "hopeless_want" | "stuck_plan" | "unreached_ending" | "unmet_want" | "unused_verb" | "unused_role" | "unused_option" | "no_reaction" | "dropped_plan" | "extreme";

/** A page of the history book. */
export type Happening = { page: number, minute: number, subject: string,
  /** "Tom: insult (Mara)". */
  sentence: string, stage: string,
  /** As the protagonist would read it. */
  text: string | null,
  /** The role, initiative, want or scene whose option planned it. */
  by_way_of: string | null,
};

/** How many values there are in each bin. A bin is a value cut to three significant digits. */
export type Histogram = { [key in number]: number };

/** One value that was read. */
export type Input = {
  /** Such as `Tom.Fearful_Angry`, `Tom.Fondness(Mara)` or `score`. */
  path: string,
  /** The value in words. */
  shown: string,
  /** The value, if it is a number or bnumber that can be supposed otherwise. */
  value: number | null,
  /** Whether it is a bnumber. */
  bounded: boolean,
};

export type KeptTelling = { id: number, seed: string, protagonist: string | null, stand_in: StandIn | null, replies: number, minute: number,
  /** Her last few replies, in order. */
  latest: Array<string>,
  /** Milliseconds since 1970, unless it could not be stored. */
  saved_at: number | null, is_current: boolean,
};

/** What happened, and where that stands among the author's choices and the events like it. */
export type Landmark = {
  /** The seed, and who was playing. */
  story: string, deed: string,
  /** How many replies came before it. */
  replies: number, minute: number,
  /** How many like it came before it in that minute. */
  nth: number,
  /** Whether there was no other like it between the same two replies. */
  is_unique: boolean,
};

export type LastRehearsal = { number: number,
  /** The number of the draft that was rehearsed. */
  draft: number,
};

/** A length, and the first story that had it. */
export type LengthRecord = { length: number, seed: number, };

/** How long stories were. */
export type Lengths = { total: number, shortest: LengthRecord, longest: LengthRecord, histogram: Histogram, };

/** A place in the source. */
export type Line = {
  /** A library's name is in angle brackets. */
  file: string, line: number, column: number,
  /** What the line says, or nothing if the source is not at hand. */
  text?: string,
};

export type Method = "inclination" | "menu";

/** Why a replay stopped short of a pick. */
export type Misfit = "not_offered" | "not_asked" | "ended" | "failed";

/** A point in one story. */
export type Moment = { seed: number, minute: number,
  /** The event that it is about, if there is one. */
  page?: number | null,
  /** Who was deciding, by identifier. */
  actor?: string | null,
};

export type Named = { id: string, name: string, };

export type NodeKind = "verb" | "system" | "plotpoint" | "scene" | "reply" | "initiative" | "want" | "thread" | "act" | "any_verb";

export type Obstacle = { reason: string,
  /** In how many minutes, from the first to the last, it stood in the way. */
  minutes: number, from: number, to: number, line: Line | null,
  /** What that line read, the last time. */
  inputs: Array<Input>,
};

export type Occasion = "reaction" | "hearsay" | "initiative" | "open_turn" | "reply";

export type OptionTrial = {
  /** Its position in a `Report`'s `options`. */
  option: number,
  /** "insult (Mara)", or its bare verb if its words were not settled. */
  sentence: string, line: Line, taken: boolean,
  /** The bounded sum of its terms. A menu's entries have none. */
  inclination: number | null, terms: Array<Term>, words: Array<WordContest>, withdrawn: Setback | null,
};

export type Origin = { kind: OriginKind,
  /** In a sentence or two. */
  account: string,
  /** The line that brought it about, and what that read. */
  line: Line | null, inputs: Array<Input>,
  /** For a thread, its beats, each `by_way_of` its name. */
  beats: Array<Happening>,
  /** The deliberation that made the plan. For a prevention, the plan is the one prevented. */
  deliberation: Deliberation | null, plan: PlanHistory | null,
};

export type OriginKind = "decision" | "travel" | "order" | "schedule" | "alarm" | "scene" | "prevention" | "promise" | "ending" | "scheme" | "thread" | "act";

export type Outline = {
  /** The number of its draft. */
  draft: number, title: string,
  /** Those whom a player can pick from. */
  protagonists: Array<Named>,
  /** The minute of the day at which its stories start, if it has a clock. */
  starts: number | null,
  /** By tag, with its own name for itself. The first is the one that the world is written in. */
  languages: Array<Named>, has_threads_or_acts: boolean, actors: Array<Named>, stages: Array<Named>, assets: string,
};

/** A plan, from when it was made until it was performed or given up. */
export type PlanHistory = { actor: string, sentence: string, made: number, due: number,
  /** What held it up once it was due. Of many things, the first and the last. */
  delays: Array<Delay>, outcome: PlanOutcome,
};

export type PlanOutcome = { "kind": "performed", page: number, minute: number, } | { "kind": "prevented", by: string, minute: number, } | { "kind": "dropped", reason: string, minute: number, } | { "kind": "waiting", reason: string, minute: number, };

/** Who stands in for the human. */
export type Player = "auto" | "random";

/** A diagnostic, with its line. */
export type Problem = { severity: 'error' | 'warning', code: string, message: string, help: string | null, file: string, line: number, column: number, text: string | null,
  /** How many characters of that are at fault. */
  length: number,
};

export type RehearsalStatus = {
  /** Stories done, and stories in all, while one lasts. */
  progress: [number, number] | null, failure: string | null, last: LastRehearsal | null,
};

export type RehearsalSummary = { headline: string, runs: number, player: Player, protagonist: string | null, minutes: number, coverage: Array<Coverage>, endings: Array<EndingCount>, length_in_events: Lengths, length_in_minutes: Lengths,
  /** The commonest. */
  verbs: Array<VerbCount>, wants: Array<WantCount>,
  /** Each with the number of stories in which it finished, or began. */
  threads: Array<VerbCount>, acts: Array<VerbCount>, groups: Array<FindingGroup>,
};

/** A whole reply of the author's. */
export type Reply = {
  /** From 0. */
  number: number, sentence: string, minute: number,
  /** How many events came before it. */
  pages: number,
};

/** Counts the changes to the story, other than reading on, so that the pages which did not make one catch up. */
export type Revision = { number: number,
  /** The page in whose game it was made. */
  by: number | null,
};

/** A point that the story can be taken back to. */
export type Rewind = { "reply": number } | { "minute": number };

export type RoleKind = "role" | "hearsay_role" | "initiative" | "want" | "routine" | "replies";

export type RoleOutcome = "taken" | "hijacked" | "deferred" | "too_late" | "passed_over" | "not_reached";

/** A role, an initiative or a scene's replies, as one actor found it. */
export type RoleTrial = { name: string, kind: RoleKind, line: Line, outcome: RoleOutcome,
  /** On an open turn, the page that it answers. */
  page: number | null,
  /** What its condition read, or why that was `none`. */
  inputs: Array<Input>, none: string | null,
  /** All that its statements changed. */
  changes: Array<Change>, options: Array<OptionTrial>,
};

/** How one scene fared in one story. */
export type SceneAccount = { scene: string, line: Line,
  /** The pages on which it played. */
  pages: Array<number>,
  /** The last minute that was played, and the ending if the story was then over. */
  minute: number, ending: string | null,
  /** What kept it from playing, in the order that each first did. */
  obstacles: Array<Obstacle>,
  /** Minutes in which something else did. */
  minutes_omitted: number,
};

export type SchemeStep = { stage: string,
  /** Nothing if she has only to go there. */
  deed: string | null,
  /** 0, or its inclination where that is negative. */
  scruple: number,
  /** Whether she expects to wait for the room to empty, or for someone to come. */
  waits: boolean,
  /** The replies that she expects, her own too. */
  replies: Array<string>,
  /** In an explanation, whether she had begun it by then. */
  begun: boolean,
};

/** One thing that happened in an actor's pursuit of a want. */
export type Scheming = { actor: string,
  /** The want's identifier, its `report`, and where it is declared. */
  want: string, report: string | null, line: Line, minute: number,
  /** How many events came before it. */
  pages: number, kind: SchemingKind,
  /** Completes "in minute 3, …". */
  account: string,
  /** For a search, or a going over of the scheme in hand. */
  thought: Thought | null,
};

export type SchemingKind = "arises" | "found" | "confirmed" | "not_found" | "sets_out" | "step" | "step_fails" | "met" | "lapses";

export type Series = { kind: SeriesKind, name: string,
  /** Whom a relation or a perception is of. */
  toward: string | null,
  /** What a belief is in, as the actor has it at the end. */
  tale: Tale | null,
  /** Whether it is a bnumber. A bool is 0 or 1. */
  bounded: boolean, steps: Array<[number, number | null]>,
};

export type SeriesKind = "mood" | "trait" | "belief" | "relation" | "perception" | "variable";

/** Why an option was withdrawn. */
export type Setback = { reason: string, line: Line, inputs: Array<Input>, };

/** A box round a centre. */
export type Shape = { x: number, y: number, width: number, height: number, caption: string,
  /** Its count, on a weighted map. */
  figure: string | null, tooltip: string,
};

export type Source = "rules" | "before" | "during" | "do" | "after" | "role" | "others";

/** Plays the protagonist from the start. */
export type StandIn = { player: Player,
  /** Its last minute, if the author takes over. */
  handover: number | null,
};

export type Status = {
  /** Tells a page that was opened on an earlier studio to load afresh. */
  run: number,
  /** Counts the saves, from 1. */
  draft: number, revision: Revision, story: StoryStatus | null,
  /** While she is in a stand-in's story, the telling that is her own. */
  own_telling: number | null,
  /** Differs whenever the list of tellings does. */
  tellings: [number, number],
  /** Why her tellings cannot be stored. */
  storage_failure: string | null, rehearsal: RehearsalStatus,
};

export type StoppedReplay = { reason: Misfit,
  /** The first reply that no longer fits, how many came before it, and how many there are. */
  sentence: string, fitted: number, of: number,
};

export type StoryStatus = { seed: string, protagonist: string, language: string, stand_in: StandIn | null, minute: number, pages: number, actors: number, replies: number, misfit: StoppedReplay | null, };

export type Stroke = {
  /** SVG path data. */
  path: string, thickness: number, opacity: number, tooltip: string,
};

export type Supposed = { deliberation: Deliberation,
  /** For each point, the inclination of each option. */
  sweep: Array<{ [key in number]: number | null }>,
};

/** An event that someone speaks or hears of. */
export type Tale = { sentence: string,
  /** Where it happened, unless it is a lie. */
  page: number | null,
  /** Who made it up, if it is. */
  inventor: string | null,
  /** The one who has it now, whom he had it from, and so on back to the first. */
  tellers: Array<string>,
  /** How far the one who has it now believes it. */
  belief: number | null,
};

export type TellingList = {
  /** Newest first. */
  tellings: Array<KeptTelling>,
  /** Those that are damaged, or from a later version. They are left as they are. */
  unreadable: number,
};

/** One `inclination` line. */
export type Term = {
  /** Nothing if its `when` did not hold, or if it gave `none`. */
  amount: number | null, because: string | null, line: Line,
  /** Whether it comes from an `on` block, and so weighs on every plan of the verb. */
  from_verb: boolean,
  /** The act whose `favour` it is. */
  act: string | null, inputs: Array<Input>,
};

/** A step or a claim that did not hold. */
export type TestFailure = { line: Line, message: string,
  /** What there was instead: the menu, or the values that were read. */
  details: Array<string>,
  /** A story that shows it. */
  seed: number,
  /** The command that prints that story, quoted for a POSIX shell. */
  replay: string,
};

/** How one test went. */
export type TestResult = { title: string, line: Line,
  /** How many stories were played. */
  stories: number,
  /** None if it passed. */
  failures: Array<TestFailure>,
};

export type Thought = {
  /** How much the want mattered, and why. */
  inclination: number, terms: Array<Term>, steps: Array<SchemeStep>,
  /** What she was wrong about, a sentence each. */
  false_beliefs: Array<string>,
  /** If she found nothing, the first things that she imagined in vain. */
  tried: Array<Attempt>,
  /** The deeds that cost more than the want is worth, each with its inclination. */
  too_costly: Array<[string, number]>,
};

export type ThreadStatus = { name: string,
  /** Each name of its heading that has a value, with that value. */
  cast: Array<[string, string]>, beats: Array<BeatStatus>,
  /** While it is open and its next beat has a `within`, the last minute in which that can come. */
  deadline: number | null,
  /** Once it is finished, Fate's event. */
  page: number | null,
};

export type Threads = {
  /** All of them, in order. */
  acts: Array<ActStatus>,
  /** Newest first, with how many there are in all. */
  open: [Array<ThreadStatus>, number], finished: [Array<ThreadStatus>, number],
};

/** A point at which values were read: once an event had had its consequences and reactions. */
export type Tick = {
  /** Nothing for the start of the story. */
  page: number | null, minute: number,
};

export type Timeline = {
  /** How many events pass the filters, and how many of those come before this window. */
  total: number, start: number, events: Array<TimelineEvent>, replies: Array<Reply>,
  /** The pages to ask `around` for the windows on each side. */
  earlier: number | null, later: number | null,
};

export type TimelineEvent = { page: number, minute: number, stage: string, subject: string, verb: string, words: string,
  /** Its text, with speech and emphasis. */
  spans: Array<Span>, cause: number | null,
  /** Whether the protagonist witnessed it. */
  seen: boolean,
  /** Whether its verb is one of the rules' own. */
  routine: boolean,
  /** The identifier of the want that it served. */
  want: string | null,
};

/** A page, a minute or a scene, and whose part in it. */
export type Topic = { page?: number,
  /** From an earlier answer about that page. It takes the page's place. */
  landmark?: Landmark, minute?: number, scene?: string, actor?: string,
};

export type VerbCount = { name: string, count: number, first: Moment, };

/** All the ways in which one node leads to another. */
export type VerbLink = {
  /** Positions among the nodes. */
  from: number, to: number,
  /**
   * The roles with an option for it, and the statements that bring it about, such as `have`. Also a
   * `when` or an `until` that it can make true, and the beats of a thread that it can be.
   */
  ways: Array<string>,
  /** Whether any of them is an option. */
  is_option: boolean,
  /** How often those options were taken. */
  times: number | null,
};

/** Verbs and initiatives, and the links between them. System verbs without a link are left out. */
export type VerbMap = { title: string,
  /** How many stories it is weighted by, if any. */
  runs: number | null, nodes: Array<VerbNode>, links: Array<VerbLink>,
  /** The position of the node whose neighbourhood it is. */
  focus: number | null,
};

export type VerbNode = {
  /** The identifier. */
  name: string, label: string, kind: NodeKind,
  /** Whether the world declares it, rather than a library or the rules. */
  own: boolean,
  /** Whether its scripts can end the story. */
  can_end: boolean, line: Line,
  /** Its events, or the plans that an initiative or a want made. */
  times: number | null,
};

export type Verbs = { names: Array<string>,
  /** Whether all its verbs come from libraries, which are then shown unasked. */
  has_only_libraries: boolean,
  /** Nothing if there is too much for one picture. */
  picture: [VerbMap, Drawing] | null,
};

export type WantCount = { name: string, arose: number, met: number, searches: number, imagined: number,
  /** The commonest ways in which it was met. */
  routes: Array<VerbCount>,
};

/** How the cast stand toward one another through a story, by one relation or perceived trait. */
export type Web = { ticks: Array<Tick>, actors: Array<string>, actors_omitted: number, measure: string,
  /** All that could have been asked for. */
  measures: Array<string>,
  /** Without those that are never anything but 0 or `none`. */
  ties: Array<WebTie>,
};

export type WebTie = {
  /** Positions among the web's actors. */
  from: number, to: number, steps: Array<[number, number | null]>,
};

/** One `choose`. */
export type WordContest = { socket: string, line: Line,
  /** The best of the acceptable words, by score. */
  candidates: Array<Candidate>, candidates_omitted: number,
  /** The first of those that failed its `where`. */
  unacceptable: Array<string>, unacceptable_omitted: number,
};
