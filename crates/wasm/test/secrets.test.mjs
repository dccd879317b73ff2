import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import test from "node:test";
import { inspect } from "node:util";
import { curve41417, fourq, qubic, schnorrq } from "fourfold";

// Watches the module's memory: as it starts, and whenever a call hands over a result.
const watched = [];
let duringCall = () => {};
const { Instance } = WebAssembly;
WebAssembly.Instance = function (module, { host }) {
  const add_result = (...result) => (duringCall(), host.add_result(...result));
  const instance = new Instance(module, { host: { ...host, add_result } });
  const now = () => Buffer.from(instance.exports.memory.buffer);
  watched.push({ now, fresh: Buffer.from(now()) });
  return instance;
};

const isZero = (bytes) => bytes.equals(Buffer.alloc(bytes.length));

/** The instance in use must be exactly as it started, and all others blank. */
function assertNothingLeft(name) {
  for (const { now, fresh } of watched) {
    const untouched = now().subarray(0, fresh.length).equals(fresh) && isZero(now().subarray(fresh.length));
    assert.ok(untouched || isZero(now()), `${name} left something in memory`);
  }
}

const [secret, message] = [randomBytes(32), randomBytes(32)];
const key = schnorrq.SigningKey.fromBytes(secret);
const wallet = qubic.Wallet.fromSubseed(secret);
const [short, ...long] = [fourq.PrivateKey.fromBytes(secret), ...["montgomery", "zrtp"].map(curve41417.PrivateKey.generate)];

test("the watch sees a secret while it is in use", () => {
  let seen = false;
  duringCall = () => (seen ||= watched.at(-1).now().includes(secret));
  key.sign(message);
  duringCall = () => {};
  assert.ok(seen);
});

test("no call leaves anything in the module's memory", () => {
  for (const operation of [
    () => schnorrq.SigningKey.generate().toBytes(),
    () => key.sign(message),
    () => key.sign(randomBytes(200_000)),
    ...[short, ...long].flatMap((own) => [() => own.publicKey(), () => own.exchange(own.publicKey())]),
    () => assert.throws(() => short.exchange(new Uint8Array(32))),
    () => qubic.Wallet.fromSeed(qubic.generateSeed()),
    () => assert.throws(() => qubic.Wallet.fromSeed("tooshort")),
    () => wallet.signTransaction({ destination: wallet.identity, amount: 1n, tick: 1 }),
    () => wallet.signManyRandomized(Array(300).fill(message)),
    ...[32, 8193, 200_000].map((length) => () => qubic.digest(randomBytes(length))),
    () => wallet.sharedKey(wallet.publicKey()),
    () => wallet.signMessage(randomBytes(20_000), "raw"),
    () => wallet.signVote(randomBytes(32), 2 ** 22),
    () => [wallet.subseed(), wallet.privateKey(), qubic.k12(randomBytes(20_000), 500)],
  ]) {
    operation();
    assertNothingLeft(operation);
  }
});

test("memory does not grow with a message, or is let go", () => {
  const large = new Uint8Array(17 << 20);
  key.sign(large);
  qubic.digest(large);
  assert.ok(watched.at(-1).now().length < 1 << 20);
  wallet.signMessage(large, "prefixed");
  assertNothingLeft("a large message");
  key.sign(message);
  assert.ok(watched.at(-1).now().length < 1 << 20);
});

test("a failure within a call leaves nothing, and later calls work", (t) => {
  const signature = wallet.sign(message);
  t.mock.method(crypto, "getRandomValues", () => assert.fail("no entropy"));
  // More often than the stack could bear if each left its frames.
  for (let i = 0; i < 100; i++) assert.throws(() => wallet.signManyRandomized([message]), /no entropy/);
  assertNothingLeft("a failure");
  assert.deepEqual(wallet.sign(message), signature);
});

test("a key shows only what is public", () => {
  const shown = (value) => [JSON.stringify(value), inspect(value, { showHidden: true }).replace(/\s+/g, " ")];
  assert.deepEqual(shown(key), ["{}", "SigningKey {}"]);
  assert.deepEqual(shown(short), ["{}", "PrivateKey {}"]);
  assert.deepEqual(shown(long[1]), ['{"format":"zrtp"}', "PrivateKey { format: 'zrtp' }"]);
  assert.deepEqual(shown(wallet), [`{"identity":"${wallet.identity}"}`, `Wallet { identity: '${wallet.identity}' }`]);
});

test("a wiped key refuses to work", () => {
  for (const own of [key, wallet, short, ...long]) {
    own.wipe();
    own.wipe();
    assert.throws(() => own.sign?.(message) ?? own.publicKey(), /has been wiped/);
  }
});
