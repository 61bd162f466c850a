// Keeps one whole release of the site, so that it works offline. A newer one takes over once its tabs are closed.

/** The build fills this in. */
const { version, files } = /** @type {{version: string, files: string[]}} */ (/** @type {any} */ (globalThis).RELEASE);
const worker = /** @type {any} */ (self);
/** Other sites may share the origin, and so its caches. */
const prefix = `dramaturg-playground ${worker.registration.scope} `;
const cacheName = prefix + version;

async function install() {
  const cache = await caches.open(cacheName);
  await Promise.all(
    files.map(async (file) => {
      const response = await fetch(file, { cache: "no-cache" });
      if (!response.ok) throw new Error(`${file}: status ${response.status}`);
      // A copy, since a server may redirect `studio.html` to `studio`, and no frame takes a redirected response.
      await cache.put(file, new Response(await response.blob(), { headers: response.headers }));
    }),
  );
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const url = new URL(request.url);
  if (url.pathname.endsWith("/")) url.pathname += "index.html";
  return (await caches.match(url, { cacheName, ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
worker.onfetch = (/** @type {any} */ event) => event.respondWith(respond(event.request));
