/** The WebAssembly module in lower-case hexadecimal, which build.mjs writes. */
declare const binary: string;
export default binary;
