// Why an event happened, or what went on in a minute.

import { button, h } from "../player/dom.js";
import { get } from "./api.js";
import { deliberationOf, inputsOf, wasTaken } from "./deliberation.js";
import { counted, fold, follow, link, refill, withCode } from "./parts.js";
import { planOf, taleOf } from "./plans.js";
import { quote } from "./source.js";

/** @import { Content } from "../player/dom.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Deliberation, Explanation, Happening, Reply } from "./types.js" */
/** @typedef {{rewind: (point: {reply: number} | {minute: number}) => unknown, reveal: (page: number) => void, leave: () => void}} Host */

/** Of a longer chain of causes, the rest are folded away. */
const NEAREST_CAUSES = 4;

/**
 * @param {string} title
 * @param {Content[]} content
 */
function part(title, ...content) {
  return h("section", {}, h("h4", {}, title), ...content);
}

/**
 * @param {Happening[]} events
 * @param {Bench} bench
 */
function eventLinks(events, bench) {
  const item = (/** @type {Happening} */ { page, minute, sentence, by_way_of }) =>
    h(
      "li",
      {},
      link(sentence, () => bench.explain({ page })),
      h("span", { class: "quiet" }, ` minute ${minute}`, by_way_of && withCode(`, ${by_way_of}`)),
    );
  return h("ol", { class: "chain", role: "list" }, events.map(item));
}

/**
 * @param {Explanation} explanation
 * @param {Bench} bench
 */
function causesOf({ causes, causes_omitted }, bench) {
  const further = causes.slice(NEAREST_CAUSES);
  const omitted = causes_omitted > 0 && h("p", { class: "quiet" }, `${causes_omitted} before the last are left out.`);
  const rest = () => [eventLinks(further, bench), omitted];
  return part(
    "What led to it, nearest first",
    eventLinks(causes.slice(0, NEAREST_CAUSES), bench),
    further.length > 0 && fold(counted(further.length + causes_omitted, "earlier cause"), rest),
  );
}

/**
 * @param {NonNullable<Explanation["origin"]>} origin
 * @param {Bench} bench
 */
function originOf({ kind, account, line, inputs, deliberation, plan }, bench) {
  return part(
    "How it came about",
    (kind !== "decision" || !deliberation) && h("p", {}, withCode(account)),
    line && quote(line),
    inputsOf(inputs),
    deliberation ? deliberationOf(deliberation, bench) : plan && planOf(plan, bench),
  );
}

/**
 * @param {Explanation} explanation
 * @param {Bench} bench
 */
function reactionsOf({ event, actor, absence, deliberations, deliberations_omitted }, bench) {
  const item = (/** @type {Deliberation} */ each) => {
    const plans = each.plans.map((plan) => plan.sentence).join("; ");
    const result = each.idleness ? `made no plan: ${each.idleness}` : `planned ${plans}`;
    const summary = [h("b", {}, each.actor), " ", ...withCode(result)];
    return fold(summary, () => deliberationOf(each, bench), { open: actor !== null && deliberations.length < 4 });
  };
  const isShown = (/** @type {Deliberation} */ each) => actor !== null || each.roles.some(wasTaken);
  const unmoved = deliberations.filter((each) => !isShown(each));
  const nobody = event ? "Nobody witnessed it or heard of it." : "Nobody had anything to decide.";
  return part(
    actor === null ? (event ? "Reactions" : "Decisions") : `${actor}’s part`,
    (absence || deliberations.length === 0) && h("p", {}, withCode(absence ?? nobody)),
    deliberations.filter(isShown).map(item),
    unmoved.length > 0 && fold(`${unmoved.length} took no role`, () => unmoved.map(item)),
    deliberations_omitted > 0 && h("p", { class: "quiet" }, `${deliberations_omitted} more are left out.`),
  );
}

/**
 * @param {Explanation} explanation
 * @param {Reply | null} reply
 * @param {Bench} bench
 * @param {Host} host
 */
function rewindButton({ minute }, reply, bench, { rewind }) {
  const standIn = bench.status.story?.stand_in;
  if (reply)
    return button("Rewind to the choice before", () => rewind({ reply: reply.number }), { title: reply.sentence });
  return (
    standIn &&
    minute <= (standIn.handover ?? minute) &&
    button(`Take over in minute ${minute}`, () => rewind({ minute }))
  );
}

/**
 * @param {Bench} bench
 * @param {Host} host
 */
export function createWhy(bench, host) {
  const body = h("div", { class: "explanation" });
  const back = button("All events", host.leave, { class: "button back" });
  const element = h("section", { class: "why", "aria-label": "Why", tabindex: 0 }, back, body);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && host.leave());
  /** @type {Bench["topic"]} */
  let shown;

  /** @param {{explanation: Explanation, reply: Reply | null} | undefined} answer */
  function render(answer) {
    if (!answer) return refill(body, h("p", { class: "nothing" }, "Pick an event to see why it happened."));
    const { explanation, reply } = answer;
    const { event, minute, actor, origin, events, causes, tales, nones, waiting } = explanation;
    const heading = h("h3", { tabindex: -1, dir: "auto" }, event?.sentence ?? `Minute ${minute}`);
    const reactions = reactionsOf(explanation, bench);
    refill(
      body,
      heading,
      h(
        "div",
        { class: "dateline" },
        event && h("p", { class: "quiet" }, `Page ${event.page} · minute ${minute} · ${event.stage}`),
        rewindButton(explanation, reply, bench, host),
      ),
      event?.text && h("blockquote", { dir: "auto" }, event.text),
      tales.map((tale) => taleOf(tale, bench)),
      actor !== null && reactions,
      nones.length > 0 && part("Lines that met none, and did nothing", nones.map(quote)),
      origin && originOf(origin, bench),
      causes.length > 0 && causesOf(explanation, bench),
      events.length > 0 && part("Events", eventLinks(events, bench)),
      actor === null && reactions,
      waiting.length > 0 &&
        part(
          actor === null ? "Plans that were overdue" : "Plans that were waiting",
          waiting.map((plan) => planOf(plan, bench)),
        ),
    );
    if (shown === bench.topic) return;
    shown = bench.topic;
    element.scrollTop = 0;
    heading.focus({ preventScroll: true });
    const page = (event ?? events[0])?.page;
    if (page !== undefined) host.reveal(page);
  }

  let last = "";
  /** Playing on seldom changes an answer, and then must not disturb a slider or a fold that the author has open. */
  async function load() {
    const [topic, before] = [bench.topic, last];
    last = "";
    const answer = topic && (await get("/why", topic));
    last = JSON.stringify([topic, bench.draft.world?.draft, answer]);
    return { answer, isNews: last !== before };
  }
  const question = () => [bench.topic, bench.topic && bench.storyKey];
  const refresh = follow(body, question, load, ({ answer, isNews }) => isNews && render(answer));
  return { element, update: refresh };
}
