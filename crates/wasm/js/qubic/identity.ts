import { bytes, utf8 } from "../check.js";
import { type Bytes, call, text } from "../module.js";

/** The 60 upper-case letters of a public key or a contract. */
export function identityFromPublicKey(publicKey: Uint8Array): string {
  return text(call("qubic_identity", [bytes("publicKey", publicKey, 32)])[0]);
}

/** The 32 bytes of an identity. A wrong letter, length or checksum throws a `FourfoldError`. */
export function identityToPublicKey(identity: string): Bytes {
  return call("qubic_public_key", [utf8("identity", identity)])[0];
}
