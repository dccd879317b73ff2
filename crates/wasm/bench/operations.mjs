// The timed calls, for any host.
import library from "@qubic-lib/qubic-ts-library/dist/crypto/index.js";
import { curve41417, fourq, qubic, schnorrq } from "fourfold";

function milliseconds(operation, count) {
  const start = performance.now();
  for (let call = 0; call < count; call++) operation();
  return performance.now() - start;
}

/** Microseconds for a call of each operation, in the best of several rounds that they take in turn. */
function time(operations) {
  // A round is long enough for a browser's coarse clock.
  const counts = operations.map((operation) => {
    let count = 1;
    while (milliseconds(operation, count) < 15) count *= 2;
    return count;
  });
  const rounds = Array.from({ length: 16 }, () => operations.map((operation, i) => milliseconds(operation, counts[i])));
  return counts.map((count, i) => (1000 * Math.min(...rounds.map((round) => round[i]))) / count);
}

/** A Markdown table. `native` may hold calls of other code, by the names of the rows. */
export async function report(native = {}) {
  const theirs = await (library.default ?? library);
  const [digest, data, secret] = [32, 80, 32].map((length) => crypto.getRandomValues(new Uint8Array(length)));
  let key;
  const first = milliseconds(() => (key = schnorrq.SigningKey.fromBytes(secret)), 1);
  const [signature, verifier] = [key.sign(digest), key.verifyingKey()];
  const wallet = qubic.Wallet.fromSubseed(secret);
  const [publicKey, signed, out] = [wallet.publicKey(), wallet.sign(digest), new Uint8Array(32)];
  theirs.K12(data, out, 32);
  const pairs = [[out, qubic.digest(data)], [theirs.schnorrq.sign(secret, publicKey, digest), signed]];
  if (pairs.some(([a, b]) => a.join() !== b.join())) throw new Error("the two libraries differ");
  const exchange = (own, peer = own.publicKey()) => own.exchange.bind(own, peer);

  const rows = [
    ["SchnorrQ, sign", () => key.sign(digest)],
    ["SchnorrQ, verify", () => verifier.verify(digest, signature)],
    ["SchnorrQ, decode the key and verify", () => schnorrq.verifyMany([verifier.toBytes()], [digest], [signature])],
    ["FourQ, exchange", exchange(fourq.PrivateKey.generate()), () => theirs.kex.compressedSecretAgreement(secret, publicKey)],
    ["Curve41417, exchange, Montgomery", exchange(curve41417.PrivateKey.generate())],
    ["Curve41417, exchange, ZRTP", exchange(curve41417.PrivateKey.generate("zrtp"))],
    ["Qubic, sign a digest", () => wallet.sign(digest), () => theirs.schnorrq.sign(secret, publicKey, digest)],
    ["Qubic, verify", () => qubic.verify(publicKey, digest, signed), () => theirs.schnorrq.verify(publicKey, digest, signed)],
    ["Qubic, 4,096 attempts at a vote", () => wallet.trySignVote(digest, 4096, 255)],
    ["KangarooTwelve of 80 bytes", () => qubic.digest(data), () => theirs.K12(data, out, 32)],
  ].map(([name, ...operations]) => {
    const columns = [operations[0], operations[1], native[name]];
    const times = time(columns.filter(Boolean));
    return `| ${name} | ${columns.map((operation) => (operation ? times.shift().toPrecision(3) : "")).join(" | ")} |`;
  });
  const head = ["| Microseconds | fourfold | qubic-ts-library | Ed25519 or X25519 of `node:crypto` |", "|---|--:|--:|--:|"];
  return [...head, ...rows, `\nThe first call, which compiles the module, took ${first.toFixed(0)} ms.`].join("\n");
}
