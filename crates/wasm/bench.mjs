// Prints the time of each operation of the package that `npm pack` has built, beside Node's own Ed25519 and X25519.
import * as crypto from "node:crypto";
import { curve41417, fourq, qubic, schnorrq } from "fourfold";

/** Microseconds of CPU time for a call, in the best of several rounds. */
function time(operation) {
  let best = Infinity;
  for (let round = 0, count = 1; round < 16; round++) {
    const start = process.cpuUsage();
    for (let i = 0; i < count; i++) operation();
    const { user, system } = process.cpuUsage(start);
    if (user + system < 15_000) count *= 2;
    else best = Math.min(best, (user + system) / count);
  }
  return best;
}

const message = new Uint8Array(32);
const start = performance.now();
const key = schnorrq.SigningKey.generate();
console.log(`| First call, which compiles the module | ${Math.round(1000 * (performance.now() - start))} | |`);

const [signature, verifier] = [key.sign(message), key.verifyingKey()];
const wallet = qubic.Wallet.fromSeed(qubic.generateSeed());
const fields = { destination: wallet.identity, amount: 1n, tick: 1 };
const transaction = wallet.signTransaction(fields);
const [ed, x] = ["ed25519", "x25519"].map((type) => crypto.generateKeyPairSync(type));
const edSignature = crypto.sign(null, message, ed.privateKey);
const exchange = (secret, peer = secret.publicKey()) => secret.exchange.bind(secret, peer);

for (const [name, ...operations] of [
  ["SchnorrQ, sign", () => key.sign(message), () => crypto.sign(null, message, ed.privateKey)],
  [
    "SchnorrQ, verify",
    () => verifier.verify(message, signature),
    () => crypto.verify(null, message, ed.publicKey, edSignature),
  ],
  ["SchnorrQ, decode the key and verify", () => schnorrq.verifyMany([verifier.toBytes()], [message], [signature])],
  ["FourQ, exchange", exchange(fourq.PrivateKey.generate()), () => crypto.diffieHellman(x)],
  ["Curve41417, exchange (Montgomery)", exchange(curve41417.PrivateKey.generate())],
  ["Curve41417, exchange (ZRTP)", exchange(curve41417.PrivateKey.generate("zrtp"))],
  ["Qubic, sign a transaction", () => wallet.signTransaction(fields)],
  ["Qubic, verify a transaction", () => qubic.verifyTransaction(transaction)],
]) {
  const [ours, theirs = ""] = operations.map((operation) => Math.round(time(operation)));
  console.log(`| ${name} | ${ours} | ${theirs} |`);
}
