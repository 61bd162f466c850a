// Turns docs/ and the bundled worlds' headings into what the guide and the list of projects show.

import fs from "node:fs";
import path from "node:path";

import Slugger from "github-slugger";
import { Marked } from "marked";

import { applied } from "../src/guide/steps.js";

/** @import { Token, Tokens } from "marked" */
/** @import { Manual } from "../src/guide/manual.js" */

/** What a writer wants first. The other pages follow by their titles. */
const FIRST_PAGES = ["tutorial", "playground", "glossary", "cookbook", "language", "drama", "studio"];

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.codePointAt(0)};`);

/** @param {string} file */
const read = (file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n");

/**
 * @param {string} root
 * @param {string} file From `root`.
 * @param {string[]} all Every page's file.
 */
function markdownFor(root, file, all) {
  /** @param {string} href */
  const resolved = (href) => (href ? path.posix.join(path.posix.dirname(file), href) : file);
  return new Marked({
    renderer: {
      html: ({ text }) => (text.startsWith("<!--") ? "" : escaped(text)),
      heading({ depth, tokens }) {
        // The project's name is the page's own first heading.
        return `<h${depth + 1}>${this.parser.parseInline(tokens)}</h${depth + 1}>`;
      },
      code({ text, lang }) {
        const changes = escaped(text).replace(/^-.*/gm, "<del>$&</del>").replace(/^\+.*/gm, "<ins>$&</ins>");
        return `<pre><code>${lang === "diff" ? changes : escaped(text)}</code></pre>`;
      },
      link({ href, tokens }) {
        const [label, [target = "", anchor]] = [this.parser.parseInline(tokens), href.split("#")];
        if (/^https?:/.test(href)) return `<a href="${escaped(href)}" target="_blank" rel="noreferrer">${label}</a>`;
        // The rest of the source tree is not on the site.
        if (!all.includes(resolved(target))) return label;
        const place = [path.basename(resolved(target), ".md"), anchor].filter(Boolean).join("/");
        return `<a href="#manual=${encodeURI(place)}">${label}</a>`;
      },
      image({ href, text }) {
        if (!fs.existsSync(path.join(root, resolved(href)))) return escaped(text);
        return `<img src="images/${escaped(path.basename(href))}" alt="${escaped(text)}" loading="lazy">`;
      },
    },
    hooks: {
      postprocess: (html) =>
        html.replaceAll("<table>", '<div class="table" tabindex="0"><table>').replaceAll("</table>", "</table></div>"),
    },
  });
}

/** @param {string} html */
function plain(html) {
  const named = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&quot;": '"' };
  return html
    .replace(/<\/?(code|em|strong|a)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);|&\w+;/g, (entity, code) =>
      code ? String.fromCodePoint(code) : (Reflect.get(named, entity) ?? entity),
    )
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * @param {string} root
 * @param {string} file
 * @param {string[]} all
 */
function readPage(root, file, all) {
  const [markdown, slugger] = [markdownFor(root, file, all), new Slugger()];
  /** @type {Token[][]} */
  const parts = [];
  for (const token of markdown.lexer(read(path.join(root, file)))) {
    if (token.type === "heading" || parts.length === 0) parts.push([]);
    parts.at(-1)?.push(token);
  }
  const sections = parts.map((tokens) => {
    const html = markdown.parse(tokens.map(({ raw }) => raw).join(""), { async: false });
    const heading = plain(markdown.parser(tokens.slice(0, 1)));
    const listings = /** @type {Tokens.Code[]} */ (tokens.filter(({ type }) => type === "code"));
    const blocks = listings.map(({ lang = "", text }) => ({ kind: lang, text: `${text}\n` }));
    return { anchor: slugger.slug(heading), heading, html, text: plain(html).slice(heading.length).trim(), blocks };
  });
  return { name: path.basename(file, ".md"), title: sections[0]?.heading ?? file, sections };
}

/** @param {string} root */
function readWorlds(root) {
  const names = [...read(path.join(root, "worlds/lib.rs")).matchAll(/\("([\w-]+)", include_dir!/g)];
  return names.map(([, name = ""]) => {
    const source = read(path.join(root, "worlds", name, "world.drama"));
    const [, title = name, about = ""] = /^world "(.*?)"[^]*?\babout\s+"([^"]*)"/m.exec(source) ?? [];
    return { name, title, about: about.replace(/\s+/g, " ").replace(/(?<=^.{60,}?[.?!]) .*/, "") };
  });
}

/**
 * @param {string} root The checkout.
 * @returns {Manual}
 */
export function readManual(root) {
  const docs = fs.readdirSync(path.join(root, "docs")).filter((name) => name.endsWith(".md"));
  const files = ["README.md", ...docs.map((name) => `docs/${name}`)];
  const rank = (/** @type {string} */ name) => FIRST_PAGES.indexOf(name) >>> 0;
  const pages = files.map((file) => readPage(root, file, files));
  pages.sort((one, other) => rank(one.name) - rank(other.name) || one.title.localeCompare(other.title, "en"));
  const sectionsOf = (/** @type {string} */ name) => pages.find((page) => page.name === name)?.sections ?? [];
  const recipes = sectionsOf("cookbook").map(({ anchor, heading, blocks }) => {
    const source = blocks.reduce((text, block) => applied(text, block).source, "");
    return { anchor, title: heading, source };
  });
  return {
    pages: pages.map((page) => ({
      ...page,
      sections: page.sections.map(({ anchor, heading, html, text }) => ({ anchor, heading, html, text })),
    })),
    tutorial: sectionsOf("tutorial").flatMap(({ blocks }) => blocks),
    recipes: recipes.filter(({ source }) => /^world\s/m.test(source)),
    worlds: readWorlds(root),
  };
}
