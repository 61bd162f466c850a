// Generated from the Rust types by `cargo xtask types`. Do not edit.

/** An actor, a prop or a stage. */
export type Card = {
  /** Its identifier. */
  id: string,
  /** Its display name. */
  name: string,
  /** Its background. */
  about: string,
  /** A path from the world's folder. For an actor in sight, it is the portrait for his mood. */
  picture: string | null,
  /** Whether she can see it now. */
  here: boolean,
  /** For an actor in sight, his strongest mood if it shows, such as "angry". */
  mood: string | null,
  /** For a prop in sight, the display name of whoever carries it. */
  carriedBy: string | null,
  /** Whether it is a prop that she carries. */
  yours: boolean,
  /** Its traits as she perceives them, without those on which she has no view. */
  impressions: Array<Impression>,
  /** Her own relations toward it, without those that are at 0. */
  feelings: Array<Impression>,
  /** That mood's pole as the source spells it, such as `Angry`, whatever the language. */
  moodId: string | null,
  /** The identifier of the actor whom `carried_by` names. */
  carrierId: string | null,
};

/**
 * Who decides for an actor. All but `Engine` make the actor a player's: never
 * bored, and with a storybook.
 */
export type Control = "engine" | "human" | "auto" | "random" | "host";

/** What a world and its libraries declare, by identifier and in order. */
export type Declarations = {
  /** The verbs that can be in a deed or a subscription. */
  verbs: Array<VerbInfo>,
  /** The tags of verbs. */
  tags: Array<string>,
  /** Traits, moods and relations. */
  traits: Array<TraitInfo>,
  /** The variables. */
  variables: Array<Field>,
  /** The kinds of actor. */
  kinds: Array<string>,
};

/** Who does what: a sentence. */
export type Deed = {
  /** The actor, unless it is left open. */
  subject: string | null,
  /** The verb. */
  verb: string,
  /** One for each of the verb's sockets, in order. */
  words: Array<Value>,
  /** Whether it says that the deed is not done. */
  negated: boolean,
};

/** How a span is stressed. */
export type Emphasis = "italic" | "bold" | "bold_italic";

/** How a story ended. */
export type Ending = {
  /**
   * The name given to `end`, else `the end`, `time limit` or `stalled`. The classic rules also
   * end by `inactivity` and at their `event limit`.
   */
  reason: string,
  /** The last minute. */
  minute: number,
  /** The name given to `end` in the reader's language, unless the reason is one of the engine's own. */
  caption: string | null,
};

/** One thing that can be picked. */
export type Entry = {
  /** What the menu shows. */
  label: string,
  /** The text of `label` between the words still to come. */
  labelPieces: Array<string>,
  /** The author's help for the verb. It may be empty. */
  about: string,
  /** Her sentence as it will be with this entry. */
  sentence: string,
  /** The text of `sentence` between the words still to come. */
  sentencePieces: Array<string>,
  /** Whether it is the "Wait" that ends a turn's menu. */
  waits: boolean,
  /** Whether picking it makes the decision, so that this is the time to confirm. */
  completes: boolean,
  /** The identifier of the sentence's verb, if it has one. */
  verb: string | null,
  /** The identifier of the word, if it is an actor, a prop or another declared thing. */
  word: string | null,
};

/** A way out of a stage. */
export type Exit = {
  /** Such as "north". */
  direction: string,
  /** The display name of the stage that it leads to, if she knows that stage. */
  to: string | null,
  /** The identifier of that stage. */
  toId: string | null,
};

/** A variable or a socket. */
export type Field = {
  /** Its identifier. */
  id: string,
  /** Its type, as the language spells it. */
  valueType: string,
};

/** One trait or relation, as an actor has it in mind. */
export type Impression = {
  /** The display name of the trait or relation. */
  name: string,
  /** In words: "very honest", "strong affection", "aura red: 3". */
  words: string,
  /** From −1 to 1, or a plain number for a hidden count. */
  value: number,
  /** How sure she is, from −1 to 1. */
  confidence: number,
  /** The identifier of the trait or relation. */
  id: string,
  /** Whether `value` is a plain number. */
  isCount: boolean,
};

