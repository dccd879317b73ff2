import { bytes, bytesOrUtf8, choice, utf8 } from "../check.js";
import { accepts, type Bytes, call, text } from "../module.js";

/** What is signed: the message itself, as in qubic/wallet, or its digest after a prefix, as in qubic/wallet-app. */
export type MessageForm = "prefixed" | "raw";

/** @internal */
export function isRaw(form: MessageForm): number {
  return choice("form", form, "prefixed", "raw");
}

/** Whether the signature of a message is valid. A string counts as its UTF-8. */
export function verifyMessage(
  publicKey: Uint8Array,
  message: string | Uint8Array,
  signature: Uint8Array,
  form: MessageForm,
): boolean {
  const inputs = [bytes("publicKey", publicKey, 32), bytesOrUtf8("message", message), bytes("signature", signature, 64)];
  return accepts("qubic_verify_message", inputs, isRaw(form));
}

/** A signature and its checksum as 130 letters from A to P, as qubic/wallet shows it. */
export function signatureToLetters(signature: Uint8Array): string {
  return text(call("qubic_signature_to_letters", [bytes("signature", signature, 64)])[0]);
}

/** Reads what `signatureToLetters` writes, in either case. */
export function signatureFromLetters(letters: string): Bytes {
  return call("qubic_signature_from_letters", [utf8("letters", letters)])[0];
}
