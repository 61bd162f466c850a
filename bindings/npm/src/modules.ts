// Loads the package's own WebAssembly, in Node, in a browser or through a bundler.

async function download(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function load(beside: URL, what: string, name: string, call: string): Promise<WebAssembly.Module> {
  // Vite's development server runs a copy of this module from node_modules/.vite/deps, without the WebAssembly.
  const isCopy = beside.pathname.endsWith(`/node_modules/.vite/deps/${name}`);
  const url = isCopy ? new URL(`../../dramaturg/dist/${name}`, beside) : beside;
  const notFound = (cause: string) =>
    new Error(
      `The ${what} is not at ${url} (${cause}). A bundler has probably moved this module without it. ` +
        `With Vite, add optimizeDeps: { exclude: ["dramaturg"] } to its configuration. ` +
        `Otherwise pass the bytes of "dramaturg/${name}": ${call}.`,
    );
  // An import of node:fs, even one that never runs, would trouble bundlers.
  const fs = url.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs/promises") : undefined;
  const bytes = await (fs ? fs.readFile(url) : download(url)).catch((cause: unknown) => {
    throw notFound(String(cause));
  });
  // A development server answers for a missing file with its front page.
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== "\0asm") throw notFound("what came is not WebAssembly");
  return WebAssembly.compile(bytes);
}

const loaded = new Map<string, Promise<WebAssembly.Module>>();

/**
 * Loads a module once, or again if that failed. Bundlers find it by the `new URL` that the caller spells out.
 * @param call How to pass its bytes instead.
 */
export function ownModule(beside: URL, what: string, name: string, call: string): Promise<WebAssembly.Module> {
  const loading = loaded.get(name) ?? load(beside, what, name, call);
  loaded.set(name, loading);
  loading.catch(() => loaded.delete(name));
  return loading;
}
