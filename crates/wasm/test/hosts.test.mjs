// The package in the other places where wallets run, and its errors where it cannot.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";

const { ESBUILD, TSC } = process.env;
const run = (program, ...words) => execFileSync(program, words, { encoding: "utf8", stdio: "pipe" }).trim();
const node = (...words) => run(process.execPath, ...words);
const USES = `require("./hosts/uses.cjs")(require("fourfold"))`;

test("require, in a Node that cannot require ES modules", () => {
  const flags = process.features.require_module ? ["--no-experimental-require-module"] : [];
  assert.equal(node(...flags, "--print", USES), "64 64 false");
});

test("Jest", () => {
  const passed = (...words) => JSON.parse(node(...words, "--json", "--runInBand", "--rootDir=hosts")).numPassedTests;
  assert.equal(passed("node_modules/jest/bin/jest.js"), 2);
  assert.equal(passed("--experimental-vm-modules", "node_modules/jest/bin/jest.js", "--testMatch=**/*.spec.mjs"), 2);
});

test("the types, in TypeScript 5.1 and in the latest", () => {
  const check = (tsc, ...words) => node(tsc, "--noEmit", "--strict", "--target", "es2020", "--typeRoots", "none", ...words);
  for (const tsc of ["node_modules/typescript/bin/tsc", TSC]) {
    assert.equal(check(tsc, "--module", "nodenext", "consumer.mts", "hosts/types.cts"), "");
  }
  // As NestJS has it: no export conditions, and no types of a browser.
  assert.equal(check("node_modules/typescript/bin/tsc", "--module", "commonjs", "--lib", "es2020", "hosts/types.cts"), "");
});

test("Cloudflare Workers", () => {
  const inWorkerd = (...conditions) => {
    run(ESBUILD, "hosts/worker.mjs", "--bundle", "--format=esm", "--external:*.wasm", "--outfile=hosts/built.js", ...conditions);
    return run("node_modules/.bin/workerd", "test", "hosts/worker.capnp");
  };
  copyFileSync("node_modules/fourfold/dist/fourfold.wasm", "hosts/fourfold.wasm");
  assert.match(inWorkerd("--conditions=workerd,worker,browser"), /64 64 false 64 64 false/);
  assert.ok(readFileSync("hosts/built.js").length < 50_000, "the bundle holds the module too");
  assert.throws(inWorkerd, /export condition "workerd"/);
});

test("a browser's bundle is under 150 KiB gzipped, even if its code both imports and requires the package", (t) => {
  const input = `import * as imported from "fourfold"; console.log(imported, require("fourfold"));`;
  const bundle = execFileSync(ESBUILD, ["--bundle", "--minify"], { input, maxBuffer: 1 << 24 });
  t.diagnostic(`${gzipSync(bundle).length} bytes`);
  // Each copy of the module starts with its table of bytes.
  assert.equal(bundle.toString().match(/order:\[\d+,/g).length, 1);
  assert.ok(gzipSync(bundle).length < 150 * 1024);
});

test("an engine that cannot run the module is told what to change", () => {
  assert.throws(() => node("--no-expose-wasm", "--print", USES), /WebAssembly is missing or switched off/);
  if (process.arch === "x64") assert.throws(() => node("--no-enable-sse4-1", "--print", USES), /lacks WebAssembly SIMD/);
});

test("init serves an engine that starts no large module at once", () => {
  const limited = `WebAssembly.Module = WebAssembly.Instance = function () { throw new RangeError("larger than 4KB"); };`;
  assert.throws(() => node("--print", limited + USES), /First `await init\(\)`/);
  const waiting = `const { init } = require("fourfold"); Promise.all([init(), init()]).then(() => console.log(${USES}))`;
  assert.equal(node("--eval", limited + waiting), "64 64 false");
});
