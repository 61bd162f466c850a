// What the last save came to: its errors and warnings, and how far the choices could be replayed.

import { button, fill, h } from "../player/dom.js";
import { capitalised } from "../player/words.js";
import { counted, link, refill, withCode } from "./parts.js";
import { markedLine, problemNote, sourceLink } from "./source.js";

/** @import { Store } from "./store.js" */
/** @import { Problem } from "../../types/studio.js" */

const MISFITS = {
  not_offered: "is no longer on the menu",
  not_asked: "was never asked for",
  ended: "comes after the story has ended",
  failed: "comes after the story has run away",
};

/** @param {Problem} problem */
function problemItem(problem) {
  const { file, line, column, text } = problem;
  return h(
    "li",
    { class: problem.severity },
    problemNote(problem),
    h(
      "div",
      { class: "quote" },
      text === null ? h("code", {}, file) : sourceLink({ file, line, column }, { latest: true }),
      text !== null && h("code", {}, markedLine(text, [problem])),
    ),
  );
}

/**
 * The tone and the words of how things stand.
 * @param {Store} store
 * @param {string} replayed What became of the choices at the last save.
 * @returns {[string, string]}
 */
function verdictOf({ isConnected, draft, status: { story } }, replayed) {
  if (!isConnected) return ["error", "The studio has stopped. This page will find it when it is started again."];
  if (draft.errors > 0) {
    const meanwhile = draft.world ? " The story is still that of the last version that compiled." : "";
    return ["error", `The world has ${counted(draft.errors, "error")}.${meanwhile}`];
  }
  if (!story?.misfit) return ["fine", `The world compiles.${replayed}`];
  const { fitted, of, sentence, reason } = story.misfit;
  const stop = `Replayed ${fitted} of ${counted(of, "choice")}, and stopped: “${sentence}” ${MISFITS[reason]}.`;
  return ["warning", `${stop} The whole telling is kept.`];
}

/** @param {Store} store */
export function createProblems(store) {
  const verdict = h("p", { role: "status", dir: "auto" });
  const unstored = h("div", { class: "refusal", role: "alert" });
  const refusal = h("div", { class: "refusal", role: "alert" });
  const list = h("ul", { class: "faults", role: "list", id: "faults", "aria-label": "Errors and warnings" });
  const toggle = button("", () => unfold(list.hidden), { class: "link", "aria-controls": "faults" });
  const resume = link(
    "Back to your story",
    async () => (await store.command("resume", store.status.own_telling)) && store.show("Game"),
  );
  const element = h(
    "section",
    { "aria-label": "The last save" },
    h("div", { class: "verdict" }, verdict, resume, toggle),
    list,
    unstored,
    refusal,
  );
  let [draft, revision, errors, replayed, refused] = [0, 0, 0, "", ""];
  /** @type {string | null} */
  let storageFailure = null;

  /** @param {boolean} isOpen */
  function unfold(isOpen) {
    [list.hidden, toggle.ariaExpanded] = [!isOpen, String(isOpen)];
  }
  unfold(false);

  function listProblems() {
    const { problems, warnings, errors: count } = store.draft;
    const omitted = count + warnings - problems.length;
    const rest = omitted > 0 && h("li", {}, withCode(`\`dramaturg check\` lists ${omitted} more.`));
    refill(list, problems.map(problemItem), rest);
    const counts = [count > 0 && counted(count, "error"), warnings > 0 && counted(warnings, "warning")];
    [toggle.textContent, toggle.hidden] = [counts.filter(Boolean).join(", "), problems.length === 0];
    // Errors open the list, and mending the last of them closes it.
    if (count > 0 || errors > 0 || problems.length === 0) unfold(count > 0);
    errors = count;
  }

  return {
    element,
    update() {
      const { status } = store;
      const replies = status.story?.replies ?? 0;
      if (status.draft !== draft) listProblems();
      if (status.revision.number !== revision) {
        replayed = draft > 0 && status.draft !== draft && replies > 0 ? ` Replayed ${counted(replies, "choice")}.` : "";
      }
      [draft, revision] = [status.draft, status.revision.number];
      const [tone, words] = verdictOf(store, replayed);
      resume.hidden = status.own_telling === null;
      element.className = `problems ${tone}`;
      if (verdict.textContent !== words) verdict.textContent = words;
      if (storageFailure !== status.storage_failure) {
        storageFailure = status.storage_failure;
        const warning = `Your tellings will be lost when the studio stops: ${storageFailure}.`;
        fill(unstored, storageFailure && h("p", {}, withCode(warning)));
      }
      if (refused === store.refusal) return;
      refused = store.refusal;
      const dismiss = button("Dismiss", () => store.refuse(""));
      fill(refusal, refused && [h("p", {}, withCode(`${capitalised(refused)}.`)), dismiss]);
    },
  };
}
