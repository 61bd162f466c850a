// The site's three pages, each of which is in a frame of the one before.

/** @typedef {{title: string, allows: string, style: string, script: string, meanwhile?: string}} Page */

/**
 * @param {string} wording The element that holds the player's words.
 * @param {Page} page `allows` is what its policy permits, and `meanwhile` shows until its script has run.
 */
const html = (wording, { title, allows, style, script, meanwhile }) => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; ${allows}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1, interactive-widget=resizes-content">
<title>${title}</title>
${wording}
<link rel="icon" href="data:,">
<link rel="stylesheet" href="${style}">
<script type="module" src="${script}"></script>
</head>
<body>${meanwhile ? `<p class="nothing">${meanwhile}</p>` : ""}</body>
</html>
`;

/**
 * @param {string} wording
 * @param {string} gameStyle The address of the player's style sheet.
 */
export const pages = (wording, gameStyle) => ({
  "index.html": html(wording, {
    title: "Dramaturg playground",
    allows:
      "script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; " +
      "connect-src 'self'; frame-src 'self'; worker-src 'self'",
    style: "main.css",
    script: "main.js",
    meanwhile: "The playground needs JavaScript and a web server. It cannot be opened as a file.",
  }),
  "studio.html": html(wording, {
    title: "The studio",
    allows: "script-src 'self'; style-src 'self'; img-src data:; frame-src 'self'",
    style: "studio.css",
    script: "studio.js",
    meanwhile: "Starting the studio …",
  }),
  "game.html": html(wording, {
    title: "The game",
    allows: "script-src 'self'; style-src data:; img-src data:; font-src data:",
    style: gameStyle,
    script: "game.js",
  }),
});
