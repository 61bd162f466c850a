// Why an event happened, or what went on in a minute.

import { button, h } from "../player/dom.js";
import { send } from "./api.js";
import { changesOf, deliberationOf, inputsOf, wasTaken } from "./deliberation.js";
import { counted, fold, follow, link, refill, withCode, worded } from "./parts.js";
import { planOf, taleOf } from "./plans.js";
import { sceneOf } from "./scene.js";
import { schemesOf } from "./schemes.js";
import { quote, sourceLink } from "./source.js";

/** @import { Content } from "../player/dom.js" */
/** @import { Store } from "./store.js" */
/** @import { Answer, Consequence, Deliberation, Explanation, Happening, Reply, Rewind } from "../../types/studio.js" */
/** @typedef {{rewind: (point: Rewind) => unknown, reveal: (page: number | undefined) => void, leave: () => void}} Host */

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
 * @param {Store} store
 */
function eventLinks(events, store) {
  const item = (/** @type {Happening} */ { page, minute, sentence, by_way_of }) =>
    h(
      "li",
      {},
      link(sentence, () => store.explain({ page })),
      h("span", { class: "quiet" }, ` ${store.timeOf(minute).toLowerCase()}`, by_way_of && withCode(`, ${by_way_of}`)),
    );
  return h("ol", { class: "chain", role: "list" }, events.map(item));
}

/**
 * @param {Explanation} explanation
 * @param {Store} store
 */
function causesOf({ causes, causes_omitted }, store) {
  const further = causes.slice(NEAREST_CAUSES);
  const omitted = causes_omitted > 0 && h("p", { class: "quiet" }, `${causes_omitted} before the last are left out.`);
  const rest = () => [eventLinks(further, store), omitted];
  return part(
    "What led to it, nearest first",
    eventLinks(causes.slice(0, NEAREST_CAUSES), store),
    further.length > 0 && fold(counted(further.length + causes_omitted, "earlier cause"), rest),
  );
}

/**
 * @param {NonNullable<Explanation["origin"]>} origin
 * @param {Store} store
 */
function originOf({ kind, account, line, inputs, beats, deliberation, plan }, store) {
  return part(
    "How it came about",
    (kind !== "decision" || !deliberation) && h("p", {}, withCode(account)),
    line && quote(line),
    inputsOf(inputs),
    beats.length > 0 && eventLinks(beats, store),
    deliberation ? deliberationOf(deliberation, store) : plan && planOf(plan, store),
  );
}

/** @param {Explanation} explanation */
function consequencesOf({ event, consequences }) {
  const item = (/** @type {Consequence} */ { title, page, line, changes }) => [
    h("p", {}, !event && page !== null && `Page ${page}: `, withCode(title), line && [" ", sourceLink(line)]),
    changesOf(changes),
  ];
  return part(event ? "What it changed" : "What changed", ...consequences.map(item));
}

/**
 * @param {Explanation} explanation
 * @param {Store} store
 */
