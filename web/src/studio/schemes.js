// An actor's wants, and the schemes that she finds for them.

import { h } from "../player/dom.js";
import { termOf } from "./deliberation.js";
import { counted, decimal, fold, link, signed, withCode } from "./parts.js";
import { sourceLink } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { SchemeStep, Scheming, Thought } from "../../types/studio.js" */

/** More entries, beliefs or attempts than this are folded away. */
const FEW = 4;

/** @param {Scheming[]} entries */
function byPursuit(entries) {
  const keyOf = (/** @type {Scheming} */ { actor, want }) => `${actor}\n${want}`;
  return [...new Set(entries.map(keyOf))].map((key) => entries.filter((entry) => keyOf(entry) === key));
}

/** @param {SchemeStep} step */
function stepOf({ stage, deed, scruple, waits, replies, begun }) {
  const notes = [
    deed !== null && `at ${stage}`,
    waits && "after a wait",
    scruple < 0 && `against a scruple of ${decimal(scruple)}`,
    replies.length > 0 && `expecting ${replies.join(", then ")}`,
  ];
  return h(
    "li",
    { class: begun ? "begun" : undefined },
    h("b", { dir: "auto" }, deed ?? `Go to ${stage}`),
    begun && h("span", { class: "unseen" }, " (begun)"),
    h("span", { class: "quiet", dir: "auto" }, ` ${notes.filter(Boolean).join(", ")}`),
  );
}

/**
 * @param {string} actor
 * @param {Thought} thought
 */
function thoughtOf(actor, { steps, false_beliefs, tried, too_costly }) {
  const attempts = tried.map(({ deeds, replies }) =>
    [deeds.join(", then ") || "Going elsewhere", replies.join(", then ")].filter(Boolean).join(", expecting "),
  );
  const list = (/** @type {string[]} */ items) => items.map((item) => h("p", { dir: "auto" }, item));
  const beliefs = () =>
    false_beliefs.map((belief) => h("p", { class: "mistake" }, withCode(`${actor} wrongly believed ${belief}.`)));
  const costs = too_costly.map(([deed, inclination]) => `${deed} (${signed(inclination)})`);
  return h(
    "div",
    { class: "thought" },
    steps.length > 0 && h("ol", { class: "steps" }, steps.map(stepOf)),
    false_beliefs.length > FEW ? fold(counted(false_beliefs.length, "false belief"), beliefs) : beliefs(),
    tried.length > 0 &&
      fold(`${counted(tried.length, "thing")} tried in vain`, () => list(attempts), { open: tried.length <= FEW }),
    costs.length > 0 && fold(`${counted(costs.length, "deed")} not worth the scruple`, () => list(costs)),
  );
}

/**
 * @param {Scheming} entry
 * @param {Store} store
 */
function accountOf({ minute, kind, account }, store) {
  const time = link(store.timeOf(minute), () => store.explain({ minute }));
  return h("p", { class: kind === "step_fails" ? "mistake" : undefined }, time, " ", withCode(`${account}.`));
}

/** @param {Scheming[]} entries Those of one pursuit. */
function headingOf(entries) {
  const [last, thought] = [entries.at(-1), entries.findLast((entry) => entry.thought)?.thought];
  return (
    last && [
      h(
        "p",
        {},
        h("b", { dir: "auto" }, withCode(`${last.actor}’s want \`${last.want}\``), last.report && `: ${last.report}`),
        " ",
        sourceLink(last.line),
      ),
      thought && fold(`It matters ${signed(thought.inclination)}`, () => thought.terms.map(termOf)),
    ]
  );
}

/**
 * For an explanation: every entry, with its thought.
 * @param {Scheming[]} entries
 * @param {Store} store
 */
export function schemesOf(entries, store) {
  const told = (/** @type {Scheming} */ entry) => [
    accountOf(entry, store),
    entry.thought && thoughtOf(entry.actor, entry.thought),
  ];
  return byPursuit(entries).map((pursuit) => h("div", { class: "pursuit" }, headingOf(pursuit), pursuit.map(told)));
}

/**
 * For one actor: the scheme that she has for each want after these entries, and how she came to it.
 * @param {Scheming[]} entries
 * @param {Store} store
 */
export function wantsOf(entries, store) {
  const pursuitOf = (/** @type {Scheming[]} */ all) => {
    const at = all.findLastIndex(({ kind }) => !["step", "sets_out"].includes(kind));
    const [latest, since] = [all[at], all.slice(at + 1)];
    let taken = since.filter(({ kind }) => kind === "step").length;
    const steps = latest?.thought?.steps.map((step) => ({ ...step, begun: step.deed !== null && taken-- > 0 })) ?? [];
    const isOver = latest?.kind === "met" || latest?.kind === "lapses";
    const history = (/** @type {Scheming[]} */ some) => some.map((entry) => accountOf(entry, store));
    const earlier = all.slice(0, -FEW);
    return h(
      "div",
      { class: isOver ? "pursuit over" : "pursuit" },
      headingOf(all),
      latest?.thought && thoughtOf(latest.actor, { ...latest.thought, steps }),
      earlier.length > 0 && fold(counted(earlier.length, "earlier entry"), () => history(earlier)),
      history(all.slice(-FEW)),
    );
  };
  return byPursuit(entries).map(pursuitOf);
}
