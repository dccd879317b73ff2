import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import test from "node:test";
import * as fourfold from "fourfold";
import { checkVectors, hex, unhex } from "./vectors.mjs";

const { qubic, schnorrq } = fourfold;
const load = (name, folder = "vectors") => JSON.parse(readFileSync(`${folder}/${name}.json`));
const external = process.env.FOURFOLD_EXTERNAL_VECTORS;

test("known answers", async () => {
  assert.ok((await checkVectors(fourfold, load)) > 400);
});

test("Qubic's own vectors", { skip: !external }, () => {
  const { keys, sign, verify } = load("qubic_upstream", external);
  for (const item of keys) assert.equal(qubic.Wallet.fromSeed(item.seed).identity.toLowerCase(), item.identity_lowercase);
  for (const item of sign) {
    assert.equal(hex(qubic.Wallet.fromSubseed(unhex(item.subseed)).sign(unhex(item.digest))), item.signature);
  }
  for (const item of verify) {
    assert.equal(qubic.verify(unhex(item.public_key), unhex(item.digest), unhex(item.signature)), item.valid);
  }
});

test("the main network's lists", { skip: !external }, () => {
  for (const item of load("qubic_mainnet", external).computor_lists) {
    assert.equal(qubic.verifyComputorList(unhex(item.bytes)), item.signer === qubic.ARBITRATOR);
    assert.ok(qubic.verifyComputorList(unhex(item.bytes), item.signer));
  }
});

test("require gives the same classes and functions", () => {
  assert.deepEqual({ ...createRequire(import.meta.url)("fourfold") }, { ...fourfold });
});

test("text is signed as its UTF-8", () => {
  const wallet = qubic.Wallet.fromSeed("a".repeat(55));
  for (const text of ["", "\0\x7f\x80\u07ff\u0800\ufeff\uffff\u{10000}\u{10ffff}", "é€😀".repeat(30_000)]) {
    assert.deepEqual(wallet.signMessage(text, "raw"), wallet.signMessage(Buffer.from(text), "raw"));
  }
});

test("messages on both sides of a piece, and of many pieces", () => {
  const integer = (bytes) => BigInt(`0x${hex(bytes.subarray(0, 32).toReversed())}`);
  const sha512 = (...parts) => parts.reduce((hash, part) => hash.update(part), createHash("sha512")).digest();
  const order = 0x29cbc14e5e0a72f05397829cbc14e5dfbd004dfe0f79992fb2540ec7768ce7n;
  const key = schnorrq.SigningKey.generate();
  const [expanded, verifier] = [sha512(key.toBytes()), key.verifyingKey()];
  for (const length of [65535, 65536, 65537, 131072, 20_000_003]) {
    // A view at an odd offset.
    const message = randomBytes(length + 1).subarray(1);
    const signature = key.sign(message);
    const nonce = integer(sha512(expanded.subarray(32), message));
    const challenge = integer(sha512(signature.subarray(0, 32), verifier.toBytes(), message));
    assert.equal((integer(signature.subarray(32)) + challenge * integer(expanded) - nonce) % order, 0n);
    assert.ok(verifier.verify(message, signature));
    message[length - 1] ^= 1;
    assert.ok(!verifier.verify(message, signature));
  }
});

test("a long Qubic message has the digest that is read in pieces", () => {
  const [wallet, message] = [qubic.Wallet.fromSeed(qubic.generateSeed()), randomBytes(20_000_003)];
  const digest = qubic.digest(Buffer.concat([Buffer.from("Qubic Signed Message:\n"), message]));
  assert.deepEqual(wallet.signMessage(message, "prefixed"), wallet.sign(digest));
  assert.ok(qubic.verifyMessage(wallet.publicKey(), message, wallet.signMessage(message, "raw"), "raw"));
});

test("randomised signatures are valid, in order and all different", () => {
  const wallet = qubic.Wallet.fromSeed(qubic.generateSeed());
  const digests = Array.from({ length: 1100 }, (_, i) => new Uint8Array(32).fill(i % 3));
  const signatures = wallet.signManyRandomized(digests);
  assert.equal(new Set(signatures.map(hex)).size, digests.length);
  assert.ok(qubic.verifyMany(digests.map(() => wallet.publicKey()), digests, signatures).every(Boolean));
  assert.deepEqual([wallet.signManyRandomized([]), qubic.verifyMany([], [], [])], [[], []]);
});
