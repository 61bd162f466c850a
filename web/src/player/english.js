// Every word that the page adds to a world's and a sitting's. No other module of the player holds text for her.

export const CATALOGUE = { title: "Dramaturg", invitation: "Choose a story.", link: "All stories" };

export const TITLE_PAGE = {
  begin: "Begin",
  beginAnew: "Begin a new story",
  openLoaded: "Open the loaded story",
  resume: "Go on where you left off",
  saves: "Your saves",
  imprint: "Told with Dramaturg",
};

export const BOOK = {
  label: "Book",
  pages: { story: "Story", notebook: "Notebook", storybook: "Storybook", saves: "Saves" },
  undo: "Undo",
  more: "Show more",
  dismiss: "Dismiss",
  reload: "Reload",
  yes: "Yes",
  no: "No",
};

export const FAILURES = {
  heading: "The story cannot be opened",
  noServer: "The server has stopped. Start it again, and then reload this page.",
  noWorker: "This browser could not run the story's engine.",
  /** @param {string} cause */
  crash: (cause) => `The story's engine has stopped (${cause}).`,
};

export const STAGE = { label: "Where you are", look: "Look around", company: "Who is here" };

export const STORY = { label: "The story", earlier: "Earlier pages", waiting: "Time passes …" };

export const REPLY = {
  blank: "blank",
  ownWords: "Your own words",
  say: "Say it",
  back: "Back a word",
  find: "Find a choice",
  beginAgain: "Begin again",
  readStorybook: "Read the storybook",
  takeBack: "Take back your last choice",
  /** @type {(shown: number, all: number) => string} */
  shown: (shown, all) => `${shown} of ${all} shown.`,
  /** @param {number} number */
  typeMore: (number) => `Press Enter for ${number}, or type another digit.`,
  /** @param {number} number */
  noSuchChoice: (number) => `There is no choice ${number}.`,
};

export const NOTEBOOK = {
  topics: {
    people: "People",
    places: "Places",
    things: "Things",
    relationships: "Relationships",
    rumours: "Rumours",
    promises: "Promises",
  },
  measure: "Show",
  key: "You are at the centre. A heavier line is stronger, and a broken one is the reverse.",
  /** @type {(name: string, words: string) => string} */
  tie: (name, words) => `${name}: ${words}`,
};

export const STORYBOOK = {
  /** @type {(part: number, parts: number) => string} */
  part: (part, parts) => `Storybook, part ${part} of ${parts}`,
  empty: "Nothing has happened yet.",
  earlier: "Earlier",
  later: "Later",
  download: "Download as text",
  fileName: "story",
};

export const SAVES = {
  name: "Name this place in the story",
  save: "Save",
  load: "Load",
  export: "Export",
  delete: "Delete",
  exportStory: "Export this story",
  import: "Import a save",
  another: "Another telling",
  seedField: "Seed, or blank for any",
  badSeed: "A seed is a whole number of up to 19 digits, such as 7.",
  gone: "That save has been deleted in another window.",
  changed: "That save has just been changed in another window, so it is left as it is.",
  /** @param {number} megabytes */
  tooLarge: (megabytes) => `That file is too large to be a save: it is over ${megabytes} MB.`,
  /** @param {string} seed */
  seed: (seed) => `This is seed ${seed}. The same seed and choices always tell the same story.`,
  /** @param {string} name */
  saved: (name) => `Saved as “${name}”.`,
  /** @type {(title: string, detail: string) => string} */
  askDelete: (title, detail) => `Delete “${title}” (${detail}) for good?`,
  /** @param {string} title */
  deleted: (title) => `Deleted “${title}”.`,
  /** @type {(detail: string, savedAt: number) => string} */
  detail: (detail, savedAt) => {
    const when = new Date(savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return detail ? `${when}, ${detail}` : when;
  },
};

export const STORAGE = {
  /** What can be said of the saves, by how long the browser keeps them. */
  lasting: "Your place is kept after every choice, in this browser.",
  framed: "In another site's frame, some browsers erase saves when they close. Export a story to be sure of it.",
  denied:
    "This browser will not store saves here, so they last only while the page is open. Export a story to keep it.",
  full: "The browser's storage is full. Delete a save to make room, or export the story.",
  /** @param {string} cause */
  failed: (cause) => `The browser's storage has failed (${cause}).`,
  /** @param {string} reason */
  unsaved: (reason) => `Your place is not saved. ${reason}`,
};

export const SETTINGS = {
  heading: "The page",
  theme: { label: "Light", choices: { auto: "As the device", light: "Day", dark: "Night" } },
  type: { label: "Type", choices: { medium: "Medium", small: "Small", large: "Large" } },
};

/** What is skipped to find a name's initial. */
export const ARTICLE = /^(the|an?)\s+/i;

/** The names of moods and expressions that each drawn face stands for. The first that matches is taken. */
export const FEELINGS = {
  angry: /\b(angr|anger|furi|rage|outrage|irritat|indignant|threat|fight|demand|reproach|hostil|stern|scowl)/,
  afraid: /\b(fear|afraid|terrif|scared|nervous|worr|anxi|alarm|shock|panic|ouch)/,
  sad: /\b(sad|unhappy|grie[fv]|sorr|apolog|resign|pout|weep|cry|despair|miser|asham|disappoint|hurt)/,
  scornful: /\b(disgust|contempt|scorn|sneer|suspic|sarcas|haught|insolent|dissent|aloof|doubt|squint)/,
  tired: /\b(tired|sleep|bored|weary|exhaust|drows)/,
  surprised: /\b(surpris|astonish|amaz|curious|confus|idea|inquir|eyebrow)/,
  playful: /\b(arous|lov|kiss|flirt|wink|hither|mischiev|playful|conspir|sly)/,
  happy: /\b(happ|joy|glad|mirth|exult|friend|pleasant|thank|relie|hope|proud|smil|energ|assent|cheer|laugh)/,
};
