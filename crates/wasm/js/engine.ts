// Compiles the module. If the engine refuses, the error says what to change.
import binary from "./binary.js";

let compiled: WebAssembly.Module | undefined = "text" in binary ? undefined : binary;

/** Undoes `asText` of build.mjs. */
function bytes() {
  const { order, text } = binary as { order: number[]; text: string };
  const decoded = new Uint8Array(text.length);
  let length = 0;
  for (let place = 0; place < text.length; ) {
    const digit = text.charCodeAt(place++) - 40;
    decoded[length++] = order[digit < 85 ? digit : 85 + 87 * (digit - 85) + text.charCodeAt(place++) - 40];
  }
  return decoded.subarray(0, length);
}

function cure(cause: unknown, waited: boolean): string {
  if (typeof WebAssembly === "undefined") {
    return "WebAssembly is missing or switched off. Switch it on (in Safari, leave Lockdown Mode), or use another engine";
  }
  if (!compiled && !WebAssembly.validate(bytes())) {
    return "the engine lacks WebAssembly SIMD. Use Chrome 96, Firefox 89, Safari 16.4, Node 20 or later, on a CPU with vectors";
  }
  if ((cause as Error).name === "RangeError") {
    return waited ? "there is no memory for it" : "it is too large to start at once, or memory is short. First `await init()`";
  }
  return (
    "compiling WebAssembly is forbidden. Add 'wasm-unsafe-eval' to script-src in the content security policy or, " +
    'for Cloudflare Workers, bundle with the export condition "workerd"'
  );
}

function explained(cause: unknown, waited: boolean): Error {
  return Object.assign(new Error(`fourfold cannot start: ${cure(cause, waited)}.`), { cause });
}

/** @internal */
export function instantiate(imports: WebAssembly.Imports): WebAssembly.Instance {
  try {
    compiled ??= new WebAssembly.Module(bytes());
    return new WebAssembly.Instance(compiled, imports);
  } catch (cause) {
    throw explained(cause, false);
  }
}

/** @internal */
export async function instantiateLater(imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
  try {
    compiled ??= await WebAssembly.compile(bytes());
    return await WebAssembly.instantiate(compiled, imports);
  } catch (cause) {
    throw explained(cause, true);
  }
}
