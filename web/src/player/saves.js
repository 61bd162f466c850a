// The page for saving, loading, beginning again, and the look of the book.

import { slotFor } from "#web/player/bookmark.js";
import { button, field, fill, h, longList } from "#web/player/dom.js";
import { download } from "#web/player/download.js";
import { isSeed, randomSeed } from "#web/player/seeds.js";
import { settingsFields } from "#web/player/settings.js";

/** @import { Game } from "./game.js" */
/** @import { Shelf, Slot } from "./shelf.js" */

/** Bytes in a file that is worth reading as a save. */
const LARGEST_SAVE = 32_000_000;

/**
 * Unlike `File.text`, this heeds a byte-order mark, which an editor may have given a save.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/**
 * @typedef {object} SavesHost
 * @property {string} title
 * @property {(save: string) => Promise<unknown>} load
 * @property {(seed: string) => Promise<unknown>} restart
 * @property {(text: string) => void} notify
 * @property {(failure: string, work: () => Promise<unknown>) => Promise<void>} attempt
 */

/**
 * @param {Game} game
 * @param {Shelf} shelf
 * @param {SavesHost} player
 */
export function createSaves(game, shelf, { title, load, restart, notify, attempt }) {
  const element = h("div", { class: "column saves" });
  const slots = h("div");
  const focusHeading = () => element.querySelector("h2")?.focus();

  /** @param {string} typed */
  const save = (typed) =>
    attempt("Not saved", async () => {
      const name = typed.trim() || `Minute ${game.view?.minute}, ${game.view?.stage?.name ?? "on the road"}`;
      await shelf.put(await slotFor(game, `${Date.now()} ${name}`, name));
      await listSlots();
      notify(`Saved as “${name}”.`);
    });

  /** @param {Slot} slot */
  function deleteButton(slot) {
    const remove = () =>
      attempt("Not deleted", async () => {
        await shelf.remove(slot.key);
        await listSlots();
        focusHeading();
        notify(`Deleted “${slot.name}”.`);
      });
    const ask = button("Delete", () => {
      const confirm = button("Delete for good", remove, { class: "button primary" });
      ask.replaceWith(confirm);
      confirm.focus();
    });
    return ask;
  }

  /** @param {Slot} slot */
  function slotEntry(slot) {
    const when = new Date(slot.savedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return [
      h("h3", { dir: "auto" }, slot.name),
      h("p", { class: "aside" }, when),
      slot.excerpt && h("p", { dir: "auto" }, slot.excerpt),
      h(
        "div",
        { class: "actions", role: "group", "aria-label": slot.name },
        button("Load", () => load(slot.save)),
        button("Export", () => download(`${title} ${slot.name}`, "save", slot.save)),
        deleteButton(slot),
      ),
    ];
  }

  async function listSlots() {
    const found = await shelf.slots();
    fill(slots, found.length > 0 && longList("notes", found, slotEntry));
  }

  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () =>
    attempt("Not imported", async () => {
      const file = picker.files?.[0];
      picker.value = "";
      if (file && file.size > LARGEST_SAVE) notify("Not imported: that file is too large to be a save.");
      else if (file) await load(await textOf(file));
    }),
  );
  const exportStory = () => attempt("Not exported", async () => download(title, "save", await game.save()));

  /** @param {string} typed */
  function beginAgain(typed) {
    const seed = typed.normalize("NFKC").trim() || randomSeed();
    return isSeed(seed) ? restart(seed) : notify("A telling's number is made of digits, such as 7.");
  }

  function render() {
    const keeping = shelf.lasts
      ? "Your place is kept after every choice, in this browser."
      : "This browser will not store saves here, so they last only while the page is open. Export the story to keep it.";
    fill(
      element,
      h("h2", { tabindex: -1 }, "Saves"),
      h("p", { class: shelf.lasts ? "aside" : "warning" }, keeping),
      field("Name this place in the story", "Save", save, { maxlength: 80 }),
      slots,
      h(
        "div",
        { class: "actions" },
        button("Export this story", exportStory),
        button("Import a save", () => picker.click()),
        picker,
      ),
      h("h2", {}, "Another telling"),
      h("p", { class: "aside" }, `This is no. ${game.seed}. The same number and choices always tell the same story.`),
      field("Number, or blank for any", "Begin again", beginAgain, { inputmode: "numeric" }),
      h("h2", {}, "The page"),
      settingsFields(),
    );
    attempt("Your saves cannot be read", listSlots);
  }
  return { element, render };
}
