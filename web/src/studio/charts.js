// Small charts. Each stretches to its box, and has its words in HTML so that they keep their size.

import { h, svg, withProperties } from "../player/dom.js";
import { decimal } from "./parts.js";

/** @import { Series } from "../../types/studio.js" */

/**
 * A bar from the middle, for a bnumber that is also given as a figure.
 * @param {number} value
 */
export function balance(value) {
  return withProperties(h("span", { class: value < 0 ? "balance low" : "balance" }), { size: Math.abs(value) });
}

/**
 * A bar from the left, for a share that is also given as a figure.
 * @param {number} share
 */
export function bar(share) {
  return withProperties(h("span", { class: "bar" }), { size: share > 0 ? Math.max(share, 0.005) : 0 });
}

/**
 * @param {string} label
 * @param {(SVGElement | false)[]} content In a square of 100.
 */
function canvas(label, content) {
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label }, content);
}

/**
 * From a value to its height in the square.
 * @param {number} low
 * @param {number} high
 */
function scale(low, high) {
  return (/** @type {number} */ value) => (96 - (92 * (value - low)) / (high - low || 1)).toFixed(1);
}

/** @param {string[]} labels */
const axis = (labels) =>
  h(
    "div",
    { class: "axis", "aria-hidden": "true" },
    labels.map((label) => h("span", {}, label)),
  );

/**
 * A value through a story, in steps. `--at` on an ancestor, from 0 to 1, places the cursor.
 * @param {Series["steps"]} steps
 * @param {number} ticks
 * @param {boolean} bounded
 */
export function sparkline(steps, ticks, bounded) {
  const values = steps.map(([, value]) => value);
  const known = values.filter((value) => value !== null);
  const y = bounded ? scale(-1, 1) : scale(Math.min(0, ...known), Math.max(0, ...known));
  let [line, area] = ["", ""];
  steps.forEach(([first, value], at) => {
    if (value === null) return;
    const [from, to] = [first, steps[at + 1]?.[0] ?? ticks].map((tick) => ((100 * tick) / ticks).toFixed(2));
    line += `${values[at - 1] == null ? "M" : "L"}${from} ${y(value)}H${to}`;
    area += `M${from} ${y(0)}V${y(value)}H${to}V${y(0)}z`;
  });
  const course = [known[0], Math.min(...known), Math.max(...known), values.at(-1)].map((value) =>
    decimal(value ?? null),
  );
  const label = `Starts at ${course[0]}, ranges from ${course[1]} to ${course[2]}, and ends at ${course[3]}`;
  const paths = [
    svg("path", { class: "area", d: area }),
    svg("path", { class: "zero", d: `M0 ${y(0)}H100` }),
    svg("path", { class: "line", d: line }),
  ];
  return h("div", { class: "chart sparkline" }, canvas(label, paths));
}

/**
 * Curves over one stretch of evenly spaced points, with a cursor.
 * @param {(number | null)[][]} curves
 * @param {number} at From 0 to 1.
 * @param {string[]} labels For the horizontal axis.
 * @param {string} label
 */
export function plot(curves, at, labels, label) {
  const known = curves.flat().filter((value) => value !== null);
  const [low, high] = [Math.floor(4 * Math.min(0, ...known)) / 4, Math.ceil(4 * Math.max(0.1, ...known)) / 4];
  const y = scale(low, high);
  const lines = curves.map((values, series) => {
    const steps = values.map((value, point) =>
      value === null
        ? ""
        : `${values[point - 1] == null ? "M" : "L"}${(100 * point) / (values.length - 1)} ${y(value)}h0`,
    );
    return withProperties(svg("path", { class: "line", d: steps.join("") }), { series: `var(--series-${series})` });
  });
  const chart = h(
    "div",
    { class: "chart" },
    canvas(label, [svg("path", { class: "zero", d: `M0 ${y(0)}H100` }), ...lines.reverse()]),
  );
  return withProperties(h("div", { class: "plot" }, axis([decimal(high), decimal(low)]), chart, axis(labels)), { at });
}

/**
 * @param {Partial<Record<string, number>>} bins How many there are of each whole number.
 * @param {string} label
 */
export function histogram(bins, label) {
  const values = Object.keys(bins).map(Number);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  // Every column spans as many values as the next, or they would alternate in height.
  const span = Math.ceil((high - low + 1) / 32);
  const columns = Array(Math.max(12, Math.ceil((high - low + 1) / span))).fill(0);
  for (const [value, count = 0] of Object.entries(bins)) columns[Math.floor((Number(value) - low) / span)] += count;
  const [tallest, width] = [Math.max(...columns), 100 / columns.length];
  const bars = columns.map((count, at) => {
    const height = Math.max(1.5, (100 * count) / tallest);
    const title = svg("title", {}, `${low + at * span}${span > 1 ? ` to ${low + (at + 1) * span - 1}` : ""}: ${count}`);
    return count > 0 && svg("rect", { x: (at + 0.06) * width, y: 100 - height, width: 0.88 * width, height }, title);
  });
  const ends = [low, low + columns.length * span - 1].map(String);
  return h("div", {}, h("div", { class: "chart histogram" }, canvas(label, bars)), axis(ends));
}
