// Key exchange on FourQ.
import { bytes, choice } from "./check.js";
import { type Bytes, call, random } from "./module.js";
import { permitted, Vault } from "./vault.js";

/** Whose shared secret to compute. CIRCL's keeps a sign in the top bit, where FourQlib's has a zero. */
export type Format = "fourqlib" | "circl";

const secrets = new Vault();

/** One party's secret. */
export class PrivateKey {
  private constructor(permit: unknown) {
    permitted(permit, "PrivateKey.fromBytes or PrivateKey.generate");
  }

  /** A new key from `crypto.getRandomValues`. */
  static generate(): PrivateKey {
    return secrets.store(random(new Uint8Array(32)), (permit) => new PrivateKey(permit));
  }

  /** Takes any 32 bytes. */
  static fromBytes(secret: Uint8Array): PrivateKey {
    return secrets.store(new Uint8Array(bytes("secret", secret, 32)), (permit) => new PrivateKey(permit));
  }

  /** A copy of the 32 secret bytes. */
  toBytes(): Bytes {
    return secrets.get(this).slice();
  }

  /** The key to send to the peer: 32 bytes, or 64 uncompressed. */
  publicKey(encoding: "compressed" | "uncompressed" = "compressed"): Bytes {
    return call("fourq_public_key", [secrets.get(this)], choice("encoding", encoding, "compressed", "uncompressed"))[0];
  }

  /** The 32 bytes shared with the owner of a public key. Pass them through a key derivation function. */
  exchange(peer: Uint8Array, format: Format = "fourqlib"): Bytes {
    const inputs = [secrets.get(this), bytes("peer", peer, 32, 64)];
    return call("fourq_exchange", inputs, choice("format", format, "fourqlib", "circl"))[0];
  }

  /** Overwrites the secret. The key cannot be used afterwards. */
  wipe(): void {
    secrets.wipe(this);
  }
}
