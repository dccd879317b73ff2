// SchnorrQ signatures with SHA-512, with the bytes of FourQlib.
import { bytes, choice, list, rows } from "./check.js";
import { accepts, attempt, type Bytes, call, random } from "./module.js";
import { permitted, Vault } from "./vault.js";

/** Which public keys count. `"compatible"` also takes those with a part of small order, with FourQlib's verdicts. */
export type Rules = "strict" | "compatible";

const signingKeys = new Vault();
const verifyingKeys = new Vault();
let fromState: (state: Bytes, encoding: Bytes) => VerifyingKey;

function isCompatible(rules: Rules): number {
  return choice("rules", rules, "strict", "compatible");
}

/** A secret key. */
export class SigningKey {
  readonly #verifyingKey: VerifyingKey;

  private constructor(permit: unknown, verifyingKey: VerifyingKey) {
    permitted(permit, "SigningKey.fromBytes or SigningKey.generate");
    this.#verifyingKey = verifyingKey;
  }

  /** A new key from `crypto.getRandomValues`. */
  static generate(): SigningKey {
    const secret = random(new Uint8Array(32));
    const key = SigningKey.fromBytes(secret);
    secret.fill(0);
    return key;
  }

  /** Takes any 32 bytes. */
  static fromBytes(secret: Uint8Array): SigningKey {
    const [state, publicState, encoding] = call("schnorrq_signing_key", [bytes("secret", secret, 32)]);
    return signingKeys.store(state, (permit) => new SigningKey(permit, fromState(publicState, encoding)));
  }

  /** A copy of the 32 secret bytes. */
  toBytes(): Bytes {
    return call("schnorrq_secret", [signingKeys.get(this)])[0];
  }

  /** The public key. */
  verifyingKey(): VerifyingKey {
    return this.#verifyingKey;
  }

  /** The 64-byte signature of a message. It is the same each time. */
  sign(message: Uint8Array): Bytes {
    return call("schnorrq_sign", [signingKeys.get(this), bytes("message", message)])[0];
  }

  /** The signature of each message. */
  signMany(messages: readonly Uint8Array[]): Bytes[] {
    return list("messages", messages).map((message) => this.sign(message));
  }

  /** Overwrites the secret. The key cannot sign afterwards. */
  wipe(): void {
    signingKeys.wipe(this);
  }
}

/** A public key that has been checked. */
export class VerifyingKey {
  readonly #encoding: Bytes;

  private constructor(permit: unknown, encoding: Bytes) {
    permitted(permit, "VerifyingKey.fromBytes");
    this.#encoding = encoding;
  }

  static {
    fromState = (state, encoding) => verifyingKeys.store(state, (permit) => new VerifyingKey(permit, encoding));
  }

  /** Decodes 32 bytes, and throws a `FourfoldError` if the rules refuse them. */
  static fromBytes(publicKey: Uint8Array, rules: Rules = "strict"): VerifyingKey {
    const encoding = new Uint8Array(bytes("publicKey", publicKey, 32));
    return fromState(call("schnorrq_verifying_key", [encoding], isCompatible(rules))[0], encoding);
  }

  /** The 32 bytes. */
  toBytes(): Bytes {
    return this.#encoding.slice();
  }

  /** Whether the signature is valid. */
  verify(message: Uint8Array, signature: Uint8Array): boolean {
    const inputs = [verifyingKeys.get(this), bytes("message", message), bytes("signature", signature, 64)];
    return accepts("schnorrq_verify", inputs);
  }
}

/** Whether each signature is valid. A key that the rules refuse gives `false`. */
export function verifyMany(
  publicKeys: readonly Uint8Array[],
  messages: readonly Uint8Array[],
  signatures: readonly Uint8Array[],
  rules: Rules = "strict",
): boolean[] {
  const compatible = isCompatible(rules);
  return rows({
    publicKeys: list("publicKeys", publicKeys, 32),
    messages: list("messages", messages),
    signatures: list("signatures", signatures, 64),
  }).map(([publicKey, message, signature]) => {
    const key = attempt("schnorrq_verifying_key", [publicKey], compatible);
    return typeof key !== "string" && accepts("schnorrq_verify", [key[0], message, signature]);
  });
}
