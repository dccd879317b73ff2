/** The WebAssembly module as text, which build.mjs writes. Cloudflare's runtime gets it compiled. */
declare const binary: { order: number[]; text: string } | WebAssembly.Module;
export default binary;
