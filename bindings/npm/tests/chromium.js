// Starts the browser for one test.

import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

export async function newPage(t) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--no-proxy-server", "--disable-quic"] });
  t.after(() => browser.close());
  return browser.newPage();
}
