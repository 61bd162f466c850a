// The grammar, run by the same engine that VS Code uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";

import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

await oniguruma.loadWASM(readFileSync(createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm")));
const grammar = await new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async () => JSON.parse(read("../syntaxes/drama.tmLanguage.json")),
}).loadGrammar("source.drama");

/** Each line's tokens as [text, innermost scope], and how many constructs are left open at the end. */
function tokenize(source) {
  let state = textmate.INITIAL;
  const tokens = source.split("\n").flatMap((line) => {
    const result = grammar.tokenizeLine(line, state);
    state = result.ruleStack;
    return result.tokens.map((token) => [line.slice(token.startIndex, token.endIndex).trim(), token.scopes.at(-1)]);
  });
  return { tokens, open: state.depth - 1 };
}

/** Asserts which pieces of the source, in order, have a scope that starts with `scope`. */
function has(source, scope, ...pieces) {
  const found = tokenize(source).tokens.filter(([text, its]) => text && its.startsWith(scope));
  assert.deepEqual(
    found.map(([text]) => text),
    pieces,
  );
}

test("declarations, with names in any script", () => {
  const source = "prop trait Cheap_Dear hidden\nactor Ярослав { male false }\nverb hail { first fate role omen { } }";
  has(source, "storage", "prop trait", "hidden", "actor", "verb", "first fate role");
  has(source, "entity.name", "Ярослав", "hail", "omen");
  has(source, "constant.language", "false");
});

test("a keyword is one only in its place", () => {
  has("trait Guilt secret", "storage.modifier", "secret");
  has('option ask(choose a in asked ask "Whom?")', "keyword", "option", "choose", "in", "ask");
  has("verb say(text: text, to: actor) { text text; takes 2 }", "keyword", "text", "takes");
  has("move to to stage; set e.end = android + count", "keyword.control", "move", "to", "set");
  has("let n = count a in here.actors where not a.male", "keyword.control", "let", "count", "in", "where", "not");
  has("exit north Room2; Angry -0.5; x 1e-4", "constant.numeric", "0.5", "1e-4");
});

test("placeholders, forms and escapes in a text", () => {
  const source = String.raw`text "{subject} {beg/begs} \{ {a / b}{if me.male}\q{end} // said" // noted`;
  has(source, "variable.language", "subject", "me");
  has(source, "constant", "{beg/begs}", "\\{");
  has(source, "keyword", "text", "/", "if", "end");
  has(source, "invalid", "\\");
  has(source, "comment", "// noted");
  has('text "a {x otherwise "b"} c"', "string", "a", "b", "c");
});

test("only three quotes let a text go past its line", () => {
  has('text """\n  verb "no""""\ntakes 2', "keyword", "text", "takes");
  has('text """\n  verb "no""""', "string", 'verb "no"');
  has('text "never {closed\ntakes 2', "keyword", "text", "takes");
});

test("the bundled libraries leave nothing open or invalid", () => {
  const folder = "../../../libraries/";
  const names = readdirSync(new URL(folder, import.meta.url)).filter((name) => name.endsWith(".drama"));
  assert.ok(names.length > 5);
  for (const name of names) {
    const { tokens, open } = tokenize(read(folder + name));
    assert.deepEqual([open, tokens.filter(([, scope]) => scope.startsWith("invalid"))], [0, []], name);
  }
});