function reactionsOf({ event, actor, absence, deliberations, deliberations_omitted }, store) {
  const item = (/** @type {Deliberation} */ each) => {
    const plans = each.plans.map((plan) => plan.sentence).join("; ");
    const result = each.idleness ? `made no plan: ${each.idleness}` : `planned ${plans}`;
    const summary = [h("b", {}, each.actor), " ", ...withCode(result)];
    return fold(summary, () => deliberationOf(each, store), { open: actor !== null && deliberations.length < 4 });
  };
  const isShown = (/** @type {Deliberation} */ each) => actor !== null || !!each.pursued || each.roles.some(wasTaken);
  const unmoved = deliberations.filter((each) => !isShown(each));
  const nobody = event ? "Nobody witnessed it, or heard of it soon after." : "Nobody had anything to decide.";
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
 * @param {Store} store
 * @param {Host} host
 */
function rewindButton({ minute }, reply, store, { rewind }) {
  const standIn = store.status.story?.stand_in;
  if (reply)
    return button("Rewind to the choice before", () => rewind({ reply: reply.number }), { title: reply.sentence });
  return (
    standIn &&
    minute <= (standIn.handover ?? minute) &&
    button(`Take over in minute ${minute}`, () => rewind({ minute }))
  );
}

/**
 * @param {Store} store
 * @param {Host} host
 */
export function createWhy(store, host) {
  const body = h("div", { class: "explanation" });
  const back = button("All events", host.leave, { class: "button back" });
  const element = h("section", { class: "why", "aria-label": "Why", tabindex: 0 }, back, body);
  element.addEventListener("keydown", ({ key }) => key === "Escape" && host.leave());
  /** @type {Store["topic"]} */
  let shown;

  /** The heading of the topic, and the page that was last brought into view for it. */
  let [title, revealed] = ["", -1];

  /** @param {Answer & {kind: "explained"}} answer */
  function explained({ explanation, spans, reply }) {
    const { event, minute, actor, origin, events, causes, tales, nones, waiting, consequences } = explanation;
    const { clock, schemes, circumstances } = explanation;
    const reactions = reactionsOf(explanation, store);
    return [
      h(
        "div",
        { class: "dateline" },
        event &&
          h(
            "p",
            { class: "quiet" },
            `Page ${event.page} · minute ${minute}${clock ? ` (${clock})` : ""} · ${event.stage}`,
          ),
        rewindButton(explanation, reply, store, host),
      ),
      spans.length > 0 && h("blockquote", { dir: "auto", lang: store.status.story?.language }, worded(spans)),
      tales.map((tale) => taleOf(tale, store)),
      circumstances.map((words) => h("p", {}, withCode(words))),
      actor !== null && reactions,
      nones.length > 0 && part("Lines that met none, and did nothing", nones.map(quote)),
      origin && originOf(origin, store),
      schemes.length > 0 && part(event ? "The scheme" : "Wants", schemesOf(schemes, store)),
      causes.length > 0 && causesOf(explanation, store),
      events.length > 0 && part("Events", eventLinks(events, store)),
      consequences.length > 0 && consequencesOf(explanation),
      actor === null && reactions,
      waiting.length > 0 &&
        part(
          actor === null ? "Plans that were overdue" : "Plans that were waiting",
          waiting.map((plan) => planOf(plan, store)),
        ),
    ];
  }

  /** @param {Answer & {kind: "gone"}} answer */
  function gone({ minute }) {
    return [
      h(
        "p",
        { class: "note warning" },
        "The story as it now goes does not have this. If it comes back, so will its explanation.",
      ),
      minute !== null &&
        h(
          "p",
          {},
          link(`See what happens in minute ${minute} now`, () => store.explain({ minute })),
        ),
    ];
  }

  /**
   * @param {Store["topic"]} topic
   * @param {Answer | undefined} answer
   */
  function render(topic, answer) {
    if (!topic || !answer) return refill(body, h("p", { class: "nothing" }, "Pick an event to see why it happened."));
    const explanation = answer.kind === "explained" ? answer.explanation : undefined;
    const isNew = shown !== topic;
    const unnamed = topic.scene
      ? `Scene ${topic.scene}`
      : topic.minute === undefined
        ? "An event"
        : `Minute ${topic.minute}`;
    title = explanation?.event?.sentence ?? (isNew ? unnamed : title);
    const heading = h("h3", { tabindex: -1, dir: "auto" }, title);
    const content =
      answer.kind === "explained"
        ? explained(answer)
        : answer.kind === "scene"
          ? sceneOf(answer.account, store)
          : gone(answer);
    refill(body, heading, content);
    shown = topic;
    if (isNew) {
      element.scrollTop = 0;
      heading.focus({ preventScroll: true });
    }
    const page = (explanation?.event ?? explanation?.events[0])?.page ?? -1;
    if (isNew || page !== revealed) host.reveal(page < 0 ? undefined : page);
    revealed = page;
  }

  let last = "";
  /** Playing on seldom changes an answer, and then must not disturb a slider or a fold that the author has open. */
  async function load() {
    const [topic, before] = [store.topic, last];
    last = "";
    /** @type {Answer | undefined} */
    const answer = topic && (await send("why", topic));
    // From now on the event is known by its landmark, since an edit may give its page to another.
    if (topic && answer?.kind === "explained" && answer.landmark) {
      [topic.landmark, topic.page] = [topic.landmark ?? answer.landmark, answer.explanation.event?.page];
    } else if (topic?.landmark) topic.page = undefined;
    last = JSON.stringify([store.topicNumber, store.draft.world?.draft, answer]);
    return { topic, answer, isNews: last !== before || topic !== shown };
  }
  const question = () => [store.topicNumber, !!store.topic && store.storyKey];
  const refresh = follow(body, question, load, ({ topic, answer, isNews }) => isNews && render(topic, answer));
  return { element, update: refresh };
}
