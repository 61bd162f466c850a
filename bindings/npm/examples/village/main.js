// The page: input, the talk menu, the side panel and the frame loop. `?seed=7` picks the village.

import { DramaturgError, World } from "dramaturg";
import { Drawing } from "./drawing.js";
import { Village } from "./village.js";

/** @import { Offer } from "dramaturg" */
/** @import { Tale } from "./village.js" */

/** @type {Record<string, [number, number]>} */
const HEADINGS = {
  ArrowLeft: [-1, 0],
  KeyA: [-1, 0],
  ArrowRight: [1, 0],
  KeyD: [1, 0],
  ArrowUp: [0, -1],
  KeyW: [0, -1],
  ArrowDown: [0, 1],
  KeyS: [0, 1],
};
/** In seconds, so that nobody leaps when a hidden tab comes back. */
const LONGEST_FRAME = 0.1;
/** An open menu stays as it is until its offers are about to lapse, so that a key means what she has read. */
const MENU_MINUTES = 9;

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Strings go in as text, never as markup. @param {string} tag @param {object} properties @param {(Node | string)[]} children */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} id @param {string} text */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

addEventListener("error", (event) => write("notice", `The village has stopped. ${event.message}`));

const world = await World.fromBytes(await (await fetch("village.world")).arrayBuffer());
const seed = new URLSearchParams(location.search).get("seed") ?? Math.floor(Math.random() * 2 ** 32);
const village = new Village(world, Number(seed));
const { story, player } = village;
const drawing = new Drawing(village);
const [scene, overview] = /** @type {HTMLCanvasElement[]} */ ([byId("scene"), byId("overview")]);
/** @type {Set<string>} */
const held = new Set();
/** The fight whose spread is marked, if the player has picked one. @type {Tale | undefined} */
let followed;
/** What each list was last made from. @type {Map<string, string>} */
const listed = new Map();
let menuMinute = -1;

/** Buttons are replaced only when they change, so that a click is not lost. @param {string} id @param {HTMLElement[]} buttons */
function list(id, buttons) {
  const content = buttons.map((it) => it.textContent + String(it.ariaPressed)).join("\n");
  if (listed.get(id) === content)
    [...byId(id).querySelectorAll("button")].forEach((it, place) => (it.onclick = buttons[place].onclick));
  else byId(id).replaceChildren(...buttons);
  listed.set(id, content);
}

function showOffers() {
  menuMinute = village.minute;
  if (!village.partner) return;
  const offers = story.offers(player.id, village.partner.id);
  write(
    "partner",
    offers.length ? village.partner.name : `You have nothing to say to ${village.partner.name} just now`,
  );
  /** @type {(offer: Offer, place: number) => HTMLElement} */
  const button = (offer, place) => {
    const key = place < 9 ? [element("kbd", {}, String(place + 1)), " "] : [];
    return element(
      "button",
      { title: offer.about, onclick: () => say(offer) },
      ...key,
      offer.isReply ? "↩ " : "",
      offer.label,
    );
  };
  // One verb can have dozens of sentences, which would push the other verbs out of sight.
  const isFirst = offers.map((it, place) => offers.findIndex((other) => other.deed.verb === it.deed.verb) === place);
  const first = offers.filter((it, place) => it.isReply || isFirst[place]);
  list("offers", [...first, ...offers.filter((it) => !first.includes(it))].map(button));
}

/** @param {Offer} offer */
function say(offer) {
  try {
    story.act(offer);
    village.heard.push({ text: `You: ${offer.label}` });
    village.partner = undefined;
  } catch (error) {
    if (!(error instanceof DramaturgError && error.kind === "offer_withdrawn")) throw error;
    village.heard.push({ text: `Too late: ${error.message}.` });
    showOffers();
  }
}

function showPanel() {
  const nearest = village.nearest();
  write("talk-label", village.partner ? "Stop talking" : nearest ? `Talk to ${nearest.name}` : "Talk");
  for (const id of ["talk", "strike"]) byId(id).toggleAttribute("disabled", !nearest);
  byId("menu").hidden = !village.partner;
  if (village.minute >= menuMinute + MENU_MINUTES) showOffers();
  const { villagers, births, deaths, minute } = village;
  write("status", `${story.clock(minute)} · ${villagers.size} villagers · ${births} born · ${deaths} dead`);

  const marked = followed ?? village.tales[0];
  const tales = village.tales
    .filter((tale, place) => place < 3 || tale === marked)
    .map((tale) => {
      const saw = element("span", { className: "saw" }, ` ${tale.saw.size} saw`);
      const told = element("span", { className: "told" }, ` ${tale.told.size} told`);
      const properties = { ariaPressed: String(tale === marked), onclick: () => (followed = tale) };
      return element("button", properties, tale.text, element("br", {}), saw, ",", told);
    });
  list("tales", tales);

  const heard = byId("heard");
  for (const { speaker, text } of village.heard.splice(0)) {
    heard.prepend(
      speaker
        ? element("li", {}, element("b", {}, `${speaker}:`), ` ${text}`)
        : element("li", { className: "news" }, text),
    );
    heard.children[100]?.remove();
  }
}

byId("talk").onclick = () => {
  village.partner = village.partner ? undefined : village.nearest();
  showOffers();
};
byId("strike").onclick = () => {
  const victim = village.nearest();
  if (victim) followed = village.strike(player, victim);
};
byId("download").onclick = () => {
  const href = URL.createObjectURL(new Blob([story.recording() ?? ""]));
  element("a", { href, download: "village.recording" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
};
/** @param {PointerEvent} event */
const point = (event) => {
  if (event.buttons === 1) player.path = [{ x: drawing.camera.x + event.offsetX, y: drawing.camera.y + event.offsetY }];
};
scene.addEventListener("pointerdown", point);
scene.addEventListener("pointermove", point);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code in HEADINGS) {
    held.add(event.code);
    event.preventDefault();
  } else if (event.repeat) return;
  else if (event.code === "KeyE") byId("talk").click();
  else if (event.code === "KeyF") byId("strike").click();
  else if (event.code === "Escape") village.partner = undefined;
  else if (village.partner) byId("offers").querySelectorAll("button")[Number(event.key) - 1]?.click();
});
addEventListener("keyup", (event) => held.delete(event.code) && (player.path = []));
addEventListener("blur", () => held.clear());

let then = performance.now();

/** @param {number} now */
function frame(now) {
  const [across, down] = [0, 1].map((axis) => [...held].reduce((sum, key) => sum + HEADINGS[key][axis], 0));
  if (held.size > 0) player.path = [{ x: player.x + 30 * across, y: player.y + 30 * down }];
  village.update(Math.max(0, Math.min(LONGEST_FRAME, (now - then) / 1000)));
  then = now;
  drawing.scene(scene, followed ?? village.tales[0]);
  drawing.overview(overview, followed ?? village.tales[0]);
  showPanel();
  requestAnimationFrame(frame);
}

document.title = world.title;
write("title", world.title);
write("notice", "");
requestAnimationFrame(frame);
