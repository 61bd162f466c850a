// Draws each frame: the people, their bubbles, and the overview.

import { clamp, distance } from "./map.js";
import { box, landmarkOf, oval, paintScenery } from "./scenery.js";

/** @import { Point } from "./map.js" */
/** @import { Effect, Person, Tale, Village } from "./village.js" */
/** @typedef {CanvasRenderingContext2D} Pen */
/** @typedef {Point & {width: number, height: number}} Area */

const [SAW, TOLD] = ["#ffe14d", "#e8402a"];
const SKINS = ["#f2cfae", "#dba87c", "#b27b50", "#7d5236"];
const HAIR = ["#2d2018", "#6b3f1d", "#c9a24a", "#a8451f", "#d8d4cc"];
/** @type {Record<string, string>} */
const CAPTIONS = { birth: "is born", death: "has died" };
const [LINE_HEIGHT, LINE_WIDTH] = [16, 190];

/** @type {(person: Person, tale?: Tale) => string | undefined} */
const markOf = ({ id }, tale) => (tale?.told.has(id) ? TOLD : tale?.saw.has(id) ? SAW : undefined);

export class Drawing {
  /** The corner of the map that is at the top left of the scene. */
  camera = { x: 0, y: 0 };
  #village;
  #scenery;

  /** @param {Village} village */
  constructor(village) {
    this.#village = village;
    this.#scenery = paintScenery(village.places, village.size);
  }

