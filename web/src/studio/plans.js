// Plans and tales, in words.

import { h } from "../player/dom.js";
import { decimal, link, withCode } from "./parts.js";

/** @import { Bench } from "./bench.js" */
/** @import { Outcome, Plan, Tale } from "./types.js" */

/**
 * Completes "it …".
 * @param {Outcome} outcome
 * @param {Bench} bench
 */
export function outcomeOf({ kind, minute, page, by, reason }, bench) {
  if (kind === "performed") return [link(`happened in minute ${minute}`, () => bench.explain({ page }))];
  if (kind === "prevented") return [`was prevented by ${by} in minute ${minute}`];
  return withCode(`was ${kind === "dropped" ? "dropped" : "still waiting"} in minute ${minute}: ${reason}`);
}

/**
 * @param {Plan} plan
 * @param {Bench} bench
 */
export function planOf({ actor, sentence, made, due, delays, outcome }, bench) {
  const waits = delays.map(({ from, to, reason }) =>
    withCode(` ${from === to ? `In minute ${from}` : `From minute ${from} to ${to}`} it waited: ${reason}.`),
  );
  const start = [`${actor} planned `, h("b", {}, sentence), ` in minute ${made}, due in minute ${due}.`];
  return h("p", { class: "plan" }, start, waits, " It ", outcomeOf(outcome, bench), ".");
}

/**
 * Whether a tale is true, and how it came to its holder.
 * @param {Tale} tale
 * @param {Bench} bench
 */
export function provenance({ page, inventor, tellers: [, ...sources] }, bench) {
  const truth = page === null ? `a lie that ${inventor} made up` : link("true", () => bench.explain({ page }));
  return [truth, sources.length > 0 && `, heard from ${sources.join(", who had it from ")}`];
}

/**
 * @param {Tale} tale
 * @param {Bench} bench
 */
export function taleOf(tale, bench) {
  const { sentence, belief, tellers } = tale;
  const credence =
    belief !== null && ` ${tellers[0]} ${belief < 0 ? "does not believe" : "believes"} it (${decimal(belief)}).`;
  return h("p", {}, "The tale ", h("q", {}, sentence), " is ", provenance(tale, bench), ".", credence);
}
