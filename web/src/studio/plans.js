// Plans and tales, in words.

import { h } from "../player/dom.js";
import { decimal, link, withCode } from "./parts.js";

/** @import { Store } from "./store.js" */
/** @import { PlanOutcome, PlanHistory, Tale } from "../../types/studio.js" */

/**
 * Completes "it …".
 * @param {PlanOutcome} outcome
 * @param {Store} store
 */
export function outcomeOf(outcome, store) {
  const { kind, minute } = outcome;
  if (kind === "performed") return [link(`happened in minute ${minute}`, () => store.explain({ page: outcome.page }))];
  if (kind === "prevented") return [`was prevented by ${outcome.by} in minute ${minute}`];
  return withCode(`was ${kind === "dropped" ? "dropped" : "still waiting"} in minute ${minute}: ${outcome.reason}`);
}

/**
 * @param {PlanHistory} plan
 * @param {Store} store
 */
export function planOf({ actor, sentence, made, due, delays, outcome }, store) {
  const waits = delays.map(({ from, to, reason }) =>
    withCode(` ${from === to ? `In minute ${from}` : `From minute ${from} to ${to}`} it waited: ${reason}.`),
  );
  const start = [`${actor} planned `, h("b", {}, sentence), ` in minute ${made}, due in minute ${due}.`];
  return h("p", { class: "plan" }, start, waits, " It ", outcomeOf(outcome, store), ".");
}

/**
 * Whether a tale is true, and how it came to its holder.
 * @param {Tale} tale
 * @param {Store} store
 */
export function provenance({ page, inventor, tellers: [, ...sources] }, store) {
  const truth = page === null ? `a lie that ${inventor} made up` : link("true", () => store.explain({ page }));
  return [truth, sources.length > 0 && `, heard from ${sources.join(", who had it from ")}`];
}

/**
 * @param {Tale} tale
 * @param {Store} store
 */
export function taleOf(tale, store) {
  const { sentence, belief, tellers } = tale;
  const credence =
    belief !== null && ` ${tellers[0]} ${belief < 0 ? "does not believe" : "believes"} it (${decimal(belief)}).`;
  return h("p", {}, "The tale ", h("q", {}, sentence), " is ", provenance(tale, store), ".", credence);
}
