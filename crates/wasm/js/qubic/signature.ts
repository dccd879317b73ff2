import { bytes, list, rows, unsigned } from "../check.js";
import { accepts, type Bytes, call } from "../module.js";

/** 32 bytes of KangarooTwelve: what Qubic signs in place of the data. */
export function digest(data: Uint8Array): Bytes {
  return k12(data, 32);
}

/** KangarooTwelve with any length of output below 1 GiB. */
export function k12(data: Uint8Array, length: number): Bytes {
  return call("qubic_digest", [bytes("data", data)], unsigned("length", length, 30))[0];
}

/** Whether qubic/core accepts the signature of a digest. */
export function verify(publicKey: Uint8Array, digest: Uint8Array, signature: Uint8Array): boolean {
  const inputs = [bytes("publicKey", publicKey, 32), bytes("digest", digest, 32), bytes("signature", signature, 64)];
  return accepts("qubic_verify", inputs);
}

/** The verdict of `verify` on each item. */
export function verifyMany(
  publicKeys: readonly Uint8Array[],
  digests: readonly Uint8Array[],
  signatures: readonly Uint8Array[],
): boolean[] {
  return rows({
    publicKeys: list("publicKeys", publicKeys, 32),
    digests: list("digests", digests, 32),
    signatures: list("signatures", signatures, 64),
  }).map((inputs) => accepts("qubic_verify", inputs));
}
