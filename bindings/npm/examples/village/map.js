// The village's geometry, in pixels.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {id: string}} Place A stage, at the middle of its clearing. */

/** Pixels to one unit of a stage's `x` and `y`. */
const SCALE = 105;
const MARGIN = { x: 220, y: 200 };
/** The half axes of the clearing in which a stage's people stand. */
export const CLEARING = { x: 160, y: 88 };

/** @type {(story: import("dramaturg").Story) => Place[]} */
export const placesOf = (story) =>
  story.world.stages.map((id) => ({
    id,
    x: MARGIN.x + SCALE * Number(story.get(`${id}.x`)),
    y: MARGIN.y + SCALE * Number(story.get(`${id}.y`)),
  }));

/** @type {(places: Point[]) => Point} */
export const sizeOf = (places) => ({
  x: Math.max(...places.map((it) => it.x)) + MARGIN.x,
  y: Math.max(...places.map((it) => it.y)) + MARGIN.y,
});

/** @type {(one: Point, other: Point) => number} */
export const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {<T extends Point>(from: Point, points: T[]) => T[]} */
export const nearestFirst = (from, points) =>
  [...points].sort((one, other) => distance(from, one) - distance(from, other));

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** A repeatable source of numbers from 0 up to 1. @param {number} seed */
export function dice(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
