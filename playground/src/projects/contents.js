// What a file is, by its name: text to edit, a picture, or neither.

/** @import { Content } from "./project.js" */

/** @type {Record<string, string>} */
const PICTURE_TYPES = {
  avif: "image/avif",
  bmp: "image/bmp",
  gif: "image/gif",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  png: "image/png",
  svg: "image/svg+xml",
  webp: "image/webp",
};

/** @param {string} path */
export const isSource = (path) => /\.drama$/i.test(path);

/** @param {string} path */
export const isText = (path) => /\.(drama|po|css|md|txt)$/i.test(path);

/** @param {string} path */
export function pictureType(path) {
  return Object.entries(PICTURE_TYPES).find(([extension]) => path.toLowerCase().endsWith(`.${extension}`))?.[1];
}

/**
 * Text is read as the command line reads it. What is not text stays as it is, for the compiler to say why.
 * @param {[string, Uint8Array<ArrayBuffer>]} file
 * @returns {[string, Content]}
 */
export function decoded([path, bytes]) {
  if (!isText(path)) return [path, bytes];
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    return [path, text.includes("\0") ? bytes : text];
  } catch {
    return [path, bytes];
  }
}

/** @param {Content} content */
export function base64(content) {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  let binary = "";
  for (let at = 0; at < bytes.length; at += 8192) binary += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(binary);
}

/** @type {WeakMap<object, string>} */
const encodings = new WeakMap();

/**
 * Never a `blob:` address, under which an SVG opened in a tab of its own would run as a page of this site.
 * @param {{content: Content}} file
 * @param {string} type
 */
export function dataUrl(file, type) {
  if (!encodings.has(file)) encodings.set(file, base64(file.content));
  return `data:${type};base64,${encodings.get(file)}`;
}

/**
 * Why a file cannot have this path, if it cannot. The rules keep a zip of the project whole on every system.
 * @param {string} path
 * @param {Iterable<string>} others
 */
export function pathFault(path, others) {
  const isPlain = (/** @type {string} */ part) => /^[^.\s]/.test(part) && !/[\\:*?"<>|\p{Cc}]|[.\s]$/u.test(part);
  if (!path.split("/").every(isPlain) || path.length > 200) {
    return 'Use a name such as `cast.drama` or `art/nell.png`, with no dot at either end and none of `\\ : * ? " < > |`.';
  }
  const folded = `${path.toLowerCase()}/`;
  const clash = [...others].find((other) => {
    const taken = `${other.toLowerCase()}/`;
    return taken.startsWith(folded) || folded.startsWith(taken);
  });
  return clash && `The project already has \`${clash}\`.`;
}
