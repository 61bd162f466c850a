// What the analysis shows in a file: its colours, and its errors with their fixes.

import { setDiagnostics } from "@codemirror/lint";
import { RangeSetBuilder, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

import { h } from "../../../web/src/player/dom.js";
import { withCode } from "../../../web/src/studio/parts.js";

/** @import { Text } from "@codemirror/state" */
/** @import { DecorationSet } from "@codemirror/view" */
/** @import * as lsp from "vscode-languageserver-protocol" */

/** @type {import("@codemirror/state").StateEffectType<DecorationSet>} */
const recolour = StateEffect.define();

/** Until the next analysis, the colours move with the text. */
export const colours = StateField.define({
  create: () => Decoration.none,
  update: (old, { effects, changes }) => effects.find((effect) => effect.is(recolour))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * @param {Text} doc
 * @param {lsp.Position} position
 */
export function offset(doc, { line, character }) {
  const { from, length } = doc.line(Math.min(line + 1, doc.lines));
  return from + Math.min(character, length);
}

/**
 * @param {EditorView} view
 * @param {number[]} data Five numbers for each token, as the protocol has them.
 * @param {string[]} types
 */
export function showColours(view, data, types) {
  const marks = types.map((type) => Decoration.mark({ class: `token-${type}` }));
  /** @type {RangeSetBuilder<Decoration>} */
  const builder = new RangeSetBuilder();
  const position = { line: 0, character: 0 };
  for (let at = 0; at < data.length; at += 5) {
    const [lines = 0, characters = 0, length = 0, type = 0] = data.slice(at, at + 4);
    position.line += lines;
    position.character = lines > 0 ? characters : position.character + characters;
    const [from, mark] = [offset(view.state.doc, position), marks[type]];
    if (mark) builder.add(from, from + length, mark);
  }
  view.dispatch({ effects: recolour.of(builder.finish()) });
}

/**
 * @param {EditorView} view
 * @param {lsp.Diagnostic[]} diagnostics
 * @param {lsp.CodeAction[]} fixes
 */
export function showProblems(view, diagnostics, fixes) {
  const { doc } = view.state;
  /** @param {lsp.Range} range */
  const span = ({ start, end }) => ({ from: offset(doc, start), to: offset(doc, end) });
  /** @param {lsp.CodeAction} fix */
  const action = ({ title, edit }) => ({
    name: title.replaceAll("`", ""),
    apply() {
      // After an edit its places no longer hold, and a fresh one is on its way.
      if (view.state.doc !== doc) return;
      const edits = Object.values(edit?.changes ?? {}).flat();
      view.dispatch({ changes: edits.map(({ range, newText }) => ({ ...span(range), insert: newText })) });
      view.focus();
    },
  });
  const fixFor = new Map(fixes.map((fix) => [JSON.stringify(fix.diagnostics?.[0]), fix]));
  const shown = diagnostics.map((diagnostic) => {
    const [fix, message] = [fixFor.get(JSON.stringify(diagnostic)), String(diagnostic.message)];
    return {
      ...span(diagnostic.range),
      severity: /** @type {"error" | "warning"} */ (diagnostic.severity === 1 ? "error" : "warning"),
      message,
      renderMessage: () => h("span", {}, withCode(message)),
      actions: fix ? [action(fix)] : [],
    };
  });
  view.dispatch(setDiagnostics(view.state, shown));
}
