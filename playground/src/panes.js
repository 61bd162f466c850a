// Which of the guide, the editor and the studio are shown: as many of the last that she chose as there is room for.

import { button, h } from "../../web/src/player/dom.js";

/** @typedef {"Guide" | "Editor" | "Studio"} PaneName */

const ROOM_FOR_ANOTHER = [matchMedia("(width >= 50rem)"), matchMedia("(width >= 76rem)")];

/** @param {Record<PaneName, HTMLElement>} contents */
export function createPanes(contents) {
  const names = /** @type {PaneName[]} */ (Object.keys(contents));
  /** The latest first. */
  let chosen = names;
  const shown = () => chosen.slice(0, 1 + ROOM_FOR_ANOTHER.filter((query) => query.matches).length);
  const panes = names.map((name) => ({
    name,
    toggle: button(name, () => (shown().includes(name) ? hide(name) : show(name))),
    pane: h("section", { class: `pane ${name.toLowerCase()}`, "aria-label": name }, contents[name]),
  }));

  /** @param {PaneName[]} order */
  function arrange(order) {
    chosen = order;
    for (const { name, toggle, pane } of panes) {
      const isShown = shown().includes(name);
      if (!isShown && pane.contains(document.activeElement)) toggle.focus();
      [pane.hidden, toggle.ariaPressed] = [!isShown, String(isShown)];
    }
  }

  /** @param {PaneName[]} wanted The most important first. */
  function show(...wanted) {
    arrange([...new Set([...wanted, ...chosen])]);
  }

  /** @param {PaneName} name */
  function hide(name) {
    if (shown().length > 1) arrange(shown().filter((each) => each !== name));
  }

  for (const query of ROOM_FOR_ANOTHER) query.addEventListener("change", () => show());
  show();
  const toggles = panes.map(({ toggle }) => toggle);
  const sections = panes.map(({ pane }) => pane);
  return { toggles: h("nav", { "aria-label": "Panes" }, toggles), element: h("main", {}, sections), show, arrange };
}
