// What pointing at a word shows, for a keyboard or a finger: it stays until the cursor moves.

import { LSPPlugin } from "@codemirror/lsp-client";
import { StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip } from "@codemirror/view";

import { h } from "../../../web/src/player/dom.js";

/** @import { Command, Tooltip } from "@codemirror/view" */

/** @type {import("@codemirror/state").StateEffectType<Tooltip>} */
const show = StateEffect.define();

export const explanation = StateField.define({
  create: () => /** @type {Tooltip | null} */ (null),
  update: (shown, { effects, docChanged, selection }) =>
    effects.find((effect) => effect.is(show))?.value ?? (docChanged || selection ? null : shown),
  provide: (field) => showTooltip.from(field),
});

/** @type {Command} */
export function explain(view) {
  const [plugin, { doc, selection }] = [LSPPlugin.get(view), view.state];
  if (!plugin) return false;
  const pos = selection.main.head;
  const place = { textDocument: { uri: plugin.uri }, position: plugin.toPosition(pos) };
  /** @param {any} hover */
  function display(hover) {
    if (view.state.doc !== doc || view.state.selection.main.head !== pos) return;
    const text = hover?.contents.value ?? "There is nothing to explain here.";
    const create = () => ({ dom: h("div", { class: "cm-lsp-hover-tooltip cm-lsp-documentation" }, text) });
    view.dispatch({ effects: [show.of({ pos, above: true, create }), EditorView.announce.of(text)] });
  }
  plugin.client.request("textDocument/hover", place).then(display, (error) => plugin.reportError("No answer", error));
  return true;
}
