import { bytes, bytesOrUtf8, list, unsigned } from "../check.js";
import { type Bytes, call, text } from "../module.js";
import { permitted, Vault } from "../vault.js";
import { identityFromPublicKey } from "./identity.js";
import { isRaw, type MessageForm } from "./message.js";
import { VOTE_THRESHOLD } from "./ticks.js";
import { build, type TransactionFields } from "./transaction.js";

/** The digests in one call to the module, which keeps its memory small. */
const CHUNK = 1024;

const wallets = new Vault();

/** 55 new letters from `crypto.getRandomValues`, to be written down. Nothing can wipe a string. */
export function generateSeed(): string {
  const [letters] = call("qubic_generate_seed", []);
  const seed = text(letters);
  letters.fill(0);
  return seed;
}

/** The secrets of one identity. */
export class Wallet {
  /** The address: 60 upper-case letters. */
  readonly identity: string;
  readonly #publicKey: Bytes;

  private constructor(permit: unknown, publicKey: Bytes) {
    permitted(permit, "Wallet.fromSeed");
    this.identity = identityFromPublicKey(publicKey);
    this.#publicKey = publicKey;
  }

  static #open(secret: Uint8Array | string, isSubseed: boolean): Wallet {
    const [state, publicKey] = call("qubic_wallet", [secret], isSubseed);
    return wallets.store(state, (permit) => new Wallet(permit, publicKey));
  }

  /** Takes 55 letters from a to z, as a string or in ASCII. */
  static fromSeed(seed: string | Uint8Array): Wallet {
    return Wallet.#open(bytesOrUtf8("seed", seed), false);
  }

  /** Takes the 32-byte digest of a seed, which ts-library calls `privateKey`. */
  static fromSubseed(subseed: Uint8Array): Wallet {
    return Wallet.#open(bytes("subseed", subseed, 32), true);
  }

  /** The 32 bytes of the identity. */
  publicKey(): Bytes {
    return this.#publicKey.slice();
  }

  /** The secret that signs, which ts-library calls `privateKey`. It is yours to wipe. */
  subseed(): Bytes {
    return call("qubic_secret", [wallets.get(this)], true)[0];
  }

  /** What qubic/core calls the private key: the secret of `sharedKey`. It is yours to wipe. */
  privateKey(): Bytes {
    return call("qubic_secret", [wallets.get(this)], false)[0];
  }

  /** Builds and signs a transaction from this wallet, and gives the bytes to broadcast. */
  signTransaction(fields: TransactionFields): Bytes {
    return build("qubic_sign_transaction", wallets.get(this), fields);
  }

  /** The signature of a message. A raw one of 32 bytes is refused, since it could be the digest of a transaction. */
  signMessage(message: string | Uint8Array, form: MessageForm): Bytes {
    return call("qubic_sign_message", [wallets.get(this), bytesOrUtf8("message", message)], isRaw(form))[0];
  }

  /** The signature of a digest. It is the same each time. Whoever chose the digest may have chosen a transaction's. */
  sign(digest: Uint8Array): Bytes {
    return call("qubic_sign", [wallets.get(this), bytes("digest", digest, 32)])[0];
  }

  /** A new signature of each digest, even of one that comes twice. */
  signManyRandomized(digests: readonly Uint8Array[]): Bytes[] {
    const [state, all] = [wallets.get(this), list("digests", digests, 32)];
    const signatures = [];
    for (let first = 0; first < all.length; first += CHUNK) {
      const chunk = all.slice(first, first + CHUNK);
      signatures.push(...call("qubic_sign_randomized", [state, ...chunk], chunk.length));
    }
    return signatures;
  }

  /**
   * Searches for a signature whose first four bytes, big-endian, are at most the threshold, as a tick vote needs. One below 255
   * is refused. The threshold changes over time: see `VOTE_THRESHOLD`.
   */
  signVote(digest: Uint8Array, threshold: number = VOTE_THRESHOLD): Bytes {
    return this.trySignVote(digest, Number.MAX_SAFE_INTEGER, threshold)!;
  }

  /** The same, but `undefined` after so many attempts. Each call searches anew, so a loop of them can yield or stop. */
  trySignVote(digest: Uint8Array, attempts: number, threshold: number = VOTE_THRESHOLD): Bytes | undefined {
    const limits = [unsigned("threshold", threshold, 32), BigInt(unsigned("attempts", attempts, 53))];
    return call("qubic_sign_vote", [wallets.get(this), bytes("digest", digest, 32)], ...limits)[0];
  }

  /** The 32 bytes shared with the owner of a public key. Pass them through a key derivation function. */
  sharedKey(publicKey: Uint8Array): Bytes {
    return call("qubic_shared_key", [wallets.get(this), bytes("publicKey", publicKey, 32)])[0];
  }

  /** Overwrites the secrets. The wallet cannot sign afterwards. */
  wipe(): void {
    wallets.wipe(this);
  }
}
