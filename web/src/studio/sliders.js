// Sliders for a deliberation's inputs. The engine weighs the options again at each setting; the story is not changed.

import { button, fill, h, withProperties } from "../player/dom.js";
import { send } from "./api.js";
import { balance, plot } from "./charts.js";
import { decimal, fold, follow, signed } from "./parts.js";

/** @import { Deliberation, OptionTrial, Supposed } from "../../types/studio.js" */
/** @typedef {{path: string, value: number, min: number, max: number, step: number}} Dial */

/** Points along a curve. */
const POINTS = 21;
/** As many as there are colours for. The options that were most favoured get them. */
const MOST_CURVES = 6;

const optionsOf = (/** @type {Deliberation} */ { roles }) => roles.flatMap((role) => role.options);

/**
 * The numbers that the options read, each once. Those that are likeliest to move an inclination come first.
 * @param {OptionTrial[]} options
 */
function dialsOf(options) {
  /** @type {Map<string, Dial>} */
  const dials = new Map();
  const terms = options.flatMap((each) => each.terms);
  const telling = terms.flatMap(({ amount, inputs }) =>
    amount === null ? [] : inputs.filter((input) => input.bounded),
  );
  const inputs = [
    ...telling,
    ...[...terms, ...options.map((each) => each.withdrawn)].flatMap((part) => part?.inputs ?? []),
  ];
  for (const { path, value, bounded } of inputs) {
    if (value === null || dials.has(path)) continue;
    const reach = Math.max(10, Math.ceil(Math.abs(value) / 10) * 10);
    const [min, max] = bounded ? [-1, 1] : [Math.round(value) - reach, Math.round(value) + reach];
    dials.set(path, { path, value, min, max, step: bounded || !Number.isInteger(value) ? 0.01 : 1 });
  }
  return [...dials.values()];
}

/**
 * @param {Deliberation} actual
 * @param {OptionTrial[]} ranked
 * @param {[Dial, ...Dial[]]} dials
 */
function whatIf({ id, actor }, ranked, dials) {
  /** @type {Record<string, number>} */
  let values = {};
  let [swept] = dials;
  const [result, verdict] = [h("div", { class: "supposed" }), h("p", { role: "status", dir: "auto" })];

  /** @param {Supposed & {dial: Dial, points: number[]}} answer */
  function render({ deliberation, sweep, dial, points }) {
    const now = new Map(optionsOf(deliberation).map((each) => [each.option, each]));
    const shown = ranked.filter(({ option }, at) => at < MOST_CURVES || now.get(option)?.taken);
    const curves = shown.map(({ option }) => sweep.map((point) => point[option] ?? null));
    const rows = shown.map(({ option, sentence }, at) => {
      const { inclination = null, taken = false, sentence: reworded = sentence } = now.get(option) ?? {};
      const figure = h("span", { class: "figure" }, " ", inclination === null ? "withdrawn" : signed(inclination));
      const content = [
        h("span", { class: "sentence" }, reworded),
        inclination !== null && balance(inclination),
        figure,
      ];
      return withProperties(h("li", { class: taken && "taken" }, content), { series: `var(--series-${at})` });
    });
    const at = ((values[dial.path] ?? dial.value) - dial.min) / (dial.max - dial.min);
    const ends = [decimal(points[0] ?? 0), dial.path, decimal(points.at(-1) ?? 0)];
    fill(
      result,
      plot(curves, at, ends, `Each option’s inclination as ${dial.path} goes from ${dial.min} to ${dial.max}`),
      h("ul", { role: "list" }, rows),
    );
    const winner = [...now.values()].find((each) => each.taken);
    const words = winner ? `${actor} would choose ${winner.sentence}.` : `${actor} would make no plan.`;
    if (verdict.textContent !== words) verdict.textContent = words;
  }

  async function load() {
    const dial = swept;
    const points = Array.from({ length: POINTS }, (_, at) => dial.min + ((dial.max - dial.min) * at) / (POINTS - 1));
    return {
      ...(await send("suppose", { deliberation: id, values, sweep: [dial.path, points] })),
      dial,
      points,
    };
  }
  const refresh = follow(result, () => [values, swept], load, render);

  const sliders = dials.map((dial) => {
    const { path, min, max, step } = dial;
    const [input, figure] = [
      h("input", { type: "range", min, max, step, "aria-label": path }),
      h("span", { class: "figure", "aria-hidden": "true" }),
    ];
    const show = () => {
      const value = values[path] ?? dial.value;
      [input.valueAsNumber, figure.textContent] = [value, decimal(value)];
      row.classList.toggle("moved", path in values);
      row.classList.toggle("swept", dial === swept);
    };
    input.addEventListener("focus", () => ((swept = dial), update()));
    input.addEventListener("input", () => (([swept, values[path]] = [dial, input.valueAsNumber]), update()));
    const breakable = path.split(/(?=[.(])/).flatMap((part) => [h("wbr"), part]);
    const row = h("label", { class: "slider" }, h("code", { "aria-hidden": "true" }, breakable), input, figure);
    return { row, show };
  });
  function update() {
    for (const slider of sliders) slider.show();
    refresh();
  }
  update();
  const reset = button("Reset", () => ((values = {}), update()));
  return [
    result,
    h("div", { class: "dateline" }, verdict, reset),
    h(
      "div",
      { class: "dials" },
      sliders.map(({ row }) => row),
    ),
  ];
}

/**
 * Nothing if the options were not weighed, or read no number.
 * @param {Deliberation} deliberation
 */
export function slidersFor(deliberation) {
  const ranked = optionsOf(deliberation).toSorted((a, b) => (b.inclination ?? -2) - (a.inclination ?? -2));
  const [first, ...rest] = deliberation.method === "menu" ? [] : dialsOf(ranked);
  return first && fold("What if …", () => whatIf(deliberation, ranked, [first, ...rest]), { class: "sliders" });
}
