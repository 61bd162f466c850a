// Generated from the Rust types by `cargo xtask types`. Do not edit.

/** One entry of the notebook. */
export type Card = { title: string,
  /** A short line to go under the title, or nothing. */
  aside: string, about: string, facts: Array<Fact>,
  /** For a person, a place or a thing. */
  figure: Figure | null,
};

/** What anyone may know of a world before playing it. */
export type Cover = { id: string, title: string, about: string, picture: string | null,
  /** The one that the world is written in comes first. */
  languages: Array<Language>, wording: Wording,
};

/** One thing that can be picked. */
export type Entry = { label: Pieces,
  /** What it means, or nothing. */
  about: string,
  /** For a word of a reply, the reply as it would be with that word. Else nothing. */
  outcome: Pieces, role: Role,
  /** If the word is someone whom she knows. */
  figure: Figure | null,
};

/** What a drawn face shows. */
export type Face = "angry" | "afraid" | "sad" | "scornful" | "tired" | "surprised" | "playful" | "happy";

/** A heading and its list, which is never empty. */
export type Fact = { heading: string, items: Array<string>,
  /** The items as a phrase. */
  text: string,
};

/** What it takes to draw a person, a place or a thing. */
export type Figure = { id: string, name: string, mood: string | null,
  /** For someone who has no picture. With none, he looks calm. */
  face: Face | null, picture: string | null,
};

/** Where she is, and who and what is there. */
export type Here = {
  /** The identifier of her stage, if she is on one. */
  stage: string | null, title: string, about: string, picture: string | null,
  /** The first of those who are with her. */
  people: Array<Figure>,
  /** How many `people` leaves out. */
  others: Fact | null,
  /** `people` and `others` in words, for a front end that draws no faces. */
  company: Fact | null, facts: Array<Fact>,
};

/** A language that a world can be read in. */
export type Language = { tag: string,
  /** Its own name for itself. */
  name: string,
};

/** A save, in words. */
export type ListedSave = { key: string, version: string, title: string,
  /** Such as "12 choices, seed 7", or nothing. */
  detail: string, excerpt: string, saved_at: number, is_autosave: boolean,
  /** Whether it is the autosave of the story that is being played. */
  is_current: boolean,
};

/** One world's saves. */
export type Listing = {
  /** Newest first, with the undone paths last. */
  saves: Array<ListedSave>,
  /** The key of the autosave that she left off at, unless that story has ended. */
  resume: string | null,
  /** For the host to delete, each only if it is still this version. They are not among `saves`. */
  tidy: Array<SlotId>,
  /** The rule for tidying, in words. */
  rule: string,
};

/** One relation or trait. */
export type Measure = { label: string,
  /** Without those of whom she has no view on this scale. */
  ties: Array<Tie>,
};

/** A stretch of one topic's cards. */
export type NotebookPage = { title: string, when_empty: string,
  /** How many cards the whole topic has. */
  total: number, cards: Array<Card>,
};

/** How a `Write` went. */
export type Outcome = { "kind": "done", slot: SlotId, } | { "kind": "changed" } | { "kind": "failed", reason: string, };

/** Something that she read. It has no page number, which would tell her how much happened out of her sight. */
export type Passage = {
  /** What the spans add up to. */
  text: string, spans: Array<Span>, minute: number,
  /** The time of day, in a world that has one. */
  clock: string | null,
  /** Where she was, unless on the road. */
  place: string | null,
  /** Whoever speaks first in its first paragraph or, if nobody does, whoever acts. */
  speaker: Figure | null,
  /** Whether it tells of her own deed. */
  yours: boolean,
};

/** The text between the blanks of a sentence, so there is one blank fewer than there are pieces. */
export type Pieces = Array<string>;

/** What the story waits for. */
export type Prompt = { "kind": "busy" } | { "kind": "menu", purpose: Purpose, question: string, sentence: Pieces, entries: Array<Entry>, can_go_back: boolean, } | { "kind": "text", question: string, sentence: Pieces, suggestion: string, can_go_back: boolean, } | { "kind": "over", failed: boolean, heading: string, detail: string, };

/** What a menu is for. */
export type Purpose = "reply" | "turn" | "word" | "prevent" | "confirm" | "rest" | "protagonist";

