// The page for saving, loading, beginning again, and the look of the book.

import { block, button, field, fill, h, longList } from "#web/player/dom.js";
import { download } from "#web/player/download.js";
import { hold, release } from "#web/player/presses.js";
import { isSeed, randomSeed } from "#web/player/seeds.js";
import { settingsFields } from "#web/player/settings.js";
import { locale, say, withPlainDigits } from "#web/player/wording.js";

/** @import { ListedSave } from "../../types/sitting.js" */
/** @import { Game } from "./game.js" */
/** @import { Keeper } from "./keeper.js" */

/** Chromium's longest string is shorter than this, so Export never writes as much. */
const LARGEST_MEGABYTES = 540;

/**
 * Unlike `File.text`, this heeds a byte-order mark, which an editor may have given a save.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_MEGABYTES * 1e6) throw new Error(say("page.too_large", { megabytes: LARGEST_MEGABYTES }));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Error(reader.error?.message));
    reader.readAsText(file);
  });
}

/**
 * When it was saved, and how far it has come.
 * @param {ListedSave} saved
 */
function detailOf({ detail, saved_at }) {
  const when = new Date(saved_at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  return detail ? say("join.remarks", { first: when, second: detail }) : when;
}

/**
 * @typedef {object} SavesHost
 * @property {string} title
 * @property {(text: string) => void} notify
 * @property {(error: unknown) => void} report
 * @property {(question: string) => Promise<boolean>} ask
 * @property {() => HTMLElement | null} languageField
 */

/**
 * @param {Game} game
 * @param {Keeper} keeper
 * @param {SavesHost} player
 */
export function createSaves(game, keeper, { title, notify, report, ask, languageField }) {
  const element = h("div", { class: "column saves" });
  const heading = h("h2", { tabindex: -1 }, say("page.saves"));
  const list = h("div");

  /**
   * Does one thing at a time, and then lists the saves as they are.
   * @param {() => unknown} work
   */
  async function attempt(work) {
    hold(element);
    element.ariaBusy = "true";
    await (async () => work())().catch(report);
    if (element.isConnected) await listSaves().catch(report);
    element.ariaBusy = null;
    release(element);
  }

  /** @param {string} key */
  async function read(key) {
    const saved = await keeper.shelf.read(key);
    if (!saved) throw new Error(say("page.save_gone"));
    return saved;
  }

  /** @param {string} key */
  const load = async (key) => game.load(await read(key));
  const exportStory = async () => download(title, "save", await game.transport.call({ op: "export" }));

  /** @param {string} typed */
  async function save(typed) {
    const name = await keeper.save(typed, ask);
    if (name) notify(say("saves.saved", { name }));
  }

  /** @param {ListedSave} saved */
  async function remove(saved) {
    const { key, version, title } = saved;
    if (!(await ask(say("page.ask_delete", { name: title, detail: detailOf(saved) })))) return;
    notify(
      (await keeper.shelf.remove({ key, version })) ? say("saves.deleted", { name: title }) : say("saves.changed"),
    );
    heading.focus({ preventScroll: true });
  }

  /** @param {ListedSave} saved */
  function entry(saved) {
    const detail = detailOf(saved);
    const exportSave = async () => download(`${title} ${saved.title}`, "save", (await read(saved.key)).save);
    return [
      block("h3", {}, saved.title),
      h("p", { class: "aside" }, detail),
      saved.excerpt && block("p", {}, saved.excerpt),
      h(
        "div",
        { class: "actions", role: "group", "aria-label": say("join.remarks", { first: saved.title, second: detail }) },
        button(say("page.load"), () => attempt(() => load(saved.key))),
        button(say("page.export"), () => attempt(exportSave)),
        button(say("page.delete"), () => attempt(() => remove(saved))),
      ),
    ];
  }

  let listed = "";
  async function listSaves() {
    const listing = await keeper.listing();
    // Left alone if nothing has changed, so that the focus stays on its button.
    if (listed === (listed = JSON.stringify(listing))) return;
    const { saves, rule } = listing;
    fill(list, saves.length > 0 && longList("notes", saves, entry), h("p", { class: "aside" }, rule));
  }

  /** @param {string} typed */
  function beginAgain(typed) {
    const seed = withPlainDigits(typed).trim() || randomSeed();
    return isSeed(seed) ? game.restart(seed) : notify(say("page.bad_seed"));
  }

  const picker = h("input", { type: "file", hidden: true });
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    picker.value = "";
    if (file) attempt(async () => game.load({ save: await textOf(file) }));
  });

  function render() {
    fill(
      element,
      heading,
      h("p", { class: keeper.warning ? "warning" : "aside" }, keeper.warning || say("page.storage_lasting")),
      field(say("page.save_name"), say("page.save"), (typed) => attempt(() => save(typed))),
      h(
        "div",
        { class: "actions" },
        button(say("page.export_story"), () => attempt(exportStory)),
        button(say("page.import"), () => picker.click()),
        picker,
      ),
      list,
      h("h2", {}, say("page.another")),
      h("p", { class: "aside" }, game.reading && say("page.seed", { seed: game.reading.seed })),
      field(say("page.seed_field"), say("page.begin_again"), (typed) => attempt(() => beginAgain(typed)), {
        inputmode: "numeric",
      }),
      h("h2", {}, say("page.settings")),
      settingsFields(languageField()),
    );
    return attempt(() => {});
  }
  return { element, render, load, exportStory };
}
