// The map of verbs: what can lead to what.

import { h, svg, withProperties } from "../player/dom.js";
import { get } from "./api.js";
import { counted, follow, labelled, link, offer, refill } from "./parts.js";
import { quote } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { Drawing, VerbLink, VerbMap, VerbNode, Verbs } from "../../types/studio.js" */

const LOOKS = {
  own: "verb",
  library: "library verb",
  fate: "Fate and the rules",
  scene: "scene or reply",
  initiative: "initiative",
  want: "want",
  thread: "thread",
  act: "act",
};

/** @param {VerbNode} node */
function lookOf({ kind, own }) {
  if (kind === "verb") return own ? "own" : "library";
  if (kind === "initiative" || kind === "want" || kind === "thread" || kind === "act") return kind;
  return kind === "scene" || kind === "reply" ? "scene" : "fate";
}

/**
 * @param {VerbMap} map
 * @param {Drawing} drawing
 * @param {(name: string) => void} pick
 */
function picture({ nodes, links, focus }, { width, height, shapes, strokes }, pick) {
  const paths = strokes.map(({ path, thickness, opacity, tooltip }, at) => {
    const classes = [!links[at]?.is_option && "scripted", links[at]?.times === 0 && "never"].filter(Boolean).join(" ");
    return svg(
      "path",
      { class: classes, d: path, "stroke-width": thickness, opacity, "marker-end": "url(#head)" },
      svg("title", {}, tooltip),
    );
  });
  /** @param {number} [lit] Pointing at a node brings out its links, which is what makes a crowded map readable. */
  const light = (lit) =>
    links.forEach(({ from, to }, at) => paths[at]?.classList.toggle("lit", from === lit || to === lit));
  const boxes = shapes.map(({ x, y, width, height, caption, figure, tooltip }, at) => {
    const node = /** @type {VerbNode} */ (nodes[at]);
    const classes = [
      "node",
      lookOf(node),
      node.can_end && "ends",
      node.times === 0 && "never",
      at === focus && "focus",
    ];
    const events = { onclick: () => pick(node.name), onpointerenter: () => light(at), onpointerleave: () => light() };
    return svg(
      "g",
      { class: classes.filter(Boolean).join(" "), transform: `translate(${x} ${y})`, ...events },
      svg("title", {}, tooltip),
      svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 7 }),
      svg("text", { y: 4.5 }, caption, figure && svg("tspan", { dx: 8 }, figure)),
    );
  });
  const head = svg(
    "marker",
    { id: "head", markerUnits: "userSpaceOnUse", markerWidth: 10, markerHeight: 10, refX: 8, refY: 5, orient: "auto" },
    svg("polygon", { points: "0,1 10,5 0,9" }),
  );
  const label = `A map of ${counted(nodes.length, "verb")}. Pick one under Verb for its links in words.`;
  const element = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    head,
    svg("g", { class: "links" }, paths),
    boxes,
  );
  return withProperties(element, { width: `${width}px` });
}

/**
 * The links of the verb in focus, in words.
 * @param {VerbMap} map
 * @param {(name: string) => void} pick
 * @param {Store} store
 */
function neighbours({ nodes, links, focus }, pick, store) {
  const node = nodes[focus ?? -1];
  /** @type {(title: string, near: "from" | "to", far: "from" | "to") => HTMLElement} */
  const side = (title, near, far) => {
    const item = (/** @type {VerbLink} */ each) => {
      const { name, label } = /** @type {VerbNode} */ (nodes[each[far]]);
      const taken = each.times === null ? "" : `, taken ${counted(each.times, "time")}`;
      return h(
        "li",
        {},
        link(label, () => pick(name)),
        h("span", { class: "quiet" }, ` ${each.ways.slice(0, 6).join(", ")}${taken}`),
      );
    };
    const items = links.filter((each) => each[near] === focus).map(item);
    return h(
      "div",
      {},
      h("h4", {}, title),
      items.length > 0 ? h("ul", { role: "list" }, items) : h("p", { class: "quiet" }, "No verb."),
    );
  };
  const sides = h("div", { class: "pair" }, side("Comes of", "to", "from"), side("Leads to", "from", "to"));
  return (
    node &&
    h(
      "section",
      { class: "neighbours", tabindex: 0, "aria-label": "Links" },
      h("h3", {}, node.label),
      quote(node.line),
      node.kind === "scene" && link("Why it has or has not played", () => store.explain({ scene: node.name })),
      sides,
    )
  );
}

/** @param {VerbMap} map */
function key({ nodes, links, runs }) {
  const looks = Object.entries(LOOKS).filter(([look]) => nodes.some((node) => lookOf(node) === look));
  if (nodes.some((node) => node.can_end)) looks.push(["ends", "can end the story"]);
  if (links.some((each) => !each.is_option)) looks.push(["scripted", "by a script or rule"]);
  const weighting =
    runs === null ? "Rehearse to see how often each is used" : `Counts are from ${counted(runs, "story")}`;
  return h(
    "ul",
    { class: "key", role: "list" },
    looks.map(([look, meaning]) => h("li", { class: look }, meaning)),
    h("li", {}, weighting),
  );
}

/** @param {Store} store */
export function createVerbs(store) {
  const focus = h("select");
  const [libraries, fit] = [h("input", { type: "checkbox" }), h("input", { type: "checkbox" })];
  const allLibraries = labelled("All library verbs", libraries);
  const body = h("div", { class: "atlas" });
  const pick = (/** @type {string} */ name) => ((focus.value = name), refresh());

  /** @param {Verbs} answer */
  function render({ names, has_only_libraries, picture: drawn }) {
    const [map, drawing] = drawn ?? [];
    allLibraries.hidden = has_only_libraries;
    // A reply's name is its scene's and then its label, so this puts it after its scene.
    const sorted = names.toSorted((a, b) => a.localeCompare(b));
    offer(focus, [["", "All verbs"], ...sorted.map((name) => [name, name.replace("/", ": ")])]);
    if (!map || !drawing || map.nodes.length === 0) {
      return refill(
        body,
        h(
          "p",
          { class: "nothing" },
          map ? "The world has no verbs yet." : "There is too much here for one picture. Pick a verb.",
        ),
      );
    }
    const scroller = h(
      "div",
      { class: "map", role: "region", "aria-label": "Map", tabindex: 0 },
      picture(map, drawing, pick),
    );
    refill(body, scroller, key(map), neighbours(map, pick, store));
    const start = map.focus === null ? drawing.shapes.reduce((a, b) => (b.x < a.x ? b : a)) : drawing.shapes[map.focus];
    const zoom = scroller.scrollWidth / drawing.width;
    if (start) scroller.scrollTo(start.x * zoom - scroller.clientWidth / 2, start.y * zoom - scroller.clientHeight / 2);
  }

  const query = () => ({ focus: focus.value, libraries: libraries.checked });
  const question = () => [store.draft.world?.draft, store.status.rehearsal.last, query()];
  const refresh = follow(body, question, () => get("verbs", query()), render);
  fit.addEventListener("input", () => body.classList.toggle("fit", fit.checked));
  const fields = [labelled("Verb", focus), allLibraries, labelled("Fit", fit)];
  const controls = h("div", { class: "controls", oninput: refresh }, fields);
  return {
    element: h("section", { class: "view verbs" }, h("h2", { class: "unseen" }, "Verbs"), controls, body),
    update: refresh,
  };
}
