// How the editor behaves: its keys and commands, and what it knows of the language without asking.

import { closeBrackets, closeBracketsKeymap, startCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, redo, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentService } from "@codemirror/language";
import { lintGutter, lintKeymap, openLintPanel } from "@codemirror/lint";
import {
  closeReferencePanel,
  findReferences,
  formatDocument,
  jumpToDefinition,
  renameSymbol,
} from "@codemirror/lsp-client";
import { highlightSelectionMatches, openSearchPanel, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { explain, explanation } from "./explanation.js";
import { colours } from "./marks.js";

/** @import { Command } from "@codemirror/view" */

/** @type {[label: string, run: Command, key: string][]} They are in a menu too, as a tablet has no such keys. */
export const COMMANDS = [
  ["Undo", undo, "Mod-z"],
  ["Redo", redo, "Mod-Shift-z"],
  ["Find and replace", openSearchPanel, "Mod-f"],
  ["List problems and fixes", openLintPanel, "Mod-Shift-m"],
  ["Suggest", startCompletion, "Ctrl-Space"],
  ["Explain this word", explain, "F1"],
  ["Go to definition", jumpToDefinition, "F12"],
  ["Find uses", findReferences, "Shift-F12"],
  ["Rename everywhere", renameSymbol, "F2"],
  ["Format", formatDocument, "Shift-Alt-f"],
];

/** Tab is not bound, so that it leaves the editor as it does any other control. */
export const basics = [
  lineNumbers(),
  lintGutter(),
  history(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  EditorView.lineWrapping,
  keymap.of([
    ...COMMANDS.map(([, run, key]) => ({ key, run, preventDefault: true })),
    { key: "Escape", run: closeReferencePanel },
    ...closeBracketsKeymap,
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
    ...lintKeymap,
  ]),
];

const LANGUAGE = [
  { commentTokens: { line: "//" }, closeBrackets: { brackets: ["(", "[", "{", '"'] }, indentOnInput: /^\s*\}$/ },
];

/** A line is indented like the last that has text, give or take a brace. */
const indentation = indentService.of((context, position) => {
  const { doc } = context.state;
  const line = doc.lineAt(position);
  // When Enter is pressed, the line is about to be broken at this position.
  let above = position === context.simulatedBreak ? doc.sliceString(line.from, position) : "";
  for (let number = line.number - 1; number > 0 && !above.trim(); number -= 1) above = doc.line(number).text;
  const steps = Number(/\{\s*$/.test(above)) - Number(/^\s*\}/.test(context.textAfterPos(position)));
  return Math.max(0, context.countColumn(above, Math.max(0, above.search(/\S/))) + steps * context.unit);
});

export const drama = [
  EditorState.languageData.of(() => LANGUAGE),
  indentation,
  indentOnInput(),
  closeBrackets(),
  bracketMatching(),
  colours,
  explanation,
];
