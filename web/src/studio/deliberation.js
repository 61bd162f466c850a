// One actor making up his mind: the roles that he tested, and how he weighed each option.

import { h, longList } from "../player/dom.js";
import { balance } from "./charts.js";
import { counted, decimal, fold, link, signed, withCode } from "./parts.js";
import { planOf, taleOf } from "./plans.js";
import { slidersFor } from "./sliders.js";
import { quote, sourceLink } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { Change, WordContest, Deliberation, Input, OptionTrial, RoleTrial, Term } from "../../types/studio.js" */

const BOUNDED_SUM = "These make a bounded sum, which stays between −1 and 1, so they do not simply add up.";

const OCCASIONS = {
  reaction: "reacted to",
  hearsay: "heard of",
  reply: "answered",
  initiative: "had no plans, and looked for something to do",
  open_turn: "had an open turn",
};

/** @param {RoleTrial} role */
export function wasTaken({ outcome }) {
  return outcome !== "passed_over" && outcome !== "not_reached";
}

/** @param {Input[]} inputs */
export function inputsOf(inputs) {
  const item = (/** @type {Input} */ { path, shown }) => h("li", {}, `${path} = `, h("b", {}, shown));
  return inputs.length > 0 && h("ul", { class: "inputs", role: "list" }, inputs.map(item));
}

/** @param {Change[]} changes */
export function changesOf(changes) {
  const item = (/** @type {Change} */ { path, before, after }) => [`${path} ${before} → `, h("b", {}, after)];
  return changes.length > 0 && longList("inputs changes", changes, item);
}

/** @param {Term} term */
export function termOf({ amount, because, act, line, inputs }) {
  const words = [act && `favour of act \`${act}\``, because && `because ${because}`].filter(Boolean).join(", ");
  const reason = words && amount !== null && h("p", { dir: "auto" }, withCode(words));
  const text = reason ? line.text?.split(' because "')[0] : line.text;
  const figure = h("span", { class: "figure" }, amount === null ? "n/a" : signed(amount));
  return h("div", { class: "term" }, figure, h("div", {}, reason, quote({ ...line, text }), inputsOf(inputs)));
}

/** @param {WordContest} contest */
function contestOf({ socket, candidates, candidates_omitted, unacceptable, unacceptable_omitted }) {
  const more = (/** @type {number} */ omitted) => (omitted > 0 ? [`${omitted} more`] : []);
  const scored = candidates.map(
    ({ word, score, failure }) => `${word} (${decimal(score, 3)}${failure ? `, but ${failure}` : ""})`,
  );
  const lost = [...scored.filter((_, at) => !candidates[at]?.chosen), ...more(candidates_omitted)];
  const refused = [...unacceptable, ...more(unacceptable_omitted)];
  return h(
    "p",
    { class: "contest" },
    [
      "For ",
      h("code", {}, socket),
      ": ",
      h("b", {}, scored[candidates.findIndex((each) => each.chosen)] ?? "no word"),
      ".",
    ],
    lost.length > 0 && withCode(` Lost: ${lost.join(", ")}.`),
    refused.length > 0 && ` Not acceptable: ${refused.join(", ")}.`,
  );
}

/** @param {OptionTrial} option */
function optionOf({ sentence, line, taken, inclination, terms, words, withdrawn }) {
  const standing = withdrawn ? "withdrawn" : taken ? "picked" : "offered";
  const summary = [
    h(
      "span",
      { class: "sentence", dir: "auto" },
      sentence,
      taken && inclination !== null && h("span", { class: "unseen" }, " (taken)"),
    ),
    inclination !== null && balance(inclination),
    h("span", { class: "figure" }, " ", inclination === null ? standing : signed(inclination)),
  ];
  const idle = terms.filter((term) => term.amount === null);
  const content = () => [
    withdrawn && [
      h("p", {}, withCode(`Withdrawn because ${withdrawn.reason}.`)),
      quote(withdrawn.line),
      inputsOf(withdrawn.inputs),
    ],
    terms.filter((term) => term.amount !== null).map(termOf),
    terms.length - idle.length > 1 && h("p", { class: "quiet" }, BOUNDED_SUM),
    idle.length > 0 &&
      fold(`${counted(idle.length, "line")} did not apply`, () => idle.map(termOf), { class: "quiet" }),
    words.map(contestOf),
    !withdrawn && (terms.length > 0 ? h("p", { class: "quiet" }, "The option is at ", sourceLink(line)) : quote(line)),
  ];
  return fold(summary, content, { class: taken ? "option taken" : "option", open: taken && inclination !== null });
}

/** @param {RoleTrial} role */
function roleOf(role) {
  const { name, kind, line, inputs, none, changes, options } = role;
  const title =
    kind === "replies"
      ? "the scene’s replies"
      : kind === "routine"
        ? "the way to a routine"
        : `${kind.replace("_", " ")} \`${name}\``;
  const rank = (/** @type {OptionTrial} */ each) => (each.taken ? 2 : (each.inclination ?? (each.withdrawn ? -3 : -2)));
  return h(
    "div",
    { class: "role" },
    h(
      "p",
      {},
      withCode(`${wasTaken(role) ? "Took" : role.outcome === "not_reached" ? "Never tested" : "Passed over"} ${title}`),
    ),
    quote(line),
    inputsOf(inputs),
    none && h("p", {}, withCode(`Its condition met \`none\`: ${none}`)),
    changesOf(changes),
    options.length > 0 && h("div", { class: "options" }, options.toSorted((a, b) => rank(b) - rank(a)).map(optionOf)),
  );
}

/**
 * @param {Deliberation} deliberation
 * @param {Store} store
 */
export function deliberationOf(deliberation, store) {
  const { actor, minute, occasion, method, page, prompt, tale, roles, nones, plans, pursued, idleness } = deliberation;
  const isPrompted = prompt !== null && occasion !== "initiative" && occasion !== "open_turn";
  const cause = isPrompted && [" ", page === null ? h("q", {}, prompt) : link(prompt, () => store.explain({ page }))];
  const others = roles.filter((role) => !wasTaken(role));
  const isAlone = others.length === roles.length;
  return h(
    "div",
    { class: "deliberation" },
    h("p", {}, `In minute ${minute}, ${actor} ${OCCASIONS[occasion]}`, cause, "."),
    tale && taleOf(tale, store),
    method === "menu" && h("p", { class: "quiet" }, "The player picked from a menu, so inclinations played no part."),
    roles.filter(wasTaken).map(roleOf),
    slidersFor(deliberation),
    others.length > 0 &&
      fold(`${counted(others.length, "role")} not taken`, () => others.map(roleOf), {
        open: isAlone,
      }),
    nones.map((line) => [h("p", {}, withCode("This line met `none`, and did nothing:")), quote(line)]),
    pursued && h("p", {}, withCode(`The scheme for want \`${pursued}\` was worth more than any initiative.`)),
    plans.map((plan) => planOf(plan, store)),
    idleness && h("p", {}, withCode(`${actor} made no plan: ${idleness}.`)),
  );
}
