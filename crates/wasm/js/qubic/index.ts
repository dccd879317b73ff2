// Qubic's keys, identities, transactions and signatures, with the verdicts of qubic/core.
export { identityFromPublicKey, identityToPublicKey } from "./identity.js";
export { type MessageForm, signatureFromLetters, signatureToLetters, verifyMessage } from "./message.js";
export { digest, verify, verifyMany } from "./signature.js";
export { parseTransaction, type Transaction, type TransactionFields, verifyTransaction } from "./transaction.js";
export { generateSeed, Wallet } from "./wallet.js";
