import { bytes, unsigned, utf8, whole, wrongType } from "../check.js";
import { accepts, type Bytes, call, text } from "../module.js";

/** What the sender of a transaction chooses. */
export interface TransactionFields {
  /** The identity that is paid, or the contract that is called. */
  destination: string;
  /** From 0 to 10^15. */
  amount: bigint;
  /** The tick in which it is to run. */
  tick: number;
  /** The kind of payload. The default, 0, is a plain transfer. */
  inputType?: number;
  /** At most 1024 bytes. */
  payload?: Uint8Array;
}

/** A transaction of a valid form. Its signature counts for nothing until `verifyTransaction` has passed its bytes. */
export interface Transaction extends Required<TransactionFields> {
  /** The identity that pays and signs. */
  source: string;
  payload: Bytes;
  signature: Bytes;
  /** What is signed. */
  digest: Bytes;
  /** The name by which explorers know it: 60 lower-case letters. */
  id: string;
}

/** @internal */
export function build(name: string, source: Uint8Array | string, fields: TransactionFields): Bytes {
  if (typeof fields !== "object" || fields === null) throw wrongType("fields", "an object", fields);
  const { destination, amount, tick, inputType = 0, payload = new Uint8Array(), ...others } = fields;
  // A misspelt field would be left out of a transaction that still pays.
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw new TypeError(`a transaction has no field "${unknown}" to set`);
  if (typeof amount !== "bigint") throw wrongType("amount", "a bigint", amount);
  if (amount !== BigInt.asIntN(64, amount)) throw new RangeError("amount must fit a signed 64-bit integer");
  const inputs = [source, utf8("destination", destination), whole("payload", payload)];
  const integers = [amount, unsigned("tick", tick, 32), unsigned("inputType", inputType, 16)];
  return call(name, inputs, ...integers)[0];
}

/** A transaction whose signature is all zeros. A signer elsewhere signs the `digest` that `parseTransaction` gives. */
export function unsignedTransaction(source: string, fields: TransactionFields): Bytes {
  return build("qubic_unsigned_transaction", utf8("source", source), fields);
}

/** A copy of a transaction with this signature, which is not checked. */
export function withSignature(transaction: Uint8Array, signature: Uint8Array): Bytes {
  parseTransaction(transaction);
  const signed = new Uint8Array(transaction);
  signed.set(bytes("signature", signature, 64), signed.length - 64);
  return signed;
}

/** The 60 lower-case letters of a transaction's id, from the digest of all its bytes. */
export function transactionIdToLetters(id: Uint8Array): string {
  return text(call("qubic_id_to_letters", [bytes("id", id, 32)])[0]);
}

/** Reads what `transactionIdToLetters` writes. A wrong checksum throws a `FourfoldError`. */
export function transactionIdFromLetters(letters: string): Bytes {
  return call("qubic_id_from_letters", [utf8("letters", letters)])[0];
}

/** The fields of a transaction. A wrong length, amount or size of payload throws a `FourfoldError`. */
export function parseTransaction(transaction: Uint8Array): Transaction {
  const [payload, signature, digest, ...rest] = call("qubic_parse_transaction", [whole("transaction", transaction)]);
  const [id, source, destination, amount, tick, inputType] = rest.map(text);
  const integers = { amount: BigInt(amount), tick: Number(tick), inputType: Number(inputType) };
  return { id, source, destination, ...integers, payload, signature, digest };
}

/** Whether a transaction has a valid form, and its source has signed it. */
export function verifyTransaction(transaction: Uint8Array): boolean {
  return accepts("qubic_verify_transaction", [whole("transaction", transaction)]);
}
