// Qubic's keys, identities, transactions, ticks and signatures, with the verdicts of qubic/core.
export { identityFromPublicKey, identityToPublicKey } from "./identity.js";
export { type MessageForm, signatureFromLetters, signatureToLetters, verifyMessage } from "./message.js";
export { digest, k12, verify, verifyMany } from "./signature.js";
export * from "./ticks.js";
export {
  parseTransaction,
  type Transaction,
  type TransactionFields,
  transactionIdFromLetters,
  transactionIdToLetters,
  unsignedTransaction,
  verifyTransaction,
  withSignature,
} from "./transaction.js";
export { generateSeed, Wallet } from "./wallet.js";
