// A few strokes of the pen that stand in for a portrait, and show a mood or an expression.

import { svg } from "#web/player/dom.js";

/** @import { Face } from "../../types/sitting.js" */

/**
 * @typedef {object} Look
 * @property {string} brows
 * @property {string} mouth
 * @property {string} [eyes] Unless they are plain dots.
 */

/** @type {Look} */
const CALM = { brows: "M15 18.5q3-1.5 6 0M27 18.5q3-1.5 6 0", mouth: "M20 32.5q4 1.2 8 0" };

/** @type {Record<Face, Look>} */
const LOOKS = {
  angry: {
    brows: "M14.5 17l7 3M33.5 17l-7 3",
    mouth: "M19.5 34q4.5-3 9 0",
  },
  afraid: {
    brows: "M14.5 18.5q4 0 6.5-3M33.5 18.5q-4 0-6.5-3",
    mouth: "M19 33.5q1.7-2 3.3 0t3.4 0t3.3 0",
  },
  sad: {
    brows: "M14.5 20l6.5-2.5M33.5 20l-6.5-2.5",
    mouth: "M19.5 34.5q4.5-4 9 0",
  },
  scornful: {
    brows: "M15 19.5h6M27 17.5q3-2.5 6 0",
    mouth: "M19.5 33.5q5 .5 9-2.5",
  },
  tired: {
    brows: "M15 19l6-.5M33 19l-6-.5",
    eyes: "M15.5 23.5q2.5 2 5 0M27.5 23.5q2.5 2 5 0",
    mouth: "M21.5 33h5",
  },
  surprised: {
    brows: "M15 17q3-3 6-.5M33 17q-3-3-6-.5",
    mouth: "M24 30.5a2 2.5 0 1 0 .01 0",
  },
  playful: {
    brows: "M15 18q3-2 6-.5M27 19q3-1 6 .5",
    eyes: "M18 23v1M27.5 24q2.5-2 5 0",
    mouth: "M19 32q5.5 3.5 10-1",
  },
  happy: {
    brows: "M15 18q3-2.5 6-.5M33 18q-3-2.5-6-.5",
    mouth: "M17.5 30.5q6.5 7 13 0",
  },
};

/** @param {Face | null} shown */
export function face(shown) {
  const look = shown ? LOOKS[shown] : CALM;
  return svg(
    "svg",
    { class: "face", viewBox: "2 3 44 44" },
    svg("path", { d: `${look.brows}M24.5 24.5l-1.5 4h1.5${look.mouth}` }),
    svg("path", look.eyes ? { d: look.eyes } : { class: "eyes", d: "M18 23v1M30 23v1" }),
  );
}