  /** @param {HTMLCanvasElement} canvas @param {Tale | undefined} tale Those who know of it are marked. */
  scene(canvas, tale) {
    const { player, villagers, size, seconds, effects, places, deaths } = this.#village;
    const [pen, width, height] = [
      /** @type {Pen} */ (canvas.getContext("2d")),
      canvas.clientWidth,
      canvas.clientHeight,
    ];
    const pixels = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
    if (canvas.width !== pixels.width || canvas.height !== pixels.height) Object.assign(canvas, pixels);
    const x = Math.round(clamp(player.x - width / 2, 0, size.x - width));
    const y = Math.round(clamp(player.y - height / 2, 0, size.y - height));
    this.camera = { x, y };
    pen.reset();
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.translate(-x, -y);
    pen.drawImage(this.#scenery, 0, 0);
    pen.textAlign = "center";

    for (const yard of places.filter((it) => it.id === "Graveyard").map(landmarkOf)) {
      for (let grave = 0; grave < Math.min(deaths, 21); grave++) {
        box(
          pen,
          "#cfcdc6",
          yard.x - 62 + 18 * (grave % 7),
          yard.y - 72 + 21 * Math.floor(grave / 7),
          12,
          17,
          [6, 6, 0, 0],
        );
      }
    }
    /** @type {(it: Point) => boolean} */
    const isInSight = (it) => it.x > x - 20 && it.x < x + width + 20 && it.y > y && it.y < y + height + 40;
    const nearest = this.#village.nearest();
    if (nearest) oval(pen, "#ffffffcc", nearest.x, nearest.y, 18, 8);
    for (const person of [player, ...villagers.values()].filter(isInSight).sort((one, other) => one.y - other.y)) {
      pen.save();
      pen.translate(
        person.x,
        person.y - (person.path.length ? 2 * Math.abs(Math.sin(seconds * 9 + person.looks * 9)) : 0),
      );
      if (person === player) stranger(pen);
      else villager(pen, person, markOf(person, tale));
      pen.restore();
    }

    const shown = effects.filter((it) => it.start <= seconds && isInSight(it.person));
    const isInTheWay = (/** @type {Effect} */ it) =>
      it.kind in CAPTIONS && distance(it.person, nearest ?? player) < 120;
    if (nearest && !shown.some(isInTheWay)) label(pen, nearest.name, nearest);
    for (const effect of shown) flourish(pen, effect, (seconds - effect.start) / (effect.end - effect.start));
    // Each person shows only what he said last, in words of his own if there are any.
    const lines = [...shown.filter((it) => it.kind === "gossip"), ...shown.filter((it) => it.kind === "speech")];
    /** @type {Area[]} */
    const taken = [];
    for (const effect of new Map(lines.map((it) => [it.person, it])).values()) {
      taken.push(bubble(pen, effect, { x, y, width, height }, taken));
    }
  }

  /** @param {HTMLCanvasElement} canvas @param {Tale | undefined} tale */
  overview(canvas, tale) {
    const { player, villagers, size, places } = this.#village;
    const pen = /** @type {Pen} */ (canvas.getContext("2d"));
    pen.setTransform(canvas.width / size.x, 0, 0, canvas.height / size.y, 0, 0);
    box(pen, "#38492c", 0, 0, size.x, size.y);
    for (const place of places) oval(pen, "#4f5c3a", place.x, place.y, 175, 105);
    for (const person of villagers.values()) {
      const mark = markOf(person, tale);
      oval(pen, mark ?? "#a9b494", person.x, person.y, mark ? 20 : 10);
    }
    oval(pen, "#fff", player.x, player.y, 32);
    oval(pen, "#2448c8", player.x, player.y, 22);
  }
}

/** @param {Pen} pen @param {Person} person @param {string} [mark] */
function villager(pen, { looks, isBaby }, mark) {
  if (isBaby) pen.scale(0.6, 0.6);
  oval(pen, "#0003", 0, 0, 10, 4);
  box(pen, isBaby ? "#fff" : `hsl(${looks * 360} 34% 44%)`, -8, -20, 16, 20, [7, 7, 3, 3]);
  oval(pen, HAIR[Math.floor(looks * 997) % HAIR.length], 0, -27, 7.5);
  oval(pen, SKINS[Math.floor(looks * 101) % SKINS.length], 0, -24.5, 6, 5.5);
  if (!mark) return;
  oval(pen, "#26221c", 0, -42, 5.5);
  oval(pen, mark, 0, -42, 4.5);
}

/** @param {Pen} pen */
function stranger(pen) {
  oval(pen, "#2448c855", 0, 0, 18, 8);
  box(pen, "#2448c8", -10, -24, 20, 24, [9, 9, 3, 3]);
  oval(pen, SKINS[1], 0, -29, 7);
  oval(pen, "#1c1a22", 0, -34, 14, 3.5);
  box(pen, "#1c1a22", -7, -45, 14, 11, 3);
}

/** @param {Pen} pen @param {string} text @param {Point} under */
function label(pen, text, { x, y }) {
  pen.font = "12px system-ui, sans-serif";
  const width = pen.measureText(text).width + 10;
  box(pen, "#26221ccc", x - width / 2, y + 9, width, 17, 5);
  pen.fillStyle = "#fff";
  pen.fillText(text, x, y + 22);
}

/** @param {Pen} pen @param {Effect} effect @param {number} progress From 0 to 1. */
function flourish(pen, { kind, person }, progress) {
  if (kind in CAPTIONS) label(pen, `${person.name} ${CAPTIONS[kind]}`, person);
  pen.save();
  pen.translate(person.x, person.y);
  pen.globalAlpha = Math.min(1, 3 * (1 - progress));
  if (kind === "murmur") {
    box(pen, "#fffc", 7, -46, 22, 12, 6);
    for (const x of [12, 18, 24]) oval(pen, "#555", x, -40, 1.4);
  } else if (kind === "death") {
    pen.rotate((Math.PI / 2) * Math.min(1, progress * 12));
    villager(pen, person);
  } else if (kind === "blow" || kind === "birth") {
    pen.translate(0, kind === "blow" ? -20 : -10);
    for (let ray = 0; ray < 10; ray++) {
      pen.rotate(Math.PI / 5);
      box(pen, kind === "blow" ? TOLD : "#fff", 13 + 14 * progress, -2, 13, 4, 2);
    }
  }
  pen.restore();
}

/** @param {Pen} pen @param {string} text */
function wrapped(pen, text) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && pen.measureText(longer).width <= LINE_WIDTH) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** Draws a bubble above those in its way. @param {Pen} pen @param {Effect} effect @param {Area} view @param {Area[]} taken */
function bubble(pen, { kind, person, text }, view, taken) {
  pen.font = "13px system-ui, sans-serif";
  const lines = wrapped(pen, text);
  const width = Math.max(...lines.map((line) => pen.measureText(line).width)) + 16;
  const height = lines.length * LINE_HEIGHT + 9;
  const x = clamp(person.x - width / 2, view.x + 4, view.x + view.width - width - 4);
  let y = person.y - 56 - height;
  for (const it of [...taken].sort((one, other) => other.y - one.y)) {
    if (x < it.x + it.width && it.x < x + width && y < it.y + it.height + 3 && it.y < y + height + 3)
      y = it.y - height - 4;
  }
  y = Math.max(y, view.y + 4);
  const paper = kind === "gossip" ? "#ffd9cf" : "#fffdf6";
  // A tail passes behind the bubbles that are already there.
  pen.save();
  const free = new Path2D();
  for (const it of [view, ...taken]) free.rect(it.x, it.y, it.width, it.height);
  pen.clip(free, "evenodd");
  pen.fillStyle = paper;
  pen.fill(new Path2D(`M${person.x - 6} ${y + height - 1} h12 L${person.x} ${person.y - 44} z`));
  pen.restore();
  box(pen, "#0004", x, y + 1.5, width, height, 8);
  box(pen, paper, x, y, width, height, 8);
  pen.fillStyle = "#26221c";
  lines.forEach((line, row) => pen.fillText(line, x + width / 2, y + (row + 1) * LINE_HEIGHT + 1));
  return { x, y, width, height };
}
