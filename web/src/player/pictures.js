// A world's pictures, and what stands in where it has none. They are decoration: the words beside them say it all.
// An author's picture only ever goes into an `img`, where an SVG cannot run scripts or fetch anything.

import { h, withProperties } from "#web/player/dom.js";
import { face } from "#web/player/faces.js";
import { say } from "#web/player/wording.js";

/** @import { Figure } from "../../types/sitting.js" */

/** A picture of fewer pixels across than this would be a blur if it filled a plate. An SVG of no size counts as 150. */
const THUMBNAIL = 150;

/**
 * @param {string} className
 * @param {string} name Gives the stand-in a colour of its own.
 * @param {string | null | undefined} url
 * @param {() => Node} standIn
 */
function framed(className, name, url, standIn) {
  const hue = [...name].reduce((sum, letter) => (sum * 47 + (letter.codePointAt(0) ?? 0) * 29) % 360, 0);
  const frame = withProperties(h("span", { class: className, "aria-hidden": "true" }), { hue });
  const onerror = () => {
    frame.classList.add("stand-in");
    frame.replaceChildren(standIn());
  };
  const onload = (/** @type {{target: HTMLImageElement}} */ { target }) =>
    frame.classList.toggle("thumbnail", Math.max(target.naturalWidth, target.naturalHeight) < THUMBNAIL);
  if (url) frame.append(h("img", { src: url, alt: "", onload, onerror }));
  else onerror();
  return frame;
}

/** @param {string} name */
function withoutArticle(name) {
  const articles = say("page.articles").split(/\s*[,،、]\s*/);
  const starts = articles.map((article) => (article.endsWith("-") ? article.slice(0, -1) : `${article} `));
  return name.slice(starts.find((start) => name.toLowerCase().startsWith(start.toLowerCase()))?.length ?? 0);
}

/**
 * The picture of a place, a thing or a whole story.
 * @param {string} name
 * @param {string | null | undefined} url
 */
export function plate(name, url) {
  const initial = /[\p{L}\p{N}]\p{M}*/u.exec(withoutArticle(name))?.[0].toUpperCase();
  return framed("plate", name, url, () => h("span", { class: "initial", "data-letter": initial ?? "§" }));
}

/**
 * @param {Figure} actor
 * @param {string | null | undefined} url
 */
export function portrait(actor, url) {
  return framed("portrait", actor.id, url, () => face(actor.face));
}
