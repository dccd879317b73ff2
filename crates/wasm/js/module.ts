// Calls into the WebAssembly module, which starts at first use. `src/host.rs` is the other side.
import binary from "./binary.js";
import { FourfoldError } from "./error.js";

export type Bytes = Uint8Array<ArrayBuffer>;
type Parameter = number | bigint | boolean;
type Exports = { memory: WebAssembly.Memory; wipe_heap(): number } & Record<string, (...p: Parameter[]) => void>;

/** Memory cannot shrink, so an instance that has grown beyond this is let go. */
const KEPT_MEMORY = 16 << 20;

let compiled: WebAssembly.Module | undefined;
let instance: Exports | undefined;
let memory: Bytes;
let inputs: readonly Uint8Array[] = [];
let results: Bytes[] = [];
let refusal: string | undefined;

const decoder = /* @__PURE__ */ new TextDecoder();

export function text(bytes: Uint8Array): string {
  return decoder.decode(bytes);
}

export function random(bytes: Bytes): Bytes {
  return crypto.getRandomValues(bytes);
}

/** The whole memory. A view is empty once the memory has grown. */
function view(): Bytes {
  return memory.length > 0 ? memory : (memory = new Uint8Array(instance!.memory.buffer));
}

// Addresses arrive as signed integers.
function part(address: number, length: number): Bytes {
  return view().subarray(address >>> 0, (address >>> 0) + length);
}

const host = {
  input_length: (input: number) => inputs[input].length,
  read_input(input: number, offset: number, to: number, length: number) {
    const source = inputs[input];
    if (offset + length > source.length) throw new RangeError("an input shrank while it was being read");
    view().set(length === source.length ? source : source.subarray(offset, offset + length), to >>> 0);
  },
  add_result: (from: number, length: number) => results.push(view().slice(from >>> 0, (from >>> 0) + length)),
  refuse: (reason: number, length: number) => void (refusal = text(part(reason, length))),
  fill_random: (to: number, length: number) => void random(part(to, length)),
};

function decode(hex: string): Bytes {
  const bytes = new Uint8Array(hex.length / 2);
  const digit = (place: number) => (hex.charCodeAt(place) & 15) + 9 * (hex.charCodeAt(place) >> 6);
  for (let i = 0; i < bytes.length; i++) bytes[i] = (digit(2 * i) << 4) | digit(2 * i + 1);
  return bytes;
}

function start(): Exports {
  compiled ??= new WebAssembly.Module(decode(binary));
  const exports = new WebAssembly.Instance(compiled, { host }).exports as Exports;
  memory = new Uint8Array(exports.memory.buffer);
  return exports;
}

/** The results of an export, or its reason to refuse. Nothing of the call stays in the module's memory. */
export function attempt(name: string, given: readonly Uint8Array[], ...parameters: Parameter[]): Bytes[] | string {
  const exports = (instance ??= start());
  let sound = false;
  inputs = given;
  try {
    exports[name](...parameters);
    view().fill(0, 0, exports.wipe_heap());
    sound = view().length <= KEPT_MEMORY;
    return refusal ?? results;
  } finally {
    // An exception leaves the stack pointer where it was, so the instance is of no further use.
    if (!sound) {
      view().fill(0);
      instance = undefined;
      memory = new Uint8Array();
    }
    inputs = [];
    results = [];
    refusal = undefined;
  }
}

/** The results of an export. A refusal is thrown. */
export function call(name: string, given: readonly Uint8Array[], ...parameters: Parameter[]): Bytes[] {
  const outcome = attempt(name, given, ...parameters);
  if (typeof outcome === "string") throw new FourfoldError(outcome);
  return outcome;
}

/** Whether an export accepts its inputs. */
export function accepts(name: string, given: readonly Uint8Array[], ...parameters: Parameter[]): boolean {
  return typeof attempt(name, given, ...parameters) !== "string";
}
