// What the manual's blocks of code do to a file.

/** @typedef {{kind: string, text: string}} Block Its kind is what follows the opening fence. */

/**
 * A `drama` block is the whole file, a `drama fragment` is added to it, and a `diff` changes some lines. Doing one
 * twice changes nothing more.
 * @param {string} source
 * @param {Block} block
 * @returns {{source: string, line: number}} With the line at which the change starts.
 */
export function applied(source, { kind, text }) {
  /** @type {(changed: string, part: string) => {source: string, line: number}} */
  const at = (changed, part) => ({ source: changed, line: changed.slice(0, changed.indexOf(part)).split("\n").length });
  if (kind === "drama") return at(text, text);
  if (kind === "drama fragment") return at(source.includes(text) ? source : `${source.trimEnd()}\n\n${text}`, text);
  if (kind !== "diff") return { source, line: 1 };

  /** @param {string} sign */
  const side = (sign) =>
    text
      .split("\n")
      .filter((line) => line.startsWith(sign) || line.startsWith(" "))
      .map((line) => line.slice(1))
      .join("\n");
  const [old, next] = [side("-"), side("+")];
  if (source.includes(next) && (next.includes(old) || !source.includes(old))) return at(source, next);
  if (!source.includes(old))
    throw new Error("the file no longer has that line. Change it by hand, or start from this step");
  return at(
    source.replace(old, () => next),
    next,
  );
}
