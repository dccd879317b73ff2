// Runs the probe's WebAssembly module, given as the argument, on the files `input` and `output`.
import { readFileSync, writeFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { memory, buffer, run } = instance.exports;
const bytes = new Uint8Array(memory.buffer, buffer(), 32);
bytes.set(readFileSync("input").subarray(0, 32));
run();
writeFileSync("output", bytes);
