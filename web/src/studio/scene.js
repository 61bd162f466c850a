// Why a scene has or has not played.

import { h } from "../player/dom.js";
import { inputsOf } from "./deliberation.js";
import { counted, link, withCode } from "./parts.js";
import { quote } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { Obstacle, SceneAccount } from "../../types/studio.js" */

const MOST_PAGES = 12;

/** @param {Obstacle} obstacle */
function obstacleOf({ reason, minutes, from, to, line, inputs }) {
  const stretch =
    to - from + 1 === minutes ? `From minute ${from} to ${to}` : `In ${minutes} minutes between ${from} and ${to}`;
  const words = h("p", {}, withCode(`${from === to ? `In minute ${from}` : stretch}, ${reason}.`));
  return [words, line && quote(line), inputsOf(inputs)];
}

/**
 * @param {SceneAccount} account
 * @param {Store} store
 */
export function sceneOf({ line, pages, minute, ending, obstacles, minutes_omitted }, store) {
  const links = pages.slice(-MOST_PAGES).map((page) => [" ", link(`Page ${page}`, () => store.explain({ page }))]);
  const reach = ending === null ? `The story has come to minute ${minute}.` : `The story ended in minute ${minute}.`;
  return [
    quote(line),
    h("p", {}, reach, pages.length > 0 ? ` It played ${counted(pages.length, "time")}:` : " It has not played.", links),
    obstacles.length > 0 && h("section", {}, h("h4", {}, "What kept it from playing"), obstacles.map(obstacleOf)),
    minutes_omitted > 0 &&
      h("p", { class: "quiet" }, `Other reasons, for ${counted(minutes_omitted, "minute")}, are left out.`),
  ];
}