/** One leg of an actor's travel. */
export type Journey = {
  /** The traveller. */
  actor: string,
  /** The stage that he leaves. */
  from: string,
  /** The next stage on his way. */
  to: string,
  /** Where he is bound for. It is `to`, unless exits lead him through other stages. */
  goal: string,
  /** Whether he has departed, and has yet to arrive. */
  isUnderWay: boolean,
};

/** One question for a human. Whatever she picks can be completed. */
export type Menu = {
  /** The actor who is asked. */
  actor: string,
  /** What is asked for. */
  kind: MenuKind,
  /** The question in words. */
  prompt: string,
  /** Her sentence so far, with "…" for each word still to come. Empty on the first menu. */
  sentence: string,
  /** The text of `sentence` between the words still to come, so one piece more than there are of those. */
  sentencePieces: Array<string>,
  /** Never empty, and no two have the same label. */
  entries: Array<Entry>,
  /** Whether `Story.back` would undo a pick. */
  canGoBack: boolean,
};

/** What a menu asks for. */
export type MenuKind = "reply" | "turn" | "word" | "text" | "prevent";

/** For whom text is rendered. It makes no difference to what happens. */
export type Narration = "off" | "players" | "everything" | "speech";

/** An action that has reached a phase. */
export type Notice = {
  /** The phase. */
  phase: Phase,
  /** Who does what. */
  deed: Deed,
  /** The stage that it takes place on. */
  stage: string,
  /** The present minute. */
  minute: number,
  /** Its page, once it is done. */
  page: number | null,
  /** The subscriptions that it matches. It comes once, however many they are. */
  subscriptions: Array<SubscriptionId>,
};

/** A whole sentence that an actor under `Control.Host` could do now. */
export type Offer = {
  /** What her menu shows. */
  label: string,
  /** The author's help for the verb. It may be empty. */
  about: string,
  /** What she would do. */
  deed: Deed,
  /** Whether it answers something that has just happened, and so will lapse. */
  isReply: boolean,
  /** The page that it follows from, if any. */
  cause: number | null,
  /** The minute in which it was offered. */
  minute: number,
};

/** One event, by display names as the source has them. Only its text is translated. It may hold what no player knows. */
export type Page = {
  /** Its number. The first is 0. */
  page: number,
  /** When it happened. */
  minute: number,
  /** Who did it. */
  subject: string,
  /** What was done. For a scene's reply, its label. */
  verb: string,
  /** The sockets in order. An event or sentence is its subject, verb and words. */
  words: Array<string>,
  /** Where it happened. */
  stage: string,
  /** The page that prompted it. */
  cause: number | null,
  /** Who saw it, in order, without Fate. */
  witnesses: Array<string>,
  /**
   * As the protagonist would read it, if it has text and was played under
   * `Narration.Everything`.
   */
  text: string | null,
  /** The id of the line that was picked, unless it is a default text. */
  line: string | null,
  /** What the author has tagged that line with, for the host. */
  tags: Array<string>,
  /** The text again, with its speakers and its emphasis. */
  spans: Array<Span>,
  /** The same event by identifiers, which tell namesakes apart. */
  ids: PageIds,
};

/** An event by identifiers. */
export type PageIds = {
  /** Who did what. */
  deed: Deed,
  /** Where it happened. */
  stage: string,
  /** Who saw it. */
  witnesses: Array<string>,
};

/** An event as one player reads it. */
export type Passage = {
  /** The player's actor. */
  viewer: string,
  /** The newest page of the history book when she was shown it. */
  page: number,
  /** The minute in which she was shown it. */
  minute: number,
  /** The display name of the stage that she was on, unless she was on the road. */
  stage: string | null,
  /** The actor who did it, if she could see him. */
  subject: string | null,
  /** The face that he made, if the verb names one. */
  expression: string | null,
  /** The author's text, without markup. It is the host's job to escape it for a page or a terminal. */
  text: string,
  /** The id of the line that was picked, unless it is a default text. */
  line: string | null,
  /** What the author has tagged that line with, for the host. */
  tags: Array<string>,
  /** The text again, with its speakers and its emphasis. */
  spans: Array<Span>,
};

