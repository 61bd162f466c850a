// Requests to the studio's core.

import { call } from "./transport.js";

/** Milliseconds before a request that failed is tried again. */
export const RETRY = 1500;

/** The core has understood, and has said no. */
export class Refusal extends Error {}

/**
 * Gives the answer as JSON.
 * @param {string} request
 * @param {unknown} body
 */
export async function askForJson(request, body) {
  const reply = await call(request, JSON.stringify(body));
  if ("refusal" in reply) throw new Refusal(reply.refusal);
  return reply.answer;
}

/**
 * @param {string} request
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function send(request, body = null) {
  return JSON.parse(await askForJson(request, body));
}

/**
 * @param {string} request
 * @param {Record<string, string | number | boolean | null | undefined>} query What is empty is left out.
 */
export function get(request, query = {}) {
  return send(request, Object.fromEntries(Object.entries(query).filter(([, value]) => value != null && value !== "")));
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
