import { whole } from "../check.js";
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
