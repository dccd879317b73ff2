// Key exchange on Curve41417.
import { bytes, choice } from "./check.js";
import { type Bytes, call } from "./module.js";
import { permitted, Vault } from "./vault.js";

/** How keys and secrets are written. ZRTP's keys and MIRACL's go with each other, and Montgomery keys with no others. */
export type Format = "montgomery" | "zrtp" | "miracl";

const secrets = new Vault();

/** In the order of `src/ecdh.rs`. */
function code(format: Format): number {
  return choice("format", format, "montgomery", "zrtp", "miracl");
}

/** One party's secret. */
export class PrivateKey {
  /** The format of the secret, its public key and its shared secrets. */
  readonly format: Format;

  private constructor(permit: unknown, format: Format) {
    permitted(permit, "PrivateKey.fromBytes or PrivateKey.generate");
    this.format = format;
  }

  /** A new key from `crypto.getRandomValues`. */
  static generate(format: Format = "montgomery"): PrivateKey {
    const [secret] = call("curve41417_secret", [], code(format), true);
    return secrets.store(secret, (permit) => new PrivateKey(permit, format));
  }

  /** Takes 52 bytes. A secret of ZRTP or MIRACL must be a multiple of 8. */
  static fromBytes(secret: Uint8Array, format: Format = "montgomery"): PrivateKey {
    const [copy] = call("curve41417_secret", [bytes("secret", secret, 52)], code(format), false);
    return secrets.store(copy, (permit) => new PrivateKey(permit, format));
  }

  /** A copy of the 52 secret bytes. */
  toBytes(): Bytes {
    return secrets.get(this).slice();
  }

  /** The key to send to the peer, as its format writes it, or in MIRACL's 53 bytes if that format is not Montgomery. */
  publicKey(encoding?: "compressed"): Bytes {
    if (encoding !== undefined) choice("encoding", encoding, "compressed");
    return call("curve41417_public_key", [secrets.get(this)], code(this.format), encoding !== undefined)[0];
  }

  /** The 52 bytes shared with the owner of a public key. Pass them through a key derivation function. */
  exchange(peer: Uint8Array): Bytes {
    return call("curve41417_exchange", [secrets.get(this), bytes("peer", peer, 52, 53, 104, 105)], code(this.format))[0];
  }

  /** Overwrites the secret. The key cannot be used afterwards. */
  wipe(): void {
    secrets.wipe(this);
  }
}
