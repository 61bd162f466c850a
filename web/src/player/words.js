// Numbers from the story, as a reader would say them.

/** @import { Impression } from "./types.js" */

/** @param {string} text */
export function capitalised(text) {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** @param {string[]} items */
export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/**
 * In its two largest units: "1 hour and 5 minutes".
 * @param {number} minutes
 */
export function duration(minutes) {
  const counts = { day: Math.floor(minutes / 1440), hour: Math.floor(minutes / 60) % 24, minute: minutes % 60 };
  const parts = Object.entries(counts).filter(([, count]) => count > 0);
  const words = parts.slice(0, 2).map(([unit, count]) => `${count} ${unit}${count === 1 ? "" : "s"}`);
  return listed(words) || "less than a minute";
}

/** @param {number} minutes */
export function ago(minutes) {
  return minutes > 0 ? `${duration(minutes)} ago` : "just now";
}

/** @param {number} belief From -1 to 1. */
export function credence(belief) {
  if (belief > 0.6) return "You are sure of it";
  if (belief > 0.15) return "You believe it";
  if (belief >= -0.15) return "You do not know what to think";
  return belief >= -0.6 ? "You doubt it" : "You do not believe a word";
}

/**
 * Whether it is a plain number, such as "moths red: 3", and so on no scale.
 * @param {Impression} impression
 */
export function isCount({ words }) {
  return /: -?[\d.]+$/.test(words);
}

/**
 * What she makes of someone or something: what she is fairly sure of, the rest, and what she has counted.
 * @param {Impression[]} impressions
 */
export function opinions(impressions) {
  const qualities = impressions.filter((impression) => !isCount(impression));
  const words = (/** @type {Impression[]} */ some) => some.map((impression) => impression.words);
  return {
    sure: listed(words(qualities.filter(({ confidence }) => confidence >= 0))),
    unsure: listed(words(qualities.filter(({ confidence }) => confidence < 0))),
    counts: words(impressions.filter(isCount)).join("; "),
  };
}