/** How far an action has come. */
export type Phase = "pending" | "committed" | "done" | "cancelled";

/** A promise. */
export type Pledge = {
  /** In words: "Tom has promised you to pay Mara." */
  text: string,
  /** Whether she is the one bound. */
  yours: boolean,
  /** The minute by which it is to be kept. */
  deadline: number | null,
};

/** How text refers to an actor. */
export type Pronouns = "he" | "she" | "they" | "it";

/** Something that an actor was told. */
export type Rumour = {
  /** What is said to have happened. */
  text: string,
  /** The display name of the teller. */
  source: string,
  /** The minute in which she heard it. */
  minute: number,
  /** How far she believes it, from −1 to 1. */
  belief: number,
  /** The identifier of the teller. */
  sourceId: string,
};

/** Why a story was stopped. */
export type Runaway = {
  /** Names the limit, and the verbs or the script at fault. */
  message: string,
  /** The minute in which it was stopped. */
  minute: number,
};

/** A stretch of text that has one speaker and one emphasis throughout. */
export type Span = {
  /** Plain text. */
  text: string,
  /** The actor who says it, unless it is narration. Quotation marks are narration. */
  speaker: string | null,
  /** How it is stressed, if it is. */
  emphasis: Emphasis | null,
};

/** An actor or a prop to be made, for `Story.spawn`. */
export type Spawn = { kind: string, name?: string, pronouns?: Pronouns, stage?: string, carrier?: string, };

/** Why `Story.advance` has returned. */
export type Step = { "step": "witnessed" } & Passage | { "step": "decision" } & Menu | { "step": "notice" } & Notice | { "step": "journey" } & Journey | { "step": "paused" } | { "step": "ended" } & Ending | { "step": "failed" } & Runaway;

/** The actions that a host wants to hear of. What is left unset matches all. */
export type Subscription = { verb?: string, tag?: string, stage?: string, phase?: Phase, };

/** Tells one subscription from another. */
export type SubscriptionId = number;

/** A trait, a mood or a relation. */
export type TraitInfo = {
  /** Its identifier. */
  id: string,
  /** `trait`, `prop_trait`, `stage_trait`, `mood` or `relation`. */
  sort: string,
  /** Its type, as the language spells it. */
  valueType: string,
  /** The type of what its path takes in parentheses, if anything. */
  keyType: string | null,
  /** Whether actors can be wrong about it. */
  hidden: boolean,
};

/** Who takes actors from stage to stage. */
export type Travel = "story" | "host";

/** A value in a story. As JSON it is `null`, a boolean, a number, a string, an array or an object. */
export type Value = null | boolean | number | string | Array<Value> | Deed;

/** A verb. */
export type VerbInfo = {
  /** Its identifier. */
  id: string,
  /** The author's help. It may be empty. */
  about: string,
  /** One for each word of its deeds. */
  sockets: Array<Field>,
  /** Its tags. */
  tags: Array<string>,
  /** Whether it can be recorded. Travel, scenes, threads and Fate's own verbs cannot. */
  isOrdinary: boolean,
};

/** The world as one actor knows it. It holds nothing that she could not know. */
export type View = {
  /** The present minute. */
  minute: number,
  /** The time of day, such as "18:05", if the world has a clock. */
  clock: string | null,
  /** What she wants, in words: "be rid of the letter". */
  wants: Array<string>,
  /** Herself. */
  you: Card,
  /** Where she is, unless she is on the road. */
  stage: Card | null,
  /** The ways out of there. */
  exits: Array<Exit>,
  /** The other active actors whom she knows. */
  people: Array<Card>,
  /** The stages that she knows. */
  places: Array<Card>,
  /** The props in play that she knows. */
  things: Array<Card>,
  /** What she has been told, oldest first. Truth and lies look alike. */
  rumours: Array<Rumour>,
  /** The promises that she has made or been made, and still takes to be open. */
  promises: Array<Pledge>,
  /** Those that she knows to have been broken, oldest first. */
  brokenPromises: Array<Pledge>,
};
