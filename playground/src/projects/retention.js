// Which of a project's versions are kept.

/** While she types, a version is kept this many milliseconds after the last. */
export const VERSION_INTERVAL = 5 * 60_000;
const RECENT_VERSIONS = 50;

/**
 * The recent ones and, of those before them, the last of each day.
 * @template {{time: number}} Version
 * @param {Version[]} versions Oldest first.
 */
export function thinned(versions) {
  const day = (/** @type {number} */ at) => new Date(versions[at]?.time ?? 0).toDateString();
  return versions.filter((_, at) => at >= versions.length - RECENT_VERSIONS || day(at) !== day(at + 1));
}
