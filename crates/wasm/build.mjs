// Compiles the module and writes it as dist/binary.js, with the other files that `npm pack` needs from outside.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const TARGET = "wasm32-unknown-unknown";
// The whole stack is wiped after each call, so it is kept small. It lies first, where an overflow traps.
const LINKER = ["--stack-first", "-zstack-size=65536"];

const cargo = (...words) => execFileSync("cargo", words, { stdio: ["ignore", "pipe", "inherit"] });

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

const workspace = JSON.parse(cargo("metadata", "--no-deps", "--format-version=1"));
const { version } = workspace.packages.find(({ name }) => name === "fourfold-wasm");
if (version !== JSON.parse(readFileSync("package.json")).version) {
  throw new Error(`the version in package.json is not Cargo's, ${version}`);
}

const build = ["rustc", "--locked", "--package=fourfold-wasm", "--profile=wasm", "--crate-type=cdylib"];
cargo("xtask", "cross", TARGET, ...build, "--", ...LINKER.map((option) => `-Clink-arg=${option}`));
const module = stripped(readFileSync(`${workspace.target_directory}/${TARGET}/wasm/fourfold_wasm.wasm`));

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
// Hexadecimal keeps the repetitions that base64 hides from gzip.
writeFileSync("dist/binary.js", `export default "${module.toString("hex")}";\n`);
copyFileSync("../../docs/javascript.md", "README.md");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
