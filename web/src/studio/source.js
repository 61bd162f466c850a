// Links to the source, and the dialog that they open.

import { button, fill, h } from "../player/dom.js";
import { get } from "./api.js";
import { follow, link, refill, withCode } from "./parts.js";
import { showInEditor } from "./transport.js";

/** @import { Excerpt, Line, Problem } from "../../types/studio.js" */

/** @param {string} text */
function coloured(text) {
  const parts = text.split(/("(?:[^"\\]|\\.)*"|\/\/.*)/);
  return parts.map((part, at) => (at % 2 ? h("span", { class: part[0] === '"' ? "string" : "comment" }, part) : part));
}

/**
 * A line, with the characters at fault marked.
 * @param {string} text
 * @param {Problem[]} problems Those on this line, from left to right.
 */
export function markedLine(text, problems) {
  if (problems.length === 0) return coloured(text);
  const characters = [...text];
  let done = 0;
  const take = (/** @type {number} */ end) => characters.slice(done, (done = Math.max(done, end))).join("");
  const parts = problems.flatMap(({ column, length, severity }) => [
    take(column - 1),
    h("mark", { class: severity }, take(column - 1 + length) || " "),
  ]);
  return [...parts, take(characters.length)];
}

/** @param {Problem} problem */
export function problemNote({ severity, code, message, help }) {
  const advice = help && h("span", { class: "help" }, " ", withCode(help));
  return h("p", { class: `note ${severity}` }, h("b", {}, `${severity} ${code}`), " ", withCode(message), advice);
}

/**
 * @param {Line} place
 * @param {boolean} latest
 */
function openSource({ file, line, column = 1 }, latest) {
  const body = h("div", { class: "listing", role: "region", "aria-label": "Source", tabindex: 0, autofocus: true });
  const editor = h("a", { class: "button", hidden: true }, "Open in VS Code");
  const heading = h("h2", { id: "source-title" }, `${file}:${line}`);
  const close = button("Close", () => dialog.close());
  const dialog = h(
    "dialog",
    { "aria-labelledby": "source-title" },
    h("div", { class: "dialog-head" }, heading, editor, close),
    body,
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  let middle = line;

  /** @param {Excerpt} excerpt */
  function render({ first, count, lines, problems, path }) {
    const rows = lines.map((text, at) => {
      const own = problems.filter((problem) => problem.line === first + at);
      const code = h("div", {}, h("code", {}, markedLine(text, own)), own.map(problemNote));
      return h("li", { "aria-current": first + at === line && "true", "data-line": first + at }, code);
    });
    const last = first + lines.length - 1;
    /** @type {(label: string, to: number) => HTMLElement} */
    const turn = (label, to) => link(label, () => ((middle = to), refresh()));
    refill(
      body,
      first > 1 && turn("Earlier lines", first),
      h("ol", { start: first }, rows),
      last < count && turn("Later lines", last),
    );
    rows[middle - first]?.scrollIntoView({ block: "center" });
    const steps = path?.split(/[\\/]/).filter(Boolean).map(encodeURIComponent);
    Object.assign(editor, { hidden: !path, href: `vscode://file/${steps?.join("/")}:${line}:${column}` });
  }
  const refresh = follow(
    body,
    () => middle,
    () => get("source", { file, line: middle, latest }),
    render,
  );
  fill(body, h("p", { class: "nothing" }, "Reading …"));
  document.body.append(dialog);
  dialog.showModal();
  refresh();
}

/**
 * @param {Line} place
 * @param {{latest?: boolean}} options With `latest` it is a line of the last save, whether or not that compiled.
 */
export function sourceLink(place, { latest = false } = {}) {
  if (place.line === 0) return h("span", { class: "place" }, "built in");
  const label = `${place.file.split(/[\\/]/).at(-1)}:${place.line}`;
  return link(label, () => showInEditor(place) || openSource(place, latest), {
    class: "link place",
    title: place.file,
  });
}

/**
 * A line's text, and a link to it.
 * @param {Line} place
 */
export function quote(place) {
  return h(
    "div",
    { class: "quote" },
    sourceLink(place),
    place.text && h("code", {}, coloured(place.text.replace(/ \{$/, ""))),
  );
}