/** All that a front end needs after a choice. Its size does not grow with the story. */
export type Reading = {
  /** Names the prompt. A pick must quote it. */
  serial: number, prompt: Prompt,
  /** Changes whenever passages are taken away, rather than added. */
  revision: number,
  /** The position in the storybook of the first of `passages`. */
  fresh: number,
  /** Those since her last choice, or a few to remind her where a loaded story stands. */
  passages: Array<Passage>,
  /** False while it is only her reply that has moved on, and not the story. */
  moved: boolean,
  /** What no passage tells: who has come and gone, and the time that has passed if there is nothing else to read. */
  lull: string | null, here: Here, minute: number,
  /** The time of day, in a world that has one. */
  clock: string | null,
  /** In digits, since JavaScript's numbers cannot hold every seed. */
  seed: string, can_undo: boolean,
  /** What the sitting has to say about itself. Each is given once. */
  notes: Array<string>,
};

/** What it takes to draw her among the others. */
export type Relationships = { you: Figure, people: Array<Figure>,
  /** Her feelings first, and then the traits that she has a view of. */
  measures: Array<Measure>,
  /** Why there is nothing to draw, or nothing. */
  note: string,
};

/** What a player's page can ask. Each request that moves the story is answered as `read` is. */
export type Request = { "op": "cover", } | { "op": "read", } | { "op": "choose", serial: number, index: number, } | { "op": "answer", serial: number, text: string, } | { "op": "back", serial: number, } | { "op": "undo", serial: number, } | { "op": "restart", seed: string, anyway?: boolean, } | { "op": "load", save: string, slot?: Slot, anyway?: boolean, } | { "op": "language", language: string, } | { "op": "storybook", from: number, count: number, } | { "op": "notebook", topic: Topic, from?: number, count?: number, } | { "op": "relationships", } | { "op": "export", } | { "op": "next_write", } | { "op": "written", outcome: Outcome, } | { "op": "save", name: string, slots: Array<Slot>, anyway?: boolean, } | { "op": "shelf", slots: Array<Slot>, };

/** What an entry does, whatever its label says. */
export type Role = "deed" | "wait" | "wait_long" | "yes" | "no" | "go_on";

/** How much play would go with a save, which decides whether it may be tidied away. */
export type SaveKind = "story" | "false_start" | "undone" | "copy" | "unknown";

/** A save on the host's shelf, without its text. */
export type Slot = { key: string,
  /** Changes whenever the text does. */
  version: string,
  /** Nothing for an autosave. */
  name: string | null,
  /** Milliseconds since 1970. */
  saved_at: number, summary: Partial<Summary>,
};

/** One version of one slot. */
export type SlotId = { key: string, version: string, };

/** A run of a passage's text that is all set in one way. */
export type Span = { text: string, kind: SpanKind, italic: boolean, bold: boolean,
  /** Where someone other than the last speaker starts to speak, who that is. */
  next_speaker: Figure | null,
};

/** What a span is. */
export type SpanKind = "narration" | "speech" | "name";

/** A stretch of all that she has read. */
export type Storybook = { total: number, passages: Array<Passage>, };

/** What can be said of a save without opening it. Hosts store it, so every field has a default. */
export type Summary = { kind: SaveKind,
  /** The start of the last passage. */
  excerpt: string,
  /** Nothing if the story began somewhere that did not count them. */
  choices: number | null, seed: string | null, ended: boolean,
};

/** Where she puts one person on one scale. */
export type Tie = {
  /** A position in `Relationships.people`. */
  person: number,
  /** From −1 to 1. */
  value: number, words: string,
};

/** A page of the notebook. */
export type Topic = "people" | "places" | "things" | "events" | "rumours" | "promises";

/** The page's own words, and the language that the page is in. */
export type Wording = { language: string, right_to_left: boolean, words: { [key in string]: string }, };

/** What the host is to write, wholly or not at all. */
export type Write = {
  /** Nothing for a new slot, with a key of the host's making. */
  slot: SlotId | null,
  /** Nothing for an autosave. */
  name: string | null,
  /** Whether `data` goes after the slot's text, rather than in its place. */
  append: boolean, data: string, summary: Summary,
};
