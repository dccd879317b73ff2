// Runs the known answers in headless Chromium: as plain modules on a page, and as a bundle in a worker.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";
import test from "node:test";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript", ".json": "application/json" };
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const FLAGS = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"];
FLAGS.push("disable-component-update", "disable-sync", ...(process.getuid?.() === 0 ? ["no-sandbox"] : []));

test("Chromium", { timeout: 180_000 }, async (t) => {
  const { promise, resolve, reject } = withResolvers();
  const server = createServer((request, response) => {
    if (request.method === "POST") return json(request).then(resolve, reject).finally(() => response.end());
    const path = `.${new URL(request.url, "http://localhost").pathname}`;
    try {
      const file = readFileSync(path);
      response.writeHead(200, { "content-type": TYPES[extname(path)], "content-security-policy": POLICY }).end(file);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());

  const profile = mkdtempSync(join(tmpdir(), "fourfold-"));
  const options = [...FLAGS, `user-data-dir=${profile}`].map((flag) => `--${flag}`);
  const page = `http://127.0.0.1:${server.address().port}/page.html`;
  const browser = spawn(process.env.CHROMIUM ?? "chromium", [...options, page], { stdio: "ignore", detached: true });
  const ended = once(browser, "exit").then(() => reject(new Error("the browser ended")), reject);
  t.after(async () => {
    // Its helpers too, which would go on writing to the profile.
    if (browser.pid && browser.exitCode === null) process.kill(-browser.pid, "SIGKILL");
    await ended;
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  });

  const counts = await promise;
  t.diagnostic(JSON.stringify(counts));
  assert.ok(counts.page > 400 && counts.worker === counts.page, JSON.stringify(counts));
});

/** `Promise.withResolvers`, which Node 20 lacks. */
function withResolvers() {
  let ends;
  const promise = new Promise((resolve, reject) => (ends = { resolve, reject }));
  return { promise, ...ends };
}
