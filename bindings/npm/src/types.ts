// The plain data that goes in and out. Later releases may add fields, steps and kinds.

/** How far one call may play: so many `minutes`, or `through` a minute of the story. `events` also caps it. */
export type Budget = { minutes?: number; events?: number } | { through: number; events?: number };

/** Why a story has stopped for you. */
export type Step =
  | ({ step: "witnessed" } & Passage)
  | ({ step: "decision" } & Menu)
  | ({ step: "notice" } & Notice)
  | { step: "paused" }
  | ({ step: "ended" } & Ending);

/** Who decides for an actor: the cast's rules, you, or a stand-in who goes by inclination or by chance. */
export type Control = "engine" | "human" | "auto" | "random";

/** For whom text is rendered: nobody, players, or players and every {@link Page}. */
export type Narration = "off" | "players" | "everything";

/** An event as one player reads it. */
export interface Passage {
  /** The author's text. Show it with `textContent`, not as HTML. */
  text: string;
  /** The player's actor. */
  viewer: string;
  /** The display name of the stage that she was on, unless she was on the road. */
  stage: string | null;
  /** The actor who did it, if she could see him. */
  subject: string | null;
  /** The face that he made, if the verb names one. */
  expression: string | null;
  /** The newest page of the history book when she was shown it. */
  page: number;
  minute: number;
}

/** One question for a human. The story gives it again until she has answered. */
export interface Menu {
  actor: string;
  /** A `text` menu takes {@link Story.answer}, and its one entry is the author's suggestion. */
  kind: "reply" | "turn" | "word" | "text" | "prevent";
  prompt: string;
  /** Her sentence so far. It is empty on the first menu. */
  sentence: string;
  /** Never empty. */
  entries: Entry[];
  canGoBack: boolean;
}

/** One thing that can be picked. */
export interface Entry {
  label: string;
  /** The author's help for the verb. It may be empty. */
  about: string;
  /** Her sentence as it will be with this entry. */
  sentence: string;
  /** Whether picking it makes the decision. */
  completes: boolean;
  verb: string | null;
  /** The identifier of the word, if it is an actor, a prop or another declared thing. */
  word: string | null;
}

export interface Ending {
  /** The name given to `end`, or one of the engine's, such as "time limit". */
  reason: string;
  minute: number;
}

/** A `pending` action can be vetoed. A subscription to that phase also hears if it is `cancelled`. */
export type Phase = "pending" | "committed" | "done" | "cancelled";

/** The actions that you want to hear of. What is left out matches all. */
export interface Subscription {
  verb?: string;
  tag?: string;
  /** Actions on this stage, and departures for it. */
  stage?: string;
  phase?: Phase;
}

/** An action that has reached a phase. */
export interface Notice {
  phase: Phase;
  deed: Deed;
  stage: string;
  minute: number;
  /** Its page, once it is done. */
  page: number | null;
  /** The subscriptions that it matches. It comes once, however many they are. */
  subscriptions: number[];
}

/** A value in a story. A string is a text or an identifier, and an event is its page. */
export type Value = null | boolean | number | string | Value[] | Deed;

/** Who does what: a sentence. `null` is an open place. */
export interface Deed {
  subject: string | null;
  verb: string;
  /** One for each of the verb's sockets, in order. */
  words: Value[];
  /** Whether it says that the deed is not done. */
  negated: boolean;
}

/** A {@link Value} that you pass in. */
export type NewValue = null | boolean | number | string | readonly NewValue[] | NewDeed;

/** A {@link Deed} that you pass in. */
export interface NewDeed {
  subject: string | null;
  verb: string;
  words?: readonly NewValue[];
  negated?: boolean;
}

/** One event of the history book, by display names. It may hold what no player knows. */
export interface Page {
  page: number;
  minute: number;
  subject: string;
  verb: string;
  words: string[];
  stage: string;
  /** The page that prompted it. */
  cause: number | null;
  witnesses: string[];
  /** As the protagonist would read it, if it was played under the narration `everything`. */
  text: string | null;
}

/** The world as one actor knows it. It holds nothing that she could not know. */
export interface View {
  minute: number;
  you: Card;
  /** Where she is, unless she is on the road. */
  stage: Card | null;
  exits: Exit[];
  people: Card[];
  places: Card[];
  things: Card[];
  /** What she has been told, oldest first. Truth and lies look alike. */
  rumours: Rumour[];
  /** The promises that she has made or been made, and takes to be open. */
  promises: Pledge[];
}

/** An actor, a prop or a stage. */
export interface Card {
  id: string;
  name: string;
  about: string;
  /** A path from the world's folder. For an actor in sight, the portrait for his mood. */
  picture: string | null;
  /** Whether she can see it now. */
  here: boolean;
  /** The strongest mood of an actor in sight, such as "angry". */
  mood: string | null;
  /** The display name of whoever carries a prop in sight. */
  carriedBy: string | null;
  /** Whether it is a prop that she carries. */
  yours: boolean;
  /** Its traits as she perceives them. */
  impressions: Impression[];
  /** Her own relations toward it. */
  feelings: Impression[];
}

/** One trait or relation, as an actor has it in mind. */
export interface Impression {
  name: string;
  /** Such as "very honest". */
  words: string;
  /** From -1 to 1, or a plain number for a hidden count. */
  value: number;
  /** From -1 to 1. */
  confidence: number;
}

export interface Exit {
  direction: string;
  /** The display name of the stage that it leads to, if she knows it. */
  to: string | null;
}

export interface Rumour {
  text: string;
  /** The display name of the teller. */
  source: string;
  minute: number;
  /** From -1 to 1. */
  belief: number;
}

/** A promise. */
export interface Pledge {
  text: string;
  /** Whether she is the one bound. */
  yours: boolean;
  /** The minute by which it is to be kept. */
  deadline: number | null;
}
