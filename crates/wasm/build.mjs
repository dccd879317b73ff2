// Writes dist, and the other files that `npm pack` needs from outside.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import esbuild from "esbuild";

const TARGET = "wasm32-unknown-unknown";
// The whole stack is wiped after each call, so it is kept small. It lies first, where an overflow traps.
const LINKER = ["--stack-first", "-zstack-size=32768"];

// Any flags for all targets would replace those for this one.
const env = { ...process.env, RUSTFLAGS: undefined, CARGO_ENCODED_RUSTFLAGS: undefined };
const FLAGS = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";
env[FLAGS] = `${env[FLAGS] ?? ""} -Ctarget-feature=+simd128`;

const cargo = (...words) => execFileSync("cargo", words, { env, stdio: ["ignore", "pipe", "inherit"] });

/** The module without its custom sections, which hold only names. */
function stripped(module) {
  const kept = [module.subarray(0, 8)];
  for (let start = 8, end; start < module.length; start = end) {
    let size = 0;
    end = start + 1;
    do size += (module[end] & 0x7f) * 128 ** (end - start - 1);
    while (module[end++] & 0x80);
    end += size;
    if (module[start] !== 0) kept.push(module.subarray(start, end));
  }
  return Buffer.concat(kept);
}

/**
 * ASCII that gzip packs nearly as well as the bytes, unlike base64 or hex. A byte stands for its rank in `order`. Of the 87 characters
 * from code 40 on, 85 are the first ranks, and the last two each start a pair.
 */
function asText(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const order = [...counts.keys()].toSorted((a, b) => counts[b] - counts[a]);
  const digits = (rank) => (rank < 85 ? [rank] : [85 + Math.floor((rank - 85) / 87), (rank - 85) % 87]);
  const spellings = Array.from(counts, (_, byte) => String.fromCharCode(...digits(order.indexOf(byte)).map((digit) => 40 + digit)));
  return { order, text: Array.from(bytes, (byte) => spellings[byte]).join("") };
}

const workspace = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const { version } = workspace.packages.find(({ name }) => name === "fourfold-wasm");
if (version !== JSON.parse(readFileSync("package.json")).version) {
  throw new Error(`the version in package.json is not Cargo's, ${version}`);
}

const build = ["rustc", "--locked", "--package=fourfold-wasm", "--profile=wasm", "--crate-type=cdylib"];
cargo("xtask", "cross", TARGET, ...build, "--", ...LINKER.map((option) => `-Clink-arg=${option}`));
const module = stripped(readFileSync(`${workspace.target_directory}/${TARGET}/wasm/fourfold_wasm.wasm`));

rmSync("dist", { recursive: true, force: true });
const tsc = (...words) => execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", ...words], { stdio: "inherit" });

// ES modules, for browsers and bundlers.
tsc();
writeFileSync("dist/binary.js", `export default ${JSON.stringify(asText(module))};\n`);

// CommonJS, for `require`. In Node `import` leads there too, so that a program has one copy of each class.
mkdirSync("dist/commonjs");
writeFileSync("dist/commonjs/package.json", '{ "type": "commonjs" }\n');
tsc("--emitDeclarationOnly", "--outDir", "dist/commonjs");
const bundle = { entryPoints: ["dist/index.js"], bundle: true, keepNames: true, platform: "neutral", logLevel: "warning" };
await esbuild.build({ ...bundle, format: "cjs", outfile: "dist/commonjs/index.js" });
const names = Object.keys(await import("./dist/index.js")).join(", ");
writeFileSync("dist/node.js", `import all from "./commonjs/index.js";\nexport const { ${names} } = all;\n`);

// Cloudflare Workers compile only what is uploaded as a module of its own.
writeFileSync("dist/fourfold.wasm", module);
const setup = ({ onResolve }) => onResolve({ filter: /binary\.js$/ }, () => ({ path: "./fourfold.wasm", external: true }));
await esbuild.build({ ...bundle, format: "esm", outfile: "dist/workerd.js", plugins: [{ name: "module", setup }] });

copyFileSync("../../docs/javascript.md", "README.md");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
