// Projects in the browser's IndexedDB. A save is one transaction, so a crash or a full disk leaves the last one whole.

import { openDB } from "idb";

import { Project } from "./project.js";
import { VERSION_INTERVAL, thinned } from "./retention.js";

/** @import { DBSchema, IDBPDatabase, IDBPTransaction } from "idb" */
/** @import { Content, Files, Tellings, Version } from "./project.js" */

/** @typedef {[path: string, key: string][]} Listing */
/** @typedef {{id: string, name: string, revision: number, time: number, files: Listing}} StoredProject */
/** @typedef {{time: number, reason: string, files: Listing}} StoredVersion */
/**
 * Each key but a project's starts with the project's id. Versions share the contents that they have in common.
 * @typedef {object} Stores
 * @property {{key: string, value: StoredProject}} projects
 * @property {{key: [string, number], value: StoredVersion}} versions
 * @property {{key: [string, string], value: Content}} contents
 * @property {{key: [string, string], value: {key: string, time: number, text: string}}} tellings
 */
/** @typedef {DBSchema & Stores} Schema */
/** @typedef {["projects", "versions", "contents", "tellings"]} StoreNames */

/** @type {StoreNames} */
const STORES = ["projects", "versions", "contents", "tellings"];

/** @type {Promise<IDBPDatabase<Schema>> | undefined} */
let connection;

function connect() {
  const forget = () => void (connection = undefined);
  connection ??= openDB("dramaturg-playground", 1, {
    upgrade: (database) => STORES.forEach((name) => database.createObjectStore(name)),
    blocking: () => connection?.then((database) => database.close()).then(forget),
    terminated: forget,
  });
  connection.catch(forget);
  return connection;
}

/**
 * Does all of the work or none.
 * @template Result
 * @template {"readonly" | "readwrite"} Mode
 * @param {Mode} mode
 * @param {(transaction: IDBPTransaction<Schema, StoreNames, Mode>) => Promise<Result>} work
 */
async function transact(mode, work) {
  const transaction = (await connect()).transaction(STORES, mode, { durability: "strict" });
  const working = work(transaction).catch((error) => {
    if (!transaction.error) transaction.abort();
    throw error;
  });
  return (await Promise.all([working, transaction.done]))[0];
}

/** @param {string} id */
const within = (id) => IDBKeyRange.bound([id], [id, []]);

/** @type {(files: Files) => Listing} */
const listing = (files) => [...files].map(([path, { key }]) => [path, key]);

/**
 * @param {IDBPTransaction<Schema, StoreNames, "readonly">} transaction
 * @param {string} id
 * @param {Listing} listed
 * @returns {Promise<Files>}
 */
async function readFiles(transaction, id, listed) {
  const read = listed.map(async ([path, key]) => {
    const content = await transaction.objectStore("contents").get([id, key]);
    if (content === undefined) throw new Error(`the browser no longer has \`${path}\``);
    return /** @type {const} */ ([path, { key, content }]);
  });
  return new Map(await Promise.all(read));
}

/** The latest first. */
export async function listProjects() {
  const projects = await transact("readonly", (transaction) => transaction.objectStore("projects").getAll());
  return projects.sort((one, other) => other.time - one.time);
}

/** @param {string} id */
export function loadProject(id) {
  return transact("readonly", async (transaction) => {
    const stored = await transaction.objectStore("projects").get(id);
    if (!stored) return undefined;
    const project = new Project(stored.name, await readFiles(transaction, id, stored.files), id);
    const tellings = await transaction.objectStore("tellings").getAll(within(id));
    project.revision = stored.revision;
    project.tellings = new Map(tellings.map(({ key, ...telling }) => [key, telling]));
    return project;
  });
}

/**
 * Stores the next revision. It gives false, and changes nothing, if another tab has stored one meanwhile.
 * @param {{id: string, name: string, revision: number, files: Files, versions: Version[]}} project
 */
export function saveProject({ id, name, revision, files, versions }) {
  return transact("readwrite", async (transaction) => {
    const [projects, history] = [transaction.objectStore("projects"), transaction.objectStore("versions")];
    const contents = transaction.objectStore("contents");
    const [stored, earlier, held] = await Promise.all([
      projects.get(id),
      history.getAll(within(id)),
      contents.getAllKeys(within(id)),
    ]);
    if (stored && stored.revision !== revision) return false;

    const time = Date.now();
    let latest = earlier.at(-1)?.time ?? 0;
    const added = versions.map((version) => ({ ...version, files: listing(version.files) }));
    if (stored && added.length === 0 && time - latest > VERSION_INTERVAL) {
      added.push({ time: stored.time, reason: "", files: stored.files });
    }
    // A time is also a key, and clocks can stand still or go back.
    for (const version of added) latest = version.time = Math.max(version.time, latest + 1);
    const kept = new Set(thinned([...earlier, ...added]));

    const record = { id, name, revision: revision + 1, time, files: listing(files) };
    const needed = new Set([record, ...kept].flatMap((each) => each.files.map(([, key]) => key)));
    const missing = new Map(
      [{ files }, ...versions].flatMap((each) => [...each.files.values()].map((f) => [f.key, f])),
    );
    for (const [, key] of held) missing.delete(key);
    await Promise.all([
      ...held.filter(([, key]) => !needed.has(key)).map((key) => contents.delete(key)),
      ...earlier.filter((version) => !kept.has(version)).map((version) => history.delete([id, version.time])),
      ...[...missing.values()].map(({ key, content }) => contents.put(content, [id, key])),
      ...added.filter((version) => kept.has(version)).map((version) => history.put(version, [id, version.time])),
    ]);
    await projects.put(record, id);
    return true;
  });
}

/**
 * Stores only the difference, so that another tab's tellings stay.
 * @param {string} id
 * @param {Tellings} before
 * @param {Tellings} after
 */
export function saveTellings(id, before, after) {
  return transact("readwrite", (transaction) => {
    const store = transaction.objectStore("tellings");
    return Promise.all([
      ...[...after].filter(([key]) => !before.has(key)).map(([key, each]) => store.put({ key, ...each }, [id, key])),
      ...[...before.keys()].filter((key) => !after.has(key)).map((key) => store.delete([id, key])),
    ]);
  });
}

/** @param {string} id */
export function deleteProject(id) {
  return transact("readwrite", (transaction) =>
    Promise.all(STORES.map((name) => transaction.objectStore(name).delete(name === "projects" ? id : within(id)))),
  );
}

/**
 * The latest first.
 * @param {string} id
 */
export async function listVersions(id) {
  return (
    await transact("readonly", (transaction) => transaction.objectStore("versions").getAll(within(id)))
  ).reverse();
}

/**
 * @param {string} id
 * @param {StoredVersion} version
 */
export function loadVersion(id, version) {
  return transact("readonly", (transaction) => readFiles(transaction, id, version.files));
}
