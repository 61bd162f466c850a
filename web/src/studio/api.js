// Requests to the studio's server.

/** Milliseconds before a request that failed is tried again. */
export const RETRY = 1500;

/** The server has understood, and has said no. */
export class Refusal extends Error {}

/**
 * @param {string} url
 * @param {RequestInit} [init]
 * @returns {Promise<any>}
 */
async function request(url, init) {
  const response = await fetch(url, init).catch(() => {
    throw new Error("the studio has stopped");
  });
  if (!response.ok) throw new (response.status < 500 ? Refusal : Error)(await response.text());
  return response.json();
}

/**
 * @param {string} path
 * @param {Record<string, string | number | boolean | null | undefined>} query What is empty is left out.
 */
export function get(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
  return request(`${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`);
}

/**
 * @param {string} path
 * @param {unknown} [body]
 */
export function send(path, body = null, method = "POST") {
  return request(path, { method, headers: { "content-type": "application/json" }, body: JSON.stringify(body) });
}

/**
 * Makes work run once at a time. Calls that come meanwhile are answered together, by one more run.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let running = Promise.resolve();
  /** @type {Promise<void> | undefined} */
  let next;
  return () => {
    const run = () => {
      next = undefined;
      return work();
    };
    next ??= running = running.then(run, run);
    return next;
  };
}
