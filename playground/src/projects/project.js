// The project that is open: its files, and the tellings that the studio keeps of it.

/** @typedef {string | Uint8Array<ArrayBuffer>} Content Text that can be edited, or any other bytes. */
/** @typedef {ReadonlyMap<string, {key: string, content: Content}>} Files By path. A key stands for one content. */
/** @typedef {{time: number, reason: string, files: Files}} Version */
/** @typedef {ReadonlyMap<string, {time: number, text: string}>} Tellings */

export function newKey() {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return [...words].map((word) => word.toString(16).padStart(8, "0")).join("");
}

/**
 * @param {Iterable<[string, Content]>} contents
 * @returns {Files}
 */
export function filesOf(contents) {
  return new Map([...contents].map(([path, content]) => [path, { key: newKey(), content }]));
}

/** Sends `files` when they change, and `change` when anything does that should be stored. */
export class Project extends EventTarget {
  /** Counts its saves. It is 0 until the first, so an example or a link that is only read leaves nothing behind. */
  revision = 0;
  /** @type {Version[]} Earlier states that have yet to be stored. */
  versions = [];
  /** @type {Tellings} */
  tellings = new Map();
  /** @type {string | undefined} The fragment that it came in. Playing a stranger's world does not make it hers. */
  link;

  /**
   * @param {string} name
   * @param {Files} files
   */
  constructor(name, files, id = newKey()) {
    super();
    this.id = id;
    this.name = name;
    this.files = files;
  }

  /**
   * @param {[string, Content | null][]} changes `null` removes a file.
   * @param {string} [reason] With one, the files as they were are kept as a version.
   */
  edit(changes, reason) {
    const files = new Map(this.files);
    for (const [path, content] of changes) {
      if (content === null) files.delete(path);
      else files.set(path, { key: newKey(), content });
    }
    this.replace(files, reason);
  }

  /**
   * @param {Files} files
   * @param {string} [reason] As for `edit`.
   */
  replace(files, reason) {
    if (reason) this.versions.push({ time: Date.now(), reason, files: this.files });
    this.files = files;
    this.dispatchEvent(new Event("files"));
    this.dispatchEvent(new Event("change"));
  }

  /** @param {string} name */
  rename(name) {
    this.name = name;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Tellings} tellings */
  setTellings(tellings) {
    this.tellings = tellings;
    this.dispatchEvent(new Event("change"));
  }
}
