// The plain data that goes in and out. Later releases may add fields, steps and kinds.

import type { Step as EngineStep } from "./engine.js";

export type * from "./engine.js";

/**
 * How far one call may play: so many `minutes`, or `through` a minute of the story. `events` also caps it, and so
 * does the number of script `steps`.
 */
export type Budget = ({ minutes?: number } | { through: number }) & { events?: number; steps?: number };

/** The language that a story is read in. */
export interface Language {
  /** Such as "de". */
  tag: string;
  /** What it calls itself, such as "Deutsch". */
  name: string;
  rightToLeft: boolean;
  /** The world's title in it. */
  title: string;
  /** The world's description in it. */
  about: string;
}

/** Why a story has stopped for you. One that has run away throws instead. */
export type Step = Exclude<EngineStep, { step: "failed" }>;

/** A value that you pass in. A string is a text or an identifier, and an event is its page. */
export type NewValue = null | boolean | number | string | readonly NewValue[] | NewDeed;

/** A deed that you pass in. `null` is an open place. */
export interface NewDeed {
  subject: string | null;
  verb: string;
  words?: readonly NewValue[];
  negated?: boolean;
}

/** Where a recorded deed was done, and who saw it. */
export interface Circumstances {
  /** By default, where its subject is. */
  stage?: string;
  /** Those who see it besides its subject, wherever they are. By default, the audience that its verb has. */
  witnesses?: readonly string[];
}
