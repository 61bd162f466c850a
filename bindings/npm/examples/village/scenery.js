// Paints what never moves, once.

import { CLEARING, dice } from "./map.js";

/** @import { Place, Point } from "./map.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const EARTH = "#d5bf8e";
/** @type {Record<string, string>} */
const ROOFS = {
  Inn: "#9c4332",
  Bakery: "#c07c36",
  Chapel: "#596378",
  Mill: "#7b5b3a",
  Forge: "#45413f",
  Barn: "#a33a30",
  Market: "#3c7a78",
  School: "#4c6aa0",
  Cottages: "#b59a4c",
};

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} across */
export function oval(pen, colour, x, y, across, down = across) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
  pen.fill();
}

/** @param {Pen} pen @param {string} colour @param {number} x @param {number} y @param {number} width @param {number} height @param {number | number[]} radius */
export function box(pen, colour, x, y, width, height, radius = 0) {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}

/** @param {Pen} pen @param {number} x @param {number} y */
function tree(pen, x, y) {
  oval(pen, "#0002", x, y, 20, 6);
  box(pen, "#6b4a2b", x - 4, y - 20, 8, 21);
  oval(pen, "#3f7539", x, y - 36, 23);
  oval(pen, "#518c45", x - 6, y - 42, 14);
}

/** @param {Pen} pen @param {string} roof @param {number} x @param {number} y */
function house(pen, roof, x, y) {
  box(pen, "#0002", x - 50, y - 4, 104, 9, 4);
  box(pen, "#f0e4c8", x - 46, y - 44, 92, 44);
  box(pen, "#6b4a2b", x - 9, y - 28, 18, 28, [9, 9, 0, 0]);
  for (const left of [-36, 20]) box(pen, "#7fa6b8", x + left, y - 32, 16, 15, 2);
  pen.fillStyle = roof;
  pen.fill(new Path2D(`M${x - 56} ${y - 42} l20 -36 h72 l20 36 z`));
}

/** Where a stage's building, or what it has instead, stands. @type {(place: Place) => Point} */
export const landmarkOf = (place) => ({ x: place.x - 100, y: place.y - CLEARING.y + 4 });

/** @param {Pen} pen @param {Place} place */
function landmark(pen, place) {
  const { x, y } = landmarkOf(place);
  if (place.id in ROOFS) {
    house(pen, ROOFS[place.id], x, y);
  } else if (place.id === "Pond" || place.id === "Ford") {
    oval(pen, "#5f9cc0", x, y - 32, 68, 30);
    oval(pen, "#86bad6", x - 12, y - 38, 36, 11);
  } else if (place.id === "Well") {
    box(pen, "#8d8a84", x - 22, y - 32, 44, 26, 8);
    oval(pen, "#2f4b60", x, y - 30, 18, 7);
  } else if (place.id === "Graveyard") {
    box(pen, "#5f7d4b", x - 70, y - 78, 140, 72, 8);
  } else {
    for (const [across, down] of [
      [0, -26],
      [-44, -4],
      [42, -12],
    ])
      tree(pen, x + across, y + down);
  }
}

/** @param {Place[]} places @param {Point} size */
export function paintScenery(places, size) {
  const canvas = Object.assign(document.createElement("canvas"), { width: size.x, height: size.y });
  const [pen, random] = [/** @type {Pen} */ (canvas.getContext("2d")), dice(1)];
  box(pen, "#82ab5e", 0, 0, size.x, size.y);
  for (let tufts = 0; tufts < 2500; tufts++) {
    oval(pen, tufts % 12 ? "#749e52" : "#f4f0d0", random() * size.x, random() * size.y, tufts % 12 ? 4 : 2, 2);
  }
  for (const one of places) {
    for (const other of places.filter((it) => (it.x === one.x && it.y > one.y) || (it.y === one.y && it.x > one.x))) {
      box(pen, EARTH, one.x - 18, one.y - 18, other.x - one.x + 36, other.y - one.y + 36);
    }
    oval(pen, EARTH, one.x, one.y, CLEARING.x + 10, CLEARING.y + 10);
  }
  pen.font = "italic 20px Georgia, serif";
  for (const place of places) {
    landmark(pen, place);
    tree(pen, place.x + 175 + random() * 20, place.y + 110 + random() * 30);
    pen.fillStyle = "#22361a";
    pen.fillText(place.id, place.x + 34, place.y - CLEARING.y - 22);
  }
  return canvas;
}
